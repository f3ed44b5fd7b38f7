//! On foot: walks, runs, jumps and wades.

use gatelap_lab::{Handling, TICK, World, larger, smaller};
use glam::{DVec2, Vec3Swizzles};

use super::controls::Controls;
use super::mover::{BOOST_TICKS, Mover, level};

/// The name of the one item that a runner may carry. It gives more speed for twelve seconds.
pub const INFUSION: &str = "infusion";

pub const HANDLING: Handling = Handling::new(RUN, RUN / TURN_RATE, RADIUS);

pub const RUN: f64 = 6.4;
const WALK: f64 = 2.4;
/// What an infusion multiplies the speed by.
pub const BOOST: f64 = 1.25;
const TURN_RATE: f64 = 9.0;
/// How fast the speed can change, in metres a second each second.
pub const GRIP: f64 = 16.0;
const AIR_GRIP: f64 = 5.0;
const GRAVITY: f64 = 17.0;
pub const JUMP_SPEED: f64 = 6.0;
const FASTEST_FALL: f64 = 50.0;
const RADIUS: f64 = 0.35;
pub const HEIGHT: f64 = 1.6;
/// The deepest water that can be walked into.
pub const WADE: f64 = 1.1;
/// The share of the speed that each metre of water takes.
const WADING_DRAG: f64 = 0.45;
/// The steepest ground that can be walked up, as rise over run.
pub const STEEPEST: f64 = 1.1;
/// Metres in one stride of both legs.
const STRIDE: f64 = 3.4;
/// The speed at which a runner who follows a shore or a cliff edges away from it.
pub const EDGING_SPEED: f64 = 0.05;

#[inline]
pub fn step(runner: &mut Mover, controls: Controls, world: &World) {
    if runner.has_flask && controls.holds(Controls::DRINK) {
        runner.has_flask = false;
        runner.boost = BOOST_TICKS;
    }
    let stick = controls.stick();
    let ahead = controls.level_aim();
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
    let facing = larger(0.0, runner.heading.xz().dot(wish));
    let target = pace * boost * smaller(1.0, effort) * facing * (1.0 - WADING_DRAG * wading);
    let grip = if runner.grounded { GRIP } else { AIR_GRIP };
    let speed = approach(runner.velocity.xz().length(), target, grip * TICK);
    let jumps = runner.grounded && controls.holds(Controls::JUMP);
    let falling = larger(-FASTEST_FALL, runner.velocity.y - GRAVITY * TICK);
    runner.velocity = (runner.heading * speed).with_y(if jumps { JUMP_SPEED } else { falling });
    runner.advance_cycle(speed * (TICK / STRIDE));

    let floor = stride(runner, world);
    let clings = runner.grounded && !jumps && runner.position.y - floor < World::STEP;
    runner.grounded = clings || runner.position.y <= floor;
    if runner.grounded {
        runner.position.y = floor;
        runner.velocity.y = 0.0;
    }
    runner.height = runner.position.y - floor;
}

#[inline]
fn approach(value: f64, target: f64, most: f64) -> f64 {
    value + (target - value).clamp(-most, most)
}

/// Moves as far as the ground allows, along a shore or a cliff if need be, and returns the floor there.
#[inline]
fn stride(runner: &mut Mover, world: &World) -> f64 {
    let from = runner.position;
    let old_floor = from.y - runner.height;
    let mut velocity = runner.velocity;
    // First straight on, and then along whatever was in the way.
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
        let away = if too_deep { rise } else { -rise };
        let away = away.normalize_or(DVec2::ZERO);
        velocity += level(away) * (EDGING_SPEED - smaller(0.0, velocity.xz().dot(away)));
    }
    runner.velocity = runner.velocity.with_xz(DVec2::ZERO);
    runner.position += runner.velocity * TICK;
    old_floor
}
