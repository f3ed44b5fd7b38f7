//! Paints the terrain under the map.

use gatelap_lab::{ObstacleKind, World};
use glam::{DVec2, DVec3, dvec3};

use super::view::View;
use crate::heightmap;

// Red, green and blue, from 0 to 255.
const OFF_THE_MAP: DVec3 = DVec3::splat(238.0);
const TREE: DVec3 = dvec3(84.0, 132.0, 92.0);
const ROCK: DVec3 = dvec3(150.0, 148.0, 146.0);
const BUILDING: DVec3 = dvec3(150.0, 108.0, 88.0);
const DEEP_WATER: DVec3 = dvec3(92.0, 146.0, 194.0);
const WATER: DVec3 = dvec3(150.0, 205.0, 222.0);
const SHALLOWS: DVec3 = dvec3(196.0, 232.0, 230.0);
const SAND: DVec3 = dvec3(236.0, 224.0, 184.0);
const LOWLAND: DVec3 = dvec3(168.0, 200.0, 138.0);
const HIGHLAND: DVec3 = dvec3(208.0, 192.0, 170.0);

// Metres of water at which the colour changes. The sand ends one metre above it.
const DEEP: f64 = 10.0;
const SHALLOW: f64 = 0.6;
const SHORE: f64 = -1.0;

/// How much brighter ground is for facing the top left corner, and the limits of that light.
const LIGHT_PER_SLOPE: f64 = 0.5;
const DARKEST: f64 = 0.55;
const BRIGHTEST: f64 = 1.2;

/// The view as a PNG file.
pub fn paint(world: &World, view: &View) -> Vec<u8> {
    let heights = world.terrain().heights().iter().map(|&height| f64::from(height));
    let base = world.sea_level().unwrap_or_else(|| heights.clone().fold(f64::MAX, f64::min));
    let painter = Painter { world, base, top: heights.fold(base + 1.0, f64::max) };
    let columns = view.size.x as usize;
    let rows = view.size.y as usize;
    let mut pixels = Vec::with_capacity(3 * columns * rows);
    for row in 0..rows {
        for column in 0..columns {
            let colour = painter.colour_at(view.place_of(column, row));
            pixels.extend(colour.to_array().map(|channel| channel as u8));
        }
    }
    heightmap::encode(columns, rows, png::ColorType::Rgb, png::BitDepth::Eight, &pixels)
}

struct Painter<'a> {
    world: &'a World,
    /// The heights that are painted as lowland and as highland.
    base: f64,
    top: f64,
}

impl Painter<'_> {
    fn colour_at(&self, place: DVec2) -> DVec3 {
        let (low, high) = self.world.terrain().bounds();
        if place != place.clamp(low, high) {
            return OFF_THE_MAP;
        }
        if let Some(solid) = self.world.near(place).find(|solid| solid.distance(place).0 <= 0.0) {
            return match solid.kind {
                ObstacleKind::Tree => TREE,
                ObstacleKind::Rock => ROCK,
                _ => BUILDING,
            };
        }
        let depth = self.world.depth(place);
        if depth > SHALLOW {
            return WATER.lerp(DEEP_WATER, (depth / DEEP).min(1.0));
        }
        if depth > 0.0 {
            return SHALLOWS;
        }
        let (height, rise) = self.world.terrain().surface(place);
        let light = (1.0 + LIGHT_PER_SLOPE * (rise.x + rise.y)).clamp(DARKEST, BRIGHTEST);
        if depth > SHORE {
            return SAND * light;
        }
        LOWLAND.lerp(HIGHLAND, (height - self.base) / (self.top - self.base)) * light
    }
}
