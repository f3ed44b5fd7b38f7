//! Times a changed line quickly: from just before the change, and only while it keeps up.

use gatelap::{Attempt, GameTime};

use super::{Climb, risks};
use crate::lap;
use crate::pilot::{Autopilot, Mark, Pilot, Progress};
use crate::vehicle::{TICK_RATE, Vehicle};

/// A line is given up once it is this many ticks behind the one that it would replace.
const HOPELESS_TICKS: usize = TICK_RATE as usize;
/// The seconds that a line is charged for each gate that it does not reach.
const COST_OF_A_GATE: f64 = 1e6;

/// Everything that a lap needs to go on from one moment.
#[derive(Clone)]
struct Moment<V: Vehicle> {
    state: V::State,
    attempt: Attempt,
    pilot: Autopilot,
    ticks: usize,
    /// The seconds that it has been charged for close passes.
    risk: f64,
}

impl<V: Vehicle> Moment<V> {
    fn passes(&self) -> usize {
        self.attempt.splits().len()
    }
}

/// The lap of the line that the search stands on.
pub(super) struct Run<V: Vehicle> {
    /// The start, and the tick after each pass.
    moments: Vec<Moment<V>>,
    most_ticks: usize,
    pub cost: f64,
}

impl<V: Vehicle> Run<V> {
    pub fn whole(climb: &Climb<'_, V>, line: &[Mark]) -> Self {
        let Climb { course, vehicle, start, .. } = *climb;
        let motion = vehicle.motion(start);
        let mut attempt = Attempt::new(course.clone());
        attempt.arm(motion.racer(course.rules().mount.mount()));
        let pilot = Autopilot::plain(course);
        let mut run = Self {
            moments: vec![Moment { state: start.clone(), attempt, pilot, ticks: 0, risk: 0.0 }],
            most_ticks: lap::most_ticks(course, motion.position, vehicle.handling().cruise),
            cost: f64::INFINITY,
        };
        run.try_line(climb, line, 0, 0.0);
        run
    }

    /// Becomes the lap of `line` if that loses no more than `allowance`, and returns whether it did.
    /// The line must be the same as the present one before `first_gate`.
    pub fn try_line(
        &mut self,
        climb: &Climb<'_, V>,
        line: &[Mark],
        first_gate: usize,
        allowance: f64,
    ) -> bool {
        // A pilot begins its turn for a gate before it has passed the one before.
        let safe_passes =
            if climb.course.rules().any_order { 0 } else { first_gate.saturating_sub(1) };
        let kept = self.moments.partition_point(|moment| moment.passes() <= safe_passes);
        let mut now = self.moments[kept - 1].clone();
        now.pilot.change_line(line);
        let Some(later) = self.race(climb, &mut now) else { return false };

        let gates_left = climb.course.passes() - now.passes();
        let cost = now.attempt.clock().seconds()
            + COST_OF_A_GATE * gates_left as f64
            + now.risk
            + risks::of_quirks(line, climb.vehicle.technique_buttons());
        if cost > self.cost + allowance {
            return false;
        }
        self.cost = cost;
        self.moments.truncate(kept);
        self.moments.extend(later);
        true
    }

    /// Runs to the end and returns the moments on the way, unless it falls too far behind.
    fn race(&self, climb: &Climb<'_, V>, now: &mut Moment<V>) -> Option<Vec<Moment<V>>> {
        let Climb { course, world, vehicle, .. } = *climb;
        let mount = course.rules().mount.mount();
        let mut later = Vec::new();
        let mut due = lap::gate_to_make_for(&now.attempt);
        let mut deadline = self.deadline_after(now);
        while let Some(gate) = due.filter(|_| now.ticks < self.most_ticks) {
            if now.ticks > deadline {
                return None;
            }
            let progress = Progress::new(now.attempt.phase(), gate);
            let input = now.pilot.input_in(world, vehicle, &now.state, progress);
            vehicle.step(&mut now.state, input, world);
            now.ticks += 1;
            let passes = now.passes();
            let motion = vehicle.motion(&now.state);
            if !now.attempt.step(GameTime::tick(TICK_RATE), motion.racer(mount)).is_empty() {
                due = lap::gate_to_make_for(&now.attempt);
            }
            if now.passes() > passes {
                now.risk += risks::of_latest_pass(&now.attempt, &motion);
                deadline = self.deadline_after(now);
                later.push(now.clone());
            }
        }
        Some(later)
    }

    /// The tick by which the next gate has to be passed.
    fn deadline_after(&self, now: &Moment<V>) -> usize {
        let next = self.moments.iter().find(|moment| moment.passes() > now.passes());
        next.map_or(usize::MAX, |next| next.ticks + HOPELESS_TICKS)
    }
}
