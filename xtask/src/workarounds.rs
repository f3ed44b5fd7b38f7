//! Stand-ins for what a machine cannot get: rustup's components, Emscripten, the official arm64
//! template, and a recent Wine. A machine that has those never comes here.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::godot::debian;
use crate::process::{announce, cache, quietly};

/// Godot 4.6 asks for Emscripten 4.0.0 or later.
const EMSCRIPTEN: &str = "emscripten=4.0.9";
/// The Binaryen that conda-forge pairs with that Emscripten is too old for what its Clang writes.
const BINARYEN: &str = "binaryen=121";

/// Installs a package of conda-forge into the cache, and returns its folder.
fn from_conda_forge(package: &str) -> Result<PathBuf> {
    let folder = cache()?.join(package.replace('=', "-"));
    let is_whole = folder.join("installed");
    if is_whole.exists() {
        return Ok(folder);
    }
    let mut command = Command::new("micromamba");
    command.args(["create", "--quiet", "--yes", "--channel", "conda-forge", package]);
    command.arg("--prefix").arg(&folder);
    announce(&format!("Installing {package} (once)"), || quietly(&mut command))?;
    std::fs::write(is_whole, "")?;
    Ok(folder)
}

/// Points cargo's `-Zbuild-std` at a copy of the standard library's source.
pub fn supply_rust_source(cargo: &mut Command) -> Result<()> {
    let version = quietly(Command::new("rustc").arg("--version"))?;
    let number = version.split(' ').nth(1).context("rustc gave no version")?;
    let folder = from_conda_forge(&format!("rust-src={number}"))?;
    cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", folder.join("lib/rustlib/src/rust/library"));
    Ok(())
}

/// Returns the folder that holds `emcc`, and the one that holds its Binaryen.
pub fn emscripten() -> Result<(PathBuf, PathBuf)> {
    Ok((from_conda_forge(EMSCRIPTEN)?.join("bin"), from_conda_forge(BINARYEN)?))
}

/// Debian's template for Linux on arm64. It lies in `usr/bin`, in a folder with its libraries.
pub fn debians_arm64_template() -> Result<PathBuf> {
    ensure!(debian::is_here(), "this is not Debian");
    let root = cache()?.join("debian-arm64");
    // The link is made last, so a folder without it is unfinished.
    if !root.join("lib").exists() {
        announce("Getting Debian's Godot for arm64 (once)", || {
            let settings = ["APT::Architecture=arm64", "APT::Architectures=arm64"];
            debian::unpack_packages("godot-template-release", &settings, &root)
        })?;
        quietly(Command::new("ln").args(["-s", "usr/lib"]).arg(root.join("lib")))?;
    }
    Ok(root.join("usr/bin/godot-template-release"))
}

/// Rust's standard library imports `ProcessPrng`. Windows 10 has it, and Wine 8 does not.
pub fn complete_old_wine(prefix: &Path) -> Result<()> {
    const SOURCE: &str = "int __stdcall SystemFunction036(void *data, unsigned long size);
        __declspec(dllexport) int __stdcall ProcessPrng(void *data, unsigned long long size) {
            return SystemFunction036(data, size) & 1;
        }";
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if library.exists() {
        return Ok(());
    }
    let source = prefix.join("bcryptprimitives.c");
    std::fs::write(&source, SOURCE)?;
    let mut compiler = crate::cross::c_compiler()?;
    compiler.args(["-target", "x86_64-windows-gnu", "-shared", "-ladvapi32", "-o"]);
    quietly(compiler.args([library, source]))?;
    Ok(())
}
