//! Bounded reads and durable writes of single files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::SystemTime;

use gatelap::records::MAX_BYTES;

#[cfg(windows)]
use crate::windows::write_whole;

/// Tells, without reading a file, whether it has been changed or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

/// A file that is not there has no stamp.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp {
        length: metadata.len(),
        modified: metadata.modified().ok(),
        #[cfg(unix)]
        inode: std::os::unix::fs::MetadataExt::ino(&metadata),
    })
}

/// A file that is not there has a length of zero.
pub fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

/// Reads from `offset` on, up to one byte over the size limit. Gives `None` if there is no file.
pub fn read_from(path: &Path, offset: u64) -> io::Result<Option<Vec<u8>>> {
    let mut file = match File::open(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    read_from(path, 0)
}

/// Whether both files can be read, and hold the same bytes.
pub fn are_equal(one: &Path, other: &Path) -> bool {
    match (read(one), read(other)) {
        (Ok(Some(one)), Ok(Some(other))) => one == other,
        _ => false,
    }
}

/// Replaces or makes a file, whole or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_length(bytes.len() as u64)?;
    write_whole(path, |file| file.write_all(bytes))
}

/// Copies a file of any length, whole or not at all.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    write_whole(to, |file| io::copy(&mut original, file).map(drop))
}

#[cfg(not(windows))]
fn write_whole(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    fill(file.as_file_mut())?;
    file.commit()
}

/// Adds to the end of a file. If that fails, the file is cut back to what it was.
pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Windows cannot cut back a file that was opened only for appending.
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    check_length(old_length + bytes.len() as u64)?;
    if let Err(error) = file.write_all(bytes) {
        file.set_len(old_length).ok();
        return Err(error);
    }
    file.sync_all()
}

/// Removes a file, if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Makes the names of new files survive a power cut, on the systems that let a folder be opened.
pub fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        folder.sync_all().ok();
    }
}

/// A file over the limit would be taken for damaged at the next load, so it is never written.
fn check_length(length: u64) -> io::Result<()> {
    if length > MAX_BYTES as u64 {
        let cause = format!("it would be over {} MiB", MAX_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(())
}
