//! `cargo xtask screenshots`.

use anyhow::{Result, ensure};

use crate::paths::root;
use crate::screen::Screen;
use crate::{build, editor, godot};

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
    println!("Wrote {}", folder.display());
    Ok(())
}
