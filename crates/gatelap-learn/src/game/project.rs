//! A Godot project or an exported game, and the command that runs it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use super::process::{self, Process};
use super::{Game, Launcher};
use crate::{Halt, Problem};

const EXTENSION: &str = "addons/gatelap/gatelap.gdextension";
const STAGE: &str = "addons/gatelap/hosting/stage.tscn";
const NO_GODOT: &str =
    "Godot was not found. Put it on the path as `godot`, or set GODOT to its program";

/// A game on disk.
#[derive(Clone, Debug)]
pub struct Project {
    /// Godot, or the exported game.
    program: PathBuf,
    /// The folder of `project.godot`. An exported game has none.
    folder: Option<PathBuf>,
    /// Whether the game is given a window, which a game that captures the mouse needs.
    pub has_window: bool,
}

impl Project {
    /// Whether the path looks like a project's folder, its `project.godot`, or an exported game.
    pub fn is_at(path: &Path) -> bool {
        folder_of(path).is_some() || exported_program(path).is_some()
    }

    /// Opens a project or an exported game. A project is run with `godot` if one is given, or else
    /// with the one that `GODOT` names or that is on the path.
    pub fn open(path: &Path, godot: Option<PathBuf>) -> Result<Self, Problem> {
        let bad = |cause: &str| Problem::BadInput(cause.to_owned());
        let path = std::path::absolute(path).map_err(|error| bad(&error.to_string()))?;
        let Some(folder) = folder_of(&path) else {
            let lack = if path.exists() {
                "this is neither a folder with a project.godot nor the program of an exported game"
            } else {
                "there is no such file or folder"
            };
            let program = exported_program(&path).ok_or_else(|| bad(lack))?;
            return Ok(Self { program, folder: None, has_window: false });
        };
        if !folder.join(EXTENSION).is_file() {
            return Err(bad("the project does not have the addon in addons/gatelap"));
        }
        if !folder.join(STAGE).is_file() {
            return Err(bad(
                "the project's addon is older than this program; update addons/gatelap",
            ));
        }
        let program = godot.map_or_else(find_godot, Ok)?;
        Ok(Self { program, folder: Some(folder), has_window: false })
    }

    /// The folder of `project.godot`. An exported game has none.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The file of a `res://` path, in a project.
    pub fn file_of(&self, resource: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(resource.strip_prefix("res://")?))
    }

    /// A scene as Godot names it. It may be given as a file, or by its path in the project.
    pub fn resource_of(&self, scene: &str) -> String {
        if scene.is_empty() || scene.contains("://") {
            return scene.to_owned();
        }
        let inside = self.folder.as_ref().and_then(|folder| {
            let file = Path::new(scene).canonicalize().ok()?;
            Some(file.strip_prefix(folder.canonicalize().ok()?).ok()?.to_owned())
        });
        resource_path(&inside.unwrap_or_else(|| scene.into()))
    }

    /// The text scenes of a project that hold a trial's node, outside its addons.
    pub fn scenes_with_trials(&self) -> Vec<String> {
        let holds_trial = |file: &Path| {
            let text = fs::read_to_string(file).unwrap_or_default();
            text.contains(r#"type="TimeTrial3D""#) || text.contains(r#"type="TimeTrial2D""#)
        };
        let Some(folder) = &self.folder else { return Vec::new() };
        let mut scenes = files_in(folder, "tscn");
        scenes.retain(|scene| !scene.starts_with("addons") && holds_trial(&folder.join(scene)));
        scenes.iter().map(|scene| resource_path(scene)).collect()
    }

    /// Whether Godot has never opened the project with the addon, as on a build machine.
    pub fn needs_import(&self) -> bool {
        let Some(folder) = &self.folder else { return false };
        let names_addon = |list: &&str| {
            fs::read_to_string(folder.join(".godot").join(list))
                .is_ok_and(|it| it.contains("gatelap"))
        };
        !["extension_list.cfg", "global_script_class_cache.cfg"].iter().all(names_addon)
    }

    /// Has Godot import the project.
    pub fn import(&self, halt: &Halt) -> Result<(), Problem> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let list = folder.join(".godot/extension_list.cfg");
        // A first import aborts unless it knows of the extensions beforehand.
        let extensions = files_in(folder, "gdextension");
        let lines: String = extensions.iter().map(|file| resource_path(file) + "\n").collect();
        fs::create_dir_all(folder.join(".godot")).and_then(|()| fs::write(&list, lines)).map_err(
            |error| Problem::BadInput(format!("the project cannot be imported: {error}")),
        )?;
        let mut command = Command::new(&self.program);
        command.args(["--headless", "--import", "--path"]).arg(folder);
        process::run_to_end(command, halt)
    }
}

