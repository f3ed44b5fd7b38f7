//! Finds gates that cut through each other.

use glam::DVec3;

use super::finding::{Finding, Rule, gate_name};
use super::outline::outline;
use crate::{Course, Gate};

/// Gates nearer to each other than this many metres are taken to touch.
const TOUCHING: f64 = 0.05;
/// Gates with a stated motion are compared at this many instants of the longer period.
const INSTANTS: usize = 48;

/// A gate or an alternative, with a ball that holds it.
struct Bounded<'a> {
    gate: &'a Gate,
    index: usize,
    via: usize,
    centre: DVec3,
    reach: f64,
}

/// How far and where one gate reaches into the opening of another.
struct Cut {
    depth: f64,
    place: DVec3,
}

/// Sweeps along the course's longest side, so that only neighbours are compared.
pub(super) fn survey(course: &Course) -> Vec<Finding> {
    let mut gates = bounded_gates(course);
    let axis = longest_axis(&gates);
    let near_end = |it: &Bounded| it.centre[axis] - it.reach;
    let order =
        |it: &Bounded| (near_end(it), it.gate.centre().to_array(), it.gate.forward().to_array());
    gates.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("a course is finite"));
    // The same gate may stand again in the order.
    gates.dedup_by(|a, b| a.gate.coincides_with(b.gate));

    let mut findings = Vec::new();
    for (rank, gate) in gates.iter().enumerate() {
        let far_end = gate.centre[axis] + gate.reach;
        for other in &gates[rank + 1..] {
            if near_end(other) > far_end {
                break;
            }
            if let Some(finding) = overlap(gate, other) {
                findings.push(finding);
                break;
            }
        }
    }
    findings
}

fn bounded_gates(course: &Course) -> Vec<Bounded<'_>> {
    let mut gates = Vec::new();
    for (index, main_gate) in course.gates().iter().enumerate() {
        for (via, gate) in main_gate.ways().enumerate() {
            // A scripted gate takes up no room.
            if gate.is_scripted() {
                continue;
            }
            let diagonal = gate.shape().width().hypot(gate.shape().height().unwrap_or(0.0));
            let range = gate.plan().motion.and_then(|motion| motion.range());
            let travel = range.map_or(0.0, |range| range.offset.length() + range.radius);
            let reach = diagonal / 2.0 + travel + TOUCHING;
            gates.push(Bounded { gate, index, via, centre: gate.centre(), reach });
        }
    }
    // A line has no top, so beside one a difference in height keeps nothing apart.
    let has_line = gates.iter().any(|it| it.gate.shape().height().is_none());
    if has_line {
        for gate in &mut gates {
            gate.centre.y = 0.0;
        }
    }
    gates
}

fn longest_axis(gates: &[Bounded]) -> usize {
    let mut lowest = DVec3::MAX;
    let mut highest = DVec3::MIN;
    for gate in gates {
        lowest = lowest.min(gate.centre);
        highest = highest.max(gate.centre);
    }
    (highest - lowest).max_position()
}

/// The finding belongs to whichever of the two comes later in the course.
fn overlap(a: &Bounded, b: &Bounded) -> Option<Finding> {
    let are_apart = a.centre.distance(b.centre) > a.reach + b.reach;
    if are_apart || a.gate.coincides_with(b.gate) {
        return None;
    }
    let cut = first_cut(a.gate, b.gate)?;
    let a_is_earlier = (a.index, a.via) < (b.index, b.via);
    let earlier = if a_is_earlier { a } else { b };
    let later = if a_is_earlier { b } else { a };
    Some(Finding {
        rule: Rule::Overlap,
        gate: later.index,
        via: later.via,
        place: cut.place,
        margin: -cut.depth,
        account: format!("it cuts through {}", gate_name(earlier.index, earlier.via)),
    })
}

