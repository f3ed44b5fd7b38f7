//! Builds the two libraries, and makes Godot projects ready to run with them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::godot::{self, Godot};
use crate::paths::root;
use crate::platform::{Platform, Variant};
use crate::process::{Running, cargo};

pub const ADDON: &str = "addons/gatelap";

pub fn game() -> PathBuf {
    root().join("game")
}

/// Runs a cargo build, and returns the libraries and programs that it made.
pub fn artifacts(command: &str) -> Result<Vec<PathBuf>> {
    artifacts_of(&mut cargo(command))
}

pub fn artifacts_of(cargo: &mut Command) -> Result<Vec<PathBuf>> {
    cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = cargo.output()?;
    ensure!(output.status.success(), "the build failed");
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .flatten();
    let files = messages.filter_map(|message| message["filenames"].as_array().cloned()).flatten();
    Ok(files.filter_map(|file| file.as_str().map(PathBuf::from)).collect())
}

/// Puts a library that was built for this machine where the editor looks for it.
pub fn install(built: &[PathBuf], library: &str, folder: &Path) -> Result<()> {
    let platform = Platform::here()?;
    let name = platform.library_name(library);
    let source = built
        .iter()
        .find(|path| path.ends_with(&name))
        .with_context(|| format!("the build made no {name}"))?;
    copy_file(source, &folder.join(platform.library_path(library, Variant::Editor)))
}

/// Builds what the editor and `cargo play` load. Both at once, so that the bindings are built once.
pub fn libraries(profile: &str) -> Result<()> {
    let built = artifacts(&format!("build --profile {profile} -p gatelap-godot -p brumacosta"))?;
    install(&built, "gatelap_godot", &game().join(ADDON))?;
    install(&built, "brumacosta", &game())
}

/// Replaces the file in place of writing into it, since a running Godot may have it mapped.
pub fn copy_file(from: &Path, to: &Path) -> Result<()> {
    if fs::read(to).ok()
        != Some(fs::read(from).with_context(|| format!("cannot read {}", from.display()))?)
    {
        fs::create_dir_all(to.parent().context("a file needs a folder")?)?;
        fs::remove_file(to).ok();
        fs::copy(from, to)
            .with_context(|| format!("cannot write {}; is Godot still running?", to.display()))?;
    }
    Ok(())
}

/// Leaves a file that holds these bytes untouched, so that cargo does not build it again.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().context("a file needs a folder")?)?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Every file under a folder, from that folder, without Godot's cache.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".godot")
        .flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()))
        .collect()
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    files_under(from).iter().try_for_each(|file| copy_file(&from.join(file), &to.join(file)))
}

/// The names of the folders in a folder.
pub fn folders_in(folder: &Path) -> Vec<String> {
    let entries =
        WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_dir())
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect()
}

/// A path inside a project, with the slashes that Godot and zip files use.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Imports a project, unless nothing in it has changed since the last time.
pub fn import(godot: &Godot, project: &Path) -> Result<()> {
    let stamp = || {
        format!(
            "{:?}",
            files_under(project)
                .into_iter()
                .map(|file| (
                    project.join(&file).metadata().and_then(|it| it.modified()).ok(),
                    file
                ))
                .collect::<Vec<_>>()
        )
    };
    let stamp_file = project.join(".godot/xtask_import");
    if fs::read_to_string(&stamp_file).is_ok_and(|old| old == stamp()) {
        return Ok(());
    }
    // Without this list a first import aborts, and scripts see no extension classes.
    let extensions = files_under(project)
        .into_iter()
        .filter(|file| file.extension().is_some_and(|it| it == "gdextension"));
    fs::create_dir_all(project.join(".godot"))?;
    fs::write(
        project.join(".godot/extension_list.cfg"),
        extensions.map(|file| format!("res://{}\n", slashed(&file))).collect::<String>(),
    )?;
    let home = tempfile::tempdir()?;
    godot::clean(
        Running::start(&mut godot.apart(project, home.path(), "--headless --import"))?
            .finish(600)?,
    )?;
    Ok(fs::write(stamp_file, stamp())?)
}

/// Gives an example the addon as it now is, and imports it.
pub fn example(godot: &Godot, name: &str) -> Result<PathBuf> {
    let examples = root().join("examples");
    let project = examples.join(name);
    ensure!(
        project.join("project.godot").exists(),
        "there is no example {name:?}; there are {}",
        folders_in(&examples).join(", ")
    );
    let (ours, theirs) = (game().join(ADDON), project.join(ADDON));
    for stale in files_under(&theirs).into_iter().filter(|file| !ours.join(file).exists()) {
        fs::remove_file(theirs.join(stale))?;
    }
    copy_folder(&ours, &theirs)?;
    import(godot, &project).map(|()| project)
}

/// Gets Godot, builds and imports the game.
pub fn ready_to_play() -> Result<Godot> {
    let godot = Godot::get()?;
    libraries("dev")?;
    crate::process::announce("Importing the game", || import(&godot, &game()))?;
    Ok(godot)
}

/// A copy of the imported game to change. No mod names a global class, so any of them can go.
pub fn scratch_game() -> Result<tempfile::TempDir> {
    let copy = tempfile::tempdir()?;
    copy_folder(&game(), copy.path())?;
    for list in ["extension_list.cfg", "global_script_class_cache.cfg", "uid_cache.bin"] {
        copy_file(&game().join(".godot").join(list), &copy.path().join(".godot").join(list))?;
    }
    copy_folder(&game().join(".godot/imported"), &copy.path().join(".godot/imported"))?;
    Ok(copy)
}
