//! Follows the racer round the course, for the standings, the gaps and the wrong way.
//!
//! Most steps only count down to the next look. A question between two looks is answered by
//! following a copy on to where the racer is, so asking never changes a later answer.

use super::rivals::Rivals;
use super::{RecordBook, Timekeeper};
use crate::route::{Follower, Route, Spot, View};
use crate::standings::Standing;
use crate::standings::trail::{Entry, Trail};
use crate::wrong_way::Alarm;
use crate::{Attempt, EndReason, Phase};

/// The seconds between two looks at a racer who is gaining ground, and at any other.
const CALM_INTERVAL: f64 = 0.27;
const ALERT_INTERVAL: f64 = 0.135;
/// However short the steps are, there is a look after this many.
const MOST_STEPS: f64 = 64.0;

#[derive(Debug, Default)]
pub(super) struct Tracker {
    steps_to_look: u32,
    /// There is one while the clock runs.
    race: Option<Box<Race>>,
    /// How the latest attempt ended, until another is armed.
    ending: Option<Box<Standing>>,
    kept: Option<Box<Kept>>,
}

#[derive(Debug)]
struct Race {
    route: Route,
    follower: Follower,
    alarm: Alarm,
    trail: Trail,
    is_gaining: bool,
    /// The furthest place that the racer has turned back from.
    turned_at: Option<Spot>,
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
    pub fn note_arming(&mut self, attempt: &Attempt, is_by_game: bool) {
        self.race = None;
        self.ending = None;
        if is_by_game || self.kept_on(attempt).is_none() {
            self.kept = None;
        }
    }

    /// The clock has started, and the rivals have been chosen again.
    pub fn note_start(&mut self, attempt: &Attempt, rivals: &Rivals) {
        self.kept.take_if(|kept| !kept.outlasts_a_start);
        let route = rivals.route_for(attempt.course());
        let follower = Follower::start(&route, &View::of(attempt));
        let mut trail = Trail::default();
        trail.add(Entry { distance: follower.distance(&route), seconds: follower.sight().seconds });
        let alarm = Alarm::default();
        let race = Race { route, follower, alarm, trail, is_gaining: true, turned_at: None };
        self.race = Some(Box::new(race));
        self.steps_to_look = 0;
    }

    /// A live attempt has taken a step, and its events have not been reported yet.
    /// Returns the new state of the wrong way if it has changed.
    #[inline]
    pub fn note_step(&mut self, attempt: &Attempt) -> Option<bool> {
        let has_travelled = attempt.stride().is_some_and(|stride| stride.travelled);
        if self.steps_to_look > 1 && has_travelled && attempt.events().is_empty() {
            self.steps_to_look -= 1;
            return None;
        }
        self.look(attempt)
    }

    #[inline(never)]
    fn look(&mut self, attempt: &Attempt) -> Option<bool> {
        let Some(race) = self.race.as_mut().filter(|_| attempt.phase() == Phase::Racing) else {
            self.steps_to_look = u32::MAX;
            return None;
        };
        let change = race.look(attempt);
        let interval = if race.alarm.is_calm() { CALM_INTERVAL } else { ALERT_INTERVAL };
        let step = attempt.stride().map_or(0.0, |stride| stride.duration.seconds());
        self.steps_to_look = (interval / step).min(MOST_STEPS) as u32;
        change
    }

    /// The attempt has finished or ended. Returns the new state of the wrong way if it has changed.
    pub fn note_end(&mut self, attempt: &Attempt) -> Option<bool> {
        let mut race = self.race.take()?;
        let standing = race.final_standing(attempt);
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
        self.ending = Some(Box::new(standing));
        race.alarm.reset()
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
        Some(self.race.as_ref()?.spot(attempt))
    }

    /// How the attempt stands, whatever came before it.
    fn standing_of(&self, attempt: &Attempt, rivals: &Rivals) -> Standing {
        if let Some(race) = &self.race {
            return Standing::new(
                attempt,
                race.route.clone(),
                race.spot(attempt),
                race.trail.clone(),
            );
        }
        match &self.ending {
            Some(ending) if attempt.has_started() => Standing::clone(ending),
            _ => Standing::found(attempt, rivals.route_for(attempt.course())),
        }
    }
}

impl Race {
    fn look(&mut self, attempt: &Attempt) -> Option<bool> {
        let view = View::of(attempt);
        let before = self.follower;
        self.follower = before.moved_to(&self.route, &view);
        let distance = self.follower.distance(&self.route);
        self.trail.add(Entry { distance, seconds: view.sight.seconds });

        let is_gaining = distance >= before.distance(&self.route);
        if self.is_gaining && !is_gaining && before.sight().passed == view.sight.passed {
            self.turned_at = Some(self.furthest_with(before.spot(&self.route, &view)));
        }
        self.is_gaining = is_gaining;
        self.alarm.update(attempt, &self.route, &view, [&before, &self.follower])
    }

    fn spot(&self, attempt: &Attempt) -> Spot {
        let view = View::of(attempt);
        self.follower.moved_to(&self.route, &view).spot(&self.route, &view)
    }

    fn furthest_with(&self, spot: Spot) -> Spot {
        match self.turned_at {
            Some(earlier) if (earlier.leg, earlier.distance) > (spot.leg, spot.distance) => earlier,
            _ => spot,
        }
    }

    fn final_standing(&self, attempt: &Attempt) -> Standing {
        let spot = self.furthest_with(self.spot(attempt));
        Standing::new(attempt, self.route.clone(), spot, self.trail.clone())
    }
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// How the racer stands, to [order](crate::standings::order) a field by and to take
    /// [gaps](crate::standings::gap) from. There is none without a course.
    ///
    /// A finish, or the end of an attempt, stands until the game arms or restarts the racer. On a
    /// course that is no circuit, starting again at the first gate ends it too.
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

    /// The metres of the whole race, along the route of the current attempt. It is 0 without a course.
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
        self.tracker.race.as_ref().is_some_and(|race| race.alarm.is_on)
    }
}
