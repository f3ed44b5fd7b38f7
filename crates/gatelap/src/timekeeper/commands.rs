//! What a game asks a timekeeper to do.

use glam::DVec3;

use super::{Notice, Pause, RecordBook, Sighting, Timekeeper};
use crate::ghost::{Ghost, Objection, Pose};
use crate::records::Best;
use crate::setup::Setup;
use crate::{Attempt, Displacement, EndReason, Phase, Racer};

impl<Book: RecordBook> Timekeeper<Book> {
    /// Sets, changes or removes the course.
    ///
    /// An attempt that is under way goes on if the id and the fingerprint are the same, and new labels
    /// or medal times wait for the next one. Otherwise it ends. A racer who is only waiting at the
    /// first gate is armed on the new course.
    pub fn set_course(&mut self, setup: Option<Setup>) {
        self.setup = setup;
        if self.needs_new_attempt() {
            self.replace_attempt();
        }
        if !self.notices.contains(&Notice::CourseChanged) {
            self.notices.push_back(Notice::CourseChanged);
        }
    }

    fn needs_new_attempt(&self) -> bool {
        let (Some(attempt), Some(new)) = (&self.attempt, self.course()) else {
            return true;
        };
        let old = attempt.course();
        if attempt.phase().is_under_way() {
            old.fingerprint() != new.fingerprint() || old.id() != new.id()
        } else if matches!(attempt.phase(), Phase::Finished | Phase::Ended(_)) {
            !old.is_raced_like(new)
        } else {
            old != new
        }
    }

    fn replace_attempt(&mut self) {
        let waiting_at = match &self.attempt {
            Some(attempt) if attempt.phase() == Phase::Armed => Some(attempt.position()),
            _ => None,
        };
        if waiting_at.is_none() || self.setup.is_none() {
            self.end(EndReason::CourseChanged);
        }
        self.renew_attempt();
        if let Some(position) = waiting_at {
            self.choose_rivals();
            self.arm_attempt(position.into(), false);
        }
    }

