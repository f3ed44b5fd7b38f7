//! `cargo xtask bench`: every figure in docs/performance.md, from release builds.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::build::{self, game};
use crate::godot::{self, Godot};
use crate::process::{Running, cargo, show};
use crate::screen::Screen;
use crate::{package, test};

/// A benchmark prints each of its figures on a line that begins with this.
const FIGURE: &str = "figure: ";

fn print_figures(log: &str) {
    log.lines()
        .filter_map(|line| line.strip_prefix(FIGURE))
        .for_each(|figure| println!("{figure}"));
}

pub fn run(only: &str) -> Result<()> {
    let wants = |name: &str| name.contains(only);
    ensure!(
        ["workshop", "gates", "frames", "export"].into_iter().any(wants),
        "the benchmarks are workshop, gates, frames and export"
    );
    let godot = Godot::get()?;
    build::libraries("release")?;
    build::import(&godot, &game())?;
    if wants("gates") || wants("workshop") {
        let log = test::headless(&godot, &game(), "-s res://tools/bench_gates.gd")?;
        print_figures(&log);
        if wants("workshop") {
            let script_step = test::last_json(&log)?["script_step_ns"].to_string();
            show(
                cargo("bench --quiet -p gatelap-workshop --bench figures")
                    .env("GDSCRIPT_STEP_NS", script_step),
            )?;
        }
    }
    if wants("frames") {
        ensure!(Screen::is_possible(), "the frames benchmark needs Xvfb and xdotool, on Linux");
        let (screen, home) = (Screen::open()?, tempfile::tempdir()?);
        let arguments = "--audio-driver Dummy --fixed-fps 60 --resolution 1600x720 -s res://tools/bench_frames.gd";
        print_figures(&godot::clean(
            screen.start(&mut godot.apart(&game(), home.path(), arguments))?.finish(3600)?,
        )?);
        print_figures(&test::headless(&godot, &game(), "-s res://tools/bench_frames.gd")?);
    }
    if wants("export") {
        ensure!(
            package::exported_game().exists(),
            "the export benchmark needs `cargo xtask package` first"
        );
        let (home, began, mut command) =
            (tempfile::tempdir()?, Instant::now(), Command::new(package::exported_game()));
        godot::give_home(&mut command, home.path()).args([
            "--headless",
            "--fixed-fps",
            "60",
            "--",
            "--restarts",
            "100",
        ]);
        let mut game = Running::start(&mut command)?;
        game.wait_for("playable", 60)?;
        println!("Exported game, launch to playable: {:.2} s", began.elapsed().as_secs_f64());
        print_figures(&godot::clean(game.finish(600)?)?);
    }
    Ok(())
}
