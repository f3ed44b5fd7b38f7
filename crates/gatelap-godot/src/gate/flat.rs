//! The gate node in 2D.

use gatelap::{GatePlan, Shape};
use glam::DAffine3;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::common;
use super::plan::Properties;
use crate::space::{PIXELS_PER_METRE, to_millimetre};

/// A gate of a [TimeTrial2D].
///
/// Add gates as children of the trial, in the order in which they are taken. A gate that is the
/// child of another gate is an alternative to it. A gate is crossed toward its +X.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct TimeTrialGate2D {
    base: Base<Node2D>,
    /// The opening: one of the `SHAPE_` constants.
    #[export(enum = (Ring, Circle))]
    #[var(set = set_shape)]
    shape: i32,
    /// The distance from the centre to the edge.
    #[export(range = (1.0, 1000.0, or_greater, suffix = "px"))]
    #[var(set = set_radius)]
    #[init(val = 64.0)]
    radius: f64,
    /// The gate faces along the course. Turn this off to aim the gate by turning the node.
    #[export]
    #[var(set = set_face_along_course)]
    #[init(val = true)]
    face_along_course: bool,
    /// A name to show on the gate.
    #[export]
    #[var(set = set_label)]
    label: GString,
    /// Seconds that passing this gate adds to the trial's time limit.
    #[export(range = (0.0, 60.0, or_greater, suffix = "s"))]
    #[var(set = set_extension)]
    extension: f64,
}

#[godot_api]
impl TimeTrialGate2D {
    /// A ring seen edge on: a line that reaches [member radius] to each side, crossed forwards.
    #[constant]
    const SHAPE_RING: i32 = 0;
    /// It is passed on coming within [member radius], from any side.
    #[constant]
    const SHAPE_CIRCLE: i32 = 1;

    #[func]
    fn set_shape(&mut self, value: i32) {
        if self.shape != value {
            common::refresh_inspector(&mut self.base_mut());
        }
        self.shape = value;
        self.changed();
    }

    #[func]
    fn set_radius(&mut self, value: f64) {
        self.radius = value;
        self.changed();
    }

    #[func]
    fn set_face_along_course(&mut self, value: bool) {
        self.face_along_course = value;
        self.changed();
    }

    #[func]
    fn set_label(&mut self, value: GString) {
        self.label = value;
        self.changed();
    }

    #[func]
    fn set_extension(&mut self, value: f64) {
        self.extension = value;
        self.changed();
    }

    fn changed(&self) {
        common::reload_trial_above(self.base().get_parent());
    }

    pub fn plan(&self, pose: &DAffine3) -> GatePlan {
        let radius = to_millimetre(self.radius * pose.x_axis.length() / PIXELS_PER_METRE);
        let shape = match self.shape {
            Self::SHAPE_CIRCLE => Shape::Sphere { radius },
            _ => Shape::Ring { radius },
        };
        let properties = Properties {
            shape,
            face_along_course: self.face_along_course,
            label: &self.label,
            extension: self.extension,
        };
        properties.plan(pose)
    }
}

#[godot_api]
impl INode2D for TimeTrialGate2D {
    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        this.set_notify_local_transform(true);
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        use CanvasItemNotification::{CHILD_ORDER_CHANGED, LOCAL_TRANSFORM_CHANGED};
        let is_edit = what == LOCAL_TRANSFORM_CHANGED || what == CHILD_ORDER_CHANGED;
        if is_edit && self.base().is_inside_tree() {
            self.changed();
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if self.shape == Self::SHAPE_CIRCLE {
            common::hide_if_unused(property, &["face_along_course"]);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        common::warnings(self.base().get_parent(), "TimeTrial2D", "TimeTrialGate2D")
    }
}
