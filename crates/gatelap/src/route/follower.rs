//! Follows a racer along a route.
//!
//! Each look searches only the stretch of the line that the racer can have reached since the one
//! before. That is what keeps a racer on its own side of a hairpin and its own level of a bridge,
//! and it is why a long road costs no more than a short one.

use glam::DVec3;

use super::line::Line;
use super::search::{Foot, Search};
use super::sight::{Sight, View, way_of};
use super::{Route, opening};

/// A shorter move, in metres, does not show which way the racer is going.
const SHORTEST_MOVE: f64 = 0.05;
/// Progress changes at most this many times as fast as the racer moves, until it is far out.
const FASTEST_PROGRESS: f64 = 2.0;
/// How many metres a search of the nearby stretch prefers the place that it expects by.
const NEARBY_PULL: f64 = 0.25;
/// The nearby stretch is longer for a racer who is off the line, up to this many road widths off.
const FURTHEST_ASIDE: f64 = 25.0;
/// No line makes one look visit many more segments than this.
const MOST_VISITS: usize = 500;
/// For this many seconds after passing the first gate, a racer is still close to it.
const JUST_STARTED: f64 = 0.5;
/// A racer who lands within this many metres of the last gate's opening has respawned.
const RESPAWN_REACH: f64 = 2.0;
/// Another stretch of the leg is looked for within this many road widths along the line.
const LONGEST_SHORTCUT: f64 = 200.0;
/// The cosines of the widest angles at which a racer goes along a stretch.
const ALONG: f64 = 0.7;
const CLOSELY_ALONG: f64 = 0.9;

/// Where a racer is on a route. It has no use with any other route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Follower {
    pub(super) sight: Sight,
    /// The way that the racer last moved, or zero.
    pub(super) heading: DVec3,

    /// There is none where the line does not know the way that the racer has taken.
    pub(super) foot: Option<Foot>,
    /// How far the racer has gone along another stretch of the line than its own, if it is on one.
    pub(super) strayed: Option<f64>,
    /// The foot has not been followed to its place, but put there.
    pub(super) was_put: bool,
    pub(super) progress: f64,
}

impl Follower {
    /// Begins to follow a racer.
    pub fn start(route: &Route, view: &View<'_>) -> Self {
        if view.sight.passed == 1 && view.sight.seconds < JUST_STARTED {
            return Self::at_last_gate(route, view);
        }
        Self::find(route, view, None, DVec3::ZERO)
    }

    /// A racer who is known to be at the gate needs no search, which could find a road that crosses
    /// there.
    fn at_last_gate(route: &Route, view: &View<'_>) -> Self {
        let mut follower = Self::put(route, view, None, DVec3::ZERO);
        if let Some(line) = &route.plan.line {
            follower.take_gate(route, line, view, 0.0);
        }
        Self::put(route, view, follower.foot, DVec3::ZERO)
    }

    /// Finds a racer with no history. `expected` and `heading` settle a choice between two
    /// stretches.
    pub(super) fn find(
        route: &Route,
        view: &View<'_>,
        expected: Option<f64>,
        heading: DVec3,
    ) -> Self {
        let leg_start = route.plan.mark((view.sight.passed as i64 - 1).max(0)).distance;
        let expected = expected.filter(|distance| distance.is_finite()).unwrap_or(leg_start);
        let line = route.plan.line.as_ref();
        let foot = line.and_then(|line| find_foot(route, line, view, expected, heading));
        Self::put(route, view, foot, heading)
    }

    fn put(route: &Route, view: &View<'_>, foot: Option<Foot>, heading: DVec3) -> Self {
        Self {
            sight: view.sight,
            heading,
            foot,
            strayed: None,
            was_put: true,
            progress: route.progress(view, foot.as_ref()),
        }
    }

