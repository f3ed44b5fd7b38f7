//! Learns to race in any Godot game that has a time trial, and proves runs in it.
//!
//! Everything is done in the real game, with no window and as fast as it runs. A [`Session`] keeps
//! several copies of the game busy, and each try is played from a fresh level.
//!
//! ```no_run
//! use std::path::Path;
//! use std::sync::Arc;
//! use std::time::Duration;
//!
//! use gatelap_learn::{Halt, Learning, Project, Session, Survey};
//!
//! let project = Project::open(Path::new("my_game"), None)?;
//! let halt = Halt::after(Duration::from_secs(60));
//! let survey = Survey { scene: "res://race.tscn".into(), wants_colliders: true, ..Survey::default() };
//! let mut session = Session::open(Arc::new(project), &survey, 2, &halt)?;
//! let learned = session.learn(&Learning::default(), &halt, &mut |_| {})?;
//! if let Some(run) = learned.run {
//!     assert!(session.verify(&run, &halt.renewed(Duration::from_secs(60)))?.is_ok());
//! }
//! # Ok::<(), gatelap_learn::Problem>(())
//! ```

mod game;
mod halt;
mod knowledge;
mod learning;
mod map;
mod players;
mod probe;
mod problem;
mod repeating;
mod run_file;
mod search;
mod session;
mod shortcuts;
mod track;
mod verifying;

pub use game::{Game, Launcher, Project};
pub use gatelap_drive::colliders::Collider;
pub use gatelap_drive::{Ending, Level, PIXELS_PER_METRE, Survey, View};
pub use halt::Halt;
pub use learning::{Failure, Learned, Learning, News, Progress};
pub use map::Solids;
pub use players::Crowd;
pub use probe::Findings;
pub use problem::Problem;
pub use repeating::{Condition, Difference, Repetition};
pub use run_file::RunFile;
pub use search::Methods;
pub use session::{Repeatability, Session};
pub use shortcuts::{Shortcut, shortcuts};
pub use verifying::Doubt;
