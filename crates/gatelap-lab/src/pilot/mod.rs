//! Pilots. They see the vehicle and the course, and make the same inputs as a player.

mod autopilot;
mod clock;
mod lane;
mod meeting;
mod progress;
mod steering;

pub use self::autopilot::{Autopilot, Mark};
pub use self::progress::{Pilot, Progress};
pub use self::steering::head;
pub(crate) use self::steering::{escape, stick};
