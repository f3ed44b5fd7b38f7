//! The buildings: houses, the windmill, the lighthouse, the well and the pier.

use gatelap_lab::{Footprint, Obstacle, ObstacleKind, Terrain};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2 as at};

use crate::places::*;

/// One house.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct House {
    /// The middle of its floor.
    pub position: DVec3,
    /// The unit direction that its door faces.
    pub front: DVec2,
    /// Its width across the front, the height of its walls, and its depth.
    pub size: DVec3,
}

impl House {
    /// How far the ridge stands above the walls.
    pub fn roof_height(&self) -> f64 {
        0.36 * self.size.z
    }
}

/// From the square: the place, then the width, storeys and depth.
const PLOTS: [(DVec2, f64, f64, f64); 13] = [
    (at(13.0, 13.0), 8.0, 2.0, 6.0),
    (at(-11.0, 15.0), 7.0, 1.0, 5.5),
    (at(-18.0, -9.0), 9.0, 2.0, 6.0),
    (at(7.0, -16.0), 7.0, 3.0, 6.0),
    (at(18.0, -10.0), 6.0, 1.0, 5.0),
    (at(26.0, 10.0), 7.0, 1.0, 5.0),
    (at(-23.0, 15.0), 6.5, 2.0, 5.5),
    (at(13.0, 27.0), 6.0, 1.0, 5.0),
    (at(-9.0, 28.0), 8.0, 2.0, 6.0),
    (at(-30.0, -7.0), 6.0, 1.0, 5.0),
    (at(31.0, -13.0), 7.5, 2.0, 5.5),
    (at(5.0, -29.0), 8.0, 1.0, 5.5),
    (at(21.0, -24.0), 6.0, 2.0, 5.0),
];

pub fn houses(terrain: &Terrain) -> Vec<House> {
    let house = |(offset, width, storeys, depth): (DVec2, f64, f64, f64)| {
        let place = VILLAGE + offset;
        let downhill = |way: DVec2| distance_to_path(place - way) - distance_to_path(place + way);
        House {
            position: DVec3::new(place.x, terrain.height(place), place.y),
            front: (at(downhill(DVec2::X), downhill(DVec2::Y)) - offset.normalize() * 0.6)
                .normalize(),
            size: DVec3::new(width, 0.7 + 2.4 * storeys, depth),
        }
    };
    PLOTS.map(house).to_vec()
}

pub fn obstacles(houses: &[House], terrain: &Terrain) -> Vec<Obstacle> {
    let building = |centre: DVec2, footprint, height: f64| {
        let floor = terrain.height(centre);
        Obstacle {
            kind: ObstacleKind::Building,
            centre,
            footprint,
            bottom: floor - 2.0,
            top: floor + height,
        }
    };
    let house = |house: &House| {
        let footprint = Footprint::Box { half: house.size.zx() / 2.0, axis: house.front };
        building(house.position.xz(), footprint, house.size.y + house.roof_height())
    };
    let pier = Obstacle {
        kind: ObstacleKind::Deck,
        centre: PIER[0].midpoint(PIER[1]),
        footprint: Footprint::Box {
            half: at(PIER[0].distance(PIER[1]) / 2.0, PIER_HALF_WIDTH),
            axis: DVec2::X,
        },
        bottom: -5.0,
        top: PIER_HEIGHT,
    };
    let towers = [(WINDMILL, 3.3, 13.0), (LIGHTHOUSE, 2.6, 17.0), (VILLAGE, 1.3, 3.0)];
    let towers =
        towers.map(|(centre, radius, height)| building(centre, Footprint::Round(radius), height));
    houses.iter().map(house).chain(towers).chain([pier]).collect()
}
