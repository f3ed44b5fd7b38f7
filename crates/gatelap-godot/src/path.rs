//! Reads the line of a `Path3D` or a `Path2D`.
//!
//! Godot's own tessellation works in single precision and by angle, so it adds stray points to short
//! straight pieces, and its baked points miss the corners. The pieces are therefore divided here.

use gatelap::MAX_ROAD_POINTS;
use glam::{DAffine3, DVec3};
use godot::classes::{Curve2D, Curve3D, Path2D, Path3D};
use godot::prelude::*;

use crate::space::{Embedded, to_millimetre};

/// The line strays from the curve by at most this many metres, unless that takes too many points.
const TOLERANCE: f64 = 0.01;

/// The curve of a path of either dimension.
pub enum PathCurve {
    Solid(Gd<Curve3D>),
    Flat(Gd<Curve2D>),
}

/// A point of a curve. Its handles are offsets from it.
struct Knot {
    position: DVec3,
    handle_in: DVec3,
    handle_out: DVec3,
}

impl PathCurve {
    pub fn of(path: Gd<Node>) -> Option<Self> {
        match path.try_cast::<Path3D>() {
            Ok(path) => path.get_curve().map(Self::Solid),
            Err(path) => path.try_cast::<Path2D>().ok()?.get_curve().map(Self::Flat),
        }
    }

    pub fn resource(&self) -> Gd<Resource> {
        match self {
            Self::Solid(curve) => curve.clone().upcast(),
            Self::Flat(curve) => curve.clone().upcast(),
        }
    }

    /// Its line in `frame`, to the millimetre and within the core's limit. A piece with no handles
    /// gives only its two ends, and a closed curve ends with its first point.
    pub fn points(&self, frame: DAffine3) -> Vec<DVec3> {
        let pieces = self.pieces(frame);
        let Some(first) = pieces.first() else { return Vec::new() };
        let tolerance = tolerance_for(&pieces);
        let mut points = vec![first.from.map(to_millimetre)];
        for piece in &pieces {
            let parts = piece.parts(tolerance);
            for part in 1..=parts {
                points.push(piece.at(part as f64 / parts as f64).map(to_millimetre));
            }
        }
        points.dedup();
        thinned(points)
    }

    fn pieces(&self, frame: DAffine3) -> Vec<Piece> {
        let knots = self.knots();
        let mut pieces = Vec::with_capacity(knots.len());
        for pair in knots.windows(2) {
            pieces.push(Piece::between(&pair[0], &pair[1], frame));
        }
        let is_closed = matches!(self, Self::Solid(curve) if curve.is_closed());
        if is_closed && let [first, .., last] = knots.as_slice() {
            pieces.push(Piece::between(last, first, frame));
        }
        pieces
    }

    fn knots(&self) -> Vec<Knot> {
        let count = match self {
            Self::Solid(curve) => curve.get_point_count(),
            Self::Flat(curve) => curve.get_point_count(),
        };
        (0..count).map(|index| self.knot(index)).collect()
    }

    fn knot(&self, index: i32) -> Knot {
        match self {
            Self::Solid(curve) => Knot {
                position: curve.get_point_position(index).embed(),
                handle_in: curve.get_point_in(index).embed(),
                handle_out: curve.get_point_out(index).embed(),
            },
            Self::Flat(curve) => Knot {
                position: curve.get_point_position(index).embed(),
                handle_in: curve.get_point_in(index).embed(),
                handle_out: curve.get_point_out(index).embed(),
            },
        }
    }
}

/// A cubic Bézier curve. Its handles are places.
struct Piece {
    from: DVec3,
    first_handle: DVec3,
    second_handle: DVec3,
    to: DVec3,
}

impl Piece {
    fn between(from: &Knot, to: &Knot, frame: DAffine3) -> Self {
        Self {
            from: frame.transform_point3(from.position),
            first_handle: frame.transform_point3(from.position + from.handle_out),
            second_handle: frame.transform_point3(to.position + to.handle_in),
            to: frame.transform_point3(to.position),
        }
    }

    /// How many equal parts keep the line within `tolerance` of the curve, by Wang's formula.
    fn parts(&self, tolerance: f64) -> usize {
        if self.first_handle == self.from && self.second_handle == self.to {
            return 1;
        }
        let first_bend = self.from - 2.0 * self.first_handle + self.second_handle;
        let second_bend = self.first_handle - 2.0 * self.second_handle + self.to;
        let bend = first_bend.length().max(second_bend.length());
        if !bend.is_finite() {
            return 1;
        }
        let parts = (0.75 * bend / tolerance).sqrt().ceil() as usize;
        parts.clamp(1, MAX_ROAD_POINTS)
    }

    fn at(&self, fraction: f64) -> DVec3 {
        let left = 1.0 - fraction;
        self.from * left * left * left
            + self.first_handle * 3.0 * left * left * fraction
            + self.second_handle * 3.0 * left * fraction * fraction
            + self.to * fraction * fraction * fraction
    }
}

/// The finest tolerance that gives few enough points, or else one that divides no piece.
fn tolerance_for(pieces: &[Piece]) -> f64 {
    let mut tolerance = TOLERANCE;
    loop {
        let parts: usize = pieces.iter().map(|piece| piece.parts(tolerance)).sum();
        if parts < MAX_ROAD_POINTS || parts == pieces.len() {
            return tolerance;
        }
        tolerance *= 4.0;
    }
}

/// Drops points evenly until there are few enough. Both ends stay.
fn thinned(points: Vec<DVec3>) -> Vec<DVec3> {
    if points.len() <= MAX_ROAD_POINTS {
        return points;
    }
    let stride = (points.len() - 1) as f64 / (MAX_ROAD_POINTS - 1) as f64;
    (0..MAX_ROAD_POINTS).map(|kept| points[(kept as f64 * stride).round() as usize]).collect()
}
