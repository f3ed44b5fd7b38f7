//! The course workshop as a library: all that the `gatelap` program does.
//!
//! Open a [`Project`], then [survey](Project::survey) it, [calibrate](calibrate::calibrate) its
//! medals, [judge](trace::judge) a recorded trace on it, or draw a [report](report::page).

pub mod calibrate;
mod files;
mod gates_table;
pub mod heightmap;
mod optimise;
mod project;
pub mod report;
pub mod rewrite;
pub mod starter;
mod table;
pub mod trace;

pub use files::{InputError, read_ghost, write_file};
pub use project::Project;
