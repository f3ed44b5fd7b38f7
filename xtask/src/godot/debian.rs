//! Unpacks Debian testing's Godot, with the newer libraries that it needs, into a private folder.
//! It needs no root, and changes none of the system's packages.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::process::{announce, quietly};

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const PACKAGES: &str = "godot godot-template-debug godot-template-release libgl1 libgl1-mesa-dri libglx-mesa0 patchelf";

pub fn is_here() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

/// A link that is made last, so that a folder without it is known to be unfinished.
pub fn program(cache: &Path) -> PathBuf {
    cache.join("debian/usr/bin/godot-ready")
}

pub fn unpack(cache: &Path) -> Result<PathBuf> {
    let root = cache.join("debian");
    fs::remove_dir_all(&root).ok();
    announce("Getting Debian's Godot (once)", || {
        unpack_packages(PACKAGES, &[], &root)?;
        point_at_own_libraries(&root)
    })?;
    quietly(Command::new("ln").args(["-s", "godot"]).arg(program(cache)))?;
    Ok(program(cache))
}

/// Unpacks packages, and all that they need, into a folder. `settings` are apt's.
pub fn unpack_packages(packages: &str, settings: &[&str], root: &Path) -> Result<()> {
    let work = tempfile::tempdir_in(root.parent().context("the packages need a folder")?)?;
    download(packages, settings, work.path())?;
    for package in files_in(&work.path().join("archives"), |name| name.ends_with(".deb")) {
        quietly(Command::new("dpkg-deb").arg("-x").arg(package).arg(root))?;
    }
    Ok(())
}

fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let files =
        WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .filter(|entry| is_wanted(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.into_path())
        .collect()
}

fn download(packages: &str, more_settings: &[&str], work: &Path) -> Result<()> {
    let mirrors = quietly(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format",
        "$(REPO_URI)",
    ]))?;
    let mirror = mirrors
        .lines()
        .find(|uri| uri.ends_with("/debian/"))
        .context("apt knows no Debian mirror")?;
    fs::write(
        work.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} forky main\n"),
    )?;
    // An empty status makes apt fetch every dependency, not only those that the system lacks.
    fs::write(work.join("status"), "")?;
    for folder in ["lists/partial", "archives/partial"] {
        fs::create_dir_all(work.join(folder))?;
    }
    let (user, work) = (quietly(Command::new("id").arg("-un"))?, work.display());
    let settings = [
        format!("Dir::Etc::SourceList={work}/sources.list"),
        format!("Dir::State::Lists={work}/lists"),
        format!("Dir::State::Status={work}/status"),
        format!("Dir::Cache={work}"),
        format!("APT::Sandbox::User={}", user.trim()),
        "Dir::Etc::SourceParts=/dev/null".to_owned(),
        "Debug::NoLocking=1".to_owned(),
        "APT::Update::Post-Invoke::=".to_owned(),
    ];
    let apt = |line: &str| {
        quietly(
            Command::new("apt-get")
                .arg("-qq")
                .args(settings.iter().flat_map(|it| ["-o", it]))
                .args(more_settings.iter().flat_map(|it| ["-o", it]))
                .args(line.split(' ')),
        )
    };
    apt("update")?;
    apt(&format!("install -y --download-only --no-install-recommends {packages}")).map(drop)
}

/// RPATH, unlike `LD_LIBRARY_PATH`, does not leak into the programs that Godot starts. A library
/// with a search path of its own would ignore it, so those paths go.
fn point_at_own_libraries(root: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let loader = files_in(&libraries, |name| name.starts_with("ld-linux-"))
        .pop()
        .context("the packages hold no loader")?;
    let patchelf = |arguments: &[&str], file: &Path| {
        quietly(
            Command::new(&loader)
                .arg("--library-path")
                .arg(&libraries)
                .arg(root.join("usr/bin/patchelf"))
                .args(arguments)
                .arg(file),
        )
    };
    for program in files_in(&root.join("usr/bin"), |name| name.starts_with("godot")) {
        patchelf(&["--set-interpreter", &loader.to_string_lossy()], &program)?;
        patchelf(
            &["--force-rpath", "--set-rpath", &format!("{0}:{0}/pulseaudio", libraries.display())],
            &program,
        )?;
    }
    for library in files_in(&libraries, |name| name.contains(".so")) {
        if patchelf(&["--print-rpath"], &library).is_ok_and(|path| !path.trim().is_empty()) {
            patchelf(&["--remove-rpath"], &library)?;
        }
    }
    Ok(())
}
