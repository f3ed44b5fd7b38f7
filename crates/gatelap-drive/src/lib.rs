//! Drives a game by its input actions, from inside the game's own process and with no engine.
//!
//! A [`Try`] says what to do from a fresh level: replay some inputs, make some moves, and follow a
//! [`Plan`]. The engine shows a [`Run`] the racer after each tick, and has [`Hands`] turn the
//! answer into input events. `gatelap-learn` decides what to try.

mod buttons;
pub mod colliders;
mod controls;
mod follower;
mod hands;
mod line;
pub mod link;
mod outlook;
mod plan;
mod player;
mod protocol;
mod run;
mod sight;
mod steering;

pub use controls::{Axis, Controls, Directed, Frame, Jump, Push, Steered, Style, View};
pub use hands::{Gesture, Hands};
pub use line::Line;
pub use plan::{DIALS, Habit, Knot, Leap, MAX_BUTTONS, Plan, Tuning, Wait};
pub use player::Player;
pub use protocol::{
    Detail, Ending, Level, Move, NodeState, Outcome, PIXELS_PER_METRE, Pad, Reply, Request, Sample,
    Survey, Try,
};
pub use run::Run;
pub use sight::Sight;
pub use steering::bearing;
