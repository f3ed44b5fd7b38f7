//! Where a racer can stand, and how it can get from one cell to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

use super::Manner;
use super::links::Links;
use super::solids::{Solids, Span};
use crate::probe::Findings;

pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
/// In place of a neighbour: there is nothing to stand on, or something is in the way.
const VOID: u32 = u32::MAX;
const WALL: u32 = u32::MAX - 1;
/// What a racer looks like is larger than what collides, so it needs only this share of its height.
const HEADROOM: f64 = 0.65;
/// It can step up by this share of its height or its width, whichever is less.
const STEP: f64 = 0.2;
/// Distances to walls and edges are measured up to this many radii.
const FURTHEST: f64 = 12.0;
/// What a metre costs, on top of its length: at a wall or an edge, and in a gap that is too narrow.
const AT_EDGE: f64 = 4.0;
const TOO_NARROW: f64 = 30.0;
/// A slope of one in one costs this much more too.
const ON_SLOPE: f64 = 3.0;

/// The top of a span. It has the span's index.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub column: (i32, i32),
    pub y: f32,
    ceiling: f32,
    neighbours: [u32; 8],
    /// The metres to the nearest wall, and to the nearest wall or drop.
    to_wall: f32,
    pub to_edge: f32,
}

pub(super) struct Ground {
    pub solids: Solids,
    pub floors: Vec<Floor>,
    pub links: Links,
    pub radius: f64,
    pub headroom: f64,
    step: f64,
    /// How far the racer's position is above the floor.
    lift: f64,
    /// A car has to keep its whole width from an edge, and a walker only its middle.
    overhang: f64,
}

impl Ground {
    /// There is none if the racer does not start on anything.
    pub fn new(solids: Solids, findings: &Findings) -> Option<Self> {
        let (start, radius) = (findings.start, findings.controls.radius);
        let mut floors = Vec::new();
        for column in (0..solids.depth).flat_map(|z| (0..solids.width).map(move |x| (x, z))) {
            let spans = solids.spans_in(column);
            for (index, span) in spans.iter().enumerate() {
                let ceiling = ceiling_of(&spans[index + 1..]);
                let (to_wall, to_edge) = (f32::INFINITY, f32::INFINITY);
                floors.push(Floor {
                    column,
                    y: span.high,
                    ceiling,
                    neighbours: [VOID; 8],
                    to_wall,
                    to_edge,
                });
            }
        }
        let mut ground = Self {
            solids,
            floors,
            links: Links::default(),
            radius,
            headroom: HEADROOM * findings.height,
            step: STEP * findings.height.min(2.0 * radius),
            lift: 0.0,
            overhang: if findings.controls.is_steered() { radius } else { 0.0 },
        };
        let below = ground.floors[ground.floor_under(start, radius)?].y;
        ground.lift = start.y - f64::from(below);
        if ground.lift > 3.0 * findings.height {
            return None;
        }
        ground.join_neighbours();
        ground.measure_clearance();
        ground.links = Links::new(&ground, &findings.controls);
        Some(ground)
    }

    pub fn has_headroom(&self, floor: &Floor) -> bool {
        f64::from(floor.ceiling - floor.y) >= self.headroom
    }

    /// The highest floor that is no more than `above` over the racer's feet.
    pub fn floor_under(&self, position: DVec3, above: f64) -> Option<usize> {
        let highest = position.y - self.lift + above;
        self.solids.indexes_in(self.solids.column_at(position)).rev().find(|&index| {
            f64::from(self.floors[index].y) <= highest && self.has_headroom(&self.floors[index])
        })
    }

    /// Where the racer is when it stands on a floor.
    pub fn position_on(&self, index: usize) -> DVec3 {
        let floor = &self.floors[index];
        self.solids.middle_of(floor.column, f64::from(floor.y) + self.lift)
    }

    /// The floor that a step leads to. It may be far below.
    pub fn neighbour(&self, index: usize, direction: usize) -> Option<usize> {
        let next = self.floors[index].neighbours[direction];
        (next < WALL).then_some(next as usize)
    }

    /// How far apart in height two floors of neighbouring columns may be.
    fn rise_allowed(&self, one: usize, other: usize) -> f32 {
        let spans = self.solids.spans();
        let slope = spans[one].slope.max(spans[other].slope);
        self.step as f32 + slope * 1.5 * self.solids.cell as f32
    }

    fn join_neighbours(&mut self) {
        for index in 0..self.floors.len() {
            if !self.has_headroom(&self.floors[index]) {
                continue;
            }
            let mut neighbours = DIRECTIONS.map(|direction| self.find_neighbour(index, direction));
            for (diagonal, (x, z)) in DIRECTIONS.into_iter().enumerate().skip(4) {
                // A slanting step must not slip between two cells of a thin wall.
                if neighbours[usize::from(x < 0)] == WALL
                    || neighbours[2 + usize::from(z < 0)] == WALL
                {
                    neighbours[diagonal] = WALL;
                }
            }
            self.floors[index].neighbours = neighbours;
        }
    }

