//! Ties an authored road to the gates of its course.

use glam::DVec3;

use super::line::{Line, simplify};
use super::meetings::{Finder, Meeting};
use super::plan::{Mark, Plan, road_width};
use super::search::Search;
use super::{RoadProblem, Source};
use crate::Course;

/// Points that add less than this share of the road's width to its shape are left out.
const TOLERANCE_IN_WIDTHS: f64 = 0.001;
/// The most times that a closed road is gone round to find the gates in their order.
const MOST_ROUNDS: usize = 12;
/// Costs that differ by less than this are equal.
const SAME_COST: f64 = 1e-6;
/// Driving the road against the way that it was drawn has to fit the gates better by this much.
const COST_OF_TURNING_ROUND: f64 = 0.01;
/// On a course that is no circuit, joining the road's ends has to fit them better by this much.
const COST_OF_CLOSING: f64 = 1.5;

/// The road in one direction, with a place on it for each gate of a lap.
struct Tie {
    road: Line,
    marks: Vec<Mark>,
    cost: f64,
}

/// One way to place the gates so far, ending at one meeting.
#[derive(Clone, Copy)]
struct Chain {
    meeting: Meeting,
    cost: f64,
    /// Where the first gate stands.
    began: f64,
    /// Its place among the chains of the gate before.
    before: usize,
}

pub(super) fn tie(course: &Course) -> Result<Plan, RoadProblem> {
    let width = road_width(course);
    let mut points = simplify(course.road(), width * TOLERANCE_IN_WIDTHS);
    if !Line::through(points.iter().copied()).has_length() {
        return Err(RoadProblem::NoLength);
    }
    let mut finder = Finder::default();
    let as_drawn = tie_one_way(course, &points, &mut finder);
    points.reverse();
    let turned_round = tie_one_way(course, &points, &mut finder);
    let tie = match (as_drawn, turned_round) {
        (Ok(drawn), Ok(turned)) if turned.cost + COST_OF_TURNING_ROUND < drawn.cost => turned,
        (Ok(tie), _) | (Err(_), Ok(tie)) => tie,
        // The direction that got further is the one that was meant.
        (Err(drawn), Err(turned)) if turned.gate() > drawn.gate() => return Err(turned),
        (Err(drawn), Err(_)) => return Err(drawn),
    };
    Ok(plan_of(course, tie))
}

fn plan_of(course: &Course, tie: Tie) -> Plan {
    let Tie { road, mut marks, .. } = tie;
    if !course.rules().is_circuit() {
        return Plan::of_line(course, Source::Road, road, marks);
    }
    let first = marks[0].distance;
    let last = marks.len() - 1;
    let lap = Line::through(road.points_between(first, marks[last].distance));
    for mark in &mut marks {
        mark.distance = (mark.distance - first).min(lap.length());
    }
    marks[last].distance = lap.length();
    Plan::of_line(course, Source::Road, lap, marks)
}

fn tie_one_way(course: &Course, points: &[DVec3], finder: &mut Finder) -> Result<Tie, RoadProblem> {
    let width = road_width(course);
    let drawn = Line::through(points.iter().copied());
    if course.rules().is_circuit() {
        return tie_round(course, &drawn, finder);
    }
    let open = tie_in_order(course, drawn.clone(), finder);
    let ends_meet = points[0].distance(points[points.len() - 1]) <= width;
    if !ends_meet {
        return open;
    }
    // A race on part of a closed road may go over the place where the drawing began.
    match (open, tie_round(course, &drawn, finder)) {
        (Ok(open), Ok(round)) if round.cost + COST_OF_CLOSING < open.cost => Ok(round),
        (Ok(open), _) => Ok(open),
        (Err(_), round) => round,
    }
}

fn tie_round(course: &Course, drawn: &Line, finder: &mut Finder) -> Result<Tie, RoadProblem> {
    // A course may have its laps written out as gates.
    let first_gate = &course.gates()[0];
    let starts = course.gates().iter().filter(|gate| gate.coincides_with(first_gate)).count();
    let lap = without_overlap(drawn, road_width(course));
    let mut rounds = Line::default();
    for _ in 0..(starts + 1).min(MOST_ROUNDS) {
        for &point in &lap {
            rounds.push(point);
        }
    }
    rounds.push(lap[0]);
    let mut closed = tie_in_order(course, rounds, finder)?;
    // Gates that count from any side fit in both directions, but the wrong one takes more rounds.
    let span = closed.marks[closed.marks.len() - 1].distance - closed.marks[0].distance;
    closed.cost += span / drawn.length();
    Ok(closed)
}

