//! The pilot that makes no mistakes, and follows a line through the gates.

use gatelap::{Course, Displacement, Gate, Phase, Shape};
use glam::{DVec2, DVec3};

use super::clock::RaceClock;
use super::lane::{self, Lanes, Sighting};
use super::mark::{Mark, Target};
use super::meeting::{Approach, Forecast};
use super::progress::{Pilot, Progress};
use super::steering::{escape, head};
use crate::handling::{Handling, Intent, Reflex};
use crate::motion::Motion;
use crate::vehicle::{TICK_RATE, Vehicle};
use crate::world::World;

/// After pushing in vain for this many ticks, the pilot backs away for [`ESCAPE_TICKS`].
const PATIENCE_TICKS: u32 = 2 * TICK_RATE;
const ESCAPE_TICKS: u32 = 2 * TICK_RATE;
/// Even the nimblest vehicle is given this turn radius when it goes back for a missed gate.
const LEAST_TURN_RADIUS: f64 = 2.0;
/// It then heads for a point this many turn radii behind the gate, and turns round half way there.
const RETURN_RADII: f64 = 3.0;
/// On a bent leg it looks at least this many seconds ahead.
const BEND_LOOK_SECONDS: f64 = 0.6;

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
    /// The share of the stick's travel that it uses.
    effort: f64,
}

impl Autopilot {
    /// Heads for the centre of each gate.
    pub fn plain(course: &Course) -> Self {
        Self::on_line(course, &[])
    }

    /// Follows `line`, which has a mark for each gate. Gates past its end are taken plainly.
    pub fn on_line(course: &Course, line: &[Mark]) -> Self {
        Self {
            course: course.clone(),
            targets: Target::along(course, line),
            lanes: Lanes::of(course),
            clock: RaceClock::new(course.rules().countdown.is_some()),
            forecast: Forecast::default(),
            returning: None,
            stalled_ticks: 0,
            effort: 1.0,
        }
    }

    /// The same pilot, pushing forwards with only that share of full effort.
    #[must_use]
    pub fn at_effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Follows another line from here on.
    pub(crate) fn change_line(&mut self, line: &[Mark]) {
        self.targets = Target::along(&self.course, line);
    }

    /// The technique buttons that it uses on the way to gate `due`.
    #[inline]
    pub(crate) fn buttons(&self, due: usize) -> u8 {
        self.targets[due].buttons
    }

    /// The opening that it means to pass for gate `due`.
    #[inline]
    fn opening<'a>(course: &'a Course, target: &Target, due: usize) -> &'a Gate {
        let gate = &course.gates()[due];
        if target.via == 0 { gate } else { gate.ways().nth(target.via).unwrap_or(gate) }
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

        let gate = Self::opening(&self.course, &self.targets[due], due);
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
            self.targets[due] = self.targets[due].careful(gate);
            return goal.centre - goal.forward * RETURN_RADII * radius - position;
        }
        self.returning = None;
        let lead = self.targets[due].lead;
        let way = goal.mark - position;
        if way.length_squared() >= lead * lead {
            let Some(curve) = &self.targets[due].curve else { return way };
            let look = lane::look(handling, 0.0).max(BEND_LOOK_SECONDS * velocity.length());
            let Some(ahead) = curve.ahead_of(position, look) else { return way };
            // The length of a way tells how far off the gate is.
            return (ahead - position).normalize_or_zero() * way.length();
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
        let sighting =
            lanes.follow(due, position, look, gate_before.shape().width(), handling.flies);
        // A route leads to the gate itself, and not to an alternative.
        sighting.filter(|_| self.targets[due].via == 0)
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
        let gate = Self::opening(&self.course, &self.targets[due], due);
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
        let handling = vehicle.handling_in(state);
        let motion = vehicle.motion(state);
        self.count_tick(progress);
        let way = self.way(&handling, motion.position, motion.velocity, progress.due);
        if progress.phase == Phase::Countdown {
            let still = Intent::new(DVec2::ZERO, way.normalize_or(motion.heading));
            return vehicle.input(state, Intent { is_waiting: true, ..still });
        }
        let mut intent = head(&handling, &motion, way);
        intent.stick.y *= self.effort;
        if self.must_escape(&motion, intent.stick) {
            return vehicle.input(state, escape(&handling, intent.aim));
        }
        // An item that is used in the run-up to a flying start is partly wasted.
        vehicle.input(state, Intent { uses_items: progress.phase == Phase::Racing, ..intent })
    }

    #[inline]
    fn input_in(
        &mut self,
        world: &World,
        vehicle: &V,
        state: &V::State,
        progress: Progress,
    ) -> V::Input {
        let mut input = self.input(vehicle, state, progress);
        let buttons = self.buttons(progress.due);
        if buttons != 0 && progress.phase != Phase::Countdown {
            vehicle.use_techniques(state, &mut input, Reflex::new(buttons, 0.0), world);
        }
        input
    }
}
