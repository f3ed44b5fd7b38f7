//! Best times, top tens, best laps and segments, recent attempts and rewards, for any number of
//! courses and tours.
//!
//! [`Records`] is plain data. Two copies [merge](Records::merge) in any order without loss, which
//! is what lets several processes share one save, and lets a save be written as a list of changes.

mod best;
mod board;
mod by_id;
mod collection;
mod contents;
mod course_records;
mod entering;
mod fitting;
mod ghost_file;
mod ideal;
mod json_read;
mod json_write;
mod legs;
mod names;
mod receipt;
mod split_table;
mod stage_run;
mod stored_board;
mod top_ten;
mod tours;

pub use self::best::Best;
pub use self::board::{Board, RECENT_ATTEMPTS, Try};
pub use self::by_id::{BoardId, Summary};
pub use self::collection::Records;
pub use self::entering::Entry;
pub use self::json_read::{Loaded, MAX_BYTES, RecordsError};
pub use self::json_write::VERSION;
pub use self::legs::MAX_LEGS_FROM_A_GATE;
pub use self::receipt::Receipt;
pub use self::stage_run::StageRun;
pub use self::top_ten::{MAX_PLAYER_NAME, RunId, TOP_RUNS, TopRun, plain_name};
