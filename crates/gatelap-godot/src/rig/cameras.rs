//! Takes a racer's follow cameras along when it is put somewhere else.

use glam::{DAffine3, DVec3};
use godot::classes::{Camera2D, Viewport};
use godot::prelude::*;

use super::Rig;
use super::nodes::{is_top_level, is_within};
use crate::space::{Dimension, Embedded, Spatial};

/// A camera whose bearing has changed by less than this many radians keeps a fixed angle.
const FIXED_ANGLE: f64 = 1e-4;
/// A camera that has not moved while the racer went this many metres does not follow it.
const LEFT_BEHIND: f64 = 1.0;

/// A camera under the racer that does not move with its parent, at one instant.
pub(super) struct FollowCamera {
    camera: Spatial,
    /// The top-level node that is the camera or holds it.
    holder: Spatial,
    pose: DAffine3,
}

/// A move of the racer, in the world.
pub(super) struct Move {
    pub from: DVec3,
    pub to: DAffine3,
    /// Its pose when the earlier cameras were seen.
    pub earlier: DAffine3,
}

impl Rig {
    pub(super) fn follow_cameras(&self) -> Vec<FollowCamera> {
        let class = if self.dimension() == Dimension::Flat { "Camera2D" } else { "Camera3D" };
        let mut found: Vec<FollowCamera> = Vec::new();
        let Some(root) = self.root().node().filter(|root| root.is_inside_tree()) else {
            return found;
        };
        for camera in root.find_children_ex("*").type_(class).owned(false).done().iter_shared() {
            let Some(holder) = holder_of(&camera, &root) else { continue };
            let holds = |part: &Spatial| part.node().is_some_and(|part| is_within(&part, &holder));
            if self.carried_nodes().iter().any(holds) {
                continue;
            }
            if let (Some(camera), Some(holder)) = (Spatial::of(camera), Spatial::of(holder))
                && found.iter().all(|other| other.holder != holder)
            {
                found.push(FollowCamera { pose: camera.pose(), camera, holder });
            }
        }
        found
    }
}

impl FollowCamera {
    /// Keeps its distance and its tilt. A camera that swings round the racer also gets back the
    /// bearing that it had earlier, since the racer may have spun in front of it.
    pub fn carry(&self, racer: &Move, earlier_cameras: &[Self]) {
        let mut turn = 0.0;
        let id = self.camera.node();
        if let Some(earlier) = earlier_cameras.iter().find(|other| other.camera.node() == id) {
            let has_racer_left = racer.from.distance(racer.earlier.translation) > LEFT_BEHIND;
            if has_racer_left && earlier.pose.translation == self.pose.translation {
                return;
            }
            let swing = bearing_of(earlier.pose) - bearing_of(self.pose);
            if swing.abs() > FIXED_ANGLE {
                turn = swing + bearing_of(racer.to) - bearing_of(racer.earlier);
            }
        }
        if !self.holder.is_in_tree() {
            return;
        }
        match self.holder.clone() {
            Spatial::Solid(mut holder) => {
                let shift = DAffine3::from_translation(racer.to.translation)
                    * DAffine3::from_rotation_y(turn)
                    * DAffine3::from_translation(-racer.from);
                holder.set_global_transform(Embedded::extract(shift * self.holder.pose()));
                holder.reset_physics_interpolation();
            }
            Spatial::Flat(mut holder) => {
                let place = self.holder.position() + racer.to.translation - racer.from;
                holder.set_global_position(Embedded::extract(place));
                holder.reset_physics_interpolation();
            }
        }
        if let Some(mut camera) = id.and_then(|camera| camera.try_cast::<Camera2D>().ok()) {
            camera.reset_smoothing();
        }
    }
}

/// A camera in a viewport of its own may be looking at another world, so it has none.
fn holder_of(camera: &Gd<Node>, root: &Gd<Node>) -> Option<Gd<Node>> {
    let mut node = camera.clone();
    while node != *root {
        let parent = node.get_parent()?;
        if parent.clone().try_cast::<Viewport>().is_ok() {
            return None;
        }
        if is_top_level(&node) || Spatial::of(parent.clone()).is_none() {
            return Some(node);
        }
        node = parent;
    }
    None
}

/// The turn about Y. It is read from the X axis, which stays level when a camera looks down.
fn bearing_of(pose: DAffine3) -> f64 {
    (-pose.x_axis.z).atan2(pose.x_axis.x)
}
