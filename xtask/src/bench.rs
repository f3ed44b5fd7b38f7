//! `cargo xtask bench`: every figure in docs/performance.md, from release builds.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::build::{self, game};
use crate::godot::{self, Godot};
use crate::paths::root;
use crate::process::{Running, cargo, show};
use crate::screen::Screen;
use crate::{editor_courses, engine, learning_bench, package, proving};

/// The examples whose racers are animated.
const ANIMATED_EXAMPLES: [&str; 4] = ["ballcar", "hopper", "plane", "platformer"];
const NAMES: [&str; 13] = [
    "gates", "step", "parts", "editor", "ghosts", "route", "workshop", "courses", "daily", "draws",
    "frames", "export", "learning",
];
const FRAMES_SCRIPT: &str = "-s res://tools/bench_frames.gd";
/// A benchmark prints each of its figures on a line that begins with this.
const FIGURE: &str = "figure: ";

#[derive(clap::Args)]
pub struct Options {
    /// Only the benchmarks whose names hold this text
    only: Option<String>,
    /// For `learning`: a project with the addon and a race.tscn, in place of the examples
    #[arg(long, value_name = "FOLDER")]
    game: Vec<PathBuf>,
    /// For `learning`: how long the pilot has in each game
    #[arg(long, default_value_t = 5.0)]
    minutes: f64,
}

fn print_figures(log: &str) {
    for figure in log.lines().filter_map(|line| line.strip_prefix(FIGURE)) {
        println!("{figure}");
    }
}

pub fn run(options: &Options) -> Result<()> {
    let only = options.only.as_deref().unwrap_or_default();
    let wants = |name: &str| name.contains(only);
    ensure!(NAMES.into_iter().any(wants), "the benchmarks are {}", NAMES.join(", "));
    let godot = Godot::get()?;
    build::libraries("release")?;
    build::import(&godot, &game())?;
    if wants("gates") {
        print_figures(&engine::headless(&godot, &game(), "-s res://tools/bench_gates.gd")?);
    }
    if wants("step") {
        print_figures(&engine::headless(&godot, &game(), "-s res://tools/bench_step.gd")?);
    }
    if wants("parts") {
        print_figures(&engine::headless(&godot, &game(), "-s res://tools/bench_parts.gd")?);
    }
    if wants("editor") {
        print_figures(&editor_courses::move_gates(&godot)?);
    }
    if wants("ghosts") {
        for name in ANIMATED_EXAMPLES {
            let example = build::example(&godot, name)?;
            let script = "-s ../../xtask/scripts/bench_ghosts.gd";
            print_figures(&engine::headless(&godot, &example, script)?);
        }
        print_figures(&engine::headless(&godot, &game(), "-s res://tools/bench_animation.gd")?);
    }
    if wants("route") {
        show(&mut cargo("bench --quiet -p gatelap --bench route_cost"))?;
    }
    if wants("workshop") {
        show(&mut cargo("bench --quiet -p gatelap-workshop --bench figures"))?;
    }
    if wants("courses") {
        show(&mut cargo("bench --quiet -p gatelap-cli --bench courses"))?;
    }
    if wants("daily") {
        show(&mut cargo("bench --quiet -p brumacosta-daily --bench year"))?;
    }
    if wants("draws") {
        // Mesa then takes each draw call and draws nothing, so that every frame can be counted.
        in_a_window(&godot, "-- --draw-calls", &[("GALLIUM_NOOP", "1")])?;
    }
    if wants("frames") {
        in_a_window(&godot, "", &[])?;
        print_figures(&engine::headless(&godot, &game(), FRAMES_SCRIPT)?);
    }
    if wants("export") {
        export()?;
    }
    if wants("learning") {
        learning(&godot, options)?;
    }
    Ok(())
}

fn learning(godot: &Godot, options: &Options) -> Result<()> {
    let program = proving::program("release")?;
    let mut projects = options.game.clone();
    if projects.is_empty() {
        for name in build::folders_in(&root().join("examples")) {
            projects.push(build::example(godot, &name)?);
        }
    }
    for project in projects {
        learning_bench::measure(godot, &program, &project, options.minutes)?;
    }
    Ok(())
}

fn in_a_window(godot: &Godot, options: &str, variables: &[(&str, &str)]) -> Result<()> {
    ensure!(Screen::is_possible(), "this benchmark needs Xvfb and xdotool, on Linux");
    let screen = Screen::open()?;
    let home = tempfile::tempdir()?;
    let arguments = format!(
        "--audio-driver Dummy --fixed-fps 60 --resolution 1600x720 {FRAMES_SCRIPT} {options}"
    );
    let mut command = godot.apart(&game(), home.path(), &arguments);
    command.envs(variables.iter().copied());
    print_figures(&godot::clean(screen.start(&mut command)?.finish(3600)?)?);
    Ok(())
}

fn export() -> Result<()> {
    let program = package::exported_game()?;
    ensure!(program.exists(), "the export benchmark needs `cargo xtask package` first");
    let home = tempfile::tempdir()?;
    let mut command = Command::new(program);
    godot::give_home(&mut command, home.path());
    command.args(["--headless", "--fixed-fps", "60", "--", "--restarts", "100"]);

    let began = Instant::now();
    let mut game = Running::start(&mut command)?;
    game.wait_for("playable", 60)?;
    println!("Exported game, launch to playable: {:.2} s", began.elapsed().as_secs_f64());
    print_figures(&godot::clean(game.finish(600)?)?);
    Ok(())
}
