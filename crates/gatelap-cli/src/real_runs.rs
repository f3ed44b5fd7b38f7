//! Reads the run files that `--runs` names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gatelap::ghost::Ghost;
use gatelap::{Course, Finish, RaceTime};
use gatelap_learn::Session;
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
        Self::read_with(paths, |ghost| time_of(ghost, course))
    }

    /// A game's scripts may pass gates, and its folders may hold the pilot's runs and other categories.
    pub fn read_of_game(
        course: &Course,
        category: &str,
        paths: &[PathBuf],
    ) -> Result<Self, InputError> {
        Self::read_with(paths, |ghost| {
            require_player(ghost)?;
            if ghost.category() != category {
                return Err(format!(
                    "its category is {:?}, and the scene's is {category:?}",
                    ghost.category()
                ));
            }
            Ok(finish_of(ghost, course)?.time)
        })
    }

    /// With no course to judge them on, the runs are taken at their word. Those of the commonest course stand.
    pub fn read_unjudged(paths: &[PathBuf]) -> Result<Self, InputError> {
        let board = |ghost: &Ghost| {
            (
                ghost.course_id().to_owned(),
                ghost.fingerprint().to_string(),
                ghost.category().to_owned(),
            )
        };
        let mut counts = BTreeMap::new();
        Self::read_with(paths, |ghost| {
            *counts.entry(board(ghost)).or_insert(0) += 1;
            Ok(ghost.time())
        })?;
        let commonest = counts.into_iter().max_by_key(|&(_, count)| count).map(|(board, _)| board);
        Self::read_with(paths, |ghost| {
            require_player(ghost)?;
            require_whole_race(ghost)?;
            if Some(board(ghost)) != commonest {
                return Err("most of the runs are of another course or category".to_owned());
            }
            Ok(ghost.time())
        })
    }

    /// Why there is nothing to propose medals from.
    pub fn lack(&self) -> String {
        match self.left_out.first() {
            Some(line) => format!("none of the runs can be used; the first is {line}"),
            None => "there are no runs to propose medals from; give some with --runs".to_owned(),
        }
    }

    fn read_with(
        paths: &[PathBuf],
        mut time_of: impl FnMut(&Ghost) -> Result<RaceTime, String>,
    ) -> Result<Self, InputError> {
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
                add(path, time_of(&read_ghost(path)?));
                continue;
            };
            for file in files {
                match read_ghost(&file) {
                    Ok(ghost) => add(&file, time_of(&ghost)),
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

fn require_player(ghost: &Ghost) -> Result<(), String> {
    if Session::is_pilots(ghost) { Err("it is the pilot's run".to_owned()) } else { Ok(()) }
}

fn require_whole_race(ghost: &Ghost) -> Result<(), String> {
    ghost.lap().map_or(Ok(()), |lap| Err(format!("it is the ghost of lap {} alone", lap + 1)))
}

fn finish_of(ghost: &Ghost, course: &Course) -> Result<Finish, String> {
    require_whole_race(ghost)?;
    let finish = ghost.judge(course).map_err(|objection| objection.to_string())?;
    why_practice(&finish).map_or(Ok(finish), |why| Err(why.to_owned()))
}

fn time_of(ghost: &Ghost, course: &Course) -> Result<RaceTime, String> {
    let finish = finish_of(ghost, course)?;
    if finish.is_scripted {
        return Err(format!("{}, so its time cannot be checked", script_help(&finish)));
    }
    Ok(finish.time)
}
