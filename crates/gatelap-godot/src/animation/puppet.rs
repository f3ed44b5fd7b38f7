//! Plays a ghost's animation on copies of the racer's parts.

use std::rc::Rc;

use gatelap::animation::Animation;
use godot::prelude::*;

use super::anatomy::Anatomy;
use super::causes::RecordedCauses;
use super::parts::{Mounting, Part};
use super::property::{Field, Handle, Property, Value};
use super::target::Target;
use crate::bridge::Bridge;
use crate::ghost::TimeTrialGhost;
use crate::rig::Rig;
use crate::space::Spatial;

/// A flip is sampled less than this long after it happens.
const FLIP_SECONDS: f64 = 0.07;

/// Moves copies of a racer's meshes, sprites and bones as the racer moved in a ghost's run.
///
/// [TimeTrialGhosts] and [TimeTrialReplay] use one for each ghost. Make a plain node for each of
/// [method get_parts], give them to [method set_copies], and call [method show_at] at each frame.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialPuppet {
    anatomy: Rc<Anatomy>,
    copies: Vec<Option<Handle>>,
    animation: Animation,
    /// For each target, whether the animation has a track for it.
    is_recorded: Vec<bool>,
    /// For each target, what its copy was last set to.
    shown: Vec<Option<Value>>,
}

#[godot_api]
impl TimeTrialPuppet {
    /// A puppet of a trial's racer, or of a racer that is given itself. It is null unless the racer
    /// is in the tree.
    #[func]
    fn of(trial_or_racer: Gd<Node>) -> Option<Gd<Self>> {
        let anatomy = match Bridge::in_tree(trial_or_racer.instance_id()) {
            Some(bridge) => bridge.anatomy()?,
            None => {
                let racer = Spatial::of(trial_or_racer).filter(Spatial::is_in_tree)?;
                Anatomy::of(&Rig::of(racer), None)
            }
        };
        let count = anatomy.targets.len();
        Some(Gd::from_object(Self {
            anatomy,
            copies: Vec::new(),
            animation: Animation::default(),
            is_recorded: vec![false; count],
            shown: vec![None; count],
        }))
    }

    /// Whether the trial's racer had this puppet's parts when its latest attempt was armed or started.
    #[func]
    fn fits(&self, trial: Gd<Node>) -> bool {
        let Some(bridge) = Bridge::in_tree(trial.instance_id()) else { return false };
        bridge.known_anatomy().is_some_and(|anatomy| Rc::ptr_eq(&anatomy, &self.anatomy))
    }

    /// The racer's nodes that need a copy. Each comes after its parent, and one that has been freed is null.
    #[func]
    fn get_parts(&self) -> Array<Option<Gd<Node>>> {
        let node_of = |part: &Part| part.handle.is_in_tree().then(|| part.handle.node.clone());
        self.anatomy.parts.iter().map(node_of).collect()
    }

    /// The index of the part that a part's copy goes under. It is -1 for one that goes directly
    /// under the node which has the ghost's pose.
    #[func]
    fn get_part_parent(&self, index: i32) -> i32 {
        self.part(index).and_then(Part::parent).map_or(-1, |parent| parent as i32)
    }

    /// Whether a part is a mesh or a sprite to draw, and not only there to carry others.
    #[func]
    fn is_part_drawn(&self, index: i32) -> bool {
        self.part(index).is_some_and(|part| part.is_drawn)
    }

    /// Whether a part's copy has to be a [BoneAttachment3D].
    #[func]
    fn is_part_on_bone(&self, index: i32) -> bool {
        self.part(index).is_some_and(|part| matches!(part.mounting, Mounting::OnBone(_)))
    }

    /// Gives the nodes to move, in the order of [method get_parts].
    #[func]
    fn set_copies(&mut self, copies: Array<Option<Gd<Node>>>) {
        self.copies = copies.iter_shared().map(|copy| copy.map(Handle::of)).collect();
        self.shown.fill(None);
    }

    /// Chooses the run to show, or none. If its animation cannot be read, this returns why, and the
    /// copies stay at rest. Otherwise it returns an empty string.
    #[func]
    fn set_ghost(&mut self, ghost: Option<Gd<TimeTrialGhost>>) -> String {
        let read = match ghost {
            Some(ghost) => Animation::from_bytes(ghost.bind().run().animation()),
            None => Ok(Animation::default()),
        };
        let problem = read.as_ref().err().map(ToString::to_string).unwrap_or_default();
        self.animation = read.unwrap_or_default();
        let is_recorded = |target: &Target| target.is_in(&self.animation);
        self.is_recorded = self.anatomy.targets.iter().map(is_recorded).collect();
        problem
    }

    /// Whether the run has a track for any of these parts. One from another vehicle has none.
    #[func]
    fn has_tracks(&self) -> bool {
        self.is_recorded.contains(&true)
    }

    /// Sets the copies as the racer was `seconds` after the start.
    #[func]
    fn show_at(&mut self, seconds: f64) {
        let seconds = seconds.max(0.0);
        let anatomy = &*self.anatomy;
        let mut blended = vec![None; anatomy.targets.len()];
        for mixer in &anatomy.mixers {
            let mut causes = RecordedCauses { animation: &self.animation, seconds };
            mixer.blend(anatomy, &mut causes, &mut blended);
        }
        for (index, target) in anatomy.targets.iter().enumerate() {
            let mut value = blended[index].unwrap_or(target.rest);
            if self.is_recorded[index] {
                value = target.recorded_at(&self.animation, seconds).unwrap_or(value);
            }
            // A sprite forgets its frame when its animation or its sheet changes.
            if self.shown[index] == Some(value) && target.property != Property::Frame {
                continue;
            }
            self.shown[index] = Some(value);
            if let Some(Some(copy)) = self.copies.get_mut(target.part)
                && copy.node.is_instance_valid()
            {
                target.property.write(copy, target.usable(value), &anatomy.pictures);
            }
        }
    }

    /// The time whose rotation the ghost's pose should have at `seconds`. A racer that is mirrored
    /// whole turns its pose round at once, a moment before the mirroring is recorded. Until then
    /// this gives a time from before the turn, and otherwise it gives `seconds`.
    #[func]
    fn get_heading_time(&self, seconds: f64) -> f64 {
        let mut heading_time = seconds;
        for (index, target) in self.anatomy.targets.iter().enumerate() {
            let is_free_scale = target.property == Property::Transform(Field::Scale)
                && self.anatomy.parts[target.part].mounting == Mounting::Free;
            if is_free_scale
                && self.is_recorded[index]
                && let Some(flip) = self.coming_flip(target, seconds)
            {
                heading_time = heading_time.min(flip - FLIP_SECONDS);
            }
        }
        heading_time
    }

    /// When a scale next changes its sign, if that is about to happen.
    fn coming_flip(&self, target: &Target, seconds: f64) -> Option<f64> {
        let scale_at = |time: f64| target.recorded_at(&self.animation, time).unwrap_or(target.rest);
        for &channel in &target.channels {
            let Some(track) = self.animation.track(channel) else { continue };
            let mut time = seconds;
            while let Some(next) =
                track.next_key_after(time).filter(|next| next - seconds < FLIP_SECONDS)
            {
                if (scale_at(next) * scale_at(seconds)).min_element() < 0.0 {
                    return Some(next);
                }
                time = next;
            }
        }
        None
    }

    fn part(&self, index: i32) -> Option<&Part> {
        self.anatomy.parts.get(usize::try_from(index).ok()?)
    }
}
