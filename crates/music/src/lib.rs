//! The music of Brumacosta. It is played as it is needed, so nothing is made or loaded at the start.
//!
//! A [`Piece`] is a score of melody and chords. A [`Band`] plays one, and brings layers in and out
//! to follow a [`Mood`].

mod band;
mod hall;
mod instrument;
mod notation;
mod pieces;
mod score;
mod voice;

pub use crate::band::{Band, Mood};
pub use crate::pieces::Piece;

/// Frames a second.
pub const RATE: u32 = 44_100;

/// A sample for the left ear, and one for the right.
pub type Frame = [f32; 2];
