//! The result of a finished attempt.

use gatelap::RaceTime;
use gatelap::timekeeper::FinishedRun;
use godot::prelude::*;

use crate::ghost::TimeTrialGhost;
use crate::info::{Medal, TimeTrialMedals, TimeTrialSplit, medal_name};
use crate::times::{packed_seconds, seconds_or_inf};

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
    /// The time of each lap. They add up to [member time].
    #[var]
    laps: PackedFloat64Array,
    /// The part of [member time] that missed gates and respawns added.
    #[var]
    penalty: f64,
    /// Which of [member laps] was the fastest, counted from 0.
    #[var]
    best_lap: i64,
    /// A lap of this run is the new best lap in the records. In a race of one lap, it is [member is_record].
    #[var]
    is_best_lap: bool,
    /// How many times the racer respawned in a run that still counts.
    #[var]
    respawns: i64,
    /// The medal that the run earned.
    #[var(get = get_medal_id, no_set)]
    medal_id: PhantomVar<Medal>,
    /// As [member medal_id], by name: `author`, `gold`, `silver`, `bronze`, or empty for none.
    #[var]
    medal: StringName,
    /// It is the new best time. A tie is not.
    #[var]
    is_record: bool,
    /// The medal is better than any earned before under this course id.
    #[var]
    is_new_medal: bool,
    /// The run earns no medal and sets no record, because of a respawn under `RESPAWN_PRACTICE`, slow
    /// motion or a change of category.
    #[var]
    is_practice: bool,
    /// The best time before this run, or `INF`.
    #[var]
    previous_best: f64,
    /// A row for each gate, compared with the best run.
    #[var]
    split_infos: Array<Gd<TimeTrialSplit>>,
    /// As [member split_infos], as Dictionaries with the keys `time`, `gap`, `segment` and `is_best_segment`.
    #[var]
    split_table: Array<VarDictionary>,
    /// The gap along the course: x is the share of the way from 0 to 1, and y is the seconds behind.
    /// It is empty without a rival or without a ghost.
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
        match RaceTime::checked(seconds) {
            Some(time) => time.to_string(),
            None => "-".to_owned(),
        }
    }

    /// A gap as `+0.250`, `-1.004` or `0.000`. With nothing to compare it is a dash.
    #[func]
    fn format_gap(seconds: f64) -> String {
        match RaceTime::checked(seconds) {
            Some(gap) => gap.as_gap(),
            None => "-".to_owned(),
        }
    }

    /// The result line that the `gatelap` program prints too: `outcome`, `time`, `medal` and `splits`.
    #[func]
    fn to_json(&self) -> String {
        let medal = if self.medal.is_empty() { None } else { Some(self.medal.to_string()) };
        let medal = serde_json::json!(medal);
        let time = serde_json::json!(self.time);
        let splits = serde_json::json!(self.splits.as_slice());
        format!(r#"{{"outcome":"finished","time":{time},"medal":{medal},"splits":{splits}}}"#)
    }

    #[func]
    fn get_medal_id(&self) -> Medal {
        TimeTrialMedals::get_medal_id(self.medal.clone())
    }

    pub fn of(run: &FinishedRun) -> Gd<Self> {
        let finish = &run.finish;
        let chart_point = |&(share, gap): &(f64, f64)| Vector2::new(share as f32, gap as f32);
        let splits = TimeTrialSplit::list(&run.split_table, &finish.passes);
        let best_lap = (0..finish.laps.len()).min_by_key(|&lap| finish.laps[lap]);
        Gd::from_object(Self {
            time: finish.time.seconds(),
            splits: packed_seconds(&finish.splits),
            laps: packed_seconds(&finish.laps),
            penalty: finish.penalty.seconds(),
            best_lap: best_lap.unwrap_or(0) as i64,
            is_best_lap: run.is_best_lap,
            respawns: finish.respawns as i64,
            medal_id: PhantomVar::default(),
            medal: medal_name(finish.medal),
            is_record: run.entry.is_record,
            is_new_medal: run.entry.is_new_medal,
            is_practice: !finish.counts,
            previous_best: seconds_or_inf(run.entry.previous_best),
            split_table: TimeTrialSplit::dictionaries(&splits),
            split_infos: TimeTrialSplit::objects(splits),
            gap_chart: run.gap_chart.iter().map(chart_point).collect(),
            ghost: run.ghost.clone().map(TimeTrialGhost::of),
        })
    }
}
