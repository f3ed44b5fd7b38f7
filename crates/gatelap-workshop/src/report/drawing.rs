//! What the three drawings share: their width, their axes and how they write numbers.

use glam::DVec2;

/// The width of each drawing, in its own units.
pub const WIDTH: f64 = 920.0;
/// The room that a chart leaves at its right edge.
pub const RIGHT_MARGIN: f64 = 24.0;
/// The most faults that are listed, or marked on the profile.
pub const MOST_FAULTS: usize = 200;
/// A moving gate is drawn in this many of its poses.
pub const POSES: usize = 32;

/// Maps a span of values onto a span of a drawing.
#[derive(Clone, Copy)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    /// Where `low` and `high` are drawn.
    pub start: f64,
    pub end: f64,
}

impl Axis {
    pub fn at(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low).max(1e-9);
        tidy(self.start + (self.end - self.start) * share)
    }

    /// At most about `count` round values along the axis.
    pub fn ticks(&self, count: f64) -> impl Iterator<Item = f64> {
        let step = round_step((self.high - self.low) / count);
        let first = (self.low / step).ceil() as i64;
        let last = (self.high / step).floor() as i64;
        (first..=last).map(move |tick| tidy(tick as f64 * step))
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let power = 10f64.powf(size.max(0.1).log10().floor());
    for factor in [1.0, 2.0, 5.0] {
        if factor * power >= size {
            return factor * power;
        }
    }
    10.0 * power
}

/// Rounds to a tenth. Adding zero turns -0 into 0.
pub fn tidy(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// The `points` attribute of a line or a polygon.
pub fn points(points: impl IntoIterator<Item = DVec2>) -> String {
    points.into_iter().map(|point| format!("{},{} ", tidy(point.x), tidy(point.y))).collect()
}
