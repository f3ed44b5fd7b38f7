//! One trial of one game, ready to be played.

use std::sync::Arc;

use gatelap::ghost::Ghost;
use gatelap::inputs::Tape;
use gatelap::{Course, course_file};
use gatelap_drive::{Detail, Level, Outcome, Reply, Request, Survey, Try};

use crate::game::{Job, Launcher, Pool};
use crate::{Halt, Problem};

/// The frame rate to start a game with, until it has said how fast its physics runs.
const USUAL_RATE: u32 = 60;

/// How well a level repeats itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repeatability {
    /// The same inputs give the same run after each reload.
    Exact,
    /// They do so only in a fresh process.
    FreshOnly,
    /// They do not.
    Never,
}

/// One trial of one game, and the processes that run it. Dropping it ends them.
pub struct Session {
    pub(crate) pool: Pool,
    pub(crate) level: Arc<Level>,
    course: Course,
    pub(crate) repeatability: Repeatability,
}

impl Session {
    /// Starts the game and looks at its level. It runs up to `jobs` copies of the game at once.
    pub fn open(
        launcher: Arc<dyn Launcher>,
        survey: &Survey,
        jobs: usize,
        halt: &Halt,
    ) -> Result<Self, Problem> {
        let mut pool = Pool::new(&launcher, jobs);
        let mut look = |frame_rate: u32| {
            let job = Job { request: Request::Survey(survey.clone()), frame_rate, is_fresh: false };
            match pool.ask_all(vec![job], halt).remove(0)? {
                Reply::Level(level) => Ok(*level),
                Reply::Refusal(cause) => Err(Problem::BadInput(cause)),
                _ => Err(Problem::BadInput("the game did not answer as the addon does".to_owned())),
            }
        };
        let level = look(USUAL_RATE)?;
        let file = course_file::read(level.course.as_bytes()).map_err(|error| {
            Problem::BadInput(format!("the trial's course cannot be read: {error}"))
        })?;
        let level = Arc::new(level);
        Ok(Self { pool, level, course: file.course, repeatability: Repeatability::Exact })
    }

    /// The level, as the game described it.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The trial's course.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The run in the trial's `author_ghost`.
    pub fn author_ghost(&self) -> Option<Ghost> {
        Ghost::from_bytes(&self.level.author_ghost).ok()
    }

    /// How many tries have been played, and how many seconds of the game's time they took.
    pub fn work_done(&self) -> (u64, f64) {
        (self.pool.tries, self.pool.ticks as f64 / f64::from(self.level.opening.tick_rate))
    }

    /// A try that does nothing.
    pub(crate) fn blank_try(&self) -> Try {
        Try {
            scene: self.level.scene.clone(),
            trial: self.level.trial,
            opening: self.level.opening.clone(),
            max_ticks: gatelap::inputs::MAX_TICKS,
            ..Try::default()
        }
    }

    /// A try that plays a whole tape.
    pub(crate) fn replay_of(&self, tape: &Tape, detail: Detail) -> Try {
        Try {
            opening: tape.opening.clone(),
            entries: tape.entries.clone(),
            taped_ticks: tape.ticks(),
            is_replay: true,
            detail,
            ..self.blank_try()
        }
    }

    /// Plays a tape in a process that has loaded no level before.
    pub(crate) fn replay(&mut self, tape: &Tape, halt: &Halt) -> Result<Outcome, Problem> {
        self.pool.play(Job::fresh(self.replay_of(tape, Detail::Ghost)), halt)
    }

    /// The ghost file of a finish, if a fresh process makes the same finish of its tape.
    pub(crate) fn repeat_finish(
        &mut self,
        tape: &Tape,
        millis: i64,
        halt: &Halt,
    ) -> Result<Option<Vec<u8>>, Problem> {
        let replay = self.replay(tape, halt)?;
        let is_same = replay.tape.digest == tape.digest && replay.millis == Some(millis);
        Ok(is_same.then_some(replay.ghost))
    }

    /// Call it when a tape has not repeated itself, to find out whether a fresh process cures that.
    pub(crate) fn distrust(&mut self, tape: &Tape, halt: &Halt) -> Result<(), Problem> {
        let job = Job::fresh(self.replay_of(tape, Detail::Samples));
        let mut outcomes = self.pool.play_all(vec![job.clone(), job], halt);
        let is_cured = outcomes.remove(0)?.tape.digest == outcomes.remove(0)?.tape.digest;
        let is_worth_it = is_cured && self.repeatability == Repeatability::Exact;
        self.repeatability =
            if is_worth_it { Repeatability::FreshOnly } else { Repeatability::Never };
        self.pool.is_always_fresh = is_worth_it;
        Ok(())
    }
}
