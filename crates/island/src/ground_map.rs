//! A picture of what lies on the ground, for the shaders of the land and the sea.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::heights::Relief;
use crate::places::{PATHS, VILLAGE, distance_to_stretch};
use crate::{Island, TreeKind};

/// Pixels along each side. One is a metre, and the picture covers the terrain.
pub const SIZE: usize = 768;
/// The unit direction to the sun, which stands in the south-west.
pub const SUN: DVec3 = DVec3::new(-0.48, 0.8, 0.36);
/// A distance channel runs from this many metres inside a shape, at 0, to as many outside, at 255.
const REACH: f64 = 3.0;

const PATH: usize = 0;
const SHADE: usize = 1;

/// A lower sun would put the whole island in shade.
const LOWEST_SUN: f64 = 0.45;

struct Canvas<'a>(&'a mut [[u8; 4]]);

fn place_of(column: usize, row: usize) -> DVec2 {
    DVec2::new(column as f64, row as f64) + 0.5 - SIZE as f64 / 2.0
}

impl Canvas<'_> {
    /// Distances, unlike colours, keep an edge sharp however closely it is looked at.
    fn draw(
        &mut self,
        channel: usize,
        centre: DVec2,
        radius: f64,
        distance: impl Fn(DVec2) -> f64,
    ) {
        let pixel = |place: DVec2| {
            (place + SIZE as f64 / 2.0).min(DVec2::splat(SIZE as f64 - 1.0)).as_usizevec2()
        };
        let first = pixel(centre - radius - REACH);
        let last = pixel(centre + radius + REACH);
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let value = &mut self.0[row * SIZE + column][channel];
                *value =
                    (*value).min((127.5 + 127.5 * distance(place_of(column, row)) / REACH) as u8);
            }
        }
    }

    fn stroke(&mut self, channel: usize, from: DVec2, to: DVec2, radius: f64) {
        let reach = from.distance(to) / 2.0 + radius;
        self.draw(channel, from.midpoint(to), reach, |place| {
            distance_to_stretch(place, from, to) - radius
        });
    }
}

/// RGBA rows from the north: the distance to a path, the distance to shade, the square root of the
/// water's depth over 9 m, and patches for varying the grass.
pub fn paint(island: &Island) -> Vec<u8> {
    let mut picture = paint_unshaded(island);
    add_shade(&mut picture, island, SUN);
    picture
}

/// As [`paint`], with no shade anywhere.
pub fn paint_unshaded(island: &Island) -> Vec<u8> {
    let relief = Relief::new();
    let terrain = island.world.terrain();
    let pixel = |index: usize| {
        let place = place_of(index % SIZE, index / SIZE);
        let height = terrain.height(place);
        let patches = if height > -2.0 {
            0.7 * relief.noise(place, 29.0) + 0.3 * relief.noise(place, 7.0)
        } else {
            0.0
        };
        [255, 255, ((-height / 9.0).max(0.0).sqrt() * 255.0) as u8, (127.5 + 127.0 * patches) as u8]
    };
    let mut pixels: Vec<[u8; 4]> = (0..SIZE * SIZE).map(pixel).collect();
    let mut canvas = Canvas(&mut pixels);
    for ends in PATHS.iter().flat_map(|path| path.windows(2)) {
        canvas.stroke(PATH, ends[0], ends[1], 1.6);
    }
    canvas.draw(PATH, VILLAGE, 10.0, |place| place.distance(VILLAGE) - 10.0);
    pixels.into_flattened()
}

/// Paints the shade that falls with the sun in that direction, on a picture from [`paint_unshaded`].
pub fn add_shade(picture: &mut [u8], island: &Island, sun: DVec3) {
    let mut canvas = Canvas(picture.as_chunks_mut().0);
    let terrain = island.world.terrain();
    let cast = |height: f64| -sun.xz() / sun.y.max(LOWEST_SUN) * height;
    for tree in &island.trees {
        let foot = tree.position.xz();
        let spread = tree.spread();
        let (low, high, width) = match tree.kind {
            TreeKind::Oak => (0.5, 0.65, 1.0),
            TreeKind::Pine => (0.25, 0.55, 0.8),
            TreeKind::Palm => (0.8, 0.85, 0.9),
        };
        canvas.stroke(
            SHADE,
            foot + cast(low * tree.height),
            foot + cast(high * tree.height),
            width * spread,
        );
    }
    for solid in
        island.world.obstacles().iter().filter(|it| it.kind != gatelap_lab::ObstacleKind::Tree)
    {
        let shadow = cast(0.8 * (solid.top - terrain.height(solid.centre)));
        let middle = solid.centre + shadow / 2.0;
        canvas.draw(SHADE, middle, solid.reach() + shadow.length() / 2.0, |place| {
            (0..=8)
                .map(|step| solid.distance(place - shadow * f64::from(step) / 8.0).0)
                .fold(REACH, f64::min)
        });
    }
}

/// Grey rows from the north: the height of the ground, at five steps to the metre.
pub fn paint_heights(island: &Island) -> Vec<u8> {
    let height = |index: usize| island.world.terrain().height(place_of(index % SIZE, index / SIZE));
    (0..SIZE * SIZE).map(|index| (5.0 * height(index)) as u8).collect()
}
