//! Records input actions, and seeds the random numbers, so that a run can be played again.

mod actions;
mod dice;
mod tap;

pub use self::actions::{ActionReader, Heard, listed_actions};
pub use self::dice::Dice;
pub use self::tap::{Role, TimeTrialInputTap};
