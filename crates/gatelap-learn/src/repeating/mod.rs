//! Tells whether a level replays exactly, and if not, which node differs first and why.

mod blame;

use std::time::Duration;

use gatelap::RaceTime;
use gatelap::ghost::Ghost;
use gatelap::inputs::Tape;
use gatelap_drive::{Detail, Move, Outcome, Try};

pub use self::blame::{Condition, Difference};
use crate::game::Job;
use crate::{Halt, Learning, Problem, Session};

/// With no run to replay, the pilot has this long to make one.
const LEARNING: Duration = Duration::from_secs(20);
/// This many seconds of it are replayed.
const MOST_SECONDS: u32 = 60;
/// If nothing moves the racer, the level is watched for this many seconds.
const IDLE_SECONDS: u32 = 10;
/// The frames in a second of the other frame rate, for each tick. It is 144 to 60.
const FRAMES_PER_TICK: f64 = 2.4;

const NO_RECORDING: &str = "Players' runs cannot be proved yet, since the trial records no inputs. Switch its \
    record_inputs on, and set its restart_mode to reload the level.";

/// Whether a level replays exactly.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repetition {
    /// How many ticks were compared.
    pub ticks: u32,
    /// The first way in which the racer's run differed. There is none if the level replays exactly.
    pub difference: Option<Difference>,
    /// What did not change this run, and could keep another from being verified.
    pub warnings: Vec<String>,
}

impl Repetition {
    /// What was found, in sentences.
    pub fn describe(&self) -> String {
        let mut text = match &self.difference {
            Some(difference) => {
                format!("The level does not replay exactly. {}", difference.describe())
            }
            None => format!(
                "The level replays exactly. The same inputs gave the same {} ticks in two new \
                 processes, after a reload, at another frame rate, and with other random numbers \
                 at the load.",
                self.ticks
            ),
        };
        for warning in &self.warnings {
            text += &format!("\n{warning}");
        }
        text
    }
}

impl Session {
    /// Plays one run in several ways, and compares every node. The pilot makes a run if none of
    /// `runs` has inputs.
    pub fn check_replay(&mut self, runs: &[Ghost], halt: &Halt) -> Result<Repetition, Problem> {
        let given = runs.iter().find_map(|ghost| self.with_own_actions(&ghost.inputs().ok()?));
        let tape = match given {
            Some(tape) => tape,
            None => self.any_tape(runs, halt)?,
        };
        let mut task = self.replay_of(&tape, Detail::Nodes);
        task.taped_ticks = task.taped_ticks.min(MOST_SECONDS * tape.opening.tick_rate);
        let frame_rate = (f64::from(tape.opening.tick_rate) * FRAMES_PER_TICK) as u32;
        self.pool.is_always_fresh = false;

        // Every process has then played the run once, whichever takes the one that follows.
        let fresh = vec![Job::fresh(task.clone()); self.pool.size().max(2)];
        let fresh: Result<Vec<Outcome>, _> = self.pool.play_all(fresh, halt).into_iter().collect();
        let fresh = fresh?;
        let reloaded = self.pool.play(Job::of(task.clone()), halt)?;
        let faster = Job { frame_rate, ..Job::fresh(task.clone()) };
        let reseeded = Job::fresh(Try { early_seed: task.early_seed + 1, ..task });
        let mut varied = self.pool.play_all(vec![faster, reseeded], halt);
        let faster = varied.remove(0)?;
        let reseeded = varied.remove(0)?;
        let others = [
            (Condition::Again, &fresh[1]),
            (Condition::Reloaded, &reloaded),
            (Condition::FrameRate, &faster),
            (Condition::EarlyRandom, &reseeded),
        ];

        let first = &fresh[0];
        let difference = others
            .iter()
            .find_map(|&(condition, other)| blame::difference(first, other, condition));
        let mut warnings = blame::device_warning(first);
        if !self.level.records_inputs {
            warnings.push(NO_RECORDING.to_owned());
        }
        if difference.is_none() {
            warnings.extend(
                others
                    .iter()
                    .find_map(|&(condition, other)| blame::near_miss(first, other, condition)),
            );
        }
        Ok(Repetition { ticks: first.tape.ticks(), difference, warnings })
    }

    /// The inputs of the pilot's first finish, or of its furthest try, or of doing nothing.
    fn any_tape(&mut self, runs: &[Ghost], halt: &Halt) -> Result<Tape, Problem> {
        let enough = Some(RaceTime::from_millis(i64::MAX));
        let learning = Learning { runs: runs.to_vec(), enough, ..Learning::default() };
        let learned =
            match self.learn(&learning, &halt.within(LEARNING.min(halt.left() / 2)), &mut |_| {}) {
                Ok(learned) => {
                    learned.run.and_then(|run| run.inputs().ok()).or(learned.furthest_tape)
                }
                Err(Problem::NoControls | Problem::Stopped) => None,
                Err(problem) => return Err(problem),
            };
        if let Some(tape) = learned {
            return Ok(tape);
        }
        let idle = Move::hold(Vec::new(), IDLE_SECONDS * self.level.opening.tick_rate);
        Ok(self.pool.play(Job::of(Try { moves: vec![idle], ..self.blank_try() }), halt)?.tape)
    }
}
