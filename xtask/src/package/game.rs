//! Exports and zips Brumacosta.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::notices::{self, Notices};
use crate::build::{self, game};
use crate::godot::Godot;
use crate::platform::{self, Platform};
use crate::process::announce;
use crate::{archive, export};

/// The game's page has no threads, since most hosts cannot serve them. iOS needs a publisher's key.
pub fn is_made_for(platform: Platform) -> bool {
    platform.is_desktop() || [platform::WEB, platform::ANDROID].contains(&platform)
}

/// A copy of the game to export, without the libraries that this export and this editor do not load.
pub fn scratch_copy(platform: Platform) -> Result<TempDir> {
    let wanted = [platform.name, Platform::here()?.name];
    let copy = tempfile::tempdir()?;
    for file in build::files_under(&game()) {
        let mut parts = file.iter().skip_while(|&part| part != "bin");
        if parts.nth(1).is_none_or(|folder| wanted.iter().any(|&name| folder == name)) {
            build::copy_file(&game().join(&file), &copy.path().join(&file))?;
        }
    }
    Ok(copy)
}

/// Exports a copy of the game into a folder named `brumacosta` in `parent`, and returns that folder.
pub fn export(
    godot: &Godot,
    copy: &Path,
    platform: Platform,
    template: &Path,
    parent: &Path,
) -> Result<PathBuf> {
    let folder = parent.join("brumacosta");
    announce(&format!("Exporting the game for {}", platform.name), || {
        export::run(godot, copy, platform, template, &folder)
    })?;
    Ok(folder)
}

pub fn zip(
    godot: &Godot,
    platform: Platform,
    template: &Path,
    notices: &Notices,
    archive: &Path,
) -> Result<()> {
    let copy = scratch_copy(platform)?;
    // The credits show this file.
    fs::write(copy.path().join("library_notices.txt"), notices.of_games_libraries(platform)?)?;
    let parent = tempfile::tempdir()?;
    let folder = export(godot, copy.path(), platform, template, parent.path())?;
    notices::write_with_licences(&notices.for_game(platform)?, &folder)?;
    // itch.io looks for index.html at the top.
    archive::zip(&folder, if platform.is_web() { "" } else { "brumacosta" }, archive)
}
