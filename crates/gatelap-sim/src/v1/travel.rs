//! Hands each question about a mover to the runner, the flyer or the rower.

use gatelap_lab::{Handling, World};
use glam::{DVec2, DVec3};

use super::controls::Controls;
use super::kind::MoverKind;
use super::mover::Mover;
use super::{flyer, rower, runner};

impl MoverKind {
    #[inline]
    pub(super) fn figures(self) -> &'static Handling {
        match self {
            Self::Runner => &runner::HANDLING,
            Self::Flyer => &flyer::HANDLING,
            Self::Rower => &rower::HANDLING,
        }
    }

    /// Metres a second, level and straight, at full effort.
    pub fn cruise(self) -> f64 {
        self.figures().cruise
    }

    /// The radius of its tightest turn at that speed.
    pub fn turn_radius(self) -> f64 {
        self.figures().turn_radius
    }

    /// Metres from its middle to its side.
    pub fn radius(self) -> f64 {
        self.figures().radius
    }

    /// Whether it can be at this place: a runner does not swim, and a boat needs water.
    pub fn can_be_at(self, world: &World, place: DVec2) -> bool {
        let (floor, rise) = world.footing(DVec3::new(place.x, f64::MAX, place.y));
        let is_clear_at = |y: f64| {
            let mut position = DVec3::new(place.x, y, place.y);
            world.push_out(&mut position, self.radius(), runner::HEIGHT).is_none()
        };
        match self {
            Self::Runner => {
                let can_wade = world.water() - floor <= runner::WADE;
                can_wade && rise.length() <= runner::STEEPEST && is_clear_at(floor)
            }
            Self::Rower => world.depth(place) >= rower::DRAUGHT && is_clear_at(world.water()),
            Self::Flyer => true,
        }
    }
}

impl Mover {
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

    /// What a ghost needs for its animation: the bank of a flyer, and whether a runner is in the air.
    pub fn channels(&self) -> [f64; 1] {
        match self.kind {
            MoverKind::Runner => [f64::from(u8::from(!self.grounded))],
            MoverKind::Flyer => [self.turn / flyer::TURN_RATE],
            MoverKind::Rower => [0.0],
        }
    }
}
