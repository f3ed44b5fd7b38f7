//! Where the course's space lies in the world.

use gatelap::ghost::Pose;
use glam::{DAffine3, DVec3};

use super::Bridge;
use crate::gate::GateNode;
use crate::space::transform_of;

#[derive(Default)]
pub(super) struct Frame {
    pub to_course: DAffine3,
    pub to_world: DAffine3,
    /// How far the world has been shifted without the trial's node.
    pub drift: DVec3,
    /// The node has moved since it entered the tree, so its transform is read at every step.
    pub is_moving: bool,
}

impl Bridge {
    pub fn note_move(&self) {
        let Some(frame) = self.own_frame() else { return };
        let mut state = self.state.borrow_mut();
        if state.frame.to_world != frame {
            state.frame.is_moving = true;
            self.is_settled.set(false);
        }
    }

    fn own_frame(&self) -> Option<DAffine3> {
        if !self.owner().is_in_tree() {
            return None;
        }
        let drift = self.state.borrow().frame.drift;
        Some(DAffine3::from_translation(drift) * self.owner().frame())
    }

    /// The frame as it is right now. It is not kept, since `shift_origin` compares with the one that is.
    pub(super) fn current_frame(&self) -> DAffine3 {
        let frame = match self.source() {
            Some(source) => source.own_frame(),
            None => self.own_frame(),
        };
        frame.unwrap_or(self.state.borrow().frame.to_world)
    }

    pub(super) fn read_frame(&self) {
        let to_world = self.current_frame();
        let frame = &mut self.state.borrow_mut().frame;
        frame.to_world = to_world;
        frame.to_course = to_world.inverse();
    }

    /// From the trial node's own space, which its gate nodes are in, to the course's.
    pub(super) fn gate_frame(&self) -> DAffine3 {
        let frame = &self.state.borrow().frame;
        DAffine3::from_translation(-frame.to_course.transform_vector3(frame.drift))
    }

    /// The global transform of the course's space.
    pub fn course_transform(&self) -> DAffine3 {
        self.dimension().frame_as_pose(self.current_frame())
    }

    /// The global transform of a pose in the course's space, or without one, of that space's origin.
    pub fn global_transform_of(&self, pose: Option<Pose>) -> DAffine3 {
        self.current_frame() * pose.map(transform_of).unwrap_or_default()
    }

    pub fn shift_origin(&self, offset: DVec3) {
        if !offset.is_finite() {
            self.warn("shift_origin() was given an offset that is not finite");
            return;
        }
        if self.source().is_none()
            && let Some(now) = self.own_frame()
        {
            let frame = &mut self.state.borrow_mut().frame;
            let left_behind = frame.to_world.translation + offset - now.translation;
            // If the trial's node moved with the world, what is left is only rounding.
            if left_behind.length() > offset.length() / 2.0 {
                frame.drift += offset;
                self.shift_free_gates(frame.to_course.transform_vector3(offset));
            }
        }
        self.read_frame();
    }

    fn shift_free_gates(&self, offset: DVec3) {
        let Some(owner) = self.owner().node() else { return };
        for gate in GateNode::under(&owner) {
            gate.shift_free_rest(offset);
        }
    }
}
