//! The commands that take a Godot project, in the real engine. `cargo xtask test proving` makes the
//! project of `xtask/proving_project` ready and runs them.

mod learning;
mod project;
mod proving;
mod troubles;
