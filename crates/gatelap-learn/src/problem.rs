//! Why a game could not be used.

/// What went wrong, as a clause that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The project, the scene or the run cannot be used as it was given.
    #[error("{0}")]
    BadInput(String),
    /// The game's process ended. It holds how, and the last errors that it printed.
    #[error("the game quit or crashed ({0})")]
    Crashed(String),
    /// The game ran no frame for this many seconds.
    #[error("the game stopped responding: it ran no frame for {0} seconds")]
    Hung(u64),
    /// The time ran out, or the user stopped the work.
    #[error("there was not enough time")]
    Stopped,
    /// The game runs, but no action moves its racer.
    #[error(
        "none of the game's input actions moves the racer. The pilot presses only actions, so it \
         cannot drive a game that reads keys or the mouse directly"
    )]
    NoControls,
    /// Nothing moves the racer, and the game has printed these errors of its scripts.
    #[error("nothing moves the racer, and the game's scripts have errors: {0}")]
    BrokenScript(String),
}

impl Problem {
    /// Its name in a result line.
    pub fn name(&self) -> &'static str {
        match self {
            Self::BadInput(_) => "bad_input",
            Self::Crashed(_) => "crashed",
            Self::Hung(_) => "hung",
            Self::Stopped => "out_of_time",
            Self::NoControls => "no_controls",
            Self::BrokenScript(_) => "broken_script",
        }
    }
}
