//! Checks that the same inputs give the same time after a restart, in an example.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::build;
use crate::editor::{copy_example, project_with_addon};
use crate::engine::{headless, last_json};
use crate::godot::Godot;

const ENGINES: [&str; 2] = ["GodotPhysics3D", "Jolt Physics"];
/// The first load, a restart at the finish, and a restart in the middle of a run.
const RUNS: usize = 3;

/// Runs a copy of the example under each 3D physics engine, and returns how many agreed with themselves.
pub fn check(godot: &Godot, example: &str) -> Result<usize> {
    let folder = project_with_addon("restart_check")?;
    let project = folder.path();
    copy_example(example, project)?;
    build::import(godot, project)?;

    for engine in ENGINES {
        fs::write(project.join("override.cfg"), settings_for(engine))?;
        let result = last_json(&headless(godot, project, "")?)?;
        ensure!(result["engine"] == engine, "it did not run under {engine}: {result}");
        let times = result["times"].as_array().context("the result line has no times")?;
        ensure!(
            times.len() == RUNS && times.iter().all(|time| *time == times[0]),
            "under {engine}, the runs after a restart differ from the first: {result}"
        );
    }
    Ok(ENGINES.len())
}

fn settings_for(engine: &str) -> String {
    format!(
        "[autoload]\nRestarts=\"*res://restarts.gd\"\n[physics]\n3d/physics_engine=\"{engine}\"\n"
    )
}
