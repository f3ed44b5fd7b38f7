//! The save on disk: the file, its last good copy, and a lock.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gatelap::records::{Loaded, MAX_BYTES, Records, RecordsError};

/// Why records stay in memory only.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// A later release wrote the save.
    #[error(
        "{path} is from a newer version of the game (format {version}), so it is left untouched; \
         new records last until you quit"
    )]
    Newer {
        /// The save.
        path: PathBuf,
        /// Its format.
        version: u64,
    },
    /// The file or its folder cannot be read or written.
    #[error("cannot use {path}: {cause}; new records last until you quit")]
    Io {
        /// What could not be used.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> SaveError {
    move |cause| SaveError::Io { path: path.to_owned(), cause }
}

/// A save at one path. Beside it lie `PATH.bak`, `PATH.lock` and any `PATH.damaged-N`.
#[derive(Clone, Debug)]
pub struct SaveFile {
    path: PathBuf,
}

impl SaveFile {
    /// Touches nothing yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        self.path.with_added_extension(suffix)
    }

    /// Reads the save, or its last good copy. A damaged file is copied aside and reported in the notices.
    pub fn load(&self) -> Result<Loaded, SaveError> {
        // Writers replace the file whole, so a reader needs no lock.
        let mut notices = Vec::new();
        for path in [self.path.clone(), self.beside("bak")] {
            let Some(bytes) = read(&path).map_err(at(&path))? else { continue };
            match Records::from_json(&bytes) {
                Ok(mut loaded) => {
                    if !loaded.notices.is_empty() {
                        notices.append(&mut loaded.notices);
                        notices.push(self.keep_aside(&path, &bytes)?);
                    }
                    if path != self.path {
                        notices.push("the last good copy of the records was loaded".to_owned());
                    }
                    loaded.notices = notices;
                    return Ok(loaded);
                }
                Err(RecordsError::Newer(version)) => {
                    return Err(SaveError::Newer { path, version });
                }
                Err(error) => notices.push(format!("{error}; {}", self.keep_aside(&path, &bytes)?)),
            }
        }
        let mut nothing = Loaded::default();
        nothing.notices = notices;
        Ok(nothing)
    }

    /// Merges `records` with what is on disk, and writes the whole. Once this returns, it is safe.
    pub fn save(&self, records: &Records) -> Result<Loaded, SaveError> {
        let _lock = self.lock()?;
        self.sweep_up();
        let mut merged = self.load()?;
        merged.records.merge(records);
        let json = merged.records.to_json();
        for path in [self.path.clone(), self.beside("bak")] {
            let write = || {
                let mut file = AtomicWriteFile::open(&path)?;
                file.write_all(json.as_bytes())?;
                file.commit()
            };
            write().map_err(at(&path))?;
        }
        Ok(merged)
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    /// The system lets go of the lock when the process ends, however it ends.
    fn lock(&self) -> Result<File, SaveError> {
        fs::create_dir_all(self.folder()).map_err(at(self.folder()))?;
        let path = self.beside("lock");
        let file = File::options().create(true).append(true).read(true).open(&path);
        let file = file.map_err(at(self.folder()))?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(at(&path)(error)),
            _ => Ok(file),
        }
    }

    /// Removes what a killed writer left half written: `.NAME.XXXXXX` or `.NAME.bak.XXXXXX`.
    fn sweep_up(&self) {
        let prefix = format!(".{}.", self.path.file_name().unwrap_or_default().display());
        for entry in fs::read_dir(self.folder()).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let tail = name.to_str().and_then(|name| name.strip_prefix(&prefix));
            if tail.is_some_and(|tail| tail.trim_start_matches("bak.").len() == 6) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    /// Copies a file that is about to be replaced, unless the same bytes were kept before.
    fn keep_aside(&self, path: &Path, bytes: &[u8]) -> Result<String, SaveError> {
        let mut number = 0;
        loop {
            number += 1;
            let aside = self.beside(&format!("damaged-{number}"));
            match read(&aside).map_err(at(&aside))? {
                Some(kept) if kept != bytes => continue,
                Some(_) => {}
                None => _ = fs::copy(path, &aside).map_err(at(&aside))?,
            }
            return Ok(format!("the file as it was is kept as {}", aside.display()));
        }
    }
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Ok(file) => file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}
