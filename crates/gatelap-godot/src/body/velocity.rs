//! A racer's velocity and the ground beneath it, in the world's axes and in metres.

use glam::DVec3;
use godot::classes::{
    CharacterBody2D, CharacterBody3D, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D,
    PhysicsServer3D, RigidBody2D, RigidBody3D, character_body_2d, character_body_3d,
    physics_server_2d, physics_server_3d,
};
use godot::prelude::*;

use crate::space::{Embedded, Spatial};

/// A racer's node, by how it is moved.
pub enum Body {
    Character3D(Gd<CharacterBody3D>),
    Character2D(Gd<CharacterBody2D>),
    Rigid3D(Gd<RigidBody3D>),
    Rigid2D(Gd<RigidBody2D>),
    /// It has no velocity that the engine knows of.
    Other,
}

impl Body {
    pub fn of(racer: &Spatial) -> Self {
        let Some(node) = racer.node() else { return Self::Other };
        if let Ok(body) = node.clone().try_cast() {
            Self::Character3D(body)
        } else if let Ok(body) = node.clone().try_cast() {
            Self::Character2D(body)
        } else if let Ok(body) = node.clone().try_cast() {
            Self::Rigid3D(body)
        } else if let Ok(body) = node.try_cast() {
            Self::Rigid2D(body)
        } else {
            Self::Other
        }
    }

    /// Whether the physics engine moves it.
    pub fn is_simulated(&self) -> bool {
        match self {
            Self::Rigid3D(body) => !body.is_freeze_enabled(),
            Self::Rigid2D(body) => !body.is_freeze_enabled(),
            _ => false,
        }
    }

    /// A rigid body's node does not know of this tick's impulses, such as its wheels', so the server is asked.
    pub fn velocity(&self) -> DVec3 {
        match self {
            Self::Character3D(body) => body.get_velocity().embed(),
            Self::Character2D(body) => body.get_velocity().embed(),
            Self::Rigid3D(body) => {
                let state = physics_server_3d::BodyState::LINEAR_VELOCITY;
                let velocity = PhysicsServer3D::singleton().body_get_state(body.get_rid(), state);
                velocity.try_to::<Vector3>().unwrap_or_default().embed()
            }
            Self::Rigid2D(body) => {
                let state = physics_server_2d::BodyState::LINEAR_VELOCITY;
                let velocity = PhysicsServer2D::singleton().body_get_state(body.get_rid(), state);
                velocity.try_to::<Vector2>().unwrap_or_default().embed()
            }
            Self::Other => DVec3::ZERO,
        }
    }

    /// Sets the velocity of a body that has just been moved, and stops it spinning.
    pub fn set_velocity(&mut self, velocity: DVec3) {
        match self {
            Self::Character3D(body) => body.set_velocity(Embedded::extract(velocity)),
            Self::Character2D(body) => body.set_velocity(Embedded::extract(velocity)),
            Self::Rigid3D(body) => {
                body.set_linear_velocity(Embedded::extract(velocity));
                body.set_angular_velocity(Vector3::ZERO);
                body.force_update_transform();
            }
            Self::Rigid2D(body) => {
                body.set_linear_velocity(Embedded::extract(velocity));
                body.set_angular_velocity(0.0);
                body.force_update_transform();
            }
            Self::Other => {}
        }
    }

    /// The way that it falls, if it is a body that can.
    pub fn down(&self) -> Option<DVec3> {
        let down = match self {
            Self::Character3D(body)
                if body.get_motion_mode() == character_body_3d::MotionMode::GROUNDED =>
            {
                -body.get_up_direction().embed()
            }
            Self::Character2D(body)
                if body.get_motion_mode() == character_body_2d::MotionMode::GROUNDED =>
            {
                -body.get_up_direction().embed()
            }
            // A body that is disabled has no state, and the node's own method prints an error then.
            Self::Rigid3D(body) if self.is_simulated() => {
                let state = PhysicsServer3D::singleton().body_get_direct_state(body.get_rid())?;
                state.get_total_gravity().embed()
            }
            Self::Rigid2D(body) if self.is_simulated() => {
                let state = PhysicsServer2D::singleton().body_get_direct_state(body.get_rid())?;
                state.get_total_gravity().embed()
            }
            _ => return None,
        };
        down.try_normalize()
    }

    /// How far a character's last `move_and_slide()` took it.
    pub fn last_slide(&self) -> Option<DVec3> {
        match self {
            Self::Character3D(body) => Some(body.get_position_delta().embed()),
            Self::Character2D(body) => Some(body.get_position_delta().embed()),
            _ => None,
        }
    }

    /// Only a character knows.
    pub fn is_on_floor(&self) -> Option<bool> {
        match self {
            Self::Character3D(body) => Some(body.is_on_floor()),
            Self::Character2D(body) => Some(body.is_on_floor()),
            _ => None,
        }
    }

    /// Whether it is a character that stands on a floor or is dropping toward one. A character's
    /// gravity is in its script, so this is the only sign that it has any.
    pub fn shows_weight(&self) -> bool {
        let Some(is_on_floor) = self.is_on_floor() else { return false };
        is_on_floor || self.down().is_some_and(|down| self.velocity().dot(down) > 0.0)
    }

    /// Tells a character that has been lowered onto a floor that it stands on one.
    pub fn find_floor(&mut self) {
        match self {
            Self::Character3D(body) => body.apply_floor_snap(),
            Self::Character2D(body) => body.apply_floor_snap(),
            _ => {}
        }
    }
}

/// How far the racer can go along `way` before it touches something. There is none if it touches nothing.
pub fn room_along(racer: &Spatial, way: DVec3) -> Option<f64> {
    let travel = match racer.clone() {
        Spatial::Solid(node) => {
            let mut body = node.try_cast::<PhysicsBody3D>().ok()?;
            let hit = body.move_and_collide_ex(Embedded::extract(way)).test_only(true).done()?;
            hit.get_travel().embed()
        }
        Spatial::Flat(node) => {
            let mut body = node.try_cast::<PhysicsBody2D>().ok()?;
            let hit = body.move_and_collide_ex(Embedded::extract(way)).test_only(true).done()?;
            hit.get_travel().embed()
        }
    };
    Some(travel.dot(way.normalize_or_zero()))
}
