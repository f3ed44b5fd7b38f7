//! Runs a game, many times at once.

mod pool;
mod process;
mod project;

use gatelap_drive::{Reply, Request};

pub(crate) use self::pool::{Job, Pool, Search};
pub use self::project::Project;
use crate::{Halt, Problem};

/// Something that starts copies of a game. [`Project`] starts Godot.
pub trait Launcher: Send + Sync {
    /// Starts the game, with that many frames in each second of its own time.
    fn launch(&self, frame_rate: u32, halt: &Halt) -> Result<Box<dyn Game>, Problem>;
}

/// A running copy of a game. Dropping it ends the game.
pub trait Game: Send {
    /// Waits for the answer, which is never [`Reply::Alive`]. After an error it is not asked again.
    fn ask(&mut self, request: &Request, halt: &Halt) -> Result<Reply, Problem>;

    /// The latest errors that the game's scripts have printed.
    fn script_errors(&self) -> Option<String> {
        None
    }
}
