//! Bounds on the states that play can lead to, for a run that crosses a flying start from anywhere.
//!
//! Each bound holds for any inputs, so no honest run is refused. The bounds are tested one at a
//! time, so a state that meets them all is not certain to be reachable.

use gatelap_lab::{AllowedItems, World};
use glam::{DVec2, Vec3Swizzles};

use super::flyer::Flight;
use super::mover::{INFUSION_TICKS, Mover};
use super::rower::Oars;
use super::runner::Legs;
use super::{INFUSION, MoverKind, flyer, rower, runner};

/// Covers the rounding in a speed, or in the length of a unit direction.
const ROUNDING: f64 = 1e-6;
/// Radians a second. A runner turns fastest, and the rate is smoothed from an estimate.
const FASTEST_TURN: f64 = 10.0;
/// Metres above the floor. A runner who is higher is falling from somewhere, and proves nothing.
const LOWEST: f64 = -0.01;
const HIGHEST_JUMP: f64 = 4.0;

/// Whether play could lead to this state. Props can push a vehicle further than these bounds, so
/// where there are any, only a run from the start line is proved.
pub fn is_reachable(mover: &Mover, world: &World, allowed: &AllowedItems) -> bool {
    let is_finite =
        mover.position.is_finite() && mover.velocity.is_finite() && mover.height.is_finite();
    if !is_finite || !(0.0..1.0).contains(&mover.cycle) || !world.props().is_empty() {
        return false;
    }
    let (floor, _) = world.footing(mover.position);
    let above_floor = mover.position.y - floor;
    let may_have_drunk = allowed.allows(INFUSION) && !mover.has_flask;
    let is_whole = (mover.heading.length() - 1.0).abs() < ROUNDING
        && mover.infusion <= if may_have_drunk { INFUSION_TICKS } else { 0 }
        && mover.turn.abs() <= FASTEST_TURN
        && mover.oars.stream == DVec2::ZERO
        && above_floor >= LOWEST;
    // Someone who stood on the air could jump or take off from it. A boat that is aground floats.
    let may_stand = above_floor <= World::STEP || mover.kind == MoverKind::Rower;
    let suits_its_kind = match mover.kind {
        MoverKind::Runner => suits_a_runner(mover) && above_floor <= HIGHEST_JUMP,
        MoverKind::Flyer => suits_a_flyer(mover),
        MoverKind::Rower => suits_a_rower(mover) && mover.position.y == world.water(),
    };
    is_whole && suits_its_kind && (may_stand || !mover.grounded)
}

fn suits_a_runner(runner: &Mover) -> bool {
    runner.velocity.xz().length() <= runner::TOP_SPEED + ROUNDING
        && (-runner::FASTEST_FALL..=runner::JUMP_SPEED).contains(&runner.velocity.y)
        && runner.heading.y == 0.0
        && runner.legs.early <= runner::HOP_TICKS + 1
        && runner.legs.late <= runner::HOP_TICKS
        && runner.flight == Flight::default()
        && runner.oars == Oars::default()
}

fn suits_a_flyer(flyer: &Mover) -> bool {
    let flight = &flyer.flight;
    flyer.velocity.xz().length() <= flyer::TOP_SPEED + ROUNDING
        && flyer.velocity.length() <= flyer::TOP_SPEED + flyer::LIFT
        && (0.0..=flyer::TOP_SPEED).contains(&flight.speed)
        && (0.0..=1.0).contains(&flight.charge)
        && flight.thrust <= flyer::THRUST_TICKS
        && flight.dive_gain.is_finite()
        && flyer.legs == Legs::default()
        && flyer.oars == Oars::default()
}

fn suits_a_rower(boat: &Mover) -> bool {
    boat.velocity.length() <= rower::TOP_ROWING_SPEED
        && boat.velocity.y == 0.0
        && boat.heading.y == 0.0
        && boat.turn.abs() <= rower::TURN_RATE
        && boat.oars.streak <= rower::LONGEST_STREAK
        && boat.oars.stall <= rower::STALL_TICKS
        && !boat.oars.is_surfing
        && boat.flight == Flight::default()
        && boat.legs == Legs::default()
}
