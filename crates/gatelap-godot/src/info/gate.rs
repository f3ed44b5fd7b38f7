//! A gate of a course, wherever the course came from.

use gatelap::{Course, Gate};
use glam::DAffine3;
use godot::prelude::*;

use crate::enums::class_enum;
use crate::space::{Dimension, Embedded, to_millimetre};
use crate::times::seconds_or_zero;

class_enum! {
    TimeTrialGateInfo.Shape {
        /// A hoop, crossed forwards. In 2D it is seen edge on.
        Ring: SHAPE_RING = 0,
        /// A frame, crossed forwards.
        Rectangle: SHAPE_RECTANGLE = 1,
        /// A line seen from above, crossed forwards at any height.
        Line: SHAPE_LINE = 2,
        /// A ball, or in 2D a circle, which is passed on entering it from any side.
        Sphere: SHAPE_SPHERE = 3,
    }
}

impl From<gatelap::Shape> for Shape {
    fn from(shape: gatelap::Shape) -> Self {
        match shape {
            gatelap::Shape::Rectangle { .. } => Self::Rectangle,
            gatelap::Shape::Line { .. } => Self::Line,
            gatelap::Shape::Sphere { .. } => Self::Sphere,
            _ => Self::Ring,
        }
    }
}

/// A gate of a trial's course, or an alternative to one.
///
/// Its transforms lie within the trial's `get_course_transform()`, and are right to the millimetre.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialGateInfo {
    /// The gate's place in the lap, counted from 0.
    #[var(no_set)]
    index: i64,
    /// It is 0 for the gate itself, and counts from 1 for its alternatives.
    #[var(no_set)]
    via: i64,
    /// The opening.
    #[var(get = get_shape, no_set)]
    shape: Shape,
    /// Where the gate is in a 3D trial. It is crossed toward its -Z.
    #[var(no_set)]
    transform_3d: Transform3D,
    /// Where the gate is in a 2D trial. It is crossed toward its +X.
    #[var(no_set)]
    transform_2d: Transform2D,
    /// Whichever of [member transform_3d] and [member transform_2d] fits the trial.
    #[var(no_set)]
    transform: Variant,
    /// The full width and height of the opening. A line's height is `INF`.
    #[var(no_set)]
    size: Vector2,
    /// The name to show on the gate.
    #[var(no_set)]
    label: GString,
    /// Seconds that passing the gate adds to the time limit.
    #[var(no_set)]
    extension: f64,
    /// The gate has no facing of its own, and takes it from its neighbours.
    #[var(no_set)]
    faces_along_course: bool,
}

#[godot_api]
impl TimeTrialGateInfo {
    #[func]
    fn get_shape(&self) -> Shape {
        self.shape
    }

    /// Every gate and alternative, in running order.
    pub fn objects(course: &Course, dimension: Dimension) -> Array<Gd<Self>> {
        let object = |(index, via, gate)| Gd::from_object(Self::of(index, via, gate, dimension));
        ways(course).map(object).collect()
    }

    pub fn dictionaries(course: &Course, dimension: Dimension) -> Array<VarDictionary> {
        let mut dictionaries = Array::new();
        for (index, via, gate) in ways(course) {
            let info = Self::of(index, via, gate, dimension);
            let exact = DAffine3::from_rotation_translation(gate.rotation(), gate.centre());
            dictionaries.push(&vdict! {
                "index" => info.index,
                "via" => info.via,
                "shape" => &StringName::from(gate.shape().name()),
                "transform" => &dimension.transform_variant(exact),
                "size" => info.size,
                "label" => &info.label,
                "extension" => info.extension,
                "faces_along_course" => info.faces_along_course,
            });
        }
        dictionaries
    }

    fn of(index: usize, via: usize, gate: &Gate, dimension: Dimension) -> Self {
        let plan = gate.plan();
        // It is rounded before it becomes single precision, so that a node put there keeps the fingerprint.
        let centre = gate.centre().map(to_millimetre);
        let pose = DAffine3::from_rotation_translation(gate.rotation(), centre);
        let width = gate.shape().width() * dimension.units_per_metre();
        let height = gate.shape().height().unwrap_or(f64::INFINITY) * dimension.units_per_metre();
        Self {
            index: index as i64,
            via: via as i64,
            shape: gate.shape().into(),
            transform_3d: Transform3D::extract(pose),
            transform_2d: Transform2D::extract(pose),
            transform: dimension.transform_variant(pose),
            size: Vector2::new(width as f32, height as f32),
            label: plan.label.as_str().into(),
            extension: seconds_or_zero(plan.extension),
            faces_along_course: plan.facing.is_none(),
        }
    }
}

/// Each gate and alternative, with its index and its `via`.
fn ways(course: &Course) -> impl Iterator<Item = (usize, usize, &Gate)> {
    let gates = course.gates().iter().enumerate();
    gates.flat_map(|(index, gate)| gate.ways().enumerate().map(move |(via, way)| (index, via, way)))
}
