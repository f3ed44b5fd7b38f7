//! Fits tracks to samples as they come, so that a long run does not leave it all to its finish.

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
}

impl Fitter {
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
            if index == self.tracks.len() {
                self.tracks.push(TrackFitter::new(point(0), tolerance / grid));
                rows.next();
            }
            self.tracks[index].extend(rows.map(point));
        }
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

/// A sample that the line can end on, at any grid point from `lowest` to `highest`.
#[derive(Clone, Copy, Debug)]
struct End {
    point: Point,
    /// How many steps it comes after the latest key.
    span: u32,
    lowest: f64,
    highest: f64,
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
    best: Option<End>,
    points: Vec<Point>,
    /// The place in `points` that follows the best end, or the latest key if there is none.
    after_best: usize,
    /// The place of the first point that the line has not been tried against.
    untried: usize,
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
            points: Vec::new(),
            after_best: 0,
            untried: 0,
        }
    }

    fn extend(&mut self, points: impl Iterator<Item = Point>) {
        self.points.drain(..self.after_best);
        self.untried -= self.after_best;
        self.after_best = 0;
        self.points.extend(points);
        self.search();
    }

    fn into_track(mut self) -> Track {
        while self.best.is_some() || self.after_best < self.points.len() {
            self.write_key();
            self.search();
        }
        self.writer.into_track()
    }

    fn search(&mut self) {
        while let Some(&point) = self.points.get(self.untried) {
            if !self.try_point(point) {
                self.write_key();
            }
        }
    }

    /// Returns false if no line from the latest key can reach the point.
    #[inline]
    fn try_point(&mut self, point: Point) -> bool {
        let base = self.writer.latest().units as f64;
        let seconds = point.seconds - self.key_seconds;
        self.least_slope = self.least_slope.max((point.units - self.slack - base) / seconds);
        self.most_slope = self.most_slope.min((point.units + self.slack - base) / seconds);
        let is_too_far = self.untried - self.after_best >= MOST_SAMPLES_PAST_BEST;
        if seconds <= 0.0 || self.least_slope > self.most_slope || is_too_far {
            return false;
        }
        self.untried += 1;
        let lowest = base + self.least_slope * seconds;
        let highest = base + self.most_slope * seconds;
        // Rounding is slow, and a range this wide is sure to hold a grid point.
        if highest - lowest > 1.0 || lowest <= highest.floor() {
            let span_before = self.best.map_or(0, |best| best.span);
            let span = span_before + (self.untried - self.after_best) as u32;
            self.best = Some(End { point, span, lowest, highest });
            self.after_best = self.untried;
        }
        true
    }

    /// Ends the line at its best end, or else at the very next sample.
    fn write_key(&mut self) {
        let end = match self.best.take() {
            Some(end) => end,
            None => {
                let point = self.points[self.after_best];
                self.after_best += 1;
                End { point, span: 1, lowest: f64::NEG_INFINITY, highest: f64::INFINITY }
            }
        };
        let units = end.point.units.round().clamp(end.lowest.ceil(), end.highest.floor());
        self.writer.push(Key { step: self.writer.latest().step + end.span, units: units as i64 });
        self.key_seconds = end.point.seconds;
        self.least_slope = f64::NEG_INFINITY;
        self.most_slope = f64::INFINITY;
        self.untried = self.after_best;
    }
}
