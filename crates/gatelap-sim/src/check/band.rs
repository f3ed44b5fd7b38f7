//! A band of ground along a leg, and the pieces of terrain and of obstacles that lie in it.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{Obstacle, Terrain};

/// A regular polygon whose sides touch the unit circle, one of them at each end of each axis.
pub fn polygon(sides: usize) -> Vec<DVec2> {
    let radius = 1.0 / (PI / sides as f64).cos();
    (0..sides)
        .map(|side| DVec2::from_angle(TAU * (side as f64 + 0.5) / sides as f64) * radius)
        .collect()
}

/// A leg with a width, rounded at its ends: a convex polygon seen from above.
pub struct Band {
    from: DVec3,
    to: DVec3,
    corners: Vec<DVec2>,
}

impl Band {
    pub fn new(from: DVec3, to: DVec3, width: f64) -> Self {
        let ahead = (to - from).xz().normalize_or(DVec2::X);
        let corner = |unit: DVec2| {
            if unit.x > 0.0 { to } else { from }.xz() + ahead.rotate(unit) * (width / 2.0).max(1e-6)
        };
        Self {
            from,
            to,
            corners: polygon(if width > 0.0 { 32 } else { 4 }).into_iter().map(corner).collect(),
        }
    }

    pub fn corners(&self) -> &[DVec2] {
        &self.corners
    }

    /// The point of the leg that is over or beside a place; on an upright leg, the lowest.
    pub fn line_at(&self, place: DVec2) -> DVec3 {
        let way = (self.to - self.from).xz();
        match way.length_squared() {
            length if length < 1e-12 => self.from.with_y(self.from.y.min(self.to.y)),
            length => self
                .from
                .lerp(self.to, ((place - self.from.xz()).dot(way) / length).clamp(0.0, 1.0)),
        }
    }

    fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// Visits each corner of each piece of a triangle within the band, with the triangle's slope.
    /// Whatever is linear over a piece is greatest and least at these corners.
    pub fn visit_ground(&self, terrain: &Terrain, mut visit: impl FnMut(DVec3, f64)) {
        let (mut piece, mut spare) = (Vec::new(), Vec::new());
        let row_of = |place: &DVec2| terrain.locate(*place).1;
        let rows = self.corners.iter().map(row_of);
        for row in rows.clone().min().unwrap_or(0)..=rows.max().unwrap_or(0) {
            piece.clear();
            piece.extend(self.corners.iter().map(|corner| corner.extend(0.0).xzy()));
            let (near, far) = (terrain.vertex(0, row).z, terrain.vertex(0, row + 1).z);
            clip(&mut piece, &mut spare, |place| place.y - near);
            clip(&mut piece, &mut spare, |place| far - place.y);
            let columns = piece.iter().map(|corner| terrain.locate(corner.xz()).0);
            let Some((first, last)) = columns.clone().min().zip(columns.max()) else { continue };
            for triangle in (first..=last).flat_map(|column| terrain.triangles(column, row)) {
                piece.clear();
                piece.extend(triangle);
                for (a, b) in self.sides() {
                    clip(&mut piece, &mut spare, |place| (b - a).perp_dot(place - a));
                }
                let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
                piece
                    .iter()
                    .for_each(|&corner| visit(corner, normal.xz().length() / normal.y.abs()));
            }
        }
    }

    /// Where the leg comes nearest to an obstacle, seen from above, and how near.
    pub fn nearest(&self, obstacle: &Obstacle) -> (f64, DVec3) {
        let fraction = self.fraction_nearest(obstacle);
        (self.distance(obstacle, fraction), self.from.lerp(self.to, fraction))
    }

    /// The lowest point of the leg that is within `reach` of an obstacle, seen from above.
    pub fn lowest_over(&self, obstacle: &Obstacle, reach: f64) -> Option<DVec3> {
        let mut inside = Some(self.fraction_nearest(obstacle))
            .filter(|&it| self.distance(obstacle, it) <= reach)?;
        let mut outside = if self.from.y < self.to.y { 0.0 } else { 1.0 };
        for _ in 0..48 {
            let middle = (inside + outside) / 2.0;
            *if self.distance(obstacle, middle) <= reach { &mut inside } else { &mut outside } =
                middle;
        }
        Some(self.from.lerp(self.to, inside))
    }

    pub fn may_come_within(&self, obstacle: &Obstacle, reach: f64) -> bool {
        self.line_at(obstacle.centre).xz().distance_squared(obstacle.centre)
            <= (obstacle.reach() + reach).powi(2)
    }

    fn distance(&self, obstacle: &Obstacle, fraction: f64) -> f64 {
        obstacle.distance(self.from.lerp(self.to, fraction).xz()).0
    }

    /// The distance to a convex shape falls and then rises along a line, so thirds home in on its least.
    fn fraction_nearest(&self, obstacle: &Obstacle) -> f64 {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..56 {
            let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
            (low, high) = if self.distance(obstacle, a) < self.distance(obstacle, b) {
                (low, b)
            } else {
                (a, high)
            };
        }
        (low + high) / 2.0
    }
}

/// Keeps the part of a convex polygon where `inside` is not negative.
fn clip(piece: &mut Vec<DVec3>, spare: &mut Vec<DVec3>, inside: impl Fn(DVec2) -> f64) {
    if piece.iter().all(|corner| inside(corner.xz()) >= 0.0) {
        return;
    }
    spare.clear();
    for (&a, &b) in piece.iter().zip(piece.iter().cycle().skip(1)) {
        let (at_a, at_b) = (inside(a.xz()), inside(b.xz()));
        spare.extend((at_a >= 0.0).then_some(a));
        spare.extend(((at_a >= 0.0) != (at_b >= 0.0)).then(|| a.lerp(b, at_a / (at_a - at_b))));
    }
    std::mem::swap(piece, spare);
}
