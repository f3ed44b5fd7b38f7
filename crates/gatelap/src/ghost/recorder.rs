//! Follows an attempt step by step, and makes a ghost of it if it finishes.

use glam::{DQuat, DVec3};

use super::track::Track;
use super::{Ghost, MAX_CHANNELS, MAX_NAME, MAX_STEPS, POSE_TRACKS, Pin, Stored, precision};
use crate::{Attempt, Event, GameTime, Phase, text};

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

/// Call [`record`](Self::record) after every step of an attempt. It begins anew at each start.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// A column for each track, with a row for each sample.
    columns: Vec<Vec<f64>>,
    durations: Vec<GameTime>,
    teleports: Vec<u32>,
    pins: Vec<Pin>,
    position: DVec3,
    rotation: DQuat,
}

impl Recorder {
    /// Notes the attempt's latest step, with the racer's rotation and any channels for animation.
    /// The start fixes how many channels there are; past [`MAX_CHANNELS`] they are dropped.
    pub fn record(&mut self, attempt: &Attempt, rotation: DQuat, channels: &[f64]) {
        let Some(stride) = attempt.stride() else { return };
        let (from, from_height) = stride.began.unwrap_or((self.position, 0.0));
        let started = attempt.events().contains(&Event::Started);
        if started {
            let columns = vec![Vec::new(); POSE_TRACKS + channels.len().min(MAX_CHANNELS)];
            *self = Self { columns, ..Self::default() };
            self.sample(from, rotation, channels);
        }
        if !matches!(attempt.phase(), Phase::Racing | Phase::Finished) || self.steps() > MAX_STEPS {
            self.columns.clear();
        }
        if self.columns.is_empty() {
            return;
        }
        if from != self.position {
            // Moved during a pause: a teleport that takes no time.
            self.durations.push(GameTime::ZERO);
            self.teleports.push(self.steps() as u32);
            self.sample(from, rotation, channels);
        }
        self.durations.push(stride.duration);
        let (step, to) = (self.steps() as u32, attempt.position());
        self.sample(to, rotation, channels);
        self.teleports.extend((!stride.travelled).then_some(step));
        let passed =
            |event: &Event| matches!(event, Event::GatePassed { .. } | Event::Penalty { .. });
        if started || attempt.events().iter().any(passed) {
            let heights = [from_height, attempt.height()];
            let matter = attempt.course().rules().max_height.is_some();
            let heights = if matter { heights } else { [0.0; 2] };
            self.pins.push(Pin { step, from, to, heights });
        }
    }

    fn sample(&mut self, position: DVec3, rotation: DQuat, channels: &[f64]) {
        let parts = glam::DVec4::from(rotation).try_normalize();
        let rotation = parts.map_or(self.rotation, DQuat::from_vec4);
        // A rotation and its negative are the same; the nearer one keeps the tracks smooth.
        self.rotation = if rotation.dot(self.rotation) < 0.0 { -rotation } else { rotation };
        self.position = position;
        let pose = position.to_array().into_iter().chain(self.rotation.to_array());
        let channels = channels.iter().map(|&value| if value.is_finite() { value } else { 0.0 });
        let values = pose.chain(channels).chain(std::iter::repeat(0.0));
        self.columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
    }

    /// How many steps have been noted since the start.
    pub fn steps(&self) -> usize {
        self.durations.len()
    }

    /// The ghost, if the attempt has finished, was followed from its start, and is not too long.
    pub fn ghost(&self, attempt: &Attempt, labels: Labels<'_>) -> Option<Ghost> {
        let finish = attempt.finish().filter(|_| !self.columns.is_empty())?;
        let length = self.durations.iter().fold(GameTime::ZERO, |sum, &step| sum + step);
        let origin = attempt.elapsed() - length;
        let clocks = self.durations.iter().scan(origin, |clock, &step| {
            *clock += step;
            Some(*clock)
        });
        let times: Vec<f64> = [origin].into_iter().chain(clocks).map(GameTime::seconds).collect();
        let track = |(index, column): (usize, &Vec<f64>)| {
            let (grid, tolerance) = precision(index);
            Track::fit(&times, column, grid, tolerance)
        };
        let runs = self.durations.chunk_by(|a, b| a == b);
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
            durations: runs.map(|run| (run.len() as u32, run[0])).collect(),
            teleports: self.teleports.clone(),
            pins: self.pins.clone(),
            tracks: self.columns.iter().enumerate().map(track).collect(),
            attachment: None,
        };
        Ghost::from_stored(stored).ok()
    }
}
