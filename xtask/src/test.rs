//! `cargo xtask test`: the linters and the tests.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use crate::build::{self, game};
use crate::engine::{self, headless, last_json};
use crate::godot::{self, Godot};
use crate::paths::root;
use crate::process::{cargo, quietly, show};
use crate::screen::Screen;
use crate::tally::{Checks, Tally, count_passed};
use crate::{
    addon_zip, autopilot, crate_packages, cross, editor, editor_courses, help, lint, mods, proving,
    quitting, restarts, sound,
};

/// The examples whose controls the pilot can work.
const PILOTED_EXAMPLES: [&str; 3] = ["ballcar", "car", "platformer"];
/// The examples that every run restarts and records in: one in 3D, and one in 2D.
const QUICK_EXAMPLES: [&str; 2] = ["ballcar", "platformer"];
/// Their tests race long laps. A quick run has only their quick tests, in the `without` checks.
const SLOW_COURSES: [&str; 4] = ["lagoon_beat", "market_hurdles", "regatta", "skipping_stones"];
/// The one course that a quick run starts the game for. The other tests race every course.
const QUICK_TRIAL: &str = "footrace";

#[derive(clap::Args)]
pub struct Options {
    /// Only the checks whose names hold this text, such as `engine` or `rendered`
    only: Option<String>,
    /// Run the slower checks too, as naming a check does
    #[arg(long)]
    thorough: bool,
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
    let biome = lint::biome();
    let mut checks = Checks::default();
    checks.add("clippy", &clippy, |_| {
        show(&mut cargo("clippy --quiet --workspace --all-targets -- -D warnings")).map(|()| 1)
    });
    checks.add("rustfmt", &rustfmt, |_| quietly(&mut cargo("fmt --all --check")).map(|_| 1));
    checks.add("gdformat", &toolkit, |folder| scripts(folder, "gdformat", &["--check"]));
    checks.add("gdlint", &toolkit, |folder| scripts(folder, "gdlint", &[]));
    checks.add("biome", &biome, |program| lint::javascript(program));
    checks.add("crate packages", &Ok(()), |()| crate_packages::check());
    checks.add("wasm build", &Ok(()), |()| cross::build_engine_free_crates_for_web());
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
    let program = &proving::program("dev")?;
    let windowed = godot.as_ref().map_err(|error| anyhow!("{error:#}")).and_then(|godot| {
        ensure!(Screen::is_possible(), "it needs Xvfb and xdotool, on Linux");
        Ok(godot)
    });
    let (mere_courses, scripted): (Vec<_>, Vec<_>) =
        mods::all().into_iter().partition(|name| mods::is_only_data(name));
    let is_thorough = options.thorough || options.only.is_some();
    let (needed, features): (Vec<_>, Vec<_>) =
        scripted.iter().cloned().partition(|name| mods::is_needed(name));
    let mut checks = Checks::default();
    let quits = if is_thorough { quitting::THOROUGH_TRIES } else { quitting::QUICK_TRIES };
    // The long checks come first, so that no core waits at the end.
    checks.add("quitting", &godot, move |godot| quitting::check(godot, quits));
    checks.add("addon zip", &godot, addon_zip::check);
    // Only Linux has a window system that can be started with no monitor.
    if cfg!(target_os = "linux") {
        checks.add("real keys", &windowed, |godot| real_keys(godot, &Screen::open()?));
        checks.add("proving real keys", &windowed, |godot| {
            proving::real_keys(godot, program, &Screen::open()?)
        });
        if is_thorough {
            checks.add("class help", &windowed, |godot| help::read_pages(godot, &Screen::open()?));
            checks.add("mixed sound", &windowed, |godot| sound::check(godot, &Screen::open()?));
        }
        checks.add("rendered tests", &windowed, |godot| rendered_tests(godot, &Screen::open()?));
    } else {
        println!("The checks that need a window run only on Linux.");
    }
    checks.add("proving tests", &godot, |godot| proving::tests(godot, is_thorough));
    if is_thorough {
        checks.add("proving in an export", &godot, |godot| proving::exported_game(godot, program));
    }
    let has_time_for = |name: &str| is_thorough || !SLOW_COURSES.contains(&name);
    for folder in mods::all()
        .iter()
        .filter(|name| mods::has_engine_tests(name) && has_time_for(name))
        .map(|name| format!("mods/{name}/"))
        .chain(["tests/game/", "tests/addon/"].map(String::from))
    {
        checks.add(&format!("engine tests in {folder}"), &godot, move |godot| {
            engine_tests(godot, &folder)
        });
    }
    for trial in mods::trials().into_iter().filter(|trial| is_thorough || trial == QUICK_TRIAL) {
        checks.add(&format!("autopilot {trial}"), &godot, move |godot| {
            autopilot::check(godot, &trial)
        });
    }
    if is_thorough {
        for name in scripted.chunks(1) {
            checks.add(&format!("without {}", name[0]), &godot, |godot| without_mods(godot, name));
        }
        // Nothing can depend on one of these more than on another, so they go together.
        checks.add("without the courses", &godot, |godot| without_mods(godot, &mere_courses));
    } else {
        if let Some(name) = needed.chunks(1).next() {
            checks.add(&format!("without {}", name[0]), &godot, |godot| without_mods(godot, name));
        }
        checks.add("without the features", &godot, |godot| without_mods(godot, &features));
    }
    let examples = build::folders_in(&root().join("examples"));
    ensure!(!examples.is_empty(), "the examples are missing");
    let is_tried_fully = |example: &str| is_thorough || QUICK_EXAMPLES.contains(&example);
    for name in examples {
        if is_tried_fully(&name) {
            let restarted = name.clone();
            checks.add(&format!("restarts in {name}"), &godot, move |godot| {
                restarts::check(godot, &restarted)
            });
        }
        let learner = is_tried_fully(&name).then_some(program.as_path());
        checks.add(&format!("example {name}"), &godot, move |godot| example(godot, &name, learner));
    }
    checks.add("editor toolbox", &godot, editor::press_buttons);
    for name in editor::RECORDED_EXAMPLES.into_iter().filter(|name| is_tried_fully(name)) {
        checks.add(&format!("recording in {name}"), &godot, move |godot| {
            editor::record_example(godot, name)
        });
    }
    checks.add("course check in the editor", &godot, editor_courses::check);
    tally.run(checks);
    Ok(tally.conclude())
}

