//! The records of one version of one course, in one category.

use std::sync::Arc;

use crate::ghost::{Ghost, GhostError};
use crate::{Course, RaceTime};

/// How many attempts a board remembers.
pub const RECENT_ATTEMPTS: usize = 10;

/// The best run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// Its time.
    pub time: RaceTime,
    /// The clock at each gate; empty if the save did not hold splits that fit the time.
    pub splits: Vec<RaceTime>,
    /// A ghost file, decoded only when it is wanted.
    pub(super) ghost: Option<Arc<[u8]>>,
}

impl Best {
    pub(super) fn new(time: RaceTime, splits: Vec<RaceTime>, ghost: Option<&Ghost>) -> Self {
        Self { time, splits, ghost: ghost.map(|ghost| ghost.to_bytes().into()) }
    }

    /// Its ghost, if one was recorded.
    pub fn ghost(&self) -> Option<Result<Ghost, GhostError>> {
        self.ghost.as_deref().map(Ghost::from_bytes)
    }

    /// Lower is better. Ties are settled by content, so that the order of merging never matters.
    fn rank(&self) -> impl Ord {
        (self.time, self.ghost.is_none(), self.splits.is_empty(), &self.splits, &self.ghost)
    }
}

/// One attempt, finished or not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Try {
    /// When it ended, in milliseconds since 1970.
    pub at: u64,
    /// `finished`, `practice`, `time_scaled`, or the [reason](crate::EndReason::name) that it ended.
    pub outcome: String,
    /// The clock at its end.
    pub time: RaceTime,
    /// How many gates it passed.
    pub gates: usize,
}

/// The records of one version of one course, in one category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The best run.
    pub best: Option<Best>,
    /// The shortest time to each gate from the one before, over all runs that counted.
    pub best_segments: Vec<RaceTime>,
    /// The latest attempts, oldest first.
    pub recent: Vec<Try>,
    /// The best single lap. It has no splits.
    pub(super) best_lap: Option<Best>,
}

impl Board {
    /// The time of the best run.
    pub fn best_time(&self) -> Option<RaceTime> {
        Some(self.best.as_ref()?.time)
    }

    /// The ghost of the best run, if one was recorded and can be read.
    pub fn best_ghost(&self) -> Option<Ghost> {
        self.best.as_ref()?.ghost()?.ok()
    }

    /// The time of the best lap that has been [entered](super::Records::enter_lap).
    pub fn best_lap_time(&self) -> Option<RaceTime> {
        Some(self.best_lap.as_ref()?.time)
    }

    /// The ghost of the best lap, if one was recorded and can be read.
    pub fn best_lap_ghost(&self) -> Option<Ghost> {
        self.best_lap.as_ref()?.ghost()?.ok()
    }

    /// The time of a run made of the best segments.
    pub fn sum_of_best(&self) -> Option<RaceTime> {
        if self.best_segments.is_empty() {
            return None;
        }
        Some(self.best_segments.iter().copied().sum())
    }

    /// Takes in whatever `other` has that is better or new, and returns just that.
    pub(super) fn merge(&mut self, other: &Self) -> Self {
        let mut gained = Self::default();
        if let Some(theirs) = &other.best
            && self.best.as_ref().is_none_or(|ours| theirs.rank() < ours.rank())
        {
            self.best = Some(theirs.clone());
            gained.best = Some(theirs.clone());
        }
        if let Some(theirs) = &other.best_lap
            && self.best_lap.as_ref().is_none_or(|ours| theirs.rank() < ours.rank())
        {
            self.best_lap = Some(theirs.clone());
            gained.best_lap = Some(theirs.clone());
        }
        if self.merge_segments(&other.best_segments) {
            gained.best_segments = other.best_segments.clone();
        }
        gained.recent = self.merge_recent(&other.recent);
        gained
    }

    /// Returns whether any segment was better or new.
    fn merge_segments(&mut self, segments: &[RaceTime]) -> bool {
        let mut has_gained = false;
        for (index, &theirs) in segments.iter().enumerate() {
            match self.best_segments.get_mut(index) {
                Some(ours) if *ours <= theirs => continue,
                Some(ours) => *ours = theirs,
                None => self.best_segments.push(theirs),
            }
            has_gained = true;
        }
        has_gained
    }

    /// Returns the attempts that were new, and recent enough to be kept.
    fn merge_recent(&mut self, attempts: &[Try]) -> Vec<Try> {
        let before = self.recent.clone();
        self.recent.extend_from_slice(attempts);
        self.recent.sort();
        self.recent.dedup();
        let too_old = self.recent.len().saturating_sub(RECENT_ATTEMPTS);
        self.recent.drain(..too_old);
        self.recent.iter().filter(|attempt| !before.contains(attempt)).cloned().collect()
    }

    /// Leaves out whatever an edited save holds that cannot be compared on `course`.
    pub(super) fn fitted_to(mut self, course: &Course) -> Self {
        if let Some(best) = &mut self.best {
            if let Some(limit) = course.longest_time() {
                best.time = best.time.min(limit);
            }
            let splits_fit = best.splits.len() == course.passes()
                && best.splits.is_sorted()
                && best.splits.last() == Some(&best.time);
            if !splits_fit {
                best.splits.clear();
                best.ghost = None;
            }
        }
        self.best_segments.truncate(course.passes());
        if self.best_segments.len() != course.passes() {
            self.best_segments.clear();
        }
        self
    }
}
