//! Moves a racer's node, whatever kind of body it is.

mod ground;
mod hold;
mod place;
mod script;
mod velocity;

pub use self::ground::GroundProbe;
pub use self::hold::Hold;
pub use self::place::{Placement, Stance};
pub use self::script::StoppedScript;
pub use self::velocity::Body;