/// The points of one round. A road that is drawn on past its own beginning loses what it repeats.
fn without_overlap(road: &Line, width: f64) -> Vec<DVec3> {
    let length = road.length();
    let repeated_at = |end: f64, from: f64, to: f64| {
        let direction = road.direction_at(end, width / 4.0);
        let search =
            Search { radius: width / 2.0, ..Search::between(road.point_at(end), from, to) };
        road.nearest_where(&search, |foot| foot.direction.dot(direction) > 0.7)
    };
    if road.point_at(0.0).distance(road.point_at(length)) > width * TOLERANCE_IN_WIDTHS {
        if let Some(foot) = repeated_at(length, 0.0, length / 3.0) {
            return road.points_between(foot.distance, length);
        }
        if let Some(foot) = repeated_at(0.0, length * 2.0 / 3.0, length) {
            return road.points_between(0.0, foot.distance);
        }
    }
    road.points().collect()
}

/// Chooses a meeting for each gate, in their order along the road, at the least cost.
fn tie_in_order(course: &Course, road: Line, finder: &mut Finder) -> Result<Tie, RoadProblem> {
    let mut meetings = Vec::with_capacity(course.gates().len());
    for index in 0..course.gates().len() {
        let found = finder.meetings(&road, course, index)?;
        if found.is_empty() {
            return Err(RoadProblem::FarFromGate(index));
        }
        meetings.push(found);
    }

    let order = running_order(course, &meetings);
    let is_circuit = course.rules().is_circuit();
    let mut stages: Vec<Vec<Chain>> = Vec::with_capacity(order.len());
    let begin = |&meeting: &Meeting| Chain {
        meeting,
        cost: meeting.cost,
        began: meeting.distance,
        before: 0,
    };
    stages.push(meetings[order[0]].iter().map(begin).collect());
    for pair in order.windows(2) {
        let gate = &course.gates()[pair[1]];
        let is_repeated = gate.coincides_with(&course.gates()[pair[0]]);
        let least_leg = if is_repeated { gate.shape().width() } else { 0.0 };
        let chains = extend(&stages[stages.len() - 1], &meetings[pair[1]], least_leg, is_circuit);
        if chains.is_empty() {
            return Err(RoadProblem::OutOfOrder(pair[1]));
        }
        stages.push(chains);
    }

    let ends = &stages[stages.len() - 1];
    let mut place = cheapest_end(ends, is_circuit);
    let cost = ends[place].cost;
    let mut marks = Vec::with_capacity(order.len());
    for (chains, &index) in stages.iter().zip(&order).rev() {
        let Chain { meeting, before, .. } = chains[place];
        marks.push(Mark { distance: meeting.distance, index, via: meeting.via });
        place = before;
    }
    marks.reverse();
    let lap = marks[marks.len() - 1].distance - marks[0].distance;
    if is_circuit && lap < road_width(course) / 2.0 {
        return Err(RoadProblem::NoLength);
    }
    Ok(Tie { road, marks, cost })
}

/// The gates of a lap, with the finish. Those that count in any order come as the road meets them.
fn running_order(course: &Course, meetings: &[Vec<Meeting>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..course.gates().len()).collect();
    let free = course.free_gates();
    let first_good = |index: usize, after: f64| {
        let later = meetings[index].iter().filter(|meeting| meeting.distance >= after);
        let best = later.min_by(|a, b| a.cost.round().total_cmp(&b.cost.round()));
        best.map_or(f64::INFINITY, |meeting| meeting.distance)
    };
    let start = if free.start > 0 { first_good(0, 0.0) } else { 0.0 };
    order[free].sort_by(|&a, &b| first_good(a, start).total_cmp(&first_good(b, start)));
    if course.rules().is_circuit() {
        order.push(0);
    }
    order
}

/// Adds the next gate to the best chain that ends before each of its meetings. Of equal chains the
/// earliest is taken, as a racer would pass it first, but a circuit takes the shortest lap.
fn extend(chains: &[Chain], meetings: &[Meeting], least_leg: f64, is_circuit: bool) -> Vec<Chain> {
    let mut longer = Vec::new();
    let mut best: Option<usize> = None;
    let mut seen = 0;
    for &meeting in meetings {
        while seen < chains.len() && chains[seen].meeting.distance + least_leg <= meeting.distance {
            let chain = &chains[seen];
            let is_better = best.is_none_or(|best| {
                let saving = chains[best].cost - chain.cost;
                let is_shorter = is_circuit && chain.began > chains[best].began;
                saving > SAME_COST || (saving > -SAME_COST && is_shorter)
            });
            if is_better {
                best = Some(seen);
            }
            seen += 1;
        }
        if let Some(before) = best {
            let Chain { cost, began, .. } = chains[before];
            longer.push(Chain { meeting, cost: cost + meeting.cost, began, before });
        }
    }
    longer
}

fn cheapest_end(chains: &[Chain], is_circuit: bool) -> usize {
    let span = |chain: &Chain| chain.meeting.distance - chain.began;
    let mut best = 0;
    for (place, chain) in chains.iter().enumerate() {
        let saving = chains[best].cost - chain.cost;
        let is_shorter = is_circuit && span(chain) < span(&chains[best]) - SAME_COST;
        if saving > SAME_COST || (saving > -SAME_COST && is_shorter) {
            best = place;
        }
    }
    best
}
