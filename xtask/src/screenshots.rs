//! `cargo xtask screenshots`.

use anyhow::{Result, ensure};

use crate::screen::Screen;
use crate::{build, godot, root};

pub fn run() -> Result<()> {
    ensure!(Screen::is_possible(), "it needs Xvfb and xdotool, on Linux");
    let (godot, screen, folder) =
        (build::ready_to_play()?, Screen::open()?, root().join("docs/pictures"));
    std::fs::create_dir_all(&folder)?;
    let car = build::example(&godot, "car")?;
    let sessions = [
        (build::game(), "--fixed-fps 60 --resolution 1600x900 -s res://tools/pictures.gd --"),
        (car.clone(), "--fixed-fps 60 --resolution 1152x648 -s res://tools/picture.gd --"),
        (car, "--editor --resolution 1500x900 res://race.tscn --"),
    ];
    for (project, arguments) in sessions {
        let home = tempfile::tempdir()?;
        let mut command = godot.apart(
            &project,
            home.path(),
            &format!("--audio-driver Dummy {arguments} --pictures"),
        );
        godot::clean(screen.start(command.arg(&folder))?.finish(900)?)?;
    }
    println!("Wrote {}", folder.display());
    Ok(())
}
