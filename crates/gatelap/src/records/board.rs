//! The records of one version of one course, in one category, as a game sees them.

use std::sync::Arc;

use super::best::{Best, Fastest, TimedGhost};
use super::legs::BestLegs;
use crate::RaceTime;
use crate::ghost::Ghost;

/// How many attempts a board remembers.
pub const RECENT_ATTEMPTS: usize = 10;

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

impl Try {
    /// Whether it finished, and could have set a record.
    pub(super) fn counts(&self) -> bool {
        self.outcome == "finished"
    }
}

/// The records of one version of one course, in one category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The best run.
    pub best: Option<Best>,
    /// The time to each gate from the one before, in the fastest run that can be put together from
    /// the legs driven so far. They are in that run's order, and a gate that it skips holds the
    /// penalty. It is empty until the legs make a whole run.
    pub best_segments: Vec<RaceTime>,
    /// The latest attempts, oldest first.
    pub recent: Vec<Try>,
    /// The ghost to race if the best run's own is missing or cannot be read.
    pub(super) stand_in: Option<TimedGhost>,
    pub(super) lap: Fastest,
    /// None if `best_segments` says it all, as it does on a course with one way through it.
    pub(super) legs: Option<Arc<BestLegs>>,
}

impl Board {
    /// The time of the best run.
    pub fn best_time(&self) -> Option<RaceTime> {
        Some(self.best.as_ref()?.time)
    }

    /// The ghost of the best run. If that is missing or cannot be read, it is the ghost of the
    /// fastest run that has one, and so may be slower than the [best time](Self::best_time).
    pub fn best_ghost(&self) -> Option<Ghost> {
        Fastest { best: self.best.clone(), stand_in: self.stand_in.clone() }.ghost()
    }

    /// Whether both boards give the same [best ghost](Self::best_ghost). It decodes neither.
    pub fn has_same_ghost(&self, other: &Self) -> bool {
        let our_file = self.best.as_ref().and_then(|best| best.ghost.as_ref());
        let their_file = other.best.as_ref().and_then(|best| best.ghost.as_ref());
        our_file == their_file && self.stand_in == other.stand_in
    }

    /// The time of the best lap that has been [entered](super::Records::enter_lap), or of a faster
    /// one in a best run of several laps.
    pub fn best_lap_time(&self) -> Option<RaceTime> {
        self.lap.time()
    }

    /// The ghost of the best lap, or else of the fastest lap that has one.
    pub fn best_lap_ghost(&self) -> Option<Ghost> {
        self.lap.ghost()
    }

    /// The time of a run made of the [best segments](Self::best_segments). It is never above the
    /// best time, even if that has been edited or is held at the course's limit.
    pub fn sum_of_best(&self) -> Option<RaceTime> {
        if self.best_segments.is_empty() {
            return None;
        }
        let sum: RaceTime = self.best_segments.iter().copied().sum();
        Some(self.best_time().map_or(sum, |best| best.min(sum)))
    }
}
