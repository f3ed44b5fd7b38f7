//! Finds where one run went a shorter way than another.

use gatelap::ghost::Ghost;
use gatelap_drive::{Level, Sample};
use glam::DVec3;

use crate::track;

/// Two runs have parted if they are this many seconds apart, at the speed of the slower, and this
/// many widths of the racer.
const APART_SECONDS: f64 = 0.4;
const APART_WIDTHS: f64 = 2.0;
/// They are together again within this share of that.
const TOGETHER: f64 = 0.4;
/// A shortcut saves at least this share of the way, and this many seconds.
const LEAST_SHARE: f64 = 0.1;
const LEAST_SECONDS: f64 = 0.1;
/// Each run is compared at about this many of its ticks.
const MOST_POINTS: usize = 3000;

/// A stretch on which a run left another's way, and was faster for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortcut {
    /// Its line, in the world's space.
    pub line: Vec<DVec3>,
    /// How many gates had been passed at its furthest from the other way.
    pub passed: usize,
    /// The metres that it saves.
    pub metres: f64,
    /// The seconds that it saves.
    pub seconds: f64,
}

fn length_of(samples: &[Sample]) -> f64 {
    samples.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum()
}

fn thinned(ghost: &Ghost, level: &Level) -> Vec<Sample> {
    let samples = track::samples_of(ghost, level);
    samples.iter().step_by(samples.len().div_ceil(MOST_POINTS)).copied().collect()
}

/// The shortcuts that `run` takes and `usual` does not, in order.
pub fn shortcuts(run: &Ghost, usual: &Ghost, level: &Level) -> Vec<Shortcut> {
    let (run, usual) = (thinned(run, level), thinned(usual, level));
    let speed = length_of(&usual) / usual[usual.len() - 1].clock.max(f64::EPSILON);
    let apart = (APART_SECONDS * speed).max(APART_WIDTHS * level.size.x.min(level.size.z));
    // For each point of the run, the nearest of the other's on the way to the same gate.
    let nearest: Vec<(usize, f64)> = run
        .iter()
        .map(|point| {
            let alike = usual.iter().enumerate().filter(|(_, it)| it.passed == point.passed);
            let gaps = alike.map(|(index, it)| (index, it.position.distance(point.position)));
            gaps.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((usual.len() - 1, 0.0))
        })
        .collect();

    let mut found = Vec::new();
    let mut next = 0;
    while let Some(far) = (next..run.len()).find(|&index| nearest[index].1 > apart) {
        let is_together = |index: &usize| nearest[*index].1 < TOGETHER * apart;
        let first = (next..far).rev().find(is_together).unwrap_or(next);
        let last = (far..run.len()).find(is_together).unwrap_or(run.len() - 1);
        next = last + 1;
        let ours = &run[first..=last];
        let Some(theirs) =
            usual.get(nearest[first].0..=nearest[last].0).filter(|it| !it.is_empty())
        else {
            continue;
        };
        let duration = |samples: &[Sample]| samples[samples.len() - 1].clock - samples[0].clock;
        let (metres, seconds) =
            (length_of(theirs) - length_of(ours), duration(theirs) - duration(ours));
        if metres > LEAST_SHARE * length_of(theirs) && seconds > LEAST_SECONDS {
            let furthest = (first..=last)
                .max_by(|&a, &b| nearest[a].1.total_cmp(&nearest[b].1))
                .unwrap_or(far);
            let line = ours.iter().map(|sample| sample.position).collect();
            found.push(Shortcut { line, passed: run[furthest].passed as usize, metres, seconds });
        }
    }
    found
}
