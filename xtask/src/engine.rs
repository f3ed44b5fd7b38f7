//! Runs a Godot project with no window, and reads what it printed.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::godot::{self, Godot};
use crate::process::Running;

/// Runs Godot with no window, as fast as it can, and returns its log if that is clean.
pub fn headless(godot: &Godot, project: &Path, arguments: &str) -> Result<String> {
    let home = tempfile::tempdir()?;
    let arguments = format!("--headless --fixed-fps 60 {arguments}");
    let mut command = godot.apart(project, home.path(), &arguments);
    godot::clean(Running::start(&mut command)?.finish(600)?)
}

/// Runs the in-engine tests that `words` pick, and returns the log.
pub fn tests(godot: &Godot, project: &Path, words: &str) -> Result<String> {
    headless(godot, project, &format!("-s res://tests/run.gd -- {words}"))
}

/// The result line, which comes last.
pub fn last_json(log: &str) -> Result<Value> {
    serde_json::from_str(log.lines().last().unwrap_or(""))
        .with_context(|| format!("the last line is not JSON:\n{log}"))
}
