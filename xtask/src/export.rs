//! Exports a Godot project for a platform.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::build::{self, game};
use crate::godot::{self, Godot};
use crate::platform::{Platform, System};
use crate::process::Running;

const SECONDS_ALLOWED: u64 = 900;

/// The name of the file that starts an export, or that installs it.
pub fn main_file(platform: Platform, name: &str) -> String {
    match platform.system {
        System::Linux | System::Windows => platform.program_name(name),
        System::Macos => format!("{name}.app"),
        System::Web { .. } => "index.html".to_owned(),
        System::Android => format!("{name}.apk"),
        System::Ios => format!("{name}.ipa"),
    }
}

/// The game's presets, set to a platform's processor and template.
fn presets(original: &str, platform: Platform, template: &Path) -> String {
    let mut lines = Vec::new();
    let template = serde_json::Value::from(build::slashed(template));
    let has_threads = platform.system == System::Web { has_threads: true };
    for line in original.lines() {
        let key = line.split('=').next().unwrap_or(line);
        lines.push(match key {
            "custom_template/release" | "custom_template/debug" => format!("{key}={template}"),
            "binary_format/architecture" => format!("{key}=\"{}\"", platform.godot_processor()),
            "variant/thread_support" => format!("{key}={has_threads}"),
            _ => line.to_owned(),
        });
    }
    lines.join("\n") + "\n"
}

/// Exports a scratch copy of a project, whose presets it replaces, into a folder. Returns the main file.
pub fn run(
    godot: &Godot,
    project: &Path,
    platform: Platform,
    template: &Path,
    destination: &Path,
) -> Result<PathBuf> {
    let mut original = fs::read_to_string(game().join("export_presets.cfg"))?;
    if !project.join("web/shell.html").exists() {
        // Any other project gets the page and the settings that a new preset has.
        original = original.replace("res://web/shell.html", "");
        original = original.replace("extensions_support=true", "extensions_support=false");
    }
    fs::write(project.join("export_presets.cfg"), presets(&original, platform, template))?;
    build::import(godot, project)?;

    let name = destination.file_name().context("an export needs a folder")?.to_string_lossy();
    let file = destination.join(main_file(platform, &name));
    fs::create_dir_all(destination)?;
    // A release build for Android would need the publisher's own key.
    let mode = if platform.system == System::Android { "debug" } else { "release" };
    let mut command = godot.on(project);
    command.args(["--headless", &format!("--export-{mode}"), platform.godot_system()]).arg(&file);
    let log = Running::start(&mut command)?.finish(SECONDS_ALLOWED);
    let log = log.and_then(godot::without_errors);
    let log = log.with_context(|| format!("the export for {} failed", platform.name))?;
    log.lines().filter(|line| line.contains("WARNING:")).for_each(|line| eprintln!("{line}"));
    if platform.is_web() {
        list_every_download(destination)?;
    }
    Ok(file)
}

/// Godot tells the page the sizes of only two files, so a loading bar would stop short of the rest.
fn list_every_download(folder: &Path) -> Result<()> {
    let mut sizes = String::from("\"fileSizes\":{");
    for file in build::files_under(folder) {
        let name = build::slashed(&file);
        if name.ends_with(".wasm") && name != "index.wasm" {
            sizes += &format!("{name:?}:{},", fs::metadata(folder.join(file))?.len());
        }
    }
    let page = folder.join("index.html");
    Ok(fs::write(&page, fs::read_to_string(&page)?.replacen("\"fileSizes\":{", &sizes, 1))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform;

    #[test]
    fn the_presets_follow_the_platform() {
        let original = fs::read_to_string(game().join("export_presets.cfg")).unwrap();
        let for_arm = presets(&original, platform::LINUX_ARM, Path::new("C:\\a \"b\"\\template"));
        assert!(for_arm.contains("architecture=\"arm64\"") && !for_arm.contains("=\"x86_64\""));
        assert!(for_arm.contains(r#"custom_template/release="C:/a \"b\"/template""#));
        assert!(for_arm.contains("thread_support=false"));
        let threaded = presets(&original, platform::WEB_THREADS, Path::new("web.zip"));
        assert!(threaded.contains("thread_support=true"));
    }
}
