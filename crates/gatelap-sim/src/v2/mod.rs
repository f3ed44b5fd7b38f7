//! Version 2 of the runner, the flyer and the rower, which have techniques to master.
//!
//! Stored runs are proved by stepping this code again, so once it is released nothing that a step
//! does may move by a single bit. Only `reflexes`, which is how pilots play, may still change.
//!
//! Each vehicle needs two buttons at most. [`Controls::JUMP`] is pressed at the right moment, and
//! [`Controls::EASE`] is held.

mod feats;
mod flyer;
mod mover;
pub mod props;
mod reach;
mod reflexes;
mod rower;
mod runner;
mod sails;
mod technique;
mod vehicle;

pub use self::feats::{Feat, Feats};
pub use self::mover::{Gauges, Mover};
pub use self::sails::sails_angle;
pub use self::technique::Technique;
pub use self::vehicle::Travel;
pub use crate::v1::{Controls, INFUSION, MoverKind};
