//! Puts a racer's node at a pose, and keeps its scale.

use glam::{DAffine3, DMat3, DVec3};
use godot::classes::CanvasItem;
use godot::classes::character_body_2d::MotionMode;
use godot::prelude::*;

use super::velocity::Body;
use crate::space::{Dimension, Embedded, Spatial, rotation_of};

/// A 2D racer that leans by less than this many radians is upright.
const UPRIGHT: f32 = 1e-5;

/// What a pose cannot say about a racer.
#[derive(Clone, Copy)]
pub struct Stance {
    /// The signs of its scale. A character often turns round by changing one.
    flips: Vector3,
    /// It is a 2D racer whose head points up the screen.
    pub is_upright: bool,
}

impl Stance {
    pub fn of(racer: &Spatial) -> Self {
        match racer {
            Spatial::Solid(node) => Self { flips: node.get_scale().sign(), is_upright: false },
            Spatial::Flat(node) => {
                let flips = node.get_scale().sign();
                let lean = node.get_global_transform().b.angle_to(Vector2::DOWN);
                Self {
                    flips: Vector3::new(flips.x, flips.y, 1.0),
                    is_upright: lean.abs() < UPRIGHT,
                }
            }
        }
    }

    /// Whether an upright racer is taken for a character seen from the side, which is never turned.
    /// `is_aimed` says that an author chose the way that it is to face.
    pub fn is_side_view(self, racer: &Spatial, is_aimed: bool) -> bool {
        if !self.is_upright {
            return false;
        }
        match Body::of(racer) {
            Body::Character2D(body) => body.get_motion_mode() == MotionMode::GROUNDED,
            Body::Rigid2D(body) => {
                body.is_lock_rotation_enabled() && body.get_gravity_scale() != 0.0
            }
            _ => !is_aimed || self.is_flipped(),
        }
    }

    fn is_flipped(self) -> bool {
        self.flips.x < 0.0 || self.flips.y < 0.0 || self.flips.z < 0.0
    }
}

/// Where a racer is to be, in the world.
pub struct Placement {
    /// Only its place and the directions of its axes count.
    pub pose: DAffine3,
    /// How the racer is flipped in that pose. Without one, it is moved and not turned.
    pub stance: Option<Stance>,
    pub velocity: DVec3,
}

impl Placement {
    /// The racer has to be in the tree.
    pub fn apply_to(&self, racer: &Spatial) {
        let origin = self.pose.translation;
        // Godot tells the physics server of a 2D move only if the node's global transform has been
        // read since the last one, and the server's own update of a rigid body counts as a move.
        if let Spatial::Flat(node) = racer {
            node.get_global_transform();
        }
        match (racer.clone(), self.stance) {
            (Spatial::Solid(node), Some(stance)) => put_3d(node, self.pose, stance),
            (Spatial::Flat(node), Some(stance)) => put_2d(node, self.pose, stance),
            (Spatial::Solid(mut node), None) => node.set_global_position(Embedded::extract(origin)),
            (Spatial::Flat(mut node), None) => node.set_global_position(Embedded::extract(origin)),
        }
        Body::of(racer).set_velocity(self.velocity);
    }
}

fn put_3d(mut node: Gd<Node3D>, pose: DAffine3, stance: Stance) {
    let mut local = pose;
    if let Some(parent) = node.get_parent_node_3d() {
        local = parent.get_global_transform().embed().inverse() * pose;
    }
    let scale = node.get_scale().abs() * stance.flips;
    let unflipped = local * DAffine3::from_scale(stance.flips.embed());
    let turn = DAffine3::from_mat3_translation(
        DMat3::from_quat(rotation_of(&unflipped)),
        local.translation,
    );
    let turn = Transform3D::extract(turn);
    node.set_transform(turn.scaled_local(scale));
    // Godot reads any mirrored transform as flipped on every axis, which is not what the script set.
    if stance.is_flipped() {
        node.set_scale(scale);
        node.set_quaternion(turn.basis.get_quaternion());
    }
}

fn put_2d(mut node: Gd<Node2D>, pose: DAffine3, stance: Stance) {
    let mut local = pose;
    let parent = node.get_parent().and_then(|parent| parent.try_cast::<CanvasItem>().ok());
    if let Some(parent) = parent
        && !node.is_set_as_top_level()
    {
        local =
            Dimension::Flat.pose_as_frame(parent.get_global_transform().embed()).inverse() * pose;
    }
    let local = Transform2D::extract(local);
    let scale = node.get_scale().abs() * Vector2::new(stance.flips.x, stance.flips.y);
    let mut angle = (local.a * stance.flips.x).angle();
    if angle.abs() < UPRIGHT {
        angle = 0.0;
    }
    let skew = node.get_skew();
    node.set_transform(Transform2D::from_angle_scale_skew_origin(angle, scale, skew, local.origin));
    // Godot reads a flip of x as a half turn and a flip of y, which is not what the script set.
    if stance.is_flipped() {
        node.set_scale(scale);
        node.set_rotation(angle);
    }
}
