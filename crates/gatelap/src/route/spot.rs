//! What a follower says about its racer.

use std::borrow::Cow;

use glam::DVec3;

use super::Route;
use super::follower::Follower;
use super::sight::{Sight, View};
use crate::Phase;

/// The line says which way is right for a racer within this many road widths of it.
const TRUSTED_WIDTHS: f64 = 1.5;
/// A racer who has missed a gate may go this many road widths back before it, to turn.
const ROOM_TO_TURN: f64 = 4.0;
/// A move counts as going back if at least this share of it is against the line.
const MOSTLY: f64 = 0.5;

/// How far a racer has got, with enough to measure that again on another route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// The leg that the racer ranks in, as the number of gates before it.
    pub leg: i64,
    /// Along the route from the start.
    pub distance: f64,
    pub is_on_line: bool,
    pub sight: Sight,
    heading: DVec3,
    due: usize,
}

/// What the line says about one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// The metres by which the move brought the finish nearer.
    pub gain: f64,
    /// The racer is past a gate that it cannot go on without.
    pub is_overshooting: bool,
    /// The racer is past the due gate, whether or not that may be skipped.
    pub is_past_due_gate: bool,
}

impl Follower {
    pub fn sight(&self) -> &Sight {
        &self.sight
    }

    /// Along the route from the start.
    pub fn distance(&self, route: &Route) -> f64 {
        self.progress - route.plan.origin
    }

    pub fn spot(&self, route: &Route, view: &View<'_>) -> Spot {
        let nearness = |index: &usize| {
            route.course.gates()[*index].centre().distance_squared(self.sight.position)
        };
        let due = view.due.iter().min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        Spot {
            leg: self.leg(route, view),
            distance: self.distance(route),
            is_on_line: self.foot.is_some(),
            sight: self.sight,
            heading: self.heading,
            due: due.copied().unwrap_or_default(),
        }
    }

    /// Near a gate, having passed it decides. Further away the line does, if it is known.
    fn leg(&self, route: &Route, view: &View<'_>) -> i64 {
        let plan = &route.plan;
        let passed = self.sight.passed as i64;
        let needed = route.pass_needed(&self.sight) as i64;
        if needed > passed && self.progress > plan.mark(passed).distance {
            let past = self.progress - plan.mark(passed).distance;
            let is_left = route.pass_ahead(&self.sight) as i64 > passed;
            if is_left || past > route.play(view, plan.mark(passed)) {
                return plan.leg_at(self.progress).clamp(passed, needed);
            }
        }
        if passed > 0
            && let Some(foot) = self.foot
        {
            let last = plan.mark(passed - 1);
            let behind = last.distance - foot.distance;
            if behind > 0.0 && behind > route.play(view, last) {
                return plan.leg_at(foot.distance).clamp(0, passed);
            }
        }
        passed
    }

    /// There is none unless the racer has stayed near the line since `before`.
    /// `has_gone_by` says that the racer has been past the due gate, and may be coming back for it.
    pub fn reading(
        &self,
        before: &Self,
        route: &Route,
        view: &View<'_>,
        has_gone_by: bool,
    ) -> Option<Reading> {
        let width = route.plan.width;
        let foot = self.foot.filter(|foot| foot.offset <= width * TRUSTED_WIDTHS)?;
        let moved = self.sight.position.distance(before.sight.position);
        let mut gain = match before.foot {
            Some(earlier) if !self.was_put => foot.distance - earlier.distance,
            _ => 0.0,
        };
        gain = gain.max(-moved).min(moved);
        // On the inside of a hairpin the foot may slip ahead of a racer who is going back.
        if before.foot.is_some_and(|earlier| earlier.direction.dot(self.heading) < 0.0) {
            gain = gain.min(0.0);
        }
        let is_on_a_branch = foot.offset > width / 2.0 && route.forks(view);
        let is_in_doubt = gain > -moved * MOSTLY || self.strayed.is_some() || is_on_a_branch;
        if is_in_doubt {
            gain = gain.max(0.0);
        }

        // Before a flying start no gate has been missed, so only the direction matters.
        if view.attempt.is_some_and(|attempt| attempt.phase() == Phase::Armed) {
            return Some(Reading { gain, is_overshooting: false, is_past_due_gate: false });
        }

        let sight = &self.sight;
        let due = sight.passed + usize::from(sight.is_past_the_line);
        let is_past_due_gate = route.distance_past(view, &foot, due) > 0.0;
        let is_overshooting = is_past_due_gate
            && !route.forks(view)
            && route.distance_past(view, &foot, route.pass_needed(sight)) > 0.0;
        if is_overshooting {
            gain = -gain;
        } else if has_gone_by || is_past_due_gate {
            let turning_place = route.plan.mark(due as i64).distance - ROOM_TO_TURN * width;
            if foot.distance > turning_place {
                gain = gain.abs();
            }
        }
        Some(Reading { gain, is_overshooting, is_past_due_gate })
    }
}

impl Spot {
    /// The spot of a racer that has not been followed.
    pub fn found(route: &Route, view: &View<'_>, expected: Option<f64>) -> Self {
        let expected = expected.map(|distance| distance + route.plan.origin);
        Follower::find(route, view, expected, DVec3::ZERO).spot(route, view)
    }

    /// The same racer, measured on another route of the same course. On any other course the spot
    /// is only moved to the same share of the same leg.
    pub fn moved_to(&self, from: &Route, to: &Route) -> Self {
        if from.measures_like(to) {
            return *self;
        }
        let share = from.plan.share_of(self.leg, self.distance + from.plan.origin);
        let expected = to.plan.distance_in(self.leg, share);
        if from.course.fingerprint() != to.course.fingerprint() {
            return Self { distance: expected - to.plan.origin, ..*self };
        }
        let due = [self.due];
        let view =
            View { sight: self.sight, due: Cow::Borrowed(&due), attempt: None, odometer: None };
        Follower::find(to, &view, Some(expected), self.heading).spot(to, &view)
    }
}
