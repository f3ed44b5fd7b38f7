//! The file in which the pilot's run of a scene is kept.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gatelap::ghost::{self, Ghost};

use crate::{Project, Session};

/// Where the pilot's best run is saved.
#[derive(Clone, Debug)]
pub struct RunFile {
    /// The file.
    pub path: PathBuf,
    /// The run of this course that it holds now.
    pub run: Option<Ghost>,
}

impl RunFile {
    /// `SCENE.pilot.ghost` beside the scene, or in the current folder for an exported game. For any
    /// trial but a scene's first, the course's id comes after the scene's name.
    pub fn usual_path(project: &Project, session: &Session) -> PathBuf {
        let level = session.level();
        let in_folder = || Path::new(&level.scene).file_name().unwrap_or_default().into();
        let scene = project.file_of(&level.scene).unwrap_or_else(in_folder);
        if level.trial == 0 {
            return scene.with_extension("pilot.ghost");
        }
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '-';
        let id = session.course().id().replace(|letter| !is_plain(letter), "_");
        scene.with_extension(format!("{id}.pilot.ghost"))
    }

    /// Reads the file, if there is one. It fails if that holds anything but a run of the pilot's,
    /// since it is going to be replaced.
    pub fn open(path: PathBuf, session: &Session) -> Result<Self, String> {
        let size = path.metadata().map_or(0, |it| if it.is_dir() { u64::MAX } else { it.len() });
        if size == 0 {
            return Ok(Self { path, run: None });
        }
        let bytes = (size <= ghost::MAX_BYTES as u64).then(|| std::fs::read(&path).ok()).flatten();
        match bytes.and_then(|bytes| Ghost::from_bytes(&bytes).ok()).filter(Session::is_pilots) {
            Some(run) => {
                Ok(Self { path, run: (run.course_id() == session.course().id()).then_some(run) })
            }
            None => Err("this is not a run of the pilot's, so it is not replaced".to_owned()),
        }
    }

    /// Fails if the file could not be written, so that no search is made in vain.
    pub fn check_writable(&self) -> Result<(), String> {
        self.draft()
            .and_then(AtomicWriteFile::discard)
            .map_err(|error| format!("cannot be written: {error}"))
    }

    /// Replaces the file whole, or not at all.
    pub fn save(&self, run: &Ghost) -> Result<(), String> {
        let write = || {
            let mut file = self.draft()?;
            file.write_all(&run.to_bytes())?;
            file.commit()
        };
        write().map_err(|error| format!("cannot be written: {error}"))
    }

    /// A link is followed, not replaced.
    fn draft(&self) -> std::io::Result<AtomicWriteFile> {
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        if target.exists() && !target.is_file() {
            return Err(std::io::Error::other("it is not a plain file"));
        }
        AtomicWriteFile::open(target)
    }
}