fn first_cut(a: &Gate, b: &Gate) -> Option<Cut> {
    let either_way = |a: &Gate, b: &Gate| cut(a, b).or_else(|| cut(b, a));
    let period_of = |gate: &Gate| Some(gate.plan().motion?.beat()?.period);
    let Some(period) = [a, b].into_iter().filter_map(period_of).reduce(f64::max) else {
        return either_way(a, b);
    };
    let mut before = [a.at_time(0.0), b.at_time(0.0)];
    for instant in 1..=INSTANTS {
        let seconds = period * instant as f64 / INSTANTS as f64;
        let now = [a.at_time(seconds), b.at_time(seconds)];
        let found = either_way(&now[0], &now[1])
            .or_else(|| goes_through([&before[0], &now[0]], [&before[1], &now[1]]))
            .or_else(|| goes_through([&before[1], &now[1]], [&before[0], &now[0]]));
        if found.is_some() {
            return found;
        }
        before = now;
    }
    None
}

/// Whether a gate goes through the opening of another between two instants, as parallel ones can.
fn goes_through([before, now]: [&Gate; 2], [other_before, other_now]: [&Gate; 2]) -> Option<Cut> {
    // A volume has no opening to go through, and is thick enough to be met at one of the instants.
    if now.volume().is_some() || other_now.volume().is_some() {
        return None;
    }
    let points_of = |gate: &Gate| outline(gate).into_iter().chain([gate.centre()]);
    let turn = other_now.rotation() * other_before.rotation().inverse();
    for (from, to) in points_of(before).zip(points_of(now)) {
        let from = other_now.centre() + turn * (from - other_before.centre());
        if let Some(crossing) = other_now.crossing(from, to)
            && crossing.is_inside()
        {
            let place = from.lerp(to, crossing.fraction);
            return Some(Cut { depth: -crossing.outside_by, place });
        }
    }
    None
}

/// A volume that only touches another gate, as neighbouring triggers do, does not cut it.
fn cut_into_volume(gate: &Gate, other: &Gate) -> Option<Cut> {
    let nearest = gate.nearest_in_volume(other.centre())?;
    if other.volume().is_none() && other.is_sphere() {
        let depth = -other.distance_to(nearest);
        return (depth > 0.0).then_some(Cut { depth, place: nearest });
    }
    let mut lines = other.volume_lines();
    if lines.is_empty() {
        lines = outline(other).windows(2).map(|side| [side[0], side[1]]).collect();
        // The volume's own lines show when it reaches through the opening and meets no frame.
        for [from, to] in gate.volume_lines() {
            if let Some(crossing) = other.crossing(from, to)
                && crossing.outside_by < -TOUCHING
            {
                let place = from.lerp(to, crossing.fraction);
                return Some(Cut { depth: -crossing.outside_by, place });
            }
        }
    }
    let drawn_in = |end: DVec3| end.move_towards(other.centre(), TOUCHING);
    for [from, to] in lines.into_iter().map(|line| line.map(drawn_in)) {
        if let Some(fraction) = gate.pass(from, to) {
            return Some(Cut { depth: TOUCHING, place: from.lerp(to, fraction) });
        }
    }
    None
}

fn cut(gate: &Gate, other: &Gate) -> Option<Cut> {
    if gate.volume().is_some() {
        return cut_into_volume(gate, other);
    }
    // The call with the two gates swapped measures this case.
    if other.volume().is_some() {
        return None;
    }
    if gate.is_sphere() {
        let depth = gate.shape().width() / 2.0 - other.distance_to(gate.centre());
        let place = gate.centre().midpoint(other.centre());
        return (depth > 0.0).then_some(Cut { depth, place });
    }
    // The call with the two gates swapped measures this case.
    if other.is_sphere() {
        return None;
    }
    let frame = outline(gate);
    for side in frame.windows(2) {
        if let Some(crossing) = other.crossing(side[0], side[1])
            && crossing.is_inside()
        {
            let place = side[0].lerp(side[1], crossing.fraction);
            return Some(Cut { depth: -crossing.outside_by, place });
        }
    }
    // Two gates in one plane never cross it, but they can still touch.
    for place in frame.into_iter().chain([gate.centre()]) {
        let depth = TOUCHING - other.distance_to(place);
        if depth > 0.0 {
            return Some(Cut { depth, place });
        }
    }
    None
}
