//! What an attempt is told about the racer, and what it tells back.

use std::fmt;

use glam::DVec3;

use super::{Marks, PracticeReason};
use crate::{Medal, RaceTime};

/// The racer at the end of a step. A bare position converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Racer<'a> {
    /// Where it is, in the course's space.
    pub position: DVec3,
    /// What it rides, if anything.
    pub mount: Option<&'a str>,
    /// Metres above the ground.
    pub height: f64,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Whether it meets the game's own conditions. While it does not, no gate counts.
    pub eligible: bool,
}

impl From<DVec3> for Racer<'_> {
    #[inline]
    fn from(position: DVec3) -> Self {
        Self { position, mount: None, height: 0.0, grounded: false, eligible: true }
    }
}

impl<'a> Racer<'a> {
    /// The same racer on that mount, or on foot.
    #[must_use]
    pub fn riding(self, mount: Option<&'a str>) -> Self {
        Self { mount, ..self }
    }

    /// The same racer that many metres above the ground.
    #[must_use]
    pub fn at_height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// The same racer standing on something, or not.
    #[must_use]
    pub fn on_ground(self, grounded: bool) -> Self {
        Self { grounded, ..self }
    }

    /// The same racer meeting the game's own conditions, or not.
    #[must_use]
    pub fn eligible(self, eligible: bool) -> Self {
        Self { eligible, ..self }
    }
}

/// Where an attempt has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Not armed yet.
    Idle,
    /// Waiting for the racer to pass the first gate.
    Armed,
    /// Counting down to the start.
    Countdown,
    /// The clock is running.
    Racing,
    /// Every gate was passed.
    Finished,
    /// Over, without a finish.
    Ended(EndReason),
}

impl Phase {
    /// Whether steps still matter: armed, counting down or racing.
    #[inline]
    pub fn is_live(self) -> bool {
        matches!(self, Self::Armed | Self::Countdown | Self::Racing)
    }

    /// Whether the attempt is counting down or racing.
    #[inline]
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Countdown | Self::Racing)
    }

    /// `idle`, `armed`, `countdown`, `racing`, `finished` or `ended`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Armed => "armed",
            Self::Countdown => "countdown",
            Self::Racing => "racing",
            Self::Finished => "finished",
            Self::Ended(_) => "ended",
        }
    }
}

/// Why an attempt ended without a finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EndReason {
    /// The game or the player called it off.
    Cancelled,
    /// A new attempt took its place.
    Restarted,
    /// The clock ran past the limit.
    TimeLimit,
    /// The racer moved too far during the countdown.
    FalseStart,
    /// The racer left the mount that the course needs.
    Dismounted,
    /// The racer rode something in a race on foot.
    Mounted,
    /// The racer touched down in a race that is flown.
    Landed,
    /// The racer's position was not a number.
    InvalidPosition,
    /// The racer no longer exists.
    RacerLost,
    /// The course changed under the racer.
    CourseChanged,
}

impl EndReason {
    /// The reason in `snake_case`, as signals, saves and result lines give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cancelled => "cancelled",
            Self::Restarted => "restarted",
            Self::TimeLimit => "time_limit",
            Self::FalseStart => "false_start",
            Self::Dismounted => "dismounted",
            Self::Mounted => "mounted",
            Self::Landed => "landed",
            Self::InvalidPosition => "invalid_position",
            Self::RacerLost => "racer_lost",
            Self::CourseChanged => "course_changed",
        }
    }
}

impl fmt::Display for EndReason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The countdown shows a new number.
    #[non_exhaustive]
    Countdown {
        /// Whole seconds to go, rounded up.
        seconds_left: u32,
    },
    /// The clock started.
    Started,
    /// The gate that was due has been passed.
    #[non_exhaustive]
    GatePassed {
        /// The gate, counted from 0 on each lap.
        index: usize,
        /// 0 for the gate itself, and from 1 for its alternatives.
        via: usize,
        /// The clock at the crossing.
        split: RaceTime,
    },
    /// The racer went by a gate. It is still to be passed, unless a [`Penalty`](Self::Penalty) follows.
    #[non_exhaustive]
    GateMissed {
        /// The gate, counted from 0 on each lap.
        index: usize,
    },
    /// The racer has gone on without a missed gate, at a price.
    #[non_exhaustive]
    Penalty {
        /// The gate, counted from 0 on each lap.
        index: usize,
        /// What was added to the clock.
        time: RaceTime,
    },
    /// A gate moved the time limit back.
    #[non_exhaustive]
    TimeExtended {
        /// The gate, counted from 0 on each lap.
        index: usize,
        /// What was added to the limit.
        time: RaceTime,
    },
    /// A lap of a circuit is complete.
    #[non_exhaustive]
    LapCompleted {
        /// The lap, counted from 0.
        lap: usize,
        /// The time of that lap alone.
        time: RaceTime,
    },
    /// The last gate was passed; [`Attempt::finish`](crate::Attempt::finish) has the result.
    Finished,
    /// The attempt is over without a finish.
    Ended(EndReason),
}

/// The gate that one split belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Pass {
    /// The gate, counted from 0 on each lap.
    pub index: usize,
    /// 0 for the gate itself, and from 1 for its alternatives.
    pub via: usize,
    /// The gate was missed, and skipped for a penalty.
    pub is_skipped: bool,
}

/// The result of a finished attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// The clock at the last gate.
    pub time: RaceTime,
    /// The clock at each gate passed.
    pub splits: Vec<RaceTime>,
    /// The gate of each split.
    pub passes: Vec<Pass>,
    /// How many times the racer respawned.
    pub respawns: usize,
    /// The time of each lap. They add up to `time`.
    pub laps: Vec<RaceTime>,
    /// The part of `time` that missed gates and respawns added.
    pub penalty: RaceTime,
    /// The part of `time` that the game added. It is negative if the game took more than it added.
    pub added_time: RaceTime,
    /// How many of the gates the game passed, in place of the racer.
    pub scripted_passes: usize,
    /// The game passed a gate or changed the clock, so the racer's path alone does not give this time.
    pub is_scripted: bool,
    /// The medal earned. A run that does not count earns none.
    pub medal: Option<Medal>,
    /// What set the run apart.
    pub marks: Marks,
    /// Whether the run may set a record.
    pub counts: bool,
    /// Why it may not.
    pub practice_reason: Option<PracticeReason>,
}

impl Finish {
    /// `finished` for a run that counts, and otherwise why not: `practice` or `time_scaled`.
    pub fn outcome(&self) -> &'static str {
        match self.counts {
            true => "finished",
            false if self.marks.practice() => "practice",
            false => "time_scaled",
        }
    }
}
