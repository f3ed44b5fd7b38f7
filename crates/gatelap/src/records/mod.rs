//! Best times, best segments, recent attempts and rewards, for any number of courses.
//!
//! [`Records`] is plain data. Two copies [merge](Records::merge) in any order without loss, which
//! is what lets several processes share one save, and lets a save be written as a list of changes.

mod board;
mod collection;
mod course_records;
mod json_read;
mod json_write;

pub use self::board::{Best, Board, RECENT_ATTEMPTS, Try};
pub use self::collection::{Entry, Records};
pub use self::json_read::{Loaded, MAX_BYTES, RecordsError};
pub use self::json_write::VERSION;
