//! The three ways to travel. Changing how any of them moves needs a new [`proof::VERSION`](crate::proof::VERSION).

mod flyer;
mod rower;
mod runner;

use std::fmt;

use gatelap::Racer;
use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::proof::Digest;
use crate::{Controls, World};

/// Ticks a second. Movers never see an engine's frame time.
pub const TICK_RATE: u32 = 60;
const TICK: f64 = 1.0 / TICK_RATE as f64;

/// A way to travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoverKind {
    /// On foot. The stick is relative to the camera.
    Runner,
    /// On a broom, which flies where the camera points.
    Flyer,
    /// In a rowing boat. The stick rows and steers.
    Rower,
}

impl MoverKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Runner, Self::Flyer, Self::Rower];

    /// `runner`, `flyer` or `rower`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Runner => "runner",
            Self::Flyer => "flyer",
            Self::Rower => "rower",
        }
    }

    /// The kind with that [name](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// Metres a second, level and straight, at full effort.
    pub fn cruise(self) -> f64 {
        match self {
            Self::Runner => runner::RUN,
            Self::Flyer => flyer::CRUISE,
            Self::Rower => rower::CRUISE,
        }
    }

    /// The radius of its tightest turn at that speed.
    pub fn turn_radius(self) -> f64 {
        self.cruise()
            / match self {
                Self::Runner => runner::TURN_RATE,
                Self::Flyer => flyer::TURN_RATE,
                Self::Rower => rower::TURN_RATE,
            }
    }

    /// Metres from its middle to its side.
    pub fn radius(self) -> f64 {
        match self {
            Self::Runner => runner::RADIUS,
            Self::Flyer => flyer::RADIUS,
            Self::Rower => rower::RADIUS,
        }
    }

    /// Whether it can be at this place: a runner does not swim, and a boat needs water.
    pub fn can_be_at(self, world: &World, place: DVec2) -> bool {
        let (floor, rise) = world.footing(DVec3::new(place.x, f64::MAX, place.y));
        let (level, fits) = match self {
            Self::Runner => {
                (floor, world.water() - floor <= runner::WADE && rise.length() <= runner::STEEPEST)
            }
            Self::Rower => (world.water(), world.depth(place) >= rower::DRAUGHT),
            Self::Flyer => return true,
        };
        fits && world
            .push_out(&mut DVec3::new(place.x, level, place.y), self.radius(), runner::HEIGHT)
            .is_none()
    }
}

impl fmt::Display for MoverKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The whole state of someone who travels. The order of the fields is part of the run file's format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    kind: MoverKind,
    /// The feet, or the boat's waterline.
    position: DVec3,
    velocity: DVec3,
    /// A unit direction, level except for a flyer.
    heading: DVec3,
    /// Radians a second, to the right.
    turn: f64,
    /// The stride or the stroke, from 0 to 1.
    cycle: f64,
    height: f64,
    /// Roughly how far it is from where it was a tick ago.
    #[serde(skip)]
    covered: f64,
    /// Standing, landed, or aground.
    grounded: bool,
    has_flask: bool,
    /// Ticks of infusion left.
    boost: u16,
}

impl Mover {
    /// At rest at `position`: a runner on whatever is there, a boat on the water, a flyer in the air or landed.
    pub fn at(kind: MoverKind, world: &World, position: DVec3, facing: DVec3) -> Self {
        let floor = world.footing(position).0;
        let y = match kind {
            MoverKind::Flyer if position.y > floor + 0.01 => position.y,
            MoverKind::Runner | MoverKind::Flyer => floor,
            MoverKind::Rower => world.water().max(world.terrain().height(position.xz())),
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
        (self.has_flask, self.boost) = (true, 0);
    }

    /// Moves on by one tick.
    #[inline]
    pub fn step(&mut self, controls: Controls, world: &World) {
        let from = self.position;
        self.boost = self.boost.saturating_sub(1);
        match self.kind {
            MoverKind::Runner => runner::step(self, controls, world),
            MoverKind::Flyer => flyer::step(self, controls, world),
            MoverKind::Rower => rower::step(self, controls, world),
        }
        self.covered = (self.position - from).abs().element_sum();
    }

    /// Whether the latest tick got it next to nowhere.
    #[inline]
    pub fn is_stalled(&self) -> bool {
        self.covered < 0.3 * TICK
    }

    /// How it travels.
    #[inline]
    pub fn kind(&self) -> MoverKind {
        self.kind
    }

    /// Where it is, rounded to single precision as an engine holds it, so that every judge sees the same.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.position.as_vec3().as_dvec3()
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
        f64::from(self.boost) / f64::from(runner::BOOST_TICKS)
    }

