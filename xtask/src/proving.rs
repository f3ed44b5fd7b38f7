//! Checks the learning pilot and the proof of runs, with the `gatelap` program and the real engine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::build::{self, ADDON};
use crate::editor::project_with_addon;
use crate::engine::last_json;
use crate::export;
use crate::godot::{self, Godot};
use crate::platform::{Platform, Variant};
use crate::process::{Running, cargo, quietly};
use crate::screen::Screen;
use crate::tally::{Skipped, count_passed};

/// What a player does, as xdotool says it. It holds W to the end.
const PLAYING: [&str; 9] = [
    "mousemove 200 150",
    "keydown w",
    "keydown d",
    "key space",
    "mousemove_relative 17 3",
    "keyup d keydown a",
    "key e key p",
    "keyup a key p",
    "mousemove_relative -- -30 2",
];
const BETWEEN_KEYS: Duration = Duration::from_millis(170);

/// Builds the `gatelap` program.
pub fn program(profile: &str) -> Result<PathBuf> {
    let name = format!("gatelap{}", std::env::consts::EXE_SUFFIX);
    let built = build::artifacts(&format!("build --quiet --profile {profile} --bin gatelap"))?;
    built.into_iter().find(|file| file.ends_with(&name)).context("the build made no program")
}

/// Runs the program on a game, and returns its result line if it succeeds.
pub fn result_of(
    program: &Path,
    godot: &Godot,
    verb: &str,
    game: &Path,
    arguments: &[&str],
) -> Result<Value> {
    let mut command = Command::new(program);
    command.arg(verb).arg(game).args(arguments).env("GODOT", godot.path());
    let log = quietly(&mut command)?;
    let line = log.lines().rfind(|line| line.starts_with('{'));
    last_json(line.with_context(|| format!("there is no result line:\n{log}"))?)
}

fn test_project(godot: &Godot) -> Result<TempDir> {
    let project = project_with_addon("proving_project")?;
    build::import(godot, project.path())?;
    Ok(project)
}

/// Runs the tests of `gatelap-cli` that need Godot. The quick ones have `quick` in their names.
pub fn tests(godot: &Godot, is_thorough: bool) -> Result<usize> {
    let project = test_project(godot)?;
    let filter = if is_thorough { "" } else { "quick" };
    let mut command = cargo(&format!("test --test games -- --ignored {filter}"));
    command.env("GODOT", godot.path()).env("GATELAP_TEST_PROJECT", project.path());
    let passed = count_passed(&quietly(&mut command)?)?;
    ensure!(passed > 0, "no test ran");
    Ok(passed)
}

/// The pilot earns gold in an example from its gates alone, and its run verifies.
pub fn learn_example(godot: &Godot, program: &Path, project: &Path) -> Result<()> {
    let scene = fs::read_to_string(project.join("race.tscn"))?;
    let gold = scene
        .lines()
        .find_map(|line| line.strip_prefix("gold_time = "))
        .context("it has no gold time")?;
    let folder = tempfile::tempdir()?;
    let run = folder.path().join("run.ghost").to_string_lossy().into_owned();
    let arguments =
        ["--from-scratch", "--until", gold, "--minutes", "3", "--jobs", "1", "--output", &run];
    let learned = result_of(program, godot, "learn", project, &arguments)?;
    ensure!(
        learned["medal"] == "gold" || learned["medal"] == "author",
        "the learning pilot earned no gold: {learned}"
    );
    let verified = result_of(program, godot, "verify", project, &[&run])?;
    ensure!(verified["time"] == learned["time"], "its run verifies with another time: {verified}");
    Ok(())
}

/// A run with real keys and a real mouse, in a stretched window at an uneven frame rate, verifies
/// with no window.
pub fn real_keys(godot: &Godot, program: &Path, screen: &Screen) -> Result<usize> {
    let project = test_project(godot)?;
    let home = tempfile::tempdir()?;
    let run = home.path().join("run.ghost");
    let settings = project.path().join("override.cfg");
    fs::write(&settings, "[autoload]\nUneven=\"*res://uneven.gd\"\n")?;
    let arguments = "--audio-driver Dummy --resolution 640x480 --position 0,0 --";
    let mut game = screen.start(godot.apart(project.path(), home.path(), arguments).arg(&run))?;
    game.wait_for("keys:", 120)?;
    for line in PLAYING {
        screen.xdotool(line)?;
        sleep(BETWEEN_KEYS);
    }
    let played = last_json(&godot::clean(game.finish(60)?)?)?;
    ensure!(played["kinds_of_frame"].as_u64() > Some(2), "the frame rate was even: {played}");

    fs::remove_file(settings)?;
    let verified = result_of(program, godot, "verify", project.path(), &[&run.to_string_lossy()])?;
    ensure!(verified["time"] == played["time"], "{played} verifies as {verified}");
    Ok(1)
}

/// A run of the project verifies in its export, and the pilot learns there too.
pub fn exported_game(godot: &Godot, program: &Path) -> Result<usize> {
    let template =
        godot.own_template().context(Skipped("this Godot has no export template beside it"))?;
    let project = test_project(godot)?;
    let platform = Platform::here()?;
    let library =
        |variant| project.path().join(ADDON).join(platform.library_path("gatelap_godot", variant));
    build::copy_file(&library(Variant::Editor), &library(Variant::Export))?;
    let folder = tempfile::tempdir()?;
    let game =
        export::run(godot, project.path(), platform, &template, &folder.path().join("game"))?;

    let home = tempfile::tempdir()?;
    let mut noisy =
        godot.apart(project.path(), home.path(), "--headless --fixed-fps 47 -s res://noisy.gd --");
    godot::clean(Running::start(noisy.arg(folder.path()).args(["1", "1"]))?.finish(120)?)?;
    let run = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    result_of(program, godot, "verify", &game, &[&run("0.ghost"), "--scene", "res://level.tscn"])?;
    result_of(program, godot, "learn", &game, &["--until", "9", "--output", &run("pilot.ghost")])?;
    result_of(program, godot, "verify", project.path(), &[&run("pilot.ghost")])?;
    Ok(3)
}