    /// The follower after the racer has gone on to there.
    #[must_use]
    pub fn moved_to(&self, route: &Route, view: &View<'_>) -> Self {
        let sight = view.sight;
        if !sight.position.is_finite() {
            return *self;
        }
        if sight.jumps != self.sight.jumps {
            return self.after_jump(route, view);
        }
        let step = sight.position - self.sight.position;
        let moved = step.length();
        let has_passed = sight.passed != self.sight.passed;
        let mut next = Self { sight, was_put: false, ..*self };
        if moved == 0.0 && !has_passed {
            return next;
        }
        // Round a sharp corner the straight line shows neither how far the racer went, nor which
        // way.
        let travelled = view.odometer.map_or(moved, |odometer| odometer.metres.max(moved));
        if travelled > SHORTEST_MOVE {
            let last_move = view.odometer.map_or(step, |odometer| odometer.last_move);
            next.heading = last_move.try_normalize().unwrap_or(self.heading);
        }
        let line = route.plan.line.as_ref();
        if let Some(line) = line {
            next.follow_line(route, line, step, travelled);
        }

        // What moves the foot from here on is made up for over the racer's next few metres.
        if has_passed {
            next.ease(route, &view.before_gates(&route.course, &self.sight), travelled);
            if let Some(line) = line {
                next.take_gate(route, line, view, travelled);
            }
            next.ease(route, view, distance_from_last_gate(route, &sight).min(travelled));
        } else {
            next.ease(route, view, travelled);
        }
        if let Some(line) = line {
            next.change_stretch(route, line, view, self.foot, moved);
            next.come_round_again(route, line, view);
        }
        next
    }

    /// Brings the progress as near to what the foot says as a move of that length allows.
    fn ease(&mut self, route: &Route, view: &View<'_>, travelled: f64) {
        let change = route.progress(view, self.foot.as_ref()) - self.progress;
        let most = travelled * (FASTEST_PROGRESS + change.abs() / (2.0 * route.plan.width));
        self.progress += change.max(-most).min(most);
    }

    fn after_jump(&self, route: &Route, view: &View<'_>) -> Self {
        if distance_from_last_gate(route, &view.sight) <= RESPAWN_REACH {
            return Self::at_last_gate(route, view);
        }
        let expected = self.foot.map_or(self.progress, |foot| foot.distance);
        Self::find(route, view, Some(expected), DVec3::ZERO)
    }

    /// A gate says for certain where the racer is.
    fn take_gate(&mut self, route: &Route, line: &Line, view: &View<'_>, travelled: f64) {
        self.strayed = None;
        if !route.leads_on_from_last_gate(&self.sight) {
            self.foot = None;
            return;
        }
        let mark = route.plan.mark(self.sight.passed as i64 - 1);
        let reach = route.play(view, mark) + travelled;
        if self.foot.is_none_or(|foot| (foot.distance - mark.distance).abs() > reach) {
            self.foot = Some(line.foot_at(mark.distance, self.sight.position));
            self.was_put = true;
            self.follow_line(route, line, DVec3::ZERO, travelled);
        }
    }

    fn follow_line(&mut self, route: &Route, line: &Line, step: DVec3, travelled: f64) {
        let Some(foot) = self.foot else { return };
        let position = self.sight.position;
        let width = route.plan.width;
        if let Some(ahead) = line.walk_on(foot.segment, position, self.heading)
            && ahead.offset <= width
        {
            self.foot = Some(line.lead_round_corners(ahead, position));
            return;
        }

        let aside = foot.offset.min(FURTHEST_ASIDE * width);
        let reach = (2.0 * (travelled + aside) + width / 4.0).min(line.length() / 2.0);
        let earliest = line.start_of(foot.segment - MOST_VISITS as i64 / 2);
        let search = Search {
            expected: foot.distance + step.dot(foot.direction),
            pull: NEARBY_PULL,
            heading: self.heading,
            near: Some(foot.segment),
            most_visits: MOST_VISITS,
            ..Search::between(position, earliest.max(foot.distance - reach), foot.distance + reach)
        };
        if let Some(found) = line.nearest(&search) {
            self.foot = Some(line.lead_round_corners(found, position));
        }
    }

    /// Moves the foot to another stretch of the leg, once the racer has kept to that one for a
    /// road's width. Merely crossing it is not enough.
    fn change_stretch(
        &mut self,
        route: &Route,
        line: &Line,
        view: &View<'_>,
        before: Option<Foot>,
        moved: f64,
    ) {
        let Some(other) = self.other_stretch(route, line, view, before, moved) else {
            self.strayed = None;
            return;
        };
        let strayed = self.strayed.map_or(0.0, |strayed| strayed + moved);
        if strayed < route.plan.width {
            self.strayed = Some(strayed);
            return;
        }
        self.foot = Some(line.lead_round_corners(other, self.sight.position));
        self.strayed = None;
        self.was_put = true;
    }

