//! `cargo xtask platforms`: runs what is shipped on other platforms, from a Linux machine.

mod addon;
mod browser;
mod game;
mod libraries;
mod machine;
mod proving;
mod sizes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

pub use self::browser::find_chromium;
use self::machine::Machine;
use crate::godot::Godot;
use crate::package::{self, Notices};
use crate::paths::root;
use crate::platform::{self, Platform, Variant};
use crate::tally::{Checks, Tally};
use crate::{build, cross};

#[derive(clap::Args)]
pub struct Options {
    /// Only the checks whose names hold this text, such as `web` or `windows`
    only: Option<String>,
    /// Check the zips that `package --all` has left in dist, in place of building
    #[arg(long)]
    packaged: bool,
}

/// The zips to check, and the editor that exports with them.
pub struct Shipment {
    godot: Godot,
    dist: PathBuf,
}

pub fn run(options: &Options) -> Result<bool> {
    ensure!(Platform::here()? == platform::LINUX, "these checks run on Linux for x86-64");
    let godot = Godot::get()?;
    let machines = [platform::LINUX, platform::WINDOWS, platform::LINUX_ARM, platform::WEB]
        .map(|platform| Machine::find(&godot, platform, options.packaged));
    let threads = Machine::find(&godot, platform::WEB_THREADS, options.packaged);
    let [linux, windows, arm, web] = &machines;
    let linux = linux.as_ref().map_err(|lack| anyhow!("{lack:#}"));
    let linux = linux.context("Linux's runs are what the others are compared with")?;

    let dist = if options.packaged { package::dist() } else { work().join("dist") };
    let shipment = &Shipment { godot, dist };
    if !options.packaged {
        let found: Vec<&Machine> = machines.iter().chain([&threads]).flatten().collect();
        package_for(shipment, &found)?;
    }

    let mut checks = Checks::default();
    checks.add("libraries in the zip", &Ok(()), |()| libraries::check(shipment));
    checks.add("web sizes", web, |web| sizes::check(shipment, web));
    let others = [("windows", windows), ("linux-aarch64", arm), ("web", web)];
    for (name, machine) in others {
        checks.add(&format!("{name}: the trials give Linux's run files"), machine, |machine| {
            game::check_trials(shipment, linux, machine)
        });
    }
    for (name, machine) in others.into_iter().chain([("web-threads", &threads)]) {
        checks.add(&format!("{name}: a lap in an empty project"), machine, |machine| {
            addon::check_empty_project(shipment, machine)
        });
        checks.add(&format!("{name}: a lap in the car example"), machine, |machine| {
            addon::check_car(shipment, machine)
        });
        checks.add(&format!("{name}: a run with its inputs"), machine, |machine| {
            proving::check(shipment, machine)
        });
    }
    for (name, machine) in [("web", web), ("web-threads", &threads)] {
        checks.add(&format!("{name}: storage and bad input"), machine, |machine| {
            addon::check_in_page(shipment, machine)
        });
    }
    for scenario in game::SCENARIOS {
        checks.add(&format!("web: the game's {scenario}"), web, move |web| {
            game::check_in_page(shipment, web, scenario)
        });
    }
    let mut tally = Tally::new(options.only.as_deref().unwrap_or(""));
    tally.run(checks);
    println!("Nothing here can run macOS, Android, iOS or Windows on arm64, so they were not run.");
    println!("The browser's frames are in {}.", frames().display());
    Ok(tally.conclude())
}

fn work() -> PathBuf {
    root().join("target/platforms")
}

fn frames() -> PathBuf {
    work().join("frames")
}

/// Makes the zips as `package` does, but only what these machines run.
fn package_for(shipment: &Shipment, machines: &[&Machine]) -> Result<()> {
    let platforms: Vec<Platform> = machines.iter().map(|machine| machine.platform).collect();
    cross::libraries(platform::LINUX, Variant::Editor, true)?;
    for &platform in &platforms {
        cross::libraries(platform, Variant::Export, package::game::is_made_for(platform))?;
    }
    fs::remove_dir_all(&shipment.dist).ok();
    let notices = Notices::gather(&shipment.godot)?;
    let addon = package::addon_zip(&shipment.dist);
    package::addon::zip(&platforms, &notices.for_addon(&platforms)?, &addon)?;
    for machine in machines.iter().filter(|it| package::game::is_made_for(it.platform)) {
        let zip = package::game_zip(&shipment.dist, machine.platform);
        package::game::zip(&shipment.godot, machine.platform, &machine.template, &notices, &zip)?;
    }
    Ok(())
}

/// Adds a script of `xtask/probes` to a project, as an autoload.
fn add_probe(project: &Path, script: &str) -> Result<()> {
    let probe = Path::new("probes").join(script);
    build::copy_file(&root().join("xtask").join(&probe), &project.join(&probe))?;
    let settings = project.join("project.godot");
    let autoload = format!("\n[autoload]\n\nProbe=\"res://probes/{script}\"\n");
    Ok(fs::write(&settings, fs::read_to_string(&settings)? + &autoload)?)
}
