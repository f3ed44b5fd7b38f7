//! Best times, best laps, best segments, recent attempts and rewards, for any number of courses.
//!
//! [`Records`] is plain data. Two copies [merge](Records::merge) in any order without loss, which
//! is what lets several processes share one save, and lets a save be written as a list of changes.

mod best;
mod board;
mod collection;
mod contents;
mod course_records;
mod entering;
mod fitting;
mod ideal;
mod json_read;
mod json_write;
mod legs;
mod receipt;
mod split_table;
mod stored_board;

pub use self::best::Best;
pub use self::board::{Board, RECENT_ATTEMPTS, Try};
pub use self::collection::Records;
pub use self::entering::Entry;
pub use self::json_read::{Loaded, MAX_BYTES, RecordsError};
pub use self::json_write::VERSION;
pub use self::legs::MAX_LEGS_FROM_A_GATE;
pub use self::receipt::Receipt;
