//! Searches for the fastest line: where to aim at each gate, and how early to turn.

use cmaes::{CMAESOptions, DVector};
use gatelap::Course;
use gatelap_sim::pilot::{Autopilot, Mark};
use gatelap_sim::{Mover, MoverKind, TICK_RATE, World, lap};
use glam::DVec2;

/// The search simulates about this many ticks, however long a lap is.
const TICK_BUDGET: f64 = 30e6;
const MOST_LAPS: usize = 6000;
/// With more gates the search cannot settle in time, so every gate is taken alike.
const MOST_GATES_APART: usize = 40;
const POPULATION: usize = 24;
const ALIKE_LAPS: usize = 8 * POPULATION;

pub struct Search<'a> {
    pub course: &'a Course,
    pub world: &'a World,
    pub mover: Mover,
    pub seed: u64,
    pub on_lap: &'a (dyn Fn() + Sync),
}

impl Search<'_> {
    /// How many laps it will run at most.
    pub fn laps(&self) -> usize {
        let ticks =
            (10.0 + self.course.length() / self.mover.kind().cruise()) * f64::from(TICK_RATE);
        let apart = ((TICK_BUDGET / ticks) as usize).min(MOST_LAPS);
        ALIKE_LAPS + if self.course.gates().len() <= MOST_GATES_APART { apart } else { 0 }
    }

    /// Never slower than the plain line.
    pub fn best_line(&self) -> Vec<Mark> {
        let insides = self.insides();
        let reach = self.mover.kind().turn_radius() + self.mover.kind().cruise();
        let alike = |values: &[f64]| {
            insides
                .iter()
                .map(|&inside| Mark::new(inside * values[0], values[1].abs() * reach))
                .collect()
        };
        let line = self.improve(Vec::new(), vec![0.5, 0.2], 0.3, ALIKE_LAPS, alike);
        let laps = self.laps() - ALIKE_LAPS;
        if laps == 0 {
            return line;
        }
        let each = if self.mover.kind() == MoverKind::Flyer { 3 } else { 2 };
        let marks = (0..insides.len()).map(|gate| line.get(gate).copied().unwrap_or_default());
        let first = marks
            .flat_map(|mark| [mark.lead / reach, mark.aim.x, mark.aim.y].into_iter().take(each))
            .collect();
        let apart = |values: &[f64]| {
            let mark = |it: &[f64]| {
                Mark::new(DVec2::new(it[1], it.get(2).copied().unwrap_or(0.0)), it[0].abs() * reach)
            };
            values.chunks(each).map(mark).collect()
        };
        self.improve(line, first, 0.1, laps, apart)
    }

    /// For each gate, the direction across it to the inside of the corner.
    fn insides(&self) -> Vec<DVec2> {
        let gates = self.course.gates();
        let inside = |index: usize| {
            let gate = &gates[index];
            let toward = |other: usize| {
                (gates[other % gates.len()].centre() - gate.centre()).normalize_or_zero()
            };
            let is_end =
                !self.course.rules().is_circuit() && (index == 0 || index + 1 == gates.len());
            let bend = if is_end {
                glam::DVec3::ZERO
            } else {
                toward(index + 1) + toward(index + gates.len() - 1)
            };
            let above =
                if self.mover.kind() == MoverKind::Flyer { bend.dot(gate.up()) } else { 0.0 };
            DVec2::new(bend.dot(gate.right()), above).normalize_or_zero()
        };
        (0..gates.len()).map(inside).collect()
    }

    /// Seconds, or far more for a lap that does not finish, the more the sooner it fails.
    fn cost(&self, line: &[Mark]) -> f64 {
        let attempt = lap::run(
            self.course,
            self.world,
            self.mover,
            &mut Autopilot::on_line(self.course, line),
        )
        .attempt;
        attempt.clock().seconds() + 1e6 * (self.course.passes() - attempt.splits().len()) as f64
    }

    fn improve(
        &self,
        line: Vec<Mark>,
        first: Vec<f64>,
        spread: f64,
        laps: usize,
        decode: impl Fn(&[f64]) -> Vec<Mark> + Sync,
    ) -> Vec<Mark> {
        let objective = |values: &DVector<f64>| {
            (self.on_lap)();
            self.cost(&decode(values.as_slice()))
        };
        let options = CMAESOptions::new(first, spread).population_size(POPULATION).seed(self.seed);
        let search = options.max_generations(laps.div_ceil(POPULATION)).build(objective);
        match search.expect("the options are valid").run_parallel().overall_best {
            Some(best) if best.value < self.cost(&line) => decode(best.point.as_slice()),
            _ => line,
        }
    }
}
