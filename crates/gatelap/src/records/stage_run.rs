//! One stage of a tour's best run.

use super::best::Best;
use super::ghost_file::{GhostData, GhostFile};
use super::legs;
use crate::ghost::Ghost;
use crate::{Attempt, Fingerprint, Pass, RaceTime};

/// The attempt that finished one stage of a [tour](crate::tour).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct StageRun {
    /// The version of the stage's course.
    pub fingerprint: Fingerprint,
    /// The category that it was run in.
    pub category: String,
    /// The stage's own clock at each gate.
    pub splits: Vec<RaceTime>,
    /// The gate of each split, on a course that has several ways through it.
    pub passes: Vec<Pass>,
    pub(super) ghost: Option<GhostFile>,
}

impl StageRun {
    pub(crate) fn new(attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Self {
        let course = attempt.course();
        let mut passes = Vec::new();
        if !legs::has_one_way(course) {
            passes = attempt.passes().to_vec();
        }
        Self {
            fingerprint: course.fingerprint(),
            category: category.to_owned(),
            splits: attempt.splits().to_vec(),
            passes,
            ghost: ghost.map(|ghost| GhostFile { generation: 0, data: GhostData::of_ghost(ghost) }),
        }
    }

    /// The stage's own time.
    pub fn time(&self) -> RaceTime {
        self.splits.last().copied().unwrap_or_default()
    }

    /// Its ghost, if one was recorded and can be read.
    pub fn ghost(&self) -> Option<Ghost> {
        self.ghost.as_ref()?.data.ghost().ok()
    }

    /// The same run, as a rival on the stage's course.
    pub(crate) fn as_best(&self) -> Best {
        Best {
            splits: self.splits.clone(),
            passes: self.passes.clone(),
            ghost: self.ghost.clone(),
            ..Best::of_time(self.time())
        }
    }
}
