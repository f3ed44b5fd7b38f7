//! Links for the desktops with Zig, which brings each system's C library with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{apple, set_rust_flags, standard_library};
use crate::platform::{Platform, System};
use crate::process::{cargo, put_on_path, quietly};
use crate::python;

const PACKAGES: [&str; 2] = ["ziglang==0.15.2", "cargo-zigbuild==0.24.1"];
/// The official Godot needs this version too.
pub const GLIBC: &str = "2.28";
const WINDOWS_RUNTIME: [(&str, &str); 2] =
    [("mingw-w64", "lib/libc/mingw/COPYING"), ("LLVM's libunwind", "lib/libunwind/LICENSE.TXT")];

fn programs() -> Result<PathBuf> {
    python::environment("zig-0.15.2", &PACKAGES)
}

pub fn cargo_build(platform: Platform, target: &str) -> Result<Command> {
    let programs = match programs() {
        Ok(programs) => programs,
        Err(lack) if Platform::here().ok() == Some(platform) => {
            eprintln!("warning: without Zig, the build may need this system's version: {lack:#}");
            return Ok(cargo("build --release"));
        }
        Err(lack) => return Err(lack),
    };
    let mut command = cargo("zigbuild --release --target");
    put_on_path(&mut command, &programs)?;
    command.env("CARGO_ZIGBUILD_PYTHON_PATH", programs.join("python"));
    if platform.system == System::Linux {
        command.arg(format!("{target}.{GLIBC}"));
    } else {
        command.arg(target);
    }
    if platform.system == System::Windows {
        // Otherwise the unwinder is a DLL of its own.
        set_rust_flags(&mut command, &["-Ctarget-feature=+crt-static"]);
    }
    if platform.system == System::Macos {
        set_rust_flags(&mut command, &[apple::LEAVE_ROOM_IN_HEADER]);
    }
    standard_library::provide(&mut command, target)?;
    Ok(command)
}

/// The licences of the start-up code and the unwinder that Zig links into whatever is for Windows.
pub fn notices_of_windows_runtime() -> Result<Vec<String>> {
    // Without Zig, they were not linked.
    let Ok(programs) = programs() else { return Ok(Vec::new()) };
    let find_zig = "import ziglang; print(ziglang.__path__[0])";
    let zig = quietly(Command::new(programs.join("python")).args(["-c", find_zig]))?;
    let mut notices = Vec::new();
    for (name, file) in WINDOWS_RUNTIME {
        let text = fs::read_to_string(Path::new(zig.trim()).join(file))?;
        notices.push(format!("{name}, in the build for Windows\n\n{text}"));
    }
    Ok(notices)
}

/// Compiles C for any desktop.
pub fn c_compiler() -> Result<Command> {
    let mut command = Command::new(programs()?.join("python"));
    command.args(["-m", "ziglang", "cc"]);
    Ok(command)
}
