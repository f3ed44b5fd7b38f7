//! The rules that hold the gates against each other.

use std::f64::consts::FRAC_PI_2;

use gatelap::{Course, Gate, Shape};
use glam::DVec3;

use super::{Finding, Rule, outline};
use crate::MoverKind;

/// Gates nearer to each other than this are taken to touch.
const TOUCHING: f64 = 0.05;

pub fn survey(course: &Course, mover: Option<MoverKind>) -> Vec<Finding> {
    let mut findings = overlaps(course);
    let (gates, is_circuit) = (course.gates(), course.rules().is_circuit());
    for (index, gate) in gates.iter().enumerate().filter(|_| !course.rules().any_order) {
        let before = index.checked_sub(1).or(is_circuit.then_some(gates.len() - 1));
        let origin = before
            .map(|before| gates[before].centre())
            .or(course.start().map(|start| start.position));
        let next = gates.get(index + 1).or(gates.first().filter(|_| is_circuit));
        let way_in = origin.and_then(|origin| (gate.centre() - origin).try_normalize());
        let way_out = next.and_then(|next| (next.centre() - gate.centre()).try_normalize());
        let mut note = |rule, margin, account| {
            findings.push(Finding { rule, gate: index, place: gate.centre(), margin, account });
        };
        let angles = way_in
            .into_iter()
            .chain(way_out)
            .map(|way| way.angle_between(gate.forward()).to_degrees());
        if let Some(angle) = angles.min_by(f64::total_cmp).filter(|_| !is_sphere(gate)) {
            note(
                Rule::Backwards,
                90.0 - angle,
                format!("it faces {angle:.0} degrees away from the way the course runs"),
            );
        }
        if let (Some(mover), Some(way_in), Some(way_out), Some(next)) =
            (mover, way_in, way_out, next)
        {
            // The next gate is out of reach if it lies inside the circle of the tightest turn.
            let angle = way_in.angle_between(way_out);
            let needed = 2.0 * mover.turn_radius() * angle.min(FRAC_PI_2).sin();
            let room = gate.centre().distance(next.centre()) + next.shape().width() / 2.0;
            let degrees = angle.to_degrees();
            note(
                Rule::Turn,
                room - needed,
                format!(
                    "a {mover} needs {needed:.1} m for its turn of {degrees:.0} degrees, and has {room:.1}"
                ),
            );
        }
    }
    findings
}

fn is_sphere(gate: &Gate) -> bool {
    matches!(gate.shape(), Shape::Sphere { .. })
}

fn reach(gate: &Gate) -> f64 {
    gate.shape().width().hypot(gate.shape().height().unwrap_or(0.0)) / 2.0 + TOUCHING
}

/// Sweeps along the course's longest side, so that only neighbours are compared.
fn overlaps(course: &Course) -> Vec<Finding> {
    // A line has no top, so beside one a difference in height keeps nothing apart.
    let has_line = course.gates().iter().any(|gate| gate.shape().height().is_none());
    let place = |gate: &Gate| if has_line { gate.centre().with_y(0.0) } else { gate.centre() };
    let places = || course.gates().iter().map(place);
    let extent = places().fold(DVec3::MIN, DVec3::max) - places().fold(DVec3::MAX, DVec3::min);
    let along = |gate: &Gate| place(gate)[extent.max_position()];
    let order = |gate: &Gate| {
        (along(gate) - reach(gate), gate.centre().to_array(), gate.forward().to_array())
    };
    let mut gates: Vec<(usize, &Gate)> = course.gates().iter().enumerate().collect();
    gates.sort_by(|a, b| order(a.1).partial_cmp(&order(b.1)).expect("a course is finite"));
    // The same gate may stand again in the order.
    gates.dedup_by(|a, b| a.1.coincides_with(b.1));
    let mut findings = Vec::new();
    for (rank, &(index, gate)) in gates.iter().enumerate() {
        let neighbours = gates[rank + 1..]
            .iter()
            .take_while(|it| along(it.1) - reach(it.1) <= along(gate) + reach(gate));
        let is_near =
            |other: &Gate| place(gate).distance(place(other)) <= reach(gate) + reach(other);
        let overlap = |&(other_index, other): &(usize, &Gate)| {
            let (depth, place) = cut(gate, other).or_else(|| cut(other, gate))?;
            let account = format!("it cuts through gate {}", index.min(other_index));
            Some(Finding {
                rule: Rule::Overlap,
                gate: index.max(other_index),
                place,
                margin: -depth,
                account,
            })
        };
        findings.extend(
            neighbours.filter(|it| is_near(it.1) && !gate.coincides_with(it.1)).find_map(overlap),
        );
    }
    findings
}

/// How far and where `gate` reaches into the opening of `other`.
fn cut(gate: &Gate, other: &Gate) -> Option<(f64, DVec3)> {
    if is_sphere(gate) {
        let depth = gate.shape().width() / 2.0 - other.distance_to(gate.centre());
        return (depth > 0.0).then_some((depth, gate.centre().midpoint(other.centre())));
    }
    let outline = if is_sphere(other) { return None } else { outline(gate) };
    let through = |side: &[DVec3]| {
        let crossing = other.crossing(side[0], side[1]).filter(|it| it.is_inside())?;
        Some((-crossing.outside_by, side[0].lerp(side[1], crossing.fraction)))
    };
    let touching =
        |&point: &DVec3| Some((TOUCHING - other.distance_to(point), point)).filter(|it| it.0 > 0.0);
    outline
        .windows(2)
        .find_map(through)
        .or_else(|| outline.iter().chain([&gate.centre()]).find_map(touching))
}
