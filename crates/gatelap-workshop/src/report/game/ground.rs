//! Paints a 3D level's colliders from above.

use gatelap_learn::{Level, Solids};
use glam::{DVec3, dvec3};

use crate::heightmap;
use crate::report::view::View;

// Red, green and blue, from 0 to 255.
const NOTHING: DVec3 = dvec3(226.0, 238.0, 248.0);
const LOW: DVec3 = dvec3(196.0, 216.0, 176.0);
const HIGH: DVec3 = dvec3(178.0, 156.0, 128.0);

/// How much brighter ground is for facing the top left corner, and the limits of that light.
const LIGHT_PER_SLOPE: f64 = 0.3;
const DARKEST: f64 = 0.55;
const BRIGHTEST: f64 = 1.15;

/// The view as a PNG file, unless there are no colliders. A roof over all of `places` is left off.
pub fn paint(level: &Level, places: &[DVec3], view: &View) -> Option<Vec<u8>> {
    let (columns, rows) = (view.size.x as usize, view.size.y as usize);
    let at = |column: usize, row: usize, y: f64| {
        let place = view.place_of(column, row);
        dvec3(place.x, y, place.y)
    };
    let roof = places.iter().map(|place| place.y).fold(f64::MIN, f64::max) + level.size.y;
    let floor = places.iter().map(|place| place.y).fold(f64::MAX, f64::min);
    let corners = [at(0, 0, floor), at(columns, rows, roof)];
    let solids = Solids::within(level, corners, 1.0 / view.per_metre)?;
    let height_at = |column: usize, row: usize| {
        let mut stretches = solids.stretches_at(at(column, row, 0.0));
        let mut below = solids.stretches_at(at(column, row, 0.0)).filter(|&(low, _)| low < roof);
        // A hill that is higher than the course is hollow, and has only its top.
        below.next_back().or(stretches.next()).map(|(_, high)| high)
    };
    let heights: Vec<Option<f64>> =
        (0..rows * columns).map(|index| height_at(index % columns, index / columns)).collect();
    let lowest = heights.iter().flatten().copied().fold(f64::MAX, f64::min);
    let highest = heights.iter().flatten().copied().fold(lowest + level.size.y, f64::max);

    let colour_at = |index: usize| {
        let Some(height) = heights[index] else { return NOTHING };
        let rise =
            |other: usize| heights.get(other).copied().flatten().map_or(0.0, |it| height - it);
        let across = rise(index.wrapping_sub(1)) - rise(index + 1);
        let down = rise(index.wrapping_sub(columns)) - rise(index + columns);
        let light = 1.0 + LIGHT_PER_SLOPE * (across + down) / 2.0 * view.per_metre;
        LOW.lerp(HIGH, (height - lowest) / (highest - lowest)) * light.clamp(DARKEST, BRIGHTEST)
    };
    let pixels: Vec<u8> = (0..heights.len())
        .flat_map(|index| colour_at(index).to_array().map(|it| it as u8))
        .collect();
    Some(heightmap::encode(columns, rows, png::ColorType::Rgb, png::BitDepth::Eight, &pixels))
}
