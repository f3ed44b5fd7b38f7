//! Reads the racer. Any node will do, and the methods that it has say the rest.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use gatelap::ghost::{Attachment, Pose};
use gatelap::timekeeper::Sighting;
use gatelap::{MountRule, Racer};
use glam::{DAffine3, DVec3};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::Bridge;
use super::rigging::Passes;
use crate::body::{Hold, Stance};
use crate::info::TimeTrialAttachment;
use crate::rig::{Rig, Snapshot};
use crate::space::{Spatial, rotation_of};

const CHANNELS_METHOD: &str = "get_ghost_channels";

/// How many times any racer has left the tree or changed its script.
static RACER_CHANGES: AtomicU64 = AtomicU64::new(0);

/// The racer of a settled trial. It is kept in the trial's own state, since following one more pointer
/// is a tenth of the cost of a step.
pub(super) struct SettledRacer {
    node: Spatial,
    changes: u64,
}

impl SettledRacer {
    /// There is none if the racer may have changed since the trial settled.
    #[inline]
    pub fn pose(&self) -> Option<DAffine3> {
        if self.changes != RACER_CHANGES.load(Ordering::Relaxed) {
            return None;
        }
        Some(self.node.pose())
    }
}

/// How the racer stood at some instant.
#[derive(Clone)]
pub(super) struct Stand {
    pub stance: Stance,
    /// There is none once the racer has other parts.
    pub layout: Option<Snapshot>,
    /// From the world to the course's space, if this is where restarts go.
    to_course: Option<DAffine3>,
}

/// The racer, and what is known of it. Its signals clear that, which saves asking at every step.
/// It is shared through an `Rc`, since cloning the handle of a freed node panics.
pub(super) struct WatchedRacer {
    pub node: Spatial,
    rig: RefCell<Option<Rc<Rig>>>,
    is_known_in_tree: Cell<bool>,
    has_channels: Cell<Option<bool>>,
    /// How it stood when it was first armed, and at the last gate.
    pub first_stand: RefCell<Option<Stand>>,
    pub stand_at_gate: RefCell<Option<Stand>>,
    /// Its rig has been made again with another body, and the trial has not acted on that yet.
    has_new_body: Cell<bool>,
    pub passes: Cell<Passes>,
    pub has_been_stepped: Cell<bool>,
    /// It is a character that has been seen to fall or to stand on a floor.
    pub has_weight: Cell<bool>,
}

impl WatchedRacer {
    fn new(node: Spatial) -> Rc<Self> {
        Rc::new(Self {
            node,
            rig: RefCell::new(None),
            is_known_in_tree: Cell::new(false),
            has_channels: Cell::new(None),
            first_stand: RefCell::new(None),
            stand_at_gate: RefCell::new(None),
            has_new_body: Cell::new(false),
            passes: Cell::default(),
            has_been_stepped: Cell::new(false),
            has_weight: Cell::new(false),
        })
    }

    /// The racer must not have been freed.
    pub fn rig(&self) -> Rc<Rig> {
        match self.rig.borrow().as_ref() {
            Some(rig) if rig.is_only_chosen() || rig.is_whole() => return Rc::clone(rig),
            Some(rig) if !self.node.is_in_tree() && rig.body().node().is_some() => {
                return Rc::clone(rig);
            }
            _ => {}
        }
        self.make_rig()
    }

    /// The rig is kept only once the racer is ready, since its script may add parts until then.
    fn make_rig(&self) -> Rc<Rig> {
        let rig = Rc::new(Rig::of(self.node.clone()));
        let is_ready = self.node.node().is_some_and(|node| node.is_node_ready());
        if !is_ready || !self.node.is_in_tree() || godot::init::is_editor_hint() {
            return rig;
        }
        if let Some(old) = self.rig.replace(Some(Rc::clone(&rig))) {
            self.has_new_body
                .set(self.has_new_body.get() || old.body().node() != rig.body().node());
        }
        for stand in [&self.first_stand, &self.stand_at_gate] {
            if let Some(stand) = stand.borrow_mut().as_mut() {
                stand.layout = None;
            }
        }
        rig
    }

    /// Makes the rig again if a node that had no look has been given children.
    pub fn fill_rig(&self) {
        let rig = self.rig();
        if rig.is_bare() && rig.has_other_children() {
            self.make_rig();
        }
    }

    /// Whether another of its parts may yet turn out to give the heading. It asks nothing of the engine.
    pub fn may_change_model(&self) -> bool {
        self.rig.borrow().as_ref().is_some_and(|rig| rig.may_change_model() || !rig.is_plain())
    }

