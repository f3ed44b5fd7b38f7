//! Finds a way on foot, round water, cliffs and obstacles.

use gatelap_lab::{World, larger};
use glam::{DVec2, DVec3, IVec2};
use pathfinding::prelude::astar;

use crate::v1::MoverKind;

/// Metres between the places that are tried.
const PACE: f64 = 1.0;
/// Each metre of water adds this many times a pace's length to its cost.
const WADING_COST: f64 = 2.0;

/// Places to walk through, from near `from` to within `reach` of `to`, if a runner can get there.
pub fn walk(world: &World, from: DVec2, to: DVec2, reach: f64) -> Option<Vec<DVec2>> {
    let grid = Grid { world, origin: from };
    let onward = |&node: &IVec2| grid.paces_from(node);
    let estimate = |&node: &IVec2| centimetres(grid.place(node) - to);
    let has_arrived = |&node: &IVec2| grid.place(node).distance(to) <= larger(PACE, reach);
    let (nodes, _) = astar(&IVec2::ZERO, onward, estimate, has_arrived)?;
    Some(nodes.into_iter().map(|node| grid.place(node)).collect())
}

fn centimetres(way: DVec2) -> u32 {
    (way.length() * 100.0) as u32
}

/// The places that are tried, counted in paces from where the walk begins.
struct Grid<'a> {
    world: &'a World,
    origin: DVec2,
}

impl Grid<'_> {
    fn place(&self, node: IVec2) -> DVec2 {
        self.origin + node.as_dvec2() * PACE
    }

    fn floor(&self, node: IVec2) -> f64 {
        let place = self.place(node);
        let (floor, _) = self.world.footing(DVec3::new(place.x, f64::MAX, place.y));
        floor
    }

    /// A diagonal needs both of its sides open, or it would clip a corner.
    fn is_open(&self, node: IVec2, way: IVec2) -> bool {
        [way, way.with_x(0), way.with_y(0)].into_iter().all(|part| {
            part == IVec2::ZERO || MoverKind::Runner.can_be_at(self.world, self.place(node + part))
        })
    }

    /// Each node that is one pace away, and the cost of that pace.
    fn paces_from(&self, node: IVec2) -> Vec<(IVec2, u32)> {
        let floor_here = self.floor(node);
        let mut paces = Vec::with_capacity(9);
        for y in -1..=1 {
            for x in -1..=1 {
                let way = IVec2::new(x, y);
                let floor = self.floor(node + way);
                if (floor - floor_here).abs() < PACE && self.is_open(node, way) {
                    let wading = larger(0.0, self.world.water() - floor);
                    let cost = centimetres(way.as_dvec2() * PACE * (1.0 + WADING_COST * wading));
                    paces.push((node + way, cost));
                }
            }
        }
        paces
    }
}
