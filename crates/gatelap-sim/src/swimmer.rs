//! Someone who swims. No race is swum, so this is no [vehicle](gatelap_lab::Vehicle), and it may change.

use gatelap_lab::{Motion, TICK, World, smaller};
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::v2::{Controls, Mover, MoverKind};

/// A runner swims in water that is deeper than the first, and stands up where it is less than the second.
const DEPTHS: [f64; 2] = [1.0, 0.85];
/// How far the feet are under the surface.
const DRAUGHT: f64 = 0.85;
/// Metres a second, and with the jump button held.
const SPEED: f64 = 3.4;
const SPRINT: f64 = 5.0;
/// The share of the gap to the wanted velocity and heading that closes in a second.
const GRIP: f64 = 3.0;
const TURNING: f64 = 7.0;
/// Strokes a second when treading water, and the metres that a further one covers.
const TREADING: f64 = 0.35;
const STROKE: f64 = 6.0;
const RADIUS: f64 = 0.35;
const HEIGHT: f64 = 1.4;

/// The whole state of someone who swims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swimmer {
    position: DVec3,
    velocity: DVec2,
    heading: DVec2,
    cycle: f64,
}

impl Swimmer {
    /// The swimmer that a runner becomes, if they have waded or fallen out of their depth.
    pub fn of(mover: &Mover, world: &World) -> Option<Self> {
        let motion = mover.motion();
        let is_under = motion.position.y <= world.water() - DRAUGHT;
        let is_deep = world.depth(motion.position.xz()) > DEPTHS[0];
        (mover.kind() == MoverKind::Runner && is_under && is_deep).then(|| Self {
            position: motion.position.with_y(world.water() - DRAUGHT),
            velocity: motion.velocity.xz(),
            heading: motion.heading.xz().normalize_or(DVec2::NEG_Y),
            cycle: 0.0,
        })
    }

    /// Moves on by one tick. The stick is relative to the camera.
    pub fn step(&mut self, controls: Controls, world: &World) {
        let stick = controls.stick().clamp_length_max(1.0);
        let ahead = controls.level_aim();
        let wish = ahead * stick.y + ahead.perp() * stick.x;
        let speed = if controls.holds(Controls::JUMP) { SPRINT } else { SPEED };
        self.velocity += (wish * speed - self.velocity) * (GRIP * TICK);
        if let Some(way) = wish.try_normalize() {
            let turn = self.heading.angle_to(way) * TURNING * TICK;
            self.heading = DVec2::from_angle(turn).rotate(self.heading).normalize();
        }
        self.position += DVec3::new(self.velocity.x, 0.0, self.velocity.y) * TICK;
        if let Some(away) = world.push_out(&mut self.position, RADIUS, HEIGHT) {
            self.velocity -= away * smaller(0.0, self.velocity.dot(away));
        }
        self.cycle = (self.cycle + (TREADING + self.velocity.length() / STROKE) * TICK).fract();
    }

    /// The runner that they become, if they can stand.
    pub fn ashore(&self, world: &World) -> Option<Mover> {
        let Motion { position, heading, .. } = self.motion(world);
        let can_stand = world.depth(position.xz()) < DEPTHS[1];
        can_stand.then(|| Mover::at(MoverKind::Runner, world, position, heading))
    }

    /// How far through the stroke they are, from 0 to 1.
    pub fn cycle(&self) -> f64 {
        self.cycle
    }

    /// What a game shows of them.
    pub fn motion(&self, world: &World) -> Motion {
        let level = |way: DVec2| DVec3::new(way.x, 0.0, way.y);
        let mut motion = Motion::new(self.position, level(self.velocity), level(self.heading));
        motion.height = self.position.y - world.terrain().height(self.position.xz());
        motion.is_grounded = false;
        motion
    }
}