    pub fn take_has_new_body(&self) -> bool {
        self.rig();
        self.has_new_body.take()
    }

    /// How it stands now. It has to be in the tree.
    pub fn stand(&self, to_course: Option<DAffine3>) -> Stand {
        let rig = self.rig();
        let is_kept = self.rig.borrow().as_ref().is_some_and(|kept| Rc::ptr_eq(kept, &rig));
        Stand { stance: Stance::of(rig.body()), layout: is_kept.then(|| rig.snapshot()), to_course }
    }

    pub fn note_first_stand(&self, to_course: Option<DAffine3>) {
        let stand = self.stand(to_course);
        self.first_stand.replace(Some(stand));
    }

    /// Reads the first stand again for another body or model, and returns it if restarts go there.
    pub fn renew_first_stand(&self) -> Option<Pose> {
        let rig = self.rig();
        let mut first = self.first_stand.borrow_mut();
        let first = first.as_mut()?;
        let layout = first.layout.as_ref()?;
        first.stance = rig.stance_in(layout)?;
        let pose = first.to_course? * rig.pose_in(layout);
        Some(Pose::new(pose.translation, rotation_of(&pose)))
    }

    pub fn note_weight(&self) {
        if Hold::shows_weight(self.rig().driver()) {
            self.has_weight.set(true);
        }
    }

    /// Call it only while the racer is in the tree. There is none unless its own node is all that is read.
    pub fn settled(&self) -> Option<SettledRacer> {
        let changes = RACER_CHANGES.load(Ordering::Relaxed);
        self.rig().is_only_chosen().then(|| SettledRacer { node: self.node.clone(), changes })
    }

    fn is_in_tree(self: &Rc<Self>) -> bool {
        if self.is_known_in_tree.get() {
            return true;
        }
        let is_in_tree = self.node.is_in_tree();
        if is_in_tree && self.watch("tree_exiting", |racer| racer.is_known_in_tree.set(false)) {
            self.is_known_in_tree.set(true);
        }
        is_in_tree
    }

    pub fn has_channels(self: &Rc<Self>) -> bool {
        if let Some(has_channels) = self.has_channels.get() {
            return has_channels;
        }
        let has_channels = self.node.node().is_some_and(|node| node.has_method(CHANNELS_METHOD));
        if self.watch("script_changed", |racer| racer.has_channels.set(None)) {
            self.has_channels.set(Some(has_channels));
        }
        has_channels
    }

    /// Has `forget` called at the next emission of one of the racer's signals, and returns whether it will be.
    fn watch(self: &Rc<Self>, signal: &str, forget: fn(&Self)) -> bool {
        // In the editor, a closure must not outlive a reload of the library.
        if godot::init::is_editor_hint() {
            return false;
        }
        let Some(mut node) = self.node.node() else { return false };
        let racer = Rc::downgrade(self);
        let listener = Callable::from_fn("forget_racer", move |_| {
            if let Some(racer) = racer.upgrade() {
                forget(&racer);
                RACER_CHANGES.fetch_add(1, Ordering::Relaxed);
            }
        });
        node.connect_flags(signal, &listener, ConnectFlags::ONE_SHOT);
        true
    }

    fn ask(&self, method: &str, arguments: &[Variant]) -> Option<Variant> {
        let mut node = self.node.node()?;
        let method = StringName::from(method);
        if !node.has_method(&method) {
            return None;
        }
        node.try_call(&method, arguments).ok()
    }

    fn ask_channels(&self) -> Vec<f64> {
        let answer = self.ask(CHANNELS_METHOD, &[]).unwrap_or_default();
        if let Ok(channels) = answer.try_to::<PackedFloat64Array>() {
            return channels.to_vec();
        }
        let channels = answer.try_to_relaxed::<VarArray>().unwrap_or_default();
        channels.iter_shared().map(|value| number_or_zero(&value)).collect()
    }

    pub fn ask_attachment(&self, steps: usize) -> Option<Attachment> {
        TimeTrialAttachment::read(&self.ask("get_run_attachment", vslice![steps as i64])?)
    }
}

fn number_or_zero(value: &Variant) -> f64 {
    value.try_to_relaxed().unwrap_or(0.0)
}

/// What has to be asked of scripts at each step.
#[derive(Default, PartialEq)]
pub(super) struct Questions {
    mount: bool,
    floor: bool,
    height: bool,
    channels: bool,
    condition: bool,
}

