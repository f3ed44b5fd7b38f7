//! In a rowing boat: it surges with each stroke, turns slowly, and grounds in the shallows.

use gatelap_lab::{Handling, Steering, TICK, World, larger};
use glam::{DVec2, Vec3Swizzles};

use super::controls::Controls;
use super::mover::{Mover, level};

pub const HANDLING: Handling = Handling::new(CRUISE, CRUISE / TURN_RATE, RADIUS)
    .steered_by(Steering::Stick { gain: 4.0, damping: 0.9 });

/// The mean over a stroke.
const CRUISE: f64 = 4.5;
const TURN_RATE: f64 = 0.8;
/// The share of the gap to the wanted rate of turn that closes in a second.
const TURN_RESPONSE: f64 = 3.5;
const RADIUS: f64 = 1.0;
const HEIGHT: f64 = 1.0;
/// The water that the boat needs.
pub const DRAUGHT: f64 = 0.6;
/// How much of a stroke one tick is, at 0.7 strokes a second.
pub const STROKE_PER_TICK: f64 = 0.7 * TICK;
/// The share of its speed that the boat loses in a second, along and across itself.
const DRAG: f64 = 0.5;
const KEEL: f64 = 2.5;
/// The share of the effort that backing water gives, and the share that full rudder costs.
const BACKING: f64 = 0.45;
const RUDDER_COST: f64 = 0.15;
/// The share of its speed that a boat aground keeps in a tick.
const AGROUND_SPEED_KEPT: f64 = 0.9;

#[inline]
pub fn step(boat: &mut Mover, controls: Controls, world: &World) {
    let stick = controls.stick();
    // The oars finish their stroke after the stick is let go.
    if stick != DVec2::ZERO || boat.cycle > STROKE_PER_TICK {
        boat.advance_cycle(STROKE_PER_TICK);
    }
    boat.turn += (stick.x * TURN_RATE - boat.turn) * (TURN_RESPONSE * TICK);
    let old = boat.heading.xz();
    let ahead = (old + old.perp() * (boat.turn * TICK)).normalize();
    boat.heading = level(ahead);

    let effort = if stick.y < 0.0 {
        BACKING * stick.y
    } else {
        stick.y * (1.0 - RUDDER_COST * stick.x.abs())
    };
    let along = row(boat.velocity.xz().dot(ahead), effort, boat.cycle);
    let across = boat.velocity.xz().dot(ahead.perp()) * (1.0 - KEEL * TICK);
    boat.velocity = level(ahead * along + ahead.perp() * across);

    let mut to = boat.position + boat.velocity * TICK;
    if let Some(away) = world.push_out(&mut to, RADIUS, HEIGHT) {
        boat.slide(away);
    }
    let (bed, rise) = world.terrain().surface(to.xz());
    let depth = world.water() - bed;
    boat.grounded = depth < DRAUGHT;
    // Toward deeper water it can always be rowed off.
    if boat.grounded && depth <= boat.height {
        boat.slide(-rise.normalize_or(boat.velocity.xz().normalize_or_zero()));
        boat.velocity *= AGROUND_SPEED_KEPT;
    } else {
        boat.position = to;
        boat.height = depth;
    }
}

/// The forward speed after one tick of rowing with that effort, at that point of the stroke.
#[inline]
pub fn row(speed: f64, effort: f64, cycle: f64) -> f64 {
    /// The pull between strokes, and the scale of the arch that brings its mean to 1.
    const GLIDE: f64 = 0.5;
    const ARCH: f64 = 24.0;
    // The blades are in the water for the first half of the stroke.
    let pull = GLIDE + ARCH * larger(0.0, cycle * (0.5 - cycle));
    speed + (CRUISE * effort * pull - speed) * (DRAG * TICK)
}
