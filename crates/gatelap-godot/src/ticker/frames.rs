//! Tells the trials that ask for it when each frame's processing begins and ends.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;

/// One drawn frame.
#[derive(Clone, Copy)]
pub struct DrawnFrame {
    pub seconds: f64,
    pub is_time_scaled: bool,
    pub is_tree_paused: bool,
}

pub trait Framing {
    /// The physics ticks are over, and no `_process()` has run yet.
    fn begin_frame(&self);
    /// Every `_process()`, timer and tween has run.
    fn end_frame(&self, frame: DrawnFrame);
}

thread_local! {
    static WATCHERS: RefCell<BTreeMap<InstanceId, Rc<dyn Framing>>> = RefCell::default();
    /// Whether time is scaled in this frame, once that is known.
    static IS_SCALED: Cell<Option<bool>> = const { Cell::new(None) };
}

pub fn add(id: InstanceId, watcher: Rc<dyn Framing>) {
    WATCHERS.with_borrow_mut(|watchers| watchers.insert(id, watcher));
}

pub fn remove(id: InstanceId) {
    WATCHERS.with_borrow_mut(|watchers| watchers.remove(&id));
}

/// A list of its own stays whole while signal handlers add and free trials.
fn watchers() -> Vec<Rc<dyn Framing>> {
    WATCHERS.with_borrow(|watchers| watchers.values().cloned().collect())
}

/// Godot reads its time scale before a frame's ticks, so those know best what is in force.
pub fn note_tick(is_time_scaled: bool) {
    IS_SCALED.set(Some(is_time_scaled));
}

fn is_scaled() -> bool {
    IS_SCALED.get().unwrap_or_else(|| Engine::singleton().get_time_scale() != 1.0)
}

pub fn begin() {
    IS_SCALED.set(Some(is_scaled()));
    for watcher in watchers() {
        watcher.begin_frame();
    }
}

/// Call it from a `_process()`. Tweens run after every node and timer, and the only thing that comes
/// after them is a call that a timer has deferred.
pub fn await_end(mut tree: Gd<SceneTree>, ticker: &Gd<Node>, seconds: f64) {
    let is_time_scaled = is_scaled();
    IS_SCALED.set(None);
    if WATCHERS.with_borrow(BTreeMap::is_empty) {
        return;
    }
    let frame = DrawnFrame { seconds, is_time_scaled, is_tree_paused: tree.is_paused() };
    let end = Callable::from_linked_fn("end_frame", ticker, move |_| {
        for watcher in watchers() {
            watcher.end_frame(frame);
        }
        crate::standings::note_change();
    });
    if let Some(mut timer) = tree.create_timer(0.0) {
        timer.connect_flags("timeout", &end, ConnectFlags::DEFERRED);
    }
}
