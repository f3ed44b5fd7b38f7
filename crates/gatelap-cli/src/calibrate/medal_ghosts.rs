//! The files in which `calibrate` keeps a run for each medal.

use std::path::PathBuf;

use gatelap::ghost::Ghost;
use gatelap::{Medal, Medals, RaceTime};
use gatelap_workshop::{InputError, Project, read_ghost, write_file};
use serde_json::{Value, json};

use crate::inputs::is_same_file;
use crate::output::shown;

pub struct Saved {
    pub medal: Medal,
    pub path: String,
    pub time: RaceTime,
}

impl Saved {
    pub fn json(&self) -> Value {
        json!({ "medal": self.medal.name(), "file": self.path, "time": self.time.seconds() })
    }
}

fn path_of(medal: Medal, project: &Project) -> PathBuf {
    project.path().with_file_name(format!("{}.ghost", medal.name()))
}

/// Comes before the long work, so that a file that is no ghost, or is a real run, is never replaced.
pub fn check_files(project: &Project, real_runs: &[PathBuf]) -> Result<(), InputError> {
    for &medal in Medal::ALL {
        let path = path_of(medal, project);
        if real_runs.iter().any(|run| is_same_file(run, &path)) {
            return Err(InputError::new(
                &path,
                "it is one of --runs, and --medal-ghosts would replace it",
            ));
        }
        if path.exists() {
            read_ghost(&path)?;
        }
    }
    Ok(())
}

/// Adds a warning for each medal on offer that gets no file.
pub fn save(
    project: &Project,
    medals: &Medals,
    ghosts: &[(Medal, Ghost)],
    warnings: &mut Vec<String>,
) -> Vec<Saved> {
    let mut saved = Vec::new();
    for &medal in Medal::ALL {
        let path = path_of(medal, project);
        let cause = match ghosts.iter().find(|(earned, _)| *earned == medal) {
            None if medals.time_for(medal).is_none() => "the course has no such medal".to_owned(),
            None => "no pilot makes its time".to_owned(),
            Some((_, ghost)) => match write_file(&path, &ghost.to_bytes()) {
                Err(error) => error.to_string(),
                Ok(()) => {
                    saved.push(Saved { medal, path: shown(&path), time: ghost.time() });
                    continue;
                }
            },
        };
        warnings.push(format!("no run was saved for {}: {cause}", medal.name()));
    }
    saved
}
