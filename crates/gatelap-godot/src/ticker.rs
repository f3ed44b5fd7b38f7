//! Steps every trial from one hidden node, which costs far less than a callback for each.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gatelap::GameTime;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{Engine, SceneTree, Window};
use godot::prelude::*;

use crate::records;
use crate::timer::Timer;

thread_local! {
    /// The trials that are in the tree.
    static TIMERS: RefCell<BTreeMap<InstanceId, Rc<Timer>>> = RefCell::default();
    /// The same as a list, which stays whole while handlers add and free trials.
    static ROUND: RefCell<Option<Rc<[Rc<Timer>]>>> = RefCell::default();
    static TICKER: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

pub fn enlist(id: InstanceId, timer: Rc<Timer>) {
    TIMERS.with_borrow_mut(|timers| timers.insert(id, timer));
    ROUND.take();
    start();
}

pub fn dismiss(id: InstanceId) {
    TIMERS.with_borrow_mut(|timers| timers.remove(&id));
    ROUND.take();
}

pub fn timer_of(id: InstanceId) -> Option<Rc<Timer>> {
    TIMERS.with_borrow(|timers| timers.get(&id).cloned())
}

pub fn timers() -> Rc<[Rc<Timer>]> {
    let all = || TIMERS.with_borrow(|timers| timers.values().cloned().collect());
    ROUND.with_borrow_mut(|round| Rc::clone(round.get_or_insert_with(all)))
}

/// Tells the nearest trial at or above `node` that its gates have changed.
pub fn touch_trial_above(node: Option<Gd<Node>>) {
    let mut line = std::iter::successors(node, |node| node.get_parent());
    if let Some(timer) = line.find_map(|node| timer_of(node.instance_id())) {
        timer.touch();
    }
}

/// The root of a running game. In the editor there is none, since nothing may outlive a reload.
pub fn root() -> Option<Gd<Window>> {
    let main_loop = Engine::singleton().get_main_loop().filter(|_| !godot::init::is_editor_hint());
    main_loop?.try_cast::<SceneTree>().ok()?.get_root()
}

/// Makes sure that the ticker is in the tree, or on its way there.
pub fn start() {
    if TICKER.get().is_some_and(InstanceId::lookup_validity) {
        return;
    }
    let Some(root) = root() else { return };
    // Made only when the call arrives, so that nothing leaks if the game quits first.
    let add = Callable::from_linked_fn("add_ticker", &root.clone(), move |_| {
        if !TICKER.get().is_some_and(InstanceId::lookup_validity) {
            let mut ticker = TimeTrialTicker::new_alloc();
            ticker.set_name("TimeTrialTicker");
            ticker.set_process_mode(ProcessMode::ALWAYS);
            // Racers are read after they have moved.
            ticker.set_physics_process_priority(1 << 30);
            TICKER.set(Some(ticker.instance_id()));
            root.clone().add_child_ex(&ticker).internal(InternalMode::BACK).done();
        }
    });
    add.call_deferred(&[]);
}

/// Steps every time trial. It adds itself to the tree, and scripts have no use for it.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct TimeTrialTicker {
    base: Base<Node>,
}

#[godot_api]
impl INode for TimeTrialTicker {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        let engine = Engine::singleton();
        let (scale, rate) = (engine.get_time_scale(), engine.get_physics_ticks_per_second());
        let duration = GameTime::from_seconds(scale / f64::from(rate));
        let is_paused = this.get_tree().is_paused();
        // A trial that runs on through a pause still waits for a racer that does not.
        let waits = |timer: &Timer| {
            is_paused && timer.racer().is_some_and(|it| it.is_inside_tree() && !it.can_process())
        };
        for timer in timers().iter().filter(|timer| !waits(timer)) {
            timer.tick(duration, scale != 1.0);
        }
        records::poll();
    }
}
