//! Saves of both sizes, and ways to look at them.
// Each test program uses a part of this.
#![allow(dead_code)]

use std::fs::{self, File};
use std::path::PathBuf;

use gatelap::records::Records;
use gatelap::{Attempt, Course, DVec3, EndReason, GameTime, GatePlan};
use gatelap_save::{Report, SaveFile, Store};
use tempfile::TempDir;

/// Enough boards for a save that keeps a journal.
pub const LARGE: usize = 30;
/// Few enough for a save that is always written whole.
pub const SMALL: usize = 2;

/// A save in a folder of its own.
pub struct Save {
    folder: TempDir,
    pub path: PathBuf,
}

impl Save {
    pub fn with_boards(count: usize) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("records.json");
        SaveFile::new(&path).save(&boards(count)).unwrap();
        Self { folder, path }
    }

    pub fn file(&self) -> SaveFile {
        SaveFile::new(&self.path)
    }

    pub fn open(&self) -> Store {
        Store::open(self.file())
    }

    pub fn beside(&self, extension: &str) -> PathBuf {
        self.path.with_added_extension(extension)
    }

    /// The rewards that a new launch would find.
    pub fn rewards(&self) -> Vec<String> {
        rewards(&self.file().load().unwrap().records)
    }

    /// The names of the files in the folder.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Holds the lock as another process would, until it is released.
    pub fn hold_lock(&self) -> File {
        let file = File::create(self.beside("lock")).unwrap();
        file.lock().unwrap();
        file
    }

    /// Makes every write fail, for any user, by putting a folder in the place of the lock.
    pub fn break_disk(&self) {
        fs::remove_file(self.beside("lock")).unwrap();
        fs::create_dir(self.beside("lock")).unwrap();
    }

    pub fn mend_disk(&self) {
        fs::remove_dir(self.beside("lock")).unwrap();
    }
}

/// Boards of the course "test", each with 6 kB in the place of a ghost.
pub fn boards(count: usize) -> Records {
    let fingerprint = course().fingerprint();
    let ghost = "AAAA".repeat(1500);
    let board = |number| {
        format!(
            r#"{{"fingerprint": "{fingerprint}", "category": "{number}", "time": 9,
                "splits": [0, 9], "best_segments": [0, 9], "ghost": "{ghost}"}}"#
        )
    };
    let boards = (0..count).map(board).collect::<Vec<_>>().join(",");
    let json = format!(
        r#"{{"format": "gatelap-records", "version": 1,
            "courses": {{"test": {{"boards": [{boards}]}}}}}}"#
    );
    Records::from_json(json.as_bytes()).unwrap().records
}

pub fn course() -> Course {
    let ring = |x| GatePlan::ring(DVec3::new(x, 0.0, 0.0), 5.0);
    Course::builder("test").gates([0.0, 100.0].map(ring)).build().unwrap()
}

pub fn cancelled_attempt() -> Attempt {
    let mut attempt = Attempt::new(course());
    attempt.arm(DVec3::NEG_X);
    attempt.step(GameTime::from_seconds(1.0), DVec3::X);
    attempt.end(EndReason::Cancelled);
    attempt
}

pub fn rewards(records: &Records) -> Vec<String> {
    records.rewards("test").map(str::to_owned).collect()
}

pub fn grant(store: &mut Store, reward: &str) {
    store.change(|records| records.grant("test", reward));
}

pub fn grant_and_flush(store: &mut Store, reward: &str) {
    grant(store, reward);
    store.flush();
}

/// The problems that the store has to report, one a line.
pub fn problems(store: &mut Store) -> String {
    let mut lines = Vec::new();
    for report in store.poll() {
        if let Report::Problem(text) = report {
            lines.push(text);
        }
    }
    lines.join("\n")
}

/// On Windows, Rust unlocks twice, and Wine reports the second time as an error.
pub fn release(lock: &File) {
    let unlocked = lock.unlock();
    assert!(unlocked.is_ok() || cfg!(windows), "{unlocked:?}");
}
