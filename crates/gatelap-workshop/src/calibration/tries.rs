//! Runs the laps of a calibration.

use std::sync::atomic::{AtomicUsize, Ordering};

use gatelap::{Course, RaceTime};
use gatelap_lab::pilot::{Autopilot, Mark};
use gatelap_lab::player::{Device, ModelledPlayer, Skill};
use gatelap_lab::search::Search;
use gatelap_lab::{Log, Placement, Vehicle, World, lap};
use rayon::prelude::*;

use super::results::{Calibration, Field, Group};

const GROUPS: usize = Skill::ALL.len() * Device::ALL.len();

/// How to calibrate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The same seed gives the same result, on any number of cores.
    pub seed: u64,
    /// Laps by modelled players, shared among the twelve groups.
    pub laps: usize,
    /// The items that every lap sets off with, of those that the vehicle has.
    pub items: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, laps: 3000, items: Vec::new() }
    }
}

/// Runs the plain autopilot, the search for the fastest line and the modelled players, on every core.
/// `on_progress` is told how many laps have been run, and of how many at most.
pub fn run<V: Vehicle>(
    course: &Course,
    world: &World,
    vehicle: &V,
    settings: &Settings,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Calibration {
    let course = &without_limit(course);
    let mut placement = Placement::on_the_line(course, &vehicle.handling());
    placement.items = settings.items.clone();
    let start = &vehicle.place(&placement, world);
    let search = Search::new(course, world, vehicle, start, settings.seed);

    let tries_each = settings.laps.div_ceil(GROUPS);
    let total = search.laps() + tries_each * GROUPS;
    let done = AtomicUsize::new(0);
    let on_lap = &|| {
        let laps = done.fetch_add(1, Ordering::Relaxed) + 1;
        on_progress(laps.min(total), total);
    };
    let line = &search.best_line(on_lap);
    let seed = settings.seed;
    let players = Players { course, world, vehicle, start, line, seed, tries_each, on_lap };
    let groups = (0..GROUPS).into_par_iter().map(|index| players.run_group(index)).collect();

    let record = |mut pilot: Autopilot, name: &str| {
        lap::record(course, world, Log::placed(vehicle, &placement, world), &mut pilot, name)
    };
    let (plain, plain_run) = record(Autopilot::plain(course), "Autopilot");
    let (_, author) = record(Autopilot::on_line(course, line), "Author");
    Calibration { plain, plain_run, author, groups }
}

/// What every modelled try has in common.
struct Players<'a, V: Vehicle> {
    course: &'a Course,
    world: &'a World,
    vehicle: &'a V,
    start: &'a V::State,
    line: &'a [Mark],
    seed: u64,
    tries_each: usize,
    on_lap: &'a (dyn Fn() + Sync),
}

struct Try {
    time: Option<RaceTime>,
    has_missed: bool,
}

impl<V: Vehicle> Players<'_, V> {
    fn run_group(&self, index: usize) -> Group {
        let skill = Skill::ALL[index / Device::ALL.len()];
        let device = Device::ALL[index % Device::ALL.len()];
        let numbers = index * self.tries_each..(index + 1) * self.tries_each;
        let run_try = |number| self.run_try(skill, device, number);
        let tries: Vec<Try> = numbers.into_par_iter().map(run_try).collect();

        let mut field = Field::of_times(tries.iter().filter_map(|one| one.time).collect());
        field.tries = tries.len();
        field.missers = tries.iter().filter(|one| one.has_missed).count();
        Group { skill, device, field }
    }

    /// Each try has a seed of its own, so the order in which the cores take them does not matter.
    fn run_try(&self, skill: Skill, device: Device, number: usize) -> Try {
        let seed = self.seed.rotate_left(32) ^ number as u64;
        let mut player = ModelledPlayer::new(self.course, self.line, skill, device, seed);
        let lap = lap::run(self.course, self.world, self.vehicle, self.start.clone(), &mut player);
        (self.on_lap)();
        Try { time: lap.attempt.finish().map(|finish| finish.time), has_missed: lap.misses > 0 }
    }
}

/// The limit would hide the slow tries, unless gates extend it and make it part of the race.
pub(crate) fn without_limit(course: &Course) -> Course {
    let mut rules = course.rules().clone();
    rules.time_limit = None;
    course.to_builder().rules(rules).build().unwrap_or_else(|_| course.clone())
}
