//! How the inputs of a run travel in its ghost's attachment.
//!
//! A vehicle uses the [`Standard`] format unless it has runs in an older format of its own.

mod canonical;
mod inputs;
mod standard;

pub(crate) use self::canonical::canonical_bytes;
pub use self::inputs::{Countdown, Format, Inputs, LeadIn, Setup};
pub use self::standard::Standard;
