//! A save, loaded or written whole on the calling thread.

use std::path::PathBuf;

use gatelap::records::{Loaded, Records};

use crate::error::SaveError;
use crate::mirror::Mirror;
use crate::paths::Paths;
use crate::receipts::Receipts;

/// A save at one path. Beside it lie its last good copy (`PATH.bak`), its lock (`PATH.lock`), and
/// at times `PATH.journal`, `PATH.journal.bak`, `PATH.waiting-ID` and `PATH.damaged-N`.
#[derive(Clone, Debug)]
pub struct SaveFile {
    pub(crate) paths: Paths,
}

impl SaveFile {
    /// Touches nothing yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { paths: Paths { main: path.into() } }
    }

    /// Reads the save, or its last good copy. A damaged file is reported in the notices, and is
    /// copied aside if the disk allows. If the file at the path has been deleted, there are no
    /// records.
    pub fn load(&self) -> Result<Loaded, SaveError> {
        let mut mirror = Mirror::new(self.paths.clone());
        mirror.read_changes()?;
        Ok(contents(mirror))
    }

    /// Merges `records` with what is on disk, and writes the whole into the one file, unless that
    /// holds it all already. Once this returns, it is safe.
    ///
    /// A merge drops records that were entered without knowing of a clearing. If the save may have
    /// been cleared, add to what [`load`](Self::load) gives, not to new records.
    ///
    /// If another process keeps the lock, the records are put in a file beside the save instead,
    /// and a notice says so. For frequent changes use a [`Store`](crate::Store), which reads and
    /// writes only what has changed.
    pub fn save(&self, records: &Records) -> Result<Loaded, SaveError> {
        let mut mirror = Mirror::new(self.paths.clone());
        mirror.add(records, Receipts::default());
        mirror.save_whole()?;
        Ok(contents(mirror))
    }
}

fn contents(mut mirror: Mirror) -> Loaded {
    let mut loaded = Loaded::default();
    loaded.records = mirror.records().clone();
    loaded.notices = mirror.take_notices();
    loaded
}
