//! Finds out how fair a course's medals are, with pilots and modelled players.

mod climbs;
mod results;
mod tries;

pub use gatelap_lab::player::{Field, Group};

pub use self::results::{CAVEAT, Calibration, medal_shares};
pub use self::tries::{Settings, run};
pub(crate) use self::tries::{placement, without_limit};
