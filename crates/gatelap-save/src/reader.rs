//! Reads the files of a save, and keeps a copy of any that is damaged.

use std::io;
use std::path::{Path, PathBuf};

use gatelap::records::{MAX_BYTES, Records, RecordsError};

use crate::disk;
use crate::error::{SaveError, cannot_use};
use crate::journal::{Journal, Lines};
use crate::paths::Paths;

/// What was found on disk.
#[derive(Debug, Default)]
pub struct Found {
    /// What the main file and the journal hold.
    pub records: Records,
    /// What the waiting files hold.
    pub waiting: Records,
    pub waiting_files: Vec<PathBuf>,
    pub notices: Vec<String>,
    /// The main file has been deleted, so the files that it left behind were not read.
    pub is_deleted: bool,
    /// A file is damaged or missing, and writing the save whole would mend it.
    pub needs_repair: bool,
    /// Why writing the save whole would destroy something: a file could not be read, or is
    /// damaged and could not be copied aside.
    pub obstacle: Option<SaveError>,
}

/// Reads the whole save. This needs no lock, because records only ever move from a waiting file
/// to the journal and on to the main file, and the files are read in that order.
pub fn read_all(paths: &Paths, journal: &mut Journal) -> Result<Found, SaveError> {
    if paths.is_deleted() {
        return read_deleted(paths);
    }
    let waiting = read_waiting_files(paths, &[]);
    let new_lines = journal.read_new_lines();

    let mut reader = Reader { paths, found: Found::default() };
    reader.load_main_file_or_copy()?;
    for lines in new_lines {
        match lines {
            Ok(lines) => reader.load_journal(&lines)?,
            Err(error) => reader.note_unreadable(error),
        }
    }
    reader.load_waiting_files(waiting)?;
    Ok(reader.found)
}

/// All that a deleted save holds is what has been put in waiting files since.
fn read_deleted(paths: &Paths) -> Result<Found, SaveError> {
    let found = Found { is_deleted: true, needs_repair: true, ..Found::default() };
    let mut reader = Reader { paths, found };
    reader.load_waiting_files(read_waiting_files(paths, &paths.leftovers()))?;
    Ok(reader.found)
}

/// Reads only the new lines of the journal, and the waiting files that are not `known`.
/// Gives `None` if anything is wrong with the journal, which is for [`read_all`] to look into.
pub fn read_news(
    paths: &Paths,
    journal: &mut Journal,
    known: &[PathBuf],
) -> Result<Option<Found>, SaveError> {
    let waiting = read_waiting_files(paths, known);
    let mut reader = Reader { paths, found: Found::default() };
    for lines in journal.read_new_lines() {
        let Ok(lines) = lines else { return Ok(None) };
        if reader.merge_lines(&lines)?.is_some() {
            return Ok(None);
        }
    }
    reader.load_waiting_files(waiting)?;
    Ok(Some(reader.found))
}

struct WaitingFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// A file that cannot be read is left where it is, for another time.
fn read_waiting_files(paths: &Paths, known: &[PathBuf]) -> Vec<WaitingFile> {
    let mut files = Vec::new();
    for path in paths.waiting_files() {
        if !known.contains(&path)
            && let Ok(Some(bytes)) = disk::read(&path)
        {
            files.push(WaitingFile { path, bytes });
        }
    }
    files
}

struct Reader<'a> {
    paths: &'a Paths,
    found: Found,
}

