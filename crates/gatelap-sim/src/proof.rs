//! Runs that can be proved: the inputs travel with the ghost, and are simulated again.

use std::collections::VecDeque;

use gatelap::ghost::{Attachment, Ghost, Objection, POSITION_ERROR};
use gatelap::{Attempt, Course, Finish, GameTime, Phase};
use serde::{Deserialize, Serialize};

use crate::{Controls, Mover, MoverKind, TICK_RATE, World};

/// The kind of the attachment that holds the inputs.
pub const KIND: &str = "gatelap-sim";
/// The version of the simulation. Runs from another still play as ghosts, and cannot be proved.
pub const VERSION: u32 = 1;
/// A [`Log`] remembers this many ticks: twenty minutes.
const REMEMBERED: usize = 20 * 60 * TICK_RATE as usize;

/// A running hash of exact bits. It notices accidents and edits; it is no signature.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn add(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = mixed ^ mixed >> 32;
    }

    pub fn add_all(&mut self, values: impl IntoIterator<Item = f64>) {
        values.into_iter().for_each(|value| self.add(value.to_bits()));
    }

    pub fn value(self) -> u64 {
        self.0
    }

    /// Takes in one tick, and returns the byte that stands for the run so far.
    fn tick(&mut self, controls: Controls, after: &Mover) -> u8 {
        columns(controls).into_iter().for_each(|value| self.add(value as u64));
        after.digest(self);
        self.0 as u8
    }
}

fn columns(Controls { stick, aim, buttons }: Controls) -> [i16; 6] {
    [stick[0].into(), stick[1].into(), aim[0], aim[1], aim[2], buttons.into()]
}

/// What the attachment holds. The order of the fields is part of the format.
#[derive(Serialize, Deserialize)]
struct Stored {
    world: u64,
    first: Mover,
    /// For each control, its change at each tick.
    changes: [Vec<i16>; 6],
    /// A byte of the digest after each tick, to say where a run parts.
    checks: Vec<u8>,
    digest: u64,
}

/// The inputs of a run, taken out of a ghost.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    world: u64,
    /// The mover just before the clock started.
    pub first: Mover,
    /// The controls at each tick.
    pub controls: Vec<Controls>,
    checks: Vec<u8>,
    digest: u64,
}

impl Inputs {
    /// Reads the inputs that a ghost carries.
    pub fn of(ghost: &Ghost) -> Result<Self, Doubt> {
        let attachment = ghost.attachment().filter(|it| it.kind == KIND).ok_or(Doubt::NoInputs)?;
        if attachment.version != VERSION {
            return Err(Doubt::OtherVersion(attachment.version));
        }
        let Stored { world, first, changes, checks, digest } =
            postcard::from_bytes(&attachment.bytes).map_err(|_| Doubt::Unreadable)?;
        if checks.len() != ghost.steps() || changes.iter().any(|it| it.len() != checks.len()) {
            return Err(Doubt::Unreadable);
        }
        let mut held = [0i16; 6];
        let controls = (0..checks.len()).map(|tick| {
            held = std::array::from_fn(|column| held[column].wrapping_add(changes[column][tick]));
            let [x, y, aim @ .., buttons] = held;
            Controls { stick: [x as i8, y as i8], aim, buttons: buttons as u8 }
        });
        Ok(Self { world, first, controls: controls.collect(), checks, digest })
    }

    /// The inputs as a ghost's attachment.
    pub fn attachment(&self) -> Attachment {
        let changes = std::array::from_fn(|column| {
            let values = self.controls.iter().map(|&controls| columns(controls)[column]);
            values
                .scan(0, |held, value| Some(value.wrapping_sub(std::mem::replace(held, value))))
                .collect()
        });
        let (world, first, checks, digest) =
            (self.world, self.first, self.checks.clone(), self.digest);
        let bytes = postcard::to_allocvec(&Stored { world, first, changes, checks, digest });
        Attachment {
            kind: KIND.to_owned(),
            version: VERSION,
            bytes: bytes.expect("plain data always serialises"),
        }
    }
}

/// Follows a mover, so that the inputs of its latest ticks can be had when a run turns out to finish.
/// Begin a new log whenever the mover is changed other than by a step.
#[derive(Clone, Debug)]
pub struct Log {
    /// The mover before the oldest tick.
    first: Mover,
    ticks: VecDeque<(Controls, Mover)>,
}

impl Log {
    /// Begins with the mover as it is.
    pub fn new(first: Mover) -> Self {
        Self { first, ticks: VecDeque::new() }
    }

