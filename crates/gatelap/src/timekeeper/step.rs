//! Steps the attempt, and turns what happens into notices and records.

use std::sync::Arc;

use glam::DQuat;

use super::{Ending, FinishedRun, Notice, PendingFinish, RecordBook, Sighting, Timekeeper};
use crate::ghost::{Attachment, Ghost, Labels};
use crate::{Attempt, EndReason, Event, GameTime, Phase};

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
            self.step_between_attempts(duration, sighting);
            return;
        }

        if sighting.is_time_scaled {
            if duration <= GameTime::ZERO {
                attempt.pause();
                attempt.resume(sighting.racer.position);
                return;
            }
            attempt.mark_time_scaled();
        }
        attempt.step(duration, sighting.racer);
        self.follow_step(&sighting);
    }

    /// Records and reports the step that the attempt has just taken.
    #[inline(always)]
    pub(super) fn follow_step(&mut self, sighting: &Sighting<'_>) {
        let Some(attempt) = &self.attempt else { return };
        let has_events = !attempt.events().is_empty();
        if self.options.record_ghost {
            if sighting.is_frame || self.recorder.is_on_frames() {
                self.recorder.record_frame(attempt, sighting.rotation, sighting.channels);
            } else {
                self.recorder.record(attempt, sighting.rotation, sighting.channels);
            }
        }
        if let Some(is_wrong_way) = self.tracker.note_step(attempt) {
            self.notices.push_back(Notice::WrongWay(is_wrong_way));
        }
        if has_events {
            self.report_events(sighting.rotation);
            self.prepare_next_try(sighting);
        }
    }

    /// Whether the next step arms an attempt. A countdown is not repeated unasked, since it would
    /// never let the racer go.
    pub fn is_due_to_arm(&self) -> bool {
        if self.has_next_try() {
            return true;
        }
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
    fn step_between_attempts(&mut self, duration: GameTime, sighting: Sighting<'_>) {
        let was_due = self.is_due_to_arm();
        if self.take_next_try(&sighting) {
            self.step(duration, sighting);
            self.start_heard_at = self.attempt.as_ref().map_or(GameTime::ZERO, Attempt::elapsed);
            return;
        }
        let was_invalid = self.phase() == Phase::Ended(EndReason::InvalidPosition);
        let is_still_invalid = was_invalid && !sighting.racer.position.is_finite();
        if !was_due || is_still_invalid {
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

    /// `rotation` is the racer's, after the step that had these events.
    #[cold]
    pub(super) fn report_events(&mut self, rotation: DQuat) {
        let Some(attempt) = &self.attempt else { return };
        let elapsed = attempt.elapsed();
        for event in attempt.events().to_vec() {
            match event {
                Event::Started => {
                    self.note_checkpoint(rotation);
                    self.start_heard_at = elapsed;
                    self.has_best_lap = false;
                    // The records or the added ghosts may have changed since the arming.
                    self.choose_rivals();
                    if let Some(attempt) = &self.attempt {
                        self.tracker.note_start(attempt, &self.rivals);
                    }
                    self.notices.push_back(Notice::Event(event));
                }
                Event::GatePassed { .. } => {
                    self.note_checkpoint(rotation);
                    self.notices.push_back(Notice::Event(event));
                }
                Event::LapCompleted { lap, time } => {
                    self.notices.push_back(Notice::Event(event));
                    self.enter_lap(lap, time);
                }
                Event::Finished => self.take_finish(),
                Event::Ended(reason) => self.report_ending(reason, reason.name()),
                _ => self.notices.push_back(Notice::Event(event)),
            }
        }
    }

    pub(super) fn report_ending(&mut self, reason: EndReason, name: &str) {
        let Some(attempt) = &self.attempt else { return };
        // A racer who only rolled on after a finish has made no attempt.
        let has_only_rolled_on = attempt.follows_a_finish() && attempt.splits().len() == 1;
        if attempt.has_started() && !has_only_rolled_on {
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
        let ghost = ghost.map(|ghost| self.animate(&ghost, GameTime::ZERO));
        let ghost = ghost.map(|ghost| self.add_inputs(ghost));
        let waits = self.options.wait_for_attachment && ghost.is_some();

        self.pending_finish = Some(PendingFinish {
            category: self.options.category.clone(),
            has_best_lap: self.has_best_lap,
            split_table: self.rivals.split_table(&attempt),
            gap_chart: self.rivals.gap_chart(ghost.as_ref()),
            attempt,
            finish,
            ghost,
        });
        self.note_end();
        if !waits {
            self.attach(None);
        }
    }

    fn add_inputs(&self, ghost: Ghost) -> Ghost {
        match self.inputs.as_ref().and_then(|recorder| recorder.tape()) {
            Some(tape) => ghost.with_inputs(Some(&tape)),
            None => ghost,
        }
    }

    /// The ghost with its part of the animation. Its time 0 is the race time `began`.
    pub(super) fn animate(&self, ghost: &Ghost, began: GameTime) -> Ghost {
        let ended = began + ghost.clock_after(ghost.steps());
        ghost.with_animation(self.animation.cut(began.seconds(), ended.seconds()))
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
        let name = &self.options.racer_name;
        let entry = self.book.enter_as(name, &pending.attempt, &pending.category, ghost.as_ref());
        let is_one_lap = pending.finish.laps.len() == 1;
        let run = Arc::new(FinishedRun {
            is_best_lap: if is_one_lap { entry.is_record } else { pending.has_best_lap },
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
