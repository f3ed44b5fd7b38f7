//! Makes the run that just earns a medal, for a player to race against.
//!
//! It is a real run. Its pilot takes as few legs from the best line as the time needs, and then
//! eases off until it has next to nothing to spare.

use gatelap::ghost::Ghost;
use gatelap::{Course, Medal, RaceTime};

use crate::lap;
use crate::log::Log;
use crate::pilot::{Autopilot, Mark};
use crate::placement::Placement;
use crate::vehicle::Vehicle;
use crate::world::World;

const LEAST_EFFORT: f64 = 0.3;
/// How many times the range of efforts is halved.
const HALVINGS: usize = 9;
/// The legs are taken up in this many different orders.
const ORDERS: usize = 3;
/// Multiples of this are spread evenly between whole numbers, so the chosen legs are spread too.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// The run with no missed gate that comes nearest to the medal's time without being slower, if the
/// course offers that medal and `line` can earn it. It is named after the medal, and has no inputs.
pub fn ghost_of<V: Vehicle>(
    medal: Medal,
    course: &Course,
    world: &World,
    vehicle: &V,
    placement: &Placement,
    line: &[Mark],
) -> Option<Ghost> {
    let target = course.medals().time_for(medal)?;
    let start = vehicle.place(placement, world);
    let mut nearest: Option<(RaceTime, Autopilot)> = None;
    let mut makes_it = |pilot: Autopilot| {
        let lap = lap::run(course, world, vehicle, start.clone(), &mut pilot.clone());
        let time = lap.attempt.finish().map(|finish| finish.time);
        let Some(time) = time.filter(|&time| time <= target && lap.misses == 0) else {
            return false;
        };
        if nearest.as_ref().is_none_or(|(best, _)| time > *best) {
            nearest = Some((time, pilot));
        }
        true
    };
    for order in 0..ORDERS {
        let pilots =
            (0..=line.len()).map(|legs| Autopilot::on_line(course, &part_of(line, legs, order)));
        if let Some(pilot) = pilots.into_iter().find(|pilot| makes_it(pilot.clone())) {
            ease_off(|effort| makes_it(pilot.clone().at_effort(effort)));
        }
    }
    let (_, mut pilot) = nearest?;
    let log = Log::placed(vehicle, placement, world);
    let (_, ghost) = lap::record(course, world, log, &mut pilot, &title_of(medal));
    Some(ghost?.with_attachment(None))
}

/// Closes in on the least effort that makes the time.
fn ease_off(mut makes_it: impl FnMut(f64) -> bool) {
    let mut too_little = LEAST_EFFORT;
    let mut enough = 1.0;
    for _ in 0..HALVINGS {
        let effort = f64::midpoint(too_little, enough);
        if makes_it(effort) {
            enough = effort;
        } else {
            too_little = effort;
        }
    }
}

/// That many legs of the line, with the rest taken plainly.
fn part_of(line: &[Mark], legs: usize, order: usize) -> Vec<Mark> {
    let rank = |leg: usize| ((leg + order * line.len()) as f64 * GOLDEN_RATIO).fract();
    let mut by_rank: Vec<usize> = (0..line.len()).collect();
    by_rank.sort_by(|&a, &b| rank(a).total_cmp(&rank(b)));
    let mut part = vec![Mark::default(); line.len()];
    for &leg in &by_rank[..legs] {
        part[leg] = line[leg];
    }
    part
}

fn title_of(medal: Medal) -> String {
    let (initial, rest) = medal.name().split_at(1);
    initial.to_uppercase() + rest
}
