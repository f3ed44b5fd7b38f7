//! Follows the racer round the course, for the standings and the wrong way.

use super::rivals::Rivals;
use super::{RecordBook, Timekeeper};
use crate::{Attempt, Phase, WrongWay};

/// The racer is looked at once in this many steps.
const LOOK_EVERY: u32 = 8;

#[derive(Debug, Default)]
pub(super) struct Tracker {
    wrong_way: WrongWay,
    steps: u32,
    /// The finished attempt, for as long as the timekeeper has only armed itself since.
    finished_attempt: Option<Attempt>,
}

impl Tracker {
    /// A clean attempt has been armed: by the game, or else by the timekeeper itself.
    pub fn note_arming(&mut self, _attempt: &Attempt, _rivals: &Rivals, is_by_game: bool) {
        if is_by_game {
            self.finished_attempt = None;
        }
    }

    /// The clock has started, and the rivals have been chosen again.
    pub fn note_start(&mut self, _attempt: &Attempt, _rivals: &Rivals) {
        self.finished_attempt = None;
    }

    /// A live attempt has taken a step, and its events have not been reported yet.
    /// Returns the new state of the wrong way if it has changed.
    #[inline]
    pub fn note_step(&mut self, attempt: &Attempt) -> Option<bool> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(LOOK_EVERY) { self.wrong_way.update(attempt) } else { None }
    }

    /// The attempt has finished or ended. Returns the new state of the wrong way if it has changed.
    pub fn note_end(&mut self, attempt: &Attempt) -> Option<bool> {
        if attempt.phase() == Phase::Finished {
            self.finished_attempt = Some(attempt.clone());
        }
        self.wrong_way.update(attempt)
    }
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// The attempt to [rank](crate::standings::rank) the racer by. A finish stands until the racer
    /// starts again or the game arms a new attempt.
    pub fn standing(&self) -> Option<&Attempt> {
        self.tracker.finished_attempt.as_ref().or(self.attempt.as_ref())
    }

    /// Whether the racer is going the wrong way.
    pub fn is_wrong_way(&self) -> bool {
        self.tracker.wrong_way.is_on()
    }
}
