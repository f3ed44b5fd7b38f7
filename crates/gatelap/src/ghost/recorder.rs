//! Follows an attempt step by step, and keeps what a ghost of it would need.

use glam::{DQuat, DVec3};

use super::evening::Frame;
use super::extras::{GateMove, Respawned};
use super::fitting::Fitting;
use super::stored::Pin;
use super::{MAX_CHANNELS, MAX_STEPS};
use crate::attempt::{Stride, Way};
use crate::{Attempt, Event, GameTime, Phase};

/// A minute at 60 Hz. Growing to that size step by step would cost more than recording does.
const FIRST_SAMPLES: usize = 3600;
/// Samples are fitted this many at a time, so that no step takes long.
const SAMPLES_IN_A_BATCH: usize = 128;
/// This many are left for the finish. Most tries are given up early, and so cost no fitting at all.
const SAMPLES_LEFT_TO_FIT: usize = 1024;

/// What a ghost says about its racer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Labels<'a> {
    pub(super) name: &'a str,
    pub(super) category: &'a str,
}

impl<'a> Labels<'a> {
    /// The racer's name, and the category of the run, such as the vehicle.
    pub fn new(name: &'a str, category: &'a str) -> Self {
        Self { name, category }
    }
}

/// A pose as it was given. It is tidied later, with many others, which keeps a step cheap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub position: DVec3,
    pub rotation: DQuat,
}

/// A step that is kept exactly.
#[derive(Clone, Debug)]
pub(super) struct ExactStep {
    pub pin: Pin,
    /// How many gates had been passed by its end.
    pub passed: usize,
    pub kind: StepKind,
    pub gate_moves: Vec<GateMove>,
    /// The gate that the game passed in it.
    pub scripted: Option<Way>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StepKind {
    /// It started the clock, or passed or skipped a gate.
    Gate,
    Respawn,
    /// It went by a gate. It is kept only if a penalty follows.
    Note,
}

/// Call [`record`](Self::record) after every step of an attempt. It begins anew at each start.
// The fields that a step on the open road uses come first and stay together, for the cache's sake.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Recorder {
    /// The pose before the first step, and after each one. It is empty unless a run is being followed.
    pub(super) samples: Vec<Sample>,
    pub(super) channel_count: usize,
    pub(super) steps: usize,
    /// The latest stretch of equal steps is kept apart, so that most steps do not reach into the list.
    stretch_steps: u32,
    step_length: GameTime,
    pub(super) latest_frame: Option<Box<Frame>>,
    earlier_stretches: Vec<(u32, GameTime)>,
    /// `channel_count` values for each sample.
    pub(super) channels: Vec<f64>,
    pub(super) teleports: Vec<u32>,
    pub(super) exact_steps: Vec<ExactStep>,
    pub(super) respawns: Vec<Respawned>,
    pub(super) fitting: Fitting,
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
            self.fitting.clock = attempt.elapsed() - stride.duration;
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

        self.keep_if_it_matters(attempt, from, from_height);
    }

    /// Keeps the latest step exactly, if judging the ghost will need it.
    fn keep_if_it_matters(&mut self, attempt: &Attempt, from: DVec3, from_height: f64) {
        let step = self.steps as u32;
        let new_respawns = attempt.passed_at_respawns().get(self.respawns.len()..).unwrap_or(&[]);
        self.respawns.extend(new_respawns.iter().map(|&passed| Respawned { step, passed }));

        let events = attempt.events();
        let has_penalty = events.iter().any(|event| matches!(event, Event::Penalty { .. }));
        let has_pass = events.iter().any(|event| matches!(event, Event::GatePassed { .. }));
        let kind = if has_penalty || has_pass || events.contains(&Event::Started) {
            StepKind::Gate
        } else if !new_respawns.is_empty() {
            StepKind::Respawn
        } else if attempt.has_taken_note() {
            StepKind::Note
        } else {
            return;
        };
        if kind != StepKind::Note && !has_penalty {
            while self.exact_steps.pop_if(|exact| exact.kind == StepKind::Note).is_some() {}
        }

        let heights = match attempt.course().rules().max_height {
            Some(_) => [from_height, attempt.height()],
            None => [0.0; 2],
        };
        let mut gate_moves = Vec::new();
        for (way, travel) in attempt.free_gates_met(from) {
            gate_moves.push(GateMove { step, way, travel });
        }
        let pin = Pin { step, from, to: attempt.position(), heights };
        let passed = attempt.splits().len();
        let scripted = attempt.just_passed_by_script();
        self.exact_steps.push(ExactStep { pin, passed, kind, gate_moves, scripted });
    }

    /// Stretches of equal steps: how many, and how long each is.
    pub(super) fn stretches(&self) -> impl Iterator<Item = (u32, GameTime)> {
        self.earlier_stretches.iter().copied().chain([(self.stretch_steps, self.step_length)])
    }

    /// One of the [stretches](Self::stretches). Past the end it is the latest.
    pub(super) fn stretch(&self, index: usize) -> (u32, GameTime) {
        let latest = (self.stretch_steps, self.step_length);
        self.earlier_stretches.get(index).copied().unwrap_or(latest)
    }

    /// Forgets the last run, and keeps the room that its samples took.
    fn begin(&mut self, channel_count: usize) {
        let mut samples = std::mem::take(&mut self.samples);
        samples.clear();
        samples.reserve(FIRST_SAMPLES);
        *self = Self { samples, channel_count, ..Self::default() };
    }

    #[inline]
    pub(super) fn push_step(&mut self, duration: GameTime, sample: Sample, channels: &[f64]) {
        if duration != self.step_length && self.stretch_steps > 0 {
            self.earlier_stretches.push((self.stretch_steps, self.step_length));
            self.stretch_steps = 0;
        }
        self.step_length = duration;
        self.stretch_steps += 1;
        self.steps += 1;
        self.push_sample(sample, channels);
        if self.steps.is_multiple_of(SAMPLES_IN_A_BATCH) && self.steps > SAMPLES_LEFT_TO_FIT {
            self.fit_ahead(self.steps - SAMPLES_LEFT_TO_FIT);
        }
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
}
