//! What a game asks a timekeeper about.

use std::sync::Arc;

use super::{FinishedRun, Pause, RecordBook, Timekeeper};
use crate::records::Board;
use crate::setup::Setup;
use crate::{Attempt, Course, Medal, Phase, RaceTime};

impl<Book: RecordBook> Timekeeper<Book> {
    /// What [`set_course`](Self::set_course) was last given.
    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    /// The course.
    pub fn course(&self) -> Option<&Course> {
        Some(&self.setup.as_ref()?.course)
    }

    /// The current attempt, or the latest one. There is none without a course.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// Where that attempt has got to.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.attempt.as_ref().map_or(Phase::Idle, Attempt::phase)
    }

    /// The latest finish.
    pub fn last_run(&self) -> Option<&Arc<FinishedRun>> {
        self.last_run.as_ref()
    }

    /// Whether that kind of pause is in force.
    pub fn is_paused(&self, cause: Pause) -> bool {
        match cause {
            Pause::Trial => self.is_trial_paused,
            Pause::Game => self.is_game_paused,
        }
    }

    /// Whether any pause is in force.
    #[inline]
    pub fn is_held(&self) -> bool {
        self.is_trial_paused || self.is_game_paused
    }

    /// The records of this course in this category, as they are now.
    pub fn board(&self) -> Board {
        match &self.attempt {
            Some(attempt) => self.book.board(attempt.course(), &self.options.category),
            None => Board::default(),
        }
    }

    /// The easiest medal that the best time does not earn.
    pub fn next_medal(&self) -> Option<Medal> {
        self.course()?.medals().next_after(self.board().best_time())
    }

    /// The medal to show as the goal. During a race it is that of the [pace](Self::pace). Otherwise
    /// it is the [next medal](Self::next_medal), or the best one on offer until there is a record.
    pub fn target_medal(&self) -> Option<Medal> {
        if self.phase() == Phase::Racing {
            return Some(self.pace()?.medal);
        }
        let medals = self.course()?.medals();
        match self.board().best_time() {
            Some(best) => medals.next_after(Some(best)),
            None => medals.earned_by(RaceTime::ZERO),
        }
    }
}
