//! A draft of a course as scripts see it.

use gatelap::ghost::Ghost;
use gatelap::recording::{Draft, Layout, TakeError};
use gatelap::{GatePlan, Shape, proposal, rotation_facing};
use glam::{DAffine3, DVec3};
use godot::classes::{Curve2D, Curve3D};
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::ghost::TimeTrialGhost;
use crate::info::TimeTrialMedals;
use crate::space::{Dimension, Embedded, to_millimetre};

/// The course that was found in a [TimeTrialTake].
///
/// [method TimeTrialCourseEditor.apply_recording] makes nodes of it. Positions and lengths are in
/// the trial's own space and units.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct TimeTrialDraft {
    draft: Option<Draft>,
    dimension: Dimension,
    /// Why no course was found, or an empty string. If it is set, the other members are empty.
    #[var(no_set)]
    error: GString,
    /// Whether the course ends where it began.
    #[var(no_set)]
    is_circuit: bool,
    /// The laps that were asked for, or as many as the run drove if that is fewer.
    #[var(no_set)]
    laps: i32,
    /// The length of the route.
    #[var(no_set)]
    length: f64,
    /// The transform of each gate.
    #[var(no_set)]
    gate_transforms: VarArray,
    /// The full width and height of each gate.
    #[var(no_set)]
    gate_sizes: PackedVector2Array,
    /// Whether the gates are rings. Otherwise they are rectangles.
    #[var(no_set)]
    has_rings: bool,
    /// Whether most gates were sized to the road. The others are sized to the racer.
    #[var(no_set)]
    has_road: bool,
    /// The axis of the racer that points the way that it went, or null if there is none.
    #[var(no_set)]
    nose: Variant,
    /// A `max_step` that the racer's own speed never reaches.
    #[var(no_set)]
    max_step: f64,
    /// How many respawns and other teleports the run has.
    #[var(no_set)]
    teleports: i32,
    /// The run fell off the level, and the course ends before the fall.
    #[var(no_set)]
    ends_in_fall: bool,
    /// The length that was added to a lap which stopped short of the line.
    #[var(no_set)]
    added_length: f64,
}

#[godot_api]
impl TimeTrialDraft {
    /// The route, as a new [Curve3D] or [Curve2D].
    #[func]
    fn make_curve(&self) -> Gd<Resource> {
        let knots = self.draft.as_ref().map_or(&[][..], |draft| &draft.route);
        if self.dimension == Dimension::Flat {
            let mut curve = Curve2D::new_gd();
            for knot in knots {
                let point = curve.add_point_ex(rounded(knot.position));
                point.in_(rounded(knot.handle_in)).out(rounded(knot.handle_out)).done();
            }
            return curve.upcast();
        }
        let mut curve = Curve3D::new_gd();
        for knot in knots {
            let point = curve.add_point_ex(rounded(knot.position));
            point.in_(rounded(knot.handle_in)).out(rounded(knot.handle_out)).done();
        }
        curve.upcast()
    }

    /// The run as a ghost on the course that `trial` now has. If it does not finish that course, it
    /// returns null and [method get_ghost_error] says why.
    #[func]
    fn make_ghost(&self, trial: Option<Gd<Node>>) -> Option<Gd<TimeTrialGhost>> {
        Some(TimeTrialGhost::of(self.ghost_on(trial).ok()?))
    }

    /// Why [method make_ghost] gives no ghost, or an empty string.
    #[func]
    fn get_ghost_error(&self, trial: Option<Gd<Node>>) -> String {
        self.ghost_on(trial).err().unwrap_or_default()
    }

    /// The author medal at the time of `ghost`, and gold, silver and bronze 6, 20 and 50 % slower.
    #[func]
    fn propose_medals(ghost: Gd<TimeTrialGhost>) -> Gd<TimeTrialMedals> {
        TimeTrialMedals::of(&proposal::from_author(ghost.bind().run().time()), None)
    }

    fn ghost_on(&self, trial: Option<Gd<Node>>) -> Result<Ghost, String> {
        let draft = self.draft.as_ref().ok_or_else(|| self.error.to_string())?;
        let bridge = trial.and_then(|trial| Bridge::in_tree(trial.instance_id()));
        let bridge = bridge.ok_or("there is no trial in the scene tree to time it on")?;
        let error = bridge.course_error();
        let keeper = bridge.keeper();
        let course = keeper.course().ok_or(error)?;
        draft.author_ghost(course, &keeper.options().category).map_err(|error| error.to_string())
    }

    pub(super) fn of(found: Result<Draft, TakeError>, dimension: Dimension) -> Gd<Self> {
        let mut object = Self {
            draft: None,
            dimension,
            error: GString::new(),
            is_circuit: false,
            laps: 0,
            length: 0.0,
            gate_transforms: VarArray::new(),
            gate_sizes: PackedVector2Array::new(),
            has_rings: false,
            has_road: false,
            nose: Variant::nil(),
            max_step: 0.0,
            teleports: 0,
            ends_in_fall: false,
            added_length: 0.0,
        };
        match found {
            Ok(draft) => object.describe(draft),
            Err(error) => object.error = GString::from(&error.to_string()),
        }
        Gd::from_object(object)
    }

    fn describe(&mut self, draft: Draft) {
        let units = self.dimension.units_per_metre();
        self.is_circuit = draft.layout == Layout::Circuit;
        self.laps = draft.laps as i32;
        self.length = draft.length * units;
        for gate in &draft.gates {
            self.add_gate(gate);
        }
        self.has_road = draft.has_road;
        if let Some(nose) = draft.nose {
            let in_own_axes = self.dimension.pose_as_frame(DAffine3::IDENTITY).inverse();
            let direction = in_own_axes.transform_vector3(nose).round() + 0.0;
            self.nose = self.dimension.direction_variant(direction);
        }
        self.max_step = draft.max_step * units;
        self.teleports = draft.teleports as i32;
        self.ends_in_fall = draft.ends_in_fall;
        self.added_length = draft.added_metres * units;
        self.draft = Some(draft);
    }

    fn add_gate(&mut self, gate: &GatePlan) {
        let rotation = rotation_facing(gate.facing.unwrap_or_default(), DVec3::Y);
        let pose = DAffine3::from_rotation_translation(rotation, gate.centre.map(to_millimetre));
        self.gate_transforms.push(&self.dimension.transform_variant(pose));
        let size = glam::DVec2::new(gate.shape.width(), gate.shape.height().unwrap_or_default());
        let size = (size * self.dimension.units_per_metre()).as_vec2();
        self.gate_sizes.push(Vector2::new(size.x, size.y));
        self.has_rings = matches!(gate.shape, Shape::Ring { .. });
    }
}

fn rounded<V: Embedded<DVec3>>(point: DVec3) -> V {
    V::extract(point.map(to_millimetre))
}
