//! The keys that only the workshop reads. Their comments are also the descriptions in the JSON Schema.

use serde::Deserialize;

use super::prop_keys::PropKeys;
use crate::CourseError;
use crate::course::require;

/// What the workshop checks and calibrates the course on. The addon does not read it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldSettings {
    /// The vehicle, by its registered name. The `gatelap` program has "flyer", "runner" and "rower".
    pub mover: Option<String>,
    /// The version of that vehicle. Default: 1 for the vehicles of the `gatelap` program.
    pub mover_version: Option<u32>,
    /// What stands on the terrain for this course alone.
    #[serde(default)]
    pub props: Vec<PropKeys>,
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

pub(super) fn check(world: &WorldSettings, rules: &Soundness) -> Result<(), CourseError> {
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
