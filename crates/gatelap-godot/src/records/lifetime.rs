//! Holds the default records, polls those that have something to say, and saves them all at exit.
//! Records may be opened and changed on any thread.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::Engine;
use godot::prelude::*;

use super::{TimeTrialRecords, warn};
use crate::ticker::{self, Member, Tick, Ticking};

const DEFAULT_PATH: &str = "user://gatelap/records.json";
/// A Rust static cannot hold a Godot object, so the default records are metadata of `Engine`.
const DEFAULT_KEY: &str = "_gatelap_default_records";

/// Guards that metadata.
static DEFAULT_LOCK: Mutex<()> = Mutex::new(());
/// The records that have signals to emit, now or when the disk has answered.
static BUSY: Mutex<BTreeSet<InstanceId>> = Mutex::new(BTreeSet::new());

thread_local! {
    static IS_WATCHING_EXIT: Cell<bool> = const { Cell::new(false) };
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stored_default() -> Option<Gd<TimeTrialRecords>> {
    let engine = Engine::singleton();
    if !engine.has_meta(DEFAULT_KEY) {
        return None;
    }
    engine.get_meta(DEFAULT_KEY).try_to().ok()
}

/// Returns the old ones, so that they are freed only after the lock has been let go.
fn swap_default(records: Option<Gd<TimeTrialRecords>>) -> Option<Gd<TimeTrialRecords>> {
    let _guard = lock(&DEFAULT_LOCK);
    let old = stored_default();
    // Setting null removes the entry.
    Engine::singleton().set_meta(DEFAULT_KEY, &records.to_variant());
    old
}

pub fn default_records() -> Gd<TimeTrialRecords> {
    if godot::init::is_main_thread() {
        watch_exit();
    }
    let _guard = lock(&DEFAULT_LOCK);
    if let Some(records) = stored_default() {
        return records;
    }
    let records = if godot::init::is_editor_hint() {
        TimeTrialRecords::new_gd()
    } else {
        TimeTrialRecords::open(DEFAULT_PATH.into())
    };
    Engine::singleton().set_meta(DEFAULT_KEY, &records.to_variant());
    on_main_thread(watch_exit);
    records
}

pub fn replace_default_records(records: Option<Gd<TimeTrialRecords>>) {
    on_main_thread(watch_exit);
    swap_default(records);
}

pub fn emit_signals_later(records: InstanceId) {
    lock(&BUSY).insert(records);
    on_main_thread(start_polling);
}

#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
pub fn on_main_thread(work: fn()) {
    work();
}

#[cfg(any(not(target_family = "wasm"), target_feature = "atomics"))]
pub fn on_main_thread(work: fn()) {
    if godot::init::is_main_thread() {
        work();
    } else {
        Callable::from_sync_fn("on_main_thread", move |_| work()).call_deferred(&[]);
    }
}

fn start_polling() {
    ticker::add(Member::Records, Rc::new(Poller));
    watch_exit();
}

struct Poller;

impl Ticking for Poller {
    fn tick(&self, _tick: Tick) {
        poll();
    }
}

fn poll() {
    let busy = std::mem::take(&mut *lock(&BUSY));
    for id in busy {
        if let Ok(records) = Gd::try_from_instance_id(id) {
            TimeTrialRecords::emit_signals(records);
        }
    }
}

fn watch_exit() {
    if IS_WATCHING_EXIT.get() {
        return;
    }
    let Some(mut root) = ticker::root() else { return };
    IS_WATCHING_EXIT.set(true);
    root.connect("tree_exited", &Callable::from_fn("leave_records", |_| on_tree_exited()));
}

/// The default records outlive GDScript, and freeing a lambda after that corrupts memory. So their
/// listeners get the last signals now, and are then disconnected.
fn on_tree_exited() {
    poll();
    let default = {
        let _guard = lock(&DEFAULT_LOCK);
        stored_default()
    };
    let Some(mut records) = default else { return };
    for signal in ["changed", "saved", "problem_found"] {
        for connection in records.get_signal_connection_list(signal).iter_shared() {
            records.disconnect(signal, &connection.at("callable").to());
        }
    }
}

/// Saves every open store before the library is unloaded. Waiting for them to be freed is not
/// enough, since a coroutine or a node outside the tree may hold one for ever.
pub fn shut_down() {
    for problem in gatelap_save::flush_all() {
        warn(&problem);
    }
    swap_default(None);
}
