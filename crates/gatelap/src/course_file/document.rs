//! The keys of a course file. Their comments are also the descriptions in the JSON Schema.

use glam::DVec3;
use serde::Deserialize;

use crate::course::require;
use crate::{Course, CourseError, GatePlan, Medals, MountRule, RaceTime, Rules, Shape, StartLine};

// What a gate has if neither it nor `[gate_defaults]` says.
pub(super) const USUAL_SHAPE: &str = "ring";
pub(super) const USUAL_RADIUS: f64 = 5.0;
pub(super) const USUAL_WIDTH: f64 = 10.0;
pub(super) const USUAL_HEIGHT: f64 = 6.0;

/// A Gatelap course. Distances are in metres, with Y up.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Gatelap course"))]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    /// The version of the file format.
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// The name that records and rewards are kept under.
    id: String,
    /// The name to show.
    pub name: Option<String>,
    #[serde(default)]
    rules: RuleKeys,
    start: Option<StartKeys>,
    #[serde(default)]
    medals: MedalKeys,
    #[serde(default)]
    gate_defaults: GateDefaults,
    /// The gates of one lap, in order.
    #[serde(default)]
    gates: Vec<GateKeys>,
    #[serde(default)]
    pub world: WorldSettings,
    #[serde(default)]
    pub soundness: Soundness,
}

/// Seconds, or a clock reading such as "1:20.5".
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected seconds, or a clock reading such as \"1:20.5\"")]
enum Time {
    Seconds(f64),
    Clock(String),
}

/// Three numbers: x, y and z.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "[f64; 3]"))]
#[serde(try_from = "Vec<f64>")]
struct Point([f64; 3]);

impl TryFrom<Vec<f64>> for Point {
    type Error = String;

    // A decimal comma makes a list too long, and must not be read as its first three numbers.
    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        let count = numbers.len();
        let wrong = |_| format!("expected three numbers, [x, y, z], and found {count}");
        numbers.try_into().map(Self).map_err(wrong)
    }
}

impl From<Point> for DVec3 {
    fn from(point: Point) -> Self {
        point.0.into()
    }
}

/// What an attempt must keep to.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct RuleKeys {
    /// How many times round. More than one makes a circuit. Default: 1.
    laps: Option<u32>,
    /// The first gate is also the finish, even with one lap.
    circuit: Option<bool>,
    /// Run the gates the other way. A circuit keeps its first gate, and `start` is not used.
    reverse: Option<bool>,
    /// The gates between the start and the finish count in any order, and from either side.
    any_order: Option<bool>,
    /// A missed gate adds this to the clock and is skipped. Without it the gate stays due.
    miss_penalty: Option<Time>,
    /// The clock starts after this countdown. Without one it starts at the first gate.
    countdown: Option<Time>,
    /// Moving further than this during the countdown is a false start. Default: 4.
    false_start_distance: Option<f64>,
    /// Running past this time ends the attempt.
    time_limit: Option<Time>,
    /// A longer step is a teleport and passes no gate. Default: 12.
    max_step: Option<f64>,
    /// "any", "none" for on foot, or the name of the mount that the racer must ride.
    mount: Option<String>,
    /// Landing ends the attempt.
    airborne: Option<bool>,
    /// Gates count only while the racer is less than this high above the ground.
    max_height: Option<f64>,
    /// A run in slow motion may set a record.
    allow_time_scale: Option<bool>,
}

/// The start line, or the beginning of the run-up to a flying start.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct StartKeys {
    position: Point,
    /// The way the racer looks. Default: at the first gate.
    facing: Option<Point>,
}

/// The slowest time that earns each medal.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct MedalKeys {
    gold: Option<Time>,
    silver: Option<Time>,
    /// Default: the time limit.
    bronze: Option<Time>,
}

/// The shape and size of gates that do not give their own.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GateDefaults {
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
struct GateKeys {
    /// The middle of the opening.
    position: Point,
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
    /// Other gates, any of which counts in place of this one.
    #[serde(default)]
    alternatives: Vec<GateKeys>,
}

/// What the workshop checks and calibrates the course on. The addon does not read it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldSettings {
    /// The vehicle, by its registered name. The `gatelap` program has "flyer", "runner" and "rower".
    pub mover: Option<String>,
    /// The items that a run may use, of those that the vehicle has. Default: all of them.
    pub items: Option<Vec<String>>,
    /// A terrain that is made by code, by its registered name. The `gatelap` program has "brumacosta".
    pub terrain: Option<String>,
    /// A PNG, EXR or RAW file, relative to the course file.
    pub heightmap: Option<String>,
    /// Metres from one sample of the heightmap to the next. Default: 1.
    pub cell_size: Option<f64>,
    /// The height of a black sample. Default: 0.
    pub lowest: Option<f64>,
    /// The height of a white sample. Leave it out for a file of floats that are metres.
    pub highest: Option<f64>,
    /// The x and z of the first sample. Default: the map is centred on the origin.
    pub origin: Option<[f64; 2]>,
    /// Samples in each row of a RAW file. Default: the file is square.
    pub columns: Option<u32>,
    /// The height of the water. Default: no water.
    pub sea_level: Option<f64>,
    /// How a RAW file holds a sample: "u8", "u16le", "u16be", "f32le" or "f32be". Default: found
    /// from the samples.
    pub sample_format: Option<String>,
}

