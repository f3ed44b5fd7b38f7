//! The player's body: a mover in the scene, with the methods that a time trial asks a racer.

use std::borrow::Cow;

use gatelap::course_file::{self, PropKeys};
use gatelap_lab::{Log, Motion, Placement, Prop, Vehicle, World};
use gatelap_sim::swimmer::Swimmer;
use gatelap_sim::v2::{Controls, INFUSION, Mover, MoverKind, Travel};
use glam::{DVec2, DVec3, Vec3Swizzles};
use godot::prelude::*;

use crate::{exact, vector};

fn on_the_beach() -> Log<Travel> {
    let beach = island::places::BEACH;
    let placement = Placement::new(DVec3::new(beach.x, 0.0, beach.y), DVec3::NEG_Z);
    Log::placed(&Travel::new(MoverKind::Runner), &placement, &island::get().world)
}

/// Walks, swims, flies or rows, one tick for each call of `drive()`.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct PlayerBody {
    base: Base<Node3D>,
    /// It holds the mover's state, and the inputs that have led to that.
    #[init(val = on_the_beach())]
    log: Log<Travel>,
    /// Where it was put, if no tick has gone by since.
    placement: Option<Placement>,
    /// The island, with the props of the course in play.
    #[init(val = Cow::Borrowed(&island::get().world))]
    world: Cow<'static, World>,
    /// What it carried before it came to a course that allows no infusion.
    stowed: Option<Mover>,
    /// The feats that no script has asked for yet, each once.
    feats: Vec<&'static str>,
    /// If false, deep water is a wall, as it is to the runner of a proved race.
    #[var]
    can_swim: bool,
    /// While it swims, the mover waits where it left the ground.
    swimmer: Option<Swimmer>,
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
        let carrier = *self.mover();
        self.put(kind, Placement::new(exact(position), exact(facing)), &carrier);
        self.base_mut().reset_physics_interpolation();
    }

    /// Becomes a runner where it is, and falls if that is in the air.
    #[func]
    fn step_off(&mut self) {
        self.replace(self.mover().stepped_off());
    }

    /// Puts the props of that course file on the island, in place of any others, and stows an
    /// infusion that the course does not allow. An empty text leaves the island bare, and gives back
    /// what was stowed. Returns each prop's `kind`, `transform` and `size`.
    #[func]
    fn use_course(&mut self, course_text: String) -> Array<VarDictionary> {
        let settings = course_file::read(course_text.as_bytes()).map(|file| file.world);
        let settings = settings.unwrap_or_default();
        let bare = &island::get().world;
        self.world = if settings.props.is_empty() {
            Cow::Borrowed(bare)
        } else {
            Cow::Owned(bare.with_props(&settings.props))
        };
        let motion = self.motion();
        let kind = self.mover().kind();
        let mut carrier = self.stowed.take().unwrap_or(*self.mover());
        let is_infusion = |item: &String| item.eq_ignore_ascii_case(INFUSION);
        if settings.items.is_some_and(|items| !items.iter().any(is_infusion)) {
            self.stowed = Some(carrier);
            carrier = Mover::at(kind, &self.world, motion.position, motion.heading);
        }
        self.put(kind, Placement::new(motion.position, motion.heading), &carrier);
        settings.props.iter().map(describe).collect()
    }

    /// Hands over a full flask.
    #[func]
    pub fn give_flask(&mut self) {
        let mut mover = *self.mover();
        mover.give_flask();
        match self.placement.take() {
            // A flask that is handed over on the start line must not cost the run its proof.
            Some(placement) => self.put(mover.kind(), placement, &mover),
            None => self.replace(mover),
        }
    }

    /// Whether an infusion is being carried.
    #[func]
    fn has_flask(&self) -> bool {
        self.mover().has_flask()
    }

    /// The share of an infusion that is still working.
    #[func]
    fn get_boost(&self) -> f64 {
        self.mover().infusion()
    }

    /// `runner`, `flyer` or `rower`. A course's props may change it during a race.
    #[func]
    fn get_mover(&self) -> StringName {
        self.mover().kind().name().into()
    }

    /// The mover that a ghost with those channels is, or an empty name if they do not say.
    #[func]
    fn mover_of_ghost(channels: PackedFloat64Array) -> StringName {
        let kind = channels.get(1).and_then(|place| MoverKind::ALL.get(place.round() as usize));
        kind.map_or("", |kind| kind.name()).into()
    }

    /// Metres a second.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        vector(self.motion().velocity)
    }

    /// Radians a second that it turns to the right.
    #[func]
    fn get_turn(&self) -> f64 {
        self.motion().turn
    }

    /// How far through the stride or the stroke it is, from 0 to 1.
    #[func]
    fn get_cycle(&self) -> f64 {
        self.swimmer.map_or(self.mover().cycle(), |swimmer| swimmer.cycle())
    }

    /// The seconds since it was put at rest, by which waves roll and sails turn.
    #[func]
    fn get_prop_time(&self) -> f64 {
        self.mover().seconds()
    }

    /// How much of its technique it has built up, from 0 to 1.
    #[func]
    fn get_charge(&self) -> f64 {
        self.mover().gauges(&self.world).charge
    }

    /// The seconds until the moment to press jump: negative just after it, and `INF` if none is coming.
    #[func]
    fn get_cue(&self) -> f64 {
        self.mover().gauges(&self.world).cue.unwrap_or(f64::INFINITY)
    }

    /// Whether it drifts, slides or surfs.
    #[func]
    fn is_gliding(&self) -> bool {
        self.mover().gauges(&self.world).is_gliding
    }

    /// The names of the techniques that have succeeded or failed since the last call.
    #[func]
    fn take_feats(&mut self) -> Array<StringName> {
        self.feats.drain(..).map(StringName::from).collect()
    }

    /// Whether it stands, has landed or is aground.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.motion().is_grounded
    }

    #[func]
    fn is_swimming(&self) -> bool {
        self.swimmer.is_some()
    }

    /// The speed of its mover with no technique, in metres a second.
    #[func]
    fn get_cruise(&self) -> f64 {
        self.vehicle().handling_in(self.mover()).cruise
    }

    /// Metres above the ground or the sea bed.
    #[func]
    fn get_height_above_ground(&self) -> f64 {
        self.motion().height
    }

    /// The bank of a flyer or the stance of a runner, and which mover it is.
    #[func]
    fn get_ghost_channels(&self) -> PackedFloat64Array {
        self.mover().channels().into()
    }

    /// The inputs of the latest `steps` ticks, which prove a run.
    #[func]
    fn get_run_attachment(&self, steps: u32) -> VarDictionary {
        let Some(proof) = self.log.attachment(steps as usize, &self.world) else {
            return VarDictionary::new();
        };
        let bytes = PackedByteArray::from(proof.bytes);
        vdict! { "kind" => proof.kind.as_str(), "version" => proof.version, "bytes" => &bytes }
    }

    pub fn mover(&self) -> &Mover {
        self.log.state()
    }

    pub fn vehicle(&self) -> Travel {
        *self.log.vehicle()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// That of the mover, or of the swimmer that it has become.
    pub fn motion(&self) -> Motion {
        self.swimmer.map_or_else(|| self.mover().motion(), |swimmer| swimmer.motion(&self.world))
    }

    pub fn apply(&mut self, controls: Controls) {
        if let Some(swimmer) = &mut self.swimmer {
            swimmer.step(controls, &self.world);
            match swimmer.ashore(&self.world) {
                Some(runner) => self.replace(runner.provisioned_like(self.mover())),
                None => self.show(),
            }
            return;
        }
        let mut mover = *self.mover();
        self.vehicle().step(&mut mover, controls, &self.world);
        self.log.push(controls, &mover);
        self.placement = None;
        for feat in mover.feats().names() {
            if !self.feats.contains(&feat) {
                self.feats.push(feat);
            }
        }
        if self.can_swim {
            self.take_to_the_water();
        }
        self.show();
    }

    fn take_to_the_water(&mut self) {
        let Some(swimmer) = Swimmer::of(self.mover(), &self.world) else { return };
        let Motion { position, heading, .. } = swimmer.motion(&self.world);
        let at_rest = Mover::at(MoverKind::Runner, &self.world, position, heading);
        self.replace(at_rest.provisioned_like(self.mover()));
        self.swimmer = Some(swimmer);
    }

    /// Comes to rest, with the flask and the infusion that `carrier` has.
    fn put(&mut self, kind: MoverKind, mut placement: Placement, carrier: &Mover) {
        placement.items = Vec::from_iter(carrier.has_flask().then(|| INFUSION.to_owned()));
        self.log = Log::placed(&Travel::new(kind), &placement, &self.world);
        let provisioned = self.mover().provisioned_like(carrier);
        // A placement cannot say that an infusion is half used, or is carried on a mount.
        if provisioned != *self.mover() {
            self.replace(provisioned);
        }
        self.placement = Some(placement);
        self.swimmer = None;
        self.feats.clear();
        self.show();
    }

    fn replace(&mut self, mover: Mover) {
        self.log = Log::new(&Travel::new(mover.kind()), mover);
        self.placement = None;
        self.swimmer = None;
        self.show();
    }

    fn show(&mut self) {
        let motion = self.motion();
        let [x, y, z, w] = motion.rotation().as_quat().to_array();
        let basis = Basis::from_quaternion(Quaternion::new(x, y, z, w).normalized());
        self.base_mut().set_transform(Transform3D::new(basis, vector(motion.position)));
    }
}

fn describe(keys: &PropKeys) -> VarDictionary {
    let prop = Prop::from(keys);
    let ahead = vector(prop.facing.extend(0.0).xzy());
    let basis = Basis::from_cols(ahead.cross(Vector3::UP), Vector3::UP, -ahead);
    vdict! {
        "kind" => &StringName::from(&keys.kind.to_ascii_lowercase()),
        "transform" => Transform3D::new(basis, vector(prop.position)),
        "size" => vector(prop.size),
    }
}
