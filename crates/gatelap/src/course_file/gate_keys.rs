//! The keys of a gate. Their comments are also the descriptions in the JSON Schema.

use glam::DVec3;
use serde::Deserialize;

use super::motion_keys::Reach;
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
    /// "ring", "rectangle", "line" or "sphere".
    shape: Option<String>,
    /// For a ring or a sphere.
    radius: Option<f64>,
    /// The full width of a rectangle or a line.
    width: Option<f64>,
    /// The full height of a rectangle.
    height: Option<f64>,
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

impl GateKeys {
    /// The gate at rest, without its alternatives.
    pub fn plan(&self, defaults: &GateDefaults) -> Result<GatePlan, CourseError> {
        let radius = self.radius.or(defaults.radius).unwrap_or(USUAL_RADIUS);
        let width = self.width.or(defaults.width).unwrap_or(USUAL_WIDTH);
        let height = self.height.or(defaults.height).unwrap_or(USUAL_HEIGHT);
        let name = self.shape.as_deref().or(defaults.shape.as_deref()).unwrap_or(USUAL_SHAPE);
        let (shape, sizes): (Shape, &[&str]) = match name.to_lowercase().as_str() {
            "ring" => (Shape::Ring { radius }, &["radius"]),
            "sphere" => (Shape::Sphere { radius }, &["radius"]),
            "line" => (Shape::Line { width }, &["width"]),
            "rectangle" => (Shape::Rectangle { width, height }, &["width", "height"]),
            _ => {
                let cause = format!("shape is {name:?}; use ring, rectangle, line or sphere");
                return Err(CourseError::at("shape", cause));
            }
        };
        for (key, size) in [("radius", self.radius), ("width", self.width), ("height", self.height)]
        {
            let cause =
                format!("a {} has no {key}; give its {}", shape.name(), sizes.join(" and "));
            require(size.is_none() || sizes.contains(&key), key, &cause)?;
        }
        Ok(GatePlan {
            facing: self.facing.map(DVec3::from),
            up: self.up.map(DVec3::from),
            label: self.label.clone().unwrap_or_default(),
            extension: time(&self.extension, "extension")?,
            ..GatePlan::new(self.position.into(), shape)
        })
    }
}
