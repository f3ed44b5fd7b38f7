//! One board and its top ten, for scripts.

use gatelap::records::{BoardId, MAX_PLAYER_NAME, RunId, Summary, TopRun};
use godot::prelude::*;

use super::TimeTrialRecords;
use crate::ghost::TimeTrialGhost;
use crate::info::Medal;
use crate::times::{packed_seconds, seconds_or_inf};

/// The records of one version of a course or a tour, in one category.
///
/// Get one from [method TimeTrialRecords.get_board], or from a trial's `get_board()`. It reads the
/// records each time that it is asked, so it never goes out of date.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialBoard {
    /// The records that it is a part of.
    #[var(no_set)]
    records: Gd<TimeTrialRecords>,
    /// There is none for a course that has never been played.
    id: Option<BoardId>,
}

#[godot_api]
impl TimeTrialBoard {
    /// The most characters in a name in the top ten.
    #[constant]
    const MAX_NAME_LENGTH: i32 = MAX_PLAYER_NAME as i32;

    /// The best time, or `INF`.
    #[func]
    pub fn get_best_time(&self) -> f64 {
        seconds_or_inf(self.summary().best_time())
    }

    /// The best medal earned on this board. [method TimeTrialRecords.get_medal_id] gives the best
    /// one on any version of the course and in any category.
    #[func]
    fn get_medal_id(&self) -> Medal {
        self.summary().medal.into()
    }

    /// The ghost of the best time, or else of the fastest run that has one, or null. For a tour,
    /// use [method get_stage_ghost].
    #[func]
    pub fn get_best_ghost(&self) -> Option<Gd<TimeTrialGhost>> {
        Some(TimeTrialGhost::of(self.summary().best_ghost()?))
    }

    /// The ghost of one stage of a tour's best run, counted from 0, or null.
    #[func]
    fn get_stage_ghost(&self, stage: i64) -> Option<Gd<TimeTrialGhost>> {
        let best = self.summary().best?;
        let ghost = best.stages.get(usize::try_from(stage).ok()?)?.ghost()?;
        Some(TimeTrialGhost::of(ghost))
    }

    /// The best run's clock at each gate, or at the end of each stage of a tour.
    #[func]
    fn get_splits(&self) -> PackedFloat64Array {
        match self.summary().best {
            Some(best) => packed_seconds(&best.splits),
            None => PackedFloat64Array::new(),
        }
    }

    /// The ten fastest runs, fastest first. A tie goes to the earlier run.
    #[func]
    pub fn get_top_ten(&self) -> Array<Gd<TimeTrialEntry>> {
        let runs = self.summary().top_ten;
        runs.iter().enumerate().map(|(index, run)| TimeTrialEntry::of(run, index)).collect()
    }

    /// The same run with the place and the name that it has now, or null if it is no longer in
    /// the top ten.
    #[func]
    fn find_entry(&self, entry: Option<Gd<TimeTrialEntry>>) -> Option<Gd<TimeTrialEntry>> {
        self.entry_of(entry?.bind().id)
    }

    /// Gives a run a name, which is cut to one plain line of [constant MAX_NAME_LENGTH] characters.
    /// Returns false if the run is not on this board. To use the name for later runs too, call
    /// [method TimeTrialRecords.set_player_name].
    #[func]
    fn name_entry(&self, entry: Option<Gd<TimeTrialEntry>>, name: GString) -> bool {
        let (Some(board), Some(entry)) = (&self.id, entry) else { return false };
        let run = entry.bind().id;
        TimeTrialRecords::change(self.records.clone(), |all| {
            all.name_run(board, run, &name.to_string())
        })
    }

    /// Takes a run off the top ten. If it is the best run, its ghost, the best lap and the best
    /// segments go too, and the next run holds the record. Returns false if it is not on this board.
    #[func]
    fn clear_entry(&self, entry: Option<Gd<TimeTrialEntry>>) -> bool {
        let (Some(board), Some(entry)) = (&self.id, entry) else { return false };
        let run = entry.bind().id;
        TimeTrialRecords::clear(self.records.clone(), |all, now| all.remove_run(board, run, now))
    }

    /// Clears the best time, the top ten, the ghosts, the splits and the attempts. The course's
    /// medal and rewards stay.
    #[func]
    pub fn clear(&self) {
        let Some(board) = &self.id else { return };
        TimeTrialRecords::clear(self.records.clone(), |all, now| all.clear_board_by_id(board, now));
    }

    pub fn of(records: Gd<TimeTrialRecords>, id: Option<BoardId>) -> Self {
        Self { records, id }
    }

    pub fn entry_of(&self, id: RunId) -> Option<Gd<TimeTrialEntry>> {
        let runs = self.summary().top_ten;
        let index = runs.iter().position(|run| run.id == id)?;
        Some(TimeTrialEntry::of(&runs[index], index))
    }

    fn summary(&self) -> Summary {
        match &self.id {
            Some(id) => self.records.bind().all().summary(id),
            None => Summary::default(),
        }
    }
}

/// One run in a top ten, as it stood when the list was read.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialEntry {
    id: RunId,
    /// Its place, from 1 to 10.
    #[var(no_set)]
    place: i64,
    /// Its time in seconds.
    #[var(no_set)]
    time: f64,
    /// The racer's name, which may be empty. Show it as plain text, and never as BBCode.
    #[var(no_set)]
    name: GString,
    /// When it was run, in seconds since 1970, or 0 if that is not known.
    #[var(no_set)]
    unix_time: f64,
    /// The medal that it earned at the time.
    #[var(get = get_medal_id, no_set)]
    medal_id: Medal,
    /// A script passed a gate or changed the clock during the run.
    #[var(no_set)]
    is_scripted: bool,
}

#[godot_api]
impl TimeTrialEntry {
    #[func]
    fn get_medal_id(&self) -> Medal {
        self.medal_id
    }

    fn of(run: &TopRun, index: usize) -> Gd<Self> {
        Gd::from_object(Self {
            id: run.id,
            place: index as i64 + 1,
            time: run.id.time.seconds(),
            name: GString::from(&run.name),
            unix_time: run.id.at as f64 / 1000.0,
            medal_id: run.medal.into(),
            is_scripted: run.is_scripted,
        })
    }
}
