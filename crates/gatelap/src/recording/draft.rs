//! From a take to a route and gates that its run is known to pass.

use glam::DVec3;

use super::author::{RetimeError, ghost_of_run, splits_reached};
use super::circuit::{Laps, complete_lap, laps_of};
use super::curve::{self, Knot};
use super::gates::Layer;
use super::manner::Gait;
use super::run::Run;
use super::take::{Arrival, Sample, Take};
use crate::ghost::Ghost;
use crate::layout::{self, Rule};
use crate::route::{Line, tidy_points};
use crate::{Course, CourseBuilder, GatePlan, Rules, Shape};

/// A run has to get this many racer lengths from its spawn, and last this many seconds.
const SHORTEST_LENGTHS: f64 = 4.0;
const SHORTEST_SECONDS: f64 = 1.0;
/// A last attempt that is shorter than this share of the one before is only the roll after a reload.
const LEAST_SHARE_OF_EARLIER: f64 = 0.25;
/// The route keeps within this share of the racer's height, or of a flier's length, of the run.
const CLOSE_TO_RUN: f64 = 0.1;
const CLOSE_TO_FLIGHT: f64 = 0.25;
/// A step may last this many seconds at top speed, as in a slow frame, and not be a teleport.
const LONGEST_STEP_SECONDS: f64 = 0.25;

/// Whether a course ends where it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The first gate is also the finish.
    Circuit,
    /// It runs from one place to another.
    Stage,
}

/// What the author has said about the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wishes {
    /// If there is none, the run shows which it is.
    pub layout: Option<Layout>,
    /// How many laps a circuit should have.
    pub laps: u32,
}

impl Default for Wishes {
    fn default() -> Self {
        Self { layout: None, laps: 1 }
    }
}

/// Why no course can be made of a take.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TakeError {
    /// The racer never set off.
    #[error("the racer did not move")]
    StoodStill,
    /// The run was over too soon.
    #[error(
        "the run is too short; play for over a second, and go more than 4 times the racer's length"
    )]
    TooShort,
    /// A circuit was asked for.
    #[error("a circuit was asked for, and the run does not come back to its start")]
    NotClosed,
    /// The run is too tangled.
    #[error(
        "the run does not go cleanly through gate {0}; play again, and keep going forwards there"
    )]
    Tangled(usize),
    /// The gates do not make a course.
    #[error("its gates do not make a course ({0})")]
    NoCourse(String),
}

/// A course as it was found in a take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draft {
    /// Whether it is a circuit or a stage.
    pub layout: Layout,
    /// The laps that were wished for, or as many as the run drove if that is fewer.
    pub laps: u32,
    /// The gates in running order. Each has a facing.
    pub gates: Vec<GatePlan>,
    /// Whether most gates were sized to the road. The others are sized to the racer.
    pub has_road: bool,
    /// The route. On a circuit its last point is its first.
    pub route: Vec<Knot>,
    /// The route's length in metres.
    pub length: f64,
    /// How the racer gets about.
    pub gait: Gait,
    /// The axis of the racer that points the way that it goes, if there is one.
    pub nose: Option<DVec3>,
    /// A [`Rules::max_step`] that the racer's own speed never reaches. It is at least the default.
    pub max_step: f64,
    /// How many respawns and other teleports the run has.
    pub teleports: usize,
    /// The run fell off the level, and the course ends before the fall.
    pub ends_in_fall: bool,
    /// The metres that were added to a lap which stopped short of the line.
    pub added_metres: f64,
    samples: Vec<Sample>,
    animation: Vec<u8>,
}

impl Take {
    /// Finds a course in the latest attempt that went anywhere.
    pub fn draft(&self, wishes: Wishes) -> Result<Draft, TakeError> {
        let mut run = self.best_run()?;
        let is_asked_for = wishes.layout == Some(Layout::Circuit);
        let mut laps = None;
        let mut added_metres = 0.0;
        if wishes.layout != Some(Layout::Stage) {
            laps = laps_of(&run, is_asked_for);
            if laps.is_none()
                && let Some((completed, metres)) = complete_lap(&mut run, is_asked_for)
            {
                laps = Some(completed);
                added_metres = metres;
            }
        }
        if is_asked_for && laps.is_none() {
            return Err(TakeError::NotClosed);
        }
        let mut draft = Draft::of(&run, laps.as_ref(), wishes)?;
        draft.added_metres = added_metres;
        draft.animation = self.animation.clone();
        draft.mend()?;
        Ok(draft)
    }

