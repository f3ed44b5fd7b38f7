//! Follows the racer round the course, for the standings, the gaps and the wrong way.

use glam::DVec3;

use super::rivals::Rivals;
use super::watch::Watch;
use super::{RecordBook, Timekeeper};
use crate::route::{Route, Source, Spot};
use crate::standings::Standing;
use crate::{Attempt, EndReason, Phase};

#[derive(Debug, Default)]
pub(super) struct Tracker {
    watch: Watch,
    /// How the latest attempt ended, until another is armed.
    ending: Option<Box<Standing>>,
    /// Where the racer then was.
    ended_at: Option<DVec3>,
    kept: Option<Box<Kept>>,
}

/// An attempt that the racer still ranks by, although the timekeeper may have armed itself since.
#[derive(Debug)]
struct Kept {
    attempt: Attempt,
    standing: Standing,
    /// A racer on a circuit comes to the line again without meaning to begin another race.
    outlasts_a_start: bool,
}

impl Tracker {
    /// A clean attempt has been armed: by the game, or else by the timekeeper itself.
    /// Returns the new state of the wrong way if it has changed.
    pub fn note_arming(&mut self, attempt: &Attempt, is_by_game: bool) -> Option<bool> {
        self.ending = None;
        let longest_step = attempt.course().rules().max_step;
        if self.ended_at.take().is_some_and(|at| at.distance(attempt.position()) > longest_step) {
            self.note_put_back();
        }
        if is_by_game || self.kept_on(attempt).is_none() {
            self.kept = None;
        }
        let change = self.watch.stop();
        // A racer who sets off backwards round a circuit would never start the clock.
        if attempt.phase() == Phase::Armed && attempt.course().rules().is_circuit() {
            let route = Route::of_course(attempt.course());
            if route.source() == Source::Road {
                self.watch.begin(attempt, route);
            }
        }
        change
    }

    /// The clock has started, and the rivals have been chosen again.
    pub fn note_start(&mut self, attempt: &Attempt, rivals: &Rivals) {
        if attempt.jumps() > 0 {
            self.note_put_back();
        }
        self.kept.take_if(|kept| !kept.outlasts_a_start);
        self.watch.begin(attempt, rivals.route_for(attempt.course()));
    }

    /// A live attempt has taken a step, and its events have not been reported yet.
    /// Returns the new state of the wrong way if it has changed.
    #[inline]
    pub fn note_step(&mut self, attempt: &Attempt) -> Option<bool> {
        self.watch.note_step(attempt)
    }

    /// The attempt has finished or ended. Returns the new state of the wrong way if it has changed.
    pub fn note_end(&mut self, attempt: &Attempt) -> Option<bool> {
        self.ended_at = Some(attempt.position());
        if attempt.phase() == Phase::Ended(EndReason::Restarted) && attempt.jumps() > 0 {
            self.note_put_back();
        }
        if let Some(standing) = self.watch.standing(attempt) {
            self.keep(attempt, &standing);
            self.ending = Some(Box::new(standing));
        }
        self.watch.stop()
    }

    /// A racer whom the game has put back on the grid comes to the line for another race.
    fn note_put_back(&mut self) {
        if let Some(kept) = &mut self.kept {
            kept.outlasts_a_start = false;
        }
    }

    fn keep(&mut self, attempt: &Attempt, standing: &Standing) {
        let is_circuit = attempt.course().rules().is_circuit();
        let (is_kept, outlasts_a_start) = match attempt.phase() {
            Phase::Finished => {
                let has_finished = self.kept.as_ref().is_some_and(|it| it.standing.has_finished());
                (!has_finished, is_circuit)
            }
            Phase::Ended(EndReason::Restarted | EndReason::CourseChanged) => (false, false),
            Phase::Ended(EndReason::RacerLost) => (self.kept.is_none(), false),
            _ => (self.kept.is_none(), is_circuit),
        };
        if is_kept {
            let kept =
                Kept { attempt: attempt.clone(), standing: standing.clone(), outlasts_a_start };
            self.kept = Some(Box::new(kept));
        }
    }

    /// A standing means nothing on another course.
    fn kept_on(&self, attempt: &Attempt) -> Option<&Kept> {
        let kept = self.kept.as_deref()?;
        let old = kept.attempt.course();
        let new = attempt.course();
        (old.fingerprint() == new.fingerprint() && old.id() == new.id()).then_some(kept)
    }

    /// Where a racer whose clock is running is, on the rivals' route.
    pub fn spot(&self, attempt: &Attempt) -> Option<Spot> {
        self.watch.spot(attempt)
    }

    /// How the attempt stands, whatever came before it.
    fn standing_of(&self, attempt: &Attempt, rivals: &Rivals) -> Standing {
        if let Some(standing) = self.watch.standing(attempt) {
            return standing;
        }
        match &self.ending {
            Some(ending) if attempt.has_started() => Standing::clone(ending),
            _ => Standing::found(attempt, rivals.route_for(attempt.course())),
        }
    }
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// How the racer stands, to [order](crate::standings::order) a field by and to take
    /// [gaps](crate::standings::gap) from. There is none without a course.
    ///
    /// A finish, or the end of an attempt, stands until the game arms or restarts the racer. On a
    /// course that is no circuit, starting again at the first gate ends it too, as it does on a
    /// circuit once the racer has been teleported.
    pub fn snapshot(&self) -> Option<Standing> {
        let attempt = self.attempt.as_ref()?;
        match self.tracker.kept_on(attempt) {
            Some(kept) => Some(kept.standing.clone()),
            None => Some(self.tracker.standing_of(attempt, &self.rivals)),
        }
    }

    /// The attempt that the [snapshot](Self::snapshot) is of.
    pub fn standing(&self) -> Option<&Attempt> {
        let attempt = self.attempt.as_ref()?;
        Some(self.tracker.kept_on(attempt).map_or(attempt, |kept| &kept.attempt))
    }

    /// How many metres along the route the current attempt has got, from 0 to the
    /// [length of the race](Self::race_length). It is 0 until the clock starts.
    pub fn distance(&self) -> f64 {
        let Some(attempt) = self.attempt.as_ref().filter(|attempt| attempt.has_started()) else {
            return 0.0;
        };
        let distance = match (self.tracker.spot(attempt), &self.tracker.ending) {
            (Some(spot), _) => spot.distance,
            (None, Some(ending)) => ending.distance(),
            (None, None) => 0.0,
        };
        distance.max(0.0).min(self.race_length())
    }

    /// The metres of the whole race, along the route of the current attempt. It is 0 without a
    /// course.
    pub fn race_length(&self) -> f64 {
        match &self.attempt {
            Some(attempt) if attempt.phase() != Phase::Idle => {
                self.rivals.route_for(attempt.course()).length()
            }
            _ => self.route().map_or(0.0, |route| route.length()),
        }
    }

    /// Whether the racer is going the wrong way.
    pub fn is_wrong_way(&self) -> bool {
        self.tracker.watch.is_wrong_way()
    }
}
