//! The test project, and the program.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use gatelap::ghost::Ghost;
use serde_json::Value;
use tempfile::TempDir;

pub fn folder() -> PathBuf {
    std::env::var_os("GATELAP_TEST_PROJECT").expect("run `cargo xtask test proving`").into()
}

/// A scene of the level whose ball has these properties. Each test has its own, and so its own run file.
pub fn scene(name: &str, properties: &str) -> String {
    scene_changing("Ball", name, properties)
}

pub fn scene_changing(node: &str, name: &str, properties: &str) -> String {
    let text = format!(
        "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://level.tscn\" id=\"1\"]\n\
         [node name=\"Level\" instance=ExtResource(\"1\")]\n[node name=\"{node}\" parent=\".\"]\n{properties}\n"
    );
    std::fs::write(folder().join(format!("{name}.tscn")), text).unwrap();
    format!("res://{name}.tscn")
}

pub fn flawed(flaw: &str) -> String {
    scene(flaw, &format!("flaw = \"{flaw}\""))
}

pub struct Answer {
    pub code: i32,
    pub text: String,
    pub json: Value,
}

impl From<Output> for Answer {
    fn from(output: Output) -> Self {
        let out = String::from_utf8(output.stdout).unwrap();
        let text = format!("{}{out}", String::from_utf8(output.stderr).unwrap());
        let json = out.lines().last().and_then(|line| serde_json::from_str(line).ok());
        Self { code: output.status.code().expect(&text), json: json.unwrap_or_default(), text }
    }
}

impl Answer {
    #[track_caller]
    pub fn is(self, code: i32, outcome: &str) -> Self {
        assert!(
            self.code == code && self.json["outcome"] == outcome,
            "{}: {}",
            self.code,
            self.text
        );
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.text.contains(words), "{}", self.text);
        self
    }
}

/// A folder that stands for the user's own: the current one, their saves and their temporary files.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        std::fs::create_dir(home.path("tmp")).unwrap();
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("TMPDIR", self.path("tmp"));
        command.env("XDG_DATA_HOME", self.0.path()).env("APPDATA", self.0.path());
        command
    }

    pub fn gatelap(&self, verb: &str, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_gatelap"));
        command.arg(verb).arg(folder()).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, verb: &str, arguments: &str) -> Answer {
        self.gatelap(verb, arguments).output().unwrap().into()
    }

    /// Runs of random input at that frame rate, as `0.ghost` and so on in a new folder.
    pub fn play_noisily(&self, name: &str, runs: usize, frame_rate: u32, seed: u32) -> Vec<Ghost> {
        self.play_noisily_in("res://level.tscn", name, runs, frame_rate, seed)
    }

    pub fn play_noisily_in(
        &self,
        scene: &str,
        name: &str,
        runs: usize,
        frame_rate: u32,
        seed: u32,
    ) -> Vec<Ghost> {
        let runs_folder = self.path(name);
        std::fs::create_dir(&runs_folder).unwrap();
        let mut godot = self.command(std::env::var_os("GODOT").unwrap());
        godot.args([
            "--headless",
            "--fixed-fps",
            &frame_rate.to_string(),
            "--quit-after",
            "200000",
        ]);
        godot.arg("--path").arg(folder()).args(["-s", "res://noisy.gd", "--"]).arg(&runs_folder);
        let output = godot.args([runs.to_string(), seed.to_string()]).arg(scene).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!errors.contains("ERROR"), "{errors}");
        (0..runs).map(|run| read(&runs_folder.join(format!("{run}.ghost")))).collect()
    }

    pub fn processes_left(&self) -> usize {
        self.processes().len()
    }

    /// The folders of the processes that were started from here and are still there. Only Linux has them.
    pub fn processes(&self) -> Vec<PathBuf> {
        let mark = self.path("tmp").to_string_lossy().into_owned();
        let is_ours = |process: &std::fs::DirEntry| {
            let variables = std::fs::read(process.path().join("environ")).unwrap_or_default();
            String::from_utf8_lossy(&variables).contains(&mark)
        };
        let all = Path::new("/proc").read_dir().into_iter().flatten().flatten();
        all.filter(is_ours).map(|process| process.path()).collect()
    }
}

pub fn read(path: &Path) -> Ghost {
    Ghost::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}
