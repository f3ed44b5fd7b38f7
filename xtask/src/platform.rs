//! The platforms that libraries are built for, and what each is called by Rust and by Godot.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    Macos,
    Web { has_threads: bool },
    Android,
    Ios,
}

/// The editor's library holds the help for each class. An exported game would warn about that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Editor,
    Export,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    /// Its folder under `bin`, and its name on the command line.
    pub name: &'static str,
    pub system: System,
    /// Rust's targets. With two, they are joined into one universal file.
    pub targets: &'static [&'static str],
}

const fn platform(
    name: &'static str,
    system: System,
    targets: &'static [&'static str],
) -> Platform {
    Platform { name, system, targets }
}

pub const WEB_TARGET: &str = "wasm32-unknown-emscripten";

pub const LINUX: Platform = platform("linux-x86_64", System::Linux, &["x86_64-unknown-linux-gnu"]);
pub const LINUX_ARM: Platform =
    platform("linux-aarch64", System::Linux, &["aarch64-unknown-linux-gnu"]);
// The `gnullvm` targets need only the C runtime that Windows 10 comes with, and link on any system.
pub const WINDOWS: Platform =
    platform("windows-x86_64", System::Windows, &["x86_64-pc-windows-gnullvm"]);
pub const WINDOWS_ARM: Platform =
    platform("windows-aarch64", System::Windows, &["aarch64-pc-windows-gnullvm"]);
pub const MACOS: Platform =
    platform("macos", System::Macos, &["aarch64-apple-darwin", "x86_64-apple-darwin"]);
pub const WEB: Platform = platform("web", System::Web { has_threads: false }, &[WEB_TARGET]);
pub const WEB_THREADS: Platform =
    platform("web-threads", System::Web { has_threads: true }, &[WEB_TARGET]);
pub const ANDROID: Platform =
    platform("android-aarch64", System::Android, &["aarch64-linux-android"]);

pub const ALL: [Platform; 12] = [
    LINUX,
    LINUX_ARM,
    WINDOWS,
    WINDOWS_ARM,
    MACOS,
    WEB,
    WEB_THREADS,
    ANDROID,
    platform("android-arm", System::Android, &["armv7-linux-androideabi"]),
    platform("android-x86_64", System::Android, &["x86_64-linux-android"]),
    platform("android-x86", System::Android, &["i686-linux-android"]),
    platform("ios", System::Ios, &["aarch64-apple-ios"]),
];

impl Variant {
    pub fn folder(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Export => "export",
        }
    }
}

impl Platform {
    /// The platform of this machine.
    pub fn here() -> Result<Self> {
        if OS == "macos" {
            return Ok(MACOS);
        }
        Self::named(&format!("{OS}-{ARCH}")).context("this machine is not supported")
    }

    pub fn named(name: &str) -> Result<Self> {
        let found = ALL.into_iter().find(|platform| platform.name == name);
        found.with_context(|| {
            let names = ALL.map(|platform| platform.name).join(", ");
            format!("there is no platform {name:?}; there are {names}")
        })
    }

    /// Whether it runs Godot's editor and the `gatelap` program.
    pub fn is_desktop(self) -> bool {
        matches!(self.system, System::Linux | System::Windows | System::Macos)
    }

    pub fn is_web(self) -> bool {
        matches!(self.system, System::Web { .. })
    }

    /// Godot's feature tag for the system. The game's export presets have these names too.
    pub fn godot_system(self) -> &'static str {
        match self.system {
            System::Linux => "linux",
            System::Windows => "windows",
            System::Macos => "macos",
            System::Web { .. } => "web",
            System::Android => "android",
            System::Ios => "ios",
        }
    }

    /// Godot's feature tag for the processor.
    pub fn godot_processor(self) -> &'static str {
        let [target] = self.targets else { return "universal" };
        match target.split('-').next().unwrap_or(target) {
            "aarch64" => "arm64",
            "armv7" => "arm32",
            "i686" => "x86_32",
            other => other,
        }
    }

    /// The name that cargo gives the library of a crate.
    pub fn library_name(self, library: &str) -> String {
        match self.system {
            System::Linux | System::Android => format!("lib{library}.so"),
            System::Windows => format!("{library}.dll"),
            System::Macos | System::Ios => format!("lib{library}.dylib"),
            System::Web { .. } => format!("{library}.wasm"),
        }
    }

    /// Where a `.gdextension` file looks for the library, from its own folder.
    pub fn library_path(self, library: &str, variant: Variant) -> PathBuf {
        ["bin", self.name, variant.folder(), &self.library_name(library)].iter().collect()
    }

    pub fn program_name(self, program: &str) -> String {
        let suffix = if self.system == System::Windows { ".exe" } else { "" };
        format!("{program}{suffix}")
    }
}
