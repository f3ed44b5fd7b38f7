//! The line of a route, and where the gates stand on it.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::line::Line;
use super::{RoadProblem, Source};
use crate::Course;

/// The limits of [`road_width`], in metres.
const NARROWEST_ROAD: f64 = 0.5;
const WIDEST_ROAD: f64 = 30.0;
/// A line with two ends is carried straight on by this many road widths, for racers beyond them.
const RUN_OUT_IN_WIDTHS: f64 = 20.0;

/// Where the route passes a gate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub distance: f64,
    pub index: usize,
    pub via: usize,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub source: Source,
    /// Straight legs have none, since they say nothing about where the road is.
    pub line: Option<Line>,
    /// One for each gate passed. On a circuit they cover one lap or every lap, and then repeat.
    pub marks: Vec<Mark>,
    pub repeats: bool,
    /// The distance at which the clock starts.
    pub origin: f64,
    pub width: f64,
    /// It is the same for two plans that measure alike.
    pub key: u64,
    pub road_problem: Option<RoadProblem>,
}

impl Plan {
    pub fn of_legs(course: &Course) -> Self {
        let gates = course.gates();
        let count = gates.len() + usize::from(course.rules().is_circuit());
        let mut marks = Vec::with_capacity(count);
        let mut distance = 0.0;
        let mut before = gates[0].centre();
        for index in (0..gates.len()).cycle().take(count) {
            distance += before.distance(gates[index].centre());
            before = gates[index].centre();
            marks.push(Mark { distance, index, via: 0 });
        }
        Self::new(course, Source::Legs, None, marks)
    }

    /// On a circuit the line has to begin at the first mark and end at the last.
    pub fn of_line(course: &Course, source: Source, line: Line, mut marks: Vec<Mark>) -> Self {
        if course.rules().is_circuit() {
            return Self::new(course, source, Some(line.repeating()), marks);
        }
        let width = road_width(course);
        let run_out = width * RUN_OUT_IN_WIDTHS;
        let before = line.point_at(0.0) - line.direction_at(0.0, width / 4.0) * run_out;
        let end = line.length();
        let after = line.point_at(end) + line.direction_at(end, width / 4.0) * run_out;
        let longer = Line::through([before].into_iter().chain(line.points()).chain([after]));
        for mark in &mut marks {
            mark.distance += run_out;
        }
        Self::new(course, source, Some(longer), marks)
    }

    fn new(course: &Course, source: Source, line: Option<Line>, marks: Vec<Mark>) -> Self {
        let mut hasher = DefaultHasher::new();
        for point in line.iter().flat_map(Line::points) {
            point.to_array().map(f64::to_bits).hash(&mut hasher);
        }
        for mark in &marks {
            mark.distance.to_bits().hash(&mut hasher);
        }
        Self {
            source,
            line,
            origin: marks[0].distance,
            marks,
            repeats: course.rules().is_circuit(),
            width: road_width(course),
            key: hasher.finish(),
            road_problem: None,
        }
    }

    /// The mark of the gate that is passed after `pass` others. On a circuit it may be negative.
    #[inline]
    pub fn mark(&self, pass: i64) -> Mark {
        let last = self.marks.len() as i64 - 1;
        if !self.repeats || (0..=last).contains(&pass) {
            return self.marks[pass.clamp(0, last) as usize];
        }
        let mark = self.marks[pass.rem_euclid(last) as usize];
        let before = pass.div_euclid(last) as f64 * self.period();
        Mark { distance: before + mark.distance, ..mark }
    }

    /// The distance of the last mark.
    pub fn period(&self) -> f64 {
        self.marks[self.marks.len() - 1].distance
    }

    /// How many gates a racer who kept to the route would have passed at that distance.
    pub fn leg_at(&self, distance: f64) -> i64 {
        let mut repeat = 0.0;
        if self.repeats && self.period() > 0.0 {
            repeat = (distance / self.period()).floor();
        }
        let within = distance - repeat * self.period();
        let passed = self.marks.partition_point(|mark| mark.distance <= within);
        (repeat as i64).saturating_mul(self.marks.len() as i64 - 1).saturating_add(passed as i64)
    }

    /// How much of that leg lies before the distance, from 0 to 1.
    pub fn share_of(&self, leg: i64, distance: f64) -> f64 {
        let start = self.mark(leg - 1).distance;
        let length = self.mark(leg).distance - start;
        if length > 0.0 { ((distance - start) / length).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub fn distance_in(&self, leg: i64, share: f64) -> f64 {
        let start = self.mark(leg - 1).distance;
        start + (self.mark(leg).distance - start) * share
    }
}

/// How wide the road is taken to be: as wide as the median gate. Every tolerance scales with it.
pub(super) fn road_width(course: &Course) -> f64 {
    let mut widths: Vec<f64> = course.gates().iter().map(|gate| gate.shape().width()).collect();
    let middle = widths.len() / 2;
    let (_, median, _) = widths.select_nth_unstable_by(middle, f64::total_cmp);
    median.clamp(NARROWEST_ROAD, WIDEST_ROAD)
}
