//! Follows an attempt step by step, and makes a ghost of it if it finishes.

use glam::{DQuat, DVec3, DVec4};

use super::track::Track;
use super::{Ghost, MAX_CHANNELS, MAX_NAME, MAX_STEPS, POSE_TRACKS, Pin, Stored, precision};
use crate::attempt::Stride;
use crate::{Attempt, Event, GameTime, Phase, text};

/// A minute at 60 Hz. Growing to that size step by step would cost more than recording does.
const FIRST_SAMPLES: usize = 3600;

/// What a ghost says about its racer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Labels<'a> {
    name: &'a str,
    category: &'a str,
}

impl<'a> Labels<'a> {
    /// The racer's name, and the category of the run, such as the vehicle.
    pub fn new(name: &'a str, category: &'a str) -> Self {
        Self { name, category }
    }
}

/// A pose as it was given. It is tidied only if the run finishes, which keeps a step cheap.
#[derive(Clone, Copy, Debug)]
struct Sample {
    position: DVec3,
    rotation: DQuat,
}

/// Call [`record`](Self::record) after every step of an attempt. It begins anew at each start.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// The pose before the first step, and after each one. It is empty unless a run is being followed.
    samples: Vec<Sample>,
    channel_count: usize,
    /// `channel_count` values for each sample.
    channels: Vec<f64>,
    steps: usize,
    /// Stretches of equal steps: how many, and how long each is. The latest is kept apart, so that
    /// most steps do not have to reach into the list.
    earlier_stretches: Vec<(u32, GameTime)>,
    stretch_steps: u32,
    step_length: GameTime,
    teleports: Vec<u32>,
    pins: Vec<Pin>,
}

impl Recorder {
    /// Notes the attempt's latest step, with the racer's rotation and any channels for animation.
    /// The start fixes how many channels there are; past [`MAX_CHANNELS`] they are dropped.
    #[inline]
    pub fn record(&mut self, attempt: &Attempt, rotation: DQuat, channels: &[f64]) {
        let Some(stride) = attempt.stride() else { return };
        let is_on_open_road = stride.began.is_none();
        let is_following = attempt.phase() == Phase::Racing && !self.samples.is_empty();
        if is_on_open_road && is_following && self.steps <= MAX_STEPS {
            let sample = Sample { position: attempt.position(), rotation };
            self.push_step(stride.duration, sample, channels);
        } else {
            self.record_with_care(attempt, stride, rotation, channels);
        }
    }

    /// For a step that may start or end the run, pass a gate or be a teleport.
    fn record_with_care(
        &mut self,
        attempt: &Attempt,
        stride: Stride,
        rotation: DQuat,
        channels: &[f64],
    ) {
        let has_started = attempt.events().contains(&Event::Started);
        let is_running = matches!(attempt.phase(), Phase::Racing | Phase::Finished);
        if !is_running || (!has_started && self.steps > MAX_STEPS) {
            self.samples.clear();
            return;
        }
        let Some((from, from_height)) = stride.began else { return };
        if has_started {
            self.begin(channels.len().min(MAX_CHANNELS));
            self.push_sample(Sample { position: from, rotation }, channels);
        }
        let Some(latest) = self.samples.last() else { return };

        if from != latest.position {
            // The racer was moved during a pause, which is a teleport that takes no time.
            self.push_step(GameTime::ZERO, Sample { position: from, rotation }, channels);
            self.teleports.push(self.steps as u32);
        }
        let to = attempt.position();
        self.push_step(stride.duration, Sample { position: to, rotation }, channels);
        let step = self.steps as u32;
        if !stride.travelled {
            self.teleports.push(step);
        }

        let is_at_gate =
            |event: &Event| matches!(event, Event::GatePassed { .. } | Event::Penalty { .. });
        if has_started || attempt.events().iter().any(is_at_gate) {
            let heights = match attempt.course().rules().max_height {
                Some(_) => [from_height, attempt.height()],
                None => [0.0; 2],
            };
            self.pins.push(Pin { step, from, to, heights });
        }
    }

