//! Why a save fails.

use std::io;
use std::path::{Path, PathBuf};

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

/// For `map_err`: blames an I/O error on `path`.
pub(crate) fn cannot_use(path: &Path) -> impl FnOnce(io::Error) -> SaveError {
    move |cause| SaveError::Io { path: path.to_owned(), cause }
}
