//! The `gatelap` program, run as a user runs it.

mod calibrating;
mod checking;
mod desk;
mod judging;
mod released;
mod shipped_courses;
mod verifying;
