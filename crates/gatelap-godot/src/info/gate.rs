//! A gate of a course, wherever the course came from.

use gatelap::route::Route;
use gatelap::{Course, Gate};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::bridge::{Way, pose_of_gate};
use crate::enums::class_enum;
use crate::gate::CLOCKWISE;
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
        /// The shapes of an area, or a course file's solids. It is passed on entering it from any side.
        Volume: SHAPE_VOLUME = 4,
    }
}

class_enum! {
    TimeTrialGateInfo.Motion {
        /// The gate stands still. A gate node's `MOTION_` constants have the same numbers.
        None: MOTION_NONE = 0,
        /// The gate goes to and fro along a line.
        Slide: MOTION_SLIDE = 1,
        /// The gate turns to and fro, like a pendulum.
        Swing: MOTION_SWING = 2,
        /// The gate goes round once in each period.
        Orbit: MOTION_ORBIT = 3,
        /// The game moves the gate.
        Free: MOTION_FREE = 4,
    }
}

impl From<Option<gatelap::Motion>> for Motion {
    fn from(motion: Option<gatelap::Motion>) -> Self {
        match motion {
            Some(gatelap::Motion::Slide { .. }) => Self::Slide,
            Some(gatelap::Motion::Swing { .. }) => Self::Swing,
            Some(gatelap::Motion::Orbit { .. }) => Self::Orbit,
            Some(gatelap::Motion::Free) => Self::Free,
            _ => Self::None,
        }
    }
}

