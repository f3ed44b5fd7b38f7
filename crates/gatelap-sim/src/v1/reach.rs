//! Bounds on the states that play can lead to. A run's first state must lie within them.
//!
//! Each bound holds for any inputs, so no honest run is refused. The bounds are tested one at a
//! time, so a state that meets them all is not certain to be reachable.

use gatelap_lab::format::Countdown;
use gatelap_lab::{AllowedItems, TICK, TICK_RATE, World, larger, smaller};
use glam::{DVec3, Vec3Swizzles};

use super::controls::Controls;
use super::kind::MoverKind;
use super::mover::{BOOST_TICKS, Mover};
use super::runner::INFUSION;
use super::{flyer, rower, runner};

/// Covers the rounding in a speed, or in the length of a unit direction.
const ROUNDING: f64 = 1e-6;
const FASTEST_FALL: f64 = 60.0;
/// The rate of turn is smoothed from an estimate, which can be this many times the true limit.
const TURN_OVERSHOOT: f64 = 1.05;
/// Metres above the floor. A runner who is higher is falling from somewhere, and proves nothing.
const LOWEST: f64 = -0.01;
const HIGHEST_JUMP: f64 = 2.0;
/// After this many ticks of full effort, every mover has forgotten the speed that it began with.
const SETTLING_TICKS: usize = 40 * TICK_RATE as usize;
/// Metres. It covers one tick of travel from rest, and a start that is held in single precision.
const GRID_TOLERANCE: f64 = 0.025;

/// Whether any play could lead to this state.
pub fn is_reachable(mover: &Mover, world: &World, allowed: &AllowedItems) -> bool {
    let is_finite =
        mover.position.is_finite() && mover.velocity.is_finite() && mover.height.is_finite();
    if !is_finite || !(0.0..1.0).contains(&mover.cycle) {
        return false;
    }
    let (floor, _) = world.footing(mover.position);
    let above_floor = mover.position.y - floor;
    let fastest_turn = TURN_OVERSHOOT * mover.kind.cruise() / mover.kind.turn_radius();
    let most_boost = if mover.has_flask { 0 } else { BOOST_TICKS };
    let is_whole = (mover.heading.length() - 1.0).abs() < ROUNDING
        && mover.turn.abs() <= fastest_turn
        && mover.boost <= most_boost
        && above_floor >= LOWEST;
    // Someone who stood on the air could jump or take off from it. A boat that is aground floats.
    let may_stand = above_floor <= World::STEP || mover.kind == MoverKind::Rower;

    let speed = mover.velocity.xz().length();
    let is_level = mover.heading.y == 0.0;
    let suits_its_kind = match mover.kind {
        MoverKind::Runner => {
            speed <= top_running_speed(allowed.allows(INFUSION)) + ROUNDING
                && (-FASTEST_FALL..=runner::JUMP_SPEED).contains(&mover.velocity.y)
                && above_floor <= HIGHEST_JUMP
                && is_level
        }
        MoverKind::Flyer => {
            speed <= flyer::FASTEST_OVER_GROUND && mover.velocity.length() <= flyer::FASTEST
        }
        MoverKind::Rower => {
            speed <= top_rowing_speed(mover.cycle, SETTLING_TICKS) + ROUNDING
                && mover.velocity.y == 0.0
                && mover.position.y == world.water()
                && is_level
        }
    };
    is_whole && suits_its_kind && (may_stand || !mover.grounded)
}

fn top_running_speed(has_drunk: bool) -> f64 {
    if has_drunk { runner::RUN * runner::BOOST } else { runner::RUN }
}

/// The speed, at that point of the stroke, of a boat that has been rowed straight and hard for
/// that many ticks from rest.
fn top_rowing_speed(cycle: f64, ticks: usize) -> f64 {
    let mut speed = 0.0;
    for ticks_ago in (0..ticks.min(SETTLING_TICKS)).rev() {
        let cycle_then = (cycle - ticks_ago as f64 * rower::STROKE_PER_TICK).rem_euclid(1.0);
        speed = rower::row(speed, 1.0, cycle_then);
    }
    speed
}

/// Whether a mover that was at rest on the grid could be in this state as the countdown ends.
pub fn could_follow(first: &Mover, countdown: &Countdown<'_>, world: &World) -> bool {
    let limit = countdown.false_start_distance + GRID_TOLERANCE;
    let is_near = |grid: &DVec3| {
        grid.distance(first.position()) <= limit && grid.distance(countdown.at_go) <= limit
    };
    if !possible_grids(first.kind, countdown.grid, world).iter().any(is_near) {
        return false;
    }
    // Whoever still has the flask has not drunk it.
    let may_have_drunk = countdown.allowed.allows(INFUSION) && !first.has_flask;
    let best = Sprint::from_rest(first.kind, countdown.ticks, may_have_drunk);
    let top_speed = match first.kind {
        MoverKind::Rower => top_rowing_speed(first.cycle, countdown.ticks),
        MoverKind::Runner | MoverKind::Flyer => best.top_speed,
    };
    if first.velocity.xz().length() > top_speed + ROUNDING {
        return false;
    }
    let distance = first.position().xz().distance(countdown.grid.xz());
    distance <= best.distance + GRID_TOLERANCE || may_be_pushed(first.kind, countdown, world)
}

/// The grid, and where one tick could take the mover from there without setting off.
/// After a restart, a game takes that later position as the grid.
fn possible_grids(kind: MoverKind, grid: DVec3, world: &World) -> [DVec3; 3] {
    let after_one_tick = |jumps: bool| {
        let mut mover = Mover::at(kind, world, grid, DVec3::X);
        mover.step(Controls::default().with(Controls::JUMP, jumps), world);
        mover.position()
    };
    [grid, after_one_tick(false), after_one_tick(true)]
}

/// Whether an obstacle, or the edge of the map, could move the mover further than its own speed does.
fn may_be_pushed(kind: MoverKind, countdown: &Countdown<'_>, world: &World) -> bool {
    let grid = countdown.grid.xz();
    let (low, high) = world.terrain().bounds();
    let reach = countdown.false_start_distance + kind.radius();
    grid != grid.clamp(low, high)
        || world.obstacles().iter().any(|obstacle| obstacle.distance(grid).0 <= reach)
}

/// The most that some ticks of full effort can give, seen from above.
struct Sprint {
    top_speed: f64,
    distance: f64,
}

impl Sprint {
    fn from_rest(kind: MoverKind, ticks: usize, has_drunk: bool) -> Self {
        let mut sprint = Self { top_speed: 0.0, distance: 0.0 };
        let mut speed: f64 = 0.0;
        let simulated = ticks.min(SETTLING_TICKS);
        for tick in 1..=simulated {
            speed = match kind {
                MoverKind::Runner => {
                    smaller(speed + runner::GRIP * TICK, top_running_speed(has_drunk))
                }
                MoverKind::Flyer => {
                    speed + (flyer::FASTEST_OVER_GROUND - speed) * flyer::BRAKING_RESPONSE * TICK
                }
                MoverKind::Rower => {
                    rower::row(speed, 1.0, (tick as f64 * rower::STROKE_PER_TICK).fract())
                }
            };
            sprint.top_speed = larger(sprint.top_speed, speed);
            sprint.distance += sprint.top_speed * TICK;
        }
        sprint.distance += sprint.top_speed * (ticks - simulated) as f64 * TICK;
        if kind == MoverKind::Runner {
            sprint.distance += runner::EDGING_SPEED * ticks as f64 * TICK;
        }
        sprint
    }
}
