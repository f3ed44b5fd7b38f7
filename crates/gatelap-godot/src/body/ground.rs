//! Looks for ground under a place, as a racer's body would meet it.

use glam::DVec3;
use godot::classes::{
    CollisionObject2D, CollisionObject3D, Engine, PhysicsDirectSpaceState2D,
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D,
    ProjectSettings,
};
use godot::prelude::*;

use crate::space::{Dimension, Embedded, Spatial};

/// A ray starts this many metres above its place, since a racer's origin may be at its feet.
const LIFT: f64 = 0.25;

/// It works in the world's axes and in metres.
pub struct GroundProbe {
    body: Spatial,
    own_bodies: Array<Rid>,
    pub down: DVec3,
}

impl GroundProbe {
    /// `body` has to be in the tree. Nothing in `own_bodies` is taken for ground.
    pub fn new(body: &Spatial, own_bodies: &[Gd<Node>], down: DVec3) -> Self {
        Self {
            body: body.clone(),
            own_bodies: own_bodies.iter().filter_map(rid_of).collect(),
            down,
        }
    }

    /// Physics that runs on a thread of its own answers only during a tick.
    pub fn can_look(dimension: Dimension) -> bool {
        let setting = match dimension {
            Dimension::Solid => "physics/3d/run_on_separate_thread",
            Dimension::Flat => "physics/2d/run_on_separate_thread",
        };
        Engine::singleton().is_in_physics_frame()
            || !ProjectSettings::singleton().get_setting(setting).booleanize()
    }

    /// Whether there is ground at most `depth` below the place.
    pub fn finds_ground(&self, place: DVec3, depth: f64) -> bool {
        self.is_blocked(place - self.down * LIFT, place + self.down * depth).unwrap_or(false)
    }

    /// How many of the places that are `margin` to each side have such ground.
    pub fn sides_with_ground(&self, place: DVec3, margin: f64, depth: f64) -> usize {
        let mut sides = Vec::new();
        if self.body.dimension() == Dimension::Flat {
            sides.push(self.down.cross(DVec3::Y));
        } else {
            sides.extend(<[DVec3; 2]>::from(self.down.any_orthonormal_pair()));
        }
        let mut count = 0;
        for side in sides {
            for offset in [side * margin, -side * margin] {
                count += usize::from(self.finds_ground(place + offset, depth));
            }
        }
        count
    }

    fn is_blocked(&self, from: DVec3, to: DVec3) -> Option<bool> {
        let hit = match self.body.clone() {
            Spatial::Solid(node) => {
                let body = node.try_cast::<CollisionObject3D>().ok()?;
                let mut ray = PhysicsRayQueryParameters3D::new_gd();
                ray.set_from(Embedded::extract(from));
                ray.set_to(Embedded::extract(to));
                ray.set_collision_mask(body.get_collision_mask());
                ray.set_exclude(&self.own_bodies);
                let mut space: Gd<PhysicsDirectSpaceState3D> = space_of(&*body.get_world_3d()?)?;
                space.intersect_ray(&ray)
            }
            Spatial::Flat(node) => {
                let body = node.try_cast::<CollisionObject2D>().ok()?;
                let mut ray = PhysicsRayQueryParameters2D::new_gd();
                ray.set_from(Embedded::extract(from));
                ray.set_to(Embedded::extract(to));
                ray.set_collision_mask(body.get_collision_mask());
                ray.set_exclude(&self.own_bodies);
                let mut space: Gd<PhysicsDirectSpaceState2D> = space_of(&*body.get_world_2d()?)?;
                space.intersect_ray(&ray)
            }
        };
        Some(!hit.is_empty())
    }
}

/// Goes by the property, since a Godot without that kind of physics lacks its getter, and the
/// bindings would look for that at load.
fn space_of<Space: FromGodot>(world: &Resource) -> Option<Space> {
    world.get("direct_space_state").try_to().ok()
}

fn rid_of(node: &Gd<Node>) -> Option<Rid> {
    match node.clone().try_cast::<CollisionObject3D>() {
        Ok(body) => Some(body.get_rid()),
        Err(node) => Some(node.try_cast::<CollisionObject2D>().ok()?.get_rid()),
    }
}
