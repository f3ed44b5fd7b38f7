//! Runs an export for one platform here: directly, under Wine, under qemu or in Chromium.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::browser::Browser;
use crate::godot::{self, Godot, templates};
use crate::platform::{self, Platform};
use crate::process::{Running, cache, quietly};
use crate::{build, cross, workarounds};

const SECONDS_ALLOWED: u64 = 1200;
/// Where Debian and Ubuntu put the C library for arm64.
const ARM_LIBRARIES: &str = "/usr/aarch64-linux-gnu";

enum Way {
    Direct,
    Wine { prefix: PathBuf },
    Qemu { libraries: PathBuf },
    Chromium(Browser),
}

pub struct Machine {
    pub platform: Platform,
    pub template: PathBuf,
    way: Way,
}

impl Machine {
    /// Fails with what is lacking. Zips that are packaged already need no compiler.
    pub fn find(godot: &Godot, platform: Platform, is_packaged: bool) -> Result<Self> {
        let mut template = templates::find(godot, platform);
        let way = match platform {
            platform::WINDOWS => Way::Wine { prefix: wine_prefix()? },
            platform::LINUX_ARM => {
                let qemu = quietly(Command::new("qemu-aarch64").arg("--version"));
                qemu.context("it needs qemu-aarch64, from the package qemu-user")?;
                let mut libraries = PathBuf::from(ARM_LIBRARIES);
                if let Err(lack) = template {
                    let debians = workarounds::debians_arm64_template().map_err(|_| lack)?;
                    libraries = debians.ancestors().nth(3).context("it has no root")?.to_owned();
                    template = Ok(debians);
                }
                ensure!(libraries.exists(), "it needs the package libc6-arm64-cross");
                Way::Qemu { libraries }
            }
            _ if platform.is_web() => Way::Chromium(Browser::find(platform)?),
            _ => Way::Direct,
        };
        let template = template?;
        if !is_packaged {
            cross::check_tools(platform)?;
        }
        Ok(Self { platform, template, way })
    }

    pub fn browser(&self) -> Result<&Browser> {
        match &self.way {
            Way::Chromium(browser) => Ok(browser),
            _ => Err(anyhow!("{} is no browser", self.platform.name)),
        }
    }

    /// The command that starts a program, with a home of its own.
    pub fn command(&self, program: &Path, home: &Path) -> Result<Command> {
        let mut command = match &self.way {
            Way::Direct => Command::new(program),
            Way::Wine { prefix } => {
                let mut wine = wine(prefix, "wine");
                wine.arg(program);
                return Ok(wine);
            }
            Way::Qemu { libraries } => {
                let mut qemu = Command::new("qemu-aarch64");
                // The default processor is over four times slower.
                qemu.args(["-cpu", "cortex-a72", "-L"]).args([libraries, program]);
                qemu
            }
            Way::Chromium(_) => bail!("a browser starts no programs"),
        };
        godot::give_home(&mut command, home);
        Ok(command)
    }

    /// Runs an export with no window until it prints a line of JSON, and returns its log. With
    /// `run_file`, the game is asked to save its run, which ends up there.
    pub fn run(&self, main: &Path, arguments: &[&str], run_file: Option<&Path>) -> Result<String> {
        if let Way::Chromium(browser) = &self.way {
            return godot::without_errors(browser.run_to_result(main, arguments, run_file)?);
        }
        let home = tempfile::tempdir()?;
        let mut command = self.command(main, home.path())?;
        command.args(["--headless", "--fixed-fps", "60", "--"]).args(arguments);
        if let Some(file) = run_file {
            command.args(["--save-run", &self.path_for_program(file)]);
        }
        godot::without_errors(Running::start(&mut command)?.finish(SECONDS_ALLOWED)?)
    }

    pub fn path_for_program(&self, path: &Path) -> String {
        let drive = if matches!(self.way, Way::Wine { .. }) { "Z:" } else { "" };
        format!("{drive}{}", build::slashed(path))
    }
}

fn wine(prefix: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("WINEPREFIX", prefix).env("WINEDEBUG", "-all");
    // Otherwise Wine offers to download .NET and a browser.
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    command
}

fn wine_prefix() -> Result<PathBuf> {
    let prefix = cache()?.join("wine");
    quietly(wine(&prefix, "wine").arg("--version")).context("it needs Wine, for 64 bits")?;
    if !prefix.join("system.reg").exists() {
        quietly(wine(&prefix, "wineboot").arg("--init"))?;
    }
    workarounds::complete_old_wine(&prefix)?;
    // Wine keeps one home, where an earlier check has left its records.
    for user in fs::read_dir(prefix.join("drive_c/users"))? {
        fs::remove_dir_all(user?.path().join("AppData/Roaming/Godot")).ok();
    }
    Ok(prefix)
}
