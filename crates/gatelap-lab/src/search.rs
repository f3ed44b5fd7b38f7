//! Searches for the fastest line: where to aim at each gate, and how early to turn.
//!
//! It first tries lines that take every gate alike, and then tunes each gate apart.

use cmaes::{CMAESOptions, DVector};
use gatelap::Course;
use glam::{DVec2, DVec3};

use crate::lap;
use crate::pilot::{Autopilot, Mark};
use crate::road;
use crate::vehicle::{TICK_RATE, Vehicle};
use crate::world::World;

/// The second stage simulates about this many ticks, however long a lap is.
const TICK_BUDGET: f64 = 30e6;
const MOST_LAPS: usize = 6000;
/// The budget allows each lap this many seconds for its countdown or run-up.
const LEAD_IN_SECONDS: f64 = 10.0;
/// With more gates the second stage cannot settle in time, so it is left out.
const MOST_GATES_APART: usize = 40;
const POPULATION: usize = 24;
const ALIKE_LAPS: usize = 8 * POPULATION;
/// The first guess: half way to the inside of each corner, with a fifth of the usual lead.
const ALIKE_GUESS: [f64; 2] = [0.5, 0.2];
/// How widely each stage scatters its first lines.
const ALIKE_SPREAD: f64 = 0.3;
const APART_SPREAD: f64 = 0.1;
/// The seconds that a line is charged for each gate that it does not reach.
const COST_OF_A_GATE: f64 = 1e6;

/// A search for the fastest line of one vehicle round one course. It uses every core.
pub struct Search<'a, V: Vehicle> {
    course: &'a Course,
    world: &'a World,
    vehicle: &'a V,
    start: &'a V::State,
    seed: u64,
}

/// Where one stage of the search begins, and how long it goes on.
struct Stage {
    guess: Vec<f64>,
    spread: f64,
    laps: usize,
}

impl<'a, V: Vehicle> Search<'a, V> {
    /// Every lap begins in the state `start`. The same seed gives the same line.
    pub fn new(
        course: &'a Course,
        world: &'a World,
        vehicle: &'a V,
        start: &'a V::State,
        seed: u64,
    ) -> Self {
        Self { course, world, vehicle, start, seed }
    }

    /// How many laps it will run at most.
    pub fn laps(&self) -> usize {
        ALIKE_LAPS + self.apart_laps()
    }

    /// The fastest line that it finds, which is never slower than the plain one.
    /// `on_lap` is called for each lap that it tries.
    pub fn best_line(&self, on_lap: &(dyn Fn() + Sync)) -> Vec<Mark> {
        let line = self.take_gates_alike(on_lap);
        if self.apart_laps() == 0 { line } else { self.tune_gates_apart(line, on_lap) }
    }

    fn apart_laps(&self) -> usize {
        if self.course.gates().len() > MOST_GATES_APART {
            return 0;
        }
        let seconds = LEAD_IN_SECONDS + road::length(self.course) / self.vehicle.handling().cruise;
        let ticks = seconds * f64::from(TICK_RATE);
        ((TICK_BUDGET / ticks) as usize).min(MOST_LAPS)
    }

    /// The metres of lead that the search counts as 1: a turn radius and a second's travel.
    fn usual_lead(&self) -> f64 {
        let handling = self.vehicle.handling();
        handling.turn_radius + handling.cruise
    }

    fn take_gates_alike(&self, on_lap: &(dyn Fn() + Sync)) -> Vec<Mark> {
        let legs = road::legs(self.course);
        let gates = 0..self.course.gates().len();
        let insides: Vec<DVec2> = gates.map(|gate| self.inside_of_corner(&legs, gate)).collect();
        let usual_lead = self.usual_lead();
        let decode = |values: &[f64]| {
            let lead = values[1].abs() * usual_lead;
            insides.iter().map(|&inside| Mark::new(inside * values[0], lead)).collect()
        };
        let stage = Stage { guess: ALIKE_GUESS.to_vec(), spread: ALIKE_SPREAD, laps: ALIKE_LAPS };
        self.improve(Vec::new(), stage, decode, on_lap)
    }

