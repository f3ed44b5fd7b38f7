//! Records a racer's targets and mixers.

use std::rc::Rc;

use gatelap::animation::{Angles, Reading, Recorder, SAMPLE_SECONDS, Sample};
use glam::DQuat;

use super::anatomy::Anatomy;
use super::causes::{LiveCauses, MixerState};
use super::property::{Field, Value};
use super::target::Target;
use crate::rig::Rig;

/// The time between looks at a racer of which no part has ever moved.
const STILL_SAMPLE_SECONDS: f64 = 0.09;
/// A target has moved once it is this many tolerances from its rest. Rounding stays below that.
const MOVED: f64 = 0.5;
/// A player has finished fading once its targets are within this many tolerances of its clip.
const FADED: f64 = 1.0;
/// A target is not following its clips if it is this many tolerances from where they put it.
const ASTRAY: f64 = 4.0;
/// It has to be so for this long.
const ASTRAY_SECONDS: f64 = 0.1;
/// It is left to its clips again when it has followed them for this long.
const FOLLOWING_SECONDS: f64 = 1.0;

/// What the sampler remembers of one target.
struct TargetState {
    has_moved: bool,
    /// Something else moves it although a clip has a track for it, so it is recorded directly.
    is_overridden: bool,
    /// Since when the racer has said otherwise than `is_overridden`.
    in_doubt_since: Option<f64>,
    latest: Value,
    latest_blend: Value,
    /// For a rotation.
    angles: Option<Angles>,
    rest_in_channels: Value,
}

impl TargetState {
    fn new(target: &Target) -> Self {
        Self {
            has_moved: target.is_always_kept,
            is_overridden: false,
            in_doubt_since: None,
            latest: target.rest,
            latest_blend: target.rest,
            angles: target.is_rotation().then(|| Angles::new(DQuat::from_vec4(target.rest))),
            rest_in_channels: target.rest_in_channels(),
        }
    }

    fn judge(&mut self, is_astray: bool, seconds: f64, is_mixer_stopped: bool) {
        if is_astray == self.is_overridden {
            self.in_doubt_since = None;
            return;
        }
        let since = *self.in_doubt_since.get_or_insert(seconds);
        let patience = match is_astray {
            true if is_mixer_stopped => 0.0,
            true => ASTRAY_SECONDS,
            false => FOLLOWING_SECONDS,
        };
        if seconds - since >= patience {
            self.is_overridden = is_astray;
            self.in_doubt_since = None;
        }
    }
}

/// How one target of the racer compares with what its clips make it.
struct Finding {
    target: usize,
    is_astray: bool,
    may_be_fading: bool,
}

pub struct Sampler {
    anatomy: Rc<Anatomy>,
    targets: Vec<TargetState>,
    mixers: Vec<MixerState>,
    is_lively: bool,
    // These three have one entry for each target. They are kept only to reuse their memory.
    actual: Vec<Option<Value>>,
    blended: Vec<Option<Value>>,
    is_in_a_clip: Vec<bool>,
}

impl Sampler {
    pub fn new(anatomy: Rc<Anatomy>) -> Self {
        Self {
            targets: anatomy.targets.iter().map(TargetState::new).collect(),
            mixers: anatomy.mixers.iter().map(|_| MixerState::default()).collect(),
            is_lively: anatomy.is_lively(),
            actual: Vec::new(),
            blended: vec![None; anatomy.targets.len()],
            is_in_a_clip: vec![false; anatomy.targets.len()],
            anatomy,
        }
    }

    pub fn anatomy(&self) -> &Rc<Anatomy> {
        &self.anatomy
    }

    /// Records the racer as it is now, and returns the time at which to do so again.
    pub fn sample(&mut self, rig: &Rig, recorder: &mut Recorder, seconds: f64) -> f64 {
        if !recorder.has_begun() {
            self.restart();
        }
        if rig.is_whole()
            && let Some(mut sample) = recorder.sample(seconds)
        {
            self.anatomy.read_all(rig, &mut self.actual);
            self.note_mixers(&mut sample);
            self.note_targets(&mut sample);
        }
        seconds + if self.is_lively { SAMPLE_SECONDS } else { STILL_SAMPLE_SECONDS }
    }

