//! Has the autopilot race one trial in the real game.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::build::{self, game};
use crate::engine::last_json;
use crate::godot::{self, Godot};
use crate::mods;
use crate::platform::Platform;
use crate::process::quietly;

/// The daily course is raced on this date, so that a check does not depend on when it runs.
const DATE: &str = "2027-01-01";

/// The game's arguments for a race by the autopilot.
pub fn arguments(trial: &str) -> Vec<&str> {
    let date: &[&str] = if trial == mods::DAILY { &["--date", DATE] } else { &[] };
    [&["--autopilot", trial], date].concat()
}

/// The arguments with which the `gatelap` program writes that course. A folder has to follow.
pub const WRITE_DAILY: [&str; 3] = ["daily", "--date", DATE];

/// The real game, the direct call and the `gatelap` program all have to agree on one run.
pub fn check(godot: &Godot, trial: &str) -> Result<usize> {
    let work = tempfile::tempdir()?;
    let run = work.path().join("run.ghost");
    let mut command = godot.apart(&game(), work.path(), "--headless --fixed-fps 60 --");
    command.args(arguments(trial)).arg("--save-run").arg(&run);
    let result = last_json(&godot::clean(quietly(&mut command)?)?)?;
    ensure!(
        result["outcome"] == "finished" && result["splits"].is_array(),
        "the result line lacks the outcome or the splits: {result}"
    );
    ensure!(
        result["time"] == result["direct_time"],
        "the direct call gives another time: {result}"
    );

    let mut course = mods::folder(trial);
    if trial == mods::DAILY {
        course = work.path().join("course");
        quietly(gatelap()?.args(WRITE_DAILY).arg(&course))?;
    } else {
        check_figures(&result, &course)?;
    }
    let verdict = last_json(&quietly(
        gatelap()?.args(["verify", "--require-inputs"]).args([&course, &run]),
    )?)?;
    ensure!(verdict["splits"] == result["splits"], "gatelap verify gives other splits: {verdict}");
    Ok(3)
}

fn check_figures(result: &Value, course: &Path) -> Result<()> {
    let figures: Value =
        serde_json::from_slice(&std::fs::read(course.join("tests/figures.json"))?)?;
    let ratio =
        result["time"].as_f64().zip(figures["autopilot"].as_f64()).map(|(time, due)| time / due);
    ensure!(
        ratio.is_some_and(|ratio| (ratio - 1.0).abs() < 0.03),
        "the time is not within 3 % of {}: {result}",
        figures["autopilot"]
    );
    ensure!(result["medal"] == figures["autopilot_medal"], "it earns another medal: {result}");
    Ok(())
}

/// The program's tests need it built. A plain `cargo build` would replace this running xtask too,
/// which Windows does not allow.
fn gatelap() -> Result<Command> {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    if let Some(program) = PROGRAM.get() {
        return Ok(Command::new(program));
    }
    let name = Platform::here()?.program_name("gatelap");
    let built = build::artifacts("test --quiet --no-run")?;
    let program = built.into_iter().find(|path| path.ends_with(&name));
    let program = program.context("gatelap was not built")?;
    Ok(Command::new(PROGRAM.get_or_init(|| program)))
}
