//! Checks and moves courses in the real editor.

use anyhow::Result;

use crate::editor::run_plugin;
use crate::godot::Godot;
use crate::tally::count_passed;

const SECONDS_ALLOWED: u64 = 600;

/// Presses "Check course" on the levels of `xtask/check_project`, and returns how many tests passed.
pub fn check(godot: &Godot) -> Result<usize> {
    count_passed(&run_plugin(godot, "check_project", SECONDS_ALLOWED)?)
}

/// Times the move of one gate of a long course, and returns the log with the figures.
pub fn move_gates(godot: &Godot) -> Result<String> {
    run_plugin(godot, "bench_project", SECONDS_ALLOWED)
}
