//! Gets gdlint and gdformat.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::build;
use crate::paths::root;
use crate::process::{announce, cache, quietly};

const VERSION: &str = "4.5.0";

/// The folder that holds the two programs, which is empty if they are on the path.
pub fn gdtoolkit() -> Result<PathBuf> {
    let environment = cache()?.join(format!("gdtoolkit-{VERSION}"));
    let programs = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let works = |folder: &PathBuf| {
        quietly(Command::new(folder.join("gdformat")).arg("--version"))
            .is_ok_and(|it| it.contains(VERSION))
    };
    if let Some(folder) = [programs.clone(), PathBuf::new()].into_iter().find(works) {
        return Ok(folder);
    }
    announce("Installing gdtoolkit (once)", || {
        let create = |python: &str| {
            quietly(Command::new(python).args(["-m", "venv", "--clear"]).arg(&environment))
        };
        create("python3")
            .or_else(|_| create("python"))
            .context("gdlint and gdformat need Python 3 with venv")?;
        quietly(
            Command::new(programs.join("pip")).args(["install", &format!("gdtoolkit=={VERSION}")]),
        )
    })?;
    Ok(programs)
}

/// Every script, from the top of the repository, without the examples' copies of the addon.
pub fn scripts() -> Vec<PathBuf> {
    let under = |folder: &'static str| {
        build::files_under(&root().join(folder))
            .into_iter()
            .map(move |file| PathBuf::from(folder).join(file))
    };
    let examples = under("examples").filter(|file| !file.iter().any(|part| part == "gatelap"));
    under("game")
        .chain(examples)
        .chain(under("xtask"))
        .filter(|file| file.extension().is_some_and(|it| it == "gd"))
        .collect()
}
