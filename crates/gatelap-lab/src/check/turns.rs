//! The rule that a vehicle can turn from each gate to the next.

use std::f64::consts::FRAC_PI_2;

use gatelap::{Course, Gate};
use glam::DVec3;

use super::finding::{Finding, Rule};

pub fn survey(course: &Course, vehicle: &str, turn_radius: f64) -> Vec<Finding> {
    let mut findings = Vec::new();
    if course.rules().any_order {
        return findings;
    }
    for (index, gate) in course.gates().iter().enumerate() {
        let Some(origin) = place_before(course, index) else { continue };
        let Some(next) = gate_after(course, index) else { continue };
        let Some(way_in) = (gate.centre() - origin).try_normalize() else { continue };
        let Some(way_out) = (next.centre() - gate.centre()).try_normalize() else { continue };

        // The next gate is out of reach if it lies inside the circle of the tightest turn.
        let angle = way_in.angle_between(way_out);
        let needed = 2.0 * turn_radius * angle.min(FRAC_PI_2).sin();
        let room = gate.centre().distance(next.centre()) + next.shape().width() / 2.0;
        let degrees = angle.to_degrees();
        let account = format!(
            "a {vehicle} needs {needed:.1} m for its turn of {degrees:.0} degrees, and has {room:.1}"
        );
        let margin = room - needed;
        findings.push(Finding {
            rule: Rule::Turn,
            gate: index,
            place: gate.centre(),
            margin,
            account,
        });
    }
    findings
}

/// The centre of the gate before this one or, for the first gate of a sprint, the start.
fn place_before(course: &Course, index: usize) -> Option<DVec3> {
    if index > 0 {
        Some(course.gates()[index - 1].centre())
    } else if course.rules().is_circuit() {
        course.gates().last().map(Gate::centre)
    } else {
        course.start().map(|start| start.position)
    }
}

fn gate_after(course: &Course, index: usize) -> Option<&Gate> {
    let next = course.gates().get(index + 1);
    if next.is_none() && course.rules().is_circuit() { course.gates().first() } else { next }
}
