//! The straight lines that join the gates.

use glam::DVec3;

use crate::route::{Route, Source};
use crate::{Course, Gate};

/// One straight way to a gate, or to one of its alternatives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// The gate that it leads to, counted from 0.
    pub gate: usize,
    /// 0 if it leads to the gate itself, or the number of the alternative, counted from 1.
    pub via: usize,
    /// The centre of the gate before or of one of its alternatives, or the start.
    pub from: DVec3,
    /// The centre of the gate or alternative that it leads to.
    pub to: DVec3,
    /// Whether it begins at the course's start instead of at a gate.
    pub is_run_up: bool,
}

/// Returns every way to each gate of one lap, in the order of the gates.
pub fn legs(course: &Course) -> Vec<Leg> {
    let mut legs = Vec::new();
    for (index, gate) in course.gates().iter().enumerate() {
        let mut add_legs_from = |from: DVec3, is_run_up: bool| {
            for (via, way) in gate.ways().enumerate() {
                legs.push(Leg { gate: index, via, from, to: way.centre(), is_run_up });
            }
        };
        if let Some(before) = gate_before(course, index) {
            for origin in before.ways() {
                add_legs_from(origin.centre(), false);
            }
        }
        if let Some(start) = course.start()
            && index == 0
        {
            add_legs_from(start.position, true);
        }
    }
    legs
}

/// Returns the way that a leg is driven: along the course's road if that joins its two openings,
/// and otherwise straight from one to the other.
pub fn leg_points(course: &Course, leg: &Leg) -> Vec<DVec3> {
    let route = Route::of_course(course);
    if route.source() == Source::Road && !leg.is_run_up && is_on_road(&route, leg) {
        return route.leg_points(leg.gate);
    }
    vec![leg.from, leg.to]
}

fn is_on_road(route: &Route, leg: &Leg) -> bool {
    let Some([from, to]) = route.ends_of_leg(leg.gate) else { return false };
    from.centre() == leg.from && to.centre() == leg.to
}

pub(super) fn gate_before(course: &Course, index: usize) -> Option<&Gate> {
    if index > 0 {
        course.gates().get(index - 1)
    } else if course.rules().is_circuit() {
        course.gates().last()
    } else {
        None
    }
}

pub(super) fn gate_after(course: &Course, index: usize) -> Option<&Gate> {
    let next = course.gates().get(index + 1);
    if next.is_none() && course.rules().is_circuit() { course.gates().first() } else { next }
}
