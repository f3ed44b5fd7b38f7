//! On foot: walks, runs, jumps and wades.

use glam::{DVec2, Vec3Swizzles};

use super::{Mover, TICK, TICK_RATE, approach, level};
use crate::world::STEP;
use crate::{Controls, World};

pub const RUN: f64 = 6.4;
const WALK: f64 = 2.4;
const BOOST: f64 = 1.25;
pub const BOOST_TICKS: u16 = 12 * TICK_RATE as u16;
pub const FASTEST: f64 = RUN * BOOST + 1e-6;
pub const TURN_RATE: f64 = 9.0;
const GRIP: f64 = 16.0;
const AIR_GRIP: f64 = 5.0;
const GRAVITY: f64 = 17.0;
const JUMP_SPEED: f64 = 6.0;
pub const RADIUS: f64 = 0.35;
pub const HEIGHT: f64 = 1.6;
/// The deepest water that can be walked into.
pub const WADE: f64 = 1.1;
/// The steepest ground that can be walked up, as rise over run.
pub const STEEPEST: f64 = 1.1;
/// Metres in one stride of both legs.
const STRIDE: f64 = 3.4;

#[inline]
pub fn step(runner: &mut Mover, controls: Controls, world: &World) {
    if runner.has_flask && controls.holds(Controls::DRINK) {
        (runner.has_flask, runner.boost) = (false, BOOST_TICKS);
    }
    let (stick, ahead) = (controls.stick(), controls.level_aim());
    let effort = stick.length();
    let wish = if effort > 0.0 {
        (ahead * stick.y + ahead.perp() * stick.x) / effort
    } else {
        runner.heading.xz()
    };
    runner.turn_toward(level(wish), TURN_RATE * TICK);

    let pace = if controls.holds(Controls::EASE) { WALK } else { RUN };
    let boost = if runner.boost > 0 { BOOST } else { 1.0 };
    let wading = (world.water() - (runner.position.y - runner.height)).clamp(0.0, WADE);
    let facing = runner.heading.xz().dot(wish).max(0.0);
    let target = pace * boost * effort.min(1.0) * facing * (1.0 - 0.45 * wading);
    let grip = if runner.grounded { GRIP } else { AIR_GRIP };
    let speed = approach(runner.velocity.xz().length(), target, grip * TICK);
    let jumps = runner.grounded && controls.holds(Controls::JUMP);
    let rise = if jumps { JUMP_SPEED } else { (runner.velocity.y - GRAVITY * TICK).max(-50.0) };
    runner.velocity = (runner.heading * speed).with_y(rise);
    runner.advance_cycle(speed * (TICK / STRIDE));

    let floor = stride(runner, world);
    let clings = runner.grounded && !jumps && runner.position.y - floor < STEP;
    runner.grounded = clings || runner.position.y <= floor;
    if runner.grounded {
        (runner.position.y, runner.velocity.y) = (floor, 0.0);
    }
    runner.height = runner.position.y - floor;
}

/// Moves as far as the ground allows, along a shore or a cliff if need be, and returns the floor there.
#[inline]
fn stride(runner: &mut Mover, world: &World) -> f64 {
    let (from, old_floor) = (runner.position, runner.position.y - runner.height);
    let mut velocity = runner.velocity;
    for _ in 0..2 {
        let mut to = from + velocity * TICK;
        world.push_out(&mut to, RADIUS, HEIGHT);
        let (floor, rise) = world.footing(to);
        let too_deep = world.water() - floor > WADE && floor < old_floor;
        let too_steep =
            rise.length_squared() > STEEPEST * STEEPEST && floor > old_floor && floor > to.y;
        if !too_deep && !too_steep {
            runner.position = to;
            return floor;
        }
        let away = if too_deep { rise } else { -rise }.normalize_or(DVec2::ZERO);
        velocity += level(away) * (0.05 - velocity.xz().dot(away).min(0.0));
    }
    runner.velocity = runner.velocity.with_xz(DVec2::ZERO);
    runner.position += runner.velocity * TICK;
    old_floor
}
