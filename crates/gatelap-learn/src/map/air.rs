//! Finds the way through the air.

use std::collections::HashMap;

use glam::{DVec3, IVec3};
use pathfinding::prelude::astar;

use super::Manner;
use super::solids::Solids;
use crate::Halt;

/// Costs are whole numbers of this many to a metre.
const UNITS: f64 = 100.0;
/// Solid things are looked for within this many cells.
const MOST_CELLS: i32 = 6;
/// What a metre costs, on top of its length: beside something solid, and in a climb of one in one.
const AT_WALL: f64 = 8.0;
const IN_CLIMB: f64 = 1.0;
/// A search takes about this many steps from one gate to the next.
const STEPS_PER_LEG: f64 = 40.0;
const MOST_NODES: usize = 150_000;

pub(super) struct Air {
    solids: Solids,
    radius: f64,
}

impl Air {
    pub fn new(solids: Solids, radius: f64) -> Self {
        Self { solids, radius }
    }

    /// The metres from a point to anything solid, or `most` if that is less.
    fn clearance(&self, point: DVec3, most: f64) -> f64 {
        let cell = self.solids.cell;
        let (x, z) = self.solids.column_at(point);
        let cells = ((most / cell).ceil() as i32).min(MOST_CELLS);
        let mut least = most * most;
        for column in
            (z - cells..=z + cells).flat_map(|z| (x - cells..=x + cells).map(move |x| (x, z)))
        {
            let offset = (self.solids.middle_of(column, point.y) - point).abs() - cell / 2.0;
            let across = offset.max(DVec3::ZERO).length_squared();
            for span in self.solids.spans_in(column) {
                let upright =
                    (f64::from(span.low) - point.y).max(point.y - f64::from(span.high)).max(0.0);
                least = least.min(across + upright * upright);
            }
        }
        least.sqrt()
    }

    /// What a metre costs at a point, unless the point is inside something.
    fn cost_at(&self, point: DVec3, manner: &Manner) -> Option<f64> {
        let wanted = self.radius + manner.margin;
        let clearance = self.clearance(point, wanted);
        (clearance > 0.0)
            .then(|| 1.0 + AT_WALL * (1.0 - clearance / wanted).powi(2) + manner.dread(point))
    }

    fn is_open(&self, from: DVec3, to: DVec3) -> bool {
        let steps = (2.0 * from.distance(to) / self.solids.cell).ceil().max(1.0);
        let half = ((to.y - from.y).abs() / steps).max(self.radius / 4.0) / 2.0;
        (1..=steps as u32).all(|step| {
            let point = from.lerp(to, f64::from(step) / steps);
            !self.solids.is_solid(self.solids.column_at(point), point.y - half, point.y + half)
        })
    }

    /// As [`Map::travel`](super::Map::travel).
    pub fn travel(&self, from: DVec3, to: DVec3, manner: &Manner) -> Option<f64> {
        if !self.is_open(from, to) {
            return None;
        }
        let length = from.distance(to);
        let steps = (length / (self.radius + manner.margin)).ceil().max(1.0);
        let cost_of = |step: u32| self.cost_at(from.lerp(to, f64::from(step) / steps), manner);
        let total: Option<f64> = (1..=steps as u32).map(cost_of).sum();
        Some(length * (total? / steps + climb_cost(to - from)))
    }

    /// The points after `from`, which end with `to`.
    pub fn find_way(
        &self,
        from: DVec3,
        to: DVec3,
        manner: &Manner,
        halt: &Halt,
    ) -> Option<Vec<DVec3>> {
        /// A straight way that costs no more than this many times its length is taken at once.
        const NEARLY_FREE: f64 = 1.1;
        let distance = from.distance(to);
        let straight = self.travel(from, to, manner);
        if straight.is_some_and(|cost| cost < distance * (NEARLY_FREE + climb_cost(to - from))) {
            return Some(vec![to]);
        }
        let step = (distance / STEPS_PER_LEG).clamp(self.solids.cell, 3.0 * self.solids.cell);
        let place = |node: IVec3| from + node.as_dvec3() * step;
        let mut costs: HashMap<IVec3, Option<f64>> = HashMap::new();
        let successors = |&node: &IVec3| {
            let mut found = Vec::new();
            if costs.len() > MOST_NODES || halt.is_due() {
                return found;
            }
            for index in (0..27).filter(|index| index % 9 != 4) {
                let next = node + IVec3::new(index % 3 - 1, index / 9 - 1, index / 3 % 3 - 1);
                let cost = *costs.entry(next).or_insert_with(|| self.cost_at(place(next), manner));
                let offset = place(next) - place(node);
                if let Some(cost) = cost.filter(|_| self.is_open(place(node), place(next))) {
                    found.push((
                        next,
                        (offset.length() * (cost + climb_cost(offset)) * UNITS) as u64,
                    ));
                }
            }
            found
        };
        let estimate = |&node: &IVec3| (place(node).distance(to) * NEARLY_FREE * UNITS) as u64;
        let is_goal =
            |&node: &IVec3| place(node).distance(to) < 1.5 * step && self.is_open(place(node), to);
        let (path, _) = astar(&IVec3::ZERO, successors, estimate, is_goal)?;
        Some(path.into_iter().skip(1).map(place).chain([to]).collect())
    }
}

fn climb_cost(offset: DVec3) -> f64 {
    IN_CLIMB * offset.y * offset.y / offset.length_squared().max(f64::MIN_POSITIVE)
}