    /// Whether the attempt under way has driven all its laps, so that the recording can end.
    pub fn has_closed_laps(&self, wishes: Wishes) -> bool {
        let attempts = super::attempts::split(self.samples(), self.racer_length());
        let Some(run) = attempts.last().and_then(|attempt| Run::of(self, attempt)) else {
            return false;
        };
        if wishes.layout == Some(Layout::Stage) {
            return false;
        }
        let laps = laps_of(&run, wishes.layout == Some(Layout::Circuit));
        laps.is_some_and(|laps| laps.is_certain && laps.crossings.len() > wishes.laps as usize)
    }

    fn best_run(&self) -> Result<Run<'_>, TakeError> {
        let mut best: Result<Run<'_>, TakeError> = Err(TakeError::StoodStill);
        for attempt in super::attempts::split(self.samples(), self.racer_length()) {
            let Some(run) = Run::of(self, &attempt) else { continue };
            match &best {
                Ok(earlier) => {
                    let is_roll = !earlier.ends_in_fall
                        && run.way.length() < LEAST_SHARE_OF_EARLIER * earlier.way.length();
                    if is_long_enough(&run) && !is_roll {
                        best = Ok(run);
                    }
                }
                Err(_) if is_long_enough(&run) => best = Ok(run),
                Err(_) => best = Err(TakeError::TooShort),
            }
        }
        best
    }
}

impl Draft {
    /// The gates, the route and the rules, ready to be built or added to.
    pub fn builder(&self, id: &str) -> CourseBuilder {
        let rules = Rules {
            circuit: self.layout == Layout::Circuit,
            laps: self.laps,
            max_step: self.max_step,
            ..Rules::default()
        };
        let road = curve::points_of(&self.route);
        Course::builder(id).gates(self.gates.clone()).rules(rules).road(road)
    }

    /// The run as a ghost on that course. It keeps some run-up and run-out for [`retime`](super::retime).
    pub fn author_ghost(&self, course: &Course, category: &str) -> Result<Ghost, RetimeError> {
        ghost_of_run(&self.samples, &self.animation, course, category)
    }

    fn of(run: &Run<'_>, laps: Option<&Laps>, wishes: Wishes) -> Result<Self, TakeError> {
        let manner = &run.manner;
        let route = route_of(run, laps);
        if route.length() < manner.length {
            return Err(TakeError::TooShort);
        }
        let crossings = laps.map_or(&[][..], |laps| &laps.crossings);
        let line_crossings = crossings.iter().map(|&distance| run.way.point_at(distance)).collect();
        let layer = Layer {
            run,
            route: &route,
            is_closed: laps.is_some(),
            line_crossings,
            usual_width: run.usual_road_width(),
            footholds: run.footholds(),
        };
        let laid = layer.lay();
        let tolerance = match manner.gait {
            Gait::Flies => CLOSE_TO_FLIGHT * manner.length,
            _ => CLOSE_TO_RUN * manner.height.max(manner.length / 4.0),
        };
        let longest_step = (LONGEST_STEP_SECONDS * manner.top_speed).ceil();
        Ok(Self {
            layout: if laps.is_some() { Layout::Circuit } else { Layout::Stage },
            laps: wishes.laps.min(crossings.len().saturating_sub(1) as u32).max(1),
            gates: laid.gates,
            has_road: laid.has_road,
            route: curve::fit(&route, tolerance),
            length: route.length(),
            gait: manner.gait,
            nose: nose_of(run),
            max_step: longest_step.max(Rules::default().max_step),
            teleports: run.samples[1..].iter().filter(|it| it.arrival != Arrival::Moved).count(),
            ends_in_fall: run.ends_in_fall && laps.is_none(),
            added_metres: 0.0,
            samples: run.samples.clone(),
            animation: Vec::new(),
        })
    }

