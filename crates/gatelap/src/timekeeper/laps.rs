//! Laps: the best one, and the crossing that ends one attempt and begins the next.

use glam::DQuat;

use super::{Notice, RecordBook, Sighting, Timekeeper};
use crate::ghost::{Ghost, Labels, Recorder};
use crate::{Attempt, EndReason, Phase, RaceTime};

/// An attempt that began at the crossing which ended the latest one. It waits for the next step, so
/// that the game sees the ending first, and can restart or put its racer back instead.
#[derive(Debug)]
pub(super) struct NextTry {
    attempt: Attempt,
    recorder: Recorder,
    rotation: DQuat,
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// The time of the best lap. On a course of one lap that is the best run.
    pub fn best_lap_time(&self) -> Option<RaceTime> {
        if self.has_several_laps() {
            self.board().best_lap_time()
        } else {
            self.board().best_time()
        }
    }

    /// The ghost of the best lap. Its time 0 is where the lap began.
    pub fn best_lap_ghost(&self) -> Option<Ghost> {
        if self.has_several_laps() {
            self.board().best_lap_ghost()
        } else {
            self.board().best_ghost()
        }
    }

    fn has_several_laps(&self) -> bool {
        self.course().is_some_and(|course| course.rules().laps > 1)
    }

    /// Enters a lap that the latest step completed, even if the race is then given up.
    pub(super) fn enter_lap(&mut self, lap: usize, time: RaceTime) {
        let Some(attempt) = &self.attempt else { return };
        if !self.has_several_laps() || !attempt.is_whole_lap(lap) || time <= RaceTime::ZERO {
            return;
        }
        // Fitting a ghost is slow, so it is done only for a lap whose ghost would be kept.
        let board = self.board();
        let is_best = board.best_lap_time().is_none_or(|best| time < best);
        let is_best_ghost = || board.best_lap_ghost().is_none_or(|best| time < best.time());
        let wants_ghost = self.options.record_ghost && (is_best || is_best_ghost());
        if !is_best && !wants_ghost {
            return;
        }
        let category = &self.options.category;
        let labels = Labels::new(&self.options.racer_name, category);
        let ghost = self.recorder.lap_ghost(attempt, lap, labels);
        let ghost = ghost.map(|ghost| self.animate(&ghost, attempt.elapsed_before_lap(lap)));
        if self.book.enter_lap(attempt.course(), category, time, ghost.as_ref()) && is_best {
            self.has_best_lap = true;
            self.notices.push_back(Notice::BestLap { time });
        }
    }

    /// Begins the next attempt, if the step just taken ended this one at a flying start.
    pub(super) fn prepare_next_try(&mut self, sighting: &Sighting<'_>) {
        let Some(ended) = &self.attempt else { return };
        let Some(attempt) = ended.next_try(sighting.racer) else { return };
        let mut recorder = Recorder::default();
        if self.options.record_ghost {
            recorder.record(&attempt, sighting.rotation, sighting.channels);
        }
        self.next_try = Some(Box::new(NextTry { attempt, recorder, rotation: sighting.rotation }));
    }

    /// Whether the next step goes on with an attempt that began as the latest one ended.
    pub(super) fn has_next_try(&self) -> bool {
        let is_restart = self.phase() == Phase::Ended(EndReason::Restarted);
        let is_hot_lap = self.options.hot_laps && self.options.auto_arm;
        self.next_try.is_some() && (is_restart || is_hot_lap)
    }

    /// Makes the waiting attempt the current one, if the racer has driven on. Returns whether it did.
    pub(super) fn take_next_try(&mut self, sighting: &Sighting<'_>) -> bool {
        let is_wanted = self.has_next_try();
        let (Some(next), Some(ended)) = (self.next_try.take(), &self.attempt) else {
            return false;
        };
        let NextTry { mut attempt, recorder, rotation } = *next;
        let is_same_course = self.course().is_some_and(|now| now.is_raced_like(attempt.course()));
        if !is_wanted || !is_same_course || !attempt.is_driven_on(ended, &sighting.racer) {
            return false;
        }
        attempt.take_over_from(ended);
        attempt.set_restarts_at_start(self.options.restart_at_start);
        self.recorder = recorder;
        self.animation.clear();
        self.attempt = Some(attempt);
        self.choose_rivals();
        if let Some(attempt) = &self.attempt {
            self.tracker.note_arming(attempt, false);
        }
        self.notices.push_back(Notice::Armed);
        self.report_events(rotation);
        true
    }
}
