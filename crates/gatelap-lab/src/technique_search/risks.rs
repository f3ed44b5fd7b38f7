//! Charges a line for what only a flawless pilot could follow.
//!
//! The author's run should be one that a person can hope to beat, and modelled players take the
//! same line.

use gatelap::{Attempt, Shape};
use glam::DVec2;

use crate::motion::Motion;
use crate::pilot::Mark;

/// The seconds for each button that is left unused on a leg, and for each metre of bend.
const COST_OF_A_BUTTON: f64 = 0.05;
const COST_OF_A_BEND: f64 = 0.002;

/// A pass should leave these metres to the gate's edge, and what it covers in these seconds,
const LEAST_ROOM: f64 = 1.0;
const ROOM_SECONDS: f64 = 0.03;
/// or this share of the way to the middle of a gate that is too small for that.
const ROOM_SHARE: f64 = 0.7;
/// The seconds for a pass that leaves no room at all.
const COST_OF_NO_ROOM: f64 = 2.0;

/// Of two lines that are about as fast, this favours the plainer one.
pub(super) fn of_quirks(line: &[Mark], buttons: u32) -> f64 {
    let cost = |mark: &Mark| {
        COST_OF_A_BUTTON * f64::from(buttons - mark.buttons.count_ones())
            + COST_OF_A_BEND * (mark.bend[0].length() + mark.bend[1].length())
    };
    line.iter().map(cost).sum()
}

/// The charge for how near to its edge the gate was that the vehicle has just passed.
pub(super) fn of_latest_pass(attempt: &Attempt, motion: &Motion) -> f64 {
    let Some(pass) = attempt.passes().last() else { return 0.0 };
    let Some(gate) = attempt.gate_now(pass.index, pass.via) else { return 0.0 };
    let offset = motion.position - gate.centre();
    let place = DVec2::new(offset.dot(gate.right()), offset.dot(gate.up()));
    let half_width = gate.shape().width() / 2.0;
    let way = motion.velocity.normalize_or_zero();
    // A gate that is crossed at a slant leaves less room than it seems to.
    let squareness = way.dot(gate.forward()).abs();
    let room = match gate.shape() {
        Shape::Sphere { .. } => half_width - offset.reject_from_normalized(way).length(),
        Shape::Ring { .. } => (half_width - place.length()) * squareness,
        Shape::Rectangle { height, .. } => {
            (half_width - place.x.abs()).min(height / 2.0 - place.y.abs()) * squareness
        }
        _ => (half_width - place.x.abs()) * squareness,
    };
    let wanted =
        (LEAST_ROOM + ROOM_SECONDS * motion.velocity.length()).min(ROOM_SHARE * half_width);
    let lacking = (1.0 - room / wanted).clamp(0.0, 1.0);
    COST_OF_NO_ROOM * lacking * lacking
}
