//! The rule that a vehicle can turn from each gate to the next.

use std::f64::consts::FRAC_PI_2;

use gatelap::{Course, Gate, Grid};
use glam::DVec3;

use super::finding::{Finding, Rule};
use super::lines::Moment;
use crate::road;
use crate::sweep::{self, Pose};

/// A racer who passes one gate and turns for the next.
#[derive(Clone, Copy)]
struct Corner {
    /// Where the racer comes from.
    origin: DVec3,
    apex: DVec3,
    next: DVec3,
    /// The metres that the racer has beyond the straight line: half of the next gate's width, and
    /// whatever the route adds.
    spare: f64,
    moment: Option<Moment>,
}

pub fn survey(course: &Course, vehicle: &str, turn_radius: f64) -> Vec<Finding> {
    let mut findings = Vec::new();
    if course.rules().any_order {
        return findings;
    }
    let legs = road::legs(course);
    for index in 0..course.gates().len() {
        let corners = corners_at(course, &legs, index).into_iter();
        let measured = corners.filter_map(|corner| measure(corner, index, vehicle, turn_radius));
        findings.extend(measured.min_by(|a, b| a.margin.total_cmp(&b.margin)));
    }
    findings
}

/// The corner with every gate at rest, and then with this gate or the next in each of its poses.
fn corners_at(course: &Course, legs: &[Vec<DVec3>], index: usize) -> Vec<Corner> {
    let gate = &course.gates()[index];
    let (Some(before), Some(next)) = (place_before(course, index), gate_after(course, index))
    else {
        return Vec::new();
    };
    let next_index = (index + 1) % course.gates().len();
    let mut at_rest = Corner {
        origin: before,
        apex: gate.centre(),
        next: next.centre(),
        spare: next.shape().width() / 2.0,
        moment: None,
    };
    if let Some(way_in) = last_direction(&legs[index]) {
        at_rest.origin = gate.centre() - way_in * road::length_of(&legs[index]);
    }
    if let [first, _, .., last] = legs[next_index][..] {
        at_rest.spare += road::length_of(&legs[next_index]) - first.distance(last);
    }

    let mut corners = vec![at_rest];
    for Pose { seconds, gate } in sweep::poses(gate) {
        let moment = Some(Moment { gate: index, seconds });
        corners.push(Corner { apex: gate.centre(), moment, ..at_rest });
    }
    for Pose { seconds, gate } in sweep::poses(next) {
        let moment = Some(Moment { gate: next_index, seconds });
        corners.push(Corner { next: gate.centre(), moment, ..at_rest });
    }
    corners
}

/// The direction in which a leg ends, unless it is straight.
fn last_direction(points: &[DVec3]) -> Option<DVec3> {
    if points.len() <= 2 {
        return None;
    }
    points.windows(2).rev().find_map(|piece| (piece[1] - piece[0]).try_normalize())
}

/// The next gate is out of reach if it lies inside the circle of the tightest turn.
fn measure(corner: Corner, gate: usize, vehicle: &str, turn_radius: f64) -> Option<Finding> {
    let way_in = (corner.apex - corner.origin).try_normalize()?;
    let way_out = (corner.next - corner.apex).try_normalize()?;
    let angle = way_in.angle_between(way_out);
    let needed = 2.0 * turn_radius * angle.min(FRAC_PI_2).sin();
    let room = corner.apex.distance(corner.next) + corner.spare;
    let degrees = angle.to_degrees();
    let remark = Moment::remark(corner.moment);
    let account = format!(
        "a {vehicle} needs {needed:.1} m for its turn of {degrees:.0} degrees, and has {room:.1}{remark}"
    );
    Some(Finding { rule: Rule::Turn, gate, place: corner.apex, margin: room - needed, account })
}

/// The centre of the gate before this one or, for the first gate of a sprint, the start.
fn place_before(course: &Course, index: usize) -> Option<DVec3> {
    if index > 0 {
        Some(course.gates()[index - 1].centre())
    } else if course.rules().is_circuit() {
        course.gates().last().map(Gate::centre)
    } else {
        // A racer whose grid is past the line does not turn at it.
        let start = course.start()?.position;
        (Grid::at(course, start) == Grid::Behind).then_some(start)
    }
}

fn gate_after(course: &Course, index: usize) -> Option<&Gate> {
    let next = course.gates().get(index + 1);
    if next.is_none() && course.rules().is_circuit() { course.gates().first() } else { next }
}
