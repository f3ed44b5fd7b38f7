//! Presses the toolbox's buttons in the real editor.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::build::{self, ADDON};
use crate::engine::last_json;
use crate::godot::{self, Godot};
use crate::paths::root;
use crate::process::Running;
use crate::tally::count_passed;

const SECONDS_ALLOWED: u64 = 300;
/// The examples that `xtask/recording_project` knows what to expect of.
pub const RECORDED_EXAMPLES: [&str; 4] = ["ballcar", "hopper", "plane", "platformer"];
/// The race is the author's own run again, but it sets off at once and the author idled first.
const MOST_SECONDS_APART: f64 = 0.05;

/// Opens `xtask/editor_project`, whose plugin runs the tests, and returns how many passed.
///
/// The project is not imported first. The addon's tools then load before the editor knows any
/// script class, as they do when a user updates the addon.
pub fn press_buttons(godot: &Godot) -> Result<usize> {
    count_passed(&run_plugin(godot, "editor_project", SECONDS_ALLOWED)?)
}

/// Opens one of xtask's projects, whose plugin does the work and quits the editor. Returns the log.
pub fn run_plugin(godot: &Godot, name: &str, seconds_allowed: u64) -> Result<String> {
    let project = project_with_addon(name)?;
    let home = tempfile::tempdir()?;
    let mut command = godot.apart(project.path(), home.path(), "--headless --editor");
    godot::clean(Running::start(&mut command)?.finish(seconds_allowed)?)
}

/// Records a course in a copy of an example with the editor's button, and then races the saved level.
pub fn record_example(godot: &Godot, name: &str) -> Result<usize> {
    let project = example_with_plugin(name, "recording_project")?;
    let home = tempfile::tempdir()?;
    let run = |arguments: &str| {
        let mut command = godot.apart(project.path(), home.path(), arguments);
        command.env("GATELAP_EXAMPLE", name);
        godot::clean(Running::start(&mut command)?.finish(SECONDS_ALLOWED)?)
    };
    let passed = count_passed(&run("--headless --editor")?)?;
    let race =
        last_json(&run("--headless --fixed-fps 60 -s res://addons/recording_test/race.gd")?)?;
    let is_as_fast =
        race["behind_author"].as_f64().is_some_and(|gap| gap.abs() < MOST_SECONDS_APART);
    ensure!(
        is_as_fast && race["is_record"] == true && race["races_author"] == true,
        "the race on the recorded course went wrong: {race}"
    );
    Ok(passed + 1)
}

/// A copy of an example, with the addon, and with the scripts and `settings.cfg` of one of xtask's projects.
pub fn example_with_plugin(name: &str, plugin_project: &str) -> Result<TempDir> {
    let project = project_with_addon(plugin_project)?;
    copy_example(name, project.path())?;
    let mut settings = fs::read_to_string(project.path().join("project.godot"))?;
    settings += &fs::read_to_string(project.path().join("settings.cfg"))?;
    fs::write(project.path().join("project.godot"), settings)?;
    Ok(project)
}

/// Leaves out the example's own copy of the addon, which another check may be writing just now.
pub fn copy_example(name: &str, project: &Path) -> Result<()> {
    let example = root().join("examples").join(name);
    for file in build::files_under(&example) {
        if !file.starts_with(ADDON) {
            build::copy_file(&example.join(&file), &project.join(&file))?;
        }
    }
    Ok(())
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
