//! A folder to work in, and the program.

use std::path::PathBuf;
use std::process::Command;

pub use serde_json::{Value, json};

pub struct Desk(tempfile::TempDir);

pub struct Answer {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(self.out.lines().last().expect(&self.errors)).expect(&self.out)
    }

    #[track_caller]
    pub fn is_refusal(&self, message: &str) {
        assert!(
            self.code == 2 && self.errors.contains(message),
            "{}: {}{}",
            self.code,
            self.errors,
            self.out
        );
    }
}

impl Desk {
    pub fn empty() -> Self {
        Self(tempfile::TempDir::new().unwrap())
    }

    /// With what `gatelap new` writes.
    pub fn started() -> Self {
        let desk = Self::empty();
        assert_eq!(desk.run("new .").code, 0);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn edit(&self, old: &str, new: &str) -> &Self {
        let text = self.text("course.toml");
        assert!(text.contains(old), "{old}");
        self.write("course.toml", text.replace(old, new))
    }

    pub fn run(&self, line: &str) -> Answer {
        self.run_with(&line.split(' ').collect::<Vec<_>>(), "0")
    }

    pub fn run_with(&self, arguments: &[&str], threads: &str) -> Answer {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gatelap"));
        let output = command
            .args(arguments)
            .env("RAYON_NUM_THREADS", threads)
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Answer {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A course so short that calibrating it takes no time.
pub fn short_course() -> Desk {
    let desk = Desk::started();
    let text = desk.text("course.toml");
    let (from, to) = (
        text.find("[[gates]]\nposition = [55").unwrap(),
        text.find("# What the workshop").unwrap(),
    );
    desk.edit(&text[from..to], "");
    desk
}
