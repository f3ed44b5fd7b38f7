//! One number over time, kept as the few keys that straight lines need to stay near it.

use serde::{Deserialize, Serialize};

use super::timeline::Timeline;

/// Keys as they are stored. Like is kept with like, which deflates better.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Track {
    first: i64,
    /// Steps from each key to the next.
    spans: Vec<u32>,
    /// How far each key lies from where the line before it was heading, in grid units.
    surprises: Vec<i64>,
}

/// Carries on the latest line, in whole numbers so that every machine agrees.
struct Heading {
    rise: i64,
    span: u32,
}

impl Heading {
    const LEVEL: Self = Self { rise: 0, span: 1 };

    fn rise_over(&self, span: u32) -> i64 {
        self.rise.wrapping_mul(i64::from(span)).div_euclid(i64::from(self.span))
    }
}

impl Track {
    /// `times` and `values` hold a sample each, and `tolerance` is at least half of `grid`.
    pub fn fit(times: &[f64], values: &[f64], grid: f64, tolerance: f64) -> Self {
        let units: Vec<f64> = values.iter().map(|value| value / grid).collect();
        let mut track = Self { first: units[0].round() as i64, ..Self::default() };
        let (mut key, mut heading) = ((0, track.first), Heading::LEVEL);
        while key.0 + 1 < units.len() {
            let next = farthest_key(times, &units, key, tolerance / grid);
            let (span, rise) = ((next.0 - key.0) as u32, next.1.wrapping_sub(key.1));
            track.spans.push(span);
            track.surprises.push(rise.wrapping_sub(heading.rise_over(span)));
            (key, heading) = (next, Heading { rise, span });
        }
        track
    }

    pub fn curve(&self, timeline: &Timeline, grid: f64) -> Result<Curve, &'static str> {
        let covered: u64 = self.spans.iter().map(|&span| u64::from(span)).sum();
        let is_whole = covered == u64::from(timeline.steps()) && !self.spans.contains(&0);
        if !is_whole || self.spans.len() != self.surprises.len() {
            return Err("its poses do not fit its length");
        }
        let (mut step, mut units, mut heading) = (0, self.first, Heading::LEVEL);
        let key = |step: u32, units: i64| (timeline.time_of(step).seconds(), units as f64 * grid);
        let mut keys = Vec::with_capacity(self.spans.len() + 1);
        keys.push(key(step, units));
        for (&span, &surprise) in self.spans.iter().zip(&self.surprises) {
            heading = Heading { rise: heading.rise_over(span).wrapping_add(surprise), span };
            (step, units) = (step + span, units.wrapping_add(heading.rise));
            keys.push(key(step, units));
        }
        Ok(Curve(keys))
    }
}

/// The latest sample that a line from `key` can end on, at a grid point, staying near all before it.
fn farthest_key(times: &[f64], units: &[f64], key: (usize, i64), slack: f64) -> (usize, i64) {
    // Ends the search when the slopes that are left pass between grid points for ever.
    const PATIENCE: usize = 64;
    let (start, base) = (key.0, key.1 as f64);
    let mut best = (start + 1, units[start + 1].round() as i64);
    let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
    for sample in start + 1..units.len() {
        let run = times[sample] - times[start];
        least = least.max((units[sample] - slack - base) / run);
        most = most.min((units[sample] + slack - base) / run);
        if run <= 0.0 || least > most || sample > best.0 + PATIENCE {
            break;
        }
        let (low, high) = ((base + least * run).ceil(), (base + most * run).floor());
        if low <= high {
            best = (sample, units[sample].round().clamp(low, high) as i64);
        }
    }
    best
}

/// Keys as they are played: seconds and value.
#[derive(Debug)]
pub(super) struct Curve(Vec<(f64, f64)>);

impl Curve {
    pub fn at(&self, seconds: f64) -> f64 {
        let next = self.0.partition_point(|&(time, _)| time <= seconds);
        match (self.0.get(next.wrapping_sub(1)), self.0.get(next)) {
            (Some(&(from, low)), Some(&(to, high))) => {
                low + (high - low) * (seconds - from) / (to - from)
            }
            (before, after) => before.or(after).map_or(0.0, |&(_, value)| value),
        }
    }
}