impl Reader<'_> {
    fn load_main_file_or_copy(&mut self) -> Result<(), SaveError> {
        let main = &self.paths.main;
        let mut main_error = None;
        match disk::read(main) {
            Ok(Some(bytes)) => {
                if let Some(records) = self.parse(main, &bytes)? {
                    self.found.records = records;
                    return Ok(());
                }
            }
            Ok(None) => {}
            Err(cause) => main_error = Some(cannot_use(main)(cause)),
        }

        let copy = self.paths.copy();
        let copy_bytes = match (disk::read(&copy), main_error) {
            (Ok(Some(bytes)), None) => bytes,
            (Ok(Some(bytes)), Some(error)) => {
                self.note_unreadable(error);
                bytes
            }
            (_, Some(error)) => return Err(error),
            (Ok(None), None) => return Ok(()),
            (Err(cause), None) => return Err(cannot_use(&copy)(cause)),
        };
        if let Some(records) = self.parse(&copy, &copy_bytes)? {
            self.found.records = records;
            self.found.notices.push("the last good copy of the records was loaded".to_owned());
            self.found.needs_repair = true;
        }
        Ok(())
    }

    fn load_journal(&mut self, lines: &Lines) -> Result<(), SaveError> {
        if let Some(fault) = self.merge_lines(lines)? {
            let outcome = self.keep_aside(&lines.path, &lines.bytes);
            self.found.notices.push(format!("{fault}; {outcome}"));
        }
        Ok(())
    }

    /// Merges every line that can be read, and returns the first fault.
    fn merge_lines(&mut self, lines: &Lines) -> Result<Option<String>, SaveError> {
        let mut first_fault = None;
        for (index, line) in lines.bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let is_faulty = match Records::from_json(line) {
                Ok(loaded) => {
                    self.found.records.merge(&loaded.records);
                    !loaded.notices.is_empty()
                }
                Err(RecordsError::Newer(version)) => {
                    return Err(SaveError::Newer { path: lines.path.clone(), version });
                }
                // Half a line is a write that has not finished, so it was never reported saved.
                Err(_) => line.ends_with(b"\n") || lines.bytes.len() > MAX_BYTES,
            };
            if is_faulty && first_fault.is_none() {
                let path = lines.path.display();
                first_fault = Some(format!("the save is damaged: line {} of {path}", index + 1));
            }
        }
        Ok(first_fault)
    }

    fn load_waiting_files(&mut self, files: Vec<WaitingFile>) -> Result<(), SaveError> {
        for file in files {
            if let Some(records) = self.parse(&file.path, &file.bytes)? {
                self.found.waiting.merge(&records);
            }
            // A listed file is deleted later, which must not happen to the only copy of damage.
            if self.found.obstacle.is_none() {
                self.found.waiting_files.push(file.path);
            }
        }
        Ok(())
    }

    /// Gives `None` if the file is too damaged to read.
    fn parse(&mut self, path: &Path, bytes: &[u8]) -> Result<Option<Records>, SaveError> {
        match Records::from_json(bytes) {
            Ok(mut loaded) => {
                if !loaded.notices.is_empty() {
                    let outcome = self.keep_aside(path, bytes);
                    self.found.notices.append(&mut loaded.notices);
                    self.found.notices.push(outcome);
                }
                Ok(Some(loaded.records))
            }
            Err(RecordsError::Newer(version)) => {
                Err(SaveError::Newer { path: path.to_owned(), version })
            }
            Err(error) => {
                let outcome = self.keep_aside(path, bytes);
                self.found.notices.push(format!("{error}; {outcome}"));
                Ok(None)
            }
        }
    }

    fn note_unreadable(&mut self, error: SaveError) {
        self.found.notices.push(error.to_string());
        self.found.needs_repair = true;
        self.found.obstacle = Some(error);
    }

    /// Copies a damaged file so that it may be replaced, and says how that went.
    fn keep_aside(&mut self, path: &Path, bytes: &[u8]) -> String {
        self.found.needs_repair = true;
        match copy_aside(self.paths, path, bytes) {
            Ok(aside) => format!("the file as it was is kept as {}", aside.display()),
            Err(cause) => {
                let outcome = format!(
                    "{} cannot be copied aside ({cause}), so it is left as it is",
                    path.display()
                );
                self.found.obstacle = Some(cannot_use(self.paths.folder())(cause));
                outcome
            }
        }
    }
}

/// Writes `bytes` under the first free name, unless the same bytes were kept before.
fn copy_aside(paths: &Paths, path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1;
    while let Some(kept) = disk::read(&paths.damaged(number))? {
        if kept == bytes {
            return Ok(paths.damaged(number));
        }
        number += 1;
    }
    let aside = paths.damaged(number);
    if bytes.len() > MAX_BYTES {
        // Only the start of such a file has been read.
        disk::copy(path, &aside)?;
    } else {
        disk::replace(&aside, bytes)?;
    }
    Ok(aside)
}
