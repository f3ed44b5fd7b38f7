//! Runs a pilot round a course with no engine, as fast as the machine can.

use gatelap::ghost::{Ghost, Labels, MAX_STEPS, Recorder};
use gatelap::{Attempt, Course, EndReason, Event, GameTime, StartLine};

use crate::pilot::{Pilot, Progress};
use crate::proof::Log;
use crate::{Controls, Mover, MoverKind, TICK_RATE, World};

/// How a lap went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lap {
    /// The attempt, finished or ended.
    pub attempt: Attempt,
    /// How many times a gate was missed.
    pub misses: u32,
    /// For how many ticks of the race the mover was on the ground or aground.
    pub grounded_ticks: u32,
}

/// A mover at rest on the course's start line, or with a run-up of three seconds to the first gate.
pub fn on_the_line(kind: MoverKind, course: &Course, world: &World) -> Mover {
    let first = &course.gates()[0];
    let run_up = first.forward() * (3.0 * kind.cruise() + first.shape().width() / 2.0);
    let usual = StartLine { position: first.centre() - run_up, facing: first.forward() };
    let start = course.start().unwrap_or(usual);
    Mover::at(kind, world, start.position, start.facing)
}

/// Arms an attempt with the mover as it is, and lets the pilot run it to its end.
/// A pilot that takes five times as long as cruising would, and a minute more, is cancelled.
pub fn run(course: &Course, world: &World, mover: Mover, pilot: &mut impl Pilot) -> Lap {
    watch(course, world, mover, pilot, |_, _, _| ())
}

/// As [`run`], and if it finishes, its ghost with the inputs that prove it.
pub fn record(
    course: &Course,
    world: &World,
    mover: Mover,
    pilot: &mut impl Pilot,
    name: &str,
) -> (Lap, Option<Ghost>) {
    let (mut recorder, mut log) = (Recorder::default(), Log::new(mover));
    let lap = watch(course, world, mover, pilot, |mover, controls, attempt| {
        log.push(controls, mover);
        recorder.record(attempt, mover.rotation(), &mover.channels());
    });
    let ghost = recorder.ghost(&lap.attempt, Labels::new(name, ""));
    (lap, ghost.map(|ghost| ghost.with_attachment(log.attachment(ghost.steps(), world))))
}

/// As [`run`], showing `onlooker` the mover, the controls and the attempt after each tick.
#[inline]
pub fn watch(
    course: &Course,
    world: &World,
    mut mover: Mover,
    pilot: &mut impl Pilot,
    mut onlooker: impl FnMut(&Mover, Controls, &Attempt),
) -> Lap {
    let mount = course.rules().mount.mount();
    let mut lap = Lap { attempt: Attempt::new(course.clone()), misses: 0, grounded_ticks: 0 };
    let attempt = &mut lap.attempt;
    attempt.arm(mover.racer(mount));
    let way = course.length() + mover.position().distance(course.gates()[0].centre());
    let waiting = 60.0 + course.rules().countdown.map_or(0.0, |time| time.seconds());
    let ticks = (waiting + 5.0 * way / mover.kind().cruise()) * f64::from(TICK_RATE);
    let mut due = attempt.due_gate();
    for _ in 0..(ticks as usize).min(MAX_STEPS) {
        let Some(gate) = due else { break };
        let controls = pilot.controls(&mover, Progress { phase: attempt.phase(), due: gate });
        mover.step(controls, world);
        let events = attempt.step(GameTime::tick(TICK_RATE), mover.racer(mount));
        if !events.is_empty() {
            lap.misses +=
                events.iter().filter(|it| matches!(it, Event::GateMissed { .. })).count() as u32;
            due = attempt.due_gate();
        }
        lap.grounded_ticks += u32::from(mover.is_grounded() && attempt.has_started());
        onlooker(&mover, controls, attempt);
    }
    attempt.end(EndReason::Cancelled);
    lap
}
