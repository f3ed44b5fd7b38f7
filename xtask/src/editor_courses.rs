//! Checks and moves courses in the real editor.

use anyhow::Result;

use crate::editor::project_with_addon;
use crate::godot::{self, Godot};
use crate::process::Running;
use crate::tally::count_passed;

const SECONDS_ALLOWED: u64 = 600;

/// Presses "Check course" on the levels of `xtask/check_project`, and returns how many tests passed.
pub fn check(godot: &Godot) -> Result<usize> {
    count_passed(&open(godot, "check_project")?)
}

/// Times the move of one gate of a long course, and returns the log with the figures.
pub fn move_gates(godot: &Godot) -> Result<String> {
    open(godot, "bench_project")
}

/// The project's plugin does the work, and quits the editor.
fn open(godot: &Godot, name: &str) -> Result<String> {
    let project = project_with_addon(name)?;
    let home = tempfile::tempdir()?;
    let mut command = godot.apart(project.path(), home.path(), "--headless --editor");
    godot::clean(Running::start(&mut command)?.finish(SECONDS_ALLOWED)?)
}
