//! Keeps a racer on its grid.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::place::{Placement, Stance};
use super::velocity::{Body, room_along};
use crate::space::{Spatial, rotation_of};

/// A held racer drops onto ground that is at most this many metres below it. Over a longer drop it hangs.
const LONGEST_DROP: f64 = 2.0;
/// How many metres the springs of a held vehicle may lift it.
const HIGHEST_LIFT: f64 = 0.5;
/// The metres per second at which a character is lowered, since its own gravity is switched off.
const LOWERING_SPEED: f64 = 4.0;

pub struct Hold {
    /// In the course's space, so that the grid moves with the trial.
    grid: DAffine3,
    stance: Stance,
    /// How many metres the racer has settled below the grid.
    depth: f64,
    down: DVec3,
    /// It is a character that has been lowered onto the floor.
    has_landed: bool,
}

impl Hold {
    /// Holds the racer where it is.
    pub fn new(racer: &Spatial, to_course: DAffine3) -> Self {
        Self {
            grid: to_course * racer.pose(),
            stance: Stance::of(racer),
            depth: 0.0,
            down: DVec3::ZERO,
            has_landed: false,
        }
    }

    pub fn shows_weight(racer: &Spatial) -> bool {
        Body::of(racer).shows_weight()
    }

    /// How many metres the racer is from where it is held.
    pub fn drift(&self, racer: &Spatial, to_world: DAffine3) -> f64 {
        racer.position().distance(self.placement(to_world).pose.translation + self.settling())
    }

    /// How far the racer has settled from its grid.
    pub fn settling(&self) -> DVec3 {
        self.down * self.depth
    }

    /// Undoes every move of the racer since the last call. It asks nothing of the physics world.
    pub fn pin(&self, racer: &Spatial, to_world: DAffine3) {
        self.pin_beside(racer, to_world, self.settling());
    }

    /// The same for a part that goes with another, which has settled that far.
    pub fn pin_beside(&self, racer: &Spatial, to_world: DAffine3, settling: DVec3) {
        let mut placement = self.placement(to_world);
        placement.pose.translation += settling;
        placement.apply_to(racer);
    }

    fn placement(&self, to_world: DAffine3) -> Placement {
        Placement { pose: to_world * self.grid, stance: Some(self.stance), velocity: DVec3::ZERO }
    }

    /// Undoes the racer's moves of the last `seconds`, but for settling onto the ground.
    /// `has_weight` says that it is a character that is known to fall.
    pub fn pin_and_settle(
        &mut self,
        racer: &Spatial,
        to_world: DAffine3,
        seconds: f64,
        has_weight: bool,
    ) {
        let mut body = Body::of(racer);
        let Some(down) = body.down() else {
            self.pin(racer, to_world);
            return;
        };
        self.down = down;
        let mut placement = self.placement(to_world);
        if body.is_simulated() {
            self.let_settle(racer, &body, down, &mut placement);
        } else if has_weight && !self.has_landed {
            self.lower(racer, down, seconds);
        }
        placement.pose.translation += down * self.depth;
        placement.apply_to(racer);
        if self.has_landed {
            body.find_floor();
        }
    }

    /// Leaves a rigid body its own fall, and a vehicle its own tilt.
    fn let_settle(&mut self, racer: &Spatial, body: &Body, down: DVec3, placement: &mut Placement) {
        if room_along(racer, down * (LONGEST_DROP - self.depth)).is_none() {
            return;
        }
        let is_vehicle = racer.node().is_some_and(|node| node.is_class("VehicleBody3D"));
        let least_depth = if is_vehicle { -HIGHEST_LIFT } else { 0.0 };
        let now = racer.pose();
        let depth = (now.translation - placement.pose.translation).dot(down);
        self.depth = depth.clamp(least_depth, LONGEST_DROP);

        let mut falling_speed = body.velocity().dot(down);
        if depth <= least_depth {
            falling_speed = falling_speed.max(0.0);
        }
        placement.velocity = down * falling_speed;
        if is_vehicle {
            let up_on_grid = rotation_of(&placement.pose) * DVec3::Y;
            let tilt = DQuat::from_rotation_arc(up_on_grid, rotation_of(&now) * DVec3::Y);
            placement.pose.matrix3 = DMat3::from_quat(tilt) * placement.pose.matrix3;
        }
    }

    fn lower(&mut self, racer: &Spatial, down: DVec3, seconds: f64) {
        let Some(room) = room_along(racer, down * (LONGEST_DROP - self.depth)) else {
            return;
        };
        let stride = LOWERING_SPEED * seconds;
        self.depth += room.min(stride);
        self.has_landed = room <= stride;
    }
}
