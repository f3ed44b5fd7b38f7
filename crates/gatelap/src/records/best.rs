//! The best time, and the fastest ghost that there is to race.

use std::cmp::Reverse;

use super::ghost_file::{GhostData, GhostFile};
use super::stage_run::StageRun;
use crate::ghost::{Ghost, GhostError};
use crate::{Pass, RaceTime};

/// The best run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// Its time.
    pub time: RaceTime,
    /// The clock at each gate; empty if the save did not hold splits that fit the time.
    pub splits: Vec<RaceTime>,
    /// The gate of each split. It is empty if the course has only one way through it, or if the
    /// save does not show which way the run took.
    pub passes: Vec<Pass>,
    /// The stages, if it is the run of a tour. Each has a ghost of its own.
    pub stages: Vec<StageRun>,
    pub(super) ghost: Option<GhostFile>,
}

impl Best {
    /// A run of which only the time is known.
    pub(super) fn of_time(time: RaceTime) -> Self {
        Self { time, splits: Vec::new(), passes: Vec::new(), stages: Vec::new(), ghost: None }
    }

    /// Its ghost, if one was recorded.
    pub fn ghost(&self) -> Option<Result<Ghost, GhostError>> {
        let file = self.ghost.as_ref()?;
        Some(file.data.ghost())
    }

    /// Lower is better. Ties are settled by content, so that the order of merging never matters.
    fn rank(&self) -> impl Ord {
        let lacks = [
            self.ghost.is_none(),
            self.splits.is_empty(),
            self.passes.is_empty(),
            self.stages.is_empty(),
        ];
        (self.time, lacks, &self.splits, &self.ghost, &self.passes, &self.stages)
    }

    fn timed_ghost(&self) -> Option<TimedGhost> {
        Some(TimedGhost { time: self.time, file: self.ghost.clone()? })
    }
}

/// A ghost file with the time of its run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TimedGhost {
    pub time: RaceTime,
    pub file: GhostFile,
}

impl TimedGhost {
    /// Lower is better.
    fn rank(&self) -> impl Ord {
        (Reverse(self.file.generation), self.time, &self.file.data)
    }
}

/// The fastest run, or the fastest lap, and a ghost to stand in if its own cannot be raced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fastest {
    pub best: Option<Best>,
    /// The leading ghost, unless that is the best run's own.
    pub stand_in: Option<TimedGhost>,
}

impl Fastest {
    pub fn time(&self) -> Option<RaceTime> {
        Some(self.best.as_ref()?.time)
    }

    pub fn own_file(&self) -> Option<&GhostFile> {
        self.best.as_ref()?.ghost.as_ref()
    }

    /// The best run's ghost, or the stand-in if that is missing or cannot be read.
    pub fn ghost(&self) -> Option<Ghost> {
        if let Some(file) = self.own_file()
            && let Ok(ghost) = file.data.ghost()
        {
            return Some(ghost);
        }
        self.stand_in.as_ref()?.file.data.ghost().ok()
    }

    /// The fastest ghost of the latest generation.
    fn leading_ghost(&self) -> Option<TimedGhost> {
        if self.stand_in.is_some() {
            return self.stand_in.clone();
        }
        self.best.as_ref()?.timed_ghost()
    }

    /// What a new run would add, as news to merge. `shown` is the part of `self` that fits the
    /// course.
    pub fn news_from(&self, shown: &Self, mut run: Best, ghost: Option<&Ghost>) -> Self {
        let leading = self.leading_ghost();
        let mut generation = leading.as_ref().map_or(0, |leading| leading.file.generation);
        if self.time().is_none_or(|best| run.time < best) {
            run.ghost =
                ghost.map(|ghost| GhostFile { generation, data: GhostData::of_ghost(ghost) });
            return Self { best: Some(run), stand_in: None };
        }

        let Some(ghost) = ghost else { return Self::default() };
        if shown.ghost().is_some_and(|held| held.time() <= ghost.time()) {
            return Self::default();
        }
        // The leading ghost claims to be as fast, and it has just proved to be of no use.
        if leading.is_some_and(|leading| leading.time <= run.time) {
            generation = generation.saturating_add(1);
        }
        let file = GhostFile { generation, data: GhostData::of_ghost(ghost) };
        Self { best: None, stand_in: Some(TimedGhost { time: run.time, file }) }
    }

    /// Takes in whatever `other` has that is better, and returns just that.
    pub fn merge(&mut self, other: &Self) -> Self {
        let mut gained = Self::default();
        let led_before = self.leading_ghost();
        if let Some(theirs) = &other.best
            && self.best.as_ref().is_none_or(|ours| theirs.rank() < ours.rank())
        {
            self.best = Some(theirs.clone());
            gained.best = Some(theirs.clone());
        }

        let their_own = other.best.as_ref().and_then(Best::timed_ghost);
        let candidates = [led_before.clone(), their_own, other.stand_in.clone()];
        let leading = candidates.into_iter().flatten().min_by(|a, b| a.rank().cmp(&b.rank()));
        let own = self.best.as_ref().and_then(Best::timed_ghost);
        self.stand_in = if leading == own { None } else { leading };
        if self.stand_in != led_before {
            gained.stand_in = self.stand_in.clone();
        }
        gained
    }
}
