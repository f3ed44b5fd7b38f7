//! How a run of a tour stands, and how it ended.

use gatelap::RaceTime;
use gatelap::records::RunId;
use gatelap::tour::{TourProgress, TourResult};
use godot::prelude::*;

use crate::info::Medal;
use crate::records::{TimeTrialBoard, TimeTrialEntry, TimeTrialRecords};
use crate::times::{packed_seconds, seconds_or_inf, seconds_or_nan};

/// How a run of a [TimeTrialTour] stands. Times are in seconds.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialTourProgress {
    /// The stage that is being played or has just been finished, counted from 0.
    #[var(no_set)]
    stage: i64,
    /// How many stages the tour has.
    #[var(no_set)]
    stage_count: i64,
    /// This stage has been finished, so the clock stands still.
    #[var(no_set)]
    is_stage_finished: bool,
    /// The tour's clock.
    #[var(no_set)]
    time: f64,
    /// Seconds behind the best whole run. It is negative when ahead, and `NAN` with nothing to compare.
    #[var(no_set)]
    gap: f64,
    /// This attempt or an earlier stage is practice, so the run would set no record.
    #[var(no_set)]
    is_practice: bool,
    /// The tour's clock at the end of each stage so far.
    #[var(no_set)]
    splits: PackedFloat64Array,
    /// The gap at each of [member splits].
    #[var(no_set)]
    split_gaps: PackedFloat64Array,
    /// How the run went. It is null until the last stage has been finished.
    #[var(no_set)]
    pub result: Option<Gd<TimeTrialTourResult>>,
}

impl TimeTrialTourProgress {
    pub fn of(progress: &TourProgress, stage_count: usize) -> Self {
        Self {
            stage: progress.stage as i64,
            stage_count: stage_count as i64,
            is_stage_finished: progress.is_stage_finished,
            time: progress.time.seconds(),
            gap: seconds_or_nan(progress.gap),
            is_practice: !progress.counts,
            splits: packed_seconds(&progress.splits),
            split_gaps: packed_gaps(&progress.split_gaps),
            result: None,
        }
    }
}

/// How a whole run of a [TimeTrialTour] went. Times are in seconds.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialTourResult {
    top_run: Option<RunId>,
    /// The tour's clock at the end.
    #[var(no_set)]
    time: f64,
    /// The tour's clock at the end of each stage.
    #[var(no_set)]
    splits: PackedFloat64Array,
    /// The gap to the earlier best run at each of [member splits], or `NAN`.
    #[var(no_set)]
    split_gaps: PackedFloat64Array,
    /// The medal that the run earned.
    #[var(get = get_medal_id, no_set)]
    medal_id: Medal,
    /// It is the new best time. A tie is not.
    #[var(no_set)]
    is_record: bool,
    /// The medal is better than any earned before on this tour.
    #[var(no_set)]
    is_new_medal: bool,
    /// A stage was finished as practice, so the run earns no medal and sets no record.
    #[var(no_set)]
    is_practice: bool,
    /// A script passed a gate or changed the clock on some stage.
    #[var(no_set)]
    is_scripted: bool,
    /// The best time before this run, or `INF`.
    #[var(no_set)]
    previous_best: f64,
    /// The tour's records, in the category of this run.
    #[var(no_set)]
    board: Gd<TimeTrialBoard>,
}

#[godot_api]
impl TimeTrialTourResult {
    #[func]
    fn get_medal_id(&self) -> Medal {
        self.medal_id
    }

    /// The run in the top ten of [member board], or null if it is not there.
    #[func]
    fn get_entry(&self) -> Option<Gd<TimeTrialEntry>> {
        self.board.bind().entry_of(self.top_run?)
    }

    pub fn of(result: &TourResult, records: Gd<TimeTrialRecords>) -> Gd<Self> {
        let finish = &result.finish;
        Gd::from_object(Self {
            top_run: result.entry.top_run,
            time: finish.time.seconds(),
            splits: packed_seconds(&finish.splits),
            split_gaps: packed_gaps(&result.split_gaps),
            medal_id: finish.medal.into(),
            is_record: result.entry.is_record,
            is_new_medal: result.entry.is_new_medal,
            is_practice: !finish.counts,
            is_scripted: finish.is_scripted,
            previous_best: seconds_or_inf(result.entry.previous_best),
            board: Gd::from_object(TimeTrialBoard::of(records, Some(finish.board()))),
        })
    }
}

fn packed_gaps(gaps: &[Option<RaceTime>]) -> PackedFloat64Array {
    gaps.iter().copied().map(seconds_or_nan).collect()
}
