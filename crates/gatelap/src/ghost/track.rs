//! One number over time, kept as the few keys that straight lines need to stay near it.

use serde::{Deserialize, Serialize};

use super::timeline::Timeline;

/// A corner of a track: the value after that many steps, in grid units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub step: u32,
    pub units: i64,
}

/// Keys as they are stored. The spans and the corrections lie apart, which deflates better.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Track {
    first: i64,
    /// Steps from each key to the next.
    spans: Vec<u32>,
    /// How far each key lies from where the line before it was heading, in grid units.
    corrections: Vec<i64>,
}

/// The line between the latest two keys. It is in whole numbers, so that every machine agrees.
#[derive(Clone, Debug)]
struct Slope {
    rise: i64,
    span: u32,
}

impl Slope {
    const LEVEL: Self = Self { rise: 0, span: 1 };

    fn rise_over(&self, span: u32) -> i64 {
        self.rise.wrapping_mul(i64::from(span)).div_euclid(i64::from(self.span))
    }
}

/// Builds a track one key at a time.
#[derive(Clone, Debug)]
pub(super) struct TrackWriter {
    track: Track,
    latest: Key,
    slope: Slope,
}

impl TrackWriter {
    pub fn new(first: i64) -> Self {
        Self {
            track: Track { first, ..Track::default() },
            latest: Key { step: 0, units: first },
            slope: Slope::LEVEL,
        }
    }

    pub fn latest(&self) -> Key {
        self.latest
    }

    pub fn into_track(self) -> Track {
        self.track
    }

    pub fn push(&mut self, key: Key) {
        let span = key.step - self.latest.step;
        let rise = key.units.wrapping_sub(self.latest.units);
        self.track.spans.push(span);
        self.track.corrections.push(rise.wrapping_sub(self.slope.rise_over(span)));
        self.latest = key;
        self.slope = Slope { rise, span };
    }
}

impl Track {
    /// Whether its keys are in order and cover exactly that many steps. The other methods rely on it.
    pub fn covers(&self, steps: u32) -> bool {
        let covered: u64 = self.spans.iter().map(|&span| u64::from(span)).sum();
        covered == u64::from(steps)
            && !self.spans.contains(&0)
            && self.spans.len() == self.corrections.len()
    }

    pub fn key_count(&self) -> usize {
        self.spans.len() + 1
    }

    /// Every key but the first.
    fn later_keys(&self) -> impl Iterator<Item = Key> + '_ {
        let mut key = Key { step: 0, units: self.first };
        let mut slope = Slope::LEVEL;
        self.spans.iter().zip(&self.corrections).map(move |(&span, &correction)| {
            slope = Slope { rise: slope.rise_over(span).wrapping_add(correction), span };
            key = Key { step: key.step + span, units: key.units.wrapping_add(slope.rise) };
            key
        })
    }

    /// A clock that stands still leaves the same key at every step. This keeps only the first and
    /// the last of each such row, which plays exactly the same.
    pub fn without_repeated_keys(&self, timeline: &Timeline) -> Self {
        let are_alike = |a: Key, b: Key| {
            a.units == b.units && timeline.time_of(a.step) == timeline.time_of(b.step)
        };
        let mut writer = TrackWriter::new(self.first);
        let mut keys = self.later_keys().peekable();
        while let Some(key) = keys.next() {
            let is_like_next = keys.peek().is_some_and(|&next| are_alike(key, next));
            if !(is_like_next && are_alike(writer.latest, key)) {
                writer.push(key);
            }
        }
        writer.track
    }

    pub fn curve(&self, timeline: &Timeline, grid: f64) -> Curve {
        let point = |key: Key| Point {
            seconds: timeline.time_of(key.step).seconds(),
            value: key.units as f64 * grid,
        };
        let mut points = Vec::with_capacity(self.key_count());
        points.push(point(Key { step: 0, units: self.first }));
        points.extend(self.later_keys().map(point));
        Curve(points)
    }
}

#[derive(Debug)]
struct Point {
    seconds: f64,
    value: f64,
}

/// Keys as they are played. There is always at least one.
#[derive(Debug)]
pub(super) struct Curve(Vec<Point>);

impl Curve {
    pub fn at(&self, seconds: f64) -> f64 {
        let next = self.0.partition_point(|point| point.seconds <= seconds);
        self.before_point(next, seconds)
    }

    /// Reads it at times that never fall, with no search.
    pub fn reader(&self) -> impl FnMut(f64) -> f64 + '_ {
        let mut next = 0;
        move |seconds| {
            while self.0.get(next).is_some_and(|point| point.seconds <= seconds) {
                next += 1;
            }
            self.before_point(next, seconds)
        }
    }

    /// `next` is the place of the first point that is later than `seconds`.
    fn before_point(&self, next: usize, seconds: f64) -> f64 {
        if next == 0 {
            return self.0[0].value;
        }
        let before = &self.0[next - 1];
        let Some(after) = self.0.get(next) else {
            return before.value;
        };
        let rise = after.value - before.value;
        before.value + rise * (seconds - before.seconds) / (after.seconds - before.seconds)
    }
}
