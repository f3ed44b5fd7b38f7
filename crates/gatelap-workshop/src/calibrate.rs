//! Finds out how fair a course's medals are, with pilots and modelled players.

use std::sync::atomic::{AtomicUsize, Ordering};

use gatelap::ghost::Ghost;
use gatelap::{Course, Medal, Medals, RaceTime};
use gatelap_sim::lap::{self, Lap};
use gatelap_sim::pilot::Autopilot;
use gatelap_sim::player::{Device, ModelledPlayer, Skill};
use gatelap_sim::{MoverKind, World};
use rayon::prelude::*;

use crate::optimise::Search;

/// What to say wherever the figures for modelled players are shown.
pub const CAVEAT: &str = "Modelled players are a model, fitted to no real person. Hold it against real runs before you trust it.";

/// How to calibrate.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The same seed gives the same result, on any number of cores.
    pub seed: u64,
    /// Laps by modelled players, shared among the twelve groups.
    pub laps: usize,
    /// A runner sets off with an infusion.
    pub infusion: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 1, laps: 3000, infusion: false }
    }
}

/// The tries of some players.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// How many tried.
    pub tries: usize,
    /// The times of those who finished, fastest first.
    pub times: Vec<RaceTime>,
    /// How many missed a gate at least once.
    pub missers: usize,
}

impl Field {
    /// A field in which everyone finished.
    pub fn of_times(mut times: Vec<RaceTime>) -> Self {
        times.sort();
        Self { tries: times.len(), times, missers: 0 }
    }

    /// The share of tries, from 0 to 1, that finished in `time` or less.
    pub fn share_within(&self, time: RaceTime) -> f64 {
        self.times.partition_point(|&it| it <= time) as f64 / self.tries.max(1) as f64
    }

    /// The time that this share of tries reached, unless fewer finished.
    pub fn time_for_share(&self, share: f64) -> Option<RaceTime> {
        self.times.get(((share * self.tries as f64).ceil() as usize).saturating_sub(1)).copied()
    }
}

/// Modelled players of one skill on one device.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// Their skill.
    pub skill: Skill,
    /// Their device.
    pub device: Device,
    /// Their tries.
    pub field: Field,
}

/// What a calibration found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibration {
    /// The plain autopilot's lap.
    pub plain: Lap,
    /// Its run, if it finished.
    pub plain_run: Option<Ghost>,
    /// The run on the optimised line, if any line finishes.
    pub author: Option<Ghost>,
    /// The modelled players.
    pub groups: Vec<Group>,
}

impl Calibration {
    /// All the groups together.
    pub fn everyone(&self) -> Field {
        let fields = || self.groups.iter().map(|group| &group.field);
        Field {
            tries: fields().map(|field| field.tries).sum(),
            missers: fields().map(|field| field.missers).sum(),
            ..Field::of_times(fields().flat_map(|field| field.times.clone()).collect())
        }
    }

    /// Medal times that these shares of all modelled tries would earn, gold first, rounded up to a
    /// tenth of a second. None is faster than the author or slower than the course's limit.
    pub fn propose(&self, course: &Course, shares: [f64; 3]) -> Option<Medals> {
        let (everyone, author) = (self.everyone(), self.author.as_ref()?.time());
        Medal::ALL.iter().zip(shares).try_fold(Medals::default(), |medals, (&medal, share)| {
            let time =
                everyone.time_for_share(share).or(everyone.times.last().copied())?.max(author);
            let tenths = RaceTime::from_millis((time.millis() + 99) / 100 * 100);
            Some(
                medals.with(medal, course.longest_time().map_or(tenths, |limit| tenths.min(limit))),
            )
        })
    }
}

/// The share of a field that earns each medal on offer or a better one.
pub fn medal_shares(field: &Field, medals: &Medals) -> Vec<(Medal, f64)> {
    medals.on_offer().map(|(medal, time)| (medal, field.share_within(time))).collect()
}

/// Runs the plain autopilot, the optimiser and the modelled players, on every core.
/// `on_progress` is told how many laps have been run, and of how many at most.
pub fn calibrate(
    course: &Course,
    kind: MoverKind,
    world: &World,
    options: Options,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Calibration {
    let course = &without_limit(course);
    let mut mover = lap::on_the_line(kind, course, world);
    if options.infusion {
        mover.give_flask();
    }
    let each = options.laps.div_ceil(Skill::ALL.len() * Device::ALL.len());
    let kinds: Vec<(Skill, Device)> = Skill::ALL
        .iter()
        .flat_map(|&skill| Device::ALL.iter().map(move |&device| (skill, device)))
        .collect();
    let search = Search { course, world, mover, seed: options.seed, on_lap: &|| () };
    let (done, total) = (AtomicUsize::new(0), search.laps() + each * kinds.len());
    let on_lap = || on_progress((done.fetch_add(1, Ordering::Relaxed) + 1).min(total), total);
    let line = Search { on_lap: &on_lap, ..search }.best_line();

    let group = |(index, &(skill, device)): (usize, &(Skill, Device))| {
        let one_try = |number: usize| {
            let seed = options.seed.rotate_left(32) ^ (index * each + number) as u64;
            let lap = lap::run(
                course,
                world,
                mover,
                &mut ModelledPlayer::new(course, &line, skill, device, seed),
            );
            on_lap();
            (lap.attempt.finish().map(|finish| finish.time), lap.misses > 0)
        };
        let tries: Vec<_> = (0..each).into_par_iter().map(one_try).collect();
        let finished = Field::of_times(tries.iter().filter_map(|it| it.0).collect());
        Group {
            skill,
            device,
            field: Field {
                tries: each,
                missers: tries.iter().filter(|it| it.1).count(),
                ..finished
            },
        }
    };
    let groups = kinds.par_iter().enumerate().map(group).collect();
    let (plain, plain_run) =
        lap::record(course, world, mover, &mut Autopilot::plain(course), "Autopilot");
    let (_, author) =
        lap::record(course, world, mover, &mut Autopilot::on_line(course, &line), "Author");
    Calibration { plain, plain_run, author, groups }
}

/// The limit would hide the slow tries, unless gates extend it and make it part of the race.
fn without_limit(course: &Course) -> Course {
    let mut rules = course.rules().clone();
    rules.time_limit = None;
    course.to_builder().rules(rules).build().unwrap_or_else(|_| course.clone())
}
