//! Gets Rust's standard library for a target: ready-made from rustup, or else built from its source.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{Running, quietly};
use crate::workarounds;

const SECONDS_FOR_RUSTUP: u64 = 600;

fn sysroot() -> Result<PathBuf> {
    let printed = quietly(Command::new("rustc").args(["--print", "sysroot"]))?;
    Ok(Path::new(printed.trim()).join("lib/rustlib"))
}

/// Whether the toolchain has this folder, once rustup has been asked for it if it had not.
fn has_or_adds(folder: &str, rustup_arguments: [&str; 3]) -> Result<bool> {
    let folder = sysroot()?.join(folder);
    if !folder.exists() {
        let rustup = Running::start(Command::new("rustup").args(rustup_arguments));
        rustup.and_then(|rustup| rustup.finish(SECONDS_FOR_RUSTUP)).ok();
    }
    Ok(folder.exists())
}

/// Lets a cargo command build for `target`.
pub fn provide(cargo: &mut Command, target: &str) -> Result<()> {
    if has_or_adds(&format!("{target}/lib"), ["target", "add", target])? {
        return Ok(());
    }
    build_from_source(cargo)
        .with_context(|| format!("Rust lacks a target; add it with `rustup target add {target}`"))
}

/// Has a cargo command build the standard library with its own flags.
pub fn build_from_source(cargo: &mut Command) -> Result<()> {
    // This lets a stable Rust take `-Z` flags.
    cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
    if has_or_adds("src/rust/library", ["component", "add", "rust-src"])? {
        return Ok(());
    }
    workarounds::supply_rust_source(cargo)
        .context("Rust lacks its library's source; add it with `rustup component add rust-src`")
}
