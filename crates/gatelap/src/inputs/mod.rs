//! What a player pressed, tick by tick from the load of a level, so that the game itself can play
//! the run again.
//!
//! A [`Tape`] names input actions, and never keys or text. It also holds a check for each tick,
//! which shows where a replay first differs.

mod file;
mod recorder;

use serde::{Deserialize, Serialize};

pub use self::file::{TapeError, VERSION};
pub use self::recorder::Recorder;
use self::recorder::mixed;

/// The most actions that a tape can name.
pub const MAX_ACTIONS: usize = 255;
/// The most ticks in a tape, which is an hour at 120 Hz.
pub const MAX_TICKS: u32 = 432_000;
/// The most entries in a tape.
pub const MAX_ENTRIES: usize = 500_000;
/// The most ticks in a second.
pub const MAX_TICK_RATE: u32 = 1000;

/// Where in the engine's frame a level entered the game. Physics differs a little with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrival {
    /// Just before its first tick, as a game's main scene does.
    BeforeTick,
    /// Between the scripts of a tick and its physics step.
    BeforePhysics,
    /// After a physics step, as with a change of scene.
    #[default]
    AfterPhysics,
}

/// What the game's random numbers began with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeds {
    /// The seed while the level got ready.
    pub load: u32,
    /// What the seed of each tick is made from.
    pub ticks: u32,
}

impl Seeds {
    /// The seed for one part of one tick. It is part of the format.
    ///
    /// Each part has its own, so that what frames draw between two ticks changes no tick.
    pub fn for_part(self, tick: u32, part: u32) -> u64 {
        mixed(u64::from(self.ticks), u64::from(tick) << 32 | u64::from(part))
    }
}

/// How a recording began. The order of the fields is part of the format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// The names of the actions. An [`Input::Action`] holds an index into them.
    pub actions: Vec<String>,
    /// Physics ticks in a second.
    pub tick_rate: u32,
    /// The random seeds.
    pub seeds: Seeds,
    /// When the level came.
    pub arrival: Arrival,
    /// The system, the processor and the engine's version, to explain a replay that differs.
    pub platform: String,
}

/// An action, as a script sees it during one tick. The order of the fields is part of the format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionState {
    /// Whether it is held.
    pub is_pressed: bool,
    /// Whether it was pressed since the tick before.
    pub is_just_pressed: bool,
    /// Whether it was let go since the tick before.
    pub is_just_released: bool,
    /// From 0 to 1, beyond its dead zone.
    pub strength: f32,
    /// From 0 to 1, with no dead zone.
    pub raw_strength: f32,
}

impl ActionState {
    /// What it is in the next tick, if nothing happens.
    #[must_use]
    pub fn settled(self) -> Self {
        Self { is_just_pressed: false, is_just_released: false, ..self }
    }

    /// What it is in the next tick, if a key or a script gives it that strength. Zero lets go.
    #[must_use]
    pub fn moved_to(self, strength: f32) -> Self {
        let is_pressed = strength > 0.0;
        Self {
            is_pressed,
            is_just_pressed: is_pressed && !self.is_pressed,
            is_just_released: !is_pressed && self.is_pressed,
            strength,
            raw_strength: strength,
        }
    }
}

/// One movement of the mouse. The order of the fields is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MouseMotion {
    /// In the game's own pixels, which may be stretched.
    pub relative: [f32; 2],
    /// In the screen's pixels.
    pub screen_relative: [f32; 2],
    /// The buttons that were held, as the engine's mask.
    pub buttons: u8,
    /// Whether the game had captured the mouse.
    pub is_captured: bool,
}

/// Something that the player did. The order of the variants is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// The action with that index changed.
    Action(u8, ActionState),
    /// The mouse moved.
    Mouse(MouseMotion),
    /// The game was paused since the tick before, so actions may have changed unseen.
    Resumed,
    /// Scripts heard a press of the action with that index which its state does not show, as of a
    /// second key while the first is held.
    Press(u8),
}

/// An input, and the first tick that saw it, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The tick.
    pub tick: u32,
    /// What happened.
    pub input: Input,
}

/// The inputs of one level, from its load. The order of the fields is part of the format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tape {
    /// How it began.
    pub opening: Opening,
    /// In the order of their ticks.
    pub entries: Vec<Entry>,
    /// For each tick, one byte of a hash of all the inputs and positions so far.
    pub checks: Vec<u8>,
    /// The whole of that hash after the last tick.
    pub digest: u64,
}

impl Tape {
    /// How many ticks it covers.
    pub fn ticks(&self) -> u32 {
        self.checks.len() as u32
    }

    /// The entries of the first `ticks` ticks.
    pub fn entries_before(&self, ticks: u32) -> &[Entry] {
        &self.entries[..self.entries.partition_point(|entry| entry.tick < ticks)]
    }

    /// The first tick at which a replay of this tape differs from it, if there is one.
    ///
    /// A check is one byte, so one time in 256 the difference began a tick earlier.
    pub fn first_difference(&self, replay: &Self) -> Option<u32> {
        let alike = self.checks.iter().zip(&replay.checks).take_while(|(a, b)| a == b).count();
        if alike < self.checks.len().max(replay.checks.len()) {
            return Some(alike as u32);
        }
        (self.digest != replay.digest).then(|| self.ticks().saturating_sub(1))
    }

    /// Whether the mouse moved while the game had captured it.
    pub fn has_captured_mouse(&self) -> bool {
        let is_captured = |entry: &Entry| matches!(entry.input, Input::Mouse(it) if it.is_captured);
        self.entries.iter().any(is_captured)
    }
}
