//! Runs a pilot round a course with no engine, as fast as the machine can.

use gatelap::ghost::{Ghost, Labels, MAX_STEPS, Recorder};
use gatelap::{Attempt, Course, EndReason, Event, GameTime};
use glam::DVec3;

use crate::log::Log;
use crate::pilot::{Pilot, Progress};
use crate::road;
use crate::vehicle::{TICK_RATE, Vehicle};
use crate::world::World;

/// A lap is cancelled once it has taken this many times as long as cruising would, and
/// [`SPARE_SECONDS`] more.
const SLOWEST_PACE: f64 = 5.0;
const SPARE_SECONDS: f64 = 60.0;

/// How a lap went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lap {
    /// The attempt, finished or ended.
    pub attempt: Attempt,
    /// How many times a gate was missed.
    pub misses: u32,
    /// For how many ticks of the race the vehicle was on the ground.
    pub grounded_ticks: u32,
    /// The scripted gate for which the lap was cancelled before it began. No pilot can pass one.
    pub scripted_gate: Option<usize>,
}

/// Arms an attempt with the vehicle in that state, and lets the pilot run it to its end.
/// A pilot that takes five times as long as cruising would, and a minute more, is cancelled.
/// So is a lap of a course with a [scripted gate](Lap::scripted_gate), at once.
pub fn run<V: Vehicle>(
    course: &Course,
    world: &World,
    vehicle: &V,
    state: V::State,
    pilot: &mut impl Pilot<V>,
) -> Lap {
    watch(course, world, vehicle, state, pilot, |_, _, _| ())
}

/// As [`run`], from the latest state in `log`. If the lap finishes, it also returns a ghost of that
/// name, with the inputs that prove it.
pub fn record<V: Vehicle>(
    course: &Course,
    world: &World,
    mut log: Log<V>,
    pilot: &mut impl Pilot<V>,
    name: &str,
) -> (Lap, Option<Ghost>) {
    let vehicle = log.vehicle().clone();
    let first = log.state().clone();
    let mut recorder = Recorder::default();
    let lap = watch(course, world, &vehicle, first, pilot, |state, input, attempt| {
        log.push(input, state);
        recorder.record(attempt, vehicle.rotation(state), &vehicle.channels(state));
    });
    let Some(ghost) = recorder.ghost(&lap.attempt, Labels::new(name, "")) else {
        return (lap, None);
    };
    let proof = log.attachment(ghost.steps(), world);
    (lap, Some(ghost.with_attachment(proof)))
}

/// As [`run`], showing `onlooker` the state, the input and the attempt after each tick.
#[inline]
pub fn watch<V: Vehicle>(
    course: &Course,
    world: &World,
    vehicle: &V,
    mut state: V::State,
    pilot: &mut impl Pilot<V>,
    mut onlooker: impl FnMut(&V::State, V::Input, &Attempt),
) -> Lap {
    let mount = course.rules().mount.mount();
    let mut lap = Lap {
        attempt: Attempt::new(course.clone()),
        misses: 0,
        grounded_ticks: 0,
        scripted_gate: course.first_scripted_gate(),
    };
    let attempt = &mut lap.attempt;
    let at_arming = vehicle.motion(&state);
    attempt.arm(at_arming.racer(mount));
    if lap.scripted_gate.is_some() {
        attempt.end(EndReason::Cancelled);
        return lap;
    }
    let mut due = attempt.due_gate();
    for _ in 0..most_ticks(course, at_arming.position, vehicle.handling().cruise) {
        let Some(gate) = due else { break };
        let input = pilot.input_in(world, vehicle, &state, Progress::new(attempt.phase(), gate));
        vehicle.step(&mut state, input, world);
        let motion = vehicle.motion(&state);
        let events = attempt.step(GameTime::tick(TICK_RATE), motion.racer(mount));
        if !events.is_empty() {
            let misses = events.iter().filter(|event| matches!(event, Event::GateMissed { .. }));
            lap.misses += misses.count() as u32;
            due = gate_to_make_for(attempt);
        }
        lap.grounded_ticks += u32::from(motion.is_grounded && attempt.has_started());
        onlooker(&state, input, attempt);
    }
    attempt.end(EndReason::Cancelled);
    lap
}

/// The due gate or, where a missed gate costs only a penalty, the first that the racer has not gone by.
pub fn gate_to_make_for(attempt: &Attempt) -> Option<usize> {
    let due = attempt.due_gate()?;
    let course = attempt.course();
    if course.rules().miss_penalty.is_none() {
        return Some(due);
    }
    // The finish cannot be skipped.
    let before_finish = course.passes() - attempt.splits().len() - 1;
    Some((due + attempt.gates_gone_by().min(before_finish)) % course.gates().len())
}

pub(crate) fn most_ticks(course: &Course, from: DVec3, cruise: f64) -> usize {
    let metres = road::length(course) + from.distance(course.gates()[0].centre());
    let countdown = course.rules().countdown.map_or(0.0, |time| time.seconds());
    let seconds = SPARE_SECONDS + countdown + SLOWEST_PACE * metres / cruise;
    ((seconds * f64::from(TICK_RATE)) as usize).min(MAX_STEPS)
}
