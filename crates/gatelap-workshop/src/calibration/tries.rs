//! Runs the laps of a calibration.

use std::sync::atomic::{AtomicUsize, Ordering};

use gatelap::Course;
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::player::{Group, Tries};
use gatelap_lab::search::Search;
use gatelap_lab::{Log, Placement, Vehicle, World, lap};
use rayon::prelude::*;

use super::climbs::{self, Lines};
use super::results::Calibration;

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
    /// The techniques that do nothing, of those that the vehicle has.
    pub forbidden: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, laps: 3000, items: Vec::new(), forbidden: Vec::new() }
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
    let vehicle = &settings.forbidden.iter().fold(vehicle.clone(), |it, name| it.without(name));
    let placement = placement(course, vehicle, settings);
    let start = &vehicle.place(&placement, world);
    let seed = settings.seed;
    let search = Search::new(course, world, vehicle, start, seed);
    let has_techniques = !vehicle.techniques().is_empty();

    let tries_each = settings.laps.div_ceil(Group::COUNT);
    let cruise = vehicle.handling().cruise;
    let search_laps = if has_techniques { climbs::laps(course, cruise) } else { search.laps() };
    let total = search_laps + tries_each * Group::COUNT;
    let done = AtomicUsize::new(0);
    let on_lap = &|| {
        let laps = done.fetch_add(1, Ordering::Relaxed) + 1;
        on_progress(laps.min(total), total);
    };
    let tries = Tries { course, world, vehicle, start, line: &[], seed, tries_each };
    let Lines { fastest: line, for_players } = if has_techniques {
        climbs::best_lines(&tries, on_lap)
    } else {
        let line = search.best_line(on_lap);
        Lines { for_players: line.clone(), fastest: line }
    };

    let tries = Tries { line: &for_players, ..tries };
    let run_group = |group: usize| {
        let numbers = (0..tries_each).into_par_iter();
        let run = numbers.map(|number| tries.run_one(group, number)).inspect(|_| on_lap());
        Group::of_tries(group, &run.collect::<Vec<_>>())
    };
    let groups = (0..Group::COUNT).into_par_iter().map(run_group).collect();

    let record = |mut pilot: Autopilot, name: &str| {
        lap::record(course, world, Log::placed(vehicle, &placement, world), &mut pilot, name)
    };
    let (plain, plain_run) = record(Autopilot::plain(course), "Autopilot");
    let (_, author) = record(Autopilot::on_line(course, &line), "Author");
    Calibration { plain, plain_run, author, line, groups }
}

/// On the course's start line, with the items that the settings hand out.
pub(crate) fn placement(course: &Course, vehicle: &impl Vehicle, settings: &Settings) -> Placement {
    let mut placement = Placement::on_the_line(course, &vehicle.handling());
    placement.items = settings.items.clone();
    placement
}

/// The limit would hide the slow tries, unless gates extend it and make it part of the race.
pub(crate) fn without_limit(course: &Course) -> Course {
    let mut rules = course.rules().clone();
    rules.time_limit = None;
    course.to_builder().rules(rules).build().unwrap_or_else(|_| course.clone())
}
