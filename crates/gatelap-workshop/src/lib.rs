//! The course workshop as a library: all that the `gatelap` program does.
//!
//! Put your vehicles and terrains into a [`Registry`], and open a [`Project`] with it. You can then
//! [survey](Project::survey) the course, [judge](trace::judge) a recorded trace on it, or draw a
//! [report](report::page). A [`Simulator`] calibrates its medals and verifies runs. The `kart`
//! example is a whole program.

mod any_vehicle;
mod calibration;
#[cfg(feature = "deprecated")]
mod deprecated;
mod files;
mod gates_table;
mod ground;
pub mod heightmap;
mod project;
mod registry;
pub mod report;
pub mod rewrite;
mod simulator;
mod starter_files;
mod table;
pub mod trace;

pub use files::{InputError, read_ghost, write_file};
pub use project::Project;
pub use registry::Registry;
pub use simulator::{Proved, Simulator};

/// Finds out how fair a course's medals are, with pilots and modelled players.
pub mod calibrate {
    pub use crate::calibration::{CAVEAT, Calibration, Field, Group, Settings, medal_shares, run};
    #[cfg(feature = "deprecated")]
    #[allow(deprecated, reason = "this is where released programs look for them")]
    pub use crate::deprecated::{Options, calibrate};
}

/// A small working course, to try every command on.
pub mod starter {
    #[cfg(feature = "deprecated")]
    #[allow(deprecated, reason = "this is where released programs look for it")]
    pub use crate::deprecated::create;
    pub use crate::starter_files::write;
}