/// Counts the tests that a run of `tests/run.gd` passed. Where there are files of that kind, a run
/// of no test, or of fewer than they declare, is a failure, unless a mod is switched off and its
/// tests do not apply.
fn count_engine_tests(log: &str, folder: &Path, file_ending: &str) -> Result<usize> {
    let passed = count_passed(log)?;
    let mut files = build::files_under(folder);
    files.retain(|file| file.to_string_lossy().ends_with(file_ending));
    if files.is_empty() || log.contains(" is switched off") && passed == 0 {
        return Ok(passed);
    }
    ensure!(passed > 0, "no test ran, though {} has files named *{file_ending}", folder.display());
    let is_test =
        |line: &&str| line.starts_with("func test_") || line.starts_with("func slow_test_");
    let mut declared = 0;
    for file in files {
        declared += std::fs::read_to_string(folder.join(file))?.lines().filter(is_test).count();
    }
    // A file can also inherit tests, so more may pass.
    ensure!(passed >= declared, "only {passed} of {declared} tests in {} ran", folder.display());
    Ok(passed)
}

fn engine_tests(godot: &Godot, folder: &str) -> Result<usize> {
    let log = engine::tests(godot, &game(), folder)?;
    count_engine_tests(&log, &game().join(folder), "_test.gd")
}

