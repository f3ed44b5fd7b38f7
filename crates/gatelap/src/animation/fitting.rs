//! Fits straight lines to one channel as its samples come, so that no work is left for the finish.

use super::channel::{Channel, Reading, grid_of};
use super::format::bytes_of_key;
use super::track::{Approach, Key, Track, seconds_at};

/// How early or late a moving value may be. This is what makes a fast wheel cheap.
const SLACK_SECONDS: f64 = 0.02;
/// Lateness shows sooner than a small error does, so it is loosened no further than this.
const MOST_LOOSENESS_IN_TIME: f64 = 4.0;
/// A channel with this many keys a second is loosened just as the budget asks, and a busier one more.
const USUAL_KEYS_PER_SECOND: f64 = 3.0;
/// Its keys are counted over about this long.
const COUNTING_SECONDS: f64 = 1.5;
/// Values are held to this many units of the grid, so that their differences never overflow.
const MOST_UNITS: f64 = 1e15;

/// The slopes that a line from the latest key can have, and still pass near every sample since.
#[derive(Clone, Copy, Debug)]
struct Slopes {
    least: f64,
    most: f64,
}

impl Slopes {
    const ANY: Self = Self { least: f64::NEG_INFINITY, most: f64::INFINITY };
}

#[derive(Clone, Copy, Debug, Default)]
struct LatestSample {
    tick: u32,
    units: f64,
    /// In units a second, since the sample before.
    rate: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Fitter {
    channel: Channel,
    /// While a line is open its end is the last key, which each sample that fits moves on.
    track: Track,
    open_line: Option<Slopes>,
    latest: LatestSample,
    keys_per_second: f64,
}

impl Fitter {
    pub fn new(channel: Channel) -> Self {
        Self {
            channel,
            track: Track { id: channel.id, grid_exponent: channel.grid_exponent, keys: Vec::new() },
            open_line: None,
            latest: LatestSample::default(),
            keys_per_second: 0.0,
        }
    }

    pub fn track(&self) -> &Track {
        &self.track
    }

    pub fn is_running(&self) -> bool {
        self.track.keys.last().is_some_and(|key| key.approach != Approach::End)
    }

    pub fn was_noted_at(&self, tick: u32) -> bool {
        !self.track.keys.is_empty() && self.latest.tick == tick
    }

    /// Takes a sample that is later than the last. Returns how many bytes the track has grown by.
    pub fn note(&mut self, tick: u32, reading: Reading, looseness: f64) -> usize {
        let grid = grid_of(self.channel.grid_exponent);
        let units = (reading.value / grid).clamp(-MOST_UNITS, MOST_UNITS);
        let before = self.latest;
        self.latest = LatestSample { tick, units, rate: 0.0 };
        self.keys_per_second *= libm::exp(-seconds_at(tick - before.tick) / COUNTING_SECONDS);

        let jump = Key { tick, approach: Approach::Jump, units: units.round() as i64 };
        if !self.is_running() {
            return self.push(jump);
        }
        if self.channel.has_steps() {
            let has_changed = self.last_key().units != jump.units;
            return if has_changed { self.push(jump) } else { 0 };
        }
        if reading.is_jump && units != before.units {
            return self.push(jump);
        }

        self.latest.rate = (units - before.units) / seconds_at(tick - before.tick);
        let slack = self.slack(before.rate, self.own_looseness(looseness));
        if let Some(slopes) = self.open_line {
            let start = self.track.keys[self.track.keys.len() - 2];
            if let Some((end, slopes)) = self.line_from(start, slopes, slack) {
                let grown = bytes_of_key(Some(&start), &end);
                let shrunk = bytes_of_key(Some(&start), &self.last_key());
                self.track.keys.pop();
                self.track.keys.push(end);
                self.open_line = Some(slopes);
                return grown.saturating_sub(shrunk);
            }
        }
        let Some((end, slopes)) = self.line_from(self.last_key(), Slopes::ANY, slack) else {
            return self.push(jump);
        };
        let bytes = self.push(end);
        self.open_line = Some(slopes);
        bytes
    }

    /// Says that the channel has no value from that tick on. Returns the bytes that this took.
    pub fn end(&mut self, tick: u32) -> usize {
        self.push(Key { tick, approach: Approach::End, units: self.last_key().units })
    }

    /// One part that rattles must not blur all the others, so the channels that spend the most and
    /// show the least bear most of a shortage.
    fn own_looseness(&self, looseness: f64) -> f64 {
        let busyness = self.keys_per_second / USUAL_KEYS_PER_SECOND;
        1.0 + (looseness - 1.0) * busyness / self.channel.importance
    }

    /// How far from the latest sample a line may pass, in units of the grid.
    fn slack(&self, rate_before: f64, looseness: f64) -> f64 {
        let tolerance = self.channel.tolerance / grid_of(self.channel.grid_exponent);
        let rate = self.latest.rate;
        let is_steady = rate * rate_before > 0.0;
        let steady_rate = if is_steady { rate.abs().min(rate_before.abs()) } else { 0.0 };
        tolerance * looseness + steady_rate * SLACK_SECONDS * looseness.min(MOST_LOOSENESS_IN_TIME)
    }

    /// The end of a line from `start` to the latest sample, if one of those slopes comes near it.
    fn line_from(&self, start: Key, slopes: Slopes, slack: f64) -> Option<(Key, Slopes)> {
        let ticks = f64::from(self.latest.tick - start.tick);
        let rise = self.latest.units - start.units as f64;
        let least = slopes.least.max((rise - slack) / ticks);
        let most = slopes.most.min((rise + slack) / ticks);
        let lowest = (least * ticks).ceil();
        let highest = (most * ticks).floor();
        if lowest > highest {
            return None;
        }
        let units = start.units + rise.round().clamp(lowest, highest) as i64;
        let end = Key { tick: self.latest.tick, approach: Approach::Line, units };
        Some((end, Slopes { least, most }))
    }

    fn last_key(&self) -> Key {
        self.track.keys[self.track.keys.len() - 1]
    }

    fn push(&mut self, key: Key) -> usize {
        let bytes = bytes_of_key(self.track.keys.last(), &key);
        self.track.keys.push(key);
        self.open_line = None;
        self.keys_per_second += 1.0 / COUNTING_SECONDS;
        bytes
    }
}
