//! Presses the toolbox's buttons in the real editor.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;

use crate::build::{self, ADDON};
use crate::godot::{self, Godot};
use crate::paths::root;
use crate::process::Running;
use crate::tally::count_passed;

const SECONDS_ALLOWED: u64 = 300;

/// Opens `xtask/editor_project`, whose plugin runs the tests, and returns how many passed.
///
/// The project is not imported first. The addon's tools then load before the editor knows any
/// script class, as they do when a user updates the addon.
pub fn press_buttons(godot: &Godot) -> Result<usize> {
    let project = project_with_addon("editor_project")?;
    let home = tempfile::tempdir()?;
    let mut command = godot.apart(project.path(), home.path(), "--headless --editor");
    let log = godot::clean(Running::start(&mut command)?.finish(SECONDS_ALLOWED)?)?;
    count_passed(&log)
}

/// A copy of one of xtask's projects, with the addon as it now is.
pub fn project_with_addon(name: &str) -> Result<TempDir> {
    let project = tempfile::tempdir()?;
    build::copy_folder(&root().join("xtask").join(name), project.path())?;
    build::copy_folder(&build::game().join(ADDON), &project.path().join(ADDON))?;
    fs::create_dir(project.path().join(".godot"))?;
    let extension = format!("res://{ADDON}/gatelap.gdextension\n");
    fs::write(project.path().join(".godot/extension_list.cfg"), extension)?;
    Ok(project)
}
