//! `cargo xtask screenshots`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::godot::{self, Godot};
use crate::paths::root;
use crate::platforms::find_chromium;
use crate::process::quietly;
use crate::screen::Screen;
use crate::{build, editor, proving};

/// Chromium is only to draw one local file.
const OFFLINE: [&str; 6] = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// The editor looks for Vulkan even in a project that does not use it, and it may ask after
/// the window of a game that has just closed.
const HARMLESS: [&str; 3] =
    ["VK_KHR_surface not found", "Condition \"err != OK\" is true", "BadWindow"];

pub fn run() -> Result<()> {
    ensure!(Screen::is_possible(), "it needs Xvfb and xdotool, on Linux");
    let (godot, screen, folder) =
        (build::ready_to_play()?, Screen::open()?, root().join("docs/pictures"));
    std::fs::create_dir_all(&folder)?;
    let example = editor::example_with_plugin("ballcar", "pictures_project")?;
    build::import(&godot, example.path())?;
    let game = build::game();
    // The editor records the course, which the sitting after it races.
    let sittings = [
        (game.as_path(), "--fixed-fps 60 --resolution 1600x900 -s res://tools/pictures.gd"),
        (example.path(), "--editor --resolution 1500x900"),
        (example.path(), "--fixed-fps 60 --resolution 1152x648 -s res://addons/pictures/race.gd"),
    ];
    for (project, arguments) in sittings {
        let home = tempfile::tempdir()?;
        let arguments = format!("--audio-driver Dummy {arguments} -- --pictures");
        let mut command = godot.apart(project, home.path(), &arguments);
        command.env("GATELAP_PICTURES", &folder);
        let log = screen.start(command.arg(&folder))?.finish(900)?;
        let lines = log.lines().filter(|line| !HARMLESS.iter().any(|sign| line.contains(sign)));
        godot::clean(lines.collect::<Vec<_>>().join("\n"))?;
    }
    report(&godot, &folder.join("game-report.webp"))?;
    println!("Wrote {}", folder.display());
    Ok(())
}

/// The top of the page that `gatelap report` writes for an example.
fn report(godot: &Godot, picture: &Path) -> Result<()> {
    let chromium = find_chromium().context("it needs Chromium, on the path or in CHROMIUM")?;
    let work = tempfile::tempdir()?;
    let page = work.path().join("report.html");
    let arguments = ["--json", "--minutes", "1", "--output", &page.to_string_lossy()];
    let example = build::example(godot, "hopper")?;
    proving::result_of(&proving::program("dev")?, godot, "report", &example, &arguments)?;
    let mut command = Command::new(chromium);
    command.args(["--headless", "--hide-scrollbars", "--window-size=1100,1000"]).args(OFFLINE);
    // Chromium refuses to start as root with its sandbox on.
    if quietly(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0") {
        command.arg("--no-sandbox");
    }
    command.arg(format!("--user-data-dir={}", work.path().join("profile").display()));
    quietly(command.arg(format!("--screenshot={}", picture.display())).arg(page)).map(drop)
}
