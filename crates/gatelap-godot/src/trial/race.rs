//! The methods that ask how the race is going.

use gatelap::{Attempt, progress};
use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::bridge::Bridge;
use crate::info::{State, TimeTrialGap, TimeTrialPace, TimeTrialProgress, TimeTrialSplit, Turn};
use crate::result::TimeTrialResult;
use crate::standings::TimeTrialStandings;
use crate::times::{packed_seconds, seconds_or_inf, seconds_or_nan};

macro_rules! race {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// The state of the attempt.
            #[func(gd_self)]
            fn get_state_id(this: Gd<Self>) -> State {
                Self::bridge(&this).keeper().phase().into()
            }

            /// As [method get_state_id], by name: `idle`, `armed`, `countdown`, `racing`,
            /// `finished` or `ended`.
            #[func(gd_self)]
            fn get_state(this: Gd<Self>) -> StringName {
                Self::bridge(&this).keeper().phase().name().into()
            }

            /// The state, the gate and lap counts, and the medal to aim for, as a HUD shows them.
            #[func(gd_self)]
            fn get_progress(this: Gd<Self>) -> Gd<TimeTrialProgress> {
                TimeTrialProgress::of(&Self::bridge(&this).keeper(), Self::DIMENSION)
            }

            /// The time on the clock, penalties included.
            #[func(gd_self)]
            fn get_time(this: Gd<Self>) -> f64 {
                Self::bridge(&this).with_attempt(Attempt::clock).seconds()
            }

            /// The exact time since the start, without penalties, which is the time that ghosts go
            /// by. It is negative during a countdown.
            #[func(gd_self)]
            fn get_elapsed(this: Gd<Self>) -> f64 {
                Self::bridge(&this).with_attempt(Attempt::elapsed).seconds()
            }

            /// The time until the limit, or `INF`.
            #[func(gd_self)]
            fn get_time_left(this: Gd<Self>) -> f64 {
                seconds_or_inf(Self::bridge(&this).with_attempt(Attempt::time_left))
            }

            /// The clock at each gate passed so far.
            #[func(gd_self)]
            fn get_splits(this: Gd<Self>) -> PackedFloat64Array {
                Self::bridge(&this).with_attempt(|attempt| packed_seconds(attempt.splits()))
            }

            /// The lap being run, counted from 0.
            #[func(gd_self)]
            fn get_lap(this: Gd<Self>) -> i64 {
                Self::bridge(&this).with_attempt(Attempt::lap) as i64
            }

            /// The time of each lap completed so far.
            #[func(gd_self)]
            fn get_lap_times(this: Gd<Self>) -> PackedFloat64Array {
                Self::bridge(&this).with_attempt(|attempt| packed_seconds(&attempt.lap_times()))
            }

            /// The gate to pass next, or the nearest one if the order is free. It is -1 if no
            /// attempt is live.
            #[func(gd_self)]
            fn get_due_gate(this: Gd<Self>) -> i64 {
                let due = Self::bridge(&this).with_attempt(Attempt::due_gate);
                due.map_or(-1, |index| index as i64)
            }

            /// Every gate that counts now.
            #[func(gd_self)]
            fn get_due_gates(this: Gd<Self>) -> PackedInt32Array {
                let due = Self::bridge(&this).with_attempt(|attempt| attempt.due_gates().to_vec());
                due.into_iter().map(|index| index as i32).collect()
            }

            /// An [enum TimeTrialProgress.Turn] for each gate of a lap, which says how to mark it
            /// right now.
            #[func(gd_self)]
            fn get_gate_turns(this: Gd<Self>) -> PackedInt32Array {
                let turns = Self::bridge(&this).with_attempt(progress::turns);
                turns.into_iter().map(|turn| Turn::from(turn) as i32).collect()
            }

            /// Whether the racer is going the wrong way.
            #[func(gd_self)]
            fn is_wrong_way(this: Gd<Self>) -> bool {
                Self::bridge(&this).keeper().is_wrong_way()
            }

            /// The result of the latest finish, or null.
            #[func(gd_self)]
            fn get_last_result(this: Gd<Self>) -> Option<Gd<TimeTrialResult>> {
                Self::bridge(&this).last_result()
            }

            /// A row for each gate passed so far, compared with the best run.
            #[func(gd_self)]
            fn get_split_infos(this: Gd<Self>) -> Array<Gd<TimeTrialSplit>> {
                TimeTrialSplit::objects(splits_of(&Self::bridge(&this)))
            }

            /// The row for the last gate passed, or null.
            #[func(gd_self)]
            fn get_last_split_info(this: Gd<Self>) -> Option<Gd<TimeTrialSplit>> {
                Some(Gd::from_object(splits_of(&Self::bridge(&this)).pop()?))
            }

            /// As [method get_split_infos], as Dictionaries with the keys `time`, `gap`, `segment`
            /// and `is_best_segment`.
            #[func(gd_self)]
            fn get_split_table(this: Gd<Self>) -> Array<VarDictionary> {
                TimeTrialSplit::dictionaries(&splits_of(&Self::bridge(&this)))
            }

            /// Seconds behind the best run right now. It is negative when ahead, and `NAN` with
            /// nothing to compare. With no best run, the first added ghost stands in.
            #[func(gd_self)]
            fn get_live_gap(this: Gd<Self>) -> f64 {
                seconds_or_nan(Self::bridge(&this).keeper().live_gap())
            }

            /// The one gap to show, with what it is against: the best run, or else a ghost that was
            /// added, or else a medal. It is null if there is nothing to compare with.
            #[func(gd_self)]
            fn get_gap_info(this: Gd<Self>) -> Option<Gd<TimeTrialGap>> {
                let gap = Self::bridge(&this).keeper().gap()?;
                Some(TimeTrialGap::of(&gap))
            }

            /// The standings that rank this trial, or null.
            #[func(gd_self)]
            fn get_standings(this: Gd<Self>) -> Option<Gd<TimeTrialStandings>> {
                Self::bridge(&this).standings()
            }

            /// How the run stands against the next medal that is still in reach, or null if there
            /// is none.
            #[func(gd_self)]
            fn get_pace_info(this: Gd<Self>) -> Option<Gd<TimeTrialPace>> {
                let pace = Self::bridge(&this).keeper().pace()?;
                Some(Gd::from_object(TimeTrialPace::of(pace)))
            }

            /// As [method get_pace_info], with the keys `medal` and `gap`. It is empty if there is
            /// no such medal.
            #[func(gd_self)]
            fn get_pace(this: Gd<Self>) -> VarDictionary {
                match Self::bridge(&this).keeper().pace() {
                    Some(pace) => TimeTrialPace::of(pace).to_dictionary(),
                    None => VarDictionary::new(),
                }
            }
        }
    };
}

race!(TimeTrial3D);
race!(TimeTrial2D);

fn splits_of(bridge: &Bridge) -> Vec<TimeTrialSplit> {
    let keeper = bridge.keeper();
    let passes = keeper.attempt().map(Attempt::passes).unwrap_or_default();
    TimeTrialSplit::list(&keeper.split_table(), passes)
}
