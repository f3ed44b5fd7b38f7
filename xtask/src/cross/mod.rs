//! Builds for any platform, with the tools that it needs.

mod android;
mod apple;
mod bindings;
mod emscripten;
mod standard_library;
mod zig;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

pub use self::zig::{GLIBC, c_compiler, notices_of_windows_runtime};
use crate::build::{self, ADDON, game};
use crate::platform::{Platform, System, Variant, WEB_TARGET};
use crate::process::{cargo, quietly};

const WEB_CRATES: [&str; 9] = [
    "gatelap",
    "gatelap-lab",
    "gatelap-save",
    "gatelap-sim",
    "gatelap-sound",
    "brumacosta-island",
    "brumacosta-daily",
    "brumacosta-music",
    "brumacosta-share",
];

/// Fails with the name of what to install, if this machine cannot build for the platform.
pub fn check_tools(platform: Platform) -> Result<()> {
    for target in platform.targets {
        cargo_build(platform, target)?;
    }
    Ok(())
}

/// Compiles the crates that a game in another engine would use. That needs no Emscripten.
pub fn build_engine_free_crates_for_web() -> Result<usize> {
    let mut command = cargo(&format!("build --quiet --profile unoptimised --target {WEB_TARGET}"));
    standard_library::provide(&mut command, WEB_TARGET)?;
    for name in WEB_CRATES {
        command.args(["--package", name]);
    }
    quietly(&mut command)?;
    Ok(WEB_CRATES.len())
}

/// The command that builds for one target, still without its packages.
fn cargo_build(platform: Platform, target: &str) -> Result<Command> {
    match platform.system {
        System::Macos if cfg!(target_os = "macos") => apple::cargo_build_for_macos(target),
        System::Linux | System::Windows | System::Macos => zig::cargo_build(platform, target),
        System::Web { has_threads } => emscripten::cargo_build(has_threads),
        System::Android => android::cargo_build(target),
        System::Ios => apple::cargo_build_for_ios(target),
    }
}

/// A file that a build makes, and where it belongs.
struct Product {
    name: String,
    destination: PathBuf,
}

/// Builds the addon's library, and the game's too if it is wanted, and puts them into `game`.
pub fn libraries(platform: Platform, variant: Variant, wants_game: bool) -> Result<()> {
    eprintln!("Building the {} libraries for {}", variant.folder(), platform.name);
    let product = |library: &str, folder: PathBuf| Product {
        name: platform.library_name(library),
        destination: folder.join(platform.library_path(library, variant)),
    };
    let setting = bindings::trimmed_api_setting()?;
    let mut arguments = vec!["--config", &setting, "--package", "gatelap-godot"];
    let mut products = vec![product("gatelap_godot", game().join(ADDON))];
    if wants_game {
        arguments.extend(["--package", "brumacosta"]);
        products.push(product("brumacosta", game()));
    }
    if variant == Variant::Export {
        arguments.push("--no-default-features");
    }
    make(platform, &arguments, &products)
}

/// Builds the `gatelap` program into a folder.
pub fn program(platform: Platform, folder: &Path) -> Result<()> {
    eprintln!("Building the gatelap program for {}", platform.name);
    let name = platform.program_name("gatelap");
    let destination = folder.join(&name);
    make(platform, &["--package", "gatelap-cli"], &[Product { name, destination }])
}

fn make(platform: Platform, arguments: &[&str], products: &[Product]) -> Result<()> {
    let mut built = Vec::new();
    for target in platform.targets {
        let mut command = cargo_build(platform, target)?;
        built.extend(build::artifacts_of(command.arg("--locked").args(arguments))?);
    }
    for product in products {
        let parts: Vec<&PathBuf> =
            built.iter().filter(|path| path.ends_with(&product.name)).collect();
        let first = parts.first().with_context(|| format!("the build made no {}", product.name))?;
        build::copy_file(first, &product.destination)?;
        if parts.len() > 1 {
            join_into_universal(&parts, &product.destination)?;
        }
    }
    Ok(())
}

/// Writes into the file that is there, so that a program stays executable.
fn join_into_universal(parts: &[&PathBuf], destination: &Path) -> Result<()> {
    let mut universal = fat_macho::FatWriter::new();
    for part in parts {
        universal.add(fs::read(part)?)?;
    }
    Ok(universal.write_to(&mut fs::File::create(destination)?)?)
}

/// Passes flags to every crate of the target. Unlike `RUSTFLAGS`, these may hold spaces.
fn set_rust_flags(cargo: &mut Command, flags: &[&str]) {
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
}
