//! The line through a course's gates: its authored route where it has one, or else straight legs.

use gatelap::layout::{self, Leg};
use gatelap::route::{Route, Source};
use gatelap::{Course, Gate};
use glam::DVec3;

/// A route that is further from a gate's middle than this share of its height goes under or over it.
const WITHIN_OPENING: f64 = 0.45;

/// Whether the course has a route that fits its gates.
pub fn is_authored(course: &Course) -> bool {
    !course.road().is_empty() && Route::of_course(course).source() == Source::Road
}

/// The metres of a whole race.
pub fn length(course: &Course) -> f64 {
    if is_authored(course) { Route::of_course(course).length() } else { course.length() }
}

/// For each gate, the points from the gate before it. There are none for the first gate of a sprint.
pub fn legs(course: &Course) -> Vec<Vec<DVec3>> {
    let mut lines = vec![Vec::new(); course.gates().len()];
    for leg in layout::legs(course) {
        // Of the legs to a gate, the first is the one from the gate before, and not from an alternative.
        if !leg.is_run_up && lines[leg.gate].is_empty() {
            lines[leg.gate] = leg_points(course, &leg);
        }
    }
    lines
}

/// The way that a leg is raced. A route is often drawn on the ground under its gates, so where it
/// misses an opening by its height, the whole leg is raised or lowered to meet it.
pub fn leg_points(course: &Course, leg: &Leg) -> Vec<DVec3> {
    let mut points = layout::leg_points(course, leg);
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return points };
    let first_lift = origin_of(course, leg).map_or(0.0, |(_, gate)| lift_to(gate, first));
    let last_lift = destination_of(course, leg).map_or(0.0, |gate| lift_to(gate, last));
    if first_lift == 0.0 && last_lift == 0.0 {
        return points;
    }
    let length = length_of(&points).max(f64::MIN_POSITIVE);
    let mut metres = 0.0;
    let mut before = first;
    for point in &mut points {
        metres += point.distance(before);
        before = *point;
        point.y += first_lift + (last_lift - first_lift) * metres / length;
    }
    points
}

fn lift_to(gate: &Gate, point: DVec3) -> f64 {
    let lift = gate.centre().y - point.y;
    let height = gate.shape().height().unwrap_or(f64::INFINITY);
    if lift.abs() > WITHIN_OPENING * height { lift } else { 0.0 }
}

/// The gate or alternative that a leg begins at, and that gate's index.
pub(crate) fn origin_of<'a>(course: &'a Course, leg: &Leg) -> Option<(usize, &'a Gate)> {
    if leg.is_run_up {
        return None;
    }
    let index = leg.gate.checked_sub(1).unwrap_or(course.gates().len() - 1);
    let origin = course.gates()[index].ways().find(|way| way.centre() == leg.from)?;
    Some((index, origin))
}

/// The gate or alternative that a leg ends at.
pub(crate) fn destination_of<'a>(course: &'a Course, leg: &Leg) -> Option<&'a Gate> {
    course.gates()[leg.gate].ways().nth(leg.via)
}

/// The metres from the first of `points` to the last, through all of them.
pub fn length_of(points: &[DVec3]) -> f64 {
    points.windows(2).map(|piece| piece[0].distance(piece[1])).sum()
}
