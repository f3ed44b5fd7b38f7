//! The state that the three vehicles share.

use gatelap_lab::{Motion, TICK, TICK_RATE, World, larger, smaller};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::feats::Feats;
use super::flyer::Flight;
use super::rower::Oars;
use super::runner::Legs;
use super::technique::Allowed;
use super::{Controls, MoverKind, flyer, props, rower, runner};

/// An infusion works for twelve seconds.
pub(super) const INFUSION_TICKS: u16 = 12 * TICK_RATE as u16;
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
    /// A boat's is through the water, which may itself be flowing.
    pub(super) velocity: DVec3,
    /// A unit direction, level except for a flyer.
    pub(super) heading: DVec3,
    /// Radians a second, to the right.
    pub(super) turn: f64,
    /// The stride or the stroke, from 0 to 1.
    pub(super) cycle: f64,
    pub(super) height: f64,
    /// Standing, landed, or aground.
    pub(super) grounded: bool,
    pub(super) has_flask: bool,
    /// Ticks of infusion left.
    pub(super) infusion: u16,
    /// The ticks since it was put at rest. Waves and sails go by them.
    pub(super) ticks: u32,
    /// Whether the jump button was down in the tick before.
    pub(super) was_jumping: bool,
    pub(super) flight: Flight,
    pub(super) legs: Legs,
    pub(super) oars: Oars,
    /// Roughly how far it is from where it was a tick ago.
    #[serde(skip)]
    pub(super) covered: f64,
    #[serde(skip)]
    pub(super) feats: Feats,
}

/// What a game shows of the techniques from moment to moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gauges {
    /// How full the broom's boost is, how long the boat's run of good strokes, or how near a
    /// runner is to top speed: from 0 to 1.
    pub charge: f64,
    /// The seconds until the button should be pressed, if a moment is coming. Just after that
    /// moment they are negative.
    pub cue: Option<f64>,
    /// Whether it drifts, slides or surfs.
    pub is_gliding: bool,
}