/// What the route must keep to. A rule that is left out is the vehicle's own, or is not checked.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Soundness {
    /// The gates and the line that joins them stay this far above ground, water, trees and buildings.
    pub clearance: Option<f64>,
    /// Over forest the line is at least this high above the water level.
    pub forest_height: Option<f64>,
    /// The whole route is on dry land.
    pub on_land: Option<bool>,
    /// The ground under the route is less steep than this, as rise over run.
    pub max_slope: Option<f64>,
    /// The water along the route is deeper than this.
    pub min_depth: Option<f64>,
    /// The full width of the band in which land, slope, depth and obstacles are checked. Default: 0.
    pub corridor: Option<f64>,
}

impl Soundness {
    /// These rules, with the one from `defaults` for each that is left out.
    #[must_use]
    pub fn or(&self, defaults: &Self) -> Self {
        Self {
            clearance: self.clearance.or(defaults.clearance),
            forest_height: self.forest_height.or(defaults.forest_height),
            on_land: self.on_land.or(defaults.on_land),
            max_slope: self.max_slope.or(defaults.max_slope),
            min_depth: self.min_depth.or(defaults.min_depth),
            corridor: self.corridor.or(defaults.corridor),
        }
    }
}

fn time(value: &Option<Time>, key: &'static str) -> Result<Option<RaceTime>, CourseError> {
    let parsed = value.as_ref().map(|value| match value {
        Time::Seconds(seconds) => RaceTime::checked(*seconds),
        Time::Clock(text) => RaceTime::parse(text),
    });
    let cause = || format!("{key} must be a number of seconds, or a clock reading like \"1:20.5\"");
    parsed.map(|time| time.ok_or_else(|| CourseError::at(key, cause()))).transpose()
}

impl Document {
    pub fn course(&self) -> Result<Course, CourseError> {
        let medals = Medals {
            author: None,
            gold: time(&self.medals.gold, "medals.gold")?,
            silver: time(&self.medals.silver, "medals.silver")?,
            bronze: time(&self.medals.bronze, "medals.bronze")?,
        };
        let mut builder = Course::builder(&self.id).rules(self.rules.rules()?).medals(medals);
        for (index, gate) in self.gates.iter().enumerate() {
            let plan = gate.plan(&self.gate_defaults);
            builder = builder.gate(plan.map_err(|error| error.of_gate(index))?);
        }
        if let (Some(start), Some(first)) = (&self.start, self.gates.first()) {
            let position = DVec3::from(start.position);
            let to_gate = (DVec3::from(first.position) - position).normalize_or(DVec3::NEG_Z);
            let facing = start.facing.map_or(to_gate, DVec3::from);
            builder = builder.start(StartLine { position, facing });
        }
        // Built as written first, so that an error counts the gates as the file does.
        let course = builder.clone().build()?;
        if self.is_reversed() { builder.reversed().build() } else { Ok(course) }
    }

    pub fn is_reversed(&self) -> bool {
        self.rules.reverse == Some(true)
    }

    pub fn check_workshop_settings(&self) -> Result<(), CourseError> {
        let (world, rules) = (&self.world, &self.soundness);
        let not_negative = [
            ("soundness.clearance", rules.clearance),
            ("soundness.max_slope", rules.max_slope),
            ("soundness.min_depth", rules.min_depth),
            ("soundness.corridor", rules.corridor),
            ("world.cell_size", world.cell_size),
        ];
        let any_sign = [
            ("soundness.forest_height", rules.forest_height),
            ("world.lowest", world.lowest),
            ("world.highest", world.highest),
            ("world.sea_level", world.sea_level),
            ("world.origin", world.origin.map(|[x, z]| x.abs() + z.abs())),
        ];
        for (key, value) in not_negative.into_iter().chain(any_sign) {
            let cause = format!("{key} must be a number no larger than 10,000,000");
            require(value.is_none_or(|value| value.abs() <= 1e7), key, &cause)?;
        }
        for (key, value) in not_negative {
            let cause = format!("{key} must not be negative");
            require(value.is_none_or(|value| value >= 0.0), key, &cause)?;
        }
        Ok(())
    }
}

impl RuleKeys {
    fn rules(&self) -> Result<Rules, CourseError> {
        let usual = Rules::default();
        Ok(Rules {
            respawn: crate::Respawn::Practice,
            respawn_penalty: None,
            keep_abandoned_segments: false,
            laps: self.laps.unwrap_or(usual.laps),
            circuit: self.circuit.unwrap_or(usual.circuit),
            any_order: self.any_order.unwrap_or(usual.any_order),
            miss_penalty: time(&self.miss_penalty, "rules.miss_penalty")?,
            countdown: time(&self.countdown, "rules.countdown")?,
            false_start_distance: self.false_start_distance.unwrap_or(usual.false_start_distance),
            time_limit: time(&self.time_limit, "rules.time_limit")?,
            max_step: self.max_step.unwrap_or(usual.max_step),
            mount: self.mount.as_deref().map_or(usual.mount, MountRule::named),
            airborne: self.airborne.unwrap_or(usual.airborne),
            max_height: self.max_height,
            allow_time_scale: self.allow_time_scale.unwrap_or(usual.allow_time_scale),
        })
    }
}

impl GateKeys {
    fn plan(&self, defaults: &GateDefaults) -> Result<GatePlan, CourseError> {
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
            alternatives: self
                .alternatives
                .iter()
                .map(|it| it.plan(defaults))
                .collect::<Result<_, _>>()?,
            ..GatePlan::new(self.position.into(), shape)
        })
    }
}
