//! The trial nodes, `TimeTrial3D` and `TimeTrial2D`.
//!
//! Godot cannot derive one Rust class from another, so each file here holds one macro that writes a
//! part of both. The macros have no repetitions and no nesting, which lets rustfmt format them.

mod commands;
mod course;
mod motion;
mod node;
mod properties;
mod race;
mod recording;
mod records;
mod reload;
mod rig;
mod route;
mod scripted;
mod setters;
