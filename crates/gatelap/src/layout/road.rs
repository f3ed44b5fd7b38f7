//! Finds gates that the course's road does not go through.

use glam::DVec3;

use super::finding::{Finding, Rule};
use crate::route::{RoadProblem, Route};
use crate::{Course, Gate};

pub(super) fn survey(course: &Course) -> Vec<Finding> {
    let route = Route::of_course(course);
    if let Some(problem) = route.road_problem() {
        return vec![unused_road(course, problem)];
    }
    let mut findings = Vec::new();
    for (index, gate) in course.gates().iter().enumerate() {
        let Some(via) = route.via_at(index) else { continue };
        let Some(place) = route.place_of(index, via) else { continue };
        let Some(way) = gate.ways().nth(via).filter(|way| way.plan().motion.is_none()) else {
            continue;
        };
        let margin = way.shape().width() / 2.0 - distance_aside(way, place.position);
        let account = if margin > 0.0 {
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
