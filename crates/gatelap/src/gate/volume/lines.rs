//! The lines that a solid is drawn with, in its own space.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::form::{HALF_SPACE_SHOWN, at_height};
use super::polygon::Polygon;

/// It is a multiple of four, so that a circle has a corner on each axis.
const SIDES: usize = 32;

pub(super) type Lines = Vec<[DVec3; 2]>;

pub(super) fn of_box(size: DVec3) -> Lines {
    of_polygon(&Polygon { points: &rectangle(size / 2.0), height: size.y })
}

pub(super) fn of_polygon(polygon: &Polygon<'_>) -> Lines {
    let top = polygon.height / 2.0;
    let mut lines = Vec::new();
    for side in polygon.sides() {
        lines.push(side.map(|end| at_height(end, top)));
        lines.push(side.map(|end| at_height(end, -top)));
        lines.push([at_height(side[0], -top), at_height(side[0], top)]);
    }
    lines
}

pub(super) fn of_cylinder(radius: f64, height: f64) -> Lines {
    let top = DVec3::Y * height / 2.0;
    let mut lines = Vec::new();
    for side in circle(radius) {
        lines.push(side.map(|end| at_height(end, top.y)));
        if height > 0.0 {
            lines.push(side.map(|end| at_height(end, -top.y)));
        }
    }
    if height > 0.0 {
        for outward in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
            lines.push([outward * radius - top, outward * radius + top]);
        }
    }
    lines
}

/// A capsule without a shaft is a sphere.
pub(super) fn of_capsule(radius: f64, height: f64) -> Lines {
    let shaft = height - 2.0 * radius;
    let mut lines = of_cylinder(radius, shaft);
    for side in circle(radius) {
        let lift = (shaft / 2.0).copysign(side[0].y + side[1].y);
        for outward in [DVec3::X, DVec3::Z] {
            lines.push(side.map(|end| outward * end.x + DVec3::Y * (end.y + lift)));
        }
    }
    lines
}

/// A square of its surface, with a cross through the middle.
pub(super) fn of_half_space() -> Lines {
    let square = rectangle(DVec3::splat(HALF_SPACE_SHOWN));
    let sides = Polygon { points: &square, height: 0.0 };
    let mut lines: Lines = sides.sides().map(|side| side.map(|end| at_height(end, 0.0))).collect();
    for along in [DVec3::X, DVec3::Z] {
        lines.push([-along * HALF_SPACE_SHOWN, along * HALF_SPACE_SHOWN]);
    }
    lines
}

fn rectangle(half: DVec3) -> [DVec2; 4] {
    let corners = [[half.x, half.z], [-half.x, half.z], [-half.x, -half.z], [half.x, -half.z]];
    corners.map(DVec2::from)
}

fn circle(radius: f64) -> impl Iterator<Item = [DVec2; 2]> {
    let corner = move |side: usize| DVec2::from_angle(TAU * side as f64 / SIDES as f64) * radius;
    (0..SIDES).map(move |side| [corner(side), corner(side + 1)])
}
