//! Terrain, course checks, laps, modelled players and proofs for any vehicle, with no engine.
//!
//! Implement [`Vehicle`], and everything here works with it: a [pilot] or a modelled [player] runs
//! a [lap] in a [`World`], and the inputs of that lap [prove](proof) its time. The `kart` example
//! of `gatelap-workshop` is a whole program that does so.

pub mod check;
mod digest;
mod doubt;
mod exact;
pub mod format;
mod handling;
mod items;
pub mod ladder;
pub mod lap;
mod log;
mod motion;
pub mod pacing;
pub mod pilot;
mod placement;
pub mod player;
pub mod proof;
pub mod road;
#[cfg(feature = "search")]
pub mod search;
pub mod sweep;
pub mod technique_search;
mod vehicle;
mod world;

pub use digest::Digest;
pub use doubt::Doubt;
pub use exact::{larger, smaller};
pub use glam::{DVec2, DVec3};
pub use handling::{Handling, Intent, Reflex, Steering};
pub use items::AllowedItems;
pub use log::Log;
pub use motion::Motion;
pub use placement::Placement;
pub use vehicle::{TICK, TICK_RATE, Vehicle};
pub use world::{Footprint, Obstacle, ObstacleKind, Prop, PropKind, Terrain, TerrainError, World};
