//! The methods for a trial's medals, records and ghosts.

use gatelap::records::BoardId;
use gatelap::{RaceTime, proposal};
use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D, medals_of};
use crate::ghost::TimeTrialGhost;
use crate::info::{Medal, TimeTrialAttempt, TimeTrialMedals};
use crate::records::{TimeTrialBoard, TimeTrialEntry, TimeTrialRecords};
use crate::times::seconds_or_inf;
use crate::tour::TimeTrialTourProgress;

macro_rules! records {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// The medal times that are in force.
            #[func(gd_self)]
            fn get_medal_times(this: Gd<Self>) -> Gd<TimeTrialMedals> {
                let bridge = Self::bridge(&this);
                let medals = bridge.with_course(|course| *course.medals());
                let time_limit = bridge.with_course(|course| course.rules().time_limit);
                TimeTrialMedals::of(&medals, time_limit)
            }

            /// The slowest time that earns `author`, `gold`, `silver` or `bronze`, or `INF` if that
            /// medal is not on offer.
            #[func(gd_self)]
            fn get_medal_time(this: Gd<Self>, medal: StringName) -> f64 {
                Self::get_medal_times(this).bind().get_time(TimeTrialMedals::get_medal_id(medal))
            }

            /// The best medal that `time` earns.
            #[func(gd_self)]
            fn get_medal_id_for(this: Gd<Self>, time: f64) -> Medal {
                let Some(time) = RaceTime::checked(time) else {
                    return Medal::None;
                };
                Self::bridge(&this).with_course(|course| course.medals().earned_by(time)).into()
            }

            /// As [method get_medal_id_for], by name: `author`, `gold`, `silver`, `bronze`, or
            /// empty for none.
            #[func(gd_self)]
            fn get_medal_for(this: Gd<Self>, time: f64) -> StringName {
                TimeTrialMedals::get_medal_name(Self::get_medal_id_for(this, time))
            }

            /// The easiest medal that the best time does not earn yet.
            #[func(gd_self)]
            fn get_next_medal_id(this: Gd<Self>) -> Medal {
                Self::bridge(&this).keeper().next_medal().into()
            }

            /// Proposes medal times from one good time. Gold is that time, silver is 15 % slower
            /// and bronze is 40 % slower, each rounded up to a tenth of a second. The author time
            /// is `best_time` itself, if that is faster than gold. It changes nothing, and returns
            /// null if `best_time` is not a time above zero.
            #[func(gd_self)]
            fn propose_medals(this: Gd<Self>, best_time: f64) -> Option<Gd<TimeTrialMedals>> {
                let best = RaceTime::checked(best_time)?;
                if best <= RaceTime::ZERO {
                    return None;
                }
                let medals = proposal::with_author(proposal::from_best(best), best);
                let time_limit = Self::bridge(&this)
                    .with_course(|course| proposal::time_limit_for(course, &medals));
                Some(TimeTrialMedals::of(&medals, time_limit))
            }

            /// These medal times, with the time limit that the trial needs for them. It changes
            /// nothing.
            #[func(gd_self)]
            fn fit_medals(
                this: Gd<Self>,
                gold: f64,
                silver: f64,
                bronze: f64,
            ) -> Gd<TimeTrialMedals> {
                let medals = medals_of(gold, silver, bronze);
                let time_limit = Self::bridge(&this)
                    .with_course(|course| proposal::time_limit_for(course, &medals));
                TimeTrialMedals::of(&medals, time_limit)
            }

            /// The records in use: [member records], or else the default ones.
            #[func(gd_self)]
            fn get_records_in_use(this: Gd<Self>) -> Gd<TimeTrialRecords> {
                Self::bridge(&this).records()
            }

            /// The records of this course, as it now is, in this category. They hold the top ten.
            #[func(gd_self)]
            fn get_board(this: Gd<Self>) -> Gd<TimeTrialBoard> {
                let bridge = Self::bridge(&this);
                let keeper = bridge.keeper();
                let category = &keeper.options().category;
                let id = keeper.course().map(|course| BoardId::of(course, category));
                Gd::from_object(TimeTrialBoard::of(keeper.book().get(), id))
            }

            /// The latest finish in the top ten of [method get_board], or null if it is not there.
            #[func(gd_self)]
            fn get_last_entry(this: Gd<Self>) -> Option<Gd<TimeTrialEntry>> {
                let run = Self::bridge(&this).keeper().last_run()?.entry.top_run?;
                Self::get_board(this).bind().entry_of(run)
            }

            /// How the run of the [member tour] stands. It is null unless this level is being
            /// played as a stage of one, or has just been finished as one.
            #[func(gd_self)]
            fn get_tour_progress(this: Gd<Self>) -> Option<Gd<TimeTrialTourProgress>> {
                Self::bridge(&this).tour_progress()
            }

            /// The best time on this course in this category, or `INF`.
            #[func(gd_self)]
            fn get_best_time(this: Gd<Self>) -> f64 {
                seconds_or_inf(Self::bridge(&this).keeper().board().best_time())
            }

            /// The ghost of the best time, or else of the fastest run that has one, or null.
            #[func(gd_self)]
            fn get_best_ghost(this: Gd<Self>) -> Option<Gd<TimeTrialGhost>> {
                let ghost = Self::bridge(&this).keeper().board().best_ghost()?;
                Some(TimeTrialGhost::of(ghost))
            }

            /// The best lap on this course in this category, or `INF`. In a race of one lap it is
            /// the best time.
            #[func(gd_self)]
            fn get_best_lap_time(this: Gd<Self>) -> f64 {
                seconds_or_inf(Self::bridge(&this).keeper().best_lap_time())
            }

            /// The ghost of the best lap, which begins at time 0 on the line, or null.
            #[func(gd_self)]
            fn get_best_lap_ghost(this: Gd<Self>) -> Option<Gd<TimeTrialGhost>> {
                let ghost = Self::bridge(&this).keeper().best_lap_ghost()?;
                Some(TimeTrialGhost::of(ghost))
            }

            /// The time of a run made of the best segments, or `INF`. With many gates in any order,
            /// the first call after a run can take some milliseconds.
            #[func(gd_self)]
            fn get_sum_of_best(this: Gd<Self>) -> f64 {
                let bridge = Self::bridge(&this);
                let keeper = bridge.keeper();
                let Some(attempt) = keeper.attempt() else { return f64::INFINITY };
                let category = &keeper.options().category;
                seconds_or_inf(keeper.book().sum_of_best(attempt.course(), category))
            }

            /// Clears the best time, top ten, ghosts, splits and attempts of this course, as it now
            /// is, in this category. Its medal and rewards stay.
            #[func(gd_self)]
            fn clear_records(this: Gd<Self>) {
                Self::bridge(&this).clear_records();
            }

            /// The last ten attempts, newest first.
            #[func(gd_self)]
            fn get_attempt_infos(this: Gd<Self>) -> Array<Gd<TimeTrialAttempt>> {
                let board = Self::bridge(&this).keeper().board();
                let attempts = board.recent.iter().rev().map(TimeTrialAttempt::of_record);
                attempts.map(Gd::from_object).collect()
            }

            /// As [method get_attempt_infos], as Dictionaries with the keys `unix_time`, `outcome`,
            /// `time` and `gates`.
            #[func(gd_self)]
            fn get_recent_attempts(this: Gd<Self>) -> Array<VarDictionary> {
                let attempts = Self::get_attempt_infos(this);
                attempts.iter_shared().map(|attempt| attempt.bind().to_dictionary()).collect()
            }

            /// Adds a ghost to race from the next start. Returns an empty string, or why the ghost
            /// cannot be raced on this course. A ghost of another category is raced too, with a
            /// warning.
            #[func(gd_self)]
            fn add_ghost(this: Gd<Self>, ghost: Option<Gd<TimeTrialGhost>>) -> String {
                let bridge = Self::bridge(&this);
                if let Err(refusal) = bridge.add_ghost(ghost.clone()) {
                    return refusal;
                }
                if let Some(ghost) = ghost {
                    bridge.warn_of_other_category(ghost.bind().run());
                }
                String::new()
            }

            /// As [method add_ghost], with no warning for a ghost of another category.
            #[func(gd_self)]
            fn add_ghost_of_any_category(
                this: Gd<Self>,
                ghost: Option<Gd<TimeTrialGhost>>,
            ) -> String {
                Self::bridge(&this).add_ghost(ghost).err().unwrap_or_default()
            }

            /// Removes the ghosts that were added.
            #[func(gd_self)]
            fn clear_ghosts(this: Gd<Self>) {
                Self::bridge(&this).clear_ghosts();
            }

            /// The ghosts of this attempt: the best run if there is one, and then those that were
            /// added.
            #[func(gd_self)]
            fn get_ghosts(this: Gd<Self>) -> Array<Gd<TimeTrialGhost>> {
                Self::bridge(&this).ghosts()
            }
        }
    };
}

records!(TimeTrial3D);
records!(TimeTrial2D);
