//! On a broom: flies where the camera points, faster in a dive and slower in a hard turn.

use glam::{DVec3, Vec3Swizzles};

use super::runner::{STEEPEST, WADE};
use super::{Mover, TICK, level};
use crate::{Controls, World};

pub const CRUISE: f64 = 15.25;
/// The share of the cruising speed that a vertical dive adds, and a vertical climb takes.
const DIVE_GAIN: f64 = 0.35;
const LIFT: f64 = 5.0;
pub const FASTEST: f64 = CRUISE * (1.0 + DIVE_GAIN) + LIFT;
pub const TURN_RATE: f64 = 1.7;
/// The share of the gap to the wanted velocity that closes in a second.
const RESPONSE: f64 = 2.6;
/// The sine of the steepest climb or dive.
const STEEPEST_PITCH: f64 = 0.85;
pub const RADIUS: f64 = 0.6;
const HEIGHT: f64 = 1.5;
/// A fast broom rides on the air this near the ground, so that a low pass is no landing.
const CUSHION: f64 = 1.3;
const ABOVE_WATER: f64 = 0.4;
const ABOVE_SUMMIT: f64 = 120.0;

#[inline]
pub fn step(flyer: &mut Mover, controls: Controls, world: &World) {
    let (stick, aim) = (controls.stick(), controls.aim());
    let (climbs, sinks) = (controls.holds(Controls::JUMP), controls.holds(Controls::EASE));
    let mut wish = aim;
    if stick.x != 0.0 {
        wish = (aim * stick.y.max(0.0) + level(controls.level_aim().perp()) * stick.x)
            .normalize_or(aim);
    }
    let effort = (stick.x * stick.x + stick.y.max(0.0) * stick.y.max(0.0)).sqrt().min(1.0);
    if effort == 0.0 || wish.y.abs() > STEEPEST_PITCH {
        let pitch = if effort == 0.0 { 0.0 } else { STEEPEST_PITCH.copysign(wish.y) };
        wish = (level(wish.xz().normalize_or(controls.level_aim())) * (1.0 - pitch * pitch).sqrt())
            .with_y(pitch);
    }
    if flyer.grounded {
        flyer.turn_toward(level(controls.level_aim()), TURN_RATE * TICK);
        let takes_off = climbs || (effort > 0.0 && !sinks && aim.y > 0.1);
        flyer.grounded = !takes_off;
        flyer.velocity = if flyer.grounded { DVec3::ZERO } else { DVec3::Y * 1.6 * LIFT };
    } else {
        flyer.turn_toward(wish, TURN_RATE * TICK);
        let lift = LIFT * (f64::from(u8::from(climbs)) - f64::from(u8::from(sinks)));
        let facing = 0.65 + 0.35 * flyer.heading.dot(wish);
        let speed = CRUISE * effort * facing * (1.0 - DIVE_GAIN * flyer.heading.y);
        let response = if stick.y < 0.0 { 1.6 * RESPONSE } else { RESPONSE };
        flyer.velocity +=
            (flyer.heading * speed + DVec3::Y * lift - flyer.velocity) * (response * TICK);
    }
    if !flyer.grounded {
        fly(flyer, sinks, world);
    }
}

#[inline]
fn fly(flyer: &mut Mover, sinks: bool, world: &World) {
    flyer.position += flyer.velocity * TICK;
    if let Some(away) = world.push_out(&mut flyer.position, RADIUS, HEIGHT) {
        flyer.slide(away);
    }
    let (floor, rise) = world.footing(flyer.position);
    let lowest = floor.max(world.water() + ABOVE_WATER);
    let (gap, can_land) = (flyer.position.y - lowest, world.water() - floor <= WADE);
    if gap < CUSHION {
        let skims = !sinks && flyer.heading.y > -0.5 && flyer.velocity.xz().length_squared() > 16.0;
        if skims {
            let following = if lowest == floor { rise.dot(flyer.velocity.xz()) } else { 0.0 };
            flyer.velocity.y = flyer.velocity.y.max(following + (0.5 * CUSHION - gap) * 12.0);
            flyer.velocity = flyer.velocity.clamp_length_max(FASTEST - 1e-6);
        }
        let is_steep = rise.length() > STEEPEST;
        if gap <= 0.0 && can_land && !skims && !is_steep && flyer.velocity.y <= 0.0 {
            (flyer.position.y, flyer.velocity, flyer.grounded) = (floor, DVec3::ZERO, true);
        } else if gap <= 0.0 {
            (flyer.position.y, flyer.velocity.y) = (lowest, flyer.velocity.y.max(0.0));
            if is_steep && lowest == floor {
                flyer.slide(-rise.normalize());
            }
        }
    } else if flyer.position.y > world.summit() + ABOVE_SUMMIT {
        flyer.velocity.y = flyer.velocity.y.min(0.0);
    }
    flyer.height = flyer.position.y - floor;
}
