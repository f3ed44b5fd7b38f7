//! One space for both dimensions: a 2D scene is a 3D one seen from above.

use gatelap::ghost::Pose;
use gatelap::rotation_facing;
use glam::{DAffine3, DMat3, DQuat, DVec3};
use godot::meta::PackedElement;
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
    #[inline]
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
    #[inline]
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

/// To the millimetre, as a course file would hold it, so that single precision leaves no trace.
pub fn to_millimetre(metres: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (metres * 1000.0).round() / 1000.0 + 0.0
}

/// The rotation of a transform that may be scaled, mirrored or flat.
#[inline]
pub fn rotation_of(transform: &DAffine3) -> DQuat {
    rotation_facing(-transform.z_axis, transform.y_axis)
}

/// As [`rotation_of`], to the precision that a ghost needs. Most racers are not scaled, and for them
/// it takes one square root in place of three.
#[inline]
pub fn rough_rotation_of(transform: &DAffine3) -> DQuat {
    const TOLERANCE: f64 = 1e-4;
    let up = transform.y_axis;
    let back = transform.z_axis;
    let is_rigid = (up.length_squared() - 1.0).abs() < TOLERANCE
        && (back.length_squared() - 1.0).abs() < TOLERANCE
        && up.dot(back).abs() < TOLERANCE;
    if !is_rigid {
        return rotation_of(transform);
    }
    DQuat::from_mat3(&DMat3::from_cols(up.cross(back), up, back))
}

pub fn transform_of(pose: Pose) -> DAffine3 {
    DAffine3::from_rotation_translation(pose.rotation, pose.position)
}

pub fn packed_points<V: Embedded<DVec3> + PackedElement>(points: &[DVec3]) -> PackedArray<V> {
    points.iter().map(|&point| V::extract(point)).collect()
}

pub fn embedded_points<V: Embedded<DVec3> + PackedElement + Copy>(
    points: &PackedArray<V>,
) -> Vec<DVec3> {
    points.as_slice().iter().map(|point| point.embed()).collect()
}

/// Whether a scene is 3D or 2D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Solid,
    Flat,
}

impl Dimension {
    /// How many of the scene's units make a metre.
    pub const fn units_per_metre(self) -> f64 {
        match self {
            Self::Solid => 1.0,
            Self::Flat => PIXELS_PER_METRE,
        }
    }

    /// The class of the nodes that have a place.
    pub fn node_class(self) -> &'static str {
        match self {
            Self::Solid => "Node3D",
            Self::Flat => "Node2D",
        }
    }

    /// Turns a node's pose into the space that its children are in. An unturned 2D node faces +X, so
    /// that turn is taken out, and a 2D course's x and z are the scene's x and y.
    pub fn pose_as_frame(self, pose: DAffine3) -> DAffine3 {
        match self {
            Self::Solid => pose,
            Self::Flat => pose * Transform2D::IDENTITY.embed().inverse(),
        }
    }

    /// The opposite of [`pose_as_frame`](Self::pose_as_frame).
    pub fn frame_as_pose(self, frame: DAffine3) -> DAffine3 {
        match self {
            Self::Solid => frame,
            Self::Flat => frame * Transform2D::IDENTITY.embed(),
        }
    }

    pub fn transform_variant(self, pose: DAffine3) -> Variant {
        match self {
            Self::Solid => Transform3D::extract(pose).to_variant(),
            Self::Flat => Transform2D::extract(pose).to_variant(),
        }
    }

    pub fn point_variant(self, point: DVec3) -> Variant {
        match self {
            Self::Solid => Vector3::extract(point).to_variant(),
            Self::Flat => Vector2::extract(point).to_variant(),
        }
    }

    /// A direction has no units, so it keeps its length.
    pub fn direction_variant(self, direction: DVec3) -> Variant {
        self.point_variant(direction / self.units_per_metre())
    }

    pub fn points_variant(self, points: &[DVec3]) -> Variant {
        match self {
            Self::Solid => packed_points::<Vector3>(points).to_variant(),
            Self::Flat => packed_points::<Vector2>(points).to_variant(),
        }
    }
}

/// A node that has a place.
#[derive(Clone, Debug, PartialEq)]
pub enum Spatial {
    Solid(Gd<Node3D>),
    Flat(Gd<Node2D>),
}

impl Spatial {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match node.try_cast() {
            Ok(node) => Some(Self::Solid(node)),
            Err(node) => node.try_cast().ok().map(Self::Flat),
        }
    }

    pub fn dimension(&self) -> Dimension {
        match self {
            Self::Solid(_) => Dimension::Solid,
            Self::Flat(_) => Dimension::Flat,
        }
    }

    /// The node, unless it has been freed.
    pub fn node(&self) -> Option<Gd<Node>> {
        match self {
            Self::Solid(node) if node.is_instance_valid() => Some(node.clone().upcast()),
            Self::Flat(node) if node.is_instance_valid() => Some(node.clone().upcast()),
            _ => None,
        }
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

    #[inline]
    pub fn pose(&self) -> DAffine3 {
        match self {
            Self::Solid(node) => node.get_global_transform().embed(),
            Self::Flat(node) => node.get_global_transform().embed(),
        }
    }

    /// From the node's own space to the world's.
    pub fn frame(&self) -> DAffine3 {
        self.dimension().pose_as_frame(self.pose())
    }
}