fn without_mods(godot: &Godot, names: &[String]) -> Result<usize> {
    let copy = build::scratch_game()?;
    for name in names {
        std::fs::remove_dir_all(copy.path().join("mods").join(name))?;
    }
    let log = engine::tests(godot, copy.path(), "--quick")?;
    ensure!(count_passed(&log)? > 0, "no test ran:\n{log}");
    Ok(1)
}

/// `learner` is the `gatelap` program, if its pilot is to learn the example too.
fn example(godot: &Godot, name: &str, learner: Option<&Path>) -> Result<usize> {
    let project = build::example(godot, name)?;
    let mut players = Vec::new();
    if project.join("tools/driver.gd").exists() {
        players.push(("driver", "-s ../../xtask/scripts/play_example.gd"));
    }
    if PILOTED_EXAMPLES.contains(&name) {
        players.push(("pilot", "-s res://addons/gatelap/pilot/run.gd -- --laps 2"));
    }
    ensure!(!players.is_empty(), "it has no tools/driver.gd, and the pilot cannot drive it");
    for (player, arguments) in &players {
        let result = last_json(&headless(godot, &project, arguments)?)?;
        ensure!(
            result["outcome"] == "finished" && result["medal"].is_string(),
            "the {player} earned no medal: {result}"
        );
    }
    if let Some(program) = learner {
        proving::learn_example(godot, program, &project)?;
    }
    Ok(players.len() + usize::from(learner.is_some()))
}

fn rendered_tests(godot: &Godot, screen: &Screen) -> Result<usize> {
    let home = tempfile::tempdir()?;
    let arguments = "--audio-driver Dummy --fixed-fps 60 --resolution 960x540 -s res://tests/run.gd -- --rendered";
    let running = screen.start(&mut godot.apart(&game(), home.path(), arguments))?;
    count_engine_tests(&godot::clean(running.finish(600)?)?, &game(), "_rendered.gd")
}

/// The script says which keys it wants pressed, and sees only what the X server delivers.
fn real_keys(godot: &Godot, screen: &Screen) -> Result<usize> {
    let home = tempfile::tempdir()?;
    let arguments =
        "--audio-driver Dummy --resolution 640x360 --position 0,0 -s res://tests/run.gd -- --keys";
    let mut running = screen.start(&mut godot.apart(&game(), home.path(), arguments))?;
    for number in 0.. {
        match running.wait_for(&format!("keys {number}:"), 120)?.as_str() {
            "done" => break,
            line => screen.xdotool(line)?,
        }
    }
    count_engine_tests(&godot::clean(running.finish(60)?)?, &game(), "_keys.gd")
}

#[cfg(test)]
mod tests {
    use super::count_engine_tests;

    #[test]
    fn a_run_of_no_tests_fails_unless_there_are_none_or_their_mod_is_off() {
        let folder = tempfile::tempdir().unwrap();
        let count = |log: &str| count_engine_tests(log, folder.path(), "_test.gd").ok();
        assert_eq!(count("0 passed, 0 failed"), Some(0));
        std::fs::write(folder.path().join("boat_test.gd"), "").unwrap();
        assert_eq!(count("0 passed, 0 failed"), None);
        assert_eq!(count("The mod a is switched off: it needs b.\n0 passed, 0 failed"), Some(0));
        assert_eq!(count("12 passed, 0 failed"), Some(12));
        assert_eq!(count("a crash before the count"), None);
    }

    #[test]
    fn a_run_that_leaves_out_a_test_fails() {
        let folder = tempfile::tempdir().unwrap();
        let script = "func test_a():\nfunc helper():\nfunc slow_test_b():\n";
        std::fs::write(folder.path().join("boat_test.gd"), script).unwrap();
        let count = |log: &str| count_engine_tests(log, folder.path(), "_test.gd").ok();
        assert_eq!([count("1 passed, 0 failed"), count("2 passed, 0 failed")], [None, Some(2)]);
    }
}
