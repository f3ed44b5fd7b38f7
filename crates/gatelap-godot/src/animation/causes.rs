//! The two sources of a graph's causes: the racer's own mixer, and a recording.

use std::collections::HashMap;

use gatelap::animation::{Animation, Playhead, Reading, Sample};
use godot::classes::animation_node_animation::PlayMode;
use godot::classes::{
    AnimationMixer, AnimationNodeOneShot, AnimationNodeStateMachinePlayback, AnimationPlayer,
};
use godot::prelude::*;

use super::graph::{Amount, AmountSource, Causes, Choice, Leaf, Switch, SwitchSource, TreeLeaf};
use super::graph_reader::parameter;

/// A fade is recorded in hundredths of a second.
const FADE_UNIT: f64 = 0.01;
/// A measured fade is only this exact, so a smaller change of it is not recorded.
const FADE_ERROR: f64 = 0.04;
/// A player that still differs from its clip after this long is not fading.
const LONGEST_MEASURED_FADE: f64 = 1.0;
/// A mixer shows a change one frame after it is told, which this allows for.
const SETTLING_SECONDS: f64 = 0.05;
/// An amount that changes by more of its range than this between samples was set, and not eased.
const JUMP_SHARE: f64 = 0.6;
/// A player that stops this near to an end of its clip has played to that end.
const NEAR_END_SECONDS: f64 = 0.1;

#[derive(Default)]
struct SwitchState {
    branch: Option<usize>,
    fade_seconds: f64,
}

/// What the sampler remembers of one mixer.
#[derive(Default)]
pub struct MixerState {
    playheads: HashMap<usize, Playhead>,
    switches: HashMap<usize, SwitchState>,
    amounts: HashMap<usize, f64>,
    /// Until this time a tree is fading, which the sampler does not work out.
    fading_until: f64,
    /// A player does not say how long the fade is that `play()` was given, so that is measured.
    /// This is when the fade began, while it lasts.
    fading_since: Option<f64>,
    measured_fade: Option<f64>,
    player_position: f64,
    pub is_stopped: bool,
}

impl MixerState {
    /// Forgets the times of the last attempt.
    pub fn restart(&mut self) {
        self.playheads.clear();
        self.fading_until = 0.0;
        self.fading_since = None;
    }

    /// Whether the mixer may be between two clips. `differs` says whether its targets are other
    /// than its current clips alone would make them.
    pub fn is_fading(&mut self, seconds: f64, differs: bool) -> bool {
        let Some(since) = self.fading_since else { return seconds < self.fading_until };
        let lasted = seconds - since;
        if differs && lasted <= LONGEST_MEASURED_FADE {
            return true;
        }
        self.fading_since = None;
        let fade = if lasted < FADE_ERROR { 0.0 } else { lasted };
        if !differs && self.measured_fade.is_none_or(|known| (known - fade).abs() > FADE_ERROR) {
            self.measured_fade = Some(fade);
        }
        false
    }
}

/// Reads the racer's mixer, and records whatever it is asked for.
pub struct LiveCauses<'a, 'b> {
    pub mixer: &'a Gd<AnimationMixer>,
    pub state: &'a mut MixerState,
    pub sample: &'a mut Sample<'b>,
}

impl LiveCauses<'_, '_> {
    fn number(&self, parameter: &StringName) -> Option<f64> {
        self.mixer.get(parameter).try_to_relaxed().ok()
    }

    fn player(&self) -> Option<Gd<AnimationPlayer>> {
        self.mixer.clone().try_cast().ok()
    }

    fn one_shot_amount(&self, shot: &Gd<AnimationNodeOneShot>, path: &str) -> f64 {
        let is_set = |name: &str| self.mixer.get(&parameter(path, name)).booleanize();
        let share_left = |name: &str, seconds: f64| {
            let remaining = self.number(&parameter(path, name)).unwrap_or(0.0);
            if seconds > 0.0 { (remaining / seconds).clamp(0.0, 1.0) } else { 0.0 }
        };
        if !is_set("active") {
            0.0
        } else if is_set("internal_active") {
            1.0 - share_left("fade_in_remaining", shot.get_fadein_time())
        } else {
            share_left("fade_out_remaining", shot.get_fadeout_time())
        }
    }

