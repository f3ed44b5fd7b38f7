//! `cargo xtask test`: every check.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use crate::build::{self, game};
use crate::godot::{self, Godot};
use crate::process::{Running, cargo, quietly, show};
use crate::screen::Screen;
use crate::tally::{Checks, Tally};
use crate::{lint, package, root, sound};

#[derive(clap::Args)]
pub struct Options {
    /// Only the checks whose names hold this text, such as `engine` or `rendered`
    only: Option<String>,
}

/// Adds up each `N passed` in a log. There has to be one, or the run did not get to its end.
fn count_passed(log: &str) -> Result<usize> {
    let count =
        |line: &str| line.split_once(" passed")?.0.rsplit(' ').next()?.parse::<usize>().ok();
    log.lines()
        .filter_map(count)
        .reduce(|sum, more| sum + more)
        .with_context(|| format!("the tests did not end:\n{log}"))
}

pub fn run(options: &Options) -> Result<bool> {
    let mut tally = Tally::new(options.only.as_deref().unwrap_or(""));
    let component = |name: &str| {
        quietly(&mut cargo(&format!("{name} --version")))
            .context("add it with `rustup component add rustfmt clippy`")
    };
    let (rustfmt, clippy, toolkit) = (component("fmt"), component("clippy"), lint::gdtoolkit());
    let scripts = |folder: &Path, tool: &str, flags: &[&str]| {
        quietly(
            Command::new(folder.join(tool)).args(flags).args(lint::scripts()).current_dir(root()),
        )
        .map(|_| 1)
    };
    let mut checks = Checks::default();
    checks.add("clippy", &clippy, |_| {
        show(&mut cargo("clippy --quiet --workspace --all-targets -- -D warnings")).map(|()| 1)
    });
    checks.add("rustfmt", &rustfmt, |_| quietly(&mut cargo("fmt --all --check")).map(|_| 1));
    checks.add("gdformat", &toolkit, |folder| scripts(folder, "gdformat", &["--check"]));
    checks.add("gdlint", &toolkit, |folder| scripts(folder, "gdlint", &[]));
    checks.add("rust tests", &Ok(()), |()| {
        show(&mut cargo("test --quiet --no-run"))?;
        count_passed(&quietly(&mut cargo("test --no-fail-fast"))?)
    });
    tally.run(checks);

    let godot = Godot::get();
    if let Ok(godot) = &godot {
        build::libraries("dev")?;
        build::import(godot, &game())?;
    }
    let windowed = godot.as_ref().map_err(|error| anyhow!("{error:#}")).and_then(|godot| {
        ensure!(Screen::is_possible(), "it needs Xvfb and xdotool, on Linux");
        Ok(godot)
    });
    let (mods, mut checks) = (build::folders_in(&game().join("mods")), Checks::default());
    checks.add("real keys", &windowed, |godot| real_keys(godot, &Screen::open()?));
    checks.add("mixed sound", &windowed, |godot| sound::check(godot, &Screen::open()?));
    checks.add("rendered tests", &windowed, |godot| rendered_tests(godot, &Screen::open()?));
    for folder in mods
        .iter()
        .map(|name| format!("mods/{name}/"))
        .chain(["tests/game/", "tests/addon/"].map(String::from))
    {
        checks.add(&format!("engine tests in {folder}"), &godot, move |godot| {
            engine_tests(godot, &game(), &folder)
        });
    }
    for trial in build::trials() {
        checks.add(&format!("autopilot {trial}"), &godot, move |godot| autopilot(godot, &trial));
    }
    for name in &mods {
        checks.add(&format!("without {name}"), &godot, |godot| without_mod(godot, name));
    }
    for name in build::folders_in(&root().join("examples")) {
        checks.add(&format!("example {name}"), &godot, move |godot| example(godot, &name));
    }
    checks.add("addon zip", &godot, package::try_in_empty_project);
    tally.run(checks);
    Ok(tally.conclude())
}

