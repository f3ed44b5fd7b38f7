//! The line that the road takes between the gates. Progress is distance along it.
//!
//! A route comes from the course's [road](crate::Course::road), or else from a run, or else from
//! the straight legs between the gates. It never changes a time.
//!
//! ```
//! use gatelap::route::{Route, Source};
//! use gatelap::{Course, DVec3, GatePlan};
//!
//! // The road runs out for 100 m, and comes back 40 m to the side.
//! let corners = [[0.0, 0.0], [100.0, 0.0], [100.0, 40.0], [0.0, 40.0]];
//! let road = corners.map(|[x, z]| DVec3::new(x, 0.0, z));
//! let course = Course::builder("hairpin")
//!     .gate(GatePlan::ring(road[0], 5.0).facing(DVec3::X))
//!     .gate(GatePlan::ring(road[3], 5.0).facing(DVec3::NEG_X))
//!     .road(road.to_vec())
//!     .build()?;
//! let route = Route::of_course(&course);
//! assert_eq!((route.source(), route.length()), (Source::Road, 240.0));
//! # Ok::<(), gatelap::CourseError>(())
//! ```

mod follower;
mod lay;
mod learn;
mod line;
mod measure;
mod meetings;
mod opening;
mod plan;
mod replay;
mod road;
mod search;
mod sight;
mod spot;
mod tidy;

use std::sync::{Arc, OnceLock};

use glam::DVec3;

pub(crate) use self::follower::Follower;
pub use self::lay::{LaidGate, LayError, lay_gates};
pub(crate) use self::learn::passes_of;
pub(crate) use self::line::{Line, nearest_between};
use self::plan::Plan;
pub(crate) use self::replay::{Detail, Sample};
pub(crate) use self::sight::{Odometer, Sight, View};
pub(crate) use self::spot::{Reading, Spot};
pub(crate) use self::tidy::tidy_points;
use crate::ghost::Ghost;
use crate::{Course, Gate, Grid, Pass};

/// The way that a road runs at a gate is taken over this many metres to each side.
const DIRECTION_REACH: f64 = 0.5;

/// Where a route comes from. A better source compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The straight legs between the gates.
    Legs,
    /// The ghost of a run.
    Run,
    /// The course's own road.
    Road,
}

impl Source {
    /// `legs`, `run` or `road`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Legs => "legs",
            Self::Run => "run",
            Self::Road => "road",
        }
    }
}

/// Why a course's road cannot be its route. Gates are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoadProblem {
    /// All of its points are in one place.
    #[error("the route is not used, because it has no length")]
    NoLength,
    /// It never comes within the gate's own width of the opening.
    #[error("the route is not used, because it does not come near gate {0}")]
    FarFromGate(usize),
    /// It comes by the gate, but not after the one before, whichever way it is driven.
    #[error("the route is not used, because it does not reach gate {0} after the gate before")]
    OutOfOrder(usize),
    /// It comes by the gates so often that matching them would take too long.
    #[error("the route is not used, because it comes by the gates too many times to match them")]
    TooTangled,
}

impl RoadProblem {
    /// The gate at fault, if there is one.
    pub fn gate(self) -> Option<usize> {
        match self {
            Self::FarFromGate(gate) | Self::OutOfOrder(gate) => Some(gate),
            Self::NoLength | Self::TooTangled => None,
        }
    }
}

/// Where a course's road comes by a gate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadPlace {
    /// The point of the road.
    pub position: DVec3,
    /// The unit direction in which the road is driven there.
    pub direction: DVec3,
}

/// Where a course keeps its own route, so that it is worked out once for all of its racers.
#[derive(Debug, Default)]
pub(crate) struct Cache(OnceLock<Arc<Plan>>);

/// It holds nothing but what follows from the rest of the course.
impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A line along a course, with a place on it for each gate. Clones share the same data.
#[derive(Clone, Debug)]
pub struct Route {
    course: Course,
    plan: Arc<Plan>,
}

