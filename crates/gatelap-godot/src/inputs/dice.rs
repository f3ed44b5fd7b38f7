//! Seeds Godot's global random numbers, so that a tick draws the same ones at any frame rate.
//!
//! Each seed is drawn from the numbers as they are. A game that seeds them itself therefore stays
//! the same from run to run, and any other stays random.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gatelap::inputs::Seeds;
use godot::classes::Engine;
use godot::global::{randi, seed};
use godot::obj::Singleton;

/// The parts of a tick that have seeds of their own. Each later frame takes the next number.
const PHYSICS_CALLBACKS: u32 = 0;
const TICK_SCRIPTS: u32 = 1;
const FIRST_FRAME: u32 = 2;

thread_local! {
    static LATEST: RefCell<Weak<Dice>> = RefCell::default();
}

/// The numbers of the physics tick and of the frame.
fn now() -> (u64, u64) {
    let engine = Engine::singleton();
    (engine.get_physics_frames(), engine.get_process_frames())
}

pub struct Dice {
    made_at: (u64, u64),
    seeds: Cell<Seeds>,
    is_imposed: bool,
    /// How many ticks have begun, and the engine's number for the latest.
    ticks: Cell<u32>,
    latest_tick: Cell<Option<u64>>,
    frames_since_tick: Cell<u32>,
    latest_frame: Cell<Option<u64>>,
}

impl Dice {
    /// The dice of the level that is loading. Trials that come together share them.
    pub fn of_level(imposed: Option<Seeds>) -> Rc<Self> {
        let latest = LATEST.with_borrow(Weak::upgrade);
        if let Some(dice) = latest.filter(|dice| dice.made_at == now() && dice.ticks.get() == 0) {
            return dice;
        }
        let seeds = imposed.unwrap_or_else(|| Seeds { load: randi() as u32, ticks: 0 });
        seed(seeds.load.into());
        let dice = Rc::new(Self {
            made_at: now(),
            seeds: Cell::new(seeds),
            is_imposed: imposed.is_some(),
            ticks: Cell::new(0),
            latest_tick: Cell::new(None),
            frames_since_tick: Cell::new(0),
            latest_frame: Cell::new(None),
        });
        LATEST.set(Rc::downgrade(&dice));
        dice
    }

    /// They are complete once the first tick has begun.
    pub fn seeds(&self) -> Seeds {
        self.seeds.get()
    }

    pub fn begin_tick(&self) {
        let number = Some(Engine::singleton().get_physics_frames());
        if self.latest_tick.replace(number) == number {
            return;
        }
        if self.ticks.get() == 0 && !self.is_imposed {
            self.seeds.set(Seeds { ticks: randi() as u32, ..self.seeds() });
        }
        self.ticks.set(self.ticks.get() + 1);
        self.frames_since_tick.set(0);
        self.seed_part(TICK_SCRIPTS);
    }

    pub fn begin_frame(&self) {
        let number = Some(Engine::singleton().get_process_frames());
        if self.latest_frame.replace(number) == number {
            return;
        }
        let frames = self.frames_since_tick.get();
        self.frames_since_tick.set(frames + 1);
        self.seed_part(FIRST_FRAME + frames);
    }

    /// Call it after a tick and after a frame. Signals such as `body_entered` come before any
    /// script of the next tick, so there is no later chance.
    pub fn prepare_callbacks(&self) {
        self.seed_part(PHYSICS_CALLBACKS);
    }

    fn seed_part(&self, part: u32) {
        if self.ticks.get() > 0 {
            seed(self.seeds().for_part(self.ticks.get(), part) as i64);
        }
    }
}
