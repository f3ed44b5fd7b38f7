//! Gets tools that are published as npm packages.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{announce, cache, quietly};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Installs a package into the cache, and returns its folder.
pub fn package(name: &str, version: &str) -> Result<PathBuf> {
    quietly(Command::new("node").arg("--version")).context("it needs Node.js, with npm")?;
    let prefix = cache()?.join(format!("{}-{version}", name.rsplit('/').next().unwrap_or(name)));
    let is_whole = prefix.join("installed");
    if !is_whole.exists() {
        let mut command = Command::new(NPM);
        command.args(["install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix"]);
        command.arg(&prefix).arg(format!("{name}@{version}"));
        announce(&format!("Installing {name} (once)"), || quietly(&mut command))?;
        std::fs::write(is_whole, "")?;
    }
    Ok(prefix.join("node_modules").join(name))
}
