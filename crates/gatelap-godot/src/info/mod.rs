//! Typed objects and enums for scripts. Where a Dictionary holds the same facts, it is made from the object.
//!
//! GDScript takes a property's type from its getter, and a generated getter returns a plain int. So
//! each property that holds an enum has a getter written out.

mod attachment;
mod attempt;
mod gap;
mod gate;
mod layout;
mod medals;
mod progress;
mod rules;
mod splits;

pub use self::attachment::TimeTrialAttachment;
pub use self::attempt::TimeTrialAttempt;
pub use self::gap::TimeTrialGap;
pub use self::gate::TimeTrialGateInfo;
pub use self::layout::{TimeTrialFault, TimeTrialLeg};
pub use self::medals::{Medal, TimeTrialMedals, medal_name};
pub use self::progress::{RouteSource, State, TimeTrialProgress, Turn};
pub use self::rules::{
    RESPAWN_MOVING, RESPAWN_PRACTICE, RESPAWN_STANDING, TimeTrialRules, respawn_of_mode,
};
pub use self::splits::{TimeTrialPace, TimeTrialSplit};
use crate::enums::ClassEnum;

pub fn register_enums() {
    attempt::Outcome::register();
    gap::Against::register();
    gate::Motion::register();
    gate::Shape::register();
    layout::Rule::register();
    Medal::register();
    RouteSource::register();
    State::register();
    Turn::register();
}
