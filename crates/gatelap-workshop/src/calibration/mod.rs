//! Finds out how fair a course's medals are, with pilots and modelled players.

mod results;
mod tries;

pub use self::results::{CAVEAT, Calibration, Field, Group, medal_shares};
pub(crate) use self::tries::without_limit;
pub use self::tries::{Settings, run};
