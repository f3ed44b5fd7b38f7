//! The gate node in 3D.

use gatelap::{GatePlan, Shape};
use glam::DAffine3;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::common;
use super::plan::Properties;
use crate::space::to_millimetre;

/// A gate of a [TimeTrial3D].
///
/// Add gates as children of the trial, in the order in which they are taken. A gate that is the
/// child of another gate is an alternative to it. A gate is crossed toward its -Z.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TimeTrialGate3D {
    base: Base<Node3D>,
    /// The opening: one of the `SHAPE_` constants.
    #[export(enum = (Ring, Rectangle, Line, Sphere))]
    #[var(set = set_shape)]
    shape: i32,
    /// The size of a ring or a sphere.
    #[export(range = (0.1, 50.0, or_greater, suffix = "m"))]
    #[var(set = set_radius)]
    #[init(val = 5.0)]
    radius: f64,
    /// The full width of a rectangle or a line.
    #[export(range = (0.1, 100.0, or_greater, suffix = "m"))]
    #[var(set = set_width)]
    #[init(val = 10.0)]
    width: f64,
    /// The full height of a rectangle.
    #[export(range = (0.1, 100.0, or_greater, suffix = "m"))]
    #[var(set = set_height)]
    #[init(val = 6.0)]
    height: f64,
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
impl TimeTrialGate3D {
    /// A hoop of [member radius], crossed forwards.
    #[constant]
    const SHAPE_RING: i32 = 0;
    /// A frame of [member width] and [member height], crossed forwards.
    #[constant]
    const SHAPE_RECTANGLE: i32 = 1;
    /// A line of [member width] seen from above, crossed forwards at any height.
    #[constant]
    const SHAPE_LINE: i32 = 2;
    /// It is passed on coming within [member radius], from any side.
    #[constant]
    const SHAPE_SPHERE: i32 = 3;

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
    fn set_width(&mut self, value: f64) {
        self.width = value;
        self.changed();
    }

    #[func]
    fn set_height(&mut self, value: f64) {
        self.height = value;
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
        let radius = to_millimetre(self.radius * pose.x_axis.length());
        let width = to_millimetre(self.width * pose.x_axis.length());
        let height = to_millimetre(self.height * pose.y_axis.length());
        let shape = match self.shape {
            Self::SHAPE_RECTANGLE => Shape::Rectangle { width, height },
            Self::SHAPE_LINE => Shape::Line { width },
            Self::SHAPE_SPHERE => Shape::Sphere { radius },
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
impl INode3D for TimeTrialGate3D {
    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        this.set_notify_local_transform(true);
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification::{CHILD_ORDER_CHANGED, LOCAL_TRANSFORM_CHANGED};
        let is_edit = what == LOCAL_TRANSFORM_CHANGED || what == CHILD_ORDER_CHANGED;
        if is_edit && self.base().is_inside_tree() {
            self.changed();
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unused: &[&str] = match self.shape {
            Self::SHAPE_RECTANGLE => &["radius"],
            Self::SHAPE_LINE => &["radius", "height"],
            Self::SHAPE_SPHERE => &["width", "height", "face_along_course"],
            _ => &["width", "height"],
        };
        common::hide_if_unused(property, unused);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        common::warnings(self.base().get_parent(), "TimeTrial3D", "TimeTrialGate3D")
    }
}
