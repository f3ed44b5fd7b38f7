//! Where an attempt has got to.

use gatelap::route::Source;
use gatelap::timekeeper::{RecordBook, Timekeeper};
use gatelap::{Attempt, Phase, progress};
use godot::prelude::*;

use super::medals::Medal;
use crate::enums::class_enum;
use crate::space::Dimension;
use crate::times::seconds_or_zero;

class_enum! {
    TimeTrialProgress.State {
        /// No attempt has been armed yet.
        Idle: STATE_IDLE = 0,
        /// The trial waits for the racer to pass the first gate.
        Armed: STATE_ARMED = 1,
        /// The trial counts down to the start.
        Countdown: STATE_COUNTDOWN = 2,
        /// The clock is running.
        Racing: STATE_RACING = 3,
        /// Every gate was passed.
        Finished: STATE_FINISHED = 4,
        /// The attempt is over without a finish.
        Ended: STATE_ENDED = 5,
    }
}

impl From<Phase> for State {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Armed => Self::Armed,
            Phase::Countdown => Self::Countdown,
            Phase::Racing => Self::Racing,
            Phase::Finished => Self::Finished,
            Phase::Ended(_) => Self::Ended,
            _ => Self::Idle,
        }
    }
}

class_enum! {
    TimeTrialProgress.Turn {
        /// The gate counts now.
        Next: TURN_NEXT = 0,
        /// The gate is the one after that.
        After: TURN_AFTER = 1,
        /// The gate is still to come, or no attempt is live.
        Later: TURN_LATER = 2,
        /// The gate has been passed, and is not needed again.
        Passed: TURN_PASSED = 3,
    }
}

impl From<progress::Turn> for Turn {
    fn from(turn: progress::Turn) -> Self {
        match turn {
            progress::Turn::Next => Self::Next,
            progress::Turn::After => Self::After,
            progress::Turn::Passed => Self::Passed,
            _ => Self::Later,
        }
    }
}

class_enum! {
    TimeTrialProgress.RouteSource {
        /// The route is the straight legs between the gates, or there is no course.
        Legs: ROUTE_LEGS = 0,
        /// The route is the line of the best run, or of a ghost that was added.
        Run: ROUTE_RUN = 1,
        /// The route is the trial's path, or the one in its course file.
        Road: ROUTE_ROAD = 2,
    }
}

impl From<Option<Source>> for RouteSource {
    fn from(source: Option<Source>) -> Self {
        match source {
            Some(Source::Road) => Self::Road,
            Some(Source::Run) => Self::Run,
            _ => Self::Legs,
        }
    }
}

/// How far a trial's attempt had got when `get_progress()` was called. It does not change afterwards.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialProgress {
    /// The state of the attempt.
    #[var(get = get_state, no_set)]
    state: State,
    /// The trial is counting down, or its clock is running.
    #[var(no_set)]
    is_under_way: bool,
    /// The gates passed in this lap. On a circuit, the line counts as the last gate of a lap.
    #[var(no_set)]
    gates_passed: i64,
    /// The gates of one lap, without their alternatives.
    #[var(no_set)]
    gate_count: i64,
    /// The lap being run, counted from 0.
    #[var(no_set)]
    lap: i64,
    /// The laps of the whole race.
    #[var(no_set)]
    lap_count: i64,
    /// The way taken at the last gate: 0 for the gate itself, and from 1 for its alternatives.
    /// It is -1 before the first gate.
    #[var(no_set)]
    last_via: i64,
    /// How many gates in a row, from the one that is due, the racer has gone by without passing.
    #[var(no_set)]
    gates_gone_by: i64,
    /// How far along the route the racer is, over all laps, in the scene's units.
    #[var(no_set)]
    distance: f64,
    /// The length of the whole race along the route.
    #[var(no_set)]
    length: f64,
    /// The time of the lap being run.
    #[var(no_set)]
    lap_time: f64,
    /// The seconds that missed gates and respawns have added to the clock.
    #[var(no_set)]
    penalty: f64,
    /// The attempt can no longer earn a medal or set a record.
    #[var(no_set)]
    is_practice: bool,
    /// The attempt was started by the crossing that finished the one before.
    #[var(no_set)]
    follows_a_finish: bool,
    /// The medal to show as the goal. During a race it is one that is still in reach. Otherwise it is
    /// the next one to earn, or the best one on offer until there is a record.
    #[var(get = get_target_medal, no_set)]
    target_medal: Medal,
}

#[godot_api]
impl TimeTrialProgress {
    #[func]
    fn get_state(&self) -> State {
        self.state
    }

    #[func]
    fn get_target_medal(&self) -> Medal {
        self.target_medal
    }

    pub fn of(keeper: &Timekeeper<impl RecordBook>, dimension: Dimension) -> Gd<Self> {
        let attempt = keeper.attempt();
        let counts = attempt.map(progress::counts).unwrap_or_default();
        let last_via = attempt.and_then(Attempt::last_via);
        Gd::from_object(Self {
            state: keeper.phase().into(),
            is_under_way: keeper.phase().is_under_way(),
            gates_passed: counts.gates_passed as i64,
            gate_count: counts.gates as i64,
            lap: counts.lap as i64,
            lap_count: counts.laps as i64,
            last_via: last_via.map_or(-1, |via| via as i64),
            gates_gone_by: attempt.map_or(0, Attempt::gates_gone_by) as i64,
            distance: keeper.distance() * dimension.units_per_metre(),
            length: keeper.race_length() * dimension.units_per_metre(),
            lap_time: seconds_or_zero(attempt.map(Attempt::lap_clock)),
            penalty: seconds_or_zero(attempt.map(Attempt::penalty)),
            is_practice: attempt.is_some_and(|attempt| !attempt.counts()),
            follows_a_finish: attempt.is_some_and(Attempt::follows_a_finish),
            target_medal: keeper.target_medal().into(),
        })
    }
}
