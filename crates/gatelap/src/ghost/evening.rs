//! Records a racer who is timed on frames. No two frames are equally long, and a ghost that kept
//! each length would be many times larger, so its steps are evened out between the exact ones.

use glam::DQuat;

use super::MAX_STEPS;
use super::recorder::{Recorder, Sample};
use crate::{Attempt, GameTime, Phase};

const EVEN_STEP: GameTime = GameTime::tick(60);

/// The latest frame, which the latest sample may be behind.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    sample: Sample,
    channels: Vec<f64>,
    since_sample: GameTime,
}

impl Recorder {
    /// As [`record`](Self::record), for steps whose length varies. The ghost then has steps of a
    /// sixtieth of a second, apart from those that it keeps exactly, such as the ones across gates.
    /// Once a run has had such a step, record the rest of it in this way too.
    pub fn record_frame(&mut self, attempt: &Attempt, rotation: DQuat, channels: &[f64]) {
        let Some(stride) = attempt.stride() else { return };
        let sample = Sample { position: attempt.position(), rotation };
        let mut now = Frame { sample, channels: channels.to_vec(), since_sample: GameTime::ZERO };
        match self.latest_frame.take() {
            Some(before) if self.may_even_out(attempt, &before) => {
                now.since_sample = self.push_even_steps(&before, &now, stride.duration);
            }
            Some(before) if before.since_sample > GameTime::ZERO && !self.samples.is_empty() => {
                self.push_step(before.since_sample, before.sample, &before.channels);
                self.record(attempt, rotation, channels);
            }
            _ => self.record(attempt, rotation, channels),
        }
        if attempt.phase() == Phase::Racing {
            self.latest_frame = Some(Box::new(now));
        }
    }

    /// Whether this run has had a step by [`record_frame`](Self::record_frame).
    #[inline]
    pub fn is_on_frames(&self) -> bool {
        self.latest_frame.is_some()
    }

    /// Whether the latest step is plain travel, which judging the ghost will not need.
    fn may_even_out(&self, attempt: &Attempt, before: &Frame) -> bool {
        let Some(stride) = attempt.stride() else { return false };
        let is_following =
            attempt.phase() == Phase::Racing && !self.samples.is_empty() && self.steps <= MAX_STEPS;
        let Some((from, _)) = stride.began else { return is_following };
        is_following
            && stride.travelled
            && from == before.sample.position
            && attempt.events().is_empty()
            && !attempt.has_taken_note()
            && attempt.respawns() == self.respawns.len()
    }

    /// Returns how long after the last of them the frame ends.
    fn push_even_steps(&mut self, before: &Frame, now: &Frame, duration: GameTime) -> GameTime {
        let mut left = before.since_sample + duration;
        while left >= EVEN_STEP && self.steps <= MAX_STEPS {
            left = left - EVEN_STEP;
            let share = 1.0 - left.seconds() / duration.seconds();
            let sample = Sample {
                position: before.sample.position.lerp(now.sample.position, share),
                rotation: before.sample.rotation.lerp(now.sample.rotation, share),
            };
            let between = |(from, to): (&f64, &f64)| from + (to - from) * share;
            let channels: Vec<f64> =
                before.channels.iter().zip(&now.channels).map(between).collect();
            self.push_step(EVEN_STEP, sample, &channels);
        }
        left
    }
}
