//! What the layout checks find.

use gatelap::Course;
use gatelap::layout::{self, Finding, Leg};
use godot::prelude::*;

use crate::enums::class_enum;
use crate::space::Dimension;

class_enum! {
    TimeTrialFault.Rule {
        /// Two gates cut through each other.
        Overlap: RULE_OVERLAP = 0,
        /// A gate faces against the way that the course runs.
        Backwards: RULE_BACKWARDS = 1,
        /// The authored route does not lead through a gate.
        OffRoute: RULE_OFF_ROUTE = 2,
        /// A gate's neighbours cannot show which way it faces.
        UnsureFacing: RULE_UNSURE_FACING = 3,
        /// The start line is too far past the first gate for a racer to be credited with it at the start.
        Grid: RULE_GRID = 4,
    }
}

/// A fault in how the gates of a course stand to each other.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialFault {
    /// The gate at fault, counted from 0.
    #[var(no_set)]
    gate: i64,
    /// It is 0 for the gate itself, and counts from 1 for its alternatives.
    #[var(no_set)]
    via: i64,
    /// The rule that is broken.
    #[var(get = get_rule, no_set)]
    rule: Rule,
    /// Where, as a [Vector3] or a [Vector2] within the trial's `get_course_transform()`.
    #[var(no_set)]
    position: Variant,
    /// What is wrong, in words.
    #[var(no_set)]
    message: GString,
}

#[godot_api]
impl TimeTrialFault {
    #[func]
    fn get_rule(&self) -> Rule {
        self.rule
    }

    pub fn of(finding: &Finding, dimension: Dimension) -> Gd<Self> {
        Gd::from_object(Self {
            gate: finding.gate as i64,
            via: finding.via as i64,
            rule: match finding.rule {
                layout::Rule::Overlap => Rule::Overlap,
                layout::Rule::OffRoute => Rule::OffRoute,
                layout::Rule::UnsureFacing => Rule::UnsureFacing,
                layout::Rule::Grid => Rule::Grid,
                _ => Rule::Backwards,
            },
            position: dimension.point_variant(finding.place),
            message: finding.to_string().as_str().into(),
        })
    }
}

/// The way to a gate, from the gate before it or from the start line.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialLeg {
    /// The gate that it leads to, counted from 0.
    #[var(no_set)]
    gate: i64,
    /// It is 0 for the gate itself, and counts from 1 for its alternatives.
    #[var(no_set)]
    via: i64,
    /// Where it begins, as a [Vector3] or a [Vector2] within the trial's `get_course_transform()`.
    #[var(no_set)]
    from: Variant,
    /// Where it ends, in the same way.
    #[var(no_set)]
    to: Variant,
    /// The stretch of the authored route that it follows, as a [PackedVector3Array] or a
    /// [PackedVector2Array]. Without one, it is just [member from] and [member to].
    #[var(no_set)]
    points: Variant,
    /// It leads from the start line to the first gate.
    #[var(no_set)]
    is_run_up: bool,
}

impl TimeTrialLeg {
    pub fn of(course: &Course, leg: &Leg, dimension: Dimension) -> Gd<Self> {
        Gd::from_object(Self {
            gate: leg.gate as i64,
            via: leg.via as i64,
            from: dimension.point_variant(leg.from),
            to: dimension.point_variant(leg.to),
            points: dimension.points_variant(&layout::leg_points(course, leg)),
            is_run_up: leg.is_run_up,
        })
    }
}