    fn other_stretch(
        &self,
        route: &Route,
        line: &Line,
        view: &View<'_>,
        before: Option<Foot>,
        moved: f64,
    ) -> Option<Foot> {
        let width = route.plan.width;
        let along = |other: &Foot| other.direction.dot(self.heading);
        let Some(foot) = self.foot else {
            if !route.leads_to_due_gate(view) {
                return None;
            }
            let search = Search {
                radius: width * 0.75,
                most_visits: MOST_VISITS,
                ..search_of_leg(route, view)
            };
            return line.nearest_where(&search, |other| along(other) > ALONG);
        };

        let is_off_the_road = foot.offset > width;
        let is_going_back = !self.was_put
            && before.is_some_and(|before| foot.distance < before.distance - moved / 2.0);
        if !is_off_the_road && !is_going_back {
            return None;
        }
        let mut search = Search { most_visits: MOST_VISITS, ..search_of_leg(route, view) };
        let longest = LONGEST_SHORTCUT * width + 4.0 * foot.offset;
        search.from = search.from.max(foot.distance - longest);
        search.to = search.to.min(foot.distance + longest);
        if search.from > search.to {
            return None;
        }
        if is_off_the_road {
            search.radius = (foot.offset / 2.0).min(width);
            let is_on_it = |other: &Foot| {
                along(other) > ALONG || (along(other) < -ALONG && other.offset < foot.offset / 4.0)
            };
            return line.nearest_where(&search, is_on_it);
        }
        // Where the leg runs both ways along one road, the racer may have turned early.
        search.radius = foot.offset + (foot.offset + width / 10.0).min(width / 4.0);
        line.nearest_where(&search, |other| along(other) > CLOSELY_ALONG)
    }

    /// A racer who is half a lap past a gate that is needed is on the way to it again.
    fn come_round_again(&mut self, route: &Route, line: &Line, view: &View<'_>) {
        let Some(foot) = self.foot else { return };
        let plan = &route.plan;
        let needed = route.pass_needed(&view.sight) as i64;
        let past = foot.distance - plan.mark(needed).distance;
        if !plan.repeats || past <= 0.0 {
            return;
        }
        let gates = route.course.gates().len() as i64;
        let lap = plan.mark(needed + gates).distance - plan.mark(needed).distance;
        if past > lap / 2.0 {
            let leg = plan.leg_at(foot.distance);
            let distance = plan.distance_in(leg - gates, plan.share_of(leg, foot.distance));
            self.foot = Some(line.foot_at(distance, self.sight.position));
            self.was_put = true;
        }
    }
}

fn distance_from_last_gate(route: &Route, sight: &Sight) -> f64 {
    let Some(last) = sight.last else { return f64::INFINITY };
    opening::distance_to(way_of(&route.course, last.index, last.via), sight.position)
}

/// The stretch from the last gate to the next, and on to the one after if gates may be skipped.
fn search_of_leg(route: &Route, view: &View<'_>) -> Search {
    let plan = &route.plan;
    let sight = &view.sight;
    let ahead = route.pass_ahead(sight);
    let end = plan.mark((ahead + 1).min(route.pass_needed(sight)) as i64);
    let to = end.distance + route.play(view, end);
    let from = if sight.passed > 0 {
        let start = plan.mark(sight.passed as i64 - 1);
        start.distance - route.play(view, start)
    } else if plan.repeats {
        plan.mark(-(route.course.gates().len() as i64)).distance / 2.0
    } else {
        0.0
    };
    Search::between(sight.position, from, to)
}

fn find_foot(
    route: &Route,
    line: &Line,
    view: &View<'_>,
    expected: f64,
    heading: DVec3,
) -> Option<Foot> {
    let width = route.plan.width;
    let position = view.sight.position;
    let mut search = Search { expected, pull: width / 2.0, heading, ..search_of_leg(route, view) };
    let in_leg = line.nearest(&search)?;
    let is_known = route.leads_on_from_last_gate(&view.sight);
    if !is_known {
        let has_joined = in_leg.offset <= width / 2.0 && route.leads_to_due_gate(view);
        return has_joined.then(|| line.lead_round_corners(in_leg, position));
    }
    let is_at_an_end = in_leg.distance <= search.from || in_leg.distance >= search.to;
    if in_leg.offset <= width && !is_at_an_end {
        return Some(line.lead_round_corners(in_leg, position));
    }

    // The racer may be behind the last gate, or past the due one.
    let gates = route.course.gates().len() as i64;
    let passed = view.sight.passed as i64;
    if route.plan.repeats {
        search.from = search.from.min(route.plan.mark(passed - gates / 2 - 1).distance);
        search.to = search.to.max(route.plan.mark(passed + gates / 2).distance);
    } else {
        search.from = 0.0;
        search.to = line.length();
    }
    search.radius = in_leg.offset.min(width);
    match line.nearest(&search) {
        Some(foot) => Some(line.lead_round_corners(foot, position)),
        // A run-up may come from anywhere.
        None if passed == 0 => None,
        None => Some(in_leg),
    }
}
