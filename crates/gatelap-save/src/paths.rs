//! The names of the files that make up a save.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const WAITING: &str = "waiting-";
/// Marks a waiting file that was written after the main file had been deleted.
const AFTER_DELETION: &str = "new-";
/// How many random characters end the name of a file that is still being written.
pub const RANDOM_SUFFIX_LENGTH: usize = 6;

/// A number that no other writer picks.
pub fn random_number() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}

#[derive(Clone, Debug)]
pub struct Paths {
    /// The save itself. Every other name adds an extension to it.
    pub main: PathBuf,
}

impl Paths {
    pub fn folder(&self) -> &Path {
        match self.main.parent() {
            Some(folder) if folder != Path::new("") => folder,
            _ => Path::new("."),
        }
    }

    /// The last good copy of the main file.
    pub fn copy(&self) -> PathBuf {
        self.main.with_added_extension("bak")
    }

    pub fn lock(&self) -> PathBuf {
        self.main.with_added_extension("lock")
    }

    pub fn journal(&self) -> PathBuf {
        self.main.with_added_extension("journal")
    }

    pub fn journal_copy(&self) -> PathBuf {
        self.main.with_added_extension("journal.bak")
    }

    pub fn damaged(&self, number: usize) -> PathBuf {
        self.main.with_added_extension(format!("damaged-{number}"))
    }

    /// A name for changes that have to wait for the lock. No other writer picks the same name,
    /// so the file never changes, and whoever has merged it may delete it.
    pub fn new_waiting_file(&self, is_after_deletion: bool) -> PathBuf {
        let random = random_number();
        let mark = if is_after_deletion { AFTER_DELETION } else { "" };
        self.main.with_added_extension(format!("{WAITING}{mark}{random:016x}"))
    }

    pub fn waiting_files(&self) -> Vec<PathBuf> {
        let prefix = format!("{}.{WAITING}", self.file_name());
        self.find_files(&prefix, |rest| is_hexadecimal(rest.trim_start_matches(AFTER_DELETION)))
    }

    /// Whether someone has deleted the main file. No crash can leave the copy or a journal without
    /// it, because it is written first, and is only ever replaced in one step.
    pub fn is_deleted(&self) -> bool {
        let others = [self.copy(), self.journal(), self.journal_copy()];
        // The others are looked for first, in case the very first save is being written just now.
        if !others.iter().any(|path| path.is_file()) {
            return false;
        }
        // A link to a drive that is not there has not been deleted.
        fs::symlink_metadata(&self.main).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// The files that belong to a deleted save. The copy is last, so that the save still counts
    /// as deleted if removing them stops halfway.
    pub fn leftovers(&self) -> Vec<PathBuf> {
        let prefix = format!("{}.{WAITING}", self.file_name());
        let mut leftovers = self.find_files(&prefix, is_hexadecimal);
        leftovers.extend([self.journal(), self.journal_copy(), self.copy()]);
        leftovers
    }

    /// What a killed writer left half written: `.NAME.XXXXXX` or `.NAME.bak.XXXXXX`.
    pub fn half_written_files(&self) -> Vec<PathBuf> {
        let prefix = format!(".{}.", self.file_name());
        self.find_files(&prefix, |rest| {
            rest.trim_start_matches("bak.").len() == RANDOM_SUFFIX_LENGTH
        })
    }

    fn file_name(&self) -> String {
        self.main.file_name().unwrap_or_default().display().to_string()
    }

    /// The files in the folder whose names start with `prefix` and end in a way that is accepted.
    fn find_files(&self, prefix: &str, accepts: fn(&str) -> bool) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(self.folder()) else { return Vec::new() };
        let mut found = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name();
            if name.to_string_lossy().strip_prefix(prefix).is_some_and(accepts) {
                found.push(entry.path());
            }
        }
        found
    }
}

fn is_hexadecimal(text: &str) -> bool {
    text.chars().all(|digit| digit.is_ascii_hexdigit())
}
