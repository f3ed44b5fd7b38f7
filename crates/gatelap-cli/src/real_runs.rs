//! Reads the run files that `--runs` names.

use std::path::{Path, PathBuf};

use gatelap::ghost::Ghost;
use gatelap::{Course, RaceTime};
use gatelap_workshop::calibrate::Field;
use gatelap_workshop::{InputError, read_ghost};

use crate::output::{script_help, shown, why_practice};

/// Real players' runs on one course.
pub struct RealRuns {
    /// The times of those that stand.
    pub field: Field,
    /// A line for each that does not, which says why.
    pub left_out: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

impl RealRuns {
    /// A file that is named must be a ghost. In a folder, one that is not is only left out.
    pub fn read(course: &Course, paths: &[PathBuf]) -> Result<Self, InputError> {
        let mut runs = Self { field: Field::default(), left_out: Vec::new(), files: Vec::new() };
        let mut times = Vec::new();
        let mut add = |file: &Path, time: Result<RaceTime, String>| {
            runs.files.push(file.to_owned());
            match time {
                Ok(time) => times.push(time),
                Err(cause) => runs.left_out.push(format!("{}: {cause}", shown(file))),
            }
        };
        for path in paths {
            let Some(files) = ghosts_in_folder(path) else {
                add(path, time_of(&read_ghost(path)?, course));
                continue;
            };
            for file in files {
                match read_ghost(&file) {
                    Ok(ghost) => add(&file, time_of(&ghost, course)),
                    Err(error) => add(&file, Err(error.cause)),
                }
            }
        }
        runs.field = Field::of_times(times);
        Ok(runs)
    }

    /// A line of text for each run that was left out.
    pub fn left_out_text(&self) -> String {
        self.left_out.iter().map(|line| format!("Left out {line}\n")).collect()
    }
}

/// The files named `.ghost`, in order, unless `path` is not a folder.
fn ghosts_in_folder(path: &Path) -> Option<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = path.read_dir().ok()?.flatten().map(|it| it.path()).collect();
    files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ghost")));
    files.sort();
    Some(files)
}

fn time_of(ghost: &Ghost, course: &Course) -> Result<RaceTime, String> {
    if let Some(lap) = ghost.lap() {
        return Err(format!("it is the ghost of lap {} alone", lap + 1));
    }
    let finish = ghost.judge(course).map_err(|objection| objection.to_string())?;
    if let Some(why) = why_practice(&finish) {
        return Err(why.to_owned());
    }
    if finish.is_scripted {
        return Err(format!("{}, so its time cannot be checked", script_help(&finish)));
    }
    Ok(finish.time)
}
