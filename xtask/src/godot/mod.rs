//! Finds or fetches Godot, and runs it.

pub mod debian;
mod log;
mod official;
pub mod templates;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub use self::log::{clean, without_errors};
use crate::process::{Running, cache};

const OLDEST: (u32, u32) = (4, 4);
const ADVICE: &str = "cannot get Godot. Install Godot 4.4 or later from godotengine.org, and set the GODOT variable to its program";

/// The Godot editor.
#[derive(Clone, Debug)]
pub struct Godot {
    path: PathBuf,
    release: String,
}

fn is_recent(version: &str) -> bool {
    let mut numbers = version.lines().last().unwrap_or("").split('.').map(str::parse::<u32>);
    matches!((numbers.next(), numbers.next()), (Some(Ok(4)), Some(Ok(minor))) if (4, minor) >= OLDEST)
}

/// `4.6.3.stable.official.7d41c59c4` is the release `4.6.3.stable`.
fn release_of(version: &str) -> String {
    let parts: Vec<&str> = version.lines().last().unwrap_or("").trim().split('.').collect();
    let numbers = parts.iter().take_while(|part| part.parse::<u32>().is_ok()).count();
    parts[..parts.len().min(numbers + 1)].join(".")
}

impl Godot {
    /// The `GODOT` variable; the path; the cache; Debian's package; the official release.
    pub fn get() -> Result<Self> {
        if let Some(path) = std::env::var_os("GODOT").filter(|path| !path.is_empty()) {
            return Self::at(path.into())
                .context("the GODOT variable has to name Godot 4.4 or later");
        }
        if let Some(godot) =
            ["godot", "godot4"].into_iter().find_map(|name| Self::at(name.into()).ok())
        {
            return Ok(godot);
        }
        let cache = cache()?;
        let lock = std::fs::File::create(cache.join("lock"))?;
        lock.lock().ok();
        let cached = [Some(debian::program(&cache)), official::program(&cache).ok()];
        if let Some(godot) = cached.into_iter().flatten().find_map(|path| Self::at(path).ok()) {
            return Ok(godot);
        }
        let from_debian = debian::is_here().then(|| debian::unpack(&cache).and_then(Self::at));
        from_debian
            .and_then(|godot| {
                godot
                    .inspect_err(|error| eprintln!("Debian's Godot is not to be had: {error:#}"))
                    .ok()
            })
            .map_or_else(
                || {
                    official::fetch_editor(official::RELEASES, &cache)
                        .and_then(Self::at)
                        .context(ADVICE)
                },
                Ok,
            )
    }

    fn at(path: PathBuf) -> Result<Self> {
        let path = if path.components().count() > 1 { std::path::absolute(path)? } else { path };
        let path = if path.is_dir() { path.join("Contents/MacOS/Godot") } else { path };
        let version =
            Running::start(Command::new(&path).args(["--headless", "--version"]))?.finish(60)?;
        ensure!(is_recent(&version), "{} is version {}", path.display(), version.trim());
        Ok(Self { path, release: release_of(&version) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Such as `4.6.3.stable`, which is also the name of its templates' folder.
    pub fn release(&self) -> &str {
        &self.release
    }

    /// The release template that lies beside Debian's editor. Without one, Godot uses those that it has installed.
    pub fn own_template(&self) -> Option<PathBuf> {
        Some(self.path.with_file_name("godot-template-release"))
            .filter(|path| path.is_absolute() && path.exists())
    }

    /// Godot on a project, with the user's own settings and saves.
    pub fn on(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.arg("--path").arg(project).env("GODOT_SILENCE_ROOT_WARNING", "1");
        command
    }

    /// Godot on a project, with settings and saves that last only as long as `home`.
    pub fn apart(&self, project: &Path, home: &Path, arguments: &str) -> Command {
        let mut command = self.on(project);
        give_home(&mut command, home).args(arguments.split_whitespace());
        command
    }
}

pub fn give_home<'a>(command: &'a mut Command, home: &Path) -> &'a mut Command {
    let names = ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA"];
    command
        .envs(names.map(|name| (name, home)))
        .env("GODOT_SILENCE_ROOT_WARNING", "1")
        .env("LANG", "C.UTF-8")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_recent_godot_4_will_do() {
        let versions =
            ["4.4.stable.official", "a warning\n4.10.1.rc1", "4.3.stable", "3.6.stable", "5.0", ""];
        assert_eq!(versions.map(super::is_recent), [true, true, false, false, false, false]);
    }

    #[test]
    fn a_release_is_the_numbers_and_the_status() {
        let versions = ["4.6.3.stable.official.7d41c59c4\r\n", "a warning\n4.4.rc1.mono.custom"];
        assert_eq!(versions.map(super::release_of), ["4.6.3.stable", "4.4.rc1"]);
    }
}
