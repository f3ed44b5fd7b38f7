//! Finds gates that the course's road does not go through.

use glam::DVec3;

use super::finding::{Finding, Rule};
use crate::route::{RoadProblem, Route};
use crate::{Course, Gate};

/// A route that comes within this many metres of a volume, seen from above, goes through it.
const ON_A_VOLUME: f64 = 0.05;

pub(super) fn survey(course: &Course) -> Vec<Finding> {
    let route = Route::of_course(course);
    if let Some(problem) = route.road_problem() {
        return vec![unused_road(course, problem)];
    }
    let mut findings = Vec::new();
    for (index, gate) in course.gates().iter().enumerate() {
        let Some(via) = route.via_at(index) else { continue };
        let Some(place) = route.place_of(index, via) else { continue };
        let Some(way) = gate.ways().nth(via) else { continue };
        if way.plan().motion.is_some() || way.is_scripted() {
            continue;
        }
        let margin = match way.nearest_in_volume(place.position) {
            Some(nearest) => ON_A_VOLUME - (nearest - place.position).with_y(0.0).length(),
            None => way.shape().width() / 2.0 - distance_aside(way, place.position),
        };
        let account = if margin > 0.0 && way.volume().is_some() {
            "it has the route going through it".to_owned()
        } else if margin > 0.0 {
            format!("it has the route {margin:.1} m inside its edge")
        } else {
            format!("it stands {:.1} m to the side of the route", -margin)
        };
        let rule = Rule::OffRoute;
        findings.push(Finding { rule, gate: index, via, place: place.position, margin, account });
    }
    findings
}

/// Height is left out, since a road is often drawn on the ground under its gates.
fn distance_aside(gate: &Gate, point: DVec3) -> f64 {
    let offset = point - gate.centre();
    if gate.is_sphere() { offset.with_y(0.0).length() } else { offset.dot(gate.right()).abs() }
}

fn unused_road(course: &Course, problem: RoadProblem) -> Finding {
    let gate = problem.gate().unwrap_or_default();
    let account = match problem {
        RoadProblem::FarFromGate(_) => {
            "it is far from the route, so the route is not used".to_owned()
        }
        RoadProblem::OutOfOrder(_) => {
            "it is not reached by the route after the gate before, so the route is not used"
                .to_owned()
        }
        _ => format!("it is not on a route: {problem}"),
    };
    let place = course.gates()[gate].centre();
    Finding { rule: Rule::OffRoute, gate, via: 0, place, margin: 0.0, account }
}