/// One tick's input, and what it acts on.
#[derive(Clone, Copy)]
pub(super) struct Tick<'a> {
    pub controls: Controls,
    /// The jump button has just gone down.
    pub is_pressed: bool,
    pub world: &'a World,
    pub allowed: Allowed,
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
            grounded: y <= floor,
            has_flask: false,
            infusion: 0,
            ticks: 0,
            was_jumping: false,
            flight: Flight::default(),
            legs: Legs::default(),
            oars: Oars::default(),
            covered: 0.0,
            feats: Feats::default(),
        }
    }

    /// The same mover with the flask and the infusion that `other` has.
    #[must_use]
    pub fn provisioned_like(self, other: &Self) -> Self {
        Self { has_flask: other.has_flask, infusion: other.infusion, ..self }
    }

    /// A runner who has just got off: in the same place, at rest, and falling if that is in the air.
    #[must_use]
    pub fn stepped_off(mut self) -> Self {
        self.velocity = DVec3::ZERO;
        self.turn_into(MoverKind::Runner);
        self
    }

    /// Hands over a full flask. Only one infusion is had at a time, so one that is working ends.
    pub fn give_flask(&mut self) {
        self.has_flask = true;
        self.infusion = 0;
    }

    /// How it travels now.
    #[inline]
    pub fn kind(&self) -> MoverKind {
        self.kind
    }

    /// How far through the stride or the stroke it is, from 0 to 1.
    pub fn cycle(&self) -> f64 {
        self.cycle
    }

    /// Whether it carries an infusion.
    pub fn has_flask(&self) -> bool {
        self.has_flask
    }

    /// The share of a whole infusion that is still working, from 0 to 1.
    pub fn infusion(&self) -> f64 {
        f64::from(self.infusion) / f64::from(INFUSION_TICKS)
    }

    /// The seconds since it was put at rest, by which waves roll and sails turn.
    #[inline]
    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks) * TICK
    }

    /// What happened in the latest tick.
    pub fn feats(&self) -> Feats {
        self.feats
    }

    /// What a game shows of its techniques.
    pub fn gauges(&self, world: &World) -> Gauges {
        match self.kind {
            MoverKind::Runner => runner::gauges(self, world),
            MoverKind::Flyer => flyer::gauges(self),
            MoverKind::Rower => rower::gauges(self),
        }
    }

    /// What a ghost needs for its animation. The first is the bank of a flyer, or 1 for a runner in
    /// the air and -1 for one who slides. The second is the place of its kind in [`MoverKind::ALL`].
    pub fn channels(&self) -> [f64; 2] {
        match self.kind {
            MoverKind::Runner if !self.grounded => [1.0, 0.0],
            MoverKind::Runner if self.legs.is_sliding() => [-1.0, 0.0],
            MoverKind::Runner => [0.0, 0.0],
            MoverKind::Flyer => [self.turn / flyer::TURN_RATE, 1.0],
            MoverKind::Rower => [0.0, 2.0],
        }
    }

    /// What pilots and judges see of it.
    #[inline]
    pub fn motion(&self) -> Motion {
        let velocity = self.velocity + level(self.oars.stream);
        let mut motion = Motion::new(self.position, velocity, self.heading);
        motion.turn = self.turn;
        motion.height = self.height;
        motion.is_grounded = self.grounded;
        motion.is_stalled = self.covered < Motion::STALL_SPEED * TICK;
        motion
    }

    #[inline]
    pub(super) fn step(&mut self, controls: Controls, world: &World, allowed: Allowed) {
        let from = self.position;
        let is_jumping = controls.holds(Controls::JUMP);
        let tick = Tick { controls, is_pressed: is_jumping && !self.was_jumping, world, allowed };
        self.was_jumping = is_jumping;
        self.feats = Feats::default();
        self.ticks = self.ticks.wrapping_add(1);
        self.infusion = self.infusion.saturating_sub(1);
        match self.kind {
            MoverKind::Runner => runner::step(self, tick),
            MoverKind::Flyer => flyer::step(self, tick),
            MoverKind::Rower => rower::step(self, tick),
        }
        self.change_vehicle(world);
        self.covered = (self.position - from).abs().element_sum();
    }

    /// Takes to the boat or the broom where a course has put one.
    #[inline]
    fn change_vehicle(&mut self, world: &World) {
        let is_afloat = self.kind == MoverKind::Runner
            && self.position.y <= world.water()
            && world.depth(self.position.xz()) >= rower::DRAUGHT;
        if is_afloat && self.is_within(props::BOAT, world) {
            self.turn_into(MoverKind::Rower);
            rower::launch(self, world);
        } else if self.kind != MoverKind::Flyer && self.is_within(props::BROOM, world) {
            self.turn_into(MoverKind::Flyer);
            flyer::take_off(self);
        }
    }

    #[inline]
    pub(super) fn is_within(&self, kind: gatelap_lab::PropKind, world: &World) -> bool {
        world.props_of(kind).any(|prop| prop.depth_of(self.position) > 0.0)
    }

    fn turn_into(&mut self, kind: MoverKind) {
        self.kind = kind;
        self.heading = self.heading.with_y(0.0).normalize_or(DVec3::NEG_Z);
        self.turn = 0.0;
        self.cycle = 0.0;
        self.flight = Flight::default();
        self.legs = Legs::default();
        self.oars = Oars::default();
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
    pub(super) fn glance_off(&mut self, away: DVec2) {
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
            let side = if right.dot(wish) < 0.0 { -right } else { right };
            let aside = if along > 0.0 { wish - old * along } else { side };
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

/// Moves `value` toward `target`, by at most `most`.
#[inline]
pub(super) fn approach(value: f64, target: f64, most: f64) -> f64 {
    value + (target - value).clamp(-most, most)
}
