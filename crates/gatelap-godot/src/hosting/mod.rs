//! Lets a search in another process drive this game, if that process started it and asked for it.
//!
//! The host loads a level afresh for each request. No borrow is held while the game's scripts run,
//! since those call back in through their trials.

mod fingers;
mod host;
mod playing;
mod shapes;
mod stage;
mod surveying;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use gatelap::inputs::{Input, Seeds};
use gatelap_drive::link::{self, Link};
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;

use self::host::TimeTrialHost;
use self::playing::Playing;
use self::stage::Stage;
use crate::bridge::Bridge;
use crate::inputs::Dice;

const STAGE_SCENE: &str = "res://addons/gatelap/hosting/stage.tscn";
/// The metadata of `Engine` through which that scene starts the host.
const STARTER: &str = "_time_trial_host";

static IS_ACTIVE: AtomicBool = AtomicBool::new(false);

thread_local! {
    static VISIT: RefCell<Option<Rc<Visit>>> = RefCell::default();
}

/// One load of a level.
struct Visit {
    stage: Stage,
    /// The try that is being played. A survey has none.
    playing: Option<Playing>,
    seeds: Option<Seeds>,
    /// The trials that have entered the tree, in order.
    trials: RefCell<Vec<Rc<Bridge>>>,
    dice: RefCell<Vec<Rc<Dice>>>,
    has_asked_for_reload: Cell<bool>,
}

impl Visit {
    fn current() -> Option<Rc<Self>> {
        if is_active() { VISIT.with_borrow(Clone::clone) } else { None }
    }

    /// The trial that is being played, once it has come.
    fn target(&self) -> Option<Rc<Bridge>> {
        self.trials.borrow().get(self.playing.as_ref()?.trial).cloned()
    }

    fn playing_in(&self, bridge: &Bridge) -> Option<&Playing> {
        self.playing.as_ref().filter(|_| self.target().is_some_and(|it| std::ptr::eq(&*it, bridge)))
    }
}

/// Makes the host's scene the main one. An exported game takes no scene from its command line.
pub fn take_over_if_asked() {
    let Ok(address) = std::env::var(link::VARIABLE) else { return };
    if godot::init::is_editor_hint() {
        return;
    }
    let link = match Link::connect(&address) {
        Ok(link) => RefCell::new(Some(link)),
        Err(error) => {
            godot_warn!("Gatelap: {} is set, but cannot be used: {error}.", link::VARIABLE);
            return;
        }
    };
    IS_ACTIVE.store(true, Ordering::Relaxed);
    let mut settings = ProjectSettings::singleton();
    let main_scene = settings.get_setting_with_override("application/run/main_scene").to_string();
    settings.set_setting("application/run/main_scene", &STAGE_SCENE.to_variant());
    let start = Callable::from_fn("start_host", move |arguments| {
        ProjectSettings::singleton()
            .set_setting("application/run/main_scene", &main_scene.to_variant());
        if let (Some(link), Some(stage)) = (link.take(), arguments.first()) {
            TimeTrialHost::start(link, Stage::of(stage.to()));
        }
    });
    Engine::singleton().set_meta(STARTER, &start.to_variant());
}

#[inline]
pub fn is_active() -> bool {
    IS_ACTIVE.load(Ordering::Relaxed)
}

/// A trial has entered the tree. Returns whether the host has taken charge of its inputs.
pub fn welcome(bridge: &Rc<Bridge>) -> bool {
    let Some(visit) = Visit::current() else { return is_active() };
    visit.trials.borrow_mut().push(Rc::clone(bridge));
    let dice = Dice::of_level(visit.seeds);
    visit.dice.borrow_mut().push(Rc::clone(&dice));
    let playing = visit.playing_in(bridge);
    if let Some(trial) = bridge.node() {
        let has_keys = visit.playing.is_none() || playing.is_some_and(Playing::needs_keys);
        visit.stage.quieten(&trial, has_keys, playing.is_some_and(Playing::wants_ghost));
    }
    if visit.playing.is_none() || playing.is_some() {
        bridge.start_inputs(dice);
    }
    true
}

/// The actions of the try that is being played.
pub fn imposed_actions() -> Option<Vec<String>> {
    Some(Visit::current()?.playing.as_ref()?.actions())
}

/// Returns the inputs of the tick that begins.
pub fn begin_tick(bridge: &Bridge) -> Vec<Input> {
    let Some(visit) = Visit::current() else { return Vec::new() };
    visit.playing_in(bridge).map(Playing::begin_tick).unwrap_or_default()
}

pub fn end_tick(bridge: &Bridge) {
    if let Some(visit) = Visit::current()
        && let Some(playing) = visit.playing_in(bridge)
    {
        playing.end_tick(&visit.stage, bridge);
    }
}

/// The game has asked for its level to be reloaded, which ends a try.
pub fn note_reload(bridge: &Bridge) {
    if let Some(visit) = Visit::current().filter(|visit| visit.playing_in(bridge).is_some()) {
        visit.has_asked_for_reload.set(true);
    }
}
