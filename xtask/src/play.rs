//! `cargo play` and `cargo xtask edit`.

use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use crate::godot::{Godot, templates};
use crate::paths::root;
use crate::platform::{self, Variant};
use crate::serve::Server;
use crate::{build, cross, mods, package};

#[derive(clap::Args)]
pub struct Options {
    /// Let the plain autopilot enter and run this trial, print the result line and exit. Your save is left alone
    #[arg(long, value_name = "TRIAL")]
    autopilot: Option<String>,
    /// With no window, as fast as it can
    #[arg(long, requires = "autopilot")]
    headless: bool,
    /// Build it for a browser, and serve it on this machine
    #[arg(long, conflicts_with_all = ["autopilot", "godot_arguments"])]
    web: bool,
    /// The port to serve on. A browser keeps a separate save for each
    #[arg(long, requires = "web", default_value_t = 8060)]
    port: u16,
    /// Passed on to Godot
    #[arg(last = true)]
    godot_arguments: Vec<String>,
}

pub fn play(options: &Options) -> Result<bool> {
    if options.web {
        return serve_page(options.port);
    }
    let trials = mods::trials();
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

/// Serves until the task is stopped.
fn serve_page(port: u16) -> Result<bool> {
    // Whatever is lacking is named before the long builds.
    let godot = Godot::get()?;
    let template = templates::find(&godot, platform::WEB)?;
    cross::check_tools(platform::WEB)?;
    let parent = root().join("target/play-web");
    let server = Server::start(&parent.join("brumacosta"), port, false)
        .context("pick another port with --port")?;

    cross::libraries(platform::WEB, Variant::Export, true)?;
    build::libraries("dev")?;
    fs::remove_dir_all(&parent).ok();
    let copy = package::game::scratch_copy(platform::WEB)?;
    package::game::export(&godot, copy.path(), platform::WEB, &template, &parent)?;
    drop(copy);
    println!("Open {} in a browser. Ctrl+C stops the server.", server.address());
    loop {
        thread::park();
    }
}

pub fn edit(example: Option<&str>) -> Result<bool> {
    let godot = build::ready_to_play()?;
    let project = example.map_or(Ok(build::game()), |name| build::example(&godot, name))?;
    Ok(godot.on(&project).arg("--editor").status()?.success())
}
