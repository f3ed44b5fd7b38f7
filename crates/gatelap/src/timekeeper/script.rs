//! What the game's own code asks a timekeeper to do to a run.

use super::{Notice, RecordBook, Sighting, Timekeeper};
use crate::{GameTime, PracticeReason};

impl<Book: RecordBook> Timekeeper<Book> {
    /// As [`Attempt::pass_gate`](crate::Attempt::pass_gate), with the notices of any other pass.
    /// The sighting gives only how the racer is turned, and its channels.
    pub fn pass_gate<'a>(
        &mut self,
        index: usize,
        via: usize,
        sighting: impl Into<Sighting<'a>>,
    ) -> bool {
        let mut sighting = sighting.into();
        // A hot lap waits for the next step, but its gates can be passed from the crossing on.
        if self.has_next_try() {
            self.take_next_try(&sighting);
        }
        let Some(attempt) = &mut self.attempt else { return false };
        if !attempt.pass_gate(index, via) {
            return false;
        }
        sighting.racer.position = attempt.position();
        self.follow_step(&sighting);
        true
    }

    /// As [`Attempt::add_time`](crate::Attempt::add_time). Returns whether the clock is running.
    pub fn add_time(&mut self, time: GameTime) -> bool {
        let Some(attempt) = &mut self.attempt else { return false };
        let Some(time) = attempt.add_time(time) else { return false };
        self.notices.push_back(Notice::TimeAdded { time });
        true
    }

    /// Makes the live attempt practice, even if its clock has not started yet.
    pub fn mark_practice(&mut self, reason: PracticeReason) {
        if let Some(attempt) = &mut self.attempt {
            attempt.make_practice(reason);
        }
    }
}
