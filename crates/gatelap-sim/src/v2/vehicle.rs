//! Makes the three movers known to the general tools.

use gatelap::Course;
use gatelap::course_file::Soundness;
use gatelap_lab::{AllowedItems, Handling, Intent, Motion, Reflex, Vehicle, World};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::mover::Mover;
use super::technique::{Allowed, Technique};
use super::{Controls, INFUSION, MoverKind, flyer, props, reach, reflexes, rower, runner};

const VERSION: u32 = 2;

/// A way to travel, from the start line on. A course's props may turn it into another on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel {
    kind: MoverKind,
    allowed: Allowed,
}

impl Travel {
    /// Version 2 of that vehicle, with every technique.
    pub const fn new(kind: MoverKind) -> Self {
        Self { kind, allowed: Allowed::ALL }
    }
}

#[inline]
fn handling_of(kind: MoverKind) -> Handling {
    match kind {
        MoverKind::Runner => runner::HANDLING,
        MoverKind::Flyer => flyer::HANDLING,
        MoverKind::Rower => rower::HANDLING,
    }
}

/// The gate whose leg comes nearest to a place.
fn leg_at(course: &Course, place: DVec2) -> usize {
    let gates = course.gates();
    let start = course.start().map_or(gates[0].centre(), |start| start.position);
    let distance = |index: usize| {
        let from = index.checked_sub(1).map_or(start, |before| gates[before].centre()).xz();
        let leg = gates[index].centre().xz() - from;
        let along = (place - from).dot(leg.normalize_or_zero()).clamp(0.0, leg.length());
        place.distance(from + leg.normalize_or_zero() * along)
    };
    (0..gates.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
}

impl Vehicle for Travel {
    type State = Mover;
    type Input = Controls;

    fn name(&self) -> &str {
        self.kind.name()
    }

    fn version(&self) -> u32 {
        VERSION
    }

    #[inline]
    fn handling(&self) -> Handling {
        handling_of(self.kind)
    }

    #[inline]
    fn handling_in(&self, mover: &Mover) -> Handling {
        handling_of(mover.kind)
    }

    fn on_leg(&self, course: &Course, world: &World, gate: usize) -> Option<Self> {
        let mut kind = self.kind;
        // A boat is always boarded before a broom, since nothing comes after the broom.
        for (prop, becomes) in [(props::BOAT, MoverKind::Rower), (props::BROOM, MoverKind::Flyer)] {
            let first = world.props_of(prop).map(|prop| leg_at(course, prop.position.xz())).min();
            if first == Some(gate) {
                return None;
            }
            if first.is_some_and(|leg| leg < gate) && kind != MoverKind::Flyer {
                kind = becomes;
            }
        }
        Some(Self { kind, ..*self })
    }

    fn at_rest(&self, position: DVec3, facing: DVec3, world: &World) -> Mover {
        Mover::at(self.kind, world, position, facing)
    }

    #[inline]
    fn step(&self, mover: &mut Mover, controls: Controls, world: &World) {
        mover.step(controls, world, self.allowed);
    }

    #[inline]
    fn motion(&self, mover: &Mover) -> Motion {
        mover.motion()
    }

    #[inline]
    fn input(&self, mover: &Mover, intent: Intent) -> Controls {
        let controls = Controls::new(intent.stick, intent.aim);
        if intent.is_waiting {
            return controls;
        }
        if intent.is_stuck {
            let jumps = match mover.kind {
                MoverKind::Runner => mover.grounded && !mover.was_jumping,
                MoverKind::Flyer => true,
                MoverKind::Rower => false,
            };
            return controls.with(Controls::JUMP, jumps);
        }
        controls.with(Controls::DRINK, intent.uses_items && mover.has_flask)
    }

    fn soundness(&self) -> Soundness {
        self.kind.soundness()
    }

    fn is_reachable(&self, mover: &Mover, world: &World, allowed: &AllowedItems) -> bool {
        mover.kind == self.kind && reach::is_reachable(mover, world, allowed)
    }

    /// A flyer or a rower may carry a flask too, but cannot drink it.
    fn items(&self) -> &[&str] {
        if self.kind == MoverKind::Runner { &[INFUSION] } else { &[] }
    }

    fn give(&self, mover: &mut Mover, item: &str) {
        if item == INFUSION {
            mover.give_flask();
        }
    }

    fn has(&self, mover: &Mover, item: &str) -> bool {
        item == INFUSION && (mover.has_flask || mover.infusion > 0)
    }

    fn props(&self) -> &[&str] {
        &props::NAMES
    }

    fn techniques(&self) -> &[&str] {
        &Technique::NAMES
    }

    fn without(&self, technique: &str) -> Self {
        Self { allowed: self.allowed.without(technique), ..*self }
    }

    fn technique_buttons(&self) -> u32 {
        reflexes::BUTTONS
    }

    #[inline]
    fn use_techniques(
        &self,
        mover: &Mover,
        controls: &mut Controls,
        reflex: Reflex,
        world: &World,
    ) -> bool {
        reflexes::apply(mover, controls, reflex, world)
    }

    fn channels(&self, mover: &Mover) -> Vec<f64> {
        mover.channels().to_vec()
    }
}
