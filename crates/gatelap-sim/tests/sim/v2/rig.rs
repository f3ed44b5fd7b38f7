//! A vehicle on a test ground, which heads east from 190 m west of the middle.

pub use gatelap::course_file::PropKeys;
pub use gatelap_lab::{Motion, Vehicle, World};
pub use gatelap_sim::v2::{Controls, Feat, Mover, MoverKind, Travel};
pub use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

pub use crate::ground::world;

pub const EAST: DVec3 = DVec3::X;

pub fn ahead() -> Controls {
    toward(EAST)
}

pub fn toward(aim: DVec3) -> Controls {
    Controls::new(DVec2::Y, aim.normalize())
}

pub fn jump_if(holds: bool) -> Controls {
    ahead().with(Controls::JUMP, holds)
}

/// A prop that faces east.
pub fn prop(kind: &str, position: [f64; 3], size: [f64; 3]) -> PropKeys {
    PropKeys::new(kind, position, size, EAST.into())
}

#[derive(Clone)]
pub struct Rig {
    pub world: World,
    pub vehicle: Travel,
    pub mover: Mover,
    /// Every feat so far.
    pub feats: Vec<&'static str>,
}

impl Rig {
    pub fn new(kind: MoverKind, world: World, y: f64) -> Self {
        let mover = Mover::at(kind, &world, dvec3(-190.0, y, 0.0), EAST);
        Self { world, vehicle: Travel::new(kind), mover, feats: Vec::new() }
    }

    pub fn without(&self, technique: &str) -> Self {
        Self { vehicle: self.vehicle.without(technique), ..self.clone() }
    }

    pub fn play(mut self, seconds: f64, mut controls: impl FnMut(&Self) -> Controls) -> Self {
        for _ in 0..(seconds * 60.0).round() as u32 {
            let controls = controls(&self);
            self.vehicle.step(&mut self.mover, controls, &self.world);
            self.feats.extend(self.mover.feats().names());
        }
        self
    }

    pub fn hold(self, seconds: f64, controls: Controls) -> Self {
        self.play(seconds, |_| controls)
    }

    pub fn motion(&self) -> Motion {
        self.mover.motion()
    }

    pub fn x(&self) -> f64 {
        self.motion().position.x
    }

    pub fn speed(&self) -> f64 {
        self.motion().velocity.xz().length()
    }

    pub fn charge(&self) -> f64 {
        self.mover.gauges(&self.world).charge
    }

    pub fn cue(&self) -> f64 {
        self.mover.gauges(&self.world).cue.unwrap_or(f64::INFINITY)
    }

    pub fn count(&self, feat: &str) -> usize {
        self.feats.iter().filter(|name| **name == feat).count()
    }
}