/// Runs Godot with no window, as fast as it can, and returns its log if that is clean.
pub fn headless(godot: &Godot, project: &Path, arguments: &str) -> Result<String> {
    let home = tempfile::tempdir()?;
    godot::clean(
        Running::start(&mut godot.apart(
            project,
            home.path(),
            &format!("--headless --fixed-fps 60 {arguments}"),
        ))?
        .finish(600)?,
    )
}

pub fn engine_tests(godot: &Godot, project: &Path, flags: &str) -> Result<usize> {
    count_passed(&headless(godot, project, &format!("-s res://tests/run.gd -- {flags}"))?)
}

pub fn last_json(log: &str) -> Result<Value> {
    serde_json::from_str(log.lines().last().unwrap_or(""))
        .with_context(|| format!("the last line is not JSON:\n{log}"))
}

/// The real game, the direct call and the `gatelap` program all have to agree on one run.
fn autopilot(godot: &Godot, trial: &str) -> Result<usize> {
    let (folder, work) = (game().join("mods").join(trial), tempfile::tempdir()?);
    let run = work.path().join("run.ghost");
    let mut command = godot.apart(
        &game(),
        work.path(),
        &format!("--headless --fixed-fps 60 -- --autopilot {trial} --save-run"),
    );
    let result = last_json(&godot::clean(quietly(command.arg(&run))?)?)?;
    let figures: Value =
        serde_json::from_slice(&std::fs::read(folder.join("tests/figures.json"))?)?;
    let ratio =
        result["time"].as_f64().zip(figures["autopilot"].as_f64()).map(|(time, due)| time / due);
    ensure!(
        ratio.is_some_and(|ratio| (ratio - 1.0).abs() < 0.03),
        "the time is not within 3 % of {}: {result}",
        figures["autopilot"]
    );
    ensure!(
        result["time"] == result["direct_time"],
        "the direct call gives another time: {result}"
    );
    let program = build::artifacts("build --quiet")?
        .into_iter()
        .find(|path| path.file_stem().is_some_and(|it| it == "gatelap"));
    let verdict = last_json(&quietly(
        Command::new(program.context("gatelap was not built")?)
            .args(["verify", "--require-inputs"])
            .args([&folder, &run]),
    )?)?;
    ensure!(verdict["splits"] == result["splits"], "gatelap verify gives other splits: {verdict}");
    Ok(3)
}

fn without_mod(godot: &Godot, name: &str) -> Result<usize> {
    let copy = build::scratch_game()?;
    std::fs::remove_dir_all(copy.path().join("mods").join(name))?;
    engine_tests(godot, copy.path(), "--quick").map(|_| 1)
}

fn example(godot: &Godot, name: &str) -> Result<usize> {
    let project = build::example(godot, name)?;
    let result =
        last_json(&headless(godot, &project, "-s res://addons/gatelap/pilot/run.gd -- --laps 2")?)?;
    ensure!(
        result["outcome"] == "finished" && result["medal"].is_string(),
        "the pilot earned no medal: {result}"
    );
    Ok(1)
}

fn rendered_tests(godot: &Godot, screen: &Screen) -> Result<usize> {
    let home = tempfile::tempdir()?;
    let arguments = "--audio-driver Dummy --fixed-fps 60 --resolution 960x540 -s res://tests/run.gd -- --rendered";
    count_passed(&godot::clean(
        screen.start(&mut godot.apart(&game(), home.path(), arguments))?.finish(600)?,
    )?)
}

/// The script says which keys it wants pressed, and sees only what the X server delivers.
fn real_keys(godot: &Godot, screen: &Screen) -> Result<usize> {
    let home = tempfile::tempdir()?;
    let arguments =
        "--audio-driver Dummy --resolution 640x360 --position 0,0 -s res://tests/run.gd -- --keys";
    let mut game = screen.start(&mut godot.apart(&game(), home.path(), arguments))?;
    for number in 0.. {
        match game.wait_for(&format!("keys {number}:"), 120)?.as_str() {
            "done" => break,
            line => screen.xdotool(line)?,
        }
    }
    count_passed(&godot::clean(game.finish(60)?)?)
}
