//! The three vehicles of the island game: a runner, a flyer and a rower.
//!
//! Each version of them is a module, [`v1`] and [`v2`], and implements
//! [`gatelap_lab::Vehicle`]. A released version never changes, so its runs can be proved for ever.
//! Laps, pilots, checks and proofs are in [`gatelap_lab`].

mod deprecated;
pub mod swimmer;
pub mod v1;
pub mod v2;
pub mod wayfinder;

pub use deprecated::{check, lap, pilot, player, proof};
pub use gatelap_lab::{Footprint, Obstacle, ObstacleKind, TICK_RATE, Terrain, TerrainError, World};
pub use v1::{Controls, Mover, MoverKind};
