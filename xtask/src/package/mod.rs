//! `cargo xtask package`: the addon as it ships, the game, and the `gatelap` program.

pub mod addon;
pub mod game;
mod notices;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use self::notices::Notices;
use crate::godot::{Godot, templates};
use crate::paths::root;
use crate::platform::{self, Platform, Variant};
use crate::{archive, build, cross, export};

#[derive(clap::Args)]
pub struct Options {
    /// For every platform that this machine can build, in place of its own
    #[arg(long, conflicts_with = "only")]
    all: bool,
    /// For these platforms, such as `web,windows-x86_64`. It is an error if one cannot be built
    #[arg(long, value_name = "PLATFORMS", value_delimiter = ',', value_parser = parse_platform)]
    only: Vec<Platform>,
    /// Only build, into the bin folders of the addon and the game
    #[arg(long, conflicts_with_all = ["zip_only", "no_build"])]
    libraries_only: bool,
    /// Only zip the addon, with whatever libraries are in its bin folder
    #[arg(long, conflicts_with_all = ["all", "only"])]
    zip_only: bool,
    /// Package the libraries that are in the bin folders, without building them again
    #[arg(long)]
    no_build: bool,
    /// Fail in place of leaving anything out
    #[arg(long)]
    strict: bool,
}

fn parse_platform(name: &str) -> Result<Platform, String> {
    Platform::named(name).map_err(|error| error.to_string())
}

pub fn dist() -> PathBuf {
    root().join("dist")
}

pub fn addon_zip(dist: &Path) -> PathBuf {
    dist.join("gatelap-addon.zip")
}

pub fn game_zip(dist: &Path, platform: Platform) -> PathBuf {
    dist.join(format!("brumacosta-{}.zip", platform.name))
}

pub fn program_zip(dist: &Path, platform: Platform) -> PathBuf {
    dist.join(format!("gatelap-{}.zip", platform.name))
}

/// This machine's game is also left unzipped.
pub fn exported_game() -> Result<PathBuf> {
    Ok(dist().join("brumacosta").join(export::main_file(Platform::here()?, "brumacosta")))
}

/// What could not be made, and why.
struct Omissions {
    is_strict: bool,
    lines: Vec<String>,
}

impl Omissions {
    /// Gives `None` if `what` has to be left out.
    fn allow<T>(&mut self, what: &str, needs: Result<T>) -> Result<Option<T>> {
        match needs {
            Ok(found) => Ok(Some(found)),
            Err(lack) if self.is_strict => Err(lack.context(format!("cannot make {what}"))),
            Err(lack) => {
                self.lines.push(format!("Left out {what}: {lack:#}"));
                Ok(None)
            }
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut omissions = Omissions { is_strict: options.strict, lines: Vec::new() };
    let platforms = choose_platforms(options, &mut omissions)?;
    if !options.zip_only && !options.no_build {
        for &platform in &platforms {
            build_libraries(platform)?;
            if wants_program(options, platform) {
                cross::program(platform, &program_folder(platform))?;
            }
        }
    }
    if !options.libraries_only {
        write_zips(options, &platforms, &mut omissions)?;
    }
    omissions.lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn choose_platforms(options: &Options, omissions: &mut Omissions) -> Result<Vec<Platform>> {
    if options.zip_only {
        return Ok(platform::ALL.into());
    }
    let is_ready = |platform: Platform| {
        if options.no_build { addon::check_built(platform) } else { cross::check_tools(platform) }
    };
    let mut chosen = Vec::new();
    if options.all {
        for platform in platform::ALL {
            if omissions.allow(platform.name, is_ready(platform))?.is_some() {
                chosen.push(platform);
            }
        }
        return Ok(chosen);
    }
    chosen.clone_from(&options.only);
    if chosen.is_empty() {
        chosen.push(Platform::here()?);
    }
    for &platform in &chosen {
        is_ready(platform).with_context(|| format!("cannot package {}", platform.name))?;
    }
    Ok(chosen)
}

pub fn build_libraries(platform: Platform) -> Result<()> {
    cross::libraries(platform, Variant::Export, game::is_made_for(platform))?;
    if platform.is_desktop() {
        // Only the editor that exports the game needs the game's library.
        cross::libraries(platform, Variant::Editor, Platform::here().ok() == Some(platform))?;
    }
    Ok(())
}

fn write_zips(options: &Options, platforms: &[Platform], omissions: &mut Omissions) -> Result<()> {
    let dist = dist();
    let godot = Godot::get()?;
    let notices = Notices::gather(&godot)?;
    addon::zip(platforms, &notices.for_addon(platforms)?, &addon_zip(&dist))?;
    println!("Wrote {}", addon_zip(&dist).display());
    if options.all || options.zip_only {
        // The editor drops the one top folder of what it downloads, even if that is `addons`.
        let for_download = dist.join("gatelap-asset-library.zip");
        archive::copy_under(&addon_zip(&dist), "gatelap", &for_download)?;
        println!("Wrote {}", for_download.display());
    }
    if options.zip_only {
        return Ok(());
    }
    let here = Platform::here()?;
    if !platforms.contains(&here) {
        build::libraries("dev")?;
    }
    for &platform in platforms.iter().filter(|&&platform| game::is_made_for(platform)) {
        let zip = game_zip(&dist, platform);
        // An older one must not be taken for part of this release.
        fs::remove_file(&zip).ok();
        let what = format!("the game for {}", platform.name);
        let Some(template) = omissions.allow(&what, templates::find(&godot, platform))? else {
            continue;
        };
        game::zip(&godot, platform, &template, &notices, &zip)?;
        println!("Wrote {}", zip.display());
        if platform == here {
            let folder = dist.join("brumacosta");
            fs::remove_dir_all(&folder).ok();
            // A folder that unzipping makes is closed to other users.
            fs::create_dir(folder)?;
            archive::unzip(&zip, &dist)?;
            println!("Wrote {}", exported_game()?.display());
        }
    }
    for &platform in platforms.iter().filter(|&&platform| wants_program(options, platform)) {
        zip_program(platform, &notices)?;
    }
    Ok(())
}

/// Whoever packages for their own machine alone has `cargo install`.
fn wants_program(options: &Options, platform: Platform) -> bool {
    platform.is_desktop() && (options.all || !options.only.is_empty())
}

/// The program lies beside the game's libraries, so that the bin folders carry all that was built.
fn program_folder(platform: Platform) -> PathBuf {
    build::game().join("bin").join(platform.name).join("program")
}

fn zip_program(platform: Platform, notices: &Notices) -> Result<()> {
    let built = program_folder(platform);
    let folder = tempfile::tempdir()?;
    let name = platform.program_name("gatelap");
    build::copy_file(&built.join(&name), &folder.path().join(name))?;
    notices::write_with_licences(&notices.for_program(platform)?, folder.path())?;
    let zip = program_zip(&dist(), platform);
    archive::zip(folder.path(), "gatelap", &zip)?;
    println!("Wrote {}", zip.display());
    Ok(())
}
