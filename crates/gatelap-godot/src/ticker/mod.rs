//! One hidden node that runs everything which is due after a physics tick. That costs far less than
//! a callback for each trial. It all happens on the main thread, as the scene tree does.

pub mod frames;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gatelap::GameTime;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, SceneTree, Window};
use godot::prelude::*;

/// Racers are read after they have moved.
const LAST_PRIORITY: i32 = 1 << 30;
/// Checks that can wait are made once in this many ticks.
const TICKS_BETWEEN_GLANCES: u32 = 16;

/// One physics tick.
#[derive(Clone, Copy)]
pub struct Tick {
    pub duration: GameTime,
    pub is_time_scaled: bool,
    pub is_tree_paused: bool,
    pub is_glance_due: bool,
}

pub trait Ticking {
    fn tick(&self, tick: Tick);
}

/// Members run in this order, so that records report what the trials have just entered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Member {
    Trial(InstanceId),
    Records,
}

type Round = Rc<[Rc<dyn Ticking>]>;

thread_local! {
    static MEMBERS: RefCell<BTreeMap<Member, Rc<dyn Ticking>>> = RefCell::default();
    /// The members as a list, which stays whole while signal handlers add and free trials.
    static ROUND: RefCell<Option<Round>> = RefCell::default();
    /// The tick rate of the latest tick that was not scaled.
    static PLAIN_RATE: Cell<i32> = const { Cell::new(0) };
    static TICKS: Cell<u32> = const { Cell::new(0) };
    static NODE: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

pub fn add(member: Member, ticking: Rc<dyn Ticking>) {
    MEMBERS.with_borrow_mut(|members| members.insert(member, ticking));
    ROUND.take();
    start();
}

pub fn remove(member: Member) {
    MEMBERS.with_borrow_mut(|members| members.remove(&member));
    ROUND.take();
}

fn round() -> Round {
    let list = || MEMBERS.with_borrow(|members| members.values().cloned().collect());
    ROUND.with_borrow_mut(|round| Rc::clone(round.get_or_insert_with(list)))
}

/// The root of a running game. The editor gives none, since nothing there may outlive a reload.
pub fn root() -> Option<Gd<Window>> {
    if godot::init::is_editor_hint() {
        return None;
    }
    let tree = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?;
    tree.get_root()
}

fn is_running() -> bool {
    NODE.get().is_some_and(InstanceId::lookup_validity)
}

/// Makes sure that the node is in the tree, or on its way there.
fn start() {
    if let Some(root) = root().filter(|_| !is_running()) {
        adder(root).call_deferred(&[]);
    }
}

/// A deferred call comes too late for the first tick of a game's main scene.
pub fn start_by_next_tick() {
    if let Some(root) = root().filter(|_| !is_running()) {
        root.get_tree().connect_flags("physics_frame", &adder(root), ConnectFlags::ONE_SHOT);
    }
}

/// The node is made only when the call arrives, so that nothing leaks if the game quits first.
fn adder(root: Gd<Window>) -> Callable {
    Callable::from_linked_fn("add_ticker", &root.clone(), move |_| {
        if is_running() {
            return;
        }
        let mut ticker = TimeTrialTicker::new_alloc();
        ticker.set_name("TimeTrialTicker");
        ticker.set_process_mode(ProcessMode::ALWAYS);
        ticker.set_physics_process_priority(LAST_PRIORITY);
        ticker.set_process_priority(LAST_PRIORITY);
        let begin_frame = Callable::from_linked_fn("begin_frame", &ticker, |_| frames::begin());
        root.get_tree().connect("process_frame", &begin_frame);
        NODE.set(Some(ticker.instance_id()));
        root.clone().add_child_ex(&ticker).internal(InternalMode::BACK).done();
    })
}

/// Whether a tick of that length is in slow motion or fast forward. Godot reads its time scale and its
/// tick rate once a frame, so a script that sets either has not changed the tick that it runs in.
fn is_scaled(delta: f64) -> bool {
    let engine = Engine::singleton();
    let is_tick_of = |rate: i32| (delta * f64::from(rate) - 1.0).abs() < 1e-6;
    let rate = engine.get_physics_ticks_per_second();
    if is_tick_of(rate) {
        PLAIN_RATE.set(rate);
        return false;
    }
    engine.get_time_scale() != 1.0 || !is_tick_of(PLAIN_RATE.get())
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
    fn physics_process(this: Gd<Self>, delta: f64) {
        TICKS.set((TICKS.get() + 1) % TICKS_BETWEEN_GLANCES);
        let tick = Tick {
            duration: GameTime::from_seconds(delta),
            is_time_scaled: is_scaled(delta),
            is_tree_paused: this.get_tree().is_paused(),
            is_glance_due: TICKS.get() == 0,
        };
        frames::note_tick(tick.is_time_scaled);
        for member in round().iter() {
            member.tick(tick);
        }
        crate::standings::note_change();
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, delta: f64) {
        frames::await_end(this.get_tree(), &this.upcast(), delta);
    }
}
