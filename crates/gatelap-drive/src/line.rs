//! Measures along a plan's knots.

use glam::DVec3;

use crate::Knot;

/// A line of at least two points. A place on it is counted in points, with a fraction.
#[derive(Clone, Debug)]
pub struct Line {
    points: Vec<DVec3>,
    distances: Vec<f64>,
}

impl Line {
    /// The line through those points. Fewer than two are repeated.
    pub fn new(mut points: Vec<DVec3>) -> Self {
        while points.len() < 2 {
            points.push(points.first().copied().unwrap_or_default());
        }
        let mut distances = vec![0.0];
        for pair in points.windows(2) {
            distances.push(distances[distances.len() - 1] + pair[0].distance(pair[1]));
        }
        Self { points, distances }
    }

    /// The line through those knots.
    pub fn of(knots: &[Knot]) -> Self {
        Self::new(knots.iter().map(|knot| knot.position).collect())
    }

    /// Its points.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// The last place.
    pub fn end(&self) -> f64 {
        (self.points.len() - 1) as f64
    }

    /// Its length in metres.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The segment that holds a place, and the share of it that lies before.
    fn split(&self, place: f64) -> (usize, f64) {
        let place = place.clamp(0.0, self.end());
        let index = (place as usize).min(self.points.len() - 2);
        (index, place - index as f64)
    }

    /// The point at a place.
    pub fn point_at(&self, place: f64) -> DVec3 {
        let (index, share) = self.split(place);
        self.points[index].lerp(self.points[index + 1], share)
    }

    /// The unit direction at a place, or zero.
    pub fn direction_at(&self, place: f64) -> DVec3 {
        let (index, _) = self.split(place);
        (self.points[index + 1] - self.points[index]).normalize_or_zero()
    }

    /// The metres from the beginning to a place.
    pub fn distance_at(&self, place: f64) -> f64 {
        let (index, share) = self.split(place);
        self.distances[index] + (self.distances[index + 1] - self.distances[index]) * share
    }

    /// The place that many metres from the beginning.
    pub fn place_at(&self, distance: f64) -> f64 {
        let after = self.distances.partition_point(|&reached| reached <= distance);
        let index = after.clamp(1, self.points.len() - 1) - 1;
        let length = self.distances[index + 1] - self.distances[index];
        let share = if length > 0.0 { (distance - self.distances[index]) / length } else { 0.0 };
        index as f64 + share.clamp(0.0, 1.0)
    }

    /// The place that many metres after another, or before it.
    pub fn moved(&self, place: f64, metres: f64) -> f64 {
        self.place_at(self.distance_at(place) + metres)
    }

    /// The place from `first` to `last` that is nearest to a point, with each axis weighted.
    pub fn nearest(&self, point: DVec3, first: f64, last: f64, weights: DVec3) -> f64 {
        let mut best = (f64::INFINITY, first);
        for index in self.split(first).0..=self.split(last).0 {
            let along = (self.points[index + 1] - self.points[index]) * weights;
            let offset = (point - self.points[index]) * weights;
            let share = offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            let place = (index as f64 + share.clamp(0.0, 1.0)).min(last).max(first);
            let distance = (offset - along * (place - index as f64)).length_squared();
            if distance <= best.0 {
                best = (distance, place);
            }
        }
        best.1
    }

    /// How sharply it bends downward at a point, in radians a metre, measured over `reach` points each way.
    pub fn crest_at(&self, index: usize, reach: usize) -> f64 {
        let before = self.points[index] - self.points[index.saturating_sub(reach)];
        let after = self.points[(index + reach).min(self.points.len() - 1)] - self.points[index];
        let drop = before.normalize_or_zero().y - after.normalize_or_zero().y;
        2.0 * drop.max(0.0) / (before.length() + after.length()).max(f64::MIN_POSITIVE)
    }

    /// How sharply it bends at a point, in radians a metre, measured over `reach` points each way.
    pub fn curvature_at(&self, index: usize, reach: usize, weights: DVec3) -> f64 {
        let before = self.points[index] - self.points[index.saturating_sub(reach)];
        let after = self.points[(index + reach).min(self.points.len() - 1)] - self.points[index];
        let (before, after) = (before * weights, after * weights);
        if before.length_squared() * after.length_squared() < f64::EPSILON {
            return 0.0;
        }
        2.0 * before.angle_between(after) / (before.length() + after.length())
    }
}
