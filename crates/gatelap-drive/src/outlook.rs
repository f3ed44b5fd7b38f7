//! What is worked out from a plan before it is followed.

use glam::DVec3;

use crate::{Controls, Line, Plan};

/// The pace at which a straight is taken at the usual speed. Above it there is no limit there.
const STRAIGHT_PACE: f64 = 0.95;

/// What the bends allow at each knot, with room to brake for those that follow.
pub(crate) fn speed_limits(plan: &Plan, line: &Line, controls: &Controls) -> Vec<f64> {
    let axes = if controls.can_fly() { DVec3::ONE } else { DVec3::new(1.0, 0.0, 1.0) };
    let mut limits = Vec::new();
    for (index, knot) in plan.knots.iter().enumerate() {
        let mut limit = (knot.tuning.grip / line.curvature_at(index, 2, axes)).sqrt();
        if controls.is_steered() && !controls.can_fly() {
            limit = limit.min((knot.tuning.crest / line.crest_at(index, 3)).sqrt());
        }
        if knot.pace < STRAIGHT_PACE {
            limit = limit.min(controls.speed / STRAIGHT_PACE);
        }
        limits.push(limit * knot.pace);
    }
    for index in (1..limits.len()).rev() {
        let distance = line.points()[index - 1].distance(line.points()[index]);
        let before =
            (limits[index].powi(2) + 2.0 * plan.knots[index].tuning.braking * distance).sqrt();
        limits[index - 1] = limits[index - 1].min(before);
    }
    limits
}

/// The top of a stretch that goes straight up counts too, since the racer has to rise first.
pub(crate) fn turnarounds(line: &Line, controls: &Controls) -> Vec<f64> {
    /// The cosine of 120 degrees.
    const DOUBLES_BACK: f64 = -0.5;
    let level =
        |place: f64| (line.direction_at(place) * DVec3::new(1.0, 0.0, 1.0)).normalize_or_zero();
    let is_upright = |place: f64| line.direction_at(place).y > 0.999;
    let is_turnaround = |&place: &f64| {
        level(place - 1.0).dot(level(place)) < DOUBLES_BACK
            || is_upright(place - 1.0) && !is_upright(place)
    };
    let places = (1..line.end() as usize).rev().map(|index| index as f64);
    places.filter(|_| !controls.is_steered()).filter(is_turnaround).collect()
}
