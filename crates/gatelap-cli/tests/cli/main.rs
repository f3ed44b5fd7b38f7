//! The `gatelap` program, run as a user runs it.

#![allow(deprecated, reason = "these tests also hold the first release's names to their behaviour")]

mod calibrating;
mod checking;
mod daily;
mod desk;
mod judging;
mod real_runs;
mod released;
mod roads;
mod scripted;
mod shipped_courses;
mod techniques;
mod verifying;
