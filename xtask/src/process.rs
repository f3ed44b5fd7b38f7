//! Runs other programs.

use std::env::consts::EXE_SUFFIX;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use wait_timeout::ChildExt;

use crate::paths::root;

/// Cargo, at the top of the repository.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split_whitespace()).current_dir(root());
    // Build scripts watch some of what `cargo run` sets, and would run again each time.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command
}

/// What cargo knows of the workspace and its dependencies.
pub fn metadata() -> Result<serde_json::Value> {
    let output = cargo("metadata --format-version 1 --locked").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cargo cannot read the workspace");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Lets the command find the programs in a folder, before any others.
pub fn put_on_path(command: &mut Command, folder: &Path) -> Result<()> {
    let mut folders = vec![folder.to_owned()];
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
    command.env("PATH", std::env::join_paths(folders)?);
    Ok(())
}

/// Where downloads are kept between runs.
pub fn cache() -> Result<PathBuf> {
    let cache = std::env::var_os("GATELAP_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("gatelap")));
    let cache = cache.context("there is no cache folder; set GATELAP_CACHE to one")?;
    std::fs::create_dir_all(&cache).with_context(|| {
        format!("cannot make {}; set GATELAP_CACHE to another folder", cache.display())
    })?;
    Ok(std::path::absolute(cache)?)
}

/// Returns a program from the crate of its name, and compiles it into the cache if it is not there.
pub fn cargo_tool(name: &str, version: &str, arguments: &[&str]) -> Result<PathBuf> {
    let folder = cache()?.join(format!("{name}-{version}"));
    let program = folder.join(format!("bin/{name}{EXE_SUFFIX}"));
    if program.exists() {
        return Ok(program);
    }
    eprintln!("Installing {name} (once)");
    let mut command = cargo(&format!("install {name} --version {version} --locked"));
    command.args(arguments).arg("--root").arg(&folder);
    // Optimising it would take far longer than it would save on a project of this size.
    command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command.env("CARGO_PROFILE_RELEASE_LTO", "off");
    command.env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16");
    show(&mut command).with_context(|| format!("cannot install {name}"))?;
    Ok(program)
}

fn name(command: &Command) -> String {
    command.get_program().display().to_string()
}

/// Runs it with its output on the terminal.
pub fn show(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", name(command)))?;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs it, and returns what it printed if it succeeds.
pub fn quietly(command: &mut Command) -> Result<String> {
    Running::start(command)?.finish(3600)
}

/// Says what is going on while `work` is done.
pub fn announce<T>(message: &str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(message.to_owned());
    if spinner.is_hidden() {
        eprintln!("{message}");
    }
    spinner.enable_steady_tick(Duration::from_millis(100));
    let result = work();
    spinner.finish_and_clear();
    result
}

/// A program whose output is being collected. Dropping it ends the program.
pub struct Running {
    name: String,
    child: Child,
    log: tempfile::NamedTempFile,
}

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        let log = tempfile::NamedTempFile::new()?;
        command
            .stdin(Stdio::null())
            .stdout(log.as_file().try_clone()?)
            .stderr(log.as_file().try_clone()?);
        let child = command.spawn().with_context(|| format!("cannot start {}", name(command)))?;
        Ok(Self { name: name(command), child, log })
    }

    pub fn output(&self) -> Result<String> {
        let (mut file, mut bytes) = (self.log.reopen()?, Vec::new());
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Waits for a line that begins with `start`, and returns the rest of it.
    pub fn wait_for(&mut self, start: &str, seconds: u64) -> Result<String> {
        for _ in 0..seconds * 20 {
            let has_ended = self.child.wait_timeout(Duration::from_millis(50))?.is_some();
            let output = self.output()?;
            if let Some(rest) = output
                .split_inclusive('\n')
                .find_map(|line| line.strip_suffix('\n')?.strip_prefix(start))
            {
                return Ok(rest.trim().to_owned());
            }
            ensure!(!has_ended, "{} ended before it printed {start:?}:\n{output}", self.name);
        }
        anyhow::bail!(
            "{} did not print {start:?} within {seconds} s:\n{}",
            self.name,
            self.output()?
        )
    }

    pub fn finish(mut self, seconds: u64) -> Result<String> {
        let status = self.child.wait_timeout(Duration::from_secs(seconds))?;
        let output = self.output()?;
        let status = status
            .with_context(|| format!("{} did not end within {seconds} s:\n{output}", self.name))?;
        ensure!(status.success(), "{} failed ({status}):\n{output}", self.name);
        Ok(output)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
