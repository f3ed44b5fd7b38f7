//! Proves a run by playing its inputs in the real game.

use std::fmt;

use gatelap::ghost::{Ghost, POSITION_ERROR};
use gatelap::inputs::{Input, Tape, TapeError};
use gatelap::{Finish, RaceTime};
use gatelap_drive::{Ending, Outcome};

use crate::{Halt, Problem, Session};

/// Why a run is not proved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Doubt {
    /// It holds no inputs that can be read.
    NoInputs(TapeError),
    /// It is of another course, or of this one before its gates or rules changed.
    OtherCourse,
    /// It is of a category that the scene does not set up.
    OtherCategory {
        /// The run's.
        claimed: String,
        /// The scene's.
        real: String,
    },
    /// It was made with another number of physics ticks in a second.
    OtherTickRate {
        /// The run's.
        claimed: u32,
        /// The game's.
        real: u32,
    },
    /// It presses an action with this name, which the game does not list.
    UnlistedAction(String),
    /// The replay differs from the recording.
    Differs {
        /// The first tick that does, counted from 0 at the load of the level.
        tick: u32,
        /// The trial's clock at that tick.
        clock: RaceTime,
        /// Why that may be, as sentences.
        hints: Vec<String>,
    },
    /// The inputs replay exactly, and do not end in a finish.
    Unfinished,
    /// The inputs replay exactly, and give another time or other splits.
    WrongTime {
        /// The run's.
        claimed: RaceTime,
        /// The replay's.
        real: RaceTime,
    },
    /// The inputs and the time are true, and the ghost shows something else.
    WrongPoses,
}

impl Doubt {
    /// Its name in a result line.
    pub fn name(&self) -> &'static str {
        match self {
            Self::NoInputs(TapeError::Missing) => "no_inputs",
            Self::NoInputs(_) => "bad_inputs",
            Self::OtherCourse => "other_course",
            Self::OtherCategory { .. } => "other_category",
            Self::OtherTickRate { .. } => "other_tick_rate",
            Self::UnlistedAction(_) => "unlisted_action",
            Self::Differs { .. } => "diverged",
            Self::Unfinished => "unfinished",
            Self::WrongTime { .. } => "wrong_time",
            Self::WrongPoses => "wrong_poses",
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoInputs(TapeError::Missing) => write!(
                out,
                "the run holds no input actions. A trial records them if its record_inputs is on \
                 and its restart_mode is 1"
            ),
            Self::NoInputs(error) => error.fmt(out),
            Self::OtherCourse => {
                write!(
                    out,
                    "the run is of another course, or the gates or rules have changed since"
                )
            }
            Self::OtherCategory { claimed, real } => write!(
                out,
                "the run's category is {claimed:?} and the scene's is {real:?}; give a scene that \
                 sets that category up"
            ),
            Self::OtherTickRate { claimed, real } => {
                write!(out, "the run has {claimed} physics ticks a second, and the game has {real}")
            }
            Self::UnlistedAction(name) => {
                write!(out, "the run presses the action {name:?}, which the game does not list")
            }
            Self::Differs { tick, clock, .. } => {
                write!(out, "the replay first differs at tick {tick}, with the clock at {clock}")
            }
            Self::Unfinished => write!(out, "its inputs do not end in a finish"),
            Self::WrongTime { claimed, real } if claimed == real => {
                write!(out, "its inputs give its time, but other splits or marks than it claims")
            }
            Self::WrongTime { claimed, real } => {
                write!(out, "it claims {claimed}, and its inputs give {real}")
            }
            Self::WrongPoses => write!(out, "its ghost does not go where its inputs do"),
        }
    }
}

impl Session {
    /// Plays a run's inputs in a fresh process. It gives the finish if they bear out all that the run claims.
    pub fn verify(&mut self, ghost: &Ghost, halt: &Halt) -> Result<Result<Finish, Doubt>, Problem> {
        let tape = match self.screen(ghost) {
            Ok(tape) => tape,
            Err(doubt) => return Ok(Err(doubt)),
        };
        let replay = self.replay(&tape, halt)?;
        Ok(self.compare(ghost, &tape, &replay))
    }

