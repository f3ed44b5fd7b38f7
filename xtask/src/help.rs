//! Reads the help page of each class of the addon in the real editor.

use anyhow::Result;

use crate::editor::project_with_addon;
use crate::godot::{self, Godot};
use crate::process::Running;
use crate::screen::Screen;
use crate::tally::count_passed;

const SECONDS_ALLOWED: u64 = 300;
/// The editor asks Vulkan what it can do, whatever renderer it uses, and Xvfb may have no Vulkan.
const NO_VULKAN: [&str; 2] = ["VK_KHR_surface not found", "Condition \"err != OK\" is true"];
/// The editor starts one of its help threads from another, with no lock. A page that is asked for at
/// that instant can abort it with this, and a plugin cannot tell when the instant has passed.
const THREAD_RACE: &str = "throwing an instance of 'std::system_error'";

/// Opens `xtask/help_project`, whose plugin reads the pages, and returns how many are clean.
pub fn read_pages(godot: &Godot, screen: &Screen) -> Result<usize> {
    match read_pages_once(godot, screen) {
        Err(error) if format!("{error:#}").contains(THREAD_RACE) => {
            println!("        the editor aborted on a thread, so the help is read once more");
            read_pages_once(godot, screen)
        }
        result => result,
    }
}

fn read_pages_once(godot: &Godot, screen: &Screen) -> Result<usize> {
    let project = project_with_addon("help_project")?;
    let home = tempfile::tempdir()?;
    // Godot shows an extension's help only once it has cached its own, which its first launch does.
    let mut first_launch = godot.apart(project.path(), home.path(), "--headless --import");
    first_launch.env("XDG_CACHE_HOME", home.path());
    godot::clean(Running::start(&mut first_launch)?.finish(SECONDS_ALLOWED)?)?;

    // A headless editor makes no help for scripts, so this one has a window, in which Mesa draws nothing.
    let mut editor = godot.apart(project.path(), home.path(), "--editor --audio-driver Dummy");
    editor.env("XDG_CACHE_HOME", home.path()).env("GALLIUM_NOOP", "1");
    // Mesa's Vulkan driver, which Chromium's package brings along, crashes when it draws nothing.
    editor.env("VK_DRIVER_FILES", "none");
    let log = screen.start(&mut editor)?.finish(SECONDS_ALLOWED)?;
    let is_ours = |line: &&str| !NO_VULKAN.iter().any(|text| line.contains(text));
    let lines: Vec<&str> = log.lines().filter(is_ours).collect();
    count_passed(&godot::clean(lines.join("\n"))?)
}