    /// Takes out or narrows gates until the layout has no fault and the run finishes it.
    fn mend(&mut self) -> Result<(), TakeError> {
        const MOST_NARROWINGS: usize = 8;
        let mut narrowings = 0;
        loop {
            let course = self.builder("draft").build();
            let course = course.map_err(|error| TakeError::NoCourse(error.to_string()))?;
            let reached = splits_reached(&self.samples, &course);
            let fault = layout::survey(&course).into_iter().find(|finding| finding.is_fault());
            let gate = match &fault {
                _ if reached < course.passes() => reached % self.gates.len(),
                Some(fault) => fault.gate,
                None => return Ok(()),
            };
            let is_overlap = fault.is_some_and(|fault| fault.rule == Rule::Overlap);
            if self.can_do_without(gate) {
                self.gates.remove(gate);
            } else if reached < course.passes() {
                return Err(TakeError::Tangled(gate));
            } else if is_overlap && narrowings < MOST_NARROWINGS {
                narrowings += 1;
                narrow(&mut self.gates[gate]);
            } else {
                // The course can be raced, and a check will name what is left.
                return Ok(());
            }
        }
    }

    fn can_do_without(&self, gate: usize) -> bool {
        match self.layout {
            Layout::Circuit => gate > 0 && self.gates.len() > 2,
            Layout::Stage => gate > 0 && gate + 1 < self.gates.len(),
        }
    }
}

fn narrow(gate: &mut GatePlan) {
    const SHARE: f64 = 0.8;
    match &mut gate.shape {
        Shape::Ring { radius } => *radius *= SHARE,
        Shape::Rectangle { width, .. } => *width *= SHARE,
        _ => {}
    }
}

fn is_long_enough(run: &Run<'_>) -> bool {
    let first = run.samples[0];
    let last = run.samples[run.samples.len() - 1];
    let far_enough = SHORTEST_LENGTHS * run.manner.length;
    last.seconds - first.seconds > SHORTEST_SECONDS
        && run.way.points().any(|point| point.distance(first.position) > far_enough)
}

/// The way of the whole stage or of the first lap, without its mishaps.
fn route_of(run: &Run<'_>, laps: Option<&Laps>) -> Line {
    let manner = &run.manner;
    // A jump over a thin wall must not be taken for a mishap.
    let width = if manner.gait == Gait::Jumps { manner.length } else { 3.0 * manner.length };
    let Some(laps) = laps else {
        return tidy_points(&Vec::from_iter(run.way.points()), DVec3::ZERO, width);
    };
    let [from, to] = [laps.crossings[0], laps.crossings[1]];
    let heading = run.way.direction_at(from, manner.length);
    let lap = tidy_points(&run.way.points_between(from, to), heading, width);
    joined_up(&lap, manner.length).repeating()
}

/// A lap ends beside its beginning, so its last stretch is eased across to there.
fn joined_up(lap: &Line, racer_length: f64) -> Line {
    const EASED_IN_GAPS: f64 = 5.0;
    let gap = lap.point_at(0.0) - lap.point_at(lap.length());
    let eased = (EASED_IN_GAPS * gap.length()).max(racer_length).min(lap.length() / 4.0);
    let mut joined = Line::default();
    for index in 0..lap.segment_count() {
        let segment = lap.segment(index);
        let share = (1.0 - (lap.length() - segment.start) / eased).max(0.0);
        joined.push(segment.from + gap * share * share * (3.0 - 2.0 * share));
    }
    joined.push(lap.point_at(0.0));
    joined
}

/// A sprite that is flipped in place of turned has no nose to find.
fn nose_of(run: &Run<'_>) -> Option<DVec3> {
    /// The share of the way that has to be along one axis. A ball that tumbles has less.
    const MOSTLY: f64 = 0.6;
    if run.manner.is_side_view() {
        return None;
    }
    let mut travel = DVec3::ZERO;
    let mut distance = 0.0;
    for pair in run.samples.windows(2).filter(|pair| pair[1].arrival == Arrival::Moved) {
        let mut step = pair[1].position - pair[0].position;
        if run.manner.gait == Gait::Jumps {
            step = run.manner.level(step);
        }
        travel += pair[1].rotation.normalize().inverse() * step;
        distance += step.length();
    }
    let axis = DVec3::AXES[travel.abs().max_position()];
    let along = travel.dot(axis);
    (along.abs() > MOSTLY * distance).then(|| axis * along.signum() + 0.0)
}
