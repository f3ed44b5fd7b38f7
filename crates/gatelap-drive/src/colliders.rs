//! A level's colliders, in the few forms that a map is made from.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// A round shape has this many sides.
const SIDES: usize = 12;
/// How far a boundary with no end is taken to reach, in metres.
const BOUNDLESS: f64 = 5000.0;
/// A larger heightmap is thinned to about this many rows.
const MOST_ROWS: usize = 600;

/// One collision shape, in metres in the world's space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Collider {
    /// The convex hull of some points.
    Convex(Vec<Vec3>),
    /// Triangles, with three points each.
    Triangles(Vec<Vec3>),
    /// The edges of a 2D shape, with two points each, in the plane where Y is 0.
    Edges(Vec<Vec3>),
    /// The same for a 2D platform that can be jumped through from below.
    Ledge(Vec<Vec3>),
}

fn placed(pose: DAffine3, points: impl IntoIterator<Item = DVec3>) -> Vec<Vec3> {
    points.into_iter().map(|point| pose.transform_point3(point).as_vec3()).collect()
}

fn circle(radius: f64, height: f64) -> impl Iterator<Item = DVec3> {
    (0..SIDES).map(move |side| {
        let (sine, cosine) = (side as f64 * TAU / SIDES as f64).sin_cos();
        DVec3::new(cosine * radius, height, sine * radius)
    })
}

impl Collider {
    /// The hull of those points.
    pub fn convex(pose: DAffine3, points: impl IntoIterator<Item = DVec3>) -> Self {
        Self::Convex(placed(pose, points))
    }

    /// Triangles, with three points each.
    pub fn triangles(pose: DAffine3, points: impl IntoIterator<Item = DVec3>) -> Self {
        Self::Triangles(placed(pose, points))
    }

    /// A box that reaches `half` from its middle.
    pub fn cuboid(pose: DAffine3, half: DVec3) -> Self {
        let sign = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 };
        let corner = |index| half * DVec3::new(sign(index, 0), sign(index, 1), sign(index, 2));
        Self::convex(pose, (0..8).map(corner))
    }

    /// An upright cylinder.
    pub fn cylinder(pose: DAffine3, radius: f64, height: f64) -> Self {
        Self::convex(pose, circle(radius, -height / 2.0).chain(circle(radius, height / 2.0)))
    }

    /// An upright capsule. It is a sphere if its height is twice its radius.
    pub fn capsule(pose: DAffine3, radius: f64, height: f64) -> Self {
        let straight = (height / 2.0 - radius).max(0.0);
        let mut points = Vec::new();
        for side in [-1.0, 1.0] {
            for degrees in [0.0, 35.0, 70.0] {
                let (sine, cosine) = f64::to_radians(degrees).sin_cos();
                points.extend(circle(radius * cosine, side * (straight + radius * sine)));
            }
            points.push(DVec3::Y * side * (straight + radius));
        }
        Self::convex(pose, points)
    }

    /// The plane with that normal, at that distance from the origin.
    pub fn boundary(pose: DAffine3, normal: DVec3, distance: f64) -> Self {
        let (across, along) = normal.normalize_or(DVec3::Y).any_orthonormal_pair();
        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let corner = |(a, b): (f64, f64)| normal * distance + (across * a + along * b) * BOUNDLESS;
        Self::triangles(pose, corners.map(corner))
    }

    /// A grid of heights about the origin, one unit apart. A height that is not a number is a hole.
    pub fn heightmap(pose: DAffine3, columns: usize, heights: &[f32]) -> Self {
        let rows = heights.len() / columns.max(1);
        let stride = rows.max(columns).div_ceil(MOST_ROWS).max(1);
        let middle = DVec3::new(columns as f64 - 1.0, 0.0, rows as f64 - 1.0) / 2.0;
        let point = |column: usize, row: usize| {
            let column = column.min(columns - 1);
            let row = row.min(rows - 1);
            DVec3::new(column as f64, heights[row * columns + column].into(), row as f64) - middle
        };
        let mut points = Vec::new();
        for row in (0..rows.saturating_sub(1)).step_by(stride) {
            for column in (0..columns.saturating_sub(1)).step_by(stride) {
                let square = [(0, 0), (1, 0), (0, 1), (1, 0), (1, 1), (0, 1)]
                    .map(|(across, down)| point(column + across * stride, row + down * stride));
                if square.iter().all(|corner| corner.is_finite()) {
                    points.extend(square);
                }
            }
        }
        Self::triangles(pose, points)
    }
}
