//! The mods that the game has. Any of them may have been deleted.

use std::path::{Path, PathBuf};

use crate::build::{files_under, folders_in, game};

/// The one trial that has no course file, since it makes its own from the date.
pub const DAILY: &str = "daily";

pub fn folder(name: &str) -> PathBuf {
    game().join("mods").join(name)
}

pub fn all() -> Vec<String> {
    folders_in(&game().join("mods"))
}

/// Those that hold a trial.
pub fn trials() -> Vec<String> {
    let is_trial = |name: &String| name == DAILY || folder(name).join("course.toml").exists();
    all().into_iter().filter(is_trial).collect()
}

/// Whether it has no script of its own, other than tests.
pub fn is_only_data(name: &str) -> bool {
    scripts(name).all(|script| script.starts_with("tests"))
}

/// Whether another mod lists it in its `needs`.
pub fn is_needed(name: &str) -> bool {
    let needs_it = |other: &String| {
        let scene = std::fs::read_to_string(folder(other).join("mod.tscn")).unwrap_or_default();
        scene.lines().any(|line| line.starts_with("needs") && line.contains(&format!("\"{name}\"")))
    };
    all().iter().any(needs_it)
}

pub fn has_engine_tests(name: &str) -> bool {
    scripts(name).any(|script| script.starts_with("tests"))
}

fn scripts(name: &str) -> impl Iterator<Item = PathBuf> {
    let is_script = |file: &Path| file.extension().is_some_and(|it| it == "gd");
    files_under(&folder(name)).into_iter().filter(move |file| is_script(file))
}