    fn current_branch(&self, switch: &Switch) -> Option<usize> {
        let named =
            |name: StringName| switch.branches.iter().position(|branch| branch.name == name);
        match &switch.source {
            SwitchSource::Tree => Some(0),
            SwitchSource::Player => {
                named(self.mixer.get("assigned_animation").try_to_relaxed().ok()?)
            }
            SwitchSource::StateMachine(playback, _) => {
                let playback: Gd<AnimationNodeStateMachinePlayback> =
                    self.mixer.get(playback).try_to().ok()?;
                named(playback.get_current_node())
            }
            SwitchSource::Transition(index, _) => {
                let index: usize = self.mixer.get(index).try_to::<i64>().ok()?.try_into().ok()?;
                (index < switch.branches.len()).then_some(index)
            }
        }
    }

    /// Notes that a fade begins, and returns how long it is expected to take.
    fn begin_fade(&mut self, switch: &Switch, from: usize, to: usize) -> f64 {
        let from = &switch.branches[from].name;
        let to = &switch.branches[to].name;
        let seconds = match &switch.source {
            SwitchSource::Tree => 0.0,
            SwitchSource::Player => {
                self.state.fading_since = Some(self.sample.seconds());
                return self.player().map_or(0.0, |player| player.get_default_blend_time());
            }
            SwitchSource::StateMachine(_, fades) => {
                let direct = fades.iter().find(|fade| fade.from == *from && fade.to == *to);
                direct.map_or(0.0, |fade| fade.seconds)
            }
            SwitchSource::Transition(_, seconds) => *seconds,
        };
        let until = self.sample.seconds() + seconds + SETTLING_SECONDS;
        self.state.fading_until = self.state.fading_until.max(until);
        seconds
    }

    /// Asking a stopped player for its position is an error, and only Godot 4.6 and later can tell
    /// a stopped player from a paused one.
    fn player_position(&mut self, leaf: &Leaf) -> Option<f64> {
        let mut player = self.player()?;
        self.state.is_stopped = !player.is_playing();
        let latest = self.state.player_position;
        let length = leaf.clip.length();
        let position = if player.is_playing() {
            player.get_current_animation_position()
        } else if player.has_method("is_animation_active") {
            let is_active = player.call("is_animation_active", &[]).booleanize();
            if is_active { player.get_current_animation_position() } else { 0.0 }
        } else if !leaf.loops && length - latest < NEAR_END_SECONDS {
            length
        } else {
            latest
        };
        self.state.player_position = position;
        Some(position)
    }

    fn tree_position(&self, leaf: &Leaf, in_tree: &TreeLeaf) -> Option<f64> {
        let node = &in_tree.node;
        let length = leaf.clip.length();
        let mut position = self.number(&in_tree.position_parameter)?;
        if node.is_using_custom_timeline() {
            position += node.get_start_offset();
            if node.is_stretching_time_scale() && node.get_timeline_length() > 0.0 {
                position *= length / node.get_timeline_length();
            }
        }
        if node.get_play_mode() == PlayMode::BACKWARD {
            position = length - position;
        }
        Some(within_clip(leaf, position))
    }
}

impl Causes for LiveCauses<'_, '_> {
    fn amount(&mut self, amount: &Amount) -> f64 {
        let value = match &amount.source {
            AmountSource::Number(parameter) => self.number(parameter).unwrap_or(0.0),
            AmountSource::Axis(parameter, axis) => {
                let position: Vector2 = self.mixer.get(parameter).try_to().unwrap_or_default();
                position.to_array()[*axis].into()
            }
            AmountSource::OneShot(shot, path) => self.one_shot_amount(shot, path),
        };
        let before = self.state.amounts.insert(amount.id, value).unwrap_or(value);
        let is_jump = (value - before).abs() > JUMP_SHARE * amount.range;
        self.sample.note(amount.channel, Reading::from(value).resting_at(0.0).jumped(is_jump));
        value
    }

