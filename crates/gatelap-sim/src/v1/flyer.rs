//! On a broom: flies where the camera points, faster in a dive and slower in a hard turn.

use gatelap_lab::{Handling, TICK, World, larger, smaller};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::controls::Controls;
use super::mover::{Mover, level};
use super::runner::{STEEPEST, WADE};

pub const HANDLING: Handling = Handling::new(CRUISE, CRUISE / TURN_RATE, RADIUS).flying();

const CRUISE: f64 = 15.25;
/// The share of the cruising speed that a vertical dive adds, and a vertical climb takes.
const DIVE_GAIN: f64 = 0.35;
/// The speed of climbing or sinking by a button.
const LIFT: f64 = 5.0;
pub const FASTEST: f64 = CRUISE * (1.0 + DIVE_GAIN) + LIFT;
/// The most of `cos(dive) * (1 + DIVE_GAIN * sin(dive))` is 1.0542, in a dive of 17 degrees.
pub const FASTEST_OVER_GROUND: f64 = CRUISE * 1.0543;
pub const TURN_RATE: f64 = 1.7;
/// The share of the speed that is kept while the wanted way is straight to one side, and the rest.
const SIDEWAYS_SPEED: f64 = 0.65;
const FACING_SPEED: f64 = 0.35;
/// The share of the gap to the wanted velocity that closes in a second, and with the stick back.
const RESPONSE: f64 = 2.6;
pub const BRAKING_RESPONSE: f64 = 1.6 * RESPONSE;
/// The sine of the steepest climb or dive.
const STEEPEST_PITCH: f64 = 0.85;
/// Looking up by more than this sine, with the stick forward, takes off at this many times `LIFT`.
const TAKE_OFF_PITCH: f64 = 0.1;
const TAKE_OFF_LIFT: f64 = 1.6;
const RADIUS: f64 = 0.6;
const HEIGHT: f64 = 1.5;

/// A fast broom rides on the air this near the ground, so that a low pass is no landing.
const CUSHION: f64 = 1.3;
/// How hard the cushion pushes: metres a second for each metre that it is pressed in.
const CUSHION_STIFFNESS: f64 = 12.0;
/// The cushion carries only a broom that is faster than this, and dives by less than this sine.
const SKIMMING_SPEED: f64 = 4.0;
const SKIMMING_PITCH: f64 = 0.5;
/// The lowest and the highest that it can fly.
const ABOVE_WATER: f64 = 0.4;
const ABOVE_SUMMIT: f64 = 120.0;

#[inline]
pub fn step(flyer: &mut Mover, controls: Controls, world: &World) {
    let stick = controls.stick();
    let aim = controls.aim();
    let climbs = controls.holds(Controls::JUMP);
    let sinks = controls.holds(Controls::EASE);
    let forwards = larger(0.0, stick.y);
    let effort = smaller(1.0, (stick.x * stick.x + forwards * forwards).sqrt());
    if flyer.grounded {
        flyer.turn_toward(level(controls.level_aim()), TURN_RATE * TICK);
        let takes_off = climbs || (effort > 0.0 && !sinks && aim.y > TAKE_OFF_PITCH);
        flyer.grounded = !takes_off;
        flyer.velocity = if takes_off { DVec3::Y * TAKE_OFF_LIFT * LIFT } else { DVec3::ZERO };
    } else {
        let wish = wanted_way(controls, aim, effort);
        flyer.turn_toward(wish, TURN_RATE * TICK);
        let lift = LIFT * (f64::from(u8::from(climbs)) - f64::from(u8::from(sinks)));
        let facing = SIDEWAYS_SPEED + FACING_SPEED * flyer.heading.dot(wish);
        let speed = CRUISE * effort * facing * (1.0 - DIVE_GAIN * flyer.heading.y);
        let response = if stick.y < 0.0 { BRAKING_RESPONSE } else { RESPONSE };
        let wanted_velocity = flyer.heading * speed + DVec3::Y * lift;
        flyer.velocity += (wanted_velocity - flyer.velocity) * (response * TICK);
    }
    if !flyer.grounded {
        fly(flyer, sinks, world);
    }
}

/// The unit direction that the controls ask for. With no effort it is level, and it is never too steep.
#[inline]
fn wanted_way(controls: Controls, aim: DVec3, effort: f64) -> DVec3 {
    let stick = controls.stick();
    let mut wish = aim;
    if stick.x != 0.0 {
        let right = level(controls.level_aim().perp());
        wish = (aim * larger(0.0, stick.y) + right * stick.x).normalize_or(aim);
    }
    if effort != 0.0 && wish.y.abs() <= STEEPEST_PITCH {
        return wish;
    }
    let pitch = if effort == 0.0 { 0.0 } else { STEEPEST_PITCH.copysign(wish.y) };
    let ahead = level(wish.xz().normalize_or(controls.level_aim()));
    (ahead * (1.0 - pitch * pitch).sqrt()).with_y(pitch)
}

#[inline]
fn fly(flyer: &mut Mover, sinks: bool, world: &World) {
    flyer.position += flyer.velocity * TICK;
    if let Some(away) = world.push_out(&mut flyer.position, RADIUS, HEIGHT) {
        flyer.slide(away);
    }
    let (floor, rise) = world.footing(flyer.position);
    let lowest = larger(floor, world.water() + ABOVE_WATER);
    if flyer.position.y - lowest < CUSHION {
        let can_land = world.water() - floor <= WADE;
        fly_low(flyer, sinks, &Ground { floor, rise, lowest, can_land });
    } else if flyer.position.y > world.summit() + ABOVE_SUMMIT {
        flyer.velocity.y = smaller(0.0, flyer.velocity.y);
    }
    flyer.height = flyer.position.y - floor;
}

/// What is under the broom.
struct Ground {
    floor: f64,
    rise: DVec2,
    /// The floor, or just above the water if that is higher.
    lowest: f64,
    can_land: bool,
}

/// Skims, lands, or slides off a slope.
#[inline]
fn fly_low(flyer: &mut Mover, sinks: bool, ground: &Ground) {
    let gap = flyer.position.y - ground.lowest;
    let is_over_land = ground.lowest == ground.floor;
    let is_fast = flyer.velocity.xz().length_squared() > SKIMMING_SPEED * SKIMMING_SPEED;
    let skims = !sinks && flyer.heading.y > -SKIMMING_PITCH && is_fast;
    if skims {
        let following = if is_over_land { ground.rise.dot(flyer.velocity.xz()) } else { 0.0 };
        let pushed = following + (0.5 * CUSHION - gap) * CUSHION_STIFFNESS;
        flyer.velocity.y = larger(flyer.velocity.y, pushed);
        flyer.velocity = flyer.velocity.clamp_length_max(FASTEST - 1e-6);
    }
    if gap > 0.0 {
        return;
    }
    let is_steep = ground.rise.length() > STEEPEST;
    if ground.can_land && !skims && !is_steep && flyer.velocity.y <= 0.0 {
        flyer.position.y = ground.floor;
        flyer.velocity = DVec3::ZERO;
        flyer.grounded = true;
        return;
    }
    flyer.position.y = ground.lowest;
    flyer.velocity.y = larger(0.0, flyer.velocity.y);
    if is_steep && is_over_land {
        flyer.slide(-ground.rise.normalize());
    }
}
