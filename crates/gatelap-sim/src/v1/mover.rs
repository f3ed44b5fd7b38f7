//! The state that the three vehicles share.

use gatelap::Racer;
use gatelap_lab::{Motion, TICK, TICK_RATE, World, larger, smaller};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::kind::MoverKind;

/// An infusion works for twelve seconds.
pub(super) const BOOST_TICKS: u16 = 12 * TICK_RATE as u16;
/// A flyer that is put higher than this above the ground is in the air.
const LANDED_WITHIN: f64 = 0.01;
/// The share of a change in the rate of turn that shows in one tick.
const TURN_SMOOTHING: f64 = 0.1;

/// The whole state of someone who travels. The order of the fields is part of the run file's format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub(super) kind: MoverKind,
    /// The feet, or the boat's waterline.
    pub(super) position: DVec3,
    pub(super) velocity: DVec3,
    /// A unit direction, level except for a flyer.
    pub(super) heading: DVec3,
    /// Radians a second, to the right.
    pub(super) turn: f64,
    /// The stride or the stroke, from 0 to 1.
    pub(super) cycle: f64,
    pub(super) height: f64,
    /// Roughly how far it is from where it was a tick ago.
    #[serde(skip)]
    pub(super) covered: f64,
    /// Standing, landed, or aground.
    pub(super) grounded: bool,
    pub(super) has_flask: bool,
    /// Ticks of infusion left.
    pub(super) boost: u16,
}

impl Mover {
    /// At rest at `position`: a runner on whatever is there, a boat on the water, and a flyer in
    /// the air or landed.
    pub fn at(kind: MoverKind, world: &World, position: DVec3, facing: DVec3) -> Self {
        let (floor, _) = world.footing(position);
        let y = match kind {
            MoverKind::Flyer if position.y > floor + LANDED_WITHIN => position.y,
            MoverKind::Runner | MoverKind::Flyer => floor,
            MoverKind::Rower => larger(world.water(), world.terrain().height(position.xz())),
        };
        Self {
            kind,
            position: position.with_y(y),
            velocity: DVec3::ZERO,
            heading: facing.with_y(0.0).normalize_or(DVec3::NEG_Z),
            turn: 0.0,
            cycle: 0.0,
            height: y - floor,
            covered: 0.0,
            grounded: y <= floor,
            has_flask: false,
            boost: 0,
        }
    }

    /// The same mover with the flask and the infusion that `other` has.
    #[must_use]
    pub fn provisioned_like(self, other: &Self) -> Self {
        Self { has_flask: other.has_flask, boost: other.boost, ..self }
    }

    /// A runner who has just got off: in the same place, at rest, and falling if that is in the air.
    #[must_use]
    pub fn stepped_off(self) -> Self {
        let heading = self.heading.with_y(0.0).normalize_or(DVec3::NEG_Z);
        Self { kind: MoverKind::Runner, velocity: DVec3::ZERO, heading, turn: 0.0, ..self }
    }

    /// Hands over a full flask. Only one infusion is had at a time, so one that is working ends.
    pub fn give_flask(&mut self) {
        self.has_flask = true;
        self.boost = 0;
    }

    /// Whether the latest tick got it next to nowhere.
    #[inline]
    pub fn is_stalled(&self) -> bool {
        self.covered < Motion::STALL_SPEED * TICK
    }

    /// How it travels.
    #[inline]
    pub fn kind(&self) -> MoverKind {
        self.kind
    }

    /// Where it is, rounded to single precision as an engine holds it, so that every judge sees the same.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.motion().position
    }

    /// Metres a second.
    #[inline]
    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }

    /// The unit direction in which it faces.
    #[inline]
    pub fn heading(&self) -> DVec3 {
        self.heading
    }

    /// Radians a second that it turns to the right.
    #[inline]
    pub fn turn(&self) -> f64 {
        self.turn
    }

    /// How far through the stride or the stroke it is, from 0 to 1.
    pub fn cycle(&self) -> f64 {
        self.cycle
    }

    /// Metres above the ground.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Whether it stands, has landed, or is aground.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Whether it carries an infusion.
    pub fn has_flask(&self) -> bool {
        self.has_flask
    }

    /// The share of an infusion that is still working, from 0 to 1.
    pub fn boost(&self) -> f64 {
        f64::from(self.boost) / f64::from(BOOST_TICKS)
    }

    /// Turns -Z to the heading.
    pub fn rotation(&self) -> DQuat {
        self.motion().rotation()
    }

    /// What an attempt is told.
    #[inline]
    pub fn racer<'a>(&self, mount: Option<&'a str>) -> Racer<'a> {
        self.motion().racer(mount)
    }

    /// What pilots and judges see of it.
    #[inline]
    pub fn motion(&self) -> Motion {
        let mut motion = Motion::new(self.position, self.velocity, self.heading);
        motion.turn = self.turn;
        motion.height = self.height;
        motion.is_grounded = self.grounded;
        motion.is_stalled = self.is_stalled();
        motion
    }

    #[inline]
    pub(super) fn advance_cycle(&mut self, by: f64) {
        self.cycle += by;
        if self.cycle >= 1.0 {
            self.cycle -= 1.0;
        }
    }

    /// Takes away the part of the velocity that leads into something.
    #[inline]
    pub(super) fn slide(&mut self, away: DVec2) {
        self.velocity -= level(away) * smaller(0.0, self.velocity.xz().dot(away));
    }

    /// Turns the heading toward the unit direction `wish`, by at most about `angle`, and notes the rate.
    #[inline]
    pub(super) fn turn_toward(&mut self, wish: DVec3, angle: f64) {
        let old = self.heading;
        let along = old.dot(wish);
        // The cosine of a small angle.
        if along >= 1.0 - angle * angle / 2.0 {
            self.heading = wish;
        } else {
            // A turn of more than a right angle goes round level, never over the top.
            let right = level(old.xz().perp());
            let aside =
                if along > 0.0 { wish - old * along } else { right * right.dot(wish).signum() };
            self.heading = (old + aside.normalize_or(DVec3::X) * angle).normalize();
        }
        let rate = old.xz().perp_dot(self.heading.xz()) * f64::from(TICK_RATE);
        self.turn += (rate - self.turn) * TURN_SMOOTHING;
    }
}

/// A direction seen from above, as a level one.
#[inline]
pub(super) fn level(way: DVec2) -> DVec3 {
    DVec3::new(way.x, 0.0, way.y)
}
