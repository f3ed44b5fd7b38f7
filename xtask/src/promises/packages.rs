//! Small generated packages that depend on the public crates, as a user's program does.

use std::fmt::Write;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::build::slashed;
use crate::paths::root;
use crate::process::{cargo, quietly};
use crate::tally::count_passed;

pub struct Crate {
    pub name: &'static str,
    /// Programs import it by this name.
    folder: &'static str,
    features: &'static [&'static str],
}

/// The libraries of the release that can be published.
pub const CRATES: [Crate; 6] = [
    Crate { name: "gatelap", folder: "gatelap", features: &["schema"] },
    Crate { name: "gatelap-save", folder: "gatelap-save", features: &[] },
    Crate { name: "gatelap-sim", folder: "gatelap-sim", features: &[] },
    Crate { name: "gatelap-sound", folder: "gatelap-sound", features: &[] },
    Crate { name: "gatelap-workshop", folder: "gatelap-workshop", features: &[] },
    Crate { name: "brumacosta-island", folder: "island", features: &[] },
];

/// The crates at its end have types in the released API, so their versions are promised too.
/// The profile is the repository's, so that the dependencies need not be built again.
const MANIFEST_START: &str = r#"[workspace]

[package]
name = "promises"
description = "Programs that were written for the release"
version = "0.1.0"
edition = "2024"

[lib]
path = "uses.rs"
test = false
doctest = false

[lints.rust]
warnings = "allow"

[profile.dev]
opt-level = 2
debug = false

[dependencies]
glam = "0.34"
schemars = "1"
serde = { version = "1", features = ["derive"] }
serde_json = { version = "1", features = ["float_roundtrip", "preserve_order"] }
"#;

/// What cargo-semver-checks passes when it runs rustdoc itself.
const RUSTDOC_FLAGS: &str = "-Z unstable-options --document-private-items --document-hidden-items \
    --output-format=json --cap-lints=allow";

fn work_folder() -> PathBuf {
    root().join("target/promises")
}

/// Takes a commit's files out of git, once, and returns their folder.
pub fn unpack(commit: &str) -> Result<PathBuf> {
    let folder = work_folder().join(commit);
    if folder.exists() {
        return Ok(folder);
    }
    let archive = Command::new("git")
        .args(["archive", "--format=zip", commit])
        .current_dir(root())
        .output()
        .context("cannot start git")?;
    ensure!(
        archive.status.success(),
        "git cannot read commit {commit}. If this clone is shallow, run `git fetch --unshallow`.\n{}",
        String::from_utf8_lossy(&archive.stderr)
    );
    fs::create_dir_all(work_folder())?;
    let unpacked = tempfile::tempdir_in(work_folder())?;
    zip::ZipArchive::new(Cursor::new(archive.stdout))?.extract(&unpacked)?;
    fs::rename(unpacked.keep(), &folder)?;
    Ok(folder)
}

pub struct Package {
    folder: PathBuf,
}

impl Package {
    /// Makes a package that depends on the crates under `sources`, with `more` at the end of its
    /// manifest. It lies two folders deep in `release`, where the released tests expect to be.
    pub fn new(release: &Path, name: &str, sources: &Path, more: &str) -> Result<Self> {
        let mut manifest = MANIFEST_START.to_owned();
        for Crate { name, folder, features } in CRATES {
            let path = slashed(&sources.join("crates").join(folder));
            writeln!(
                manifest,
                "{folder} = {{ package = {name:?}, path = {path:?}, features = {features:?} }}"
            )?;
        }
        let folder = release.join("promises").join(name);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("Cargo.toml"), manifest + more)?;
        // The library has to exist. Writing it again would make cargo build the tests again.
        fs::File::options().create(true).append(true).open(folder.join("uses.rs"))?;
        fs::copy(sources.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self { folder })
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut command = cargo(arguments);
        command.current_dir(&self.folder);
        command
    }

    /// Rustdoc writes JSON only with RUSTC_BOOTSTRAP. Some build scripts watch that variable, so
    /// these builds have a folder of their own, or they would make everything else stale.
    fn unstable_cargo(&self, arguments: &str) -> Command {
        let mut command = self.cargo(arguments);
        command.env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_DIR", work_folder().join("check"));
        command
    }

    /// Where [`document`](Self::document) leaves the description of a crate.
    pub fn rustdoc_of(&self, library: &Crate) -> PathBuf {
        self.folder.join(rustdoc_file(library))
    }

    /// Describes each crate as JSON.
    pub fn document(&self) -> Result<()> {
        let mut command = self.unstable_cargo("doc --no-deps");
        for library in CRATES {
            command.args(["--package", library.name]);
        }
        quietly(command.env("RUSTDOCFLAGS", RUSTDOC_FLAGS))?;
        for library in CRATES {
            let written = work_folder().join("check/doc").join(rustdoc_file(&library));
            fs::rename(&written, self.rustdoc_of(&library))
                .with_context(|| format!("rustdoc did not write {}", written.display()))?;
        }
        Ok(())
    }

    /// Checks that these lines of Rust compile.
    pub fn compile(&self, lines: &[String]) -> Result<()> {
        fs::write(self.folder.join("uses.rs"), lines.join("\n"))?;
        quietly(&mut self.unstable_cargo("check --quiet --lib"))?;
        Ok(())
    }

    /// Runs every test but those named. Returns how many passed.
    pub fn test(&self, left_out: &[&str]) -> Result<usize> {
        let mut command = self.cargo("test --quiet --no-fail-fast -- --exact");
        for name in left_out {
            command.args(["--skip", name]);
        }
        // The repository's builds are shared, but its `gatelap` program must not be replaced.
        command.env("CARGO_BUILD_BUILD_DIR", root().join("target"));
        command.env("CARGO_TARGET_DIR", work_folder().join("programs"));
        count_passed(&quietly(&mut command)?)
    }
}

fn rustdoc_file(library: &Crate) -> String {
    format!("{}.json", library.folder.replace('-', "_"))
}
