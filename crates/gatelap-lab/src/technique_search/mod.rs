//! Searches for the fastest line of a vehicle that has techniques.
//!
//! It changes one leg at a time, and keeps each change that is not much slower. That suits choices
//! of all or nothing, such as a shortcut or a button. It uses only arithmetic and square roots, so
//! the same seed gives the same line on every machine.

mod changes;
mod risks;
mod trial_run;

use gatelap::Course;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use self::changes::Changes;
use self::trial_run::Run;
use crate::pilot::Mark;
use crate::vehicle::Vehicle;
use crate::world::World;

/// At first a change is kept if it loses fewer seconds than this. The allowance falls to nothing.
const FIRST_ALLOWANCE: f64 = 0.12;

/// A search round one course, on one thread.
pub struct Climb<'a, V: Vehicle> {
    course: &'a Course,
    world: &'a World,
    vehicle: &'a V,
    start: &'a V::State,
}

/// The best line of one search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// A mark for each gate.
    pub line: Vec<Mark>,
    /// Its seconds and a little for its risks, or far more if it does not finish.
    pub cost: f64,
}

impl<'a, V: Vehicle> Climb<'a, V> {
    /// Every lap begins in the state `start`.
    pub fn new(course: &'a Course, world: &'a World, vehicle: &'a V, start: &'a V::State) -> Self {
        Self { course, world, vehicle, start }
    }

    /// Tries that many lines, and calls `on_lap` for each.
    pub fn run(&self, seed: u64, laps: usize, on_lap: &dyn Fn()) -> Found {
        let mut changes = Changes::new(self, Pcg32::seed_from_u64(seed));
        let mut line = vec![Mark::default(); self.course.gates().len()];
        let mut run = Run::whole(self, &line);
        let mut best = Found { line: line.clone(), cost: run.cost };
        for lap in 0..laps {
            on_lap();
            let progress = lap as f64 / laps as f64;
            let mut changed = line.clone();
            let first_gate = changes.make_one(&mut changed, progress);
            let allowance = FIRST_ALLOWANCE * (1.0 - progress) * (1.0 - progress) * changes.share();
            if !run.try_line(self, &changed, first_gate, allowance) {
                continue;
            }
            line = changed;
            if run.cost < best.cost {
                best = Found { line: line.clone(), cost: run.cost };
            }
        }
        best
    }
}