impl Launcher for Project {
    fn launch(&self, frame_rate: u32, halt: &Halt) -> Result<Box<dyn Game>, Problem> {
        let mut command = Command::new(&self.program);
        if self.has_window {
            require_display()?;
            command.args(["--audio-driver", "Dummy", "--disable-vsync"]);
        } else {
            command.arg("--headless");
        }
        command.arg("--fixed-fps").arg(frame_rate.to_string());
        // A game that prints in every tick would fill the disk with its log.
        command.arg("--quiet");
        if let Some(folder) = &self.folder {
            command.arg("--path").arg(folder).arg(format!("res://{STAGE}"));
        }
        Ok(Box::new(Process::start(command, halt)?))
    }
}

fn require_display() -> Result<(), Problem> {
    let is_set = |name| std::env::var_os(name).is_some_and(|it| !it.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        let cause = "there is no display for a window; on a server, run the command under xvfb-run";
        return Err(Problem::BadInput(cause.to_owned()));
    }
    Ok(())
}

fn folder_of(path: &Path) -> Option<PathBuf> {
    let is_project_file = path.file_name().is_some_and(|name| name == "project.godot");
    let folder = if is_project_file { path.parent()? } else { path };
    folder.join("project.godot").is_file().then(|| folder.to_owned())
}

/// The program of an exported game: the file itself, or the one in a macOS bundle.
fn exported_program(path: &Path) -> Option<PathBuf> {
    use std::io::Read;
    /// How programs begin on Linux, on Windows and on macOS.
    const SIGNATURES: [&[u8]; 4] =
        [b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

    if path.is_dir() {
        let mut programs = path.join("Contents/MacOS").read_dir().ok()?.flatten();
        return programs.find_map(|entry| exported_program(&entry.path()));
    }
    let mut start = [0; 4];
    fs::File::open(path.is_file().then_some(path)?).ok()?.read_exact(&mut start).ok()?;
    let is_exe = start.starts_with(b"MZ") && path.extension().is_some_and(|it| it == "exe");
    (is_exe || SIGNATURES.contains(&&start[..])).then(|| path.to_owned())
}

fn find_godot() -> Result<PathBuf, Problem> {
    let given = std::env::var_os("GODOT").filter(|given| !given.is_empty());
    let Some(given) = given else {
        let found = ["godot", "godot4"].into_iter().find_map(|name| on_path(&name.into()));
        return found.ok_or_else(|| Problem::BadInput(NO_GODOT.to_owned()));
    };
    let path = Path::new(&given);
    let program =
        if path.is_file() { std::path::absolute(path).ok() } else { exported_program(path) };
    program.or_else(|| on_path(&given)).ok_or_else(|| {
        Problem::BadInput(format!("GODOT names {}, and there is no such program", path.display()))
    })
}

fn on_path(name: &OsString) -> Option<PathBuf> {
    let mut name = name.clone();
    name.push(std::env::consts::EXE_SUFFIX);
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(&name)).find(|file| file.is_file())
}

/// The files with that extension that Godot sees, from the project's folder.
fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let is_seen = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        entry.depth() == 0 || !is_hidden && !entry.path().join(".gdignore").exists()
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    walk.into_iter()
        .filter_entry(is_seen)
        .flatten()
        .filter(|entry| entry.path().extension().is_some_and(|it| it == extension))
        .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()))
        .collect()
}

fn resource_path(inside: &Path) -> String {
    format!("res://{}", inside.to_string_lossy().replace('\\', "/").trim_start_matches("./"))
}
