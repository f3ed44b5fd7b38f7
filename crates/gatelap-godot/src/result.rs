//! The result of a finished attempt.

use gatelap::ghost::Ghost;
use gatelap::records::Entry;
use gatelap::{Finish, Medal, RaceTime};
use godot::prelude::*;

use crate::ghost::TimeTrialGhost;

pub fn seconds(times: &[RaceTime]) -> PackedFloat64Array {
    times.iter().map(|time| time.seconds()).collect()
}

/// A time that does not exist is infinite, so that any real time beats it.
pub fn or_never(time: Option<RaceTime>) -> f64 {
    time.map_or(f64::INFINITY, RaceTime::seconds)
}

pub fn medal_name(medal: Option<Medal>) -> StringName {
    medal.map_or("", Medal::name).into()
}

/// How a finished attempt went. Times are in seconds, to the millisecond.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct TimeTrialResult {
    /// The clock at the last gate.
    #[var]
    time: f64,
    /// The clock at each gate passed.
    #[var]
    splits: PackedFloat64Array,
    /// The time of each lap. They add up to `time`.
    #[var]
    laps: PackedFloat64Array,
    /// The part of `time` that missed gates added.
    #[var]
    penalty: f64,
    /// `gold`, `silver`, `bronze`, or empty for none.
    #[var]
    medal: StringName,
    /// It is the new best time. A tie is not.
    #[var]
    is_record: bool,
    /// The medal is better than any earned before under this course id.
    #[var]
    is_new_medal: bool,
    /// The run used a respawn or slow motion, so it earns no medal and sets no record.
    #[var]
    is_practice: bool,
    /// The best time before this run, or `INF`.
    #[var]
    previous_best: f64,
    /// For each gate: `time`, `segment`, `is_best_segment`, and the `gap` to the best run, which is `NAN` with nothing to compare.
    #[var]
    split_table: Array<VarDictionary>,
    /// The gap along the course: x is the share of the way from 0 to 1, and y the seconds behind. It may be empty.
    #[var]
    gap_chart: PackedVector2Array,
    /// The run as a ghost, or null if it was not recorded.
    #[var]
    ghost: Option<Gd<TimeTrialGhost>>,
}

#[godot_api]
impl TimeTrialResult {
    /// A time as `38.000` or `1:04.612`. One that is not finite is a dash.
    #[func]
    fn format_time(seconds: f64) -> String {
        RaceTime::checked(seconds).map_or("-".to_owned(), |time| time.to_string())
    }

    /// A gap as `+0.250`, `-1.004` or `0.000`. With nothing to compare it is a dash.
    #[func]
    fn format_gap(seconds: f64) -> String {
        RaceTime::checked(seconds).map_or("-".to_owned(), RaceTime::as_gap)
    }

    /// The result line that the `gatelap` program prints too: `outcome`, `time`, `medal` and `splits`.
    #[func]
    fn to_json(&self) -> String {
        let medal =
            serde_json::json!(Some(self.medal.to_string()).filter(|medal| !medal.is_empty()));
        let (time, splits) =
            (serde_json::json!(self.time), serde_json::json!(self.splits.as_slice()));
        format!(r#"{{"outcome":"finished","time":{time},"medal":{medal},"splits":{splits}}}"#)
    }

    pub fn of(
        finish: &Finish,
        entry: Entry,
        split_table: Array<VarDictionary>,
        gap_chart: PackedVector2Array,
        ghost: Option<Ghost>,
    ) -> Gd<Self> {
        Gd::from_object(Self {
            time: finish.time.seconds(),
            splits: seconds(&finish.splits),
            laps: seconds(&finish.laps),
            penalty: finish.penalty.seconds(),
            medal: medal_name(finish.medal),
            is_record: entry.is_record,
            is_new_medal: entry.is_new_medal,
            is_practice: !finish.counts,
            previous_best: or_never(entry.previous_best),
            ghost: ghost.map(TimeTrialGhost::of),
            split_table,
            gap_chart,
        })
    }
}
