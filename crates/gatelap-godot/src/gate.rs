//! The gate nodes.

use gatelap::{GatePlan, RaceTime, Shape};
use glam::{DAffine3, DVec3};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::space::{Embedded, PIXELS_PER_METRE, Spatial};
use crate::ticker;

/// To the millimetre, as a course file would hold it, so that single precision leaves no trace.
pub fn snapped(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

/// The plans of the gates among a node's children. `frame` leads from that node's space to the course's.
pub fn plans_under(parent: &Gd<Node>, frame: DAffine3) -> Vec<GatePlan> {
    let plan = |child: Gd<Node>| {
        let (mut plan, pose) = match child.clone().try_cast::<TimeTrialGate3D>() {
            Ok(gate) => gate.bind().plan(frame * gate.get_transform().embed()),
            Err(other) => {
                let gate = other.try_cast::<TimeTrialGate2D>().ok()?;
                gate.bind().plan(frame * gate.get_transform().embed())
            }
        };
        plan.alternatives = plans_under(&child, Spatial::of(child.clone())?.as_frame(pose));
        Some(plan)
    };
    parent.get_children().iter_shared().filter_map(plan).collect()
}

fn plan(
    pose: &DAffine3,
    shape: Shape,
    along_course: bool,
    label: &GString,
    extension: f64,
) -> GatePlan {
    let mut plan = GatePlan::new(pose.translation.map(snapped), shape);
    plan.label = label.to_string();
    plan.extension = (extension > 0.0).then(|| RaceTime::from_seconds(extension));
    if !along_course {
        let direction =
            |axis: DVec3| axis.normalize_or_zero().map(|part| snapped(part * 1000.0) / 1000.0);
        let leans = pose.x_axis.normalize_or_zero().y.abs() > 1e-4 || pose.y_axis.y < 1e-4;
        plan.facing = Some(direction(-pose.z_axis));
        plan.up =
            (leans && matches!(shape, Shape::Rectangle { .. })).then(|| direction(pose.y_axis));
    }
    plan
}

macro_rules! gate_class {
    (
        $(#[doc = $about:literal])* $class:ident: $base:ident, $interface:ident, $notification:ident, $trial:literal;
        shapes: $($shape:ident = $number:literal $shape_doc:literal),+;
        $($(#[$($attribute:tt)*])* $field:ident, $setter:ident: $type:ty = $default:expr;)+
    ) => {
        $(#[doc = $about])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            base: Base<$base>,
            $($(#[$($attribute)*])* #[var(set = $setter)] #[init(val = $default)] $field: $type,)+
            /// Face along the course. Turn it off to aim the gate by turning the node.
            #[export] #[var(set = set_face_along_course)] #[init(val = true)]
            face_along_course: bool,
            /// A name to show on the gate.
            #[export] #[var(set = set_label)]
            label: GString,
            /// Seconds that passing this gate adds to the trial's time limit.
            #[export(range = (0.0, 60.0, or_greater, suffix = "s"))] #[var(set = set_extension)]
            extension: f64,
        }

        #[godot_api]
        impl $class {
            $(#[doc = $shape_doc] #[constant] const $shape: i32 = $number;)+

            $(#[func] fn $setter(&mut self, value: $type) { self.$field = value; self.changed(); })+
            #[func] fn set_face_along_course(&mut self, value: bool) { self.face_along_course = value; self.changed(); }
            #[func] fn set_label(&mut self, value: GString) { self.label = value; self.changed(); }
            #[func] fn set_extension(&mut self, value: f64) { self.extension = value; self.changed(); }

            fn changed(&mut self) {
                ticker::touch_trial_above(self.base().get_parent());
                if godot::init::is_editor_hint() && self.shape_changed() {
                    self.base_mut().call_deferred("notify_property_list_changed", &[]);
                }
            }

            fn shape_changed(&mut self) -> bool {
                SHOWN_SHAPE.replace((self.base().instance_id().to_i64(), self.shape)) != (self.base().instance_id().to_i64(), self.shape)
            }
        }

        #[godot_api]
        impl $interface for $class {
            #[func(gd_self)]
            fn enter_tree(mut this: Gd<Self>) {
                this.set_notify_local_transform(true);
            }

            fn on_notification(&mut self, what: $notification) {
                if matches!(what, $notification::LOCAL_TRANSFORM_CHANGED | $notification::CHILD_ORDER_CHANGED) && self.base().is_inside_tree() {
                    ticker::touch_trial_above(self.base().get_parent());
                }
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                if self.unused().iter().any(|&name| property.property_name == name) {
                    property.usage = PropertyUsageFlags::NO_EDITOR;
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                let is_held = |parent: Gd<Node>| parent.is_class($trial) || parent.is_class(stringify!($class));
                let advice = concat!("Make this gate a direct child of a ", $trial, ", or of the gate that it is an alternative to.");
                (!self.base().get_parent().is_some_and(is_held)).then(|| GString::from(advice)).into_iter().collect()
            }
        }
    };
}

thread_local! {
    /// The gate and shape that the inspector last showed, so that dragging a size does not rebuild it.
    static SHOWN_SHAPE: std::cell::Cell<(i64, i32)> = const { std::cell::Cell::new((0, 0)) };
}

gate_class! {
    /// A gate of a `TimeTrial3D`.
    ///
    /// Add gates as children of the trial, in the order in which they are taken. A gate that is the
    /// child of another gate is an alternative to it. A gate is crossed toward its -Z.
    TimeTrialGate3D: Node3D, INode3D, Node3DNotification, "TimeTrial3D";
    shapes:
        SHAPE_RING = 0 "A hoop of `radius`, crossed forwards.",
        SHAPE_RECTANGLE = 1 "A frame of `width` and `height`, crossed forwards.",
        SHAPE_LINE = 2 "A line of `width` seen from above, crossed forwards at any height.",
        SHAPE_SPHERE = 3 "Passed on coming within `radius`, from any side.";
    /// The opening: one of the `SHAPE_` constants.
    #[export(enum = (Ring, Rectangle, Line, Sphere))]
    shape, set_shape: i32 = 0;
    /// The size of a ring or a sphere.
    #[export(range = (0.1, 50.0, or_greater, suffix = "m"))]
    radius, set_radius: f64 = 5.0;
    /// The full width of a rectangle or a line.
    #[export(range = (0.1, 100.0, or_greater, suffix = "m"))]
    width, set_width: f64 = 10.0;
    /// The full height of a rectangle.
    #[export(range = (0.1, 100.0, or_greater, suffix = "m"))]
    height, set_height: f64 = 6.0;
}

impl TimeTrialGate3D {
    fn plan(&self, pose: DAffine3) -> (GatePlan, DAffine3) {
        let (across, above) = (pose.x_axis.length(), pose.y_axis.length());
        let (radius, width) = (snapped(self.radius * across), snapped(self.width * across));
        let shape = match self.shape {
            Self::SHAPE_RECTANGLE => {
                Shape::Rectangle { width, height: snapped(self.height * above) }
            }
            Self::SHAPE_LINE => Shape::Line { width },
            Self::SHAPE_SPHERE => Shape::Sphere { radius },
            _ => Shape::Ring { radius },
        };
        (plan(&pose, shape, self.face_along_course, &self.label, self.extension), pose)
    }

    fn unused(&self) -> &[&str] {
        match self.shape {
            Self::SHAPE_RECTANGLE => &["radius"],
            Self::SHAPE_LINE => &["radius", "height"],
            Self::SHAPE_SPHERE => &["width", "height", "face_along_course"],
            _ => &["width", "height"],
        }
    }
}

gate_class! {
    /// A gate of a `TimeTrial2D`.
    ///
    /// Add gates as children of the trial, in the order in which they are taken. A gate that is the
    /// child of another gate is an alternative to it. A gate is crossed toward its +X.
    TimeTrialGate2D: Node2D, INode2D, CanvasItemNotification, "TimeTrial2D";
    shapes:
        SHAPE_RING = 0 "A ring seen edge on: a line that reaches `radius` to each side, crossed forwards.",
        SHAPE_CIRCLE = 1 "Passed on coming within `radius`, from any side.";
    /// The opening: one of the `SHAPE_` constants.
    #[export(enum = (Ring, Circle))]
    shape, set_shape: i32 = 0;
    /// From the centre to the edge.
    #[export(range = (1.0, 1000.0, or_greater, suffix = "px"))]
    radius, set_radius: f64 = 64.0;
}

impl TimeTrialGate2D {
    fn plan(&self, pose: DAffine3) -> (GatePlan, DAffine3) {
        let radius = snapped(self.radius * pose.x_axis.length() / PIXELS_PER_METRE);
        let shape = if self.shape == Self::SHAPE_CIRCLE {
            Shape::Sphere { radius }
        } else {
            Shape::Ring { radius }
        };
        (plan(&pose, shape, self.face_along_course, &self.label, self.extension), pose)
    }

    fn unused(&self) -> &[&str] {
        if self.shape == Self::SHAPE_CIRCLE { &["face_along_course"] } else { &[] }
    }
}
