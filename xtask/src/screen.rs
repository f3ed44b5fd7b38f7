//! A real X server with no monitor, for rendered tests and pictures.

use std::process::Command;

use anyhow::Result;

use crate::process::{Running, quietly};

pub struct Screen {
    display: String,
    _server: Running,
}

impl Screen {
    pub fn is_possible() -> bool {
        cfg!(target_os = "linux")
            && ["Xvfb", "xdotool"]
                .iter()
                .all(|tool| Command::new(tool).arg("-help").output().is_ok())
    }

    pub fn open() -> Result<Self> {
        let mut server = Running::start(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1920x1200x24",
        ]))?;
        // It prints the number of the display that it has found free.
        for _ in 0..200 {
            server.wait_for("", 20)?;
            if let Some(number) = server.output()?.lines().find(|line| line.parse::<u32>().is_ok())
            {
                return Ok(Self { display: format!(":{number}"), _server: server });
            }
        }
        anyhow::bail!("Xvfb did not start:\n{}", server.output()?)
    }

    /// Starts a program on this screen.
    pub fn start(&self, command: &mut Command) -> Result<Running> {
        Running::start(command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY"))
    }

    /// Presses real keys, or moves the real pointer.
    pub fn xdotool(&self, line: &str) -> Result<()> {
        quietly(Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display))
            .map(drop)
    }
}