impl Route {
    /// The course's road if it can be used, and otherwise the straight legs.
    pub fn of_course(course: &Course) -> Self {
        let plan = course.route_cache().0.get_or_init(|| {
            let plan = if course.road().is_empty() {
                Plan::of_legs(course)
            } else {
                road::tie(course).unwrap_or_else(|problem| Plan {
                    road_problem: Some(problem),
                    ..Plan::of_legs(course)
                })
            };
            Self::with_run_up(course, plan, None).plan
        });
        Self { course: course.clone(), plan: Arc::clone(plan) }
    }

    /// The course's road if it can be used, or else the line of the first of `runs` that was made
    /// on this course, or else the straight legs.
    pub fn choose<'a>(course: &Course, runs: impl IntoIterator<Item = &'a Ghost>) -> Self {
        let own = Self::of_course(course);
        if own.source() == Source::Road {
            return own;
        }
        for run in runs {
            if run.fingerprint() == course.fingerprint()
                && let Some(learned) = Self::of_run(course, run)
            {
                return learned;
            }
        }
        own
    }

    /// The line of a run that has a split for each gate of the course.
    pub(crate) fn of_run(course: &Course, run: &Ghost) -> Option<Self> {
        let road_problem = Self::of_course(course).road_problem();
        let plan = Plan { road_problem, ..learn::learn(course, run)? };
        Some(Self::with_run_up(course, plan, Some(run.pose_at(0.0).position)))
    }

    /// With a countdown the race begins on the grid, and not at the first gate.
    fn with_run_up(course: &Course, plan: Plan, run_began: Option<DVec3>) -> Self {
        let mut route = Self { course: course.clone(), plan: Arc::new(plan) };
        let grid = course.start().map(|start| start.position).or(run_began);
        let Some(position) = grid.filter(|_| course.rules().countdown.is_some()) else {
            return route;
        };
        if Grid::at(course, position) != Grid::Behind {
            return route;
        }
        let view = View::in_order(course, position, 0);
        let run_up = -Follower::start(&route, &view).distance(&route);
        if let Some(plan) = Arc::get_mut(&mut route.plan) {
            plan.origin -= run_up.max(0.0);
        }
        route
    }

    /// The same line for a course with the same fingerprint.
    pub(crate) fn lent_to(&self, course: &Course) -> Option<Self> {
        let fits = self.course.fingerprint() == course.fingerprint();
        fits.then(|| Self { course: course.clone(), plan: Arc::clone(&self.plan) })
    }

    /// The course.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Where the line comes from.
    pub fn source(&self) -> Source {
        self.plan.source
    }

    /// Why the course's road is not used, if it has one that is not.
    pub fn road_problem(&self) -> Option<RoadProblem> {
        self.plan.road_problem
    }

    /// The length of the whole race in metres: every lap, and with a countdown the way from the
    /// grid.
    pub fn length(&self) -> f64 {
        self.distance_at_pass(self.course.passes() - 1)
    }

    /// The metres from the start to the gate that is passed after `passed` others.
    pub fn distance_at_pass(&self, passed: usize) -> f64 {
        let pass = passed.min(self.course.passes() - 1);
        self.plan.mark(pass as i64).distance - self.plan.origin
    }

    /// The line of the first lap, from the first gate to the finish. On a course that is no circuit
    /// it begins at the grid, if there is a countdown and the line goes back so far.
    pub fn points(&self) -> Vec<DVec3> {
        let last = self.course.gates().len() - usize::from(!self.plan.repeats);
        let Some(line) = &self.plan.line else {
            return (0..=last).map(|pass| self.centre_of_pass(pass)).collect();
        };
        let from = if self.plan.repeats { 0.0 } else { self.plan.origin };
        line.points_between(from, self.plan.mark(last as i64).distance)
    }

    /// The line to a gate from the one before it, in the first lap. It is empty for the first gate
    /// of a course that is no circuit, and for a gate that the course does not have.
    pub fn leg_points(&self, gate: usize) -> Vec<DVec3> {
        let Some(before) = self.pass_before(gate) else { return Vec::new() };
        match &self.plan.line {
            Some(line) => {
                let marks = &self.plan.marks;
                line.points_between(marks[before].distance, marks[before + 1].distance)
            }
            None => vec![self.centre_of_pass(before), self.centre_of_pass(before + 1)],
        }
    }

    /// The openings that the line to a gate joins.
    pub(crate) fn ends_of_leg(&self, gate: usize) -> Option<[&Gate; 2]> {
        let before = self.pass_before(gate)?;
        let marks = [self.plan.marks[before], self.plan.marks[before + 1]];
        Some(marks.map(|mark| sight::way_of(&self.course, mark.index, mark.via)))
    }

    fn pass_before(&self, gate: usize) -> Option<usize> {
        match self.first_pass_of(gate)? {
            0 if self.plan.repeats => Some(self.course.gates().len() - 1),
            pass => pass.checked_sub(1),
        }
    }

    fn centre_of_pass(&self, pass: usize) -> DVec3 {
        self.course.gates()[self.plan.mark(pass as i64).index].centre()
    }

    /// Where the course's own road comes by a gate: `via` is 0 for the gate itself, and from 1 for
    /// its alternatives. There is no place without such a road, or for an opening that is far from
    /// it.
    pub fn place_of(&self, gate: usize, via: usize) -> Option<RoadPlace> {
        let line = self.plan.line.as_ref().filter(|_| self.source() == Source::Road)?;
        let way = self.course.gates().get(gate)?.ways().nth(via)?;
        let pass = self.first_pass_of(gate)?;
        let mark = self.plan.marks[pass];
        let mut distance = mark.distance;
        if mark.via != via {
            let from = self.plan.mark(pass as i64 - 1).distance.min(distance - self.plan.width);
            let to = self.plan.mark(pass as i64 + 1).distance.max(distance + self.plan.width);
            let mut search = search::Search::between(way.centre(), from, to);
            search.radius = way.shape().width() / 2.0 + meetings::reach_of(way);
            distance = line.nearest(&search)?.distance;
        }
        let direction = line.direction_at(distance, DIRECTION_REACH);
        Some(RoadPlace { position: line.point_at(distance), direction })
    }

    /// Which of a gate's openings the line goes through, as `via` counts them.
    pub(crate) fn via_at(&self, gate: usize) -> Option<usize> {
        Some(self.plan.marks[self.first_pass_of(gate)?].via)
    }

    fn first_pass_of(&self, gate: usize) -> Option<usize> {
        if self.plan.marks.get(gate).is_some_and(|mark| mark.index == gate) {
            return Some(gate);
        }
        self.plan.marks.iter().position(|mark| mark.index == gate)
    }

    /// How wide the road is taken to be.
    pub(crate) fn width(&self) -> f64 {
        self.plan.width
    }

    /// Whether a distance on one route is the same place on the other.
    pub(crate) fn measures_like(&self, other: &Self) -> bool {
        self.plan.key == other.plan.key && self.plan.origin == other.plan.origin
    }

    /// Whether the two are one route, and not just alike.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.plan, &other.plan)
    }

    /// Follows a run that made those passes, and returns its distance at each sample.
    pub(crate) fn follow_run(
        &self,
        run: &Ghost,
        passes: &[Pass],
        detail: Detail,
    ) -> Vec<(Sample, f64)> {
        let mut follower: Option<Follower> = None;
        let mut distances = Vec::new();
        for sample in replay::samples(run, detail) {
            let view = View::of_sample(&sample, passes);
            let next = match &follower {
                Some(follower) => follower.moved_to(self, &view),
                None => Follower::start(self, &view),
            };
            distances.push((sample, next.distance(self)));
            follower = Some(next);
        }
        distances
    }
}
