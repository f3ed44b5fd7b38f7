//! Version 1 of the runner, the flyer and the rower.
//!
//! It is released. Stored runs are proved by stepping this code again, so nothing here may move by
//! a single bit. Even the order of two multiplications matters.

mod controls;
mod flyer;
mod format;
mod kind;
mod mover;
mod reach;
mod rower;
mod runner;
mod travel;
mod vehicle;

pub use self::controls::Controls;
pub(crate) use self::format::{FirstFormat, KIND, VERSION};
pub use self::kind::MoverKind;
pub use self::mover::Mover;
pub use self::runner::INFUSION;
