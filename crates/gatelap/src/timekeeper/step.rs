//! Steps the attempt, and turns what happens into notices and records.

use std::sync::Arc;

use super::{Ending, FinishedRun, Notice, PendingFinish, RecordBook, Sighting, Timekeeper};
use crate::ghost::{Attachment, Labels};
use crate::{EndReason, Event, GameTime, Phase};

impl<Book: RecordBook> Timekeeper<Book> {
    /// Moves the clock on by `duration`, and the racer to where it now is. Between attempts, it
    /// arms a new one if [that is due](Self::is_due_to_arm). During a pause it does nothing.
    #[inline]
    pub fn step<'a>(&mut self, duration: GameTime, sighting: impl Into<Sighting<'a>>) {
        let sighting = sighting.into();
        if self.is_held() {
            return;
        }
        let Some(attempt) = &mut self.attempt else { return };
        if !attempt.phase().is_live() {
            self.arm_if_due(sighting);
            return;
        }

        if sighting.is_time_scaled {
            attempt.mark_time_scaled();
        }
        let has_events = !attempt.step(duration, sighting.racer).is_empty();
        if self.options.record_ghost {
            self.recorder.record(attempt, sighting.rotation, sighting.channels);
        }
        if let Some(is_wrong_way) = self.tracker.note_step(attempt) {
            self.notices.push_back(Notice::WrongWay(is_wrong_way));
        }
        if has_events {
            self.report_events();
        }
    }

    /// Whether the next step arms an attempt. A countdown is not repeated unasked, since it would
    /// never let the racer go.
    pub fn is_due_to_arm(&self) -> bool {
        if !self.options.auto_arm || self.phase().is_live() {
            return false;
        }
        match &self.attempt {
            Some(attempt) if attempt.phase() != Phase::Idle => {
                attempt.course().rules().countdown.is_none()
            }
            _ => true,
        }
    }

    #[cold]
    fn arm_if_due(&mut self, sighting: Sighting<'_>) {
        let was_invalid = self.phase() == Phase::Ended(EndReason::InvalidPosition);
        let is_still_invalid = was_invalid && !sighting.racer.position.is_finite();
        if !self.is_due_to_arm() || is_still_invalid {
            return;
        }
        self.begin_attempt(sighting, false);
    }

    fn note_end(&mut self) {
        let Some(attempt) = &self.attempt else { return };
        if let Some(is_wrong_way) = self.tracker.note_end(attempt) {
            self.notices.push_back(Notice::WrongWay(is_wrong_way));
        }
    }

    #[cold]
    pub(super) fn report_events(&mut self) {
        let Some(attempt) = &self.attempt else { return };
        for event in attempt.events().to_vec() {
            match event {
                Event::Started => {
                    // The records or the added ghosts may have changed since the arming.
                    self.choose_rivals();
                    if let Some(attempt) = &self.attempt {
                        self.tracker.note_start(attempt, &self.rivals);
                    }
                    self.notices.push_back(Notice::Event(event));
                }
                Event::Finished => self.take_finish(),
                Event::Ended(reason) => self.report_ending(reason, reason.name()),
                _ => self.notices.push_back(Notice::Event(event)),
            }
        }
    }

    pub(super) fn report_ending(&mut self, reason: EndReason, name: &str) {
        let Some(attempt) = &self.attempt else { return };
        if attempt.has_started() {
            self.book.enter(attempt, &self.options.category, None);
        }
        let ending = Ending {
            reason,
            name: name.to_owned(),
            time: attempt.clock(),
            gates: attempt.splits().len(),
        };
        self.note_end();
        self.notices.push_back(Notice::Ended(ending));
    }

    fn take_finish(&mut self) {
        // An earlier finish that never got its attachment must not be lost.
        self.attach(None);
        let Some(attempt) = self.attempt.clone() else { return };
        let Some(finish) = attempt.finish() else { return };
        let labels = Labels::new(&self.options.racer_name, &self.options.category);
        let ghost = std::mem::take(&mut self.recorder).ghost(&attempt, labels);
        let waits = self.options.wait_for_attachment && ghost.is_some();

        self.pending_finish = Some(PendingFinish {
            category: self.options.category.clone(),
            split_table: self.rivals.split_table(&attempt),
            gap_chart: self.rivals.gap_chart(&attempt, ghost.as_ref()),
            attempt,
            finish,
            ghost,
        });
        self.note_end();
        if !waits {
            self.attach(None);
        }
    }

    /// If a finish is waiting for [`attach`](Self::attach), how many steps its ghost holds.
    /// See [`Options::wait_for_attachment`](super::Options::wait_for_attachment).
    #[inline]
    pub fn steps_awaiting_attachment(&self) -> Option<usize> {
        let ghost = self.pending_finish.as_ref()?.ghost.as_ref()?;
        Some(ghost.steps())
    }

    /// Gives the waiting finish the game's own data, such as its inputs, and enters it in the records.
    pub fn attach(&mut self, attachment: Option<Attachment>) {
        let Some(pending) = self.pending_finish.take() else { return };
        let mut ghost = pending.ghost;
        if attachment.is_some() {
            ghost = ghost.map(|ghost| ghost.with_attachment(attachment));
        }
        let entry = self.book.enter(&pending.attempt, &pending.category, ghost.as_ref());
        let run = Arc::new(FinishedRun {
            finish: pending.finish,
            entry,
            split_table: pending.split_table,
            gap_chart: pending.gap_chart,
            ghost,
        });
        self.last_run = Some(Arc::clone(&run));
        self.notices.push_back(Notice::Finished(run));
    }
}
