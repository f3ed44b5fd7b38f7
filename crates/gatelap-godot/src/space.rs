//! One space for both dimensions: a 2D scene is a 3D one seen from above.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use godot::classes::{CharacterBody2D, CharacterBody3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;

/// How 2D sizes become the metres that courses, course files and ghosts are in.
pub const PIXELS_PER_METRE: f64 = 50.0;

/// A vector or a transform of either dimension, and what stands for it in the course's space.
pub trait Embedded<T> {
    fn embed(self) -> T;
    fn extract(value: T) -> Self;
}

impl Embedded<DVec3> for Vector3 {
    #[inline]
    fn embed(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), self.z.into())
    }

    fn extract(value: DVec3) -> Self {
        Self::from_array(value.as_vec3().to_array())
    }
}

impl Embedded<DVec3> for Vector2 {
    #[inline]
    fn embed(self) -> DVec3 {
        DVec3::new(self.x.into(), 0.0, self.y.into()) / PIXELS_PER_METRE
    }

    fn extract(value: DVec3) -> Self {
        Self::new((value.x * PIXELS_PER_METRE) as f32, (value.z * PIXELS_PER_METRE) as f32)
    }
}

impl Embedded<DAffine3> for Transform3D {
    fn embed(self) -> DAffine3 {
        let basis = self.basis;
        DAffine3::from_cols(
            basis.col_a().embed(),
            basis.col_b().embed(),
            basis.col_c().embed(),
            self.origin.embed(),
        )
    }

    fn extract(value: DAffine3) -> Self {
        let [a, b, c, origin] =
            value.to_cols_array_2d().map(|column| Vector3::extract(column.into()));
        Self::from_cols(a, b, c, origin)
    }
}

/// Forwards is +X in 2D and -Z in 3D. Directions have no units, so only the origin is scaled.
impl Embedded<DAffine3> for Transform2D {
    fn embed(self) -> DAffine3 {
        let direction = |axis: Vector2| axis.embed() * PIXELS_PER_METRE;
        DAffine3::from_cols(direction(self.b), DVec3::Y, -direction(self.a), self.origin.embed())
    }

    fn extract(value: DAffine3) -> Self {
        let direction = |axis: DVec3| Vector2::extract(axis / PIXELS_PER_METRE);
        Self::from_cols(
            direction(-value.z_axis),
            direction(value.x_axis),
            Vector2::extract(value.translation),
        )
    }
}

/// What an unturned 2D node embeds as. A frame is multiplied by its inverse, so that a 2D course's
/// x and z are the scene's x and y.
fn flat_rest() -> DAffine3 {
    Transform2D::IDENTITY.embed()
}

/// The rotation of a transform that may be scaled, mirrored or flat.
pub fn rotation_of(transform: &DAffine3) -> DQuat {
    facing(-transform.z_axis, transform.y_axis)
}

/// Turns -Z to `forward`, with +Y as near `up` as it can be.
pub fn facing(forward: DVec3, up: DVec3) -> DQuat {
    let forward = forward.normalize_or(DVec3::NEG_Z);
    let right = forward.cross(up).normalize_or(forward.any_orthonormal_vector());
    DQuat::from_mat3(&DMat3::from_cols(right, right.cross(forward), -forward))
}

/// A node that has a place.
#[derive(Clone, Debug, PartialEq)]
pub enum Spatial {
    Solid(Gd<Node3D>),
    Flat(Gd<Node2D>),
}

impl Spatial {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::Solid).or_else(|node| node.try_cast().map(Self::Flat)).ok()
    }

    pub fn is_valid(&self) -> bool {
        match self {
            Self::Solid(node) => node.is_instance_valid(),
            Self::Flat(node) => node.is_instance_valid(),
        }
    }

    /// The node, unless it has been freed.
    pub fn node(&self) -> Option<Gd<Node>> {
        self.is_valid().then(|| match self {
            Self::Solid(node) => node.clone().upcast(),
            Self::Flat(node) => node.clone().upcast(),
        })
    }

    /// The methods below need this to hold.
    pub fn is_in_tree(&self) -> bool {
        self.node().is_some_and(|node| node.is_inside_tree())
    }

    #[inline]
    pub fn position(&self) -> DVec3 {
        match self {
            Self::Solid(node) => node.get_global_position().embed(),
            Self::Flat(node) => node.get_global_position().embed(),
        }
    }

    pub fn pose(&self) -> DAffine3 {
        match self {
            Self::Solid(node) => node.get_global_transform().embed(),
            Self::Flat(node) => node.get_global_transform().embed(),
        }
    }

    /// From the node's own space to the world's.
    pub fn frame(&self) -> DAffine3 {
        self.as_frame(self.pose())
    }

    /// Turns a pose of this dimension into the space that its children are in.
    pub fn as_frame(&self, pose: DAffine3) -> DAffine3 {
        if let Self::Flat(_) = self { pose * flat_rest().inverse() } else { pose }
    }

    /// A frame as a transform of this dimension.
    pub fn frame_as_pose(&self, frame: DAffine3) -> DAffine3 {
        if let Self::Flat(_) = self { frame * flat_rest() } else { frame }
    }

    pub fn transform_variant(&self, pose: DAffine3) -> Variant {
        match self {
            Self::Solid(_) => Transform3D::extract(pose).to_variant(),
            Self::Flat(_) => Transform2D::extract(pose).to_variant(),
        }
    }

    /// Metres in one of this dimension's units.
    pub fn unit(&self) -> f64 {
        if let Self::Flat(_) = self { 1.0 / PIXELS_PER_METRE } else { 1.0 }
    }

    /// Puts the node there, at rest, with the scale that it has.
    pub fn place(&self, pose: DAffine3) {
        let Some(mut node) = self.node() else { return };
        let pose = DAffine3::from_rotation_translation(rotation_of(&pose), pose.translation);
        match self.clone() {
            Self::Solid(mut body) => {
                let scale = body.get_global_basis().get_scale();
                body.set_global_transform(Transform3D::extract(pose).scaled_local(scale));
            }
            Self::Flat(mut body) => {
                // A character that stands upright in a side view is not laid on its back.
                let turns = body.get_global_rotation() != 0.0 || node.has_method("apply_torque");
                let pose = Transform2D::extract(pose);
                body.set_global_position(pose.origin);
                if turns {
                    body.set_global_rotation(pose.rotation());
                }
            }
        }
        let (still, flat) = (Vector3::ZERO, Vector2::ZERO);
        if let Ok(mut body) = node.clone().try_cast::<CharacterBody3D>() {
            body.set_velocity(still);
        } else if let Ok(mut body) = node.clone().try_cast::<CharacterBody2D>() {
            body.set_velocity(flat);
        } else if let Ok(mut body) = node.clone().try_cast::<RigidBody3D>() {
            body.set_linear_velocity(still);
            body.set_angular_velocity(still);
            body.force_update_transform();
        } else if let Ok(mut body) = node.clone().try_cast::<RigidBody2D>() {
            body.set_linear_velocity(flat);
            body.set_angular_velocity(0.0);
            body.force_update_transform();
        }
        node.reset_physics_interpolation();
    }
}
