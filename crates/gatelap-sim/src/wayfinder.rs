//! Finds a way on foot, round water, cliffs and obstacles.

use glam::{DVec2, IVec2, Vec3Swizzles};
use pathfinding::prelude::astar;

use crate::{MoverKind, World};

/// Metres between the places that are tried.
const PACE: f64 = 1.0;

/// Places to walk through, from near `from` to within `reach` of `to`, if a runner can get there.
pub fn walk(world: &World, from: DVec2, to: DVec2, reach: f64) -> Option<Vec<DVec2>> {
    let place = |node: IVec2| from + node.as_dvec2() * PACE;
    let cost = |way: DVec2| (way.length() * 100.0) as u32;
    let is_open = |node: IVec2| MoverKind::Runner.can_be_at(world, place(node));
    let floor = |node: IVec2| world.footing(place(node).extend(f64::MAX).xzy()).0;
    let onward = |&node: &IVec2| {
        let ways = (0..9).map(|way| IVec2::new(way % 3 - 1, way / 3 - 1));
        let is_level = move |way: &IVec2| (floor(node + *way) - floor(node)).abs() < PACE;
        // A diagonal needs both of its sides open, or it would clip a corner.
        let is_clear = move |way: &IVec2| {
            [*way, way.with_x(0), way.with_y(0)]
                .iter()
                .all(|&part| part == IVec2::ZERO || is_open(node + part))
        };
        ways.filter(is_clear).filter(is_level).map(move |way| {
            let wading = (world.water() - floor(node + way)).max(0.0);
            (node + way, cost(way.as_dvec2() * PACE * (1.0 + 2.0 * wading)))
        })
    };
    let has_arrived = |&node: &IVec2| place(node).distance(to) <= reach.max(PACE);
    let (nodes, _) = astar(&IVec2::ZERO, onward, |&node| cost(place(node) - to), has_arrived)?;
    Some(nodes.into_iter().map(place).collect())
}