impl Questions {
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }
}

/// The racer at one instant, in the course's space.
#[derive(Default)]
pub(super) struct Reading {
    pose: DAffine3,
    channels: Vec<f64>,
    mount: String,
    height: f64,
    is_grounded: bool,
    fails_condition: bool,
}

impl Reading {
    /// Takes the racer to be that far short of where it is.
    pub fn hold_back(&mut self, shortfall: DVec3) {
        self.pose.translation -= shortfall;
    }

    pub fn sighting(&self) -> Sighting<'_> {
        let mount = if self.mount.is_empty() { None } else { Some(self.mount.as_str()) };
        let racer = Racer::from(self.pose.translation)
            .riding(mount)
            .at_height(self.height)
            .on_ground(self.is_grounded)
            .eligible(!self.fails_condition);
        let mut sighting = Sighting::from(racer);
        sighting.rotation = rotation_of(&self.pose);
        sighting.channels = &self.channels;
        sighting
    }
}

impl Bridge {
    pub fn racer(&self) -> Option<Gd<Node>> {
        self.state.borrow().racer.as_ref()?.node.node()
    }

    /// A property is being set, so the signals that this may cause wait for the next step.
    pub fn set_racer(&self, racer: Option<Gd<Node>>) {
        if racer.is_none() {
            self.forget_racer();
        }
        if racer == self.racer() {
            return;
        }
        self.end_hold();
        self.keeper_mut().change_racer();
        self.state.borrow_mut().racer = racer.and_then(Spatial::of).map(WatchedRacer::new);
        self.forget_racer();
        self.pace.take();
        self.speeds.take();
        self.forget_footing();
        self.trouble.take();
        self.watches_speed.set(false);
        self.has_racer_changed.set(self.is_in_tree.get());
        self.mark_stale();
        if self.is_in_tree.get() {
            self.start_watching();
        }
    }

    pub(super) fn racer_in_tree(&self) -> Option<Rc<WatchedRacer>> {
        self.state.borrow().racer.clone().filter(WatchedRacer::is_in_tree)
    }

    pub(super) fn racer_position(&self) -> Option<DVec3> {
        let position = self.racer_in_tree()?.rig().pose().translation;
        Some(self.state.borrow().frame.to_course.transform_point3(position))
    }

    pub(super) fn questions(&self) -> Option<Questions> {
        let state = self.state.borrow();
        let rules = state.keeper.attempt()?.course().rules();
        Some(Questions {
            mount: rules.mount != MountRule::Any,
            floor: rules.airborne,
            height: rules.max_height.is_some(),
            channels: state.racer.as_ref()?.has_channels() && state.keeper.options().record_ghost,
            condition: state.settings.condition.is_some(),
        })
    }

    /// There is no reading if the racer is gone, which its own methods may bring about.
    pub(super) fn read_racer(&self) -> Option<Reading> {
        let racer = self.racer_in_tree()?;
        let questions = self.questions()?;
        let mut reading = Reading::default();
        if questions.mount
            && let Some(mount) = self.ask_for_rule(&racer, "get_mount", "mount")
        {
            reading.mount = mount.stringify().to_string();
        }
        if questions.floor
            && let Some(is_on_floor) = self.ask_for_rule(&racer, "is_on_floor", "airborne")
        {
            reading.is_grounded = is_on_floor.booleanize();
        }
        if questions.height
            && let Some(height) = self.ask_for_rule(&racer, "get_height_above_ground", "max_height")
        {
            reading.height = number_or_zero(&height) / racer.node.dimension().units_per_metre();
        }
        if questions.channels {
            reading.channels = racer.ask_channels();
        }
        let condition = self.state.borrow().settings.condition.clone();
        if let Some(condition) = condition.filter(Callable::is_valid) {
            reading.fails_condition = !condition.callv(&VarArray::new()).booleanize();
        }

        if !racer.is_in_tree() {
            return None;
        }
        let rig = racer.rig();
        let pose = if rig.is_only_chosen() { racer.node.pose() } else { rig.pose() };
        reading.pose = self.state.borrow().frame.to_course * pose;
        Some(reading)
    }

    fn ask_for_rule(&self, racer: &WatchedRacer, method: &str, rule: &str) -> Option<Variant> {
        let Some(answer) = racer.ask(method, &[]) else {
            if racer.node.node().is_some() {
                self.warn(&format!("its {rule} rule needs the racer to have a method {method}()"));
            }
            return None;
        };
        if answer.is_nil() { None } else { Some(answer) }
    }
}
