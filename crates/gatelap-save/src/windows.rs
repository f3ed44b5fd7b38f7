//! Replaces a file on Windows, where a plain rename may still be lost in a power cut.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::paths::{self, RANDOM_SUFFIX_LENGTH};

/// A virus scanner or an indexer holds a new file for a moment.
const TRIES: usize = 20;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(25);
const SHARING_VIOLATION: i32 = 32;

/// Replaces or makes a file, whole or not at all, with what `fill` writes.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().display();
    let random = format!("{:016x}", paths::random_number());
    let draft = path.with_file_name(format!(".{name}.{}", &random[..RANDOM_SUFFIX_LENGTH]));
    let mut file = File::create_new(&draft)?;
    let filled = fill(&mut file).and_then(|()| file.sync_all());
    drop(file);
    let result = filled.and_then(|()| rename_patiently(&draft, path));
    if result.is_err() {
        fs::remove_file(draft).ok();
    }
    result
}

fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    for _ in 1..TRIES {
        match rename(from, to) {
            Err(error) if is_in_use(&error) => thread::sleep(PAUSE_BETWEEN_TRIES),
            result => return result,
        }
    }
    rename(from, to)
}

fn is_in_use(error: &io::Error) -> bool {
    error.kind() == ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION)
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // This passes MOVEFILE_WRITE_THROUGH.
    if atomicwrites::replace_atomic(from, to).is_ok() {
        return Ok(());
    }
    // Only Rust's own rename takes a long path, or replaces a file that someone is reading.
    fs::rename(from, to)?;
    if let Ok(file) = File::options().write(true).open(to) {
        file.sync_all()?;
    }
    Ok(())
}
