//! In a rowing boat: it surges with each stroke, turns slowly, and grounds in the shallows.

use glam::{DVec2, Vec3Swizzles};

use super::{Mover, TICK, level};
use crate::{Controls, World};

/// The mean over a stroke.
pub const CRUISE: f64 = 4.5;
pub const FASTEST: f64 = CRUISE * 1.2;
pub const TURN_RATE: f64 = 0.8;
pub const RADIUS: f64 = 1.0;
/// The water that the boat needs.
pub const DRAUGHT: f64 = 0.6;
const STROKES_A_SECOND: f64 = 0.7;
/// The share of its speed that the boat loses in a second, along and across itself.
const DRAG: f64 = 0.5;
const KEEL: f64 = 2.5;

#[inline]
pub fn step(boat: &mut Mover, controls: Controls, world: &World) {
    let stick = controls.stick();
    // The oars finish their stroke after the stick is let go.
    if stick != DVec2::ZERO || boat.cycle > STROKES_A_SECOND * TICK {
        boat.advance_cycle(STROKES_A_SECOND * TICK);
    }
    boat.turn += (stick.x * TURN_RATE - boat.turn) * (3.5 * TICK);
    let old = boat.heading.xz();
    let ahead = (old + old.perp() * (boat.turn * TICK)).normalize();
    boat.heading = level(ahead);

    // The blades are in the water for the first half. The mean of the pull is 1.
    let pull = 0.5 + 24.0 * (boat.cycle * (0.5 - boat.cycle)).max(0.0);
    let effort =
        if stick.y < 0.0 { 0.45 * stick.y } else { stick.y * (1.0 - 0.15 * stick.x.abs()) };
    let (along, across) = (boat.velocity.xz().dot(ahead), boat.velocity.xz().dot(ahead.perp()));
    let along = along + (CRUISE * effort * pull - along) * (DRAG * TICK);
    boat.velocity = level(ahead * along + ahead.perp() * (across * (1.0 - KEEL * TICK)));

    let mut to = boat.position + boat.velocity * TICK;
    if let Some(away) = world.push_out(&mut to, RADIUS, 1.0) {
        boat.slide(away);
    }
    let (bed, rise) = world.terrain().surface(to.xz());
    let depth = world.water() - bed;
    boat.grounded = depth < DRAUGHT;
    // Toward deeper water it can always be rowed off.
    if boat.grounded && depth <= boat.height {
        boat.slide(-rise.normalize_or(boat.velocity.xz().normalize_or_zero()));
        boat.velocity *= 0.9;
    } else {
        (boat.position, boat.height) = (to, depth);
    }
}