    /// Notes one tick: its controls, and the mover after it.
    pub fn push(&mut self, controls: Controls, after: &Mover) {
        if self.ticks.len() == REMEMBERED {
            self.first = self.ticks.pop_front().map_or(self.first, |(_, mover)| mover);
        }
        self.ticks.push_back((controls, *after));
    }

    /// The proof of the latest `ticks`, if the log goes back that far.
    pub fn attachment(&self, ticks: usize, world: &World) -> Option<Attachment> {
        let before = self.ticks.len().checked_sub(ticks)?;
        let first = before.checked_sub(1).map_or(self.first, |index| self.ticks[index].1);
        let mut digest = Digest::default();
        let tick =
            |(controls, after): &(Controls, Mover)| (*controls, digest.tick(*controls, after));
        let (controls, checks) = self.ticks.range(before..).map(tick).unzip();
        Some(
            Inputs { world: world.hash(), first, controls, checks, digest: digest.value() }
                .attachment(),
        )
    }
}

/// Why a run is not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// Its claim fails even as poses.
    #[error(transparent)]
    Objection(#[from] Objection),
    /// It was not made with a built-in mover.
    #[error("the run holds no inputs")]
    NoInputs,
    /// It was made with another version of the movers.
    #[error("the run is from version {0} of the simulation, and this is version {VERSION}")]
    OtherVersion(u32),
    /// It was run on other ground.
    #[error("the run is from another terrain")]
    OtherTerrain,
    /// It was made with another mover than the course is for.
    #[error("the run is by a {0}, which the course is not for")]
    OtherMover(MoverKind),
    /// Its inputs are damaged.
    #[error("the run's inputs cannot be read")]
    Unreadable,
    /// No play leads to its first state.
    #[error("the run begins in a state that the mover cannot reach, or away from the start line")]
    ImpossibleStart,
    /// Its inputs do not give the run that it holds.
    #[error("the simulation parts from the run at tick {0}")]
    Parts(usize),
}

impl Doubt {
    /// The doubt in `snake_case`, as result lines give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Objection(objection) => objection.name(),
            Self::NoInputs => "no_inputs",
            Self::OtherVersion(_) => "other_version",
            Self::OtherTerrain => "other_terrain",
            Self::OtherMover(_) => "other_mover",
            Self::Unreadable => "unreadable_inputs",
            Self::ImpossibleStart => "impossible_start",
            Self::Parts(_) => "parted",
        }
    }
}

/// Simulates a run again from its inputs, and confirms its poses, splits and time. Ticks count from 1.
pub fn verify(
    ghost: &Ghost,
    course: &Course,
    kind: MoverKind,
    world: &World,
) -> Result<Finish, Doubt> {
    let claimed = ghost.judge(course)?;
    let inputs = Inputs::of(ghost)?;
    let (mut mover, rules) = (inputs.first, course.rules());
    if inputs.world != world.hash() {
        return Err(Doubt::OtherTerrain);
    } else if mover.kind() != kind {
        return Err(Doubt::OtherMover(mover.kind()));
    }
    let line = rules.countdown.map(|_| crate::lap::on_the_line(kind, course, world).position());
    let is_on_the_line = line
        .is_none_or(|line| line.distance(mover.position()) <= rules.false_start_distance + 0.01);
    if !mover.is_plausible(world) || !is_on_the_line {
        return Err(Doubt::ImpossibleStart);
    }
    let (mut attempt, mut digest) = (Attempt::new(course.clone()), Digest::default());
    attempt.arm_late(mover.racer(rules.mount.mount()), GameTime::ZERO - ghost.clock_after(0));
    for (tick, (&controls, &check)) in (1..).zip(inputs.controls.iter().zip(&inputs.checks)) {
        mover.step(controls, world);
        let is_live = attempt.phase().is_live();
        attempt.step(GameTime::tick(TICK_RATE), mover.racer(rules.mount.mount()));
        let pose = ghost.pose_at(ghost.clock_after(tick).seconds());
        let follows = pose.position.distance(mover.position()) <= POSITION_ERROR;
        if digest.tick(controls, &mover) != check || !follows || !is_live {
            return Err(Doubt::Parts(tick));
        }
    }
    if digest.value() != inputs.digest || attempt.phase() != Phase::Finished {
        return Err(Doubt::Parts(inputs.controls.len()));
    }
    ghost.confirm(&attempt)?;
    Ok(claimed)
}
