//! Looks at the racer now and then, to follow it along the route.
//!
//! Most steps only count down to the next look. A question between two looks is answered by
//! following a copy on to where the racer is, so asking never changes a later answer.

use std::borrow::Cow;

use glam::DVec3;

use crate::route::{Follower, Odometer, Route, Sight, Source, Spot, View};
use crate::standings::Standing;
use crate::standings::trail::{Entry, Trail};
use crate::wrong_way::Alarm;
use crate::{Attempt, Gate, Phase};

/// The seconds between two looks at a racer who is gaining ground, and at any other.
const CALM_INTERVAL: f64 = 0.27;
const ALERT_INTERVAL: f64 = 0.135;
/// However short the steps are, there is a look after this many.
const MOST_STEPS: f64 = 64.0;
/// The most looks in a row that a glance may stand in for.
const MOST_GLANCES: u32 = 7;
/// A racer keeps a steady pace if it differs from that of the last look by less than this share.
const STEADY: f64 = 0.1;

/// The fields that every step reads come first, so that they share a line of the cache.
#[derive(Debug, Default)]
#[repr(C)]
pub(super) struct Watch {
    steps_to_look: u32,
    steps_between_looks: u32,
    /// Only a line needs one.
    odometer: Option<Odometer>,
    glance: Glance,
    followed: Option<Box<Followed>>,
}

/// Straight legs need no following. While the racer closes on the due gate at a steady pace, a
/// glance at that distance stands in for a look, and reads nothing of the course or the route.
#[derive(Debug, Default)]
struct Glance {
    left: u32,
    gate: DVec3,
    /// A racer who comes nearer to it may be about to go back through it.
    last_gate: DVec3,
    /// The metres gained in each second, at the last look.
    pace: f64,
    /// Where the racer was at the last look or glance, and when.
    position: DVec3,
    seconds: f64,
}

#[derive(Debug)]
struct Followed {
    route: Route,
    follower: Follower,
    alarm: Alarm,
    /// The clock is not running yet, so only the wrong way matters.
    is_waiting: bool,
    trail: Trail,
    is_gaining: bool,
    /// The furthest place that the racer has turned back from.
    turned_at: Option<Spot>,
}

impl Watch {
    pub fn begin(&mut self, attempt: &Attempt, route: Route) {
        let follower = Follower::start(&route, &View::of(attempt));
        let mut trail = Trail::default();
        trail.add(Entry { distance: follower.distance(&route), seconds: follower.sight().seconds });
        let has_line = route.source() != Source::Legs;
        let followed = Followed {
            route,
            follower,
            alarm: Alarm::default(),
            is_waiting: !attempt.has_started(),
            trail,
            is_gaining: true,
            turned_at: None,
        };
        *self = Self {
            odometer: has_line.then(|| Odometer::at(attempt.position())),
            followed: Some(Box::new(followed)),
            ..Self::default()
        };
    }

    /// Returns the new state of the wrong way if it has changed.
    pub fn stop(&mut self) -> Option<bool> {
        std::mem::take(self).followed?.alarm.reset()
    }

    pub fn is_wrong_way(&self) -> bool {
        self.followed.as_ref().is_some_and(|followed| followed.alarm.is_on)
    }

    /// Returns the new state of the wrong way if it has changed.
    #[inline]
    pub fn note_step(&mut self, attempt: &Attempt) -> Option<bool> {
        if let Some(odometer) = &mut self.odometer {
            odometer.move_to(attempt.position());
        }
        let has_travelled = attempt.stride().is_some_and(|stride| stride.travelled);
        if has_travelled && attempt.events().is_empty() {
            if self.steps_to_look > 1 {
                self.steps_to_look -= 1;
                return None;
            }
            if self.glance.finds_steady(attempt) {
                self.steps_to_look = self.steps_between_looks;
                return None;
            }
        }
        self.look(attempt)
    }