    fn restart(&mut self) {
        self.mixers.iter_mut().for_each(MixerState::restart);
        for target in &mut self.targets {
            target.in_doubt_since = None;
        }
    }

    /// Records each mixer's causes, and finds the targets that those do not explain.
    fn note_mixers(&mut self, sample: &mut Sample<'_>) {
        let anatomy = Rc::clone(&self.anatomy);
        self.is_in_a_clip.fill(false);
        // Where two mixers move one target, the later one has the last word.
        for (place, mixer) in anatomy.mixers.iter().enumerate().rev() {
            if !mixer.node.is_instance_valid() || !mixer.node.is_inside_tree() {
                continue;
            }
            self.blended.fill(None);
            let state = &mut self.mixers[place];
            let mut causes = LiveCauses { mixer: &mixer.node, state, sample };
            mixer.blend(&anatomy, &mut causes, &mut self.blended);

            let findings = self.compare_with_blend();
            let state = &mut self.mixers[place];
            let differs = findings.iter().any(|finding| finding.may_be_fading);
            if state.is_fading(sample.seconds(), differs) {
                continue;
            }
            for Finding { target, is_astray, .. } in findings {
                self.targets[target].judge(is_astray, sample.seconds(), state.is_stopped);
            }
        }
    }

    /// Compares the racer with one mixer's blend, for the targets that no later mixer has moved.
    fn compare_with_blend(&mut self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (index, target) in self.anatomy.targets.iter().enumerate() {
            let (Some(blended), Some(actual)) = (self.blended[index], self.actual[index]) else {
                continue;
            };
            if self.is_in_a_clip[index] {
                continue;
            }
            self.is_in_a_clip[index] = true;
            let state = &mut self.targets[index];
            let miss = target.distance(blended, actual);
            // A tree is a frame behind its parameters, so it may miss by what a sample changes.
            let lag = target.distance(blended, state.latest_blend);
            state.latest_blend = blended;
            findings.push(Finding {
                target: index,
                is_astray: miss > ASTRAY * target.tolerance + lag,
                may_be_fading: !state.is_overridden && miss > FADED * target.tolerance,
            });
        }
        findings
    }

    fn note_targets(&mut self, sample: &mut Sample<'_>) {
        let anatomy = Rc::clone(&self.anatomy);
        let mut first = 0;
        for targets in anatomy.targets.chunk_by(|a, b| a.part == b.part) {
            let indices = first..first + targets.len();
            first = indices.end;
            let has_flipped = indices.clone().any(|index| self.has_flipped(index));
            for index in indices {
                self.note_target(index, has_flipped, sample);
            }
        }
    }

    /// A part that is mirrored turns and moves at once too, and must not be seen on the way.
    fn has_flipped(&self, index: usize) -> bool {
        if self.anatomy.targets[index].property.field() != Some(Field::Scale) {
            return false;
        }
        let Some(scale) = self.actual[index] else { return false };
        (scale * self.targets[index].latest).min_element() < 0.0
    }

    fn note_target(&mut self, index: usize, is_jump: bool, sample: &mut Sample<'_>) {
        let target = &self.anatomy.targets[index];
        let state = &mut self.targets[index];
        let Some(mut value) = self.actual[index] else { return };
        state.latest = value;
        let is_in_a_clip = self.is_in_a_clip[index];
        if is_in_a_clip && !state.is_overridden {
            return;
        }
        let is_at_rest = || target.distance(value, target.rest) <= MOVED * target.tolerance;
        if !is_in_a_clip && !state.has_moved && is_at_rest() {
            return;
        }
        state.has_moved = true;
        self.is_lively = true;

        if let Some(angles) = &mut state.angles {
            value = angles.follow(DQuat::from_vec4(value)).extend(0.0);
            if is_jump {
                angles.forget_speed();
            }
        }
        // Without a track, a ghost would show the clip's value and not the rest.
        let may_rest = !is_in_a_clip && !target.is_always_kept;
        for (axis, &channel) in target.channels.iter().enumerate() {
            let mut reading = Reading::from(value[axis]).jumped(is_jump);
            if may_rest {
                reading = reading.resting_at(state.rest_in_channels[axis]);
            }
            sample.note(channel, reading);
        }
    }
}
