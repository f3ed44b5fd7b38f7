//! Gets tools that are published as Python packages.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{announce, cache, quietly};

/// Installs the packages into a folder of the cache, and returns the folder of their programs.
pub fn environment(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = cache()?.join(name);
    let programs = folder.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let list = packages.join(" ");
    let receipt = folder.join("installed");
    let is_installed = fs::read_to_string(&receipt).is_ok_and(|installed| installed == list);
    // An update of the system's Python can break the folder.
    if is_installed && quietly(Command::new(programs.join("pip")).arg("--version")).is_ok() {
        return Ok(programs);
    }
    announce(&format!("Installing {list} (once)"), || {
        let create = |python: &str| {
            quietly(Command::new(python).args(["-m", "venv", "--clear"]).arg(&folder))
        };
        create("python3")
            .or_else(|_| create("python"))
            .with_context(|| format!("installing {list} needs Python 3 with venv"))?;
        quietly(Command::new(programs.join("pip")).arg("install").args(packages))
    })?;
    fs::write(receipt, list)?;
    Ok(programs)
}
