//! The licences of what each zip is made with. cargo-about finds the crates', and Godot gives its own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::build::{self, game};
use crate::godot::{self, Godot};
use crate::paths::root;
use crate::platform::{Platform, System};
use crate::process::{announce, cargo_tool, quietly};

const CARGO_ABOUT: &str = "0.9.3";
/// Unless these of its crates are optimised, it takes minutes to recognise the licences.
const TEXT_MATCHERS: [&str; 6] =
    ["spdx", "regex", "regex-automata", "aho-corasick", "memchr", "unicode-normalization"];
/// Stands between two sections. The game's credits show one at a time.
const BREAK: &str = "\x0c";
const LICENCES: [&str; 3] = ["LICENSE", "LICENSE-MIT", "LICENSE-APACHE"];

const SOURCES: &str = "Rust libraries\n\n\
    The libraries below are used unchanged. The source of each is at the address beside its name.\n\n\
    Rust's standard library is built in too. It is copyright the Rust Project contributors \
    (github.com/rust-lang/rust), and is used under the MIT licence.";

/// The crates that use each licence, by its name and its text.
type Uses = BTreeMap<(String, String), BTreeSet<String>>;

pub struct Notices {
    /// What the game's credits say without the file of libraries.
    game_and_godot: String,
    godot: String,
    addon: Uses,
    game: Uses,
    program: Uses,
}

impl Notices {
    pub fn gather(godot: &Godot) -> Result<Self> {
        let about = cargo_about()?;
        let work = tempfile::tempdir()?;
        let uses_of = |name: &str| -> Result<Uses> {
            let report = work.path().join("report.json");
            let mut command = Command::new(&about);
            command.args(["generate", "--format", "json", "--frozen", "--fail", "--config"]);
            command.arg(root().join("xtask/about.toml"));
            command.arg("--manifest-path").arg(root().join("crates").join(name).join("Cargo.toml"));
            quietly(command.arg("--output-file").arg(&report))?;
            read_uses(&serde_json::from_slice(&fs::read(report)?)?)
        };
        // cargo-about is kept off the network, so the crates of every platform have to be here.
        crate::process::metadata()?;
        announce("Gathering the notices", || {
            let (game_and_godot, godot) = ask_godot(godot, work.path())?;
            let addon = uses_of("gatelap-godot")?;
            let mut game = uses_of("brumacosta")?;
            for (licence, crates) in &addon {
                game.entry(licence.clone()).or_default().extend(crates.iter().cloned());
            }
            Ok(Self { game_and_godot, godot, addon, game, program: uses_of("gatelap-cli")? })
        })
    }

    pub fn for_addon(&self, platforms: &[Platform]) -> Result<String> {
        Ok([self.godot.clone(), describe(&self.addon, platforms)?].join(BREAK))
    }

    pub fn of_games_libraries(&self, platform: Platform) -> Result<String> {
        describe(&self.game, &[platform])
    }

    pub fn for_game(&self, platform: Platform) -> Result<String> {
        Ok([self.game_and_godot.clone(), self.of_games_libraries(platform)?].join(BREAK))
    }

    pub fn for_program(&self, platform: Platform) -> Result<String> {
        describe(&self.program, &[platform])
    }
}

fn cargo_about() -> Result<PathBuf> {
    let settings =
        TEXT_MATCHERS.map(|name| format!("--config=profile.release.package.{name}.opt-level=3"));
    let mut arguments = vec!["--features", "cli"];
    arguments.extend(settings.iter().map(String::as_str));
    cargo_tool("cargo-about", CARGO_ABOUT, &arguments)
}

/// Writes `NOTICES.txt` and our own licences into a folder.
pub fn write_with_licences(notices: &str, folder: &Path) -> Result<()> {
    let rule = format!("\n\n{}\n\n", "=".repeat(80));
    fs::write(folder.join("NOTICES.txt"), notices.replace(BREAK, &rule) + "\n")?;
    LICENCES.iter().try_for_each(|name| build::copy_file(&root().join(name), &folder.join(name)))
}

/// Runs the game's own script, in a project that needs no library.
fn ask_godot(godot: &Godot, work: &Path) -> Result<(String, String)> {
    let project = work.join("project");
    for script in ["core/notices.gd", "tools/notices.gd"] {
        build::copy_file(&game().join(script), &project.join(script))?;
    }
    fs::write(project.join("project.godot"), "")?;
    let all = work.join("all.txt");
    let own = work.join("own.txt");
    let mut command = godot.apart(&project, work, "--headless -s res://tools/notices.gd --");
    godot::clean(quietly(command.args([&all, &own]))?)?;
    Ok((fs::read_to_string(all)?, fs::read_to_string(own)?))
}

fn read_uses(report: &Value) -> Result<Uses> {
    let text = |value: &Value| value.as_str().unwrap_or("").trim().replace(['\r', '\x0c'], "");
    let mut uses = Uses::new();
    for licence in report["licenses"].as_array().context("cargo-about listed no licences")? {
        for user in licence["used_by"].as_array().into_iter().flatten() {
            let package = &user["crate"];
            let is_ours = package["source"].is_null();
            if is_ours {
                continue;
            }
            let [name, version, address] =
                ["name", "version", "repository"].map(|key| text(&package[key]));
            let crates = uses.entry((text(&licence["name"]), text(&licence["text"]))).or_default();
            crates.insert(format!("{name} {version}  {address}").trim_end().to_owned());
        }
    }
    Ok(uses)
}

fn describe(uses: &Uses, platforms: &[Platform]) -> Result<String> {
    let mut sections = vec![SOURCES.to_owned()];
    for ((licence, text), crates) in uses {
        let crates: Vec<&str> = crates.iter().map(String::as_str).collect();
        sections.push(format!("{licence}\n\n{}\n\n{text}", crates.join("\n")));
    }
    if platforms.iter().any(|platform| platform.system == System::Windows) {
        sections.extend(crate::cross::notices_of_windows_runtime()?);
    }
    Ok(sections.join(BREAK))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_outside_crate_is_named_with_its_licence_and_its_source() {
        let user = |name: &str, source: Value| json!({ "crate": { "name": name, "version": "1.0", "source": source, "repository": "r" } });
        let report = json!({ "licenses": [
            { "name": "MPL", "text": "terms\r\n", "used_by": [user("godot", json!("a registry"))] },
            { "name": "MIT", "text": "ours", "used_by": [user("gatelap", Value::Null)] },
        ] });
        let notices = describe(&read_uses(&report).unwrap(), &[]).unwrap();
        let sections: Vec<&str> = notices.split(BREAK).collect();
        assert_eq!(sections, [SOURCES, "MPL\n\ngodot 1.0  r\n\nterms"]);
    }
}
