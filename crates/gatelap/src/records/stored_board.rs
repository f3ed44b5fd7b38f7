//! One board as it is saved and merged. It knows nothing of its course but the fingerprint.

use std::sync::{Arc, OnceLock};

use super::best::Fastest;
use super::board::{RECENT_ATTEMPTS, Try};
use super::fitting::Paths;
use super::legs::{self, BestLegs};
use super::top_ten::{RunId, TopRun, TopRuns};
use crate::{Course, Pass, RaceTime, splits};

/// The records of one version of one course, in one category.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct StoredBoard {
    /// The date of the latest clearing that covers the board, or 0. All that it holds came later.
    pub cleared: u64,
    pub run: Fastest,
    pub lap: Fastest,
    /// The shortest segment at each place in the splits. That names a leg only on a course with one
    /// way through it. The first release wrote these for every course.
    pub segments: Vec<RaceTime>,
    /// The legs that `segments` cannot hold.
    pub legs: BestLegs,
    pub recent: Vec<Try>,
    pub top_runs: TopRuns,
    pub paths: PathsCache,
}

/// Games read a board in every frame, so its legs are searched only once after each change.
#[derive(Clone, Debug, Default)]
pub(super) struct PathsCache(pub OnceLock<Arc<Paths>>);

/// The cache holds nothing that the rest of the board does not.
impl PartialEq for PathsCache {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl StoredBoard {
    /// A board that holds nothing since the clearing of that date.
    pub fn cleared_at(cleared: u64) -> Self {
        Self { cleared, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::cleared_at(self.cleared)
    }

    /// Adds the legs of a run, which need not be whole.
    pub fn add_legs(&mut self, course: &Course, passes: &[Pass], splits: &[RaceTime]) {
        let driven = legs::legs_of(course, passes, splits);
        if legs::has_one_way(course) && driven.len() == splits.len() {
            self.merge_segments(&splits::segments(splits).collect::<Vec<_>>());
        } else {
            self.legs.extend(&driven);
        }
    }

    /// Adds a run to this news, and returns its id, if it is in the top ten of the board `held`.
    pub fn add_top_run(&mut self, held: Option<&Self>, run: TopRun) -> Option<RunId> {
        if let Some(held) = held {
            held.top_runs.place_for(run.id)?;
        }
        self.top_runs.insert(&run);
        Some(run.id)
    }

    /// Takes in whatever `other` has that is better or new, and returns just that, if there is any.
    pub fn merge(&mut self, other: &Self) -> Option<Self> {
        if other.cleared < self.cleared {
            return None;
        }
        let is_newly_cleared = other.cleared > self.cleared;
        if is_newly_cleared {
            *self = Self::cleared_at(other.cleared);
        }

        let mut gained = Self::cleared_at(self.cleared);
        gained.run = self.run.merge(&other.run);
        gained.legs = self.legs.merge(&other.legs);
        if self.merge_segments(&other.segments) {
            gained.segments = other.segments.clone();
        }
        if !gained.is_empty() {
            self.paths = PathsCache::default();
        }
        gained.lap = self.lap.merge(&other.lap);
        gained.recent = self.merge_recent(&other.recent);
        gained.top_runs = self.top_runs.merge(&other.top_runs);

        if gained.is_empty() && !is_newly_cleared {
            return None;
        }
        Some(gained)
    }

    /// Returns whether any segment was better or new.
    fn merge_segments(&mut self, segments: &[RaceTime]) -> bool {
        let mut has_gained = false;
        for (index, &theirs) in segments.iter().enumerate() {
            match self.segments.get_mut(index) {
                Some(ours) if *ours <= theirs => continue,
                Some(ours) => *ours = theirs,
                None => self.segments.push(theirs),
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
}
