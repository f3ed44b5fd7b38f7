//! Things that stand on the ground: upright cylinders and boxes.

use glam::DVec2;

/// An obstacle seen from above.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Footprint {
    /// A circle of this radius.
    Round(f64),
    /// A rectangle.
    Box {
        /// Half its size along `axis`, and across it.
        half: DVec2,
        /// A unit direction.
        axis: DVec2,
    },
}

/// What an obstacle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObstacleKind {
    /// A trunk or a crown.
    Tree,
    /// A house or the like.
    Building,
    /// A boulder.
    Rock,
    /// A floor that can be walked on, such as a pier.
    Deck,
}

impl ObstacleKind {
    /// The kind in a sentence: `a tree`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tree => "a tree",
            Self::Building => "a building",
            Self::Rock => "a rock",
            Self::Deck => "a deck",
        }
    }
}

/// Something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// What it is.
    pub kind: ObstacleKind,
    /// Its x and z.
    pub centre: DVec2,
    /// Its shape from above.
    pub footprint: Footprint,
    /// The height of its underside.
    pub bottom: f64,
    /// The height of its top.
    pub top: f64,
}

impl Obstacle {
    /// The radius of a circle that holds it.
    pub fn reach(&self) -> f64 {
        match self.footprint {
            Footprint::Round(radius) => radius,
            Footprint::Box { half, .. } => half.length(),
        }
    }

    /// How far a place is outside it, negative inside, and the unit direction that leads out.
    #[inline]
    pub fn distance(&self, place: DVec2) -> (f64, DVec2) {
        let offset = place - self.centre;
        match self.footprint {
            Footprint::Round(radius) => (offset.length() - radius, offset.normalize_or(DVec2::X)),
            Footprint::Box { half, axis } => {
                let local = DVec2::new(offset.dot(axis), offset.dot(axis.perp()));
                let excess = local.abs() - half;
                let outside = excess.max(DVec2::ZERO);
                let nearest_side = if excess.x > excess.y { DVec2::X } else { DVec2::Y };
                let way = outside.normalize_or(nearest_side) * local.signum();
                (outside.length() + excess.max_element().min(0.0), axis.rotate(way))
            }
        }
    }
}