    /// Forgets the last run, and keeps the room that its samples took.
    fn begin(&mut self, channel_count: usize) {
        let mut samples = std::mem::take(&mut self.samples);
        samples.clear();
        samples.reserve(FIRST_SAMPLES);
        *self = Self { samples, channel_count, ..Self::default() };
    }

    #[inline]
    fn push_step(&mut self, duration: GameTime, sample: Sample, channels: &[f64]) {
        if duration != self.step_length && self.stretch_steps > 0 {
            self.earlier_stretches.push((self.stretch_steps, self.step_length));
            self.stretch_steps = 0;
        }
        self.step_length = duration;
        self.stretch_steps += 1;
        self.steps += 1;
        self.push_sample(sample, channels);
    }

    #[inline]
    fn push_sample(&mut self, sample: Sample, channels: &[f64]) {
        self.samples.push(sample);
        for index in 0..self.channel_count {
            match channels.get(index) {
                Some(&value) if value.is_finite() => self.channels.push(value),
                _ => self.channels.push(0.0),
            }
        }
    }

    /// How many steps have been noted since the start.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The ghost, if the attempt has finished, was followed from its start, and is not too long.
    pub fn ghost(&self, attempt: &Attempt, labels: Labels<'_>) -> Option<Ghost> {
        if self.samples.is_empty() {
            return None;
        }
        let finish = attempt.finish()?;
        let mut origin = attempt.elapsed();
        for (count, duration) in self.stretches() {
            origin = origin - duration.times(count);
        }
        let stored = Stored {
            course_id: attempt.course().id().to_owned(),
            fingerprint: attempt.course().fingerprint(),
            category: labels.category.to_owned(),
            name: text::plain(labels.name, MAX_NAME),
            splits: finish.splits,
            skipped: attempt.skipped().to_vec(),
            miss_penalty: attempt.course().rules().miss_penalty.unwrap_or_default(),
            marks: finish.marks,
            origin,
            durations: self.stretches().collect(),
            teleports: self.teleports.clone(),
            pins: self.pins.clone(),
            tracks: self.tracks(origin),
            attachment: None,
        };
        Ghost::from_stored(stored).ok()
    }

    fn stretches(&self) -> impl Iterator<Item = (u32, GameTime)> {
        self.earlier_stretches.iter().copied().chain([(self.stretch_steps, self.step_length)])
    }

    fn tracks(&self, origin: GameTime) -> Vec<Track> {
        let times = self.sample_times(origin);
        let mut tracks = Vec::new();
        for (index, column) in self.columns().iter().enumerate() {
            let (grid, tolerance) = precision(index);
            tracks.push(Track::fit(&times, column, grid, tolerance));
        }
        tracks
    }

    /// The clock at each sample, in seconds.
    fn sample_times(&self, origin: GameTime) -> Vec<f64> {
        let mut clock = origin;
        let mut times = vec![clock.seconds()];
        for (count, duration) in self.stretches() {
            for _ in 0..count {
                clock += duration;
                times.push(clock.seconds());
            }
        }
        times
    }

    /// The values of each track: the position's three, the rotation's four, then the channels.
    fn columns(&self) -> Vec<Vec<f64>> {
        let mut columns = vec![Vec::new(); POSE_TRACKS + self.channel_count];
        let mut rotation = DQuat::IDENTITY;
        for (row, sample) in self.samples.iter().enumerate() {
            rotation = next_rotation(rotation, sample.rotation);
            let pose = sample.position.to_array().into_iter().chain(rotation.to_array());
            let channels = &self.channels[row * self.channel_count..][..self.channel_count];
            for (column, value) in columns.iter_mut().zip(pose.chain(channels.iter().copied())) {
                column.push(value);
            }
        }
        columns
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
