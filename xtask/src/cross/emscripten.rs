//! Builds a library as an Emscripten side module, which Godot's web templates load.
//!
//! `docs/building.md` says what each setting has to match in those templates.

use std::process::Command;

use anyhow::{Context, Result};

use super::{set_rust_flags, standard_library};
use crate::paths::root;
use crate::platform::WEB_TARGET;
use crate::process::{cargo, put_on_path, quietly};
use crate::workarounds;

const EMCC: &str = if cfg!(windows) { "emcc.bat" } else { "emcc" };
const ADVICE: &str = "the web needs Emscripten 4.0 or later. Install it with emsdk, as \
    emscripten.org describes, and put `emcc` on the path";

const FLAGS: [&str; 5] = [
    "-Clink-arg=-sSIDE_MODULE=2",
    // The C library is the template's.
    "-Zlink-native-libraries=no",
    // Otherwise two Rust extensions in one page would share their statics.
    "-Zdefault-visibility=hidden",
    // Lets each panic be caught, as it is on the other platforms.
    "-Clink-arg=-fwasm-exceptions",
    // A panic then names no file and line, which makes the download smaller.
    "-Zlocation-detail=none",
];
const THREAD_FLAGS: [&str; 2] = ["-Clink-arg=-pthread", "-Ctarget-feature=+atomics"];

pub fn cargo_build(has_threads: bool) -> Result<Command> {
    let mut command = cargo(&format!("build --profile web --target {WEB_TARGET}"));
    if quietly(Command::new(EMCC).arg("--version")).is_err() {
        let (programs, binaryen) = workarounds::emscripten().context(ADVICE)?;
        put_on_path(&mut command, &programs)?;
        command.env("EM_BINARYEN_ROOT", binaryen);
    }
    let unwinder = format!("-Clink-arg={}", root().join("xtask/web/unwind.c").display());
    let mut flags = Vec::from(FLAGS);
    flags.push(&unwinder);
    if has_threads {
        flags.extend(THREAD_FLAGS);
    }
    set_rust_flags(&mut command, &flags);
    // The ready-made library has no atomics, and is not built for size.
    standard_library::build_from_source(&mut command)?;
    command.arg("-Zbuild-std-features=panic-unwind,optimize_for_size");
    Ok(command)
}
