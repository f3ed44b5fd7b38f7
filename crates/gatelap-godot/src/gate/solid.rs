//! The gate node in 3D.

use std::cell::{Cell, RefCell};

use gatelap::{GatePlan, Motion, Shape};
use glam::DAffine3;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::across::{self, SetVectors};
use super::common;
use super::links::{self, Links};
use super::motion::{self, MotionProperties};
use super::plan::Properties;
use super::rest::Rest;
use super::setters::setters;
use crate::space::{Embedded, to_millimetre};

/// A gate of a [TimeTrial3D].
///
/// Add gates as children of the trial, in the order in which they are taken. A gate that is the
/// child of another gate is an alternative to it. A gate is crossed toward its -Z.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TimeTrialGate3D {
    base: Base<Node3D>,
    pub(super) rest: Cell<Rest>,
    pub(super) links: RefCell<Links>,
    set_vectors: SetVectors,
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

    #[export_group(name = "Area and script")]
    /// An [Area3D] of the game's own, or a node with one under it. The gate then has that area's
    /// shapes and follows it, and is passed when the racer's position enters it from any side. A
    /// racer that only touches it passes it when it stops getting nearer.
    ///
    /// The area is not changed. It may be disabled or freed, and the gate stays.
    #[export]
    #[var(get = get_area, set = set_area)]
    area: PhantomVar<Option<Gd<Node3D>>>,
    /// The gate is passed as soon as its [member area] reports the racer, and is not swept. Use it
    /// if that touch pauses the game or ends the level. Runs then say that a script helped.
    #[export]
    #[var(get = get_pass_on_touch, set = set_pass_on_touch)]
    pass_on_touch: PhantomVar<bool>,
    /// No movement passes the gate, and it is never missed. Call [method pass_gate], or connect a
    /// signal to it. Its [member radius] or its [member area] shows the player where to go.
    #[export]
    #[var(get = get_scripted, set = set_scripted)]
    scripted: PhantomVar<bool>,
    /// The gate is passed when this node, such as a boss or a pickup, is freed. Without an
    /// [member area], that makes it [member scripted].
    #[export]
    #[var(get = get_passed_by_freeing, set = set_passed_by_freeing)]
    passed_by_freeing: PhantomVar<Option<Gd<Node>>>,

    #[export_group(name = "Motion")]
    /// How the gate moves: one of the `MOTION_` constants. A slide, a swing and an orbit go by race
    /// time. While the game runs, the trial moves this node along them, and its children follow.
    ///
    /// Choosing a motion for a gate that is already in a trial aims it across the gate. A vector
    /// that you have set is kept.
    #[export(enum = (None, Slide, Swing, Orbit, Free))]
    #[var(set = set_motion)]
    motion: i32,
    /// The seconds that one cycle of the motion takes.
    #[export(range = (0.1, 60.0, or_greater, suffix = "s"))]
    #[var(set = set_motion_period)]
    #[init(val = motion::DEFAULT_PERIOD)]
    motion_period: f64,
    /// How much of a cycle has gone by when the clock starts. At 0, the gate is then where it rests.
    #[export(range = (0.0, 1.0))]
    #[var(set = set_motion_phase)]
    motion_phase: f64,
    /// From where a sliding gate rests to one end of its travel, in the trial's axes. It goes as far
    /// the other way.
    #[export]
    #[var(set = set_motion_reach)]
    #[init(val = Vector3::new(5.0, 0.0, 0.0))]
    motion_reach: Vector3,
    /// From where the gate rests to the point that it swings or orbits about, in the trial's axes.
    #[export]
    #[var(set = set_motion_pivot)]
    #[init(val = Vector3::new(0.0, 10.0, 0.0))]
    motion_pivot: Vector3,
    /// The direction of the axis, in the trial's axes. Seen from its tip, the gate sets off
    /// anticlockwise.
    #[export]
    #[var(set = set_motion_axis)]
    #[init(val = Vector3::FORWARD)]
    motion_axis: Vector3,
    /// How far a swing turns to each side.
    #[export(range = (1.0, 180.0, suffix = "°"))]
    #[var(set = set_motion_degrees)]
    #[init(val = motion::DEFAULT_DEGREES)]
    motion_degrees: f64,
    /// A swing or an orbit carries the gate round without turning it, like a cabin on a big wheel.
    #[export]
    #[var(set = set_motion_keeps_facing)]
    motion_keeps_facing: bool,
    /// The gate's transform when it is at rest, which is the one that the course is made of. It
    /// differs from the node's own only while a moving gate is in a running game. Setting it puts
    /// the node there, and changes the course.
    #[var(get = get_rest_transform, set = set_rest_transform)]
    rest_transform: PhantomVar<Transform3D>,
}

