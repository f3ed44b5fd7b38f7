//! Fits tracks to samples as they come, so that a long run does not leave it all to its finish.

use std::collections::VecDeque;

use glam::{DQuat, DVec4};

use super::precision;
use super::recorder::Sample;
use super::stored::POSE_TRACKS;
use super::track::{Key, Track, TrackWriter};

/// This ends a search when the slopes that are left pass between grid points for ever.
const MOST_SAMPLES_PAST_BEST: usize = 64;

/// The tracks of one ghost: the position's three, the rotation's four, then the channels.
#[derive(Clone, Debug, Default)]
pub(super) struct Fitter {
    tracks: Vec<TrackFitter>,
    rotation: DQuat,
    samples: usize,
}

impl Fitter {
    /// How many samples it has taken.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// `channels` holds the same number of values for each sample, and `times` one.
    pub fn take(&mut self, times: &[f64], samples: &[Sample], channels: &[f64]) {
        if samples.is_empty() {
            return;
        }
        let channel_count = channels.len() / samples.len();
        let mut rotations = Vec::with_capacity(samples.len());
        for sample in samples {
            self.rotation = next_rotation(self.rotation, sample.rotation);
            rotations.push(self.rotation.to_array());
        }
        for index in 0..POSE_TRACKS + channel_count {
            let value = |row: usize| match index {
                0..3 => samples[row].position[index],
                3..POSE_TRACKS => rotations[row][index - 3],
                _ => channels[row * channel_count + index - POSE_TRACKS],
            };
            let (grid, tolerance) = precision(index);
            let point = |row: usize| Point { seconds: times[row], units: value(row) / grid };
            let mut rows = 0..samples.len();
            if self.samples == 0 {
                self.tracks.push(TrackFitter::new(point(0), tolerance / grid));
                rows.next();
            }
            self.tracks[index].extend(rows.map(point));
        }
        self.samples += samples.len();
    }

    pub fn into_tracks(self) -> Vec<Track> {
        self.tracks.into_iter().map(TrackFitter::into_track).collect()
    }
}

/// Makes `given` a unit rotation that follows smoothly from `previous`.
fn next_rotation(previous: DQuat, given: DQuat) -> DQuat {
    let Some(parts) = DVec4::from(given).try_normalize() else {
        return previous;
    };
    let rotation = DQuat::from_vec4(parts);
    // A rotation and its negative are the same, and the nearer one keeps the tracks smooth.
    if rotation.dot(previous) < 0.0 { -rotation } else { rotation }
}

/// A sample of one track, in grid units.
#[derive(Clone, Copy, Debug)]
struct Point {
    seconds: f64,
    units: f64,
}

/// Looks for the latest sample that a line from the latest key can end on, at a grid point, while it
/// stays within `slack` of every sample on the way.
#[derive(Clone, Debug)]
struct TrackFitter {
    writer: TrackWriter,
    slack: f64,
    key_seconds: f64,
    least_slope: f64,
    most_slope: f64,
    /// The best end so far, and its time.
    best: Option<(Key, f64)>,
    /// The samples after that end, or after the latest key if there is none.
    later: VecDeque<Point>,
    /// How many of those the line has been tried against.
    tried: usize,
}

impl TrackFitter {
    fn new(first: Point, slack: f64) -> Self {
        Self {
            writer: TrackWriter::new(first.units.round() as i64),
            slack,
            key_seconds: first.seconds,
            least_slope: f64::NEG_INFINITY,
            most_slope: f64::INFINITY,
            best: None,
            later: VecDeque::new(),
            tried: 0,
        }
    }

    fn extend(&mut self, points: impl Iterator<Item = Point>) {
        self.later.extend(points);
        self.search();
    }

    fn into_track(mut self) -> Track {
        while self.best.is_some() || !self.later.is_empty() {
            self.write_key();
            self.search();
        }
        self.writer.into_track()
    }

    fn search(&mut self) {
        while let Some(&point) = self.later.get(self.tried) {
            if !self.try_point(point) {
                self.write_key();
            }
        }
    }

    /// Returns false if no line from the latest key can reach the point.
    fn try_point(&mut self, point: Point) -> bool {
        let base = self.writer.latest().units as f64;
        let seconds = point.seconds - self.key_seconds;
        self.least_slope = self.least_slope.max((point.units - self.slack - base) / seconds);
        self.most_slope = self.most_slope.min((point.units + self.slack - base) / seconds);
        let is_too_far = self.tried >= MOST_SAMPLES_PAST_BEST;
        if seconds <= 0.0 || self.least_slope > self.most_slope || is_too_far {
            return false;
        }
        self.tried += 1;
        let lowest = (base + self.least_slope * seconds).ceil();
        let highest = (base + self.most_slope * seconds).floor();
        if lowest <= highest {
            let step = self.last_step() + self.tried as u32;
            let units = point.units.round().clamp(lowest, highest) as i64;
            self.best = Some((Key { step, units }, point.seconds));
            for _ in 0..std::mem::take(&mut self.tried) {
                self.later.pop_front();
            }
        }
        true
    }

    /// The step that the later samples follow.
    fn last_step(&self) -> u32 {
        match self.best {
            Some((key, _)) => key.step,
            None => self.writer.latest().step,
        }
    }

    /// Ends the line at its best end, or else at the very next sample.
    fn write_key(&mut self) {
        if self.best.is_none()
            && let Some(next) = self.later.pop_front()
        {
            let key = Key { step: self.last_step() + 1, units: next.units.round() as i64 };
            self.best = Some((key, next.seconds));
        }
        let Some((key, seconds)) = self.best.take() else { return };
        self.writer.push(key);
        self.key_seconds = seconds;
        self.least_slope = f64::NEG_INFINITY;
        self.most_slope = f64::INFINITY;
        self.tried = 0;
    }
}
