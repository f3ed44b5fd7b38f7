//! What a search asks of a game, and what the game answers.

use gatelap::inputs::{Entry, Opening, Tape};
use glam::{DAffine3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

use crate::colliders::Collider;
use crate::{Controls, Plan, Player};

/// A 2D game is measured at this many pixels to a metre.
pub const PIXELS_PER_METRE: f64 = 50.0;

/// The actions that are held, by their index, each with its strength.
pub type Pad = Vec<(u8, f32)>;

/// A message to the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Load a level, and describe it.
    Survey(Survey),
    /// Load the level, and play it.
    Try(Box<Try>),
}

/// A message from the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The game has begun this many frames. It comes from a thread, so a hung game sends it too.
    Alive(u64),
    /// The answer to a survey.
    Level(Box<Level>),
    /// The answer to a try.
    Outcome(Box<Outcome>),
    /// Why the request cannot be served.
    Refusal(String),
}

/// Which level to describe.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// The scene's path. If it is empty, it is the main scene.
    pub scene: String,
    /// The name, path or course id of the trial. If it is empty, the game chooses.
    pub trial: String,
    /// The id of the course to prefer, if `trial` is empty.
    pub course_id: String,
    /// Whether to list the colliders.
    pub wants_colliders: bool,
}

/// A level with a trial. Lengths are in metres, in the world's space, and 2D is seen from above.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    /// The scene's path.
    pub scene: String,
    /// How many trials enter the game before this one.
    pub trial: usize,
    /// The trial's path in the scene.
    pub trial_path: String,
    /// The course, as a course file.
    pub course: String,
    /// From the course's space to the world's.
    pub to_world: DAffine3,
    /// The category of its records.
    pub category: String,
    /// The trial's author ghost as a file, or nothing.
    pub author_ghost: Vec<u8>,
    /// How a run of it begins.
    pub opening: Opening,
    /// Whether the trial puts inputs into its players' ghosts.
    pub records_inputs: bool,
    /// Whether the game is 2D.
    pub is_flat: bool,
    /// The racer's front, within its own rotation.
    pub nose: DVec3,
    /// The racer's size, within its own rotation.
    pub size: DVec3,
    /// What the racer can hit.
    pub colliders: Vec<Collider>,
}

/// Something to do for a while, with no line to follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// For how many ticks.
    pub ticks: u32,
    /// The actions to hold.
    pub pad: Pad,
    /// A direction to head in as well, in the pilot's view.
    pub heading: Option<DVec3>,
}

impl Move {
    /// Holds those actions.
    pub fn hold(pad: Pad, ticks: u32) -> Self {
        Self { ticks, pad, heading: None }
    }
}

/// How much a try reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// The racer's samples and the inputs.
    #[default]
    Samples,
    /// The ghost too.
    Ghost,
    /// The state of every node after each tick too.
    Nodes,
}

/// One try, from a fresh level. It plays the entries, then the moves, and then the plan.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Try {
    /// The scene's path.
    pub scene: String,
    /// As [`Level::trial`].
    pub trial: usize,
    /// How it begins.
    pub opening: Opening,
    /// The seed of what the level draws before its trial enters the tree, which no tape holds.
    pub early_seed: u32,
    /// The inputs of its first ticks.
    pub entries: Vec<Entry>,
    /// How many ticks the entries cover.
    pub taped_ticks: u32,
    /// What follows them.
    pub moves: Vec<Move>,
    /// What follows the moves.
    pub plan: Option<Plan>,
    /// How the racer is driven. A plan and a heading need them.
    pub controls: Option<Controls>,
    /// Who follows the plan, if not the pilot.
    pub player: Option<Player>,
    /// Whether it goes on through finishes and restarts, as a player's run may have.
    pub is_replay: bool,
    /// The most ticks that it may take.
    pub max_ticks: u32,
    /// The clock by which it has to reach each of the plan's first knots.
    pub clock_limits: Vec<f64>,
    /// How often the racer may back off or jump when it is stuck.
    pub rescues: u32,
    /// How much to report.
    pub detail: Detail,
}

/// Why a try ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The racer finished.
    Finished,
    /// There was nothing more to play.
    PlayedOut,
    /// It used up its ticks.
    TooSlow,
    /// The racer got no further.
    Stuck,
    /// The racer fell below its line.
    Fell,
    /// The racer went by a gate.
    MissedGate,
    /// The trial ended the attempt, for the reason with this name.
    Cancelled(String),
    /// The game reloaded or left its level.
    LeftLevel,
    /// The game stayed paused.
    Paused,
}

impl Ending {
    /// What happened, as a clause.
    pub fn describe(&self) -> String {
        let text = match self {
            Self::Finished => "the racer finished",
            Self::PlayedOut => "the inputs came to an end",
            Self::TooSlow => "the racer took too long",
            Self::Stuck => "the racer got stuck",
            Self::Fell => "the racer fell",
            Self::MissedGate => "the racer missed the gate",
            Self::Cancelled(reason) => return format!("the trial ended the attempt ({reason})"),
            Self::LeftLevel => "the game reloaded or left its level",
            Self::Paused => "the game stayed paused",
        };
        text.to_owned()
    }
}

/// The racer after one tick, in the world's space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Where it is.
    pub position: DVec3,
    /// How it is turned.
    pub rotation: DQuat,
    /// How far the camera is turned about the vertical, in radians.
    pub camera_yaw: f64,
    /// How many gates it has passed.
    pub passed: u32,
    /// The trial's clock, in seconds.
    pub clock: f64,
    /// How far along the plan it is, in knots.
    pub place: f64,
}

/// A hash of one part of a node after some tick, given whenever it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeState {
    /// The node's path.
    pub node: String,
    /// The name of a script variable. It is empty for the node's transform.
    pub variable: String,
    /// The node's class.
    pub class: String,
    /// Whether it is part of the racer.
    pub is_racer: bool,
    /// Whether it is a body or an area.
    pub is_physical: bool,
    /// What in it could differ between runs, such as `process` or `clock`.
    pub signs: Vec<String>,
    /// Each tick at which it changed, with the new hash.
    pub changes: Vec<(u32, u32)>,
}

/// What came of a try.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// Why it ended.
    pub ending: Ending,
    /// The inputs that the game was given.
    pub tape: Tape,
    /// The racer after each tick.
    pub samples: Vec<Sample>,
    /// The time in milliseconds, if the last tick finished a run that counts.
    pub millis: Option<i64>,
    /// The furthest place along the plan at which the racer was safe.
    pub reach: f64,
    /// How often the racer was stuck, and backed off or jumped.
    pub rescues: u32,
    /// The ghost of a finish in the last tick as a file, or nothing.
    pub ghost: Vec<u8>,
    /// Whether the game moves the racer in frames, and not in physics ticks.
    pub is_moved_in_frames: bool,
    /// With [`Detail::Nodes`], every node's history.
    pub nodes: Vec<NodeState>,
}