    fn choice(&mut self, switch: &Switch) -> Option<Choice> {
        let branch = self.current_branch(switch).filter(|_| self.mixer.is_active())?;
        let before = self.state.switches.remove(&switch.id).unwrap_or_default();
        let mut fade_seconds = match before.branch {
            Some(from) if from != branch => self.begin_fade(switch, from, branch),
            _ => before.fade_seconds,
        };
        if let Some(measured) = self.state.measured_fade {
            fade_seconds = measured;
        }
        self.state.switches.insert(switch.id, SwitchState { branch: Some(branch), fade_seconds });

        // A player whose clips only set sprites' frames needs no tracks of its own.
        let is_player = matches!(switch.source, SwitchSource::Player);
        if !(is_player && switch.branches[branch].graph.is_silent()) {
            self.sample.note(switch.choice_channel, switch.branches[branch].number);
            let fade = Reading::from((fade_seconds / FADE_UNIT).round()).resting_at(0.0);
            self.sample.note(switch.fade_channel, fade);
        }
        Some(Choice { branch, fading_branch: None, share: 1.0 })
    }

    fn position(&mut self, leaf: &Leaf) -> Option<f64> {
        let position = match &leaf.in_tree {
            Some(in_tree) => self.tree_position(leaf, in_tree)?,
            None => self.player_position(leaf)?,
        };
        let loop_length = leaf.loops.then(|| leaf.clip.length());
        let playhead = self.state.playheads.entry(leaf.id).or_default();
        let reading = playhead.follow(self.sample.seconds(), position, loop_length);
        self.sample.note(leaf.channel, reading);
        Some(position)
    }
}

/// Answers from a recording, for one instant.
pub struct RecordedCauses<'a> {
    pub animation: &'a Animation,
    pub seconds: f64,
}

impl RecordedCauses<'_> {
    /// A branch that is fading out is no longer recorded, so its switches stay as they last were.
    fn last_choice(&self, switch: &Switch) -> Option<Choice> {
        if matches!(switch.source, SwitchSource::Player | SwitchSource::Tree) {
            return None;
        }
        let number = self.animation.track(switch.choice_channel)?.nearest(self.seconds);
        Some(Choice { branch: switch.branch_with(number)?, fading_branch: None, share: 1.0 })
    }
}

impl Causes for RecordedCauses<'_> {
    fn amount(&mut self, amount: &Amount) -> f64 {
        let Some(track) = self.animation.track(amount.channel) else { return 0.0 };
        track.latest(self.seconds).unwrap_or(0.0)
    }

    fn choice(&mut self, switch: &Switch) -> Option<Choice> {
        let Some(held) = self.animation.track(switch.choice_channel)?.held(self.seconds) else {
            return self.last_choice(switch);
        };
        let branch = switch.branch_with(held.value)?;
        // A measured fade is recorded when it is over, so it is read from the end of the choice.
        let last_moment = held.until.min(f64::MAX) - FADE_UNIT;
        let fades = self.animation.track(switch.fade_channel);
        let fade = fades.and_then(|fades| fades.at(last_moment)).unwrap_or(0.0) * FADE_UNIT;
        let elapsed = self.seconds - held.since;
        let fading_branch = held.previous.and_then(|number| switch.branch_with(number));
        if elapsed >= fade || fading_branch.is_none() {
            return Some(Choice { branch, fading_branch: None, share: 1.0 });
        }
        Some(Choice { branch, fading_branch, share: elapsed / fade })
    }

    fn position(&mut self, leaf: &Leaf) -> Option<f64> {
        Some(within_clip(leaf, self.animation.track(leaf.channel)?.continued(self.seconds)))
    }
}

fn within_clip(leaf: &Leaf, position: f64) -> f64 {
    let length = leaf.clip.length();
    if leaf.loops { position.rem_euclid(length) } else { position.clamp(0.0, length) }
}
