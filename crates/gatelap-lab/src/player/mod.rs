//! Modelled players. They are a model: the figures here are estimates, fitted to no real person.

mod ability;
mod field;
mod modelled;
mod tries;

pub use self::ability::{Ability, Device, Skill};
pub use self::field::{Field, Group};
pub use self::modelled::ModelledPlayer;
pub use self::tries::{Tries, Try};
