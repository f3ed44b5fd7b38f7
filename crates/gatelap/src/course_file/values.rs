//! The kinds of value that several keys of a course file hold.

use std::fmt;

use glam::DVec3;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{CourseError, RaceTime};

/// Seconds, or a clock reading such as "1:20.5".
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected seconds, or a clock reading such as \"1:20.5\"")]
pub(super) enum Time {
    Seconds(f64),
    Clock(String),
}

/// Three numbers: x, y and z.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "[f64; 3]"))]
#[serde(try_from = "Vec<f64>")]
pub(super) struct Point([f64; 3]);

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

/// Three finite numbers: x, y and z.
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "[f64; 3]"))]
pub(super) struct RoutePoint(pub DVec3);

/// An error gets the point's own line in a long route only if a visitor raises it.
impl<'de> Deserialize<'de> for RoutePoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(RoutePointVisitor)
    }
}

struct RoutePointVisitor;

impl<'de> Visitor<'de> for RoutePointVisitor {
    type Value = RoutePoint;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("three numbers, [x, y, z]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<RoutePoint, A::Error> {
        let place = DVec3::from(Point::deserialize(SeqAccessDeserializer::new(numbers))?);
        if !place.is_finite() {
            return Err(A::Error::custom("expected three finite numbers"));
        }
        Ok(RoutePoint(place))
    }
}

/// Reads the time under `key`, if the file gives one.
pub(super) fn time(
    value: &Option<Time>,
    key: &'static str,
) -> Result<Option<RaceTime>, CourseError> {
    let parsed = match value {
        None => return Ok(None),
        Some(Time::Seconds(seconds)) => RaceTime::checked(*seconds),
        Some(Time::Clock(text)) => RaceTime::parse(text),
    };
    if parsed.is_none() {
        let cause =
            format!("{key} must be a number of seconds, or a clock reading like \"1:20.5\"");
        return Err(CourseError::at(key, cause));
    }
    Ok(parsed)
}
