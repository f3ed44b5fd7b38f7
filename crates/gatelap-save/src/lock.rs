//! The lock that lets one writer at a time change a save.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{SaveError, cannot_use};
use crate::paths::Paths;

/// How long a writer waits for another to let go of the lock.
pub const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(1);

/// Held until it is dropped. The system lets go of it when the process ends, however it ends.
pub struct Lock {
    file: File,
}

impl Lock {
    /// Gives `None` if another writer still holds the lock after `patience`.
    pub fn acquire(paths: &Paths, patience: Duration) -> Result<Option<Self>, SaveError> {
        let folder = paths.folder();
        fs::create_dir_all(folder).map_err(cannot_use(folder))?;
        let path = paths.lock();
        let opened = File::options().create(true).append(true).read(true).open(&path);
        let file = opened.map_err(cannot_use(folder))?;

        let deadline = Instant::now() + patience;
        loop {
            match system::try_lock(&file) {
                Ok(()) => return Ok(Some(Self { file })),
                // On a system without locks, saving without one is better than not saving.
                Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {
                    return Ok(Some(Self { file }));
                }
                Err(TryLockError::Error(cause)) => return Err(SaveError::Io { path, cause }),
                Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(None),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE_BETWEEN_TRIES),
            }
        }
    }

    /// Makes the lock's file longer. That tells the programs that are still running that the save
    /// was deleted and begun again, so that they do not write its records back.
    pub fn note_deletion(&self) -> io::Result<()> {
        (&self.file).write_all(b"The save was deleted and begun again.\n")
    }
}

impl Drop for Lock {
    /// Closing the file is not enough while a child process that is just starting shares it.
    fn drop(&mut self) {
        system::unlock(&self.file);
    }
}

/// `File::try_lock` makes this same call on Linux and macOS, but is unsupported on Android.
#[cfg(all(unix, not(target_family = "wasm")))]
mod system {
    use std::fs::{File, TryLockError};

    use rustix::fs::{FlockOperation, flock};
    use rustix::io::Errno;

    pub fn try_lock(file: &File) -> Result<(), TryLockError> {
        match flock(file, FlockOperation::NonBlockingLockExclusive) {
            Ok(()) => Ok(()),
            Err(Errno::WOULDBLOCK) => Err(TryLockError::WouldBlock),
            Err(error) => Err(TryLockError::Error(error.into())),
        }
    }

    pub fn unlock(file: &File) {
        flock(file, FlockOperation::Unlock).ok();
    }
}

#[cfg(not(all(unix, not(target_family = "wasm"))))]
mod system {
    use std::fs::{File, TryLockError};

    pub fn try_lock(file: &File) -> Result<(), TryLockError> {
        file.try_lock()
    }

    pub fn unlock(file: &File) {
        file.unlock().ok();
    }
}
