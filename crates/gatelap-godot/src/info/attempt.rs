//! One attempt that is over.

use gatelap::records::Try;
use gatelap::timekeeper::Ending;
use godot::prelude::*;

use crate::enums::class_enum;

class_enum! {
    TimeTrialAttempt.Outcome {
        /// Every gate was passed, and the run counts.
        Finished: OUTCOME_FINISHED = 0,
        /// Every gate was passed, but the run was practice, as after a respawn or a change of category.
        Practice: OUTCOME_PRACTICE = 1,
        /// Every gate was passed, but partly in slow motion or fast forward.
        TimeScaled: OUTCOME_TIME_SCALED = 2,
        /// The game or the player called it off.
        Cancelled: OUTCOME_CANCELLED = 3,
        /// A new attempt took its place.
        Restarted: OUTCOME_RESTARTED = 4,
        /// The clock ran past the time limit.
        TimeLimit: OUTCOME_TIME_LIMIT = 5,
        /// The racer moved too far during the countdown.
        FalseStart: OUTCOME_FALSE_START = 6,
        /// The racer left the mount that the course needs.
        Dismounted: OUTCOME_DISMOUNTED = 7,
        /// The racer rode something in a race on foot.
        Mounted: OUTCOME_MOUNTED = 8,
        /// The racer touched down in a race that is flown.
        Landed: OUTCOME_LANDED = 9,
        /// The racer's position was not a number.
        InvalidPosition: OUTCOME_INVALID_POSITION = 10,
        /// The racer was freed, left the tree or was replaced.
        RacerLost: OUTCOME_RACER_LOST = 11,
        /// The course changed during the attempt.
        CourseChanged: OUTCOME_COURSE_CHANGED = 12,
        /// The game gave a reason of its own, which is in [member outcome_name].
        Other: OUTCOME_OTHER = 13,
    }
}

impl Outcome {
    fn named(name: &str) -> Self {
        match name {
            "finished" => Self::Finished,
            "practice" => Self::Practice,
            "time_scaled" => Self::TimeScaled,
            "cancelled" => Self::Cancelled,
            "restarted" => Self::Restarted,
            "time_limit" => Self::TimeLimit,
            "false_start" => Self::FalseStart,
            "dismounted" => Self::Dismounted,
            "mounted" => Self::Mounted,
            "landed" => Self::Landed,
            "invalid_position" => Self::InvalidPosition,
            "racer_lost" => Self::RacerLost,
            "course_changed" => Self::CourseChanged,
            _ => Self::Other,
        }
    }
}

/// An attempt that is over, with or without a finish.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialAttempt {
    /// How it ended.
    #[var(get = get_outcome, no_set)]
    outcome: Outcome,
    /// The outcome by name, such as `time_limit`, or the reason that was given to the trial's `cancel()`.
    /// The records keep such a reason as `cancelled`.
    #[var(no_set)]
    outcome_name: StringName,
    /// When it ended, in seconds since 1970.
    #[var(no_set)]
    unix_time: f64,
    /// The clock at its end.
    #[var(no_set)]
    time: f64,
    /// How many gates it passed.
    #[var(no_set)]
    gates: i64,
}

#[godot_api]
impl TimeTrialAttempt {
    #[func]
    fn get_outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn of_record(attempt: &Try) -> Self {
        Self {
            outcome: Outcome::named(&attempt.outcome),
            outcome_name: StringName::from(&attempt.outcome),
            unix_time: attempt.at as f64 / 1000.0,
            time: attempt.time.seconds(),
            gates: attempt.gates as i64,
        }
    }

    pub fn of_ending(ending: &Ending) -> Self {
        Self {
            outcome: Outcome::named(&ending.name),
            outcome_name: StringName::from(&ending.name),
            unix_time: gatelap_save::unix_millis() as f64 / 1000.0,
            time: ending.time.seconds(),
            gates: ending.gates as i64,
        }
    }

    pub fn to_dictionary(&self) -> VarDictionary {
        vdict! {
            "unix_time" => self.unix_time,
            "outcome" => &self.outcome_name,
            "time" => self.time,
            "gates" => self.gates,
        }
    }
}
