//! Builds on a Mac, with Apple's own linker.

use std::process::Command;

use anyhow::{Result, ensure};

use super::{set_rust_flags, standard_library};
use crate::process::{cargo, quietly};

/// The oldest iOS that Godot 4.4 runs on.
const IOS_VERSION: &str = "12.0";
/// Godot's export adds a signature to the library's header, and for iOS a longer name.
pub const LEAVE_ROOM_IN_HEADER: &str = "-Clink-arg=-Wl,-headerpad_max_install_names";

pub fn cargo_build_for_macos(target: &str) -> Result<Command> {
    let mut command = cargo(&format!("build --release --target {target}"));
    set_rust_flags(&mut command, &[LEAVE_ROOM_IN_HEADER]);
    standard_library::provide(&mut command, target)?;
    Ok(command)
}

pub fn cargo_build_for_ios(target: &str) -> Result<Command> {
    let sdk = quietly(Command::new("xcrun").args(["--sdk", "iphoneos", "--show-sdk-path"]));
    ensure!(sdk.is_ok(), "iOS needs a Mac with Xcode");
    let mut command = cargo(&format!("build --release --target {target}"));
    command.env("IPHONEOS_DEPLOYMENT_TARGET", IOS_VERSION);
    set_rust_flags(&mut command, &[LEAVE_ROOM_IN_HEADER]);
    standard_library::provide(&mut command, target)?;
    Ok(command)
}
