//! Ranks several racers on one course, and gives the gaps between them.
//!
//! Take a [`Standing`] from each racer's [`Timekeeper`](crate::timekeeper::Timekeeper::snapshot),
//! and hand them to [`order`] and [`gap`].

pub(crate) mod trail;

use std::cmp::Ordering;

use self::trail::{Entry, Trail};
use crate::route::{Route, Spot, View};
use crate::{Attempt, Phase, RaceTime};

/// The groups of a field, leaders first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Finished,
    Racing,
    Waiting,
    Out,
}

/// How one racer stands at one instant. It is cheap to make and to clone.
#[derive(Clone, Debug)]
pub struct Standing {
    group: Group,
    clock: RaceTime,
    penalty: RaceTime,
    /// The clock at the last gate.
    last_split: RaceTime,
    route: Route,
    /// For a racer who is out, it is the furthest that they got.
    spot: Spot,
    trail: Trail,
}

impl Standing {
    pub(crate) fn new(attempt: &Attempt, route: Route, spot: Spot, trail: Trail) -> Self {
        let group = match attempt.phase() {
            Phase::Finished => Group::Finished,
            Phase::Racing => Group::Racing,
            Phase::Ended(_) => Group::Out,
            _ => Group::Waiting,
        };
        Self {
            group,
            clock: attempt.clock(),
            penalty: attempt.surcharge(),
            last_split: attempt.splits().last().copied().unwrap_or_default(),
            route,
            spot,
            trail,
        }
    }

    /// The standing of an attempt that has not been followed.
    pub(crate) fn found(attempt: &Attempt, route: Route) -> Self {
        let spot = Spot::found(&route, &View::of(attempt), None);
        Self::new(attempt, route, spot, Trail::default())
    }

    /// Whether the racer has finished.
    pub fn has_finished(&self) -> bool {
        self.group == Group::Finished
    }

    /// Whether the racer's attempt ended without a finish.
    pub fn is_out(&self) -> bool {
        self.group == Group::Out
    }

    /// The metres along the racer's own route. For one who is out it is the furthest that they got.
    pub fn distance(&self) -> f64 {
        if self.has_finished() { self.route.length() } else { self.spot.distance }
    }

    fn key_on(&self, route: &Route) -> Key {
        if self.has_finished() {
            return Key { group: self.group, time: self.clock, leg: 0, distance: 0.0 };
        }
        let spot = self.spot.moved_to(&self.route, route);
        let passed = spot.sight.passed;
        // Round a circuit of one gate with no known road, only the time since the line says
        // anything.
        let has_no_length =
            passed > 0 && route.distance_at_pass(passed) == route.distance_at_pass(passed - 1);
        let distance = if has_no_length && !spot.is_on_line {
            (self.clock - self.last_split).seconds()
        } else if spot.distance.is_finite() {
            spot.distance
        } else {
            f64::NEG_INFINITY
        };
        Key { group: self.group, time: RaceTime::ZERO, leg: spot.leg, distance }
    }

    fn latest(&self) -> Entry {
        Entry { distance: self.distance(), seconds: (self.clock - self.penalty).seconds() }
    }
}

/// What racers are sorted by.
#[derive(Clone, Copy)]
struct Key {
    group: Group,
    time: RaceTime,
    leg: i64,
    distance: f64,
}

impl Key {
    /// The racer in front is less.
    fn compare(&self, other: &Self) -> Ordering {
        let by_time = (self.group, self.time).cmp(&(other.group, other.time));
        by_time.then(other.leg.cmp(&self.leg)).then(other.distance.total_cmp(&self.distance))
    }
}

/// The route that a field is measured on: the first from the best source.
fn common_route<'a>(field: impl IntoIterator<Item = &'a Standing>) -> Option<&'a Route> {
    let routes = field.into_iter().map(|standing| &standing.route);
    routes.reduce(|best, route| if route.source() > best.source() { route } else { best })
}

/// The indices of `field`, leader first.
///
/// Finishers come first, by time. Then come those still racing, by their progress along the route;
/// those who have yet to start; and last those who are out, by how far they got. Ties keep their
/// order. Racers who have learned different routes are all measured on one of them.
pub fn order(field: &[Standing]) -> Vec<usize> {
    let Some(route) = common_route(field) else { return Vec::new() };
    let keys: Vec<Key> = field.iter().map(|standing| standing.key_on(route)).collect();
    let mut indices: Vec<usize> = (0..field.len()).collect();
    indices.sort_by(|&a, &b| keys[a].compare(&keys[b]));
    indices
}

/// How far `racer` is behind `other`: negative when ahead. There is no gap unless each of them is
/// racing or has finished.
///
/// While both race, it is how long ago the one in front was where the other is now. Against a
/// finisher it is the difference between their clocks at that place, with penalties, so that it
/// ends as the difference between their times.
pub fn gap(racer: &Standing, other: &Standing) -> Option<RaceTime> {
    if racer.group > Group::Racing || other.group > Group::Racing {
        return None;
    }
    let route = common_route([racer, other])?;
    if racer.key_on(route).compare(&other.key_on(route)).is_lt() {
        return Some(RaceTime::ZERO - gap_to_leader(other, racer));
    }
    Some(gap_to_leader(racer, other))
}

fn gap_to_leader(chaser: &Standing, leader: &Standing) -> RaceTime {
    if chaser.has_finished() {
        return chaser.clock - leader.clock;
    }
    let place = chaser.spot.moved_to(&chaser.route, &leader.route);
    let latest = leader.latest();
    let came_by = leader.trail.seconds_at(place.distance, latest);
    if leader.has_finished() {
        return chaser.clock - leader.penalty - RaceTime::from_seconds(came_by);
    }
    RaceTime::from_seconds((latest.seconds - came_by).max(0.0))
}

/// The indices of `attempts`, leader first, as [`order`] gives them.
///
/// It measures along the course's road, or else along the straight legs. An attempt knows only
/// where its racer is now, so timekeepers rank better: they learn the road, and follow the racer.
pub fn rank<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> Vec<usize> {
    let standing_of =
        |attempt: &Attempt| Standing::found(attempt, Route::of_course(attempt.course()));
    let field: Vec<Standing> = attempts.into_iter().map(standing_of).collect();
    order(&field)
}
