//! The player's body: a mover in the scene, with the methods that a time trial asks a racer.

use gatelap_lab::Log;
use gatelap_sim::v1::{Controls, Mover, MoverKind};
use glam::{DVec2, DVec3};
use godot::prelude::*;

use crate::{exact, vector};

fn on_the_beach() -> Mover {
    let beach = island::places::BEACH;
    let position = DVec3::new(beach.x, 0.0, beach.y);
    Mover::at(MoverKind::Runner, &island::get().world, position, DVec3::NEG_Z)
}

/// Walks, flies or rows, one tick for each call of `drive()`.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct PlayerBody {
    base: Base<Node3D>,
    #[init(val = on_the_beach())]
    mover: Mover,
    #[init(val = Log::new(&MoverKind::Runner, on_the_beach()))]
    log: Log<MoverKind>,
}

#[godot_api]
impl PlayerBody {
    /// One tick. `stick` is x to the right and y forwards, and `aim` is where the camera looks.
    #[func]
    fn drive(&mut self, stick: Vector2, aim: Vector3, jump: bool, ease: bool, drink: bool) {
        let controls = Controls::new(DVec2::new(stick.x.into(), stick.y.into()), exact(aim))
            .with(Controls::JUMP, jump)
            .with(Controls::EASE, ease)
            .with(Controls::DRINK, drink);
        self.apply(controls);
    }

    /// Comes to rest there as a `runner`, a `flyer` or a `rower`.
    #[func]
    fn place(&mut self, mover: StringName, position: Vector3, facing: Vector3) {
        let Some(kind) = MoverKind::named(&mover.to_string()) else {
            return godot_error!("There is no mover {mover}; use runner, flyer or rower.");
        };
        let at_rest = Mover::at(kind, &island::get().world, exact(position), exact(facing));
        self.replace(at_rest.provisioned_like(&self.mover));
        self.base_mut().reset_physics_interpolation();
    }

    /// Becomes a runner where it is, and falls if that is in the air.
    #[func]
    fn step_off(&mut self) {
        self.replace(self.mover.stepped_off());
    }

    /// Hands over a full flask.
    #[func]
    fn give_flask(&mut self) {
        self.mover.give_flask();
        self.replace(self.mover);
    }

    /// Whether an infusion is being carried.
    #[func]
    fn has_flask(&self) -> bool {
        self.mover.has_flask()
    }

    /// The share of an infusion that is still working.
    #[func]
    fn get_boost(&self) -> f64 {
        self.mover.boost()
    }

    /// `runner`, `flyer` or `rower`.
    #[func]
    fn get_mover(&self) -> StringName {
        self.mover.kind().name().into()
    }

    /// Metres a second.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        vector(self.mover.velocity())
    }

    /// Radians a second that it turns to the right.
    #[func]
    fn get_turn(&self) -> f64 {
        self.mover.turn()
    }

    /// How far through the stride or the stroke it is, from 0 to 1.
    #[func]
    fn get_cycle(&self) -> f64 {
        self.mover.cycle()
    }

    /// Whether it stands, has landed or is aground.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.mover.is_grounded()
    }

    /// Metres above the ground or the sea bed.
    #[func]
    fn get_height_above_ground(&self) -> f64 {
        self.mover.height()
    }

    /// The bank of a flyer, or whether a runner is in the air.
    #[func]
    fn get_ghost_channels(&self) -> PackedFloat64Array {
        self.mover.channels().into()
    }

    /// The inputs of the latest `steps` ticks, which prove a run.
    #[func]
    fn get_run_attachment(&self, steps: u32) -> VarDictionary {
        let Some(proof) = self.log.attachment(steps as usize, &island::get().world) else {
            return VarDictionary::new();
        };
        let bytes = PackedByteArray::from(proof.bytes);
        vdict! { "kind" => proof.kind.as_str(), "version" => proof.version, "bytes" => &bytes }
    }

    pub fn mover(&self) -> &Mover {
        &self.mover
    }

    pub fn apply(&mut self, controls: Controls) {
        self.mover.step(controls, &island::get().world);
        self.log.push(controls, &self.mover);
        self.show();
    }

    fn replace(&mut self, mover: Mover) {
        self.mover = mover;
        self.log = Log::new(&mover.kind(), mover);
        self.show();
    }

    fn show(&mut self) {
        let [x, y, z, w] = self.mover.rotation().as_quat().to_array();
        let basis = Basis::from_quaternion(Quaternion::new(x, y, z, w).normalized());
        let pose = Transform3D::new(basis, vector(self.mover.position()));
        self.base_mut().set_transform(pose);
    }
}
