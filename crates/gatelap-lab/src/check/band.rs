//! A band of ground along a leg, and the pieces of terrain and of obstacles that lie in it.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::world::{Obstacle, Terrain};

/// The sides of the polygon that stands for a band's two round ends.
const ROUND_SIDES: usize = 32;
/// A band with no width is a rectangle of this half width, so that it still has an inside.
const LEAST_HALF_WIDTH: f64 = 1e-6;
/// A leg whose level length squared is less than this is upright.
const UPRIGHT: f64 = 1e-12;
/// How often an interval along a leg is cut in half, or by a third, to home in on a point.
const HALVINGS: usize = 48;
const THIRDINGS: usize = 56;

/// A leg with a width, rounded at its ends: a convex polygon seen from above.
pub struct Band {
    from: DVec3,
    to: DVec3,
    corners: Vec<DVec2>,
}

impl Band {
    pub fn new(from: DVec3, to: DVec3, width: f64) -> Self {
        let ahead = (to - from).xz().normalize_or(DVec2::X);
        let half_width = (width / 2.0).max(LEAST_HALF_WIDTH);
        let sides = if width > 0.0 { ROUND_SIDES } else { 4 };
        // The polygon's sides touch the circle, so that it leaves none of the band out.
        let radius = 1.0 / (PI / sides as f64).cos();
        let mut corners = Vec::with_capacity(sides);
        for side in 0..sides {
            let corner = DVec2::from_angle(TAU * (side as f64 + 0.5) / sides as f64) * radius;
            let end = if corner.x > 0.0 { to } else { from };
            corners.push(end.xz() + ahead.rotate(corner) * half_width);
        }
        Self { from, to, corners }
    }

    pub fn corners(&self) -> &[DVec2] {
        &self.corners
    }

    /// The point of the leg that is over or beside a place; on an upright leg, the lowest.
    pub fn line_at(&self, place: DVec2) -> DVec3 {
        let way = (self.to - self.from).xz();
        if way.length_squared() < UPRIGHT {
            return self.from.with_y(self.from.y.min(self.to.y));
        }
        let fraction = (place - self.from.xz()).dot(way) / way.length_squared();
        self.from.lerp(self.to, fraction.clamp(0.0, 1.0))
    }

    /// Visits each corner of each piece of a triangle within the band, with the triangle's slope.
    /// Whatever is linear over a piece is greatest and least at these corners.
    pub fn visit_ground(&self, terrain: &Terrain, mut visit: impl FnMut(DVec3, f64)) {
        let rows = self.corners.iter().map(|&corner| terrain.row_at(corner));
        let Some((first_row, last_row)) = least_and_most(rows) else { return };
        let mut piece = Piece::default();
        for row in first_row..=last_row {
            let near = terrain.vertex(0, row).z;
            let far = terrain.vertex(0, row + 1).z;
            piece.reset(self.corners.iter().map(|corner| DVec3::new(corner.x, 0.0, corner.y)));
            piece.clip(|place| place.y - near);
            piece.clip(|place| far - place.y);
            let columns = piece.corners.iter().map(|corner| terrain.column_at(corner.xz()));
            let Some((first_column, last_column)) = least_and_most(columns) else { continue };
            for column in first_column..=last_column {
                for triangle in terrain.triangles(column, row) {
                    piece.reset(triangle);
                    self.clip_to_sides(&mut piece);
                    let slope = slope_of(triangle);
                    for &corner in &piece.corners {
                        visit(corner, slope);
                    }
                }
            }
        }
    }

    fn clip_to_sides(&self, piece: &mut Piece) {
        let ends = self.corners.iter().cycle().skip(1);
        for (&from, &to) in self.corners.iter().zip(ends) {
            piece.clip(|place| (to - from).perp_dot(place - from));
        }
    }

    /// How near the leg comes to an obstacle, seen from above, and where.
    pub fn nearest(&self, obstacle: &Obstacle) -> (f64, DVec3) {
        let fraction = self.fraction_nearest(obstacle);
        (self.distance(obstacle, fraction), self.from.lerp(self.to, fraction))
    }

    /// The lowest point of the leg that is within `reach` of an obstacle, seen from above.
    pub fn lowest_over(&self, obstacle: &Obstacle, reach: f64) -> Option<DVec3> {
        let mut inside = self.fraction_nearest(obstacle);
        if self.distance(obstacle, inside) > reach {
            return None;
        }
        let mut outside = if self.from.y < self.to.y { 0.0 } else { 1.0 };
        for _ in 0..HALVINGS {
            let middle = (inside + outside) / 2.0;
            if self.distance(obstacle, middle) <= reach {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        Some(self.from.lerp(self.to, inside))
    }

    /// A quick test that is true of every obstacle within `reach` of the leg, and of a few more.
    pub fn may_come_within(&self, obstacle: &Obstacle, reach: f64) -> bool {
        let beside = self.line_at(obstacle.centre).xz();
        beside.distance_squared(obstacle.centre) <= (obstacle.reach() + reach).powi(2)
    }

    fn distance(&self, obstacle: &Obstacle, fraction: f64) -> f64 {
        let (distance, _) = obstacle.distance(self.from.lerp(self.to, fraction).xz());
        distance
    }

    /// The distance to a convex shape falls and then rises along a line, so thirds find its least.
    fn fraction_nearest(&self, obstacle: &Obstacle) -> f64 {
        let mut low = 0.0;
        let mut high = 1.0;
        for _ in 0..THIRDINGS {
            let earlier = low + (high - low) / 3.0;
            let later = high - (high - low) / 3.0;
            if self.distance(obstacle, earlier) < self.distance(obstacle, later) {
                high = later;
            } else {
                low = earlier;
            }
        }
        (low + high) / 2.0
    }
}

fn least_and_most(values: impl Iterator<Item = usize> + Clone) -> Option<(usize, usize)> {
    Some((values.clone().min()?, values.max()?))
}

/// Rise over run.
fn slope_of(triangle: [DVec3; 3]) -> f64 {
    let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
    normal.xz().length() / normal.y.abs()
}

/// A convex polygon that is being cut down. It keeps its buffers from one use to the next.
#[derive(Default)]
struct Piece {
    corners: Vec<DVec3>,
    spare: Vec<DVec3>,
}

impl Piece {
    fn reset(&mut self, corners: impl IntoIterator<Item = DVec3>) {
        self.corners.clear();
        self.corners.extend(corners);
    }

    /// Keeps the part where `inside`, which is given x and z, is not negative.
    fn clip(&mut self, inside: impl Fn(DVec2) -> f64) {
        if self.corners.iter().all(|corner| inside(corner.xz()) >= 0.0) {
            return;
        }
        self.spare.clear();
        let ends = self.corners.iter().cycle().skip(1);
        for (&from, &to) in self.corners.iter().zip(ends) {
            let at_from = inside(from.xz());
            let at_to = inside(to.xz());
            if at_from >= 0.0 {
                self.spare.push(from);
            }
            if (at_from >= 0.0) != (at_to >= 0.0) {
                self.spare.push(from.lerp(to, at_from / (at_from - at_to)));
            }
        }
        std::mem::swap(&mut self.corners, &mut self.spare);
    }
}
