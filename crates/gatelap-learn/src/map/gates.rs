//! The course's gates, in the pilot's view, and the order in which to take them.

use gatelap::{Course, Gate, Shape};
use gatelap_drive::{Controls, Level, View};
use glam::{DAffine3, DVec3};

/// A margin takes at most this share of a gate's width on each side.
const MOST_MARGIN: f64 = 0.3;

/// One pass of a gate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub gate: usize,
    /// How far to keep from its sides, in metres.
    pub margin: f64,
    /// How far above the line the racer has to be, by a jump.
    pub rise: f64,
}

pub(crate) struct Gates {
    course: Course,
    view: View,
    to_world: DAffine3,
    to_course: DAffine3,
    /// Metres in the world for each one of the course.
    scale: f64,
    can_fly: bool,
    /// The gates of one lap, in the order to take them.
    order: Vec<usize>,
}

impl Gates {
    pub fn new(level: &Level, course: &Course, controls: &Controls, start: DVec3) -> Self {
        let mut gates = Self {
            course: course.clone(),
            view: controls.view,
            to_world: level.to_world,
            to_course: level.to_world.inverse(),
            scale: level.to_world.matrix3.x_axis.length(),
            can_fly: controls.can_fly(),
            order: (0..course.gates().len()).collect(),
        };
        if course.rules().any_order {
            gates.shorten_order(start);
        }
        gates
    }

    /// The first gate stays first, and so does the last of a course that is no circuit.
    fn shorten_order(&mut self, start: DVec3) {
        let centres = self.centres();
        let mut order = self.order.clone();
        if self.course.rules().is_circuit() {
            order.push(0);
        }
        let apart = |a: usize, b: usize| centres.get(a).unwrap_or(&start).distance(centres[b]);
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for first in 1..order.len().saturating_sub(2) {
                for last in first + 1..order.len() - 1 {
                    let [a, b, c, d] = [first - 1, first, last, last + 1].map(|index| order[index]);
                    if apart(a, c) + apart(b, d) < apart(a, b) + apart(c, d) - 1e-6 {
                        order[first..=last].reverse();
                        has_improved = true;
                    }
                }
            }
        }
        order.truncate(centres.len());
        self.order = order;
    }

    /// Every pass of a whole attempt.
    pub fn stops(&self, margin: f64) -> Vec<Stop> {
        let gates = self.order.iter().cycle().take(self.course.passes());
        gates.map(|&gate| Stop { gate, margin, rise: 0.0 }).collect()
    }

    fn seen(&self, point: DVec3) -> DVec3 {
        self.view.of(self.to_world.transform_point3(point))
    }

    fn in_course(&self, point: DVec3) -> DVec3 {
        self.to_course.transform_point3(self.view.to_world(point))
    }

    fn gate(&self, stop: &Stop) -> &Gate {
        &self.course.gates()[stop.gate]
    }

    pub fn centres(&self) -> Vec<DVec3> {
        self.course.gates().iter().map(|gate| self.seen(gate.centre())).collect()
    }

    pub fn widest(&self) -> f64 {
        self.course.gates().iter().map(|gate| gate.shape().width() * self.scale).fold(0.0, f64::max)
    }

    pub fn centre(&self, stop: &Stop) -> DVec3 {
        self.seen(self.gate(stop).centre())
    }

    /// The way through a gate, unless any way will do.
    pub fn forward(&self, stop: &Stop) -> Option<DVec3> {
        let gate = self.gate(stop);
        let forward = self.view.of(self.to_world.transform_vector3(gate.forward()));
        (!matches!(gate.shape(), Shape::Sphere { .. })).then(|| forward.normalize_or_zero())
    }

    /// No way through the gate is nearer to a point than this.
    pub fn least_distance(&self, stop: &Stop, point: DVec3) -> f64 {
        let point = self.in_course(point);
        let distance = |way: &Gate| {
            let shape = way.shape();
            let offset = point - way.centre();
            let offset = if shape.height().is_some() { offset } else { offset.with_y(0.0) };
            offset.length() - shape.width().hypot(shape.height().unwrap_or_default()) / 2.0
        };
        self.gate(stop).ways().map(distance).fold(f64::INFINITY, f64::min).max(0.0) * self.scale
    }

    /// The gate that is nearest to a point.
    pub fn nearest(&self, point: DVec3) -> usize {
        let point = self.in_course(point);
        let distance = |gate: &Gate| {
            gate.ways().map(|way| way.distance_to(point)).fold(f64::INFINITY, f64::min)
        };
        let gates = self.course.gates().iter().enumerate();
        gates.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map_or(0, |(index, _)| index)
    }

    pub fn per_lap(&self) -> u32 {
        self.order.len() as u32
    }

    pub fn is_in_any_order(&self) -> bool {
        self.course.rules().any_order
    }

    /// The road that the course gives to a gate from the one before it. It may be empty.
    pub fn road_to(&self, route: &gatelap::route::Route, stop: &Stop) -> Vec<DVec3> {
        route.leg_points(stop.gate).into_iter().map(|point| self.seen(point)).collect()
    }

    /// Whether a step passes the gate, with room to spare.
    pub fn is_crossed(&self, stop: &Stop, from: DVec3, to: DVec3) -> bool {
        let lift = DVec3::Y * stop.rise;
        self.is_met(stop, from + lift, to + lift)
            || stop.rise > 0.0 && self.is_met(stop, to, to + lift)
    }

    fn is_met(&self, stop: &Stop, from: DVec3, to: DVec3) -> bool {
        let (from, to) = (self.in_course(from), self.in_course(to));
        self.gate(stop).ways().any(|way| {
            let margin = (stop.margin / self.scale).min(MOST_MARGIN * way.shape().width());
            match way.shape() {
                Shape::Sphere { .. } => self.goes_deep(way, from, to, margin),
                _ => self.goes_through(way, from, to, margin),
            }
        })
    }

    fn goes_through(&self, way: &Gate, from: DVec3, to: DVec3, margin: f64) -> bool {
        let passes = |shift: DVec3| {
            way.is_reached_by(from + shift, to + shift)
                && way.is_reached_by(from - shift, to - shift)
        };
        let upward = margin.min(MOST_MARGIN * way.shape().height().unwrap_or(f64::INFINITY));
        passes(DVec3::ZERO)
            && (self.view == View::Side || passes(way.right() * margin))
            && (!self.can_fly || passes(way.up() * upward))
    }

    fn goes_deep(&self, way: &Gate, from: DVec3, to: DVec3, margin: f64) -> bool {
        let step = to - from;
        let share = (way.centre() - from).dot(step) / step.length_squared().max(f64::MIN_POSITIVE);
        let nearest = from + step * share.clamp(0.0, 1.0);
        let outward = nearest - way.centre();
        let outward = if self.can_fly { outward } else { outward.with_y(0.0) };
        let further = nearest + outward.normalize_or_zero() * margin;
        way.is_reached_by(from, to)
            && way.is_reached_by(nearest, further)
            && way.is_reached_by(further, further)
    }

    /// How many gates have been passed at each of some points, if `passed` have at the first.
    pub fn count_along(
        &self,
        stops: &[Stop],
        points: &[DVec3],
        mut passed: usize,
        most: usize,
    ) -> Vec<usize> {
        let mut counts = vec![passed];
        for pair in points.windows(2) {
            while passed < most.min(stops.len())
                && self.is_crossed(&stops[passed], pair[0], pair[1])
            {
                passed += 1;
            }
            counts.push(passed);
        }
        counts
    }
}
