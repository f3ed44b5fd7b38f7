//! The commands that take a Godot project, or an exported game, in place of a course file.

pub mod calibrate;
pub mod check;
pub mod learn;
mod progress;
pub mod report;
pub mod verify;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gatelap::ghost::Ghost;
use gatelap_learn::{Halt, Problem, Project, RunFile, Session, Survey};
use gatelap_workshop::{InputError, read_ghost};
use serde_json::json;

use crate::arguments::InGame;
use crate::output::{Output, Status};
use crate::real_runs::RealRuns;

/// Why a command has ended early.
pub enum Trouble {
    Input(InputError),
    Game(PathBuf, Problem),
}

impl From<InputError> for Trouble {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

/// A game that fails is a result, and only what the user gave is bad input.
pub fn concluded(result: Result<Output, Trouble>) -> Result<Output, InputError> {
    match result {
        Ok(output) => Ok(output),
        Err(Trouble::Input(error)) => Err(error),
        Err(Trouble::Game(path, Problem::BadInput(cause))) => Err(InputError::new(&path, cause)),
        Err(Trouble::Game(_, problem)) => Ok(failure(&problem)),
    }
}

pub fn failure(problem: &Problem) -> Output {
    let advice = if *problem == Problem::Stopped { " Allow more with --minutes." } else { "" };
    let json = json!({ "outcome": problem.name(), "cause": problem.to_string() });
    Output {
        status: Status::Failed,
        ..Output::result(format!("Nothing came of it, since {problem}.{advice}\n"), json)
    }
}

/// Whether a command is meant for a game. A project's folder that holds a `course.toml` stands for
/// that file, unless a scene is named.
pub fn is_meant(path: &Path, options: &InGame) -> bool {
    options.is_given() || Project::is_at(path) && !path.join("course.toml").is_file()
}

/// The first Ctrl+C ends the search and keeps its result. The second ends the program, and the games with it.
fn interruptible() -> &'static Halt {
    static HALT: OnceLock<Halt> = OnceLock::new();
    HALT.get_or_init(|| {
        let halt = Halt::after(Duration::ZERO);
        let switch = halt.clone();
        let stop = move || {
            if switch.is_stopped() {
                std::process::exit(Status::Failed as i32);
            }
            switch.stop();
        };
        // Without the handler an interrupt still leaves the last run that was saved.
        ctrlc::set_handler(stop).ok();
        halt
    })
}

/// A game that the command line has named.
pub struct Game<'a> {
    path: &'a Path,
    options: &'a InGame,
    pub project: Project,
}

/// One of its trials, and the time that is left for it.
pub struct Trial {
    pub session: Session,
    pub halt: Halt,
}

impl Trial {
    pub fn real_runs(&self, paths: &[PathBuf]) -> Result<RealRuns, InputError> {
        RealRuns::read_of_game(self.session.course(), &self.session.level().category, paths)
    }
}

impl<'a> Game<'a> {
    pub fn open(path: &'a Path, options: &'a InGame) -> Result<Self, Trouble> {
        /// A first import is not counted in `--minutes`, and may take this long.
        const IMPORTING: Duration = Duration::from_secs(30 * 60);
        let trouble = |problem| Trouble::Game(path.to_owned(), problem);
        let mut project = Project::open(path, None).map_err(trouble)?;
        project.has_window = options.window;
        if project.needs_import() {
            progress::say(
                "Importing the project, since Godot has not opened it with the addon before.",
            );
            project.import(&interruptible().renewed(IMPORTING)).map_err(trouble)?;
        }
        Ok(Self { path, options, project })
    }

    pub fn trouble(&self, problem: Problem) -> Trouble {
        Trouble::Game(self.path.to_owned(), problem)
    }

    /// The scene that is named, or else the only one with a trial, or else the main scene.
    pub fn scene(&self) -> String {
        if let Some(scene) = &self.options.scene {
            return self.project.resource_of(scene);
        }
        let mut scenes = self.project.scenes_with_trials();
        if scenes.len() == 1 { scenes.remove(0) } else { String::new() }
    }

    /// Starts the game. It has `minutes` in all, unless the user allows another time.
    pub fn start(&self, survey: Survey, minutes: f64) -> Result<Trial, Trouble> {
        let seconds = 60.0 * self.options.minutes.unwrap_or(minutes);
        let halt = interruptible().renewed(Duration::from_secs_f64(seconds));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.options.jobs.map_or(cores, |jobs| jobs as usize);
        let survey = Survey { trial: self.options.trial.clone().unwrap_or_default(), ..survey };
        let session = Session::open(Arc::new(self.project.clone()), &survey, jobs, &halt);
        Ok(Trial { session: session.map_err(|problem| self.trouble(problem))?, halt })
    }

    /// Starts the game for the pilot, which needs the level's colliders.
    pub fn start_for_pilot(&self, scene: String, minutes: f64) -> Result<Trial, Trouble> {
        self.start(Survey { scene, wants_colliders: true, ..Survey::default() }, minutes)
    }

    pub fn run_file(&self, trial: &Trial, path: Option<&Path>) -> Result<RunFile, InputError> {
        let path =
            path.map_or_else(|| RunFile::usual_path(&self.project, &trial.session), Path::to_owned);
        RunFile::open(path.clone(), &trial.session).map_err(|cause| InputError::new(&path, cause))
    }

    /// The runs that `--from` names, or else the trial's author ghost.
    pub fn own_runs(&self, trial: &Trial) -> Result<Vec<Ghost>, InputError> {
        let mut runs = Vec::new();
        for path in &self.options.from {
            let run = read_ghost(path)?;
            if run.course_id() != trial.session.course().id() {
                let cause = format!(
                    "this is a run of {:?}, and the trial's course is {:?}",
                    run.course_id(),
                    trial.session.course().id()
                );
                return Err(InputError::new(path, cause));
            }
            runs.push(run);
        }
        runs.extend(trial.session.author_ghost().filter(|_| self.options.from.is_empty()));
        Ok(runs)
    }
}
