//! The pilot that makes no mistakes, and follows a line through the gates.

use gatelap::{Course, Gate, Phase, Shape};
use glam::{DVec2, DVec3};

use super::progress::{Pilot, Progress};
use super::steering::{escape, head};
use crate::handling::{Handling, Intent};
use crate::motion::Motion;
use crate::vehicle::{TICK_RATE, Vehicle};

/// After pushing in vain for this many ticks, the pilot backs away for [`ESCAPE_TICKS`].
const PATIENCE_TICKS: u32 = 2 * TICK_RATE;
const ESCAPE_TICKS: u32 = 2 * TICK_RATE;
/// Even the nimblest vehicle is given this turn radius when it goes back for a missed gate.
const LEAST_TURN_RADIUS: f64 = 2.0;
/// It then heads for a point this many turn radii behind the gate, and turns round half way there.
const RETURN_RADII: f64 = 3.0;

/// How to take one gate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Where to aim, right and up from the centre: 1 is the edge of the opening.
    pub aim: DVec2,
    /// Start to turn toward the next gate this many metres early.
    pub lead: f64,
}

impl Mark {
    /// A mark with that aim and that lead.
    pub fn new(aim: DVec2, lead: f64) -> Self {
        Self { aim, lead }
    }
}

/// A mark, as a point in the course's space.
#[derive(Clone, Copy, Debug)]
struct Target {
    point: DVec3,
    lead: f64,
}

impl Target {
    fn new(gate: &Gate, mark: Mark) -> Self {
        let half_width = gate.shape().width() / 2.0;
        let half_height = gate.shape().height().unwrap_or(0.0) / 2.0;
        let across = gate.right() * mark.aim.x * half_width;
        let above = gate.up() * mark.aim.y * half_height;
        Self { point: gate.centre() + across + above, lead: mark.lead }
    }
}

/// Heads for a mark at each gate, turns back for one that it has missed, and backs away when stuck.
#[derive(Clone, Debug)]
pub struct Autopilot {
    course: Course,
    targets: Vec<Target>,
    /// The gate that it is going back behind.
    returning: Option<usize>,
    /// For how many ticks it has been pushing in vain, and then backing away.
    stalled_ticks: u32,
}

impl Autopilot {
    /// Heads straight for the centre of each gate.
    pub fn plain(course: &Course) -> Self {
        Self::on_line(course, &[])
    }

    /// Follows `line`, which has a mark for each gate. Gates past its end are taken plainly.
    pub fn on_line(course: &Course, line: &[Mark]) -> Self {
        let mut targets = Vec::with_capacity(course.gates().len());
        for (index, gate) in course.gates().iter().enumerate() {
            targets.push(Target::new(gate, line.get(index).copied().unwrap_or_default()));
        }
        Self { course: course.clone(), targets, returning: None, stalled_ticks: 0 }
    }

    /// The way that it wants to go from `position`.
    #[inline]
    pub(crate) fn way(&mut self, handling: &Handling, position: DVec3, due: usize) -> DVec3 {
        let gate = &self.course.gates()[due];
        let past = gate.distance_past(position);
        let radius = handling.turn_radius.max(LEAST_TURN_RADIUS);
        let has_gone_by = match gate.shape() {
            Shape::Sphere { .. } => false,
            _ => past > 0.0 && !self.course.rules().any_order,
        };
        let is_going_back = self.returning == Some(due) && past > -RETURN_RADII / 2.0 * radius;
        if has_gone_by || is_going_back {
            self.returning = Some(due);
            // The second try is a careful one.
            self.targets[due] = Target { point: gate.centre(), lead: 0.0 };
            return gate.centre() - gate.forward() * RETURN_RADII * radius - position;
        }
        self.returning = None;
        let target = self.targets[due];
        let way = target.point - position;
        if way.length_squared() >= target.lead * target.lead {
            return way;
        }
        let onward = self.targets[(due + 1) % self.targets.len()].point - target.point;
        way + onward.normalize_or_zero() * 0.5 * (target.lead - way.length())
    }

    /// Counts one more tick with that stick, and returns whether the pilot should now back away.
    #[inline]
    pub(crate) fn must_escape(&mut self, motion: &Motion, stick: DVec2) -> bool {
        if self.stalled_ticks >= PATIENCE_TICKS {
            self.stalled_ticks = (self.stalled_ticks + 1) % (PATIENCE_TICKS + ESCAPE_TICKS);
        } else if motion.is_stalled && stick != DVec2::ZERO {
            self.stalled_ticks += 1;
        } else {
            self.stalled_ticks = 0;
        }
        self.stalled_ticks >= PATIENCE_TICKS
    }
}

impl<V: Vehicle> Pilot<V> for Autopilot {
    #[inline]
    fn input(&mut self, vehicle: &V, state: &V::State, progress: Progress) -> V::Input {
        let handling = vehicle.handling();
        let motion = vehicle.motion(state);
        let way = self.way(&handling, motion.position, progress.due);
        if progress.phase == Phase::Countdown {
            let still = Intent::new(DVec2::ZERO, way.normalize_or(motion.heading));
            return vehicle.input(state, Intent { is_waiting: true, ..still });
        }
        let intent = head(&handling, &motion, way);
        if self.must_escape(&motion, intent.stick) {
            return vehicle.input(state, escape(&handling, intent.aim));
        }
        // An item that is used in the run-up to a flying start is partly wasted.
        vehicle.input(state, Intent { uses_items: progress.phase == Phase::Racing, ..intent })
    }
}