    fn find_neighbour(&self, index: usize, (x, z): (i32, i32)) -> u32 {
        let floor = &self.floors[index];
        let column = (floor.column.0 + x, floor.column.1 + z);
        let reachable = self
            .solids
            .indexes_in(column)
            .rev()
            .find(|&other| self.floors[other].y <= floor.y + self.rise_allowed(index, other));
        let (feet, ceiling) = match reachable {
            Some(other) => (self.floors[other].y.max(floor.y), self.floors[other].ceiling),
            None => (floor.y, ceiling_of(self.solids.spans_in(column))),
        };
        if f64::from(ceiling - feet) < self.headroom {
            return WALL;
        }
        reachable.map_or(VOID, |other| other as u32)
    }

    fn is_drop(&self, index: usize, next: u32) -> bool {
        let lower = |next: usize| {
            self.floors[index].y - self.floors[next].y > self.rise_allowed(index, next)
        };
        next == VOID || next != WALL && lower(next as usize)
    }

    fn measure_clearance(&mut self) {
        // A side view has no sides.
        let sides = if self.solids.depth == 1 { 2 } else { 4 };
        let by_wall = |index: usize| self.floors[index].neighbours[..sides].contains(&WALL);
        let by_drop = |index: usize| {
            self.floors[index].neighbours[..sides].iter().any(|&next| self.is_drop(index, next))
        };
        let to_wall = self.distances_from(by_wall, self.solids.cell);
        let to_edge = self.distances_from(|it| by_wall(it) || by_drop(it), 0.0);
        for (floor, (to_wall, to_edge)) in
            self.floors.iter_mut().zip(to_wall.into_iter().zip(to_edge))
        {
            floor.to_wall = to_wall;
            floor.to_edge = to_edge;
        }
    }

    /// Positive numbers order as their bits do, which lets a heap hold them.
    fn distances_from(&self, is_source: impl Fn(usize) -> bool, first: f64) -> Vec<f32> {
        let furthest = (FURTHEST * self.radius) as f32;
        let mut distances = vec![furthest; self.floors.len()];
        let sources = (0..self.floors.len()).filter(|&index| is_source(index));
        let mut heap: BinaryHeap<_> =
            sources.map(|index| Reverse(((first as f32).to_bits(), index))).collect();
        while let Some(Reverse((bits, index))) = heap.pop() {
            let distance = f32::from_bits(bits);
            if distance >= distances[index] {
                continue;
            }
            distances[index] = distance;
            for (direction, &next) in self.floors[index].neighbours.iter().enumerate() {
                let further = distance + self.step_length(direction) as f32;
                if next != WALL && !self.is_drop(index, next) && further < distances[next as usize]
                {
                    heap.push(Reverse((further.to_bits(), next as usize)));
                }
            }
        }
        distances
    }

    pub fn step_length(&self, direction: usize) -> f64 {
        self.solids.cell * if direction < 4 { 1.0 } else { std::f64::consts::SQRT_2 }
    }

    /// What a metre costs on a floor.
    pub fn cost_at(&self, index: usize, manner: &Manner) -> f64 {
        let floor = &self.floors[index];
        let shortfall = |room: f32, wanted: f64| (1.0 - f64::from(room) / wanted).max(0.0);
        let by_wall = shortfall(floor.to_wall, self.radius + manner.margin);
        let by_edge = shortfall(floor.to_edge, self.overhang + manner.margin + f64::EPSILON);
        let span = &self.solids.spans()[index];
        let slope = if span.is_ledge { 0.0 } else { f64::from(span.slope) };
        let mut cost = 1.0 + AT_EDGE * by_wall.max(by_edge).powi(2) + ON_SLOPE * slope * slope;
        if f64::from(floor.to_wall) < 0.6 * self.radius && self.solids.depth > 1 {
            cost += TOO_NARROW;
        }
        if !manner.avoid.is_empty() {
            cost += manner.dread(self.position_on(index));
        }
        cost
    }

    /// As [`Map::travel`](super::Map::travel).
    pub fn travel(&self, from: DVec3, to: DVec3, manner: &Manner) -> Option<(f64, DVec3)> {
        let mut index = self.floor_under(from, self.headroom)?;
        let length = (to - from).with_y(0.0).length();
        let steps = (2.0 * length / self.solids.cell).ceil().max(1.0);
        let mut cost = 0.0;
        for step in 1..=steps as u32 {
            let column = self.solids.column_at(from.lerp(to, f64::from(step) / steps));
            let here = self.floors[index].column;
            let offset = (column.0 - here.0, column.1 - here.1);
            if let Some(direction) = DIRECTIONS.iter().position(|&it| it == offset) {
                index = self.neighbour(index, direction)?;
            }
            cost += self.cost_at(index, manner) * length / steps;
        }
        Some((cost, to.with_y(self.position_on(index).y)))
    }
}

/// The underside of the lowest of some spans that is in the way.
fn ceiling_of(spans: &[Span]) -> f32 {
    spans.iter().find(|span| !span.is_ledge).map_or(f32::INFINITY, |span| span.low)
}
