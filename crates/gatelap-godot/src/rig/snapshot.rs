//! Remembers how a racer's parts stood, and puts them all somewhere else in the same order.

use std::rc::Rc;

use glam::{DAffine3, DVec3};

use super::cameras::{FollowCamera, Move};
use super::{ROOT, Rig, nodes, pose_of};
use crate::body::{Body, Placement, Stance};
use crate::space::{Spatial, rotation_of};

/// Every part of a rig at one instant.
#[derive(Clone)]
pub struct Snapshot {
    poses: Vec<DAffine3>,
    /// A part that was not in the tree has none.
    stances: Vec<Option<Stance>>,
    /// They are shared, since cloning the handle of a freed node panics.
    cameras: Rc<[FollowCamera]>,
}

impl Rig {
    pub fn snapshot(&self) -> Snapshot {
        let stance_of = |node: &Spatial| node.is_in_tree().then(|| Stance::of(node));
        Snapshot {
            poses: self.parts.iter().map(|part| pose_of(&part.node)).collect(),
            stances: self.parts.iter().map(|part| stance_of(&part.node)).collect(),
            cameras: self.follow_cameras().into(),
        }
    }

    /// The racer's pose in a snapshot of this rig, by what is now known of its body and its model.
    pub fn pose_in(&self, snapshot: &Snapshot) -> DAffine3 {
        self.roles.get().pose(|index| snapshot.poses[index])
    }

    pub fn stance_in(&self, snapshot: &Snapshot) -> Option<Stance> {
        snapshot.stances[self.roles.get().body]
    }

    /// Puts every part back where it was, at rest.
    pub fn restore(&self, snapshot: &Snapshot) {
        let (pose, stance) = (self.pose_in(snapshot), self.stance_in(snapshot));
        self.place(&Placement { pose, stance, velocity: DVec3::ZERO }, snapshot);
    }

    /// Puts the racer at a placement, with its parts arranged as they were in `layout`.
    pub fn place(&self, placement: &Placement, layout: &Snapshot) {
        let cameras = self.follow_cameras();
        let from = self.pose().translation;
        let mut shift = DAffine3::from_translation(
            placement.pose.translation - self.pose_in(layout).translation,
        );
        if placement.stance.is_some() {
            shift = unscaled(placement.pose) * unscaled(self.pose_in(layout)).inverse();
        }
        let body = self.roles.get().body;
        for index in self.carried() {
            let node = &self.parts[index].node;
            if index == body && self.is_plain() {
                placement.apply_to(node);
            } else {
                let stance = layout.stances[index].filter(|_| placement.stance.is_some());
                let pose = shift * layout.poses[index];
                Placement { pose, stance, velocity: placement.velocity }.apply_to(node);
            }
        }
        for index in self.carried() {
            if let Some(mut node) = self.parts[index].node.node() {
                node.reset_physics_interpolation();
            }
        }
        let racer = Move { from, to: self.pose(), earlier: self.pose_in(layout) };
        for camera in cameras {
            camera.carry(&racer, &layout.cameras);
        }
        self.note_placing();
    }

    /// The nodes that have to be moved to move the racer, each after its parents.
    pub fn carried_nodes(&self) -> Vec<Spatial> {
        self.carried().into_iter().map(|index| self.parts[index].node.clone()).collect()
    }

    fn carried(&self) -> Vec<usize> {
        let roles = self.roles.get();
        let has_still_root = roles.body != ROOT && !self.parts[ROOT].is_body;
        let mut carried = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let Some(node) = part.node.node().filter(|node| node.is_inside_tree()) else {
                continue;
            };
            let is_free = has_still_root
                || nodes::is_top_level(&node)
                || self.root().node().is_some_and(|root| !root.is_ancestor_of(&node))
                || Body::of(&part.node).is_simulated();
            let has_role = index == roles.body || index == roles.model;
            if has_role || (is_free && (part.is_body || part.is_loose.get())) {
                carried.push(index);
            }
        }
        carried
    }
}

fn unscaled(pose: DAffine3) -> DAffine3 {
    DAffine3::from_rotation_translation(rotation_of(&pose), pose.translation)
}
