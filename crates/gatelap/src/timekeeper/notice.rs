//! What a timekeeper tells the game.

use std::sync::Arc;

use crate::ghost::Ghost;
use crate::records::Entry;
use crate::splits::SplitRow;
use crate::{EndReason, Event, Finish, GameTime, RaceTime};

/// Something that has happened. Take them in order with
/// [`next_notice`](super::Timekeeper::next_notice).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The course has been set, whether or not it is the same one.
    CourseChanged,
    /// A clean attempt has begun.
    Armed,
    /// An event in the course of an attempt. Its end comes as one of the notices below.
    Event(Event),
    /// The racer has begun to go the wrong way, or has stopped.
    WrongWay(bool),
    /// The lap just completed is the best so far on a course of several laps.
    #[non_exhaustive]
    BestLap {
        /// Its time.
        time: RaceTime,
    },
    /// The racer has been sent back to the last gate.
    #[non_exhaustive]
    Respawned {
        /// What that added to the clock.
        penalty: RaceTime,
    },
    /// The game has added time to the clock.
    #[non_exhaustive]
    TimeAdded {
        /// How much. It is negative if time was taken.
        time: GameTime,
    },
    /// The last gate has been passed, and the records are up to date.
    Finished(Arc<FinishedRun>),
    /// The attempt is over without a finish.
    Ended(Ending),
}

/// How an attempt ended without a finish.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Why.
    pub reason: EndReason,
    /// The reason's name, or the game's own name for it.
    pub name: String,
    /// The clock at the end.
    pub time: RaceTime,
    /// How many gates had been passed.
    pub gates: usize,
}

/// A finished run, and how it compares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FinishedRun {
    /// Its time, splits and medal.
    pub finish: Finish,
    /// What it changed in the records.
    pub entry: Entry,
    /// One of its laps is the best so far. On a course of one lap, that is a record.
    pub is_best_lap: bool,
    /// Its splits against the rival's.
    pub split_table: Vec<SplitRow>,
    /// Its gap to the rival along the course, as [`Pacer::chart`](crate::splits::Pacer::chart) gives it.
    /// It is empty without a rival or without a ghost.
    pub gap_chart: Vec<(f64, f64)>,
    /// Its ghost, if one was recorded.
    pub ghost: Option<Ghost>,
}