    #[inline(never)]
    fn look(&mut self, attempt: &Attempt) -> Option<bool> {
        let Some(followed) = &mut self.followed else {
            self.steps_to_look = u32::MAX;
            return None;
        };
        if followed.is_waiting && attempt.phase() != Phase::Armed {
            return self.stop();
        }
        if !attempt.phase().is_live() {
            return None;
        }
        let step = attempt.stride().map_or(0.0, |stride| stride.duration.seconds());
        let mut view = View { odometer: self.odometer, ..View::of(attempt) };
        if followed.is_waiting {
            let steps = self.steps_between_looks.saturating_sub(self.steps_to_look) + 1;
            view.sight.seconds = followed.follower.sight().seconds + step * f64::from(steps);
        }
        followed.catch_up(&self.glance, &view);
        let before = *followed.follower.sight();
        let change = followed.look(attempt, &view);

        let is_calm = followed.alarm.is_calm();
        let interval = if is_calm { CALM_INTERVAL } else { ALERT_INTERVAL };
        self.steps_between_looks = (interval / step).min(MOST_STEPS) as u32;
        self.steps_to_look = self.steps_between_looks;
        if let Some(odometer) = &mut self.odometer {
            odometer.clear();
        } else if is_calm && before.jumps == view.sight.jumps && is_clear_of_last_gate(attempt) {
            let gate = attempt.course().gates()[view.due[0]].centre();
            let Sight { position, seconds, .. } = view.sight;
            let gained = before.position.distance(gate) - position.distance(gate);
            let pace = gained / (seconds - before.seconds);
            let last_gate = attempt.last_gate().map_or(position, Gate::centre);
            self.glance = Glance { left: MOST_GLANCES, gate, last_gate, pace, position, seconds };
        } else {
            self.glance = Glance::default();
        }
        change
    }

    /// Where a racer whose clock has started is.
    pub fn spot(&self, attempt: &Attempt) -> Option<Spot> {
        let followed = self.followed.as_ref().filter(|followed| !followed.is_waiting)?;
        let view = View { odometer: self.odometer, ..View::of(attempt) };
        Some(followed.follower.moved_to(&followed.route, &view).spot(&followed.route, &view))
    }

    /// How a racer whose clock has started stands.
    pub fn standing(&self, attempt: &Attempt) -> Option<Standing> {
        let mut spot = self.spot(attempt)?;
        let followed = self.followed.as_ref()?;
        if !attempt.phase().is_live() {
            spot = followed.furthest_with(spot);
        }
        Some(Standing::new(attempt, followed.route.clone(), spot, followed.trail.clone()))
    }
}

/// From here, a move away from the gate's centre cannot go through its opening.
fn is_clear_of_last_gate(attempt: &Attempt) -> bool {
    attempt
        .last_gate()
        .is_none_or(|gate| gate.centre().distance(attempt.position()) > gate.shape().width() / 2.0)
}

impl Glance {
    #[inline]
    fn finds_steady(&mut self, attempt: &Attempt) -> bool {
        if self.pace <= 0.0 {
            return false;
        }
        let position = attempt.position();
        let seconds = attempt.elapsed().seconds();
        let gained = self.position.distance(self.gate) - position.distance(self.gate);
        let expected = self.pace * (seconds - self.seconds);
        let is_steady = (gained - expected).abs() < expected * STEADY;
        let is_leaving = (position - self.position).dot(self.position - self.last_gate) >= 0.0;
        if !is_steady || !is_leaving {
            return false;
        }
        if self.left == 0 {
            // The look that is due has nothing to catch up on.
            *self = Self::default();
            return false;
        }
        self.left -= 1;
        self.position = position;
        self.seconds = seconds;
        true
    }
}

impl Followed {
    /// The racer may have stopped or turned since the last glance, so that place is taken in first.
    fn catch_up(&mut self, glance: &Glance, view: &View<'_>) {
        let seen = *self.follower.sight();
        if glance.seconds <= seen.seconds || seen.passed != view.sight.passed {
            return;
        }
        let sight = Sight { position: glance.position, seconds: glance.seconds, ..seen };
        self.follow(&View { sight, due: Cow::Borrowed(&view.due), ..*view });
    }

    fn look(&mut self, attempt: &Attempt, view: &View<'_>) -> Option<bool> {
        let before = self.follower;
        self.follow(view);
        self.alarm.update(attempt, &self.route, view, [&before, &self.follower])
    }

    fn follow(&mut self, view: &View<'_>) {
        let before = self.follower;
        self.follower = before.moved_to(&self.route, view);
        if self.is_waiting {
            return;
        }
        let distance = self.follower.distance(&self.route);
        self.trail.add(Entry { distance, seconds: view.sight.seconds });
        let is_gaining = distance >= before.distance(&self.route);
        if self.is_gaining && !is_gaining && before.sight().passed == view.sight.passed {
            self.turned_at = Some(self.furthest_with(before.spot(&self.route, view)));
        }
        self.is_gaining = is_gaining;
    }

    fn furthest_with(&self, spot: Spot) -> Spot {
        match self.turned_at {
            Some(earlier) if (earlier.leg, earlier.distance) > (spot.leg, spot.distance) => earlier,
            _ => spot,
        }
    }
}
