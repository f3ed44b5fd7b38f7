//! Measures the learning pilot in a game: how soon it finishes, its best time, and its speed beside
//! that of the game with no trial.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gatelap::ghost::Ghost;
use gatelap::inputs::{Input, Tape};
use serde_json::{Map, Value, json};

use crate::engine::last_json;
use crate::godot::Godot;
use crate::paths::root;
use crate::process::Running;
use crate::proving::result_of;

const BARE_SECONDS: &str = "15";

/// Prints the figures for the `race.tscn` of a project.
pub fn measure(godot: &Godot, program: &Path, project: &Path, minutes: f64) -> Result<()> {
    // A machine's speed drifts, so the bare game is timed both before the search and after it.
    let (_, first_tape) = learn(godot, program, project, &["--until", "100000"])?;
    let before = bare_speed(godot, project, &first_tape)?;
    let (learned, tape) = learn(godot, program, project, &["--minutes", &minutes.to_string()])?;
    let bare_speed = before.midpoint(bare_speed(godot, project, &tape)?);

    let number = |key: &str| learned[key].as_f64().with_context(|| format!("no {key}: {learned}"));
    let speed = number("game_seconds")? / number("seconds")?;
    println!(
        "Learning {}: a first finish after {:.1} s, and {:.3} s after {minutes} min and {} tries; \
         {speed:.0} times real time, which is {:.0} % of the bare game's {bare_speed:.0}",
        project.file_name().unwrap_or_default().display(),
        number("first_finish_after")?,
        number("time")?,
        learned["tries"],
        100.0 * speed / bare_speed,
    );
    Ok(())
}

/// The result line of a search from the gates alone, and the inputs of its best run.
fn learn(godot: &Godot, program: &Path, project: &Path, options: &[&str]) -> Result<(Value, Tape)> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("run.ghost");
    let output = file.to_string_lossy();
    let arguments = ["--scene", "res://race.tscn", "--from-scratch", "--output", &output];
    let learned = result_of(program, godot, "learn", project, &[&arguments, options].concat())?;
    Ok((learned, Ghost::from_bytes(&fs::read(&file)?)?.inputs()?))
}

/// The sum of the speeds of as many copies as the pilot has, which play its run at the same time.
fn bare_speed(godot: &Godot, project: &Path, tape: &Tape) -> Result<f64> {
    let home = tempfile::tempdir()?;
    let presses = home.path().join("presses.json");
    fs::write(&presses, serde_json::to_string(&presses_of(tape))?)?;
    let arguments = format!("--headless --fixed-fps {} -s", tape.opening.tick_rate);
    let mut copies = Vec::new();
    for _ in 0..std::thread::available_parallelism()?.get() {
        let mut command = godot.apart(project, home.path(), &arguments);
        command.arg(root().join("xtask/scripts/bench_bare.gd"));
        copies.push(Running::start(command.arg("--").arg(&presses).arg(BARE_SECONDS))?);
    }
    let speed_of = |copy: Running| {
        let log = copy.finish(600)?;
        // A level that does not work without its trial would run too fast.
        ensure!(!log.contains("SCRIPT ERROR"), "the bare game has a broken script:\n{log}");
        let line = log.lines().rfind(|line| line.starts_with('{')).unwrap_or_default();
        last_json(line)?["speed"].as_f64().with_context(|| format!("there is no speed:\n{log}"))
    };
    copies.into_iter().map(speed_of).sum()
}

fn presses_of(tape: &Tape) -> Vec<Map<String, Value>> {
    let mut presses = vec![Map::new(); tape.ticks() as usize];
    for entry in &tape.entries {
        if let Input::Action(action, state) = entry.input {
            let name = tape.opening.actions[usize::from(action)].clone();
            presses[entry.tick as usize].insert(name, json!(state.strength));
        }
    }
    presses
}
