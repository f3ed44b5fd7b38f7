//! Scatters trees and boulders.

use gatelap_lab::{Footprint, Obstacle, ObstacleKind, Terrain};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2 as at};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::heights::{Relief, ramp};
use crate::places::*;

/// No treetop is higher above the sea.
const TREE_LINE: f64 = 13.8;

/// A kind of tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeKind {
    /// A conifer.
    Pine,
    /// A round crown of leaves.
    Oak,
    /// On the sand.
    Palm,
}

/// One tree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tree {
    /// Its kind.
    pub kind: TreeKind,
    /// The foot of its trunk.
    pub position: DVec3,
    /// From its foot to its top.
    pub height: f64,
    /// From 0 to 1, for varying its look.
    pub variety: f64,
}

impl Tree {
    /// The radius of its crown.
    pub fn spread(&self) -> f64 {
        self.height * if self.kind == TreeKind::Oak { 0.33 } else { 0.25 }
    }

    pub(crate) fn obstacles(&self) -> [Obstacle; 2] {
        let part = |radius, bottom| Obstacle {
            kind: ObstacleKind::Tree,
            centre: self.position.xz(),
            footprint: Footprint::Round(radius),
            bottom: self.position.y + bottom,
            top: self.position.y + self.height,
        };
        // The crown begins above a runner's jump.
        [part(0.3, -1.0), part(0.8 * self.spread(), 3.2)]
    }
}

/// One boulder.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rock {
    /// Its middle, at ground level.
    pub position: DVec3,
    /// Its radius.
    pub radius: f64,
    /// From 0 to 1, for varying its look.
    pub variety: f64,
}

impl Rock {
    pub(crate) fn obstacle(&self) -> Obstacle {
        Obstacle {
            kind: ObstacleKind::Rock,
            centre: self.position.xz(),
            footprint: Footprint::Round(0.85 * self.radius),
            bottom: self.position.y - self.radius,
            top: self.position.y + 0.9 * self.radius,
        }
    }
}

/// One spot in each square of a grid, with the ground's slope there and three throws of the dice.
fn spots(
    terrain: &Terrain,
    spacing: f64,
    seed: u64,
) -> impl Iterator<Item = (DVec3, f64, [f64; 3])> {
    let mut random = Pcg32::seed_from_u64(seed);
    let count = (560.0 / spacing) as u32;
    (0..count * count).map(move |index| {
        let square = at(f64::from(index % count), f64::from(index / count));
        let place = (square + at(random.random(), random.random()) * 0.7) * spacing - 280.0;
        let (height, rise) = terrain.surface(place);
        (DVec3::new(place.x, height, place.y), rise.length(), random.random())
    })
}

fn is_kept_clear(place: DVec2, margin: f64) -> bool {
    let clearings = [
        (BEACH, 20.0),
        (BEACH - at(-10.0, 24.0), 22.0),
        (MEADOW, 56.0),
        (VILLAGE, 22.0),
        (WINDMILL, 16.0),
        (LIGHTHOUSE, 14.0),
        (PIER[0], 14.0),
    ];
    clearings.iter().any(|&(centre, radius)| place.distance(centre) < radius + margin)
        || distance_to_path(place) < 2.5 + margin
}

pub fn trees(terrain: &Terrain, buildings: &[Obstacle]) -> Vec<Tree> {
    let relief = Relief::new();
    let tree = |(position, slope, [luck, size, variety]): (DVec3, f64, [f64; 3])| {
        let place = position.xz();
        let height = (6.0 + 3.6 * size).min(TREE_LINE - position.y);
        if position.y < 0.7 || slope > 0.5 || height < 5.0 || is_kept_clear(place, 2.0) {
            return None;
        }
        let woods = ramp(
            -0.3,
            0.15,
            relief.noise(place, 120.0) + 0.5 * ramp(70.0, 30.0, place.distance(at(-20.0, 95.0))),
        );
        let woods = woods
            * ramp(38.0, 62.0, place.distance(VILLAGE))
            * ramp(60.0, 80.0, place.distance(MEADOW));
        let (kind, chance) = match position.y {
            ..1.45 => (TreeKind::Palm, 0.14),
            ..1.9 => return None,
            _ if relief.noise(place, 70.0) + variety > 0.6 => (TreeKind::Pine, 0.03 + 0.85 * woods),
            _ => (TreeKind::Oak, 0.06 + 0.74 * woods),
        };
        let has_room = || buildings.iter().all(|building| building.distance(place).0 > 4.0);
        (luck < chance && has_room()).then_some(Tree {
            kind,
            position,
            height,
            variety: (variety * 7.0).fract(),
        })
    };
    spots(terrain, 5.6, 1).filter_map(tree).collect()
}

pub fn rocks(terrain: &Terrain) -> Vec<Rock> {
    let rock = |(position, slope, [luck, size, variety]): (DVec3, f64, [f64; 3])| {
        let chance = match position.y {
            ..-0.3 => 0.0,
            ..0.5 if position.x < 40.0 => 0.3,
            _ => 0.035 + 0.4 * slope.min(0.6),
        };
        (luck < chance
            && !is_kept_clear(position.xz(), 3.0)
            && position.xz().distance(VILLAGE) > 45.0)
            .then_some(Rock { position, radius: 0.7 + 2.0 * size * size, variety })
    };
    spots(terrain, 11.0, 2).filter_map(rock).collect()
}
