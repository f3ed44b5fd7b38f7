//! Finds the lines for a vehicle that has techniques. One search can settle on a poor line, or on
//! one that nobody can follow, so several are made.

use gatelap::{Course, RaceTime};
use gatelap_lab::pilot::Mark;
use gatelap_lab::player::{Group, Skill, Tries};
use gatelap_lab::technique_search::{Climb, Found};
use gatelap_lab::{Vehicle, road};
use rayon::prelude::*;

const CLIMBS: usize = 6;
/// Each tries this many lines for each pair of gates, up to that many.
const LAPS_PER_PAIR: usize = 300;
const MOST_LAPS_EACH: usize = 10_000;
/// A longer course gets fewer lines, so that a search takes no longer than on one of this length.
const LONGEST_FULL_SEARCH_SECONDS: f64 = 90.0;
/// Each line is raced this many times by experts on each device, and is judged by the time that
/// this share of them makes.
const EXPERT_TRIES: usize = 30;
const EXPERT_SHARE: f64 = 0.75;

pub struct Lines {
    pub fastest: Vec<Mark>,
    /// The one on which modelled experts do best, which is the one that people would learn.
    pub for_players: Vec<Mark>,
}

/// How many lines are tried in all, for a vehicle that cruises at that many metres a second.
pub fn laps(course: &Course, cruise: f64) -> usize {
    let pairs = course.gates().len().saturating_pow(2);
    let seconds = road::length(course) / cruise;
    let share = (LONGEST_FULL_SEARCH_SECONDS / seconds).min(1.0);
    let most = (MOST_LAPS_EACH as f64 * share).ceil() as usize;
    CLIMBS * LAPS_PER_PAIR.saturating_mul(pairs).min(most)
}

pub fn best_lines<V: Vehicle>(tries: &Tries<'_, V>, on_lap: &(dyn Fn() + Sync)) -> Lines {
    let climb = Climb::new(tries.course, tries.world, tries.vehicle, tries.start);
    let laps_each = laps(tries.course, tries.vehicle.handling().cruise) / CLIMBS;
    let search = |number: usize| {
        let found = climb.run(tries.seed.rotate_left(32) ^ number as u64, laps_each, on_lap);
        (experts_time(tries, &found.line), found)
    };
    let all: Vec<(i64, Found)> = (0..CLIMBS).into_par_iter().map(search).collect();
    let line_of = |best: Option<&(i64, Found)>| best.map(|(_, found)| found.line.clone());
    Lines {
        fastest: line_of(all.iter().min_by(|a, b| a.1.cost.total_cmp(&b.1.cost)))
            .unwrap_or_default(),
        for_players: line_of(all.iter().min_by_key(|(time, _)| *time)).unwrap_or_default(),
    }
}

/// In milliseconds, on their worst device.
fn experts_time<V: Vehicle>(tries: &Tries<'_, V>, line: &[Mark]) -> i64 {
    // Other dice than those of the tries that are reported, which would otherwise be flattered.
    let tries = Tries { line, seed: !tries.seed, tries_each: EXPERT_TRIES, ..*tries };
    let groups = Group::numbers_of(Skill::Expert).map(|group| tries.run_group(group));
    let times = groups.map(|group| group.field.time_for_share(EXPERT_SHARE));
    times.map(|time| time.map_or(i64::MAX, RaceTime::millis)).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use gatelap::{DVec3, GatePlan};

    use super::*;

    fn laps_on_a_course_of(seconds: f64) -> usize {
        let ring = |gate: u32| GatePlan::ring(DVec3::X * f64::from(gate) * seconds, 2.0);
        let course = Course::builder("straight").gates((0..=10).map(ring)).build().unwrap();
        laps(&course, 10.0)
    }

    #[test]
    fn only_a_long_course_gets_fewer_lines() {
        assert_eq!(laps_on_a_course_of(20.0), 60_000);
        assert_eq!(laps_on_a_course_of(90.0), 60_000);
        assert_eq!(laps_on_a_course_of(360.0), 15_000);
    }
}
