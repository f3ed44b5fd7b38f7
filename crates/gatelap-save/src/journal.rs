//! The changes made since a large save was last written whole: one line of JSON for each.
//!
//! Like the main file, the journal has a copy. Both get every line, and both are read.

use std::fs;
use std::path::PathBuf;

use gatelap::records::Records;

use crate::disk;
use crate::error::{SaveError, cannot_use};
use crate::paths::Paths;

/// Bytes that were read from one of the two files.
pub struct Lines {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
struct JournalFile {
    path: PathBuf,
    /// Where the last whole line ends that has been read or written.
    position: u64,
}

#[derive(Debug)]
pub struct Journal {
    folder: PathBuf,
    original: JournalFile,
    copy: JournalFile,
}

impl Journal {
    /// Starts at the beginning of the files.
    pub fn new(paths: &Paths) -> Self {
        Self {
            folder: paths.folder().to_owned(),
            original: JournalFile { path: paths.journal(), position: 0 },
            copy: JournalFile { path: paths.journal_copy(), position: 0 },
        }
    }

    pub fn length(&self) -> u64 {
        self.original.position
    }

    pub fn exists(&self) -> bool {
        self.original.path.exists() || self.copy.path.exists()
    }

    /// Whether either file has lost lines that were there before.
    pub fn has_shrunk(&self) -> bool {
        [&self.original, &self.copy].iter().any(|file| disk::length(&file.path) < file.position)
    }

    /// Whether both files have been read to their ends, and are equally long. After a crash they
    /// may differ, or end in half a line, and then nothing more may be added to them.
    pub fn can_append(&self) -> bool {
        let length = self.length();
        self.copy.position == length
            && disk::length(&self.original.path) == length
            && disk::length(&self.copy.path) == length
    }

    /// Reads what has been added to each file since the last call.
    pub fn read_new_lines(&mut self) -> Vec<Result<Lines, SaveError>> {
        vec![self.original.read_new_lines(), self.copy.read_new_lines()]
    }

    /// The caller holds the lock, and has checked [`can_append`](Self::can_append).
    pub fn append(&mut self, changes: &Records) -> Result<(), SaveError> {
        let is_first_line = self.length() == 0;
        let line = changes.to_json_line();
        for file in [&mut self.original, &mut self.copy] {
            disk::append(&file.path, line.as_bytes()).map_err(cannot_use(&file.path))?;
            file.position += line.len() as u64;
        }
        if is_first_line {
            disk::sync_folder(&self.folder);
        }
        Ok(())
    }

    /// The caller holds the lock, and has put everything into the main file and its copy.
    pub fn remove(&mut self) {
        for file in [&mut self.original, &mut self.copy] {
            // A file that stays does no harm, since merging its lines again changes nothing.
            fs::remove_file(&file.path).ok();
            file.position = 0;
        }
    }
}

impl JournalFile {
    fn read_new_lines(&mut self) -> Result<Lines, SaveError> {
        let read = disk::read_from(&self.path, self.position).map_err(cannot_use(&self.path))?;
        let bytes = read.unwrap_or_default();
        if let Some(last_line_feed) = bytes.iter().rposition(|&byte| byte == b'\n') {
            self.position += last_line_feed as u64 + 1;
        }
        Ok(Lines { path: self.path.clone(), bytes })
    }
}
