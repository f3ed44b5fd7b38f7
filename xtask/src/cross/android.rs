//! Builds for Android with its NDK, whose licence the user has to accept, so it is not fetched.

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{set_rust_flags, standard_library};
use crate::process::cargo;

/// The oldest Android that Godot 4.4 runs on.
const ANDROID_API: u32 = 21;
const NDK_VARIABLES: [&str; 3] =
    ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT", "ANDROID_NDK_LATEST_HOME"];

fn android_linker(ndk: &Path, target: &str) -> PathBuf {
    // The folder is named for x86-64 on Apple silicon too.
    let host = if OS == "macos" { "darwin" } else { OS };
    let suffix = if OS == "windows" { ".cmd" } else { "" };
    let clang_target = target.replace("armv7-", "armv7a-");
    ndk.join(format!("toolchains/llvm/prebuilt/{host}-x86_64/bin"))
        .join(format!("{clang_target}{ANDROID_API}-clang{suffix}"))
}

pub fn cargo_build(target: &str) -> Result<Command> {
    let ndk = NDK_VARIABLES.into_iter().find_map(std::env::var_os);
    let ndk = ndk.context("Android needs its NDK. Install it, and name it in ANDROID_NDK_HOME")?;
    let linker = android_linker(Path::new(&ndk), target);
    ensure!(linker.exists(), "the Android NDK has no {}", linker.display());

    let mut command = cargo(&format!("build --release --target {target}"));
    let linker_flag = format!("-Clinker={}", linker.display());
    // Google Play refuses a library that cannot be loaded into pages of 16 KiB.
    set_rust_flags(&mut command, &[&linker_flag, "-Clink-arg=-Wl,-z,max-page-size=16384"]);
    standard_library::provide(&mut command, target)?;
    Ok(command)
}
