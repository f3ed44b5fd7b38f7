//! Proves a run: the inputs that travel with its ghost are simulated again.
//!
//! Nothing that decides the time is taken from the file. The course says where the vehicle starts
//! and when the countdown ends, and every step lasts one tick.

mod start;

use gatelap::ghost::{Ghost, POSITION_ERROR};
use gatelap::{Attempt, Course, Edition, Finish, GameTime, Motion, Phase, Respawn};

use self::start::Start;
use crate::digest::Digest;
use crate::doubt::Doubt;
use crate::format::{Inputs, Setup, Standard};
use crate::items::AllowedItems;
use crate::vehicle::{TICK_RATE, Vehicle};
use crate::world::World;

/// What a run says that it was made with, if it is in `vehicle`'s format or in the standard one.
pub fn setup_of(ghost: &Ghost, vehicle: &impl Vehicle) -> Result<Setup, Doubt> {
    let attachment = ghost.attachment().ok_or(Doubt::NoInputs)?;
    match vehicle.format().read_setup(attachment) {
        Err(Doubt::NoInputs) => Standard::setup_of(attachment),
        setup => setup,
    }
}

/// Judges a run's poses, and refuses a kind of run that no inputs could prove.
pub fn screen(ghost: &Ghost, course: &Course) -> Result<(Finish, Edition), Doubt> {
    if let Some(lap) = ghost.lap() {
        let is_scripted = ghost.judge_lap(course)?.is_scripted;
        return Err(if is_scripted { Doubt::Scripted } else { Doubt::OneLap(lap) });
    }
    let (finish, edition) = ghost.judge_with_edition(course)?;
    if finish.is_scripted {
        return Err(Doubt::Scripted);
    }
    if finish.respawns > 0 && course.rules().respawn != Respawn::Practice {
        return Err(Doubt::Respawned);
    }
    for (index, gate) in course.gates().iter().enumerate() {
        if gate.ways().any(|way| way.plan().motion == Some(Motion::Free)) {
            return Err(Doubt::FreeGate(index));
        }
    }
    Ok((finish, edition))
}

/// Simulates a run again with this version of its vehicle, and confirms its poses, splits and time.
pub fn verify<V: Vehicle>(
    ghost: &Ghost,
    course: &Course,
    world: &World,
    vehicle: &V,
    allowed: &AllowedItems,
) -> Result<Finish, Doubt> {
    let (claimed, edition) = screen(ghost, course)?;
    let inputs = read_inputs(ghost, world, vehicle)?;
    let start = Start { course, world, vehicle, allowed, inputs: &inputs };
    let first = start.first_state()?;

    let Err(doubt) = replay(ghost, &start, first.clone(), edition) else { return Ok(claimed) };
    // The exact steps of a released run may stand under today's rules when the steps between do not.
    let may_be_released = edition != Edition::First && ghost.may_be_of_first_edition(course);
    if may_be_released && replay(ghost, &start, first, Edition::First).is_ok() {
        return Ok(claimed);
    }
    Err(doubt)
}

fn replay<V: Vehicle>(
    ghost: &Ghost,
    start: &Start<'_, V>,
    first: V::State,
    edition: Edition,
) -> Result<(), Doubt> {
    let Start { course, world, vehicle, inputs, .. } = *start;
    let mount = course.rules().mount.mount();
    let mut attempt = Attempt::with_edition(course.clone(), edition);
    attempt.arm_late(vehicle.motion(&first).racer(mount), start.countdown_left());
    let mut state = first;
    let mut digest = Digest::default();
    for (index, &input) in inputs.ticks.iter().enumerate() {
        let tick = index + 1;
        if !attempt.phase().is_live() {
            return Err(Doubt::Differs(tick));
        }
        vehicle.step(&mut state, input, world);
        vehicle.format().digest(&mut digest, input, &state);
        if digest.check_byte() != inputs.checks[index] {
            return Err(Doubt::Differs(tick));
        }
        attempt.step(GameTime::tick(TICK_RATE), vehicle.motion(&state).racer(mount));
        compare_with_ghost(&attempt, ghost, tick)?;
    }
    if digest.value() != inputs.digest || attempt.phase() != Phase::Finished {
        return Err(Doubt::Differs(inputs.ticks.len()));
    }
    ghost.confirm(&attempt)?;
    Ok(())
}

fn read_inputs<V: Vehicle>(
    ghost: &Ghost,
    world: &World,
    vehicle: &V,
) -> Result<Inputs<V::State, V::Input>, Doubt> {
    let setup = setup_of(ghost, vehicle)?;
    if setup.world != world.hash() {
        return Err(Doubt::OtherTerrain);
    }
    if !setup.vehicle.eq_ignore_ascii_case(vehicle.name()) {
        return Err(Doubt::OtherVehicle(setup.vehicle));
    }
    if setup.version != vehicle.version() {
        return Err(Doubt::OtherVersion(setup.version));
    }
    let attachment = ghost.attachment().ok_or(Doubt::NoInputs)?;
    // The run names this vehicle, so inputs in another vehicle's format are damaged, not missing.
    let inputs = vehicle.format().read(attachment).map_err(|_| Doubt::Unreadable)?;
    if inputs.ticks.len() != ghost.steps() || inputs.checks.len() != ghost.steps() {
        return Err(Doubt::Unreadable);
    }
    Ok(inputs)
}

/// Holds the replay, after that many ticks, against the ghost's pose and clock.
fn compare_with_ghost(attempt: &Attempt, ghost: &Ghost, tick: usize) -> Result<(), Doubt> {
    let clock = ghost.clock_after(tick);
    let duration = clock - ghost.clock_after(tick - 1);
    if duration != GameTime::tick(TICK_RATE) {
        return Err(Doubt::OtherClock(tick));
    }
    let gap = ghost.pose_at(clock.seconds()).position.distance(attempt.position());
    if gap.is_nan() || gap > POSITION_ERROR {
        return Err(Doubt::Differs(tick));
    }
    // A ghost begins with the step in which the clock starts.
    if !attempt.has_started() || clock != attempt.elapsed() {
        return Err(Doubt::OtherClock(tick));
    }
    Ok(())
}
