//! Tells which 2D shapes are one-way, by moving a small body at them. The server has no getter for it.

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{CircleShape2D, PhysicsServer2D, PhysicsTestMotionParameters2D};
use godot::prelude::*;

/// In pixels.
const RADIUS: f32 = 0.5;
const RUN_UP: f32 = 3.0;

pub struct Feeler {
    body: Rid,
    _shape: Gd<CircleShape2D>,
}

impl Feeler {
    pub fn new(space: Rid, mask: u32) -> Self {
        let mut shape = CircleShape2D::new_gd();
        shape.set_radius(RADIUS);
        let mut server = PhysicsServer2D::singleton();
        let body = server.body_create();
        server.body_set_mode(body, BodyMode::KINEMATIC);
        server.body_set_collision_layer(body, 0);
        server.body_set_collision_mask(body, mask);
        server.body_add_shape(body, shape.get_rid());
        server.body_set_space(body, space);
        Self { body, _shape: shape }
    }

    /// Whether nothing stops it on the way from below the middle of those corners to their top.
    pub fn passes_up_through(&self, corners: impl Iterator<Item = Vector2>) -> bool {
        let bounds = corners.map(|corner| Rect2::new(corner, Vector2::ZERO)).reduce(Rect2::merge);
        let Some(bounds) = bounds else { return false };
        let below = Vector2::new(bounds.center().x, bounds.end().y + RUN_UP);
        let mut motion = PhysicsTestMotionParameters2D::new_gd();
        motion.set_from(Transform2D::IDENTITY.translated(below));
        motion.set_motion(Vector2::UP * (bounds.size.y + 2.0 * RUN_UP));
        motion.set_recovery_as_collision_enabled(true);
        !PhysicsServer2D::singleton().body_test_motion(self.body, &motion)
    }
}

impl Drop for Feeler {
    fn drop(&mut self) {
        PhysicsServer2D::singleton().free_rid(self.body);
    }
}
