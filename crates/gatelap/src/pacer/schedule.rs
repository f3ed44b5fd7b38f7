//! When a rival was at each distance along a route.

use crate::ghost::Ghost;
use crate::route::{Detail, Route, Spot};
use crate::{Pass, RaceTime};

/// A rival who took longer than this many seconds over [`DWELL_METRES`] to each side stood still.
const DWELL_SECONDS: f64 = 0.1;
const DWELL_METRES: f64 = 0.03;
/// The two ends of a stretch that the rival drove again are known to within this many metres.
const SETBACK_MARGIN: f64 = 1.0;

/// Where the racer is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub distance: f64,
    pub passed: usize,
    pub is_on_line: bool,
}

impl From<&Spot> for Place {
    fn from(spot: &Spot) -> Self {
        let passed = spot.sight.passed + usize::from(spot.sight.is_past_the_line);
        Self { distance: spot.distance, passed, is_on_line: spot.is_on_line }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    seconds: f64,
    /// The furthest that the rival had got by then.
    reached: f64,
    /// The least distance that the rival had from then on.
    left: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// There is always at least one.
    entries: Vec<Entry>,
    /// When the rival reached each gate, and its clock there.
    arrivals: Vec<f64>,
    splits: Vec<f64>,
}

impl Schedule {
    pub fn of_run(route: &Route, run: &Ghost, passes: &[Pass]) -> Self {
        let followed = route.follow_run(run, passes, Detail::Fine);
        let places = followed.iter().map(|(sample, distance)| (sample.seconds, *distance));
        let arrivals = run.arrivals().map(RaceTime::seconds).collect();
        let splits = run.splits().iter().map(|split| split.seconds()).collect();
        Self::new(places, arrivals, splits)
    }

    /// Keeps one speed from each gate to the next.
    pub fn of_splits(route: &Route, splits: Vec<f64>) -> Self {
        let at_gates = splits.iter().enumerate();
        let places = at_gates.map(|(pass, &seconds)| (seconds, route.distance_at_pass(pass)));
        Self::new([(0.0, 0.0)].into_iter().chain(places), splits.clone(), splits.clone())
    }

    fn new(places: impl Iterator<Item = (f64, f64)>, arrivals: Vec<f64>, splits: Vec<f64>) -> Self {
        let mut entries = Vec::new();
        let mut reached = f64::NEG_INFINITY;
        for (seconds, distance) in places {
            reached = reached.max(distance);
            entries.push(Entry { seconds, reached, left: distance });
        }
        let mut left = f64::INFINITY;
        for entry in entries.iter_mut().rev() {
            left = left.min(entry.left);
            entry.left = left;
        }
        Self { entries, arrivals, splits }
    }

    /// The rival's final time.
    pub fn total(&self) -> f64 {
        self.splits.last().copied().unwrap_or_default()
    }

    /// When the rival had been on that leg for so many seconds. There is no time after its finish.
    pub fn time_in_leg(&self, passed: usize, seconds_in_leg: f64) -> Option<f64> {
        let end = *self.arrivals.get(passed)?;
        let began = if passed == 0 { 0.0 } else { self.arrivals[passed - 1] };
        Some((began + seconds_in_leg).min(end))
    }

    /// How far the rival had got by then.
    pub fn distance_at(&self, seconds: f64) -> f64 {
        self.entry_at(seconds).reached
    }

    fn entry_at(&self, seconds: f64) -> Entry {
        let after = self.entries.partition_point(|entry| entry.seconds < seconds);
        self.entries[after.min(self.entries.len() - 1)]
    }

    /// Whether at that time the rival was on a stretch that it drove again, with that distance in
    /// it.
    fn was_set_back(&self, seconds: f64, distance: f64) -> bool {
        let Entry { reached, left, .. } = self.entry_at(seconds);
        let stretch = left - SETBACK_MARGIN..=reached + SETBACK_MARGIN;
        reached - left > SETBACK_MARGIN && stretch.contains(&distance)
    }

    /// The rival's clock at the racer's place. Where the rival stood still or came by more than
    /// once, it is the clock nearest to the racer's own pace, so the rival's own run has no gap.
    pub fn clock_at(&self, route: &Route, place: Place, seconds_in_leg: f64) -> Option<f64> {
        let Place { mut distance, passed, is_on_line } = place;
        let likely = self.time_in_leg(passed, seconds_in_leg)?;
        if !is_on_line && passed > 0 {
            // A road that is not known may lead away from the next gate at first.
            distance = distance.max(route.distance_at_pass(passed - 1));
        }
        if self.was_set_back(likely, distance) {
            return Some(likely + self.penalty_after(passed));
        }
        let mut first = self.time_when(distance - DWELL_METRES, Edge::Reached);
        let mut last = self.time_when(distance + DWELL_METRES, Edge::Left);
        if last - first < DWELL_SECONDS {
            first = self.time_when(distance, Edge::Reached);
            last = self.time_when(distance, Edge::Left);
        }
        Some(likely.max(first).min(last) + self.penalty_after(passed))
    }

    fn penalty_after(&self, passed: usize) -> f64 {
        if passed == 0 { 0.0 } else { self.splits[passed - 1] - self.arrivals[passed - 1] }
    }

    fn time_when(&self, distance: f64, edge: Edge) -> f64 {
        let after = match edge {
            Edge::Reached => self.entries.partition_point(|entry| entry.reached < distance),
            Edge::Left => self.entries.partition_point(|entry| entry.left <= distance),
        };
        if after == 0 {
            return self.entries[0].seconds;
        }
        let earlier = self.entries[after - 1];
        let Some(later) = self.entries.get(after) else { return earlier.seconds };
        let share = match edge {
            Edge::Reached => (distance - earlier.reached) / (later.reached - earlier.reached),
            Edge::Left => (distance - earlier.left) / (later.left - earlier.left),
        };
        earlier.seconds + (later.seconds - earlier.seconds) * share
    }
}

/// The first or the last time that the rival was at a distance.
#[derive(Clone, Copy)]
enum Edge {
    Reached,
    Left,
}
