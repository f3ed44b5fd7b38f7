//! What a search asks of a trial. The trial may have left the tree by then.

use std::sync::Arc;

use gatelap::inputs::Tape;
use gatelap::timekeeper::FinishedRun;
use gatelap_drive::Sight;
use glam::DAffine3;
use godot::classes::{CharacterBody2D, CharacterBody3D};
use godot::prelude::*;

use super::Bridge;
use crate::space::rough_rotation_of;

impl Bridge {
    pub fn node(&self) -> Option<Gd<Node>> {
        self.owner().node()
    }

    pub fn is_in_tree(&self) -> bool {
        self.is_in_tree.get()
    }

    /// Whether the trial is stepped at the very end of a frame.
    pub fn may_step_in_frames(&self) -> bool {
        self.is_watching.get()
    }

    pub fn has_frame_mover(&self) -> bool {
        self.is_moved_in_frames()
    }

    /// From the course's space to the world's.
    pub fn frame_to_world(&self) -> DAffine3 {
        self.current_frame()
    }

    pub fn latest_finish(&self) -> Option<Arc<FinishedRun>> {
        self.state.borrow().keeper.last_run().cloned()
    }

    pub fn tape(&self) -> Option<Tape> {
        self.state.borrow_mut().keeper.inputs_mut()?.tape()
    }

    /// Shows the racer and the attempt to `look`, which must run no script.
    pub fn with_sight<T>(&self, camera_yaw: f64, look: impl FnOnce(Option<&Sight>) -> T) -> T {
        let rig = self.racer_in_tree().map(|racer| racer.rig());
        let pose = rig.as_ref().map(|rig| rig.pose());
        let is_on_floor = rig.and_then(|rig| is_on_floor(rig.driver().node()?));
        let state = self.state.borrow();
        let sight = pose.zip(state.keeper.attempt()).map(|(pose, attempt)| Sight {
            position: pose.translation,
            rotation: rough_rotation_of(&pose),
            camera_yaw,
            is_on_floor,
            attempt,
            to_world: state.frame.to_world,
        });
        look(sight.as_ref())
    }
}

fn is_on_floor(body: Gd<Node>) -> Option<bool> {
    match body.try_cast::<CharacterBody3D>() {
        Ok(character) => Some(character.is_on_floor()),
        Err(body) => Some(body.try_cast::<CharacterBody2D>().ok()?.is_on_floor()),
    }
}