    /// Turns -Z to the heading.
    pub fn rotation(&self) -> DQuat {
        let right = self.heading.cross(DVec3::Y).normalize_or(DVec3::X);
        DQuat::from_mat3(&DMat3::from_cols(right, right.cross(self.heading), -self.heading))
    }

    /// What a ghost needs for its animation: the bank of a flyer, and whether a runner is in the air.
    pub fn channels(&self) -> [f64; 1] {
        [match self.kind {
            MoverKind::Runner => f64::from(u8::from(!self.grounded)),
            MoverKind::Flyer => self.turn / flyer::TURN_RATE,
            MoverKind::Rower => 0.0,
        }]
    }

    /// What an attempt is told.
    #[inline]
    pub fn racer<'a>(&self, mount: Option<&'a str>) -> Racer<'a> {
        Racer::from(self.position()).riding(mount).at_height(self.height).on_ground(self.grounded)
    }

    /// Whether play could have led to this state. A run file's first state must be.
    pub(crate) fn is_plausible(&self, world: &World) -> bool {
        let (fastest, speed, highest) = match self.kind {
            MoverKind::Runner => (runner::FASTEST, self.velocity.xz().length(), 2.0),
            MoverKind::Flyer => (flyer::FASTEST, self.velocity.length(), f64::MAX),
            MoverKind::Rower => (rower::FASTEST, self.velocity.length(), f64::MAX),
        };
        let is_level = self.kind == MoverKind::Flyer || self.heading.y == 0.0;
        let is_afloat = self.kind != MoverKind::Rower || self.position.y == world.water();
        self.position.is_finite()
            && speed <= fastest
            && (-60.0..=fastest).contains(&self.velocity.y)
            && (self.heading.length() - 1.0).abs() < 1e-6
            && (is_level && is_afloat)
            && self.turn.abs() <= 1.05 * self.kind.cruise() / self.kind.turn_radius()
            && (0.0..1.0).contains(&self.cycle)
            && (-0.01..=highest).contains(&(self.position.y - world.footing(self.position).0))
            && self.boost <= if self.has_flask { 0 } else { runner::BOOST_TICKS }
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest
            .add_all([self.position, self.velocity, self.heading].iter().flat_map(DVec3::to_array));
        digest.add_all([self.turn, self.cycle, self.height]);
        digest.add(
            u64::from(self.boost) << 2 | u64::from(self.has_flask) << 1 | u64::from(self.grounded),
        );
    }

    #[inline]
    fn advance_cycle(&mut self, by: f64) {
        self.cycle += by;
        if self.cycle >= 1.0 {
            self.cycle -= 1.0;
        }
    }

    /// Takes away the part of the velocity that leads into something.
    #[inline]
    fn slide(&mut self, away: DVec2) {
        self.velocity -= level(away) * self.velocity.xz().dot(away).min(0.0);
    }

    /// Turns the heading toward the unit direction `wish`, by at most about `angle`, and notes the rate.
    #[inline]
    fn turn_toward(&mut self, wish: DVec3, angle: f64) {
        let (old, along) = (self.heading, self.heading.dot(wish));
        self.heading = if along >= 1.0 - angle * angle / 2.0 {
            wish
        } else {
            // A turn of more than a right angle goes round level, never over the top.
            let right = level(old.xz().perp());
            let aside =
                if along > 0.0 { wish - old * along } else { right * right.dot(wish).signum() };
            (old + aside.normalize_or(DVec3::X) * angle).normalize()
        };
        let rate = old.xz().perp_dot(self.heading.xz()) * f64::from(TICK_RATE);
        self.turn += (rate - self.turn) * 0.1;
    }
}

/// A direction seen from above, as a level one.
#[inline]
fn level(way: DVec2) -> DVec3 {
    DVec3::new(way.x, 0.0, way.y)
}

#[inline]
fn approach(value: f64, target: f64, most: f64) -> f64 {
    value + (target - value).clamp(-most, most)
}
