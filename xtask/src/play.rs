//! `cargo play` and `cargo xtask edit`.

use anyhow::{Result, ensure};

use crate::build;

#[derive(clap::Args)]
pub struct Options {
    /// Let the plain autopilot enter and run this trial, print the result line and exit. Your save is left alone
    #[arg(long, value_name = "TRIAL")]
    autopilot: Option<String>,
    /// With no window, as fast as it can
    #[arg(long, requires = "autopilot")]
    headless: bool,
    /// Passed on to Godot
    #[arg(last = true)]
    godot_arguments: Vec<String>,
}

pub fn play(options: &Options) -> Result<bool> {
    let trials = build::trials();
    let trial = options.autopilot.as_ref().map(|name| name.replace('-', "_"));
    if let Some(trial) = &trial {
        ensure!(
            trials.contains(trial),
            "there is no trial {trial:?}; there are {}",
            trials.join(", ")
        );
    }
    let has_screen = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    ensure!(
        has_screen || options.headless,
        "there is no display to open a window on; try `cargo play --headless --autopilot TRIAL`"
    );
    let mut command = build::ready_to_play()?.on(&build::game());
    if options.headless {
        command.args(["--headless", "--fixed-fps", "60"]);
    }
    command.args(&options.godot_arguments);
    if let Some(trial) = &trial {
        command.args(["--", "--autopilot", trial]);
    }
    Ok(command.status()?.success())
}

pub fn edit(example: Option<&str>) -> Result<bool> {
    let godot = build::ready_to_play()?;
    let project = example.map_or(Ok(build::game()), |name| build::example(&godot, name))?;
    Ok(godot.on(&project).arg("--editor").status()?.success())
}
