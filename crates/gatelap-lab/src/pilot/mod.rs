//! Pilots. They see the vehicle and the course, and make the same inputs as a player.

mod autopilot;
mod clock;
mod lane;
mod mark;
mod meeting;
mod progress;
mod steering;

pub use self::autopilot::Autopilot;
pub use self::mark::Mark;
pub(crate) use self::mark::{Curve, Target};
pub use self::progress::{Pilot, Progress};
pub use self::steering::head;
pub(crate) use self::steering::{escape, stick};