    /// The checks that need no replay.
    fn screen(&self, ghost: &Ghost) -> Result<Tape, Doubt> {
        let tape = ghost.inputs().map_err(Doubt::NoInputs)?;
        let opening = &self.level.opening;
        if ghost.fingerprint() != self.course().fingerprint()
            || ghost.course_id() != self.course().id()
        {
            return Err(Doubt::OtherCourse);
        }
        if ghost.category() != self.level.category {
            let (claimed, real) = (ghost.category().to_owned(), self.level.category.clone());
            return Err(Doubt::OtherCategory { claimed, real });
        }
        if tape.opening.tick_rate != opening.tick_rate {
            return Err(Doubt::OtherTickRate {
                claimed: tape.opening.tick_rate,
                real: opening.tick_rate,
            });
        }
        match self.unlisted_action(&tape) {
            Some(name) => Err(Doubt::UnlistedAction(name.to_owned())),
            None => Ok(tape),
        }
    }

    fn unlisted_action<'a>(&self, tape: &'a Tape) -> Option<&'a str> {
        let mut names = tape.entries.iter().filter_map(|entry| match entry.input {
            Input::Action(action, _) | Input::Press(action) => {
                Some(&tape.opening.actions[usize::from(action)])
            }
            _ => None,
        });
        names.find(|name| !self.level.opening.actions.contains(name)).map(String::as_str)
    }

    /// The same inputs, with the actions numbered as the game now lists them. Its checks no longer hold.
    pub(crate) fn with_own_actions(&self, tape: &Tape) -> Option<Tape> {
        let own = &self.level.opening.actions;
        let mut renamed = tape.clone();
        renamed.opening.actions = own.clone();
        for entry in &mut renamed.entries {
            if let Input::Action(action, _) | Input::Press(action) = &mut entry.input {
                let name = &tape.opening.actions[usize::from(*action)];
                *action = own.iter().position(|it| it == name)? as u8;
            }
        }
        (tape.opening.tick_rate == self.level.opening.tick_rate).then_some(renamed)
    }

    fn compare(&self, ghost: &Ghost, tape: &Tape, replay: &Outcome) -> Result<Finish, Doubt> {
        if let Some(tick) = tape.first_difference(&replay.tape) {
            let sample = replay.samples.get(tick as usize).or(replay.samples.last());
            let clock = RaceTime::from_seconds(sample.map_or(0.0, |sample| sample.clock));
            return Err(Doubt::Differs { tick, clock, hints: hints(tape, replay) });
        }
        let real = Ghost::from_bytes(&replay.ghost).map_err(|_| Doubt::Unfinished)?;
        if real.splits() != ghost.splits() || real.marks() != ghost.marks() || ghost.lap().is_some()
        {
            return Err(Doubt::WrongTime { claimed: ghost.time(), real: real.time() });
        }
        let is_alike = |step: usize| {
            let seconds = real.clock_after(step).seconds();
            real.pose_at(seconds).position.distance(ghost.pose_at(seconds).position)
                <= 2.0 * POSITION_ERROR
        };
        if real.steps() != ghost.steps() || !(0..=real.steps()).all(is_alike) {
            return Err(Doubt::WrongPoses);
        }
        real.judge(self.course()).map_err(|_| Doubt::OtherCourse)
    }
}

/// The innocent reasons for which a replay could differ.
fn hints(tape: &Tape, replay: &Outcome) -> Vec<String> {
    let mut hints = Vec::new();
    if matches!(replay.ending, Ending::LeftLevel | Ending::Paused) {
        hints.push(format!("In the replay, {}.", replay.ending.describe()));
    }
    if replay.is_moved_in_frames {
        hints.push(
            "The racer moves in _process(), so a run that was played at another frame rate cannot be \
             replayed. Move it in _physics_process()."
                .to_owned(),
        );
    }
    if tape.has_captured_mouse() {
        hints.push(
            "The run uses a captured mouse, and a game with no window cannot capture it. If the game \
             checks Input.mouse_mode, verify with --window."
                .to_owned(),
        );
    }
    let (recorded, replayed) = (&tape.opening.platform, &replay.tape.opening.platform);
    if recorded != replayed {
        hints.push(format!("The run says that it was made on {recorded}, and this is {replayed}."));
    }
    hints
}
