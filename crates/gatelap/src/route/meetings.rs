//! Finds the places where a road comes by a gate.

use glam::DVec3;

use super::line::{Line, Segment};
use super::{RoadProblem, opening};
use crate::{Course, Gate};

/// However small a gate is, a road within this many metres of its opening comes by it.
const LEAST_REACH: f64 = 3.0;
/// The search for one course gives up after this many segments, which takes about a second.
const MOST_VISITS: usize = 20_000_000;
/// The costs of a place where the road does not go through the opening, or runs against the gate.
const COST_OF_GOING_BY: f64 = 1.0;
const COST_OF_FACING_AWAY: f64 = 3.0;
/// A road that only clips the edge of a gate is on its way somewhere else, if it comes by again.
const COST_OF_GRAZING: f64 = 0.25;
const EDGE_IN_WIDTHS: f64 = 0.4;

/// A place where the road comes by a gate or one of its alternatives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub distance: f64,
    pub via: usize,
    /// It is zero where a racer on the road would pass the gate.
    pub cost: f64,
}

/// How near to its opening the road has to come.
pub(super) fn reach_of(gate: &Gate) -> f64 {
    gate.shape().width().max(LEAST_REACH)
}

#[derive(Debug, Default)]
pub(super) struct Finder {
    visits: usize,
}

impl Finder {
    /// The meetings with a gate and its alternatives, in order along the road.
    pub fn meetings(
        &mut self,
        road: &Line,
        course: &Course,
        index: usize,
    ) -> Result<Vec<Meeting>, RoadProblem> {
        let gates = course.gates();
        let is_open = !course.rules().is_circuit();
        let mut meetings = Vec::new();
        for (via, way) in gates[index].ways().enumerate() {
            meetings.extend(self.meetings_with_way(road, way, via)?);
            if is_open && index == 0 {
                meetings.extend(meeting_at_end(road, 0.0, way, via));
            }
            if is_open && index + 1 == gates.len() {
                meetings.extend(meeting_at_end(road, road.length(), way, via));
            }
        }
        meetings.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Ok(meetings)
    }

    fn meetings_with_way(
        &mut self,
        road: &Line,
        way: &Gate,
        via: usize,
    ) -> Result<Vec<Meeting>, RoadProblem> {
        let mut meetings = Vec::new();
        let mut index = 0;
        while index < road.segment_count() {
            self.visits += 1;
            if self.visits > MOST_VISITS {
                return Err(RoadProblem::TooTangled);
            }
            let segment = road.segment(index);
            let clear_for = opening::distance_to(way, segment.from) - reach_of(way);
            if clear_for <= segment.length {
                meetings.extend(crossing(&segment, way, via));
                meetings.extend(closest_approach(road, index, way, via));
            }
            index = road.next_to_visit(index, &segment, segment.start + clear_for);
        }
        Ok(meetings)
    }
}

fn crossing(segment: &Segment, way: &Gate, via: usize) -> Option<Meeting> {
    if way.is_sphere() {
        return None;
    }
    let crossing = way.crossing(segment.from, segment.point_at(segment.end()))?;
    let distance = segment.start + segment.length * crossing.fraction;
    let mut meeting = meeting_at(segment, distance, way, via)?;
    let is_through = crossing.outside_by < opening::travel(way);
    if is_through {
        meeting.cost = cost_of_facing(way, segment.direction);
        let aside = (segment.point_at(distance) - way.centre()).dot(way.right()).abs();
        if aside > way.shape().width() * EDGE_IN_WIDTHS + opening::travel(way) {
            meeting.cost += COST_OF_GRAZING;
        }
    }
    Some(meeting)
}

/// A place that is nearer to the gate's centre than the road just before it and just after it.
fn closest_approach(road: &Line, index: i64, way: &Gate, via: usize) -> Option<Meeting> {
    let segment = road.segment(index);
    let level = segment.distance_level_with(way.centre());
    if level <= segment.start && index > 0 {
        return None;
    }
    if level > segment.end() && road.has_segment(index + 1) {
        let next = road.segment(index + 1);
        if next.distance_level_with(way.centre()) > next.start {
            return None;
        }
    }
    let distance = level.max(segment.start).min(segment.end());
    let mut meeting = meeting_at(&segment, distance, way, via)?;
    if way.holds(segment.point_at(distance)) {
        meeting.cost = 0.0;
    }
    Some(meeting)
}

/// A road that ends in the first or the last gate, or just short of it, is taken to go through.
fn meeting_at_end(road: &Line, end: f64, way: &Gate, via: usize) -> Option<Meeting> {
    let segment = road.segment(road.index_at(end));
    let point = road.point_at(end);
    let past = way.distance_past(point);
    let goes_through_already = if end == 0.0 { past < 0.0 } else { past >= 0.0 };
    let is_in_line = past.abs() <= LEAST_REACH && way.outside_by(point - way.centre()) < 0.0;
    let cost = cost_of_facing(way, segment.direction);
    (is_in_line && !goes_through_already && !way.is_sphere()).then_some(Meeting {
        distance: end,
        via,
        cost,
    })
}

fn meeting_at(segment: &Segment, distance: f64, way: &Gate, via: usize) -> Option<Meeting> {
    let mut reach = reach_of(way);
    if way.is_sphere() {
        reach += opening::travel(way);
    }
    let away = opening::distance_to(way, segment.point_at(distance)) / reach;
    let cost = COST_OF_GOING_BY + away + cost_of_facing(way, segment.direction);
    (away <= 1.0).then_some(Meeting { distance, via, cost })
}

fn cost_of_facing(way: &Gate, direction: DVec3) -> f64 {
    let has_a_front = !way.is_sphere() && !way.has_unsure_facing();
    if has_a_front && way.forward().dot(direction) <= 0.0 { COST_OF_FACING_AWAY } else { 0.0 }
}
