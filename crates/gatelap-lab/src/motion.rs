//! The part of a vehicle's state that pilots and judges see.

use gatelap::Racer;
use glam::{DMat3, DQuat, DVec3};

/// Where a vehicle is and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Where it is.
    pub position: DVec3,
    /// Metres a second.
    pub velocity: DVec3,
    /// The unit direction in which it faces.
    pub heading: DVec3,
    /// Radians a second that it turns to the right. A pilot who steers by the stick allows for it.
    pub turn: f64,
    /// Metres above the ground, for the rule `max_height`.
    pub height: f64,
    /// Whether it stands on something, for the rule `airborne`.
    pub is_grounded: bool,
    /// Whether it is getting nowhere. A pilot who pushes on for a while in vain then backs away.
    pub is_stalled: bool,
}

impl Motion {
    /// A vehicle that is slower than this, in metres a second, is stalled.
    pub const STALL_SPEED: f64 = 0.3;

    /// A vehicle on the ground that is not turning. Set the other fields where that is not so.
    ///
    /// The position is rounded to single precision, as an engine holds it, so that a game and a
    /// replay judge the same run.
    #[inline]
    pub fn new(position: DVec3, velocity: DVec3, heading: DVec3) -> Self {
        Self {
            position: position.as_vec3().as_dvec3(),
            velocity,
            heading,
            turn: 0.0,
            height: 0.0,
            is_grounded: true,
            is_stalled: velocity.length_squared() < Self::STALL_SPEED * Self::STALL_SPEED,
        }
    }

    /// The rotation that turns -Z to the heading, with no roll.
    pub fn rotation(&self) -> DQuat {
        let right = self.heading.cross(DVec3::Y).normalize_or(DVec3::X);
        DQuat::from_mat3(&DMat3::from_cols(right, right.cross(self.heading), -self.heading))
    }

    /// What an attempt is told.
    #[inline]
    pub fn racer<'a>(&self, mount: Option<&'a str>) -> Racer<'a> {
        Racer::from(self.position).riding(mount).at_height(self.height).on_ground(self.is_grounded)
    }
}
