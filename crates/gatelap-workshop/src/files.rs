//! Reading and writing whole files, and saying what is wrong with one.

use std::fmt::Display;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gatelap::ghost::{self, Ghost};

/// The most characters in a cause, which may quote a stranger's file.
const MAX_CAUSE: usize = 600;
const GODOT_PATHS: [&str; 2] = ["user://", "res://"];

/// Why a file cannot be used. It reads `FILE:LINE: CAUSE`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", file.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct InputError {
    /// The file.
    pub file: PathBuf,
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// What is wrong, as one line of plain text.
    pub cause: String,
}

impl InputError {
    /// A fault in a file as a whole.
    pub fn new(file: &Path, cause: impl Display) -> Self {
        // Whatever has failed with such a path, that is why.
        let is_godots = GODOT_PATHS.iter().any(|it| file.to_string_lossy().starts_with(it));
        let cause = if is_godots {
            "only Godot knows such a path; give the file's place on the disk".to_owned()
        } else {
            gatelap::text::plain(&cause.to_string(), MAX_CAUSE)
        };
        Self { file: file.to_owned(), line: None, cause }
    }

    pub(crate) fn on(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }
}

/// Reads one byte more than `limit` at most, so that a reader can refuse a huge file quickly.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| InputError::new(path, error))?;
    match file.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(InputError::new(path, error)),
    }
}

/// Reads a ghost or run file.
pub fn read_ghost(path: &Path) -> Result<Ghost, InputError> {
    let bytes = read_up_to(path, ghost::MAX_BYTES)?;
    Ghost::from_bytes(&bytes).map_err(|error| InputError::new(path, error))
}

/// Replaces a file whole or not at all. A link is followed, not replaced.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), InputError> {
    let write = || {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return std::fs::write(target, bytes);
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| InputError::new(path, format!("cannot be written: {error}")))
}
