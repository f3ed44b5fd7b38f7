//! Notices a racer who is going the wrong way.

mod by_gates;

use glam::DVec3;

use crate::route::{Follower, Reading, Route, View};
use crate::{Attempt, Phase};

/// On a known road the warning comes after going back for this many metres, or the width of a
/// narrower road, and for this many seconds. Less than that is a bounce or a spin.
const LEAST_METRES: f64 = 8.0;
const LEAST_SECONDS: f64 = 1.0;
/// Gaining this share of a width ends the warning.
const RECOVERY_IN_WIDTHS: f64 = 0.25;

/// Call [`update`](Self::update) several times a second. It never affects the timing.
///
/// On a course with a [road](crate::Course::road), a racer is going the wrong way after going back
/// along it for a second and 8 m, or back through the last gate. Without one, it takes going back
/// through the last gate, or falling back along a straight leg by half its length. Gaining a little
/// ground ends it. A [`Timekeeper`](crate::timekeeper::Timekeeper) also learns the road from a run.
#[derive(Clone, Debug, Default)]
pub struct WrongWay {
    alarm: Alarm,
    followed: Option<(Route, Follower)>,
}

impl WrongWay {
    /// Whether the racer is going the wrong way.
    pub fn is_on(&self) -> bool {
        self.alarm.is_on
    }

    /// Looks at the attempt again. Returns the new state if it has changed.
    pub fn update(&mut self, attempt: &Attempt) -> Option<bool> {
        if attempt.phase() != Phase::Racing {
            self.followed = None;
            return self.alarm.reset();
        }
        let route = Route::of_course(attempt.course());
        let view = View::of(attempt);
        if let Some((followed_route, follower)) = &mut self.followed {
            let seen = follower.sight();
            let is_same_attempt =
                seen.seconds <= view.sight.seconds && seen.passed <= view.sight.passed;
            if is_same_attempt && followed_route.is(&route) {
                let before = *follower;
                *follower = before.moved_to(&route, &view);
                return self.alarm.update(attempt, &route, &view, [&before, follower]);
            }
        }
        let follower = Follower::start(&route, &view);
        self.followed = Some((route, follower));
        self.alarm.reset()
    }
}

/// Decides on the warning, from one look at a followed racer to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Alarm {
    pub is_on: bool,
    /// The metres lost since the racer was furthest on or, during a warning, gained since it was
    /// furthest back. A loss is negative.
    ground: f64,
    /// How long the racer has spent losing them.
    seconds_lost: f64,
    has_gone_by: bool,
    /// The racer has been teleported in this leg, perhaps right into the last gate.
    was_put: bool,
}

impl Alarm {
    /// Returns the new state if it has changed.
    pub fn reset(&mut self) -> Option<bool> {
        std::mem::take(self).is_on.then_some(false)
    }

    /// Whether the racer is doing nothing that could soon change the warning.
    pub fn is_calm(&self) -> bool {
        !self.is_on && self.ground == 0.0
    }

    /// Returns the new state if it has changed.
    pub fn update(
        &mut self,
        attempt: &Attempt,
        route: &Route,
        view: &View<'_>,
        [before, after]: [&Follower; 2],
    ) -> Option<bool> {
        let then = before.sight();
        let now = after.sight();
        let is_fresh = then.passed != now.passed || then.jumps != now.jumps;
        if is_fresh || attempt.course().rules().any_order {
            let change = self.reset();
            self.was_put = then.jumps != now.jumps;
            return change;
        }
        let leg = by_gates::Leg::of(attempt, view.due[0], self.was_put);
        let is_on = match after.reading(before, route, view, self.has_gone_by) {
            Some(reading) => {
                let goes_back = leg.crosses_last_gate(then.position, now.position) == Some(false);
                self.has_gone_by |= reading.is_past_due_gate;
                self.gain(reading.gain, now.seconds - then.seconds);
                (goes_back && reading.gain < 0.0)
                    || self.verdict_on_road(reading, route, now.passed)
            }
            None if attempt.phase() == Phase::Armed => false,
            None => self.verdict_by_gates(&leg, then.position, now.position),
        };
        if is_on == self.is_on {
            return None;
        }
        *self = Self { is_on, ground: 0.0, seconds_lost: 0.0, ..*self };
        Some(is_on)
    }

    fn gain(&mut self, metres: f64, seconds: f64) {
        self.ground += metres;
        self.ground = if self.is_on { self.ground.max(0.0) } else { self.ground.min(0.0) };
        if self.ground == 0.0 {
            self.seconds_lost = 0.0;
        } else if metres < 0.0 {
            self.seconds_lost += seconds;
        }
    }

    fn verdict_on_road(&self, reading: Reading, route: &Route, passed: usize) -> bool {
        let width = route.width();
        if self.is_on {
            return self.ground <= width.min(LEAST_METRES) * RECOVERY_IN_WIDTHS;
        }
        let mut least_metres = width.min(LEAST_METRES);
        if reading.is_overshooting {
            // The racer has been told of the miss, and needs room to stop and turn.
            let leg = route.distance_at_pass(passed) - route.distance_at_pass(passed.max(1) - 1);
            least_metres = (leg / 2.0).max(2.0 * width);
        }
        self.ground < -least_metres && self.seconds_lost >= LEAST_SECONDS
    }

    fn verdict_by_gates(&mut self, leg: &by_gates::Leg<'_>, from: DVec3, to: DVec3) -> bool {
        match leg.crosses_last_gate(from, to) {
            Some(true) => return false,
            Some(false) if leg.is_sure_to_be_wrong(to - from) => return true,
            _ => {}
        }
        if leg.goes_round() {
            return self.is_on;
        }
        self.gain(leg.distance_to_due(from) - leg.distance_to_due(to), 0.0);
        if self.is_on {
            return self.ground <= leg.due_width() * RECOVERY_IN_WIDTHS;
        }
        // Only the ground lost on a straight leg counts, since a road may lead anywhere.
        if self.ground < 0.0 && !leg.is_straight_at(to) {
            self.ground = 0.0;
        }
        self.ground < 0.0 && self.ground < -leg.slack()
    }
}
