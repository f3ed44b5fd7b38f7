//! Builds on a Mac, with Apple's own linker.

use std::process::Command;

use anyhow::{Result, ensure};

use super::{set_rust_flags, standard_library};
use crate::process::{cargo, quietly};

/// The oldest iOS that Godot 4.4 runs on.
const IOS_VERSION: &str = "12.0";

pub fn cargo_build_for_macos(target: &str) -> Result<Command> {
    let mut command = cargo(&format!("build --release --target {target}"));
    standard_library::provide(&mut command, target)?;
    Ok(command)
}

pub fn cargo_build_for_ios(target: &str) -> Result<Command> {
    let sdk = quietly(Command::new("xcrun").args(["--sdk", "iphoneos", "--show-sdk-path"]));
    ensure!(sdk.is_ok(), "iOS needs a Mac with Xcode");
    let mut command = cargo(&format!("build --release --target {target}"));
    command.env("IPHONEOS_DEPLOYMENT_TARGET", IOS_VERSION);
    // Godot's export turns the library into a framework, and gives it a longer name.
    set_rust_flags(&mut command, &["-Clink-arg=-Wl,-headerpad_max_install_names"]);
    standard_library::provide(&mut command, target)?;
    Ok(command)
}
