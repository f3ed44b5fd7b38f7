//! The result of a finished attempt.

use std::cell::OnceCell;

use gatelap::timekeeper::FinishedRun;
use gatelap::{PracticeReason, RaceTime};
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
    /// The part of [member time] that `add_time()` added. It is negative if more was taken.
    #[var]
    added_time: f64,
    /// How many gates a script passed, in place of the racer.
    #[var]
    scripted_passes: i64,
    /// A script passed a gate or changed the clock. Such a run still counts.
    #[var]
    is_scripted: bool,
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
    /// The run earns no medal and sets no record.
    #[var]
    is_practice: bool,
    /// Why the run is practice: `respawn`, `time_scale`, `category`, `grid`, `kept_speed`, `replay`, or
    /// `game` if a script said so. It is empty for a run that counts.
    #[var]
    practice_reason: StringName,
    /// The best time before this run, or `INF`.
    #[var]
    previous_best: f64,
    /// A row for each gate, compared with the best run.
    #[var(get = get_split_infos, set = set_split_infos)]
    split_infos: PhantomVar<Array<Gd<TimeTrialSplit>>>,
    /// As [member split_infos], as Dictionaries with the keys `time`, `gap`, `segment` and `is_best_segment`.
    #[var(get = get_split_table, set = set_split_table)]
    split_table: PhantomVar<Array<VarDictionary>>,
    /// The gap along the course: x is the share of the way from 0 to 1, and y is the seconds behind.
    /// It is empty without a rival or without a ghost.
    #[var]
    gap_chart: PackedVector2Array,
    /// The run as a ghost, or null if it was not recorded.
    #[var]
    ghost: Option<Gd<TimeTrialGhost>>,
    /// A long course has thousands of rows, so Godot's copies of them are made only when they are read.
    rows: Vec<TimeTrialSplit>,
    row_objects: OnceCell<Array<Gd<TimeTrialSplit>>>,
    row_dictionaries: OnceCell<Array<VarDictionary>>,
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
    /// It also has `scripted` if a script helped the run.
    #[func]
    fn to_json(&self) -> String {
        let medal = if self.medal.is_empty() { None } else { Some(self.medal.to_string()) };
        let medal = serde_json::json!(medal);
        let time = serde_json::json!(self.time);
        let splits = serde_json::json!(self.splits.as_slice());
        let scripted = if self.is_scripted { r#","scripted":true"# } else { "" };
        format!(
            r#"{{"outcome":"finished","time":{time},"medal":{medal},"splits":{splits}{scripted}}}"#
        )
    }

    /// One row of [member split_infos], or null. Unlike that array, it costs little on a long course.
    #[func]
    fn get_split_info(&self, place: i64) -> Option<Gd<TimeTrialSplit>> {
        let place = usize::try_from(place).ok()?;
        match self.row_objects.get() {
            Some(objects) => objects.get(place),
            None => Some(Gd::from_object(self.rows.get(place)?.clone())),
        }
    }

    /// How many gates were skipped for a penalty, among the splits from `from` up to but not
    /// including `to`.
    #[func]
    fn count_skipped(&self, from: i64, to: i64) -> i64 {
        let rows = self.rows.iter().take(to.max(0) as usize).skip(from.max(0) as usize);
        rows.filter(|row| row.was_skipped()).count() as i64
    }

    #[func]
    fn get_split_infos(&self) -> Array<Gd<TimeTrialSplit>> {
        self.row_objects.get_or_init(|| TimeTrialSplit::objects(self.rows.clone())).clone()
    }

    #[func]
    fn set_split_infos(&mut self, split_infos: Array<Gd<TimeTrialSplit>>) {
        self.rows = split_infos.iter_shared().map(|row| row.bind().clone()).collect();
        self.row_objects = OnceCell::from(split_infos);
    }

    #[func]
    fn get_split_table(&self) -> Array<VarDictionary> {
        self.row_dictionaries.get_or_init(|| TimeTrialSplit::dictionaries(&self.rows)).clone()
    }

    #[func]
    fn set_split_table(&mut self, split_table: Array<VarDictionary>) {
        self.row_dictionaries = OnceCell::from(split_table);
    }

    #[func]
    fn get_medal_id(&self) -> Medal {
        TimeTrialMedals::get_medal_id(self.medal.clone())
    }

    pub fn of(run: &FinishedRun) -> Gd<Self> {
        let finish = &run.finish;
        let chart_point = |&(share, gap): &(f64, f64)| Vector2::new(share as f32, gap as f32);
        let best_lap = (0..finish.laps.len()).min_by_key(|&lap| finish.laps[lap]);
        Gd::from_object(Self {
            time: finish.time.seconds(),
            splits: packed_seconds(&finish.splits),
            laps: packed_seconds(&finish.laps),
            penalty: finish.penalty.seconds(),
            added_time: finish.added_time.seconds(),
            scripted_passes: finish.scripted_passes as i64,
            is_scripted: finish.is_scripted,
            best_lap: best_lap.unwrap_or(0) as i64,
            is_best_lap: run.is_best_lap,
            respawns: finish.respawns as i64,
            medal_id: PhantomVar::default(),
            medal: medal_name(finish.medal),
            is_record: run.entry.is_record,
            is_new_medal: run.entry.is_new_medal,
            is_practice: !finish.counts,
            practice_reason: practice_reason_name(finish.practice_reason),
            previous_best: seconds_or_inf(run.entry.previous_best),
            split_table: PhantomVar::default(),
            split_infos: PhantomVar::default(),
            gap_chart: run.gap_chart.iter().map(chart_point).collect(),
            ghost: run.ghost.clone().map(TimeTrialGhost::of),
            rows: TimeTrialSplit::list(&run.split_table, &finish.passes),
            row_objects: OnceCell::new(),
            row_dictionaries: OnceCell::new(),
        })
    }
}

/// It is empty for a run that counts.
pub fn practice_reason_name(reason: Option<PracticeReason>) -> StringName {
    reason.map_or("", PracticeReason::name).into()
}
