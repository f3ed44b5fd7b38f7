//! One stay in one level, and what its attempts have done since the last look.

use crate::{Attempt, GameTime, Phase};

/// One trial's stay in a level of a tour. A level that is loaded again makes a new visit.
#[derive(Debug)]
pub struct Visit {
    pub(super) number: u64,
    /// The stages that this level is. A tour may go through a level more than once.
    pub(super) stages: Vec<usize>,
    /// The tour has given the timekeeper a rival, which has to be taken back.
    pub(super) has_rival: bool,
    has_been_live: bool,
    last_look: Look,
}

#[derive(Clone, Copy, Debug, Default)]
struct Look {
    since_arming: GameTime,
    is_live: bool,
    has_started: bool,
    has_finished: bool,
}

/// What has happened since the last look.
#[derive(Clone, Copy, Debug)]
pub(super) struct News {
    /// The level's first attempt has been armed.
    pub has_arrived: bool,
    /// Another attempt has taken the place of the last.
    pub is_new_attempt: bool,
    pub has_started: bool,
    pub has_finished: bool,
}

impl Visit {
    pub(super) fn new(number: u64, stages: Vec<usize>) -> Self {
        Self { number, stages, has_rival: false, has_been_live: false, last_look: Look::default() }
    }

    /// Whether the level is that stage, counted from 0.
    pub fn is_stage(&self, stage: usize) -> bool {
        self.stages.contains(&stage)
    }

    pub(super) fn look_at(&mut self, attempt: &Attempt) -> News {
        let now = Look {
            since_arming: attempt.since_arming(),
            is_live: attempt.phase().is_live(),
            has_started: attempt.has_started(),
            has_finished: attempt.phase() == Phase::Finished,
        };
        let mut before = std::mem::replace(&mut self.last_look, now);
        let is_new_attempt = now.since_arming < before.since_arming
            || (now.is_live && !before.is_live)
            || (before.has_started && !now.has_started);
        if is_new_attempt {
            before = Look::default();
        }
        let has_arrived = now.is_live && !self.has_been_live;
        self.has_been_live |= now.is_live;
        News {
            has_arrived,
            is_new_attempt,
            has_started: now.has_started && !before.has_started,
            has_finished: now.has_finished && !before.has_finished,
        }
    }
}
