//! The sounds of a time trial, generated in code, and the small synthesiser that makes them.

mod call;
mod cue;
pub mod measure;
mod tape;

pub use call::Call;
pub use cue::Cue;
pub use tape::{BELL, GLASS, Noise, PURE, RATE, Tape, Timbre, WOOD};
