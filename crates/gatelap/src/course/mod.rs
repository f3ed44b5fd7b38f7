//! A course: gates in order, with rules and medal times, checked once when it is built.

mod builder;
mod checks;
mod facing;

use std::sync::{Arc, OnceLock};

use glam::DVec3;

pub use self::builder::CourseBuilder;
pub(crate) use self::checks::require;
use crate::{Fingerprint, Gate, Medals, RaceTime, Rules, route};

/// The most gates that one attempt can pass, laps included.
pub const MAX_PASSES: usize = 100_000;
/// The most alternatives that one gate can have.
pub const MAX_ALTERNATIVES: usize = 32;
/// The most points in the line of a road.
pub const MAX_ROAD_POINTS: usize = 100_000;

/// Where a restart puts the racer: the start line, or the beginning of the run-up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartLine {
    /// The racer's position.
    pub position: DVec3,
    /// The way the racer looks.
    pub facing: DVec3,
}

/// Why a course cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", gate.map(|index| format!("gate {index}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct CourseError {
    /// The gate at fault, counted from 0.
    pub gate: Option<usize>,
    /// The setting at fault, as a course file spells it: `medals.silver`, or `radius` for a gate.
    pub key: &'static str,
    /// What is wrong, and what would mend it.
    pub cause: String,
}

impl CourseError {
    pub(crate) fn at(key: &'static str, cause: impl Into<String>) -> Self {
        Self { gate: None, key, cause: cause.into() }
    }

    pub(crate) fn of_gate(self, index: usize) -> Self {
        Self { gate: Some(index), ..self }
    }
}

#[derive(Debug, PartialEq)]
struct Layout {
    id: String,
    gates: Vec<Gate>,
    rules: Rules,
    medals: Medals,
    start: Option<StartLine>,
    road: Vec<DVec3>,
    has_moving_gates: bool,
    longest: Option<RaceTime>,
    fingerprint: Fingerprint,
    route_cache: route::Cache,
    lap_cache: LapCache,
}

/// The courses of single laps, which are slow to make in the step that ends a lap.
#[derive(Debug, Default)]
struct LapCache {
    first: OnceLock<Course>,
    later: OnceLock<Course>,
}

/// It holds nothing but what follows from the rest of the course.
impl PartialEq for LapCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A course that is known to be valid. Clones share the same data.
#[derive(Clone, Debug, PartialEq)]
pub struct Course(Arc<Layout>);

impl Course {
    /// Begins a course. Records and rewards are kept under `id`.
    pub fn builder(id: impl Into<String>) -> CourseBuilder {
        CourseBuilder {
            id: id.into(),
            gates: Vec::new(),
            rules: Rules::default(),
            medals: Medals::default(),
            start: None,
            road: Vec::new(),
        }
    }

    /// A builder that holds this course, to make a variant of it.
    pub fn to_builder(&self) -> CourseBuilder {
        CourseBuilder {
            id: self.0.id.clone(),
            gates: self.gates().iter().map(|gate| gate.plan().clone()).collect(),
            rules: self.0.rules.clone(),
            medals: self.authored_medals(),
            start: self.0.start,
            road: self.0.road.clone(),
        }
    }

    /// The name that records and rewards are kept under.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The gates of one lap, in order.
    #[inline]
    pub fn gates(&self) -> &[Gate] {
        &self.0.gates
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The medal times, with bronze at the time limit unless it has its own.
    pub fn medals(&self) -> &Medals {
        &self.0.medals
    }

    /// The medal times without a bronze that only repeats the time limit.
    pub fn authored_medals(&self) -> Medals {
        let bronze = self.0.medals.bronze.filter(|&time| Some(time) != self.longest_time());
        Medals { bronze, ..self.0.medals }
    }

    /// The time limit, with every lap's extensions.
    pub fn longest_time(&self) -> Option<RaceTime> {
        self.0.longest
    }

    /// The gates of a lap that count in any order.
    pub(crate) fn free_gates(&self) -> std::ops::Range<usize> {
        let (rules, count) = (self.rules(), self.gates().len());
        match (rules.any_order, rules.is_circuit()) {
            (false, _) => 0..0,
            (true, true) => 1..count,
            (true, false) => usize::from(rules.countdown.is_none())..count - 1,
        }
    }

    /// The authored start, if there is one.
    pub fn start(&self) -> Option<StartLine> {
        self.0.start
    }

    /// The authored line of the road, for one lap. It is empty if there is none.
    pub fn road(&self) -> &[DVec3] {
        &self.0.road
    }

    /// Whether any gate or alternative has a [`Motion`](crate::Motion).
    pub fn has_moving_gates(&self) -> bool {
        self.0.has_moving_gates
    }

    /// The first gate that is scripted. It may have an alternative that is not.
    pub fn first_scripted_gate(&self) -> Option<usize> {
        self.gates().iter().position(Gate::is_scripted)
    }

    /// Whether the two are the same in all but their roads, which no attempt reads.
    pub(crate) fn is_raced_like(&self, other: &Self) -> bool {
        self.id() == other.id()
            && self.gates() == other.gates()
            && self.rules() == other.rules()
            && self.medals() == other.medals()
            && self.start() == other.start()
    }

    /// The course that one lap of this circuit is judged on, with no limit and no medals. Only the
    /// first lap keeps a countdown.
    pub(crate) fn one_lap(&self, is_first: bool) -> Self {
        let LapCache { first, later } = &self.0.lap_cache;
        let known = if is_first { first } else { later };
        known.get_or_init(|| self.make_lap(is_first)).clone()
    }

    fn make_lap(&self, is_first: bool) -> Self {
        let rules = Rules {
            laps: 1,
            circuit: true,
            countdown: self.rules().countdown.filter(|_| is_first),
            time_limit: None,
            ..self.rules().clone()
        };
        let plans: Vec<_> = self.gates().iter().map(|gate| gate.plan().clone()).collect();
        Self(Arc::new(Layout {
            id: self.0.id.clone(),
            gates: self.0.gates.clone(),
            fingerprint: Fingerprint::of(&plans, &rules, self.0.start),
            rules,
            medals: Medals::default(),
            start: self.0.start,
            road: Vec::new(),
            has_moving_gates: self.0.has_moving_gates,
            longest: None,
            route_cache: route::Cache::default(),
            lap_cache: LapCache::default(),
        }))
    }

    pub(crate) fn route_cache(&self) -> &route::Cache {
        &self.0.route_cache
    }

    /// Identifies the geometry and rules.
    pub fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint
    }

    /// How many gates a whole attempt passes: every lap's, and on a circuit the first once more.
    pub fn passes(&self) -> usize {
        self.gates().len() * self.rules().laps as usize + usize::from(self.rules().is_circuit())
    }

    /// The gate that is due after `passed` gates, until the last has been passed.
    pub fn gate_after(&self, passed: usize) -> Option<&Gate> {
        (passed < self.passes()).then(|| &self.gates()[passed % self.gates().len()])
    }

    /// The timed route: the centre of each gate passed, after the start line if there is a countdown.
    pub fn route(&self) -> impl Iterator<Item = DVec3> + '_ {
        let start = self.start().filter(|_| self.rules().countdown.is_some());
        let centres = self.gates().iter().map(Gate::centre).cycle().take(self.passes());
        start.map(|start| start.position).into_iter().chain(centres)
    }

    /// The length of the [route](Self::route) in metres.
    pub fn length(&self) -> f64 {
        self.route().zip(self.route().skip(1)).map(|(from, to)| from.distance(to)).sum()
    }
}
