//! Serves a web export, and runs the scripts of `xtask/browser` against it in headless Chromium.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::node;
use crate::paths::root;
use crate::platform::{self, Platform};
use crate::process::Running;
use crate::serve::Server;

const PLAYWRIGHT: &str = "1.64.1";
const PROGRAMS: [&str; 3] = ["chromium", "google-chrome", "chromium-browser"];
const SECONDS_ALLOWED: u64 = 1800;

pub struct Browser {
    chromium: PathBuf,
    playwright: PathBuf,
    has_threads: bool,
}

pub fn find_chromium() -> Option<PathBuf> {
    if let Some(named) = std::env::var_os("CHROMIUM") {
        return Some(named.into());
    }
    let path = std::env::var_os("PATH")?;
    PROGRAMS.iter().find_map(|program| {
        std::env::split_paths(&path).map(|folder| folder.join(program)).find(|file| file.exists())
    })
}

impl Browser {
    pub fn find(platform: Platform) -> Result<Self> {
        let chromium = find_chromium().context("it needs Chromium, on the path or in CHROMIUM")?;
        let playwright = node::package("playwright-core", PLAYWRIGHT)?;
        Ok(Self { chromium, playwright, has_threads: platform == platform::WEB_THREADS })
    }

    /// Runs a script against the page in `folder`, and returns what it printed.
    pub fn run_script(&self, script: &str, folder: &Path, arguments: &[&str]) -> Result<String> {
        let server = Server::start(folder, 0, self.has_threads)?;
        fs::create_dir_all(super::frames())?;
        let mut command = Command::new("node");
        command.arg(root().join(format!("xtask/browser/{script}.mjs"))).args(arguments);
        command.env("PAGE", server.address()).env("FRAMES", super::frames());
        command.env("CHROMIUM", &self.chromium).env("PLAYWRIGHT", &self.playwright);
        Running::start(command.current_dir(root()))?.finish(SECONDS_ALLOWED)
    }

    /// Returns the page's console, up to its first line of JSON.
    pub fn run_to_result(
        &self,
        page: &Path,
        arguments: &[&str],
        run_file: Option<&Path>,
    ) -> Result<String> {
        let run_file = run_file.map(|file| file.to_string_lossy()).unwrap_or_default();
        let folder = page.parent().context("a page needs a folder")?;
        self.run_script("result", folder, &[&[&*run_file], arguments].concat())
    }
}
