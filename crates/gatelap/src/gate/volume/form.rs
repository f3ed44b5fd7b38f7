//! The shapes that a volume is made of.

use glam::{DVec2, DVec3};

use super::MAX_SOLID_POINTS;

/// The largest size or offset in a solid, in metres. It keeps a hull's whole-number sums in range.
pub(super) const LARGEST: f64 = 1e6;
/// A half-space is drawn as a square that reaches this many metres to each side.
pub(super) const HALF_SPACE_SHOWN: f64 = 4.0;

/// The shape of one solid, about its own origin and with its own Y up. Sizes are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// A box. One side may be zero, which makes it a sheet.
    Box {
        /// Its full length along each axis.
        size: DVec3,
    },
    /// A ball.
    Sphere {
        /// From the middle to the surface.
        radius: f64,
    },
    /// A cylinder along Y with round ends.
    Capsule {
        /// From the axis to the surface.
        radius: f64,
        /// From tip to tip, so at least twice the radius.
        height: f64,
    },
    /// A cylinder along Y with flat ends.
    Cylinder {
        /// From the axis to the surface.
        radius: f64,
        /// From end to end.
        height: f64,
    },
    /// The smallest convex solid that holds some points.
    Hull {
        /// They are taken to the millimetre, and may come in any order.
        points: Vec<DVec3>,
    },
    /// A level polygon, convex or not, with upright walls.
    Polygon {
        /// The x and z of each corner, in order round it.
        points: Vec<DVec2>,
        /// From bottom to top.
        height: f64,
    },
    /// Everything at or below y = 0, without end.
    HalfSpace,
}

impl Form {
    /// `box`, `sphere`, `capsule`, `cylinder`, `hull`, `polygon` or `half_space`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Box { .. } => "box",
            Self::Sphere { .. } => "sphere",
            Self::Capsule { .. } => "capsule",
            Self::Cylinder { .. } => "cylinder",
            Self::Hull { .. } => "hull",
            Self::Polygon { .. } => "polygon",
            Self::HalfSpace => "half_space",
        }
    }

    /// Every length that describes it.
    pub(crate) fn lengths(&self) -> Vec<f64> {
        match self {
            Self::Box { size } => size.to_array().to_vec(),
            Self::Sphere { radius } => vec![*radius],
            Self::Capsule { radius, height } | Self::Cylinder { radius, height } => {
                vec![*radius, *height]
            }
            Self::Hull { points } => points.iter().flat_map(DVec3::to_array).collect(),
            Self::Polygon { points, height } => {
                points.iter().flat_map(DVec2::to_array).chain([*height]).collect()
            }
            Self::HalfSpace => Vec::new(),
        }
    }

    /// The same form with each of its lengths changed.
    pub(super) fn with_lengths(self, change: impl Fn(f64) -> f64) -> Self {
        match self {
            Self::Box { size } => Self::Box { size: size.map(change) },
            Self::Sphere { radius } => Self::Sphere { radius: change(radius) },
            Self::Capsule { radius, height } => {
                let radius = change(radius);
                // Rounding must not leave it shorter than its two ends.
                Self::Capsule { radius, height: change(height).max(2.0 * radius) }
            }
            Self::Cylinder { radius, height } => {
                Self::Cylinder { radius: change(radius), height: change(height) }
            }
            Self::Hull { points } => {
                Self::Hull { points: points.iter().map(|point| point.map(&change)).collect() }
            }
            Self::Polygon { points, height } => Self::Polygon {
                points: points.iter().map(|point| point.map(&change)).collect(),
                height: change(height),
            },
            Self::HalfSpace => Self::HalfSpace,
        }
    }

    /// What is wrong with it, if anything is.
    pub(super) fn fault(&self) -> Option<String> {
        let name = self.name();
        if !self.lengths().iter().all(|length| length.abs() <= LARGEST) {
            return Some(format!("a {name}'s sizes must be numbers of metres, up to {LARGEST}"));
        }
        let need = match *self {
            Self::Box { size } if size.min_element() < 0.0 || zeros_in(size) > 1 => {
                "a size above zero, of which one side may be zero"
            }
            Self::Sphere { radius } if radius <= 0.0 => "a radius above zero",
            Self::Capsule { radius, height } if radius <= 0.0 || height < 2.0 * radius => {
                "a radius above zero, and a height of at least twice that"
            }
            Self::Cylinder { radius, height } if radius <= 0.0 || height <= 0.0 => {
                "a radius and a height above zero"
            }
            Self::Hull { ref points } if !(4..=MAX_SOLID_POINTS).contains(&points.len()) => {
                &format!("from 4 to {MAX_SOLID_POINTS} points")
            }
            Self::Polygon { ref points, .. } if !(3..=MAX_SOLID_POINTS).contains(&points.len()) => {
                &format!("from 3 to {MAX_SOLID_POINTS} points")
            }
            Self::Polygon { height, .. } if height <= 0.0 => "a height above zero",
            _ => return None,
        };
        Some(format!("a {name} needs {need}"))
    }

    /// Points whose convex hull holds it, or for a half-space, the part that is drawn.
    pub(super) fn corners(&self) -> Vec<DVec3> {
        let half = match *self {
            Self::Hull { ref points } => return points.clone(),
            Self::Polygon { ref points, height } => {
                let ends = |point: &DVec2| [-0.5, 0.5].map(|end| at_height(*point, end * height));
                return points.iter().flat_map(ends).collect();
            }
            Self::Box { size } => size / 2.0,
            Self::Sphere { radius } => DVec3::splat(radius),
            Self::Capsule { radius, height } | Self::Cylinder { radius, height } => {
                DVec3::new(radius, height / 2.0, radius)
            }
            Self::HalfSpace => DVec3::splat(HALF_SPACE_SHOWN).with_y(0.0),
        };
        let mut corners = Vec::with_capacity(8);
        for x in [-half.x, half.x] {
            for y in [-half.y, half.y] {
                corners.extend([DVec3::new(x, y, -half.z), DVec3::new(x, y, half.z)]);
            }
        }
        corners
    }
}

/// A polygon's corner, in space.
pub(super) fn at_height(point: DVec2, height: f64) -> DVec3 {
    DVec3::new(point.x, height, point.y)
}

fn zeros_in(size: DVec3) -> usize {
    size.to_array().iter().filter(|&&side| side == 0.0).count()
}
