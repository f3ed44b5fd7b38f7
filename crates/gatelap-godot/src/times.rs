//! Times as scripts see them: seconds, with a special value where there is no time.

use gatelap::RaceTime;
use godot::prelude::*;

pub fn packed_seconds(times: &[RaceTime]) -> PackedFloat64Array {
    times.iter().map(|time| time.seconds()).collect()
}

/// A time that does not exist is infinite, so that any real time beats it.
pub fn seconds_or_inf(time: Option<RaceTime>) -> f64 {
    time.map_or(f64::INFINITY, RaceTime::seconds)
}

/// A gap with nothing to compare is not a number, so that it differs from a tie.
pub fn seconds_or_nan(gap: Option<RaceTime>) -> f64 {
    gap.map_or(f64::NAN, RaceTime::seconds)
}

/// A setting that is off is zero, as in the inspector.
pub fn seconds_or_zero(setting: Option<RaceTime>) -> f64 {
    setting.map_or(0.0, RaceTime::seconds)
}