impl From<&Gate> for Shape {
    fn from(gate: &Gate) -> Self {
        match gate.shape() {
            _ if gate.volume().is_some() => Self::Volume,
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
/// Those of a moving gate are where it rests, and a `motion_` value that its motion does not use is zero.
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
    /// The full width and height of the opening. A line's height is `INF`. For a volume, both are
    /// the width of the ball that holds it.
    #[var(no_set)]
    size: Vector2,
    /// The edges of a volume in a 3D trial, within [member transform_3d]. Each pair of points is
    /// one straight line. Other shapes have none.
    #[var(get = get_lines_3d, no_set)]
    lines_3d: PhantomVar<PackedVector3Array>,
    /// The outline of a volume in a 2D trial, within [member transform_2d]. Each pair of points is
    /// one straight line. Other shapes have none.
    #[var(get = get_lines_2d, no_set)]
    lines_2d: PhantomVar<PackedVector2Array>,
    /// The full size of a box about the gate's centre that holds a volume, in the axes of
    /// [member transform_3d]. It is zero for other shapes.
    #[var(get = get_size_3d, no_set)]
    size_3d: PhantomVar<Vector3>,
    /// A volume's lines are worked out when they are asked for.
    volume: Option<Gate>,
    /// No movement passes the gate; the game does. It is a sphere or a volume.
    #[var(no_set)]
    is_scripted: bool,
    /// The name to show on the gate.
    #[var(no_set)]
    label: GString,
    /// Seconds that passing the gate adds to the time limit.
    #[var(no_set)]
    extension: f64,
    /// The gate has no facing of its own, and takes it from its neighbours.
    #[var(no_set)]
    faces_along_course: bool,
    /// The gate's neighbours cannot show which way it faces, so it counts from any side.
    #[var(no_set)]
    has_unsure_facing: bool,
    /// The way that the authored route runs through the gate, as a [Vector3] or a [Vector2] of length 1.
    /// It is null if there is no such route, or if the gate is nowhere near it.
    #[var(no_set)]
    route_direction: Variant,
    /// How the gate moves.
    #[var(get = get_motion, no_set)]
    motion: Motion,
    /// The seconds that one cycle of the motion takes.
    #[var(no_set)]
    motion_period: f64,
    /// How much of a cycle has gone by when the clock starts.
    #[var(no_set)]
    motion_phase: f64,
    /// From where a sliding gate rests to one end of its travel, as a [Vector3] or a [Vector2].
    #[var(no_set)]
    motion_reach: Variant,
    /// From where the gate rests to the point that it turns about, as a [Vector3] or a [Vector2].
    #[var(no_set)]
    motion_pivot: Variant,
    /// The direction of the axis that the gate turns about, in a 3D trial.
    #[var(no_set)]
    motion_axis: Vector3,
    /// The gate sets off clockwise, in a 2D trial.
    #[var(no_set)]
    motion_clockwise: bool,
    /// How far a swing turns to each side.
    #[var(no_set)]
    motion_degrees: f64,
    /// A swing or an orbit carries the gate round without turning it.
    #[var(no_set)]
    motion_keeps_facing: bool,
}

#[godot_api]
impl TimeTrialGateInfo {
    #[func]
    fn get_shape(&self) -> Shape {
        self.shape
    }

    #[func]
    fn get_motion(&self) -> Motion {
        self.motion
    }

    #[func]
    fn get_lines_3d(&self) -> PackedVector3Array {
        let Some(gate) = &self.volume else { return PackedVector3Array::new() };
        let to_gate = pose_of_gate(gate).inverse();
        let ends = gate.volume_lines().into_iter().flatten();
        ends.map(|end| Vector3::extract(to_gate.transform_point3(end))).collect()
    }

    #[func]
    fn get_lines_2d(&self) -> PackedVector2Array {
        /// Ends whose heights differ by less than this many metres are level.
        const LEVEL: f64 = 1e-4;

        let Some(gate) = &self.volume else { return PackedVector2Array::new() };
        let to_gate = self.transform_2d.affine_inverse();
        // The level lines of a solid's top or middle are its outline as it is seen from above.
        let lowest = gate.centre().y - LEVEL;
        let is_outline = |[from, to]: &[DVec3; 2]| (from.y - to.y).abs() < LEVEL && from.y > lowest;
        let ends = gate.volume_lines().into_iter().filter(is_outline).flatten();
        ends.map(|end| to_gate * Vector2::extract(end)).collect()
    }

    #[func]
    fn get_size_3d(&self) -> Vector3 {
        let mut half = Vector3::ZERO;
        for end in self.get_lines_3d().as_slice() {
            half = half.coord_max(end.abs());
        }
        half * 2.0
    }

    /// Every gate and alternative, in running order.
    pub fn objects(course: &Course, dimension: Dimension) -> Array<Gd<Self>> {
        let route = Route::of_course(course);
        let object_of = |(index, via, gate)| Self::on_route(index, via, gate, &route, dimension);
        ways(course).map(object_of).collect()
    }

    /// One entry of [`objects`](Self::objects).
    pub fn object(
        course: &Course,
        index: usize,
        via: usize,
        dimension: Dimension,
    ) -> Option<Gd<Self>> {
        let gate = Way { index, via }.on(course)?;
        Some(Self::on_route(index, via, gate, &Route::of_course(course), dimension))
    }

    fn on_route(
        index: usize,
        via: usize,
        gate: &Gate,
        route: &Route,
        dimension: Dimension,
    ) -> Gd<Self> {
        let mut info = Self::of(index, via, gate, dimension);
        if let Some(place) = route.place_of(index, via) {
            info.route_direction = dimension.direction_variant(place.direction);
        }
        Gd::from_object(info)
    }

    pub fn dictionaries(course: &Course, dimension: Dimension) -> Array<VarDictionary> {
        let mut dictionaries = Array::new();
        for (index, via, gate) in ways(course) {
            let info = Self::of(index, via, gate, dimension);
            let exact = DAffine3::from_rotation_translation(gate.rotation(), gate.centre());
            dictionaries.push(&vdict! {
                "index" => info.index,
                "via" => info.via,
                "shape" => &StringName::from(gate.plan().shape_name()),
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
        let beat = plan.motion.and_then(|motion| motion.beat());
        let hinge = plan.motion.and_then(|motion| motion.hinge());
        let axis = hinge.map_or(DVec3::ZERO, |hinge| hinge.axis);
        let reach = match plan.motion {
            Some(gatelap::Motion::Slide { reach, .. }) => reach,
            _ => DVec3::ZERO,
        };
        let degrees = match plan.motion {
            Some(gatelap::Motion::Swing { degrees, .. }) => degrees,
            _ => 0.0,
        };
        Self {
            index: index as i64,
            via: via as i64,
            shape: gate.into(),
            transform_3d: Transform3D::extract(pose),
            transform_2d: Transform2D::extract(pose),
            transform: dimension.transform_variant(pose),
            size: Vector2::new(width as f32, height as f32),
            lines_3d: PhantomVar::default(),
            lines_2d: PhantomVar::default(),
            size_3d: PhantomVar::default(),
            volume: gate.volume().map(|_| gate.clone()),
            is_scripted: gate.is_scripted(),
            label: plan.label.as_str().into(),
            extension: seconds_or_zero(plan.extension),
            faces_along_course: plan.facing.is_none(),
            has_unsure_facing: gate.has_unsure_facing(),
            route_direction: Variant::nil(),
            motion: plan.motion.into(),
            motion_period: beat.map_or(0.0, |beat| beat.period),
            motion_phase: beat.map_or(0.0, |beat| beat.phase),
            motion_reach: dimension.point_variant(reach),
            motion_pivot: dimension.point_variant(hinge.map_or(DVec3::ZERO, |hinge| hinge.pivot)),
            motion_axis: Vector3::extract(axis),
            motion_clockwise: axis.dot(CLOCKWISE) > 0.0,
            motion_degrees: degrees,
            motion_keeps_facing: hinge.is_some_and(|hinge| hinge.keeps_facing),
        }
    }
}

/// Each gate and alternative, with its index and its `via`.
fn ways(course: &Course) -> impl Iterator<Item = (usize, usize, &Gate)> {
    let gates = course.gates().iter().enumerate();
    gates.flat_map(|(index, gate)| gate.ways().enumerate().map(move |(via, way)| (index, via, way)))
}
