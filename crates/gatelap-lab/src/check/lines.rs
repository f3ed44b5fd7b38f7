//! Every line over the ground that a racer may have to take, and every place where a gate may stand.

use gatelap::Course;
use gatelap::layout::Leg;
use glam::DVec3;

use crate::road;
use crate::sweep::{self, Pose};

/// A moving gate at one race time.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub gate: usize,
    pub seconds: f64,
}

impl Moment {
    /// The words that end an account of what was measured at that moment, if there is one.
    pub fn remark(moment: Option<Self>) -> String {
        let Some(Self { gate, seconds }) = moment else { return String::new() };
        format!(", with gate {gate} where it is at {seconds:.2} s")
    }
}

/// One straight part of a way to a gate.
pub(super) struct Piece {
    pub from: DVec3,
    pub to: DVec3,
    pub moment: Option<Moment>,
}

/// The pieces of a leg. Where one of its ends moves, they cover every place that the end gets to.
pub(super) fn pieces(course: &Course, leg: &Leg) -> Vec<Piece> {
    let points = road::leg_points(course, leg);
    let mut pieces = Vec::new();
    for ends in points.windows(2) {
        pieces.push(Piece { from: ends[0], to: ends[1], moment: None });
    }
    // A racer on a road keeps to it, and leaves it only where it meets the gate.
    let is_straight = points.len() <= 2;

    let from = if is_straight { leg.from } else { leg.to };
    let destination = road::destination_of(course, leg);
    for Pose { seconds, gate } in destination.map(sweep::poses).unwrap_or_default() {
        let moment = Some(Moment { gate: leg.gate, seconds });
        pieces.push(Piece { from, to: gate.centre(), moment });
    }
    if is_straight && let Some((index, origin)) = road::origin_of(course, leg) {
        for Pose { seconds, gate } in sweep::poses(origin) {
            let moment = Some(Moment { gate: index, seconds });
            pieces.push(Piece { from: gate.centre(), to: leg.to, moment });
        }
    }
    pieces
}
