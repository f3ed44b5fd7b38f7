//! The file in which `calibrate` keeps the fastest run.

use std::path::{Path, PathBuf};

use gatelap::RaceTime;
use gatelap::ghost::Ghost;
use gatelap_workshop::{InputError, Project, Simulator, read_ghost, write_file};

use crate::inputs::{Destination, is_same_file};
use crate::output::shown;

pub struct AuthorFile {
    path: PathBuf,
    /// The run that is in it now.
    standing: Option<Ghost>,
    /// It is also one of the real runs, and so an input.
    is_real_run: bool,
}

/// What became of a new author run.
pub enum Fate {
    Saved { path: String },
    Beaten { path: String, by: RaceTime },
    NotSaved { cause: String },
}

impl AuthorFile {
    /// Comes before the long work, so that a file that is no ghost is refused at once and never replaced.
    pub fn open(
        project: &Project,
        chosen: Option<&Path>,
        real_runs: &[PathBuf],
    ) -> Result<Self, InputError> {
        let path = match chosen {
            Some(path) => path.to_owned(),
            None => project.path().with_file_name("author.ghost"),
        };
        let standing = if path.exists() { Some(read_ghost(&path)?) } else { None };
        let destination = Destination { path: &path, content: "the run", option: "--ghost" };
        destination.must_not_be_part_of(project)?;
        let is_real_run = real_runs.iter().any(|run| is_same_file(run, &path));
        Ok(Self { path, standing, is_real_run })
    }

    pub fn save(self, author: &Ghost, simulator: &Simulator<'_>) -> Fate {
        let path = shown(&self.path);
        if let Some(standing) = &self.standing
            && standing.time() < author.time()
            && simulator.verify(standing).is_ok_and(|proved| proved.finish.counts)
        {
            return Fate::Beaten { path, by: standing.time() };
        }
        if self.is_real_run {
            return Fate::NotSaved {
                cause: format!("{path} is one of --runs; give another --ghost"),
            };
        }
        match write_file(&self.path, &author.to_bytes()) {
            Ok(()) => Fate::Saved { path },
            Err(error) => Fate::NotSaved { cause: error.to_string() },
        }
    }
}

impl Fate {
    /// A few words, to follow the author time.
    pub fn remark(&self) -> String {
        match self {
            Self::Saved { path } => format!("saved as {path}"),
            Self::Beaten { path, by } => format!("the {by} in {path} is faster, and stays"),
            Self::NotSaved { .. } => "not saved".to_owned(),
        }
    }

    pub fn warning(&self) -> Option<String> {
        let Self::NotSaved { cause } = self else { return None };
        Some(format!("the author run was not saved: {cause}"))
    }
}
