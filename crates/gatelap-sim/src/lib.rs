//! Terrain, movers, pilots and course checks for Gatelap time trials, with no engine.
//!
//! A [`Mover`] takes [`Controls`] at a fixed step, and uses only arithmetic and square roots, which
//! give the same bits on every machine. So a game and a command-line tool agree on a run to the
//! millisecond, and a run's inputs [prove](proof) its time.

pub mod check;
mod controls;
pub mod lap;
mod mover;
pub mod pilot;
pub mod player;
pub mod proof;
pub mod wayfinder;
mod world;

pub use controls::Controls;
pub use mover::{Mover, MoverKind, TICK_RATE};
pub use world::{Footprint, Obstacle, ObstacleKind, Terrain, TerrainError, World};
