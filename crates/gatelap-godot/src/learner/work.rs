//! What the learner's thread does. It never calls the engine.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use gatelap::Medals;
use gatelap::ghost::Ghost;
use gatelap::proposal::{Evidence, USUAL_SHARES};
use gatelap_learn::{Halt, Learning, News, Problem, Project, RunFile, Session, Survey};

/// The pilot has this share of the time, and the modelled players the rest.
const LEARNING_SHARE: f64 = 0.75;
const MOST_PLAYERS: usize = 600;
/// After a stop the players still have this long, so that there are medals to offer.
const PLAYERS_AFTER_STOP: Duration = Duration::from_secs(4);

#[derive(Clone, Copy)]
pub enum Task {
    Learn,
    CheckReplay,
}

#[derive(Clone, Default)]
pub struct Status {
    pub message: String,
    pub run_path: String,
    pub medals: Option<Medals>,
}

pub struct Order {
    pub task: Task,
    pub folder: PathBuf,
    pub godot: PathBuf,
    pub scene: String,
    pub trial: String,
    pub halt: Halt,
}

fn change(status: &Mutex<Status>, act: impl FnOnce(&mut Status)) {
    act(&mut status.lock().unwrap_or_else(PoisonError::into_inner));
}

fn say(status: &Mutex<Status>, message: String) {
    change(status, |status| status.message = message);
}

impl Order {
    pub fn carry_out(&self, status: &Mutex<Status>) {
        say(status, "The game is starting.".to_owned());
        let message = self.work(status).unwrap_or_else(|problem| match problem {
            Problem::Stopped if self.halt.is_stopped() => {
                "It was stopped too soon for a result.".to_owned()
            }
            _ => format!("Nothing came of it, since {problem}."),
        });
        say(status, message);
    }

    fn work(&self, status: &Mutex<Status>) -> Result<String, Problem> {
        let project = Project::open(&self.folder, Some(self.godot.clone()))?;
        let survey = Survey {
            scene: self.scene.clone(),
            trial: self.trial.clone(),
            wants_colliders: true,
            ..Survey::default()
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut session = Session::open(Arc::new(project.clone()), &survey, cores, &self.halt)?;
        let path = RunFile::usual_path(&project, &session);
        let unusable = |cause: String| Problem::BadInput(format!("{}: {cause}", path.display()));
        let file = RunFile::open(path.clone(), &session).map_err(unusable)?;
        let mut learning = Learning::default();
        learning.runs.extend(file.run.clone());
        learning.runs.extend(session.author_ghost());
        match self.task {
            Task::Learn => {
                file.check_writable().map_err(unusable)?;
                self.learn(&mut session, &learning, &file, status)
            }
            Task::CheckReplay => {
                say(status, "The level is being played in several ways.".to_owned());
                Ok(session.check_replay(&learning.runs, &self.halt)?.describe())
            }
        }
    }

    fn learn(
        &self,
        session: &mut Session,
        learning: &Learning,
        file: &RunFile,
        status: &Mutex<Status>,
    ) -> Result<String, Problem> {
        say(status, "The pilot is trying out each action.".to_owned());
        let mut listener = Listener::new(file, status);
        let tell = &mut |news: News| listener.hear(news);
        let halt = self.halt.within(self.halt.left().mul_f64(LEARNING_SHARE));
        let mut learned = session.learn(learning, &halt, tell)?;
        if learned.run.is_none() {
            let failure = learned.describe_failure(session.course());
            return Ok(format!("No way through was found: the pilot {failure}."));
        }

        let halt =
            if self.halt.is_due() { Halt::after(PLAYERS_AFTER_STOP) } else { self.halt.clone() };
        // If the game fails the players, the medals are left to the rule of thumb.
        let crowd =
            session.race_players(&mut learned, MOST_PLAYERS, 1, &halt, tell).unwrap_or_default();
        let mut evidence = Evidence::default();
        evidence.modelled = crowd.weighted_times();
        evidence.fastest = learned.run.as_ref().map(Ghost::time);
        change(status, |status| status.medals = evidence.propose(USUAL_SHARES));

        let mut message = listener.best;
        match listener.saved {
            Ok(()) => {
                change(status, |status| status.run_path = file.path.to_string_lossy().into_owned())
            }
            Err(cause) => message += &format!(" Its run {cause}."),
        }
        let finishes = evidence.modelled.len();
        message += &format!(" {finishes} of {} modelled players finished.", crowd.tries());
        for warning in &learned.warnings {
            message += &format!("\nNote that {warning}.");
        }
        Ok(message)
    }
}

/// Shows a search's progress, and saves each better run.
struct Listener<'a> {
    file: &'a RunFile,
    status: &'a Mutex<Status>,
    began: Instant,
    /// A sentence on what the actions do.
    actions: String,
    /// A sentence on the best run.
    best: String,
    /// What came of the last save.
    saved: Result<(), String>,
}

impl<'a> Listener<'a> {
    fn new(file: &'a RunFile, status: &'a Mutex<Status>) -> Self {
        let began = Instant::now();
        Self { file, status, began, actions: String::new(), best: String::new(), saved: Ok(()) }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Controls(clauses) => {
                self.actions = format!("The actions: {}.", clauses.join("; "));
            }
            News::Progress(progress) => {
                let seconds = self.began.elapsed().as_secs();
                let work = format!("after {} tries in {seconds} s", progress.tries);
                say(self.status, format!("{}, {work}.\n{}", progress.describe(), self.actions));
            }
            News::Players(tries) => {
                let work = format!("Racing modelled players, {tries} so far");
                say(self.status, format!("{}\n{work}.", self.best));
            }
            News::Run(run) => {
                self.best = format!("The pilot's best time is {}.", run.time());
                self.saved = self.file.save(run);
            }
            _ => {}
        }
    }
}
