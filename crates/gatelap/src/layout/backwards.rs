//! Finds gates that face against the course.

use glam::DVec3;

use super::finding::{Finding, Rule};
use super::legs::{gate_after, gate_before};
use crate::route::Route;
use crate::{Course, Gate};

/// A gate that is turned this far from a racer's way cannot be crossed forwards along it.
const SIDEWAYS_DEGREES: f64 = 90.0;

pub(super) fn survey(course: &Course) -> Vec<Finding> {
    let mut findings = Vec::new();
    if course.rules().any_order {
        return findings;
    }
    let route = Route::of_course(course);
    for (index, gate) in course.gates().iter().enumerate() {
        let origins = match gate_before(course, index) {
            Some(before) => centres(before),
            None => Vec::from_iter(course.start().map(|start| start.position)),
        };
        let destinations = gate_after(course, index).map(centres).unwrap_or_default();
        for (via, way) in gate.ways().enumerate() {
            if way.is_sphere() {
                continue;
            }
            if way.has_unsure_facing() {
                findings.push(unsure_facing(way, index, via));
                continue;
            }
            let angle = match route.place_of(index, via) {
                Some(place) if route.via_at(index) == Some(via) => {
                    Some(place.direction.angle_between(way.forward()).to_degrees())
                }
                _ => degrees_off_course(way, &origins, &destinations),
            };
            let Some(angle) = angle else { continue };
            findings.push(Finding {
                rule: Rule::Backwards,
                gate: index,
                via,
                place: way.centre(),
                margin: SIDEWAYS_DEGREES - angle,
                account: format!("it faces {angle:.0} degrees away from the way the course runs"),
            });
        }
    }
    findings
}

fn unsure_facing(gate: &Gate, index: usize, via: usize) -> Finding {
    Finding {
        rule: Rule::UnsureFacing,
        gate: index,
        via,
        place: gate.centre(),
        margin: 0.0,
        account: "it counts from any side, since the other gates do not show which way it faces; \
                  give it a facing of its own"
            .to_owned(),
    }
}

fn centres(gate: &Gate) -> Vec<DVec3> {
    gate.ways().map(Gate::centre).collect()
}

/// A gate may face along the way in or along the way out, so the smaller angle counts.
/// Where its neighbours have alternatives, it is measured for the worst choice of them.
fn degrees_off_course(gate: &Gate, origins: &[DVec3], destinations: &[DVec3]) -> Option<f64> {
    let ways_in = origins.iter().map(|&origin| gate.centre() - origin);
    let ways_out = destinations.iter().map(|&destination| destination - gate.centre());
    match (widest_angle(gate, ways_in), widest_angle(gate, ways_out)) {
        (Some(angle_in), Some(angle_out)) => Some(angle_in.min(angle_out)),
        (angle_in, angle_out) => angle_in.or(angle_out),
    }
}

fn widest_angle(gate: &Gate, ways: impl Iterator<Item = DVec3>) -> Option<f64> {
    let directions = ways.filter_map(DVec3::try_normalize);
    let angles = directions.map(|way| way.angle_between(gate.forward()).to_degrees());
    angles.max_by(f64::total_cmp)
}
