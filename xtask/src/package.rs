//! `cargo xtask package`: the addon as it ships, and the exported game.

use std::env::consts::{EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::build::{self, ADDON, game};
use crate::engine;
use crate::godot::{self, Godot};
use crate::paths::root;
use crate::process::{Running, announce};

#[derive(clap::Args)]
pub struct Options {
    /// Only build this machine's libraries
    #[arg(long, conflicts_with = "zip_only")]
    libraries_only: bool,
    /// Only zip the addon, with whatever libraries are in its bin folder
    #[arg(long)]
    zip_only: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if !options.zip_only {
        let built = build::artifacts(
            "build --release -p gatelap-godot -p brumacosta --no-default-features",
        )?;
        build::install(&built, "gatelap_godot", &game().join(ADDON), "export")?;
        build::install(&built, "brumacosta", &game(), "export")?;
        build::libraries("release")?;
    }
    if options.libraries_only {
        return Ok(());
    }
    let archive = root().join("dist/gatelap-addon.zip");
    zip_addon(&archive)?;
    println!("Wrote {}", archive.display());
    if !options.zip_only {
        let (godot, copy) = (Godot::get()?, tempfile::tempdir()?);
        build::copy_folder(&game(), copy.path())?;
        announce("Exporting the game", || export(&godot, copy.path(), &exported_game()))?;
        println!("Wrote {}", exported_game().display());
    }
    Ok(())
}

pub fn exported_game() -> PathBuf {
    root()
        .join("dist/brumacosta")
        .join(format!("brumacosta{}", if OS == "macos" { ".app" } else { EXE_SUFFIX }))
}

/// Godot's asset store wants `addons/NAME` at the top, with the licence inside it.
fn zip_addon(path: &Path) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file needs a folder")?)?;
    let (mut archive, addon) = (zip::ZipWriter::new(File::create(path)?), game().join(ADDON));
    let licences = ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| (root(), PathBuf::from(name)));
    for (folder, file) in
        build::files_under(&addon).into_iter().map(|file| (addon.clone(), file)).chain(licences)
    {
        archive.start_file(
            format!("{ADDON}/{}", build::slashed(&file)),
            zip::write::SimpleFileOptions::default(),
        )?;
        archive.write_all(&fs::read(folder.join(file))?)?;
    }
    Ok(archive.finish().map(drop)?)
}

/// Exports a scratch copy of a project, whose presets it may change, for this machine.
fn export(godot: &Godot, project: &Path, program: &Path) -> Result<String> {
    let presets = fs::read_to_string(game().join("export_presets.cfg"))?;
    let template = godot.own_template().map(|path| build::slashed(&path)).unwrap_or_default();
    let presets = presets.replacen(
        "custom_template/release=\"\"",
        &format!("custom_template/release={template:?}"),
        1,
    );
    fs::write(project.join("export_presets.cfg"), presets)?;
    fs::create_dir_all(program.parent().context("a program needs a folder")?)?;
    build::import(godot, project)?;
    let log = Running::start(
        godot.on(project).args(["--headless", "--export-release", OS]).arg(program),
    )?
    .finish(600);
    log.and_then(godot::clean).context(
        "the export failed. If Godot has no export templates, install them from its Editor menu",
    )
}

/// Unzips the addon into an empty project, and races a ghost on a course file there and in its export.
pub fn try_in_empty_project(godot: &Godot) -> Result<usize> {
    let work = tempfile::tempdir()?;
    let (archive, project) = (work.path().join("addon.zip"), work.path().join("project"));
    zip_addon(&archive)?;
    zip::ZipArchive::new(File::open(archive)?)?.extract(&project)?;
    build::copy_folder(&root().join("xtask/empty_project"), &project)?;
    build::import(godot, &project)?;
    let first = engine::last_json(&engine::headless(godot, &project, "")?)?;
    ensure!(
        first["time"] == 2.0 && first["ghosts"] == 0 && first["parts"] == 1,
        "the trial did not run: {first}"
    );
    if godot.own_template().is_none() {
        println!("        the export was not tried: this Godot has no template beside it");
        return Ok(1);
    }
    // The library under test is the editor's, which warns in an export that it holds the help.
    let binaries = project.join(ADDON).join("bin");
    for platform in build::folders_in(&binaries) {
        build::copy_folder(
            &binaries.join(&platform).join("editor"),
            &binaries.join(&platform).join("export"),
        )?;
    }
    let program = work.path().join("export/race");
    export(godot, &project, &program)?;
    let mut command = Command::new(program);
    godot::give_home(&mut command, work.path())
        .env("GDRUST_SUPPRESSED_WARNINGS", "RegisterDocsInExport");
    let exported = engine::last_json(&godot::clean(
        Running::start(command.args(["--headless", "--fixed-fps", "60"]))?.finish(60)?,
    )?)?;
    ensure!(
        exported["time"] == 2.0 && exported["ghosts"] == 1 && exported["parts"] == 1,
        "the export lacks something: {exported}"
    );
    Ok(2)
}
