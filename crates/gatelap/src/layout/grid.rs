//! Finds a grid that stands too far past the start line.

use glam::DVec3;

use super::finding::{Finding, Rule};
use super::legs::{leg_points, legs};
use crate::{Course, Grid};

/// There is a finding only if the rule is broken.
pub(super) fn survey(course: &Course) -> Option<Finding> {
    // Without a countdown there is no grid, and the way to the line is only a run-up.
    course.rules().countdown?;
    let start = course.start()?.position;
    let consequence = match Grid::at(course, start) {
        Grid::WellPast => "the first lap is shorter than the others",
        Grid::Behind if is_on_first_leg(course, start) => "the racer has to go back for it",
        _ => return None,
    };
    let metres = course.gates()[0].distance_to(start);
    Some(Finding {
        rule: Rule::Grid,
        gate: 0,
        via: 0,
        place: start,
        margin: -metres,
        account: format!("it is {metres:.1} m behind the grid, so {consequence}"),
    })
}

/// On a winding course, a place can be past the plane of the line and still on the way to it.
fn is_on_first_leg(course: &Course, place: DVec3) -> bool {
    let line = &course.gates()[0];
    let counts_from_any_side = course.rules().any_order || line.has_unsure_facing();
    if counts_from_any_side || line.distance_past(place) <= 0.0 || line.distance_to(place) <= 0.0 {
        return false;
    }
    let to_first_leg = distance_to_leg(course, 1, place);
    to_first_leg <= line.shape().width() && to_first_leg < distance_to_leg(course, 0, place)
}

/// The metres to the nearest of the ways to that gate from the gate before it.
fn distance_to_leg(course: &Course, gate: usize, place: DVec3) -> f64 {
    let mut nearest = f64::INFINITY;
    for leg in legs(course).iter().filter(|leg| leg.gate == gate && !leg.is_run_up) {
        for ends in leg_points(course, leg).windows(2) {
            let direction = (ends[1] - ends[0]).normalize_or_zero();
            let along = (place - ends[0]).dot(direction).clamp(0.0, ends[0].distance(ends[1]));
            nearest = nearest.min(place.distance(ends[0] + direction * along));
        }
    }
    nearest
}