    /// Begins a clean attempt from where the racer is. Returns false if there is no course.
    pub fn arm<'a>(&mut self, sighting: impl Into<Sighting<'a>>) -> bool {
        self.begin_attempt(sighting.into(), true)
    }

    pub(super) fn begin_attempt(&mut self, sighting: Sighting<'_>, is_by_game: bool) -> bool {
        if self.setup.is_none() {
            return false;
        }
        self.end_for_restart();
        if self.home.is_none() && sighting.racer.position.is_finite() {
            self.home = Some(sighting.pose());
        }
        self.renew_attempt();
        self.choose_rivals();
        self.notices.push_back(Notice::Armed);
        self.arm_attempt(sighting.racer, is_by_game);
        true
    }

    /// Replaces the attempt with an idle one on the course as it now is.
    fn renew_attempt(&mut self) {
        let mut new = self.course().cloned().map(Attempt::new);
        if let Some(new) = &mut new {
            new.set_restarts_at_start(self.options.restart_at_start);
            if let Some(old) = &self.attempt
                && old.course().fingerprint() == new.course().fingerprint()
            {
                new.keep_gates_of(old);
            }
        }
        self.attempt = new;
        self.animation.clear();
        self.next_try = None;
    }

    fn arm_attempt(&mut self, racer: Racer<'_>, is_by_game: bool) {
        let is_held = self.is_held();
        let Some(attempt) = &mut self.attempt else { return };
        if is_held {
            attempt.pause();
        }
        attempt.arm(racer);
        if let Some(is_wrong_way) = self.tracker.note_arming(attempt, is_by_game) {
            self.notices.push_back(Notice::WrongWay(is_wrong_way));
        }
        self.report_events(self.checkpoint_rotation);
    }

    /// Ends an attempt that is under way, and returns where the racer belongs for the next one.
    /// Put the racer there and [`arm`](Self::arm). If the racer only gets there on its next tick,
    /// follow that with [`notify_teleport`](Self::notify_teleport).
    pub fn begin_restart(&mut self) -> Option<Pose> {
        self.end_for_restart();
        self.start_pose()
    }

    /// Waiting at the first gate is no attempt yet, so there is nothing to end then.
    fn end_for_restart(&mut self) {
        self.next_try = None;
        if self.phase().is_under_way() {
            self.end(EndReason::Restarted);
        }
    }

    /// Ends a live attempt. If its clock had started, it is entered among the recent attempts.
    pub fn end(&mut self, reason: EndReason) {
        self.end_as(reason, reason.name());
    }

    /// Cancels a live attempt for a reason of the game's own naming, such as `out_of_fuel`.
    pub fn cancel(&mut self, name: &str) {
        self.end_as(EndReason::Cancelled, name);
    }

    fn end_as(&mut self, reason: EndReason, name: &str) {
        self.next_try = None;
        let Some(attempt) = &mut self.attempt else { return };
        if attempt.phase().is_live() {
            attempt.end(reason);
            self.report_ending(reason, name);
        }
    }

    /// Says that another racer, or none, is timed from now on. It ends a live attempt, and forgets
    /// where the racer first stood.
    pub fn change_racer(&mut self) {
        self.end(EndReason::RacerLost);
        self.home = None;
    }

    /// Says that the racer's next move is a teleport, however short, so that it passes no gate.
    pub fn notify_teleport(&mut self) {
        if let Some(attempt) = &mut self.attempt {
            attempt.notify_teleport();
        }
    }

    /// As [`Attempt::move_gate`]. Call it before each step, and before [`resume`](Self::resume).
    pub fn move_gate(&mut self, index: usize, via: usize, to: Displacement) -> bool {
        self.attempt.as_mut().is_some_and(|attempt| attempt.move_gate(index, via, to))
    }

    /// Holds the clock and the countdown.
    pub fn pause(&mut self, cause: Pause) {
        self.set_paused(cause, true);
        if let Some(attempt) = &mut self.attempt {
            attempt.pause();
        }
    }

    /// Lifts one kind of pause. Give the racer's position if there is a racer, so that a move made
    /// during the pause passes no gate.
    pub fn resume(&mut self, cause: Pause, position: Option<DVec3>) {
        self.set_paused(cause, false);
        if self.is_held() {
            return;
        }
        if let Some(attempt) = &mut self.attempt {
            attempt.resume(position.unwrap_or(attempt.position()));
        }
    }

    fn set_paused(&mut self, cause: Pause, is_paused: bool) {
        match cause {
            Pause::Trial => self.is_trial_paused = is_paused,
            Pause::Game => self.is_game_paused = is_paused,
        }
    }

    /// Adds a ghost to race from the next start, if it stands on this course. Adding one twice changes nothing.
    pub fn add_ghost(&mut self, ghost: Ghost) -> Result<(), AddGhostError> {
        let Some(setup) = &self.setup else {
            return Err(AddGhostError::NoCourse);
        };
        let is_lap_of_this_race = ghost.fingerprint() != setup.course.fingerprint()
            && ghost.lap().is_some()
            && ghost.judge_lap(&setup.course).is_ok();
        if is_lap_of_this_race {
            return Err(AddGhostError::OneLap);
        }
        Ok(self.rivals.add(ghost, &setup.course)?)
    }

    /// Removes one ghost that was added.
    pub fn remove_ghost(&mut self, ghost: &Ghost) {
        self.rivals.remove(ghost);
    }

    /// Removes the ghosts that were added.
    pub fn clear_ghosts(&mut self) {
        self.rivals.clear_added();
    }

    /// Chooses the rivals again at once. Call it when records have been cleared.
    pub fn refresh_rivals(&mut self) {
        self.choose_rivals();
    }

    /// Races that run in place of the best one, from the next start. With none, it is the best again.
    pub fn set_rival(&mut self, rival: Option<Best>) {
        self.rival = rival;
    }

    pub(super) fn choose_rivals(&mut self) {
        let mut board = self.board();
        if self.rival.is_some() {
            board.best = self.rival.clone();
        }
        if let Some(attempt) = &self.attempt {
            self.rivals.choose(attempt.course(), board);
        }
    }
}

/// Why a ghost cannot be raced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddGhostError {
    /// The timekeeper has no course.
    #[error("there is no course")]
    NoCourse,
    /// The ghost holds one lap of this course, and not the whole race.
    #[error("it is the ghost of one lap, and this race has several")]
    OneLap,
    /// The ghost's run does not stand on this course.
    #[error(transparent)]
    Objection(#[from] Objection),
}