setters!(TimeTrialGate3D, Node3D, Vector3, Transform3D, {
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
    fn set_motion_axis(&mut self, value: Vector3) {
        self.set_vectors.axis |= across::is_choice(&self.base(), self.motion_axis != value);
        self.motion_axis = value;
        self.changed();
    }
});

#[godot_api(secondary)]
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
    /// The gate stands still.
    #[constant]
    const MOTION_NONE: i32 = motion::NONE;
    /// The gate goes to and fro along [member motion_reach].
    #[constant]
    const MOTION_SLIDE: i32 = motion::SLIDE;
    /// The gate turns to and fro about [member motion_pivot], like a pendulum.
    #[constant]
    const MOTION_SWING: i32 = motion::SWING;
    /// The gate goes round [member motion_pivot] once in each period.
    #[constant]
    const MOTION_ORBIT: i32 = motion::ORBIT;
    /// The game moves this node in any way, and that does not change the course. The gate rests
    /// where it is on entering the tree.
    #[constant]
    const MOTION_FREE: i32 = motion::FREE;

    fn aim_motion(&mut self, kind: i32) {
        let set = self.set_vectors;
        let node = self.to_gd().upcast();
        // The trial reads this gate meanwhile, which the guard allows.
        let guard = self.base_mut();
        let aim = across::aim(node, kind, set);
        drop(guard);
        self.motion_reach = aim.reach.map_or(self.motion_reach, Embedded::extract);
        self.motion_pivot = aim.pivot.map_or(self.motion_pivot, Embedded::extract);
        self.motion_axis = aim.axis.map_or(self.motion_axis, Embedded::extract);
    }

    fn planned_motion(&self) -> Option<Motion> {
        let properties = MotionProperties {
            kind: self.motion,
            period: self.motion_period,
            phase: self.motion_phase,
            reach: self.motion_reach.embed(),
            pivot: self.motion_pivot.embed(),
            axis: self.motion_axis.embed(),
            degrees: self.motion_degrees,
            keeps_facing: self.motion_keeps_facing,
        };
        properties.motion()
    }

    pub fn plan(&self, pose: &DAffine3) -> GatePlan {
        let radius = to_millimetre(self.radius * pose.x_axis.length());
        let width = to_millimetre(self.width * pose.x_axis.length());
        let height = to_millimetre(self.height * pose.y_axis.length());
        let is_scripted = self.links.borrow().is_passed_by_game();
        let shape = match self.shape {
            _ if is_scripted => Shape::Sphere { radius },
            Self::SHAPE_RECTANGLE => Shape::Rectangle { width, height },
            Self::SHAPE_LINE => Shape::Line { width },
            Self::SHAPE_SPHERE => Shape::Sphere { radius },
            _ => Shape::Ring { radius },
        };
        let properties = Properties {
            shape,
            is_scripted,
            face_along_course: self.face_along_course,
            label: &self.label,
            extension: self.extension,
            motion: self.planned_motion(),
        };
        properties.plan(pose)
    }
}

#[godot_api]
impl INode3D for TimeTrialGate3D {
    #[func(gd_self)]
    fn enter_tree(this: Gd<Self>) {
        Self::note_entering(this);
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::LOCAL_TRANSFORM_CHANGED => self.note_move(),
            Node3DNotification::CHILD_ORDER_CHANGED => self.note_edit(),
            Node3DNotification::INTERNAL_PROCESS => self.look_at_area_in_editor(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        common::store_rest_if_away(property, self.rest.get());
        common::hide_if_unused(property, &motion::unused_by(self.motion));
        if common::hide_for_links(property, &self.links.borrow()) {
            return;
        }
        let unused: &[&str] = match self.shape {
            Self::SHAPE_RECTANGLE => &["radius"],
            Self::SHAPE_LINE => &["radius", "height"],
            Self::SHAPE_SPHERE => &["width", "height", "face_along_course"],
            _ => &["width", "height"],
        };
        common::hide_if_unused(property, unused);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        common::warnings(
            &self.to_gd().upcast(),
            &self.links.borrow(),
            "TimeTrial3D",
            "TimeTrialGate3D",
        )
    }
}