    fn tune_gates_apart(&self, line: Vec<Mark>, on_lap: &(dyn Fn() + Sync)) -> Vec<Mark> {
        let usual_lead = self.usual_lead();
        // The lead, the aim across and, for a vehicle that flies, the aim up.
        let values_per_gate = if self.vehicle.handling().flies { 3 } else { 2 };
        let mut guess = Vec::new();
        for gate in 0..self.course.gates().len() {
            let mark = line.get(gate).copied().unwrap_or_default();
            let values = [mark.lead / usual_lead, mark.aim.x, mark.aim.y];
            guess.extend_from_slice(&values[..values_per_gate]);
        }
        let decode_mark = |values: &[f64]| {
            let aim = DVec2::new(values[1], values.get(2).copied().unwrap_or(0.0));
            Mark::new(aim, values[0].abs() * usual_lead)
        };
        let decode = |values: &[f64]| values.chunks(values_per_gate).map(decode_mark).collect();
        let stage = Stage { guess, spread: APART_SPREAD, laps: self.apart_laps() };
        self.improve(line, stage, decode, on_lap)
    }

    /// The direction across a gate to the inside of its corner, or zero where there is none.
    fn inside_of_corner(&self, legs: &[Vec<DVec3>], index: usize) -> DVec2 {
        let gates = self.course.gates();
        let is_end = index == 0 || index + 1 == gates.len();
        if is_end && !self.course.rules().is_circuit() {
            return DVec2::ZERO;
        }
        let gate = &gates[index];
        let way_out = set_off(legs[(index + 1) % gates.len()].iter(), self.usual_lead());
        let way_back = set_off(legs[index].iter().rev(), self.usual_lead());
        let bend = way_out + way_back;
        let above = if self.vehicle.handling().flies { bend.dot(gate.up()) } else { 0.0 };
        DVec2::new(bend.dot(gate.right()), above).normalize_or_zero()
    }

    /// Seconds, or far more for a lap that does not finish: the sooner it fails, the more.
    fn cost(&self, line: &[Mark]) -> f64 {
        let mut pilot = Autopilot::on_line(self.course, line);
        let lap = lap::run(self.course, self.world, self.vehicle, self.start.clone(), &mut pilot);
        let gates_left = self.course.passes() - lap.attempt.splits().len();
        lap.attempt.clock().seconds() + COST_OF_A_GATE * gates_left as f64
    }

    /// The best line that this stage finds, or `line` if it finds none better.
    fn improve(
        &self,
        line: Vec<Mark>,
        stage: Stage,
        decode: impl Fn(&[f64]) -> Vec<Mark> + Sync,
        on_lap: &(dyn Fn() + Sync),
    ) -> Vec<Mark> {
        let objective = |values: &DVector<f64>| {
            on_lap();
            self.cost(&decode(values.as_slice()))
        };
        let mut search = CMAESOptions::new(stage.guess, stage.spread)
            .population_size(POPULATION)
            .seed(self.seed)
            .max_generations(stage.laps.div_ceil(POPULATION))
            .build(objective)
            .expect("the options are valid");
        match search.run_parallel().overall_best {
            Some(best) if best.value < self.cost(&line) => decode(best.point.as_slice()),
            _ => line,
        }
    }
}

/// The unit direction from the first of `points` to the first that is `metres` away, or to the last.
fn set_off<'a>(mut points: impl Iterator<Item = &'a DVec3>, metres: f64) -> DVec3 {
    let Some(&first) = points.next() else { return DVec3::ZERO };
    let mut way = DVec3::ZERO;
    for &point in points {
        way = point - first;
        if way.length() >= metres {
            break;
        }
    }
    way.normalize_or_zero()
}
