//! Modelled players. They are a model: the figures here are estimates, fitted to no real person.

mod ability;
mod modelled;

pub use self::ability::{Device, Skill};
pub use self::modelled::ModelledPlayer;
