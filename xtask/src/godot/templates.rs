//! Finds Godot's export template for a platform.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Godot, official};
use crate::platform::{self, Platform, System};
use crate::process::cache;

/// Lists folders of templates. Where it is set, nothing is downloaded.
pub const VARIABLE: &str = "GATELAP_TEMPLATES";

/// The template's name in the official set.
pub fn official_name(platform: Platform) -> String {
    let processor = platform.godot_processor();
    match platform.system {
        System::Linux => format!("linux_release.{processor}"),
        System::Windows => format!("windows_release_{processor}.exe"),
        System::Macos => "macos.zip".to_owned(),
        System::Web { has_threads: false } => "web_dlink_nothreads_release.zip".to_owned(),
        System::Web { has_threads: true } => "web_dlink_release.zip".to_owned(),
        System::Android => "android_debug.apk".to_owned(),
        System::Ios => "ios.zip".to_owned(),
    }
}

/// A template of one's own may have this name in place of the official one.
fn short_name(platform: Platform) -> String {
    match platform.system {
        System::Web { .. } => format!("{}.zip", platform.name),
        _ if platform == platform::WINDOWS => "windows.exe".to_owned(),
        _ => platform.program_name(platform.name),
    }
}

/// Looks in the variable's folders, among the editor's own templates, and then in the official set.
pub fn find(godot: &Godot, platform: Platform) -> Result<PathBuf> {
    let name = official_name(platform);
    let listed = std::env::var_os(VARIABLE).filter(|folders| !folders.is_empty());
    for folder in listed.iter().flat_map(std::env::split_paths) {
        ensure!(folder.is_dir(), "{VARIABLE} names {}, which is no folder", folder.display());
        for name in [&name, &short_name(platform)] {
            if let Some(found) = file_or_unpacked(&std::path::absolute(folder.join(name))?)? {
                return Ok(found);
            }
        }
    }
    let installed = installed_folder(godot).map(|folder| folder.join(&name));
    let beside_editor = godot.own_template().filter(|_| Platform::here().ok() == Some(platform));
    if let Some(found) = installed.into_iter().chain(beside_editor).find(|path| path.exists()) {
        return Ok(found);
    }
    ensure!(listed.is_none(), "{VARIABLE} has neither {name} nor {}", short_name(platform));
    let folder = downloaded_folder(godot).with_context(|| {
        format!(
            "there is no export template {name}. Install Godot's templates from its Editor menu, \
            or name a folder that holds it in {VARIABLE}"
        )
    })?;
    Ok(folder.join(name))
}

/// A template that is kept as `NAME.xz` is unpacked into the cache.
fn file_or_unpacked(path: &Path) -> Result<Option<PathBuf>> {
    if path.is_file() {
        return Ok(Some(path.to_owned()));
    }
    let packed = path.with_added_extension("xz");
    if !packed.is_file() {
        return Ok(None);
    }
    let output = Command::new("xz").arg("-dc").arg(&packed).output();
    let output = output.context("a packed template needs the xz program")?;
    ensure!(output.status.success(), "cannot unpack {}", packed.display());
    let unpacked = cache()?.join("unpacked-templates").join(path.file_name().unwrap_or_default());
    crate::build::write_if_changed(&unpacked, &output.stdout)?;
    Ok(Some(unpacked))
}

fn installed_folder(godot: &Godot) -> Option<PathBuf> {
    let name = if cfg!(target_os = "linux") { "godot" } else { "Godot" };
    Some(dirs::data_dir()?.join(name).join("export_templates").join(godot.release()))
}

/// A download that has failed is not tried again for each platform.
fn downloaded_folder(godot: &Godot) -> Result<PathBuf> {
    static FOLDER: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    let folder = FOLDER.get_or_init(|| {
        let names = platform::ALL.map(official_name);
        let fetched = cache().and_then(|cache| {
            official::fetch_templates(official::RELEASES, godot.release(), &names, &cache)
        });
        fetched.map_err(|error| format!("{error:#}"))
    });
    folder.clone().map_err(|error| anyhow!(error))
}
