//! The pilot that makes no mistakes, and follows a line through the gates.

use gatelap::{Course, Displacement, Gate, Phase, Shape};
use glam::{DVec2, DVec3};

use super::clock::RaceClock;
use super::lane::{self, Lanes, Sighting};
use super::meeting::{Approach, Forecast};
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
/// A mark that is outside its gate's volume is moved this many metres past the nearest surface.
const INTO_A_VOLUME: f64 = 0.5;

/// How to take one gate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Where to aim, right and up from the centre: 1 is the edge of the opening.
    pub aim: DVec2,
    /// Start to turn toward the next gate this many metres early. On a route, it also cuts the
    /// bends on the way to this gate.
    pub lead: f64,
}

impl Mark {
    /// A mark with that aim and that lead.
    pub fn new(aim: DVec2, lead: f64) -> Self {
        Self { aim, lead }
    }
}

/// A mark, as a point in the course's space, with the gate at rest.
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
        let mut point = gate.centre() + across + above;
        if let Some(nearest) = gate.nearest_in_volume(point) {
            point = nearest + (nearest - point).normalize_or_zero() * INTO_A_VOLUME;
        }
        Self { point, lead: mark.lead }
    }
}

/// The gate that the pilot is making for, where the pilot expects to meet it.
struct Goal {
    centre: DVec3,
    forward: DVec3,
    mark: DVec3,
}

/// Heads for a mark at each gate, turns back for one that it has missed, and backs away when stuck.
///
/// It follows the course's route if there is one, and meets a moving gate where that will be. It
/// keeps the race time by counting its ticks, so give it the controls before the clock starts.
#[derive(Clone, Debug)]
pub struct Autopilot {
    course: Course,
    targets: Vec<Target>,
    /// Its place on the course's route, if there is one.
    lanes: Option<Lanes>,
    clock: RaceClock,
    forecast: Forecast,
    /// The gate that it is going back behind.
    returning: Option<usize>,
    /// For how many ticks it has been pushing in vain, and then backing away.
    stalled_ticks: u32,
}

impl Autopilot {
    /// Heads for the centre of each gate.
    pub fn plain(course: &Course) -> Self {
        Self::on_line(course, &[])
    }

    /// Follows `line`, which has a mark for each gate. Gates past its end are taken plainly.
    pub fn on_line(course: &Course, line: &[Mark]) -> Self {
        let mut targets = Vec::with_capacity(course.gates().len());
        for (index, gate) in course.gates().iter().enumerate() {
            targets.push(Target::new(gate, line.get(index).copied().unwrap_or_default()));
        }
        Self {
            course: course.clone(),
            targets,
            lanes: Lanes::of(course),
            clock: RaceClock::new(course.rules().countdown.is_some()),
            forecast: Forecast::default(),
            returning: None,
            stalled_ticks: 0,
        }
    }

    /// Call it once in each tick, before [`way`](Self::way).
    #[inline]
    pub(crate) fn count_tick(&mut self, progress: Progress) {
        self.clock.count_tick(progress);
    }

    /// The way that it wants to go from `position`.
    #[inline]
    pub(crate) fn way(
        &mut self,
        handling: &Handling,
        position: DVec3,
        velocity: DVec3,
        due: usize,
    ) -> DVec3 {
        let sighting = self.follow_lane(handling, position, due);
        let goal = self.goal(handling, position, velocity, due, sighting.as_ref());
        // A winding road may cross the plane of its gate long before it gets there.
        if let Some(way) = sighting.and_then(|sighting| sighting.way(position, goal.mark)) {
            return way;
        }

        let gate = &self.course.gates()[due];
        let past = (position - goal.centre).dot(goal.forward);
        let radius = handling.turn_radius.max(LEAST_TURN_RADIUS);
        let counts_from_any_side = matches!(gate.shape(), Shape::Sphere { .. })
            || self.course.rules().any_order
            || gate.has_unsure_facing();
        let has_gone_by = past > 0.0 && !counts_from_any_side;
        let is_going_back = self.returning == Some(due) && past > -RETURN_RADII / 2.0 * radius;
        if has_gone_by || is_going_back {
            self.returning = Some(due);
            // The second try is a careful one.
            self.targets[due] = Target { point: gate.centre(), lead: 0.0 };
            return goal.centre - goal.forward * RETURN_RADII * radius - position;
        }
        self.returning = None;
        let lead = self.targets[due].lead;
        let way = goal.mark - position;
        if way.length_squared() >= lead * lead {
            return way;
        }
        way + self.way_onward(due).normalize_or_zero() * 0.5 * (lead - way.length())
    }

    /// The way that it will want to go once it has passed gate `due`.
    fn way_onward(&self, due: usize) -> DVec3 {
        let target = self.targets[due];
        let next = (due + 1) % self.targets.len();
        let along_route = self.lanes.as_ref().and_then(|lanes| lanes.way_out(next, target.lead));
        along_route.unwrap_or(self.targets[next].point - target.point)
    }

    /// Returns the part of the route to head for, unless the way to the gate is now straight.
    #[inline]
    fn follow_lane(
        &mut self,
        handling: &Handling,
        position: DVec3,
        due: usize,
    ) -> Option<Sighting> {
        let lanes = self.lanes.as_mut()?;
        let gates = self.course.gates();
        let gate_before = &gates[(due + gates.len() - 1) % gates.len()];
        let look = lane::look(handling, self.targets[due].lead);
        // Round a circuit of one gate the due gate never changes, so the pilot has to see the pass.
        if let [only] = gates
            && only.distance_past(position) > 0.0
            && only.distance_to(position) < look
        {
            lanes.begin_again();
        }
        lanes.follow(due, position, look, gate_before.shape().width(), handling.flies)
    }

    #[inline]
    fn goal(
        &mut self,
        handling: &Handling,
        position: DVec3,
        velocity: DVec3,
        due: usize,
        sighting: Option<&Sighting>,
    ) -> Goal {
        let gate = &self.course.gates()[due];
        let mark = self.targets[due].point;
        let Some(motion) = &gate.plan().motion else {
            return Goal { centre: gate.centre(), forward: gate.forward(), mark };
        };
        let approach = Approach {
            to_mark: mark - position,
            detour: sighting.map_or(0.0, |sighting| sighting.detour(position)),
            speed: velocity.length(),
            now: self.clock.seconds(),
        };
        let Displacement { shift, turn } = self.forecast.meet(due, motion, &approach, handling);
        let centre = gate.centre() + shift;
        Goal {
            centre,
            forward: turn * gate.forward(),
            mark: centre + turn * (mark - gate.centre()),
        }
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
        self.count_tick(progress);
        let way = self.way(&handling, motion.position, motion.velocity, progress.due);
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
