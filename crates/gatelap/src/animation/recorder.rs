//! Takes samples of a racer's channels, and keeps them as tracks.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::channel::{Channel, Reading};
use super::fitting::Fitter;
use super::format::{self, BYTES_PER_TRACK, MAX_BYTES, MAX_TRACKS};
use super::track::tick_at;

/// The least time between two samples. It is just under two ticks at 60 Hz.
pub const SAMPLE_SECONDS: f64 = 0.03;
/// A first sample this early counts as taken at the start, so that no track begins late.
const FIRST_SAMPLE_SECONDS: f64 = 0.06;
/// However short the budget is, a channel that is this many tolerances from its rest is begun.
const MOST_LOOSE_REST: f64 = 3.0;
/// A recording stops here, which leaves room for what one more sample and a cut can add.
const MOST_RECORDED_BYTES: usize = MAX_BYTES - 64 * MAX_TRACKS;

/// Records the animation of one attempt.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    fitters: BTreeMap<u32, Fitter>,
    budget: Budget,
    bytes: usize,
    latest_seconds: Option<f64>,
}

impl Recorder {
    /// Forgets everything, for a new attempt.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Whether a sample has been asked for since it was made or cleared.
    pub fn has_begun(&self) -> bool {
        self.latest_seconds.is_some()
    }

    /// Begins a sample at that time. There is none if the last one was too recent, or if the budget
    /// is spent. A channel that is left out of a sample has no value until it is next noted.
    pub fn sample(&mut self, seconds: f64) -> Option<Sample<'_>> {
        let earliest = self.latest_seconds.map_or(0.0, |latest| latest + SAMPLE_SECONDS);
        if !seconds.is_finite() || seconds < earliest || self.bytes > MOST_RECORDED_BYTES {
            return None;
        }
        let latest_tick = self.latest_seconds.map(tick_at);
        let is_at_start = latest_tick.is_none() && seconds < FIRST_SAMPLE_SECONDS;
        let tick = if is_at_start { 0 } else { tick_at(seconds) };
        self.latest_seconds = Some(seconds);
        self.budget.earn_until(seconds);
        if latest_tick == Some(tick) || !self.budget.allows_a_sample() {
            return None;
        }
        let looseness = self.budget.looseness();
        Some(Sample { recorder: self, tick, seconds, looseness })
    }

    /// The bytes for what was recorded between two times, moved to begin at 0. They are empty if
    /// there is nothing.
    pub fn cut(&self, from_seconds: f64, to_seconds: f64) -> Vec<u8> {
        format::encode(self.fitters.values().map(Fitter::track), from_seconds, to_seconds)
    }

    fn spend(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.budget.spend(bytes);
    }
}

/// One instant of a recording. It is complete when it is dropped.
#[derive(Debug)]
pub struct Sample<'a> {
    recorder: &'a mut Recorder,
    tick: u32,
    seconds: f64,
    looseness: f64,
}

impl Sample<'_> {
    /// The time of the sample.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Notes a channel's value. Note the channels that matter most first, since the last ones are
    /// left out when the budget is short. A value that is not finite is left out too.
    pub fn note(&mut self, channel: Channel, reading: impl Into<Reading>) {
        let reading = reading.into();
        let known = self.recorder.fitters.get(&channel.id);
        if !reading.value.is_finite() || known.is_some_and(|known| known.was_noted_at(self.tick)) {
            return;
        }
        let is_new = known.is_none();
        if !known.is_some_and(Fitter::is_running) && !self.is_worth_beginning(channel, reading) {
            return;
        }
        if is_new {
            if self.recorder.fitters.len() == MAX_TRACKS {
                return;
            }
            self.recorder.spend(BYTES_PER_TRACK);
        }
        let fitters = &mut self.recorder.fitters;
        let fitter = fitters.entry(channel.id).or_insert_with(|| Fitter::new(channel));
        let bytes = fitter.note(self.tick, reading, self.looseness);
        self.recorder.spend(bytes);
    }

    fn is_worth_beginning(&self, channel: Channel, reading: Reading) -> bool {
        if !self.recorder.budget.allows_a_track() {
            return false;
        }
        let Some(rest) = reading.rest else { return true };
        (reading.value - rest).abs() > channel.tolerance * self.looseness.min(MOST_LOOSE_REST)
    }
}

impl Drop for Sample<'_> {
    fn drop(&mut self) {
        let mut bytes = 0;
        for fitter in self.recorder.fitters.values_mut() {
            if fitter.is_running() && !fitter.was_noted_at(self.tick) {
                bytes += fitter.end(self.tick);
            }
        }
        self.recorder.spend(bytes);
    }
}
