//! The methods that let a script pass gates, change the clock and make a run practice.

use gatelap::{Attempt, GameTime, PracticeReason};
use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::result::practice_reason_name;

/// One call can add or take no more than this, which keeps the clock far from overflowing.
const MOST_SECONDS: f64 = 86_400.0;

macro_rules! scripted {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Passes the gate `index` now, wherever the racer is, as for a pickup or a boss.
            /// `via` is 0 for the gate itself, and counts from 1 for its alternatives. The first
            /// gate starts the clock, and the last one finishes the run.
            ///
            /// Returns false, and does nothing, if the gate is not due or a countdown is running.
            /// The run still counts, and its result says that a script helped it.
            #[func(gd_self)]
            fn pass_gate(this: Gd<Self>, index: i64, #[opt(default = 0)] via: i64) -> bool {
                let (Ok(index), Ok(via)) = (usize::try_from(index), usize::try_from(via)) else {
                    return false;
                };
                Self::bridge(&this).pass_gate(index, via)
            }

            /// Adds `seconds` to the clock, or takes them off if they are negative. The clock never
            /// goes below a millisecond. Returns whether the clock is running.
            ///
            /// The run still counts, and its result says that a script helped it.
            #[func(gd_self)]
            fn add_time(this: Gd<Self>, seconds: f64) -> bool {
                let bridge = Self::bridge(&this);
                if !(-MOST_SECONDS..=MOST_SECONDS).contains(&seconds) {
                    bridge.warn("add_time() takes a number of seconds, up to a day");
                    return false;
                }
                bridge.add_time(GameTime::from_seconds(seconds))
            }

            /// What [method add_time] has added to this attempt's clock, less what it has taken.
            #[func(gd_self)]
            fn get_added_time(this: Gd<Self>) -> f64 {
                Self::bridge(&this).with_attempt(Attempt::added_time).seconds()
            }

            /// Whether a script has passed a gate or changed the clock in this attempt.
            #[func(gd_self)]
            fn is_scripted(this: Gd<Self>) -> bool {
                Self::bridge(&this).with_attempt(Attempt::is_scripted)
            }

            /// Makes this attempt practice, as for a cheat or an assist, so that it sets no record.
            /// It may be called from [signal armed] on.
            #[func(gd_self)]
            fn mark_practice(this: Gd<Self>) {
                Self::bridge(&this).mark_practice(PracticeReason::Game);
            }

            /// Why this attempt can set no record, as in [member TimeTrialResult.practice_reason].
            /// It is empty while the attempt counts.
            #[func(gd_self)]
            fn get_practice_reason(this: Gd<Self>) -> StringName {
                practice_reason_name(Self::bridge(&this).with_attempt(Attempt::practice_reason))
            }
        }
    };
}

scripted!(TimeTrial3D);
scripted!(TimeTrial2D);
