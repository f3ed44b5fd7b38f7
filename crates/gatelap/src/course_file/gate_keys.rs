//! The keys of a gate. Their comments are also the descriptions in the JSON Schema.

use glam::DVec3;
use serde::Deserialize;

use super::motion_keys::Reach;
use super::solid_keys::{self, SolidKeys};
use super::values::{Point, Time, time};
use crate::course::require;
use crate::{CourseError, GatePlan, Shape};

// What a gate has if neither it nor `[gate_defaults]` says.
pub(super) const USUAL_SHAPE: &str = "ring";
pub(super) const USUAL_RADIUS: f64 = 5.0;
pub(super) const USUAL_WIDTH: f64 = 10.0;
pub(super) const USUAL_HEIGHT: f64 = 6.0;

/// The shape and size of gates that do not give their own.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct GateDefaults {
    /// "ring", "rectangle", "line" or "sphere". Default: "ring".
    shape: Option<String>,
    /// For a ring or a sphere. Default: 5.
    radius: Option<f64>,
    /// The full width of a rectangle or a line. Default: 10.
    width: Option<f64>,
    /// The full height of a rectangle. Default: 6.
    height: Option<f64>,
}

/// One gate.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct GateKeys {
    /// The middle of the opening.
    pub position: Point,
    /// "ring", "rectangle", "line", "sphere" or "volume".
    shape: Option<String>,
    /// For a ring or a sphere.
    radius: Option<f64>,
    /// The full width of a rectangle or a line.
    width: Option<f64>,
    /// The full height of a rectangle.
    height: Option<f64>,
    /// The solids of a volume, which is passed on entering any of them.
    solids: Option<Vec<SolidKeys>>,
    /// No movement passes the gate; the game says when it is passed. Its shape, a sphere or a
    /// volume, only shows where it is.
    scripted: Option<bool>,
    /// The way to cross it. Default: along the course.
    facing: Option<Point>,
    /// The way the top of a rectangle points. Default: up.
    up: Option<Point>,
    /// A name to show on the gate.
    label: Option<String>,
    /// Passing the gate adds this to the time limit.
    extension: Option<Time>,
    /// "slide", "swing", "orbit", or "free" for a gate that the game moves. Default: "none".
    pub motion: Option<String>,
    /// The seconds that one whole slide, swing or orbit takes. Default: 4.
    pub period: Option<f64>,
    /// How far through its period the gate is when the clock starts, from 0 to 1. Default: 0.
    pub phase: Option<f64>,
    /// How far a sliding gate goes each way: metres to the racer's right, or [x, y, z]. Default:
    /// half its width.
    pub reach: Option<Reach>,
    /// The point that the gate swings or orbits round, as an offset from its position. Default: one
    /// gate's height above it or, for a line or a sphere, on its left.
    pub pivot: Option<Point>,
    /// The direction that the gate swings or orbits round. Default: the way it faces or, for a
    /// line or a sphere, up.
    pub axis: Option<Point>,
    /// How far a swinging gate turns each way. Default: 30.
    pub degrees: Option<f64>,
    /// The gate is carried round without being turned. Default: false for a swing, true for an orbit.
    pub keeps_facing: Option<bool>,
    /// Other gates, any of which counts in place of this one.
    #[serde(default)]
    pub alternatives: Vec<GateKeys>,
}

/// The shape of a gate that names none. Solids imply a volume, and a script implies a sphere.
pub(super) fn implied_shape(has_solids: bool, is_scripted: bool, default: &str) -> &str {
    if has_solids {
        "volume"
    } else if is_scripted {
        "sphere"
    } else {
        default
    }
}

impl GateKeys {
    /// The gate at rest, without its alternatives.
    pub fn plan(&self, defaults: &GateDefaults) -> Result<GatePlan, CourseError> {
        Ok(GatePlan {
            facing: self.facing.map(DVec3::from),
            up: self.up.map(DVec3::from),
            label: self.label.clone().unwrap_or_default(),
            extension: time(&self.extension, "extension")?,
            is_scripted: self.is_scripted(),
            ..self.bare_plan(defaults)?
        })
    }

    fn is_scripted(&self) -> bool {
        self.scripted == Some(true)
    }

    /// The gate's place and shape.
    fn bare_plan(&self, defaults: &GateDefaults) -> Result<GatePlan, CourseError> {
        let radius = self.radius.or(defaults.radius).unwrap_or(USUAL_RADIUS);
        let width = self.width.or(defaults.width).unwrap_or(USUAL_WIDTH);
        let height = self.height.or(defaults.height).unwrap_or(USUAL_HEIGHT);
        let default = defaults.shape.as_deref().unwrap_or(USUAL_SHAPE);
        let implied = implied_shape(self.solids.is_some(), self.is_scripted(), default);
        let name = self.shape.as_deref().unwrap_or(implied);
        let centre = DVec3::from(self.position);
        let shaped = |shape: Shape| GatePlan::new(centre, shape);
        let (plan, sizes): (GatePlan, &[&str]) = match name.to_lowercase().as_str() {
            "ring" => (shaped(Shape::Ring { radius }), &["radius"]),
            "sphere" => (shaped(Shape::Sphere { radius }), &["radius"]),
            "line" => (shaped(Shape::Line { width }), &["width"]),
            "rectangle" => (shaped(Shape::Rectangle { width, height }), &["width", "height"]),
            "volume" => {
                let volume = solid_keys::read(self.solids.as_deref().unwrap_or_default())?;
                (GatePlan::of_volume(centre, volume), &["solids"])
            }
            _ => {
                let cause =
                    format!("shape is {name:?}; use ring, rectangle, line or sphere, or volume");
                return Err(CourseError::at("shape", cause));
            }
        };
        let given = [
            ("radius", self.radius.is_some()),
            ("width", self.width.is_some()),
            ("height", self.height.is_some()),
            ("solids", self.solids.is_some()),
        ];
        for (key, is_given) in given {
            let cause =
                format!("a {} has no {key}; give its {}", plan.shape_name(), sizes.join(" and "));
            require(!is_given || sizes.contains(&key), key, &cause)?;
        }
        Ok(plan)
    }
}
