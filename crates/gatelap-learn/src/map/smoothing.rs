//! Makes a line shorter and rounder, by bending one stretch at a time while that lowers its cost.

use std::f64::consts::PI;

use glam::DVec3;

use super::{Draft, Manner, Map};

/// A bend reaches this many knots each way, in turn.
const REACHES: [usize; 5] = [24, 12, 6, 3, 2];
/// How far it moves the line, as a share of its reach, in turn.
const DEPTHS: [f64; 5] = [0.3, 0.12, 0.05, 0.02, 0.008];
/// What a blocked metre costs. A line that was not found on the map may be blocked from the start.
const BLOCKED: f64 = 1000.0;

pub(super) fn smooth(map: &Map, draft: &mut Draft, manner: &Manner) {
    let mut smoother = Smoother::new(map, draft, manner);
    for depth in DEPTHS {
        for reach in REACHES {
            for middle in (1..smoother.draft.points.len() - 1).step_by(reach.div_ceil(2)) {
                smoother.bend(middle, reach, depth * reach as f64 * map.spacing());
            }
        }
    }
}

struct Smoother<'a> {
    map: &'a Map,
    draft: &'a mut Draft,
    manner: &'a Manner,
    /// The first knot stays where it is, and so do those of a flight.
    is_fixed: Vec<bool>,
    /// The knot by which the last gate has been passed. What follows may go through anything.
    finish: usize,
}

impl<'a> Smoother<'a> {
    fn new(map: &'a Map, draft: &'a mut Draft, manner: &'a Manner) -> Self {
        let last = draft.points.len() - 1;
        let mut is_fixed = vec![false; draft.points.len()];
        for flight in &draft.flights {
            is_fixed[flight.from.min(last)..=flight.to.min(last)].fill(true);
        }
        // A steered racer cannot change the way that it sets off.
        is_fixed[..=usize::from(map.controls.is_steered())].fill(true);
        let finish = draft.passed.partition_point(|&passed| passed < draft.stops.len());
        Self { map, draft, manner, is_fixed, finish }
    }

    fn bend(&mut self, middle: usize, reach: usize, depth: f64) {
        if self.is_fixed[middle] {
            return;
        }
        let last_knot = self.draft.points.len() - 1;
        let is_end = |index: &usize| self.is_fixed[*index] || index.abs_diff(middle) == reach;
        let first = (0..middle).rev().find(is_end).unwrap_or(0);
        let last = (middle..=last_knot).find(is_end).unwrap_or(last_knot);
        let mut old = self.draft.points[first..=last].to_vec();
        let mut least = self.cost(first, &mut old);
        let chord = old[old.len() - 1] - old[0];
        let aside = chord.cross(DVec3::Y).normalize_or_zero();
        let mut offsets = vec![aside * depth, -aside * depth];
        if self.map.controls.can_fly() {
            offsets.extend([DVec3::Y * depth, DVec3::NEG_Y * depth]);
        }

        let share = |index: usize| index as f64 / (last - first) as f64;
        let mut shapes: Vec<Vec<DVec3>> = Vec::new();
        for offset in offsets {
            // The last knot is free to swing, as the end of a rope is.
            let turn = if last == last_knot { PI / 2.0 } else { PI };
            let moved = |(index, point): (usize, &DVec3)| {
                point + offset * (turn * share(index)).sin().powi(2)
            };
            shapes.push(old.iter().enumerate().map(moved).collect());
        }
        let straighter =
            |(index, point): (usize, &DVec3)| point.lerp(old[0] + chord * share(index), 0.6);
        shapes.push(old.iter().enumerate().map(straighter).collect());
        for mut shape in shapes {
            let wanted = self.draft.passed[last];
            let counts = self.map.gates.count_along(
                &self.draft.stops,
                &shape,
                self.draft.passed[first],
                wanted,
            );
            if counts[counts.len() - 1] < wanted {
                continue;
            }
            let cost = self.cost(first, &mut shape);
            if cost < least {
                least = cost;
                self.draft.points[first..=last].copy_from_slice(&shape);
                self.draft.passed[first..=last].copy_from_slice(&counts);
            }
        }
    }

    /// What a stretch costs that begins at the knot `first`. It sets its points down on the ground.
    fn cost(&self, first: usize, points: &mut [DVec3]) -> f64 {
        let mut cost = 0.0;
        for index in 1..points.len() {
            let (from, to) = (points[index - 1], points[index]);
            let is_last = index + 1 == points.len();
            match self.map.travel(from, to, self.manner) {
                _ if first + index > self.finish => cost += from.distance(to),
                Some((price, end)) if !is_last => {
                    cost += price;
                    points[index] = end;
                }
                // A stretch that has dropped off an edge does not end where the line goes on.
                Some((price, end)) if (end.y - to.y).abs() < self.map.height => cost += price,
                _ => cost += BLOCKED * from.distance(to),
            }
        }
        let all = &self.draft.points;
        let before = first.checked_sub(1).map(|index| all[index]);
        let after = all.get(first + points.len()).copied();
        let line: Vec<DVec3> =
            before.into_iter().chain(points.iter().copied()).chain(after).collect();
        cost + self.manner.stiffness.powi(2) * self.bending(&line)
    }

    /// The square of the curvature, summed along some points.
    fn bending(&self, points: &[DVec3]) -> f64 {
        let axes = if self.map.controls.can_fly() { DVec3::ONE } else { DVec3::new(1.0, 0.0, 1.0) };
        let at_corner = |three: &[DVec3]| {
            let (before, after) = ((three[1] - three[0]) * axes, (three[2] - three[1]) * axes);
            let length = (before.length() + after.length()) / 2.0;
            (after.normalize_or_zero() - before.normalize_or_zero()).length_squared()
                / length.max(1e-6)
        };
        points.windows(3).map(at_corner).sum()
    }
}
