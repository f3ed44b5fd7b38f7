//! The part of a ghost file for what only some runs need in order to be judged again.

use serde::{Deserialize, Serialize};

use super::stored::Pin;
use crate::attempt::{Travel, Way};
use crate::{GameTime, RaceTime};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Respawned {
    /// The step that took the racer back.
    pub step: u32,
    /// How many gates had been passed.
    pub passed: u32,
}

/// How a gate that the game moves went during one exact step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GateMove {
    pub step: u32,
    pub way: Way,
    pub travel: Travel,
}

/// Which lap of a longer race a ghost is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lap {
    pub index: u32,
    /// The race time at which it began.
    pub offset: GameTime,
}

/// The order of the fields is part of the format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Extras {
    /// Exact steps that passed no gate: respawns, and those that a penalty rests on.
    pub pins: Vec<Pin>,
    pub respawns: Vec<Respawned>,
    pub respawn_penalty: RaceTime,
    pub gate_moves: Vec<GateMove>,
    pub lap: Option<Lap>,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn entries(&self) -> usize {
        self.pins.len() + self.respawns.len() + self.gate_moves.len()
    }

    /// What respawns had added to the clock by the split at that place.
    pub fn penalty_at(&self, place: usize) -> RaceTime {
        let respawns = self.respawns.partition_point(|respawn| respawn.passed as usize <= place);
        self.respawn_penalty.times(respawns)
    }

    pub fn respawns_in(&self, step: u32) -> &[Respawned] {
        let first = self.respawns.partition_point(|respawn| respawn.step < step);
        let end = self.respawns.partition_point(|respawn| respawn.step <= step);
        &self.respawns[first..end]
    }

    pub fn gate_moves_in(&self, step: u32) -> impl Iterator<Item = (Way, Travel)> + '_ {
        let first = self.gate_moves.partition_point(|moved| moved.step < step);
        let moves = self.gate_moves[first..].iter().take_while(move |moved| moved.step == step);
        moves.map(|moved| (moved.way, moved.travel))
    }

    /// `pinned` holds every exact step of the ghost, in order.
    pub fn check(&self, pinned: &[u32]) -> Result<(), &'static str> {
        let is_pinned = |step: u32| pinned.binary_search(&step).is_ok();
        let are_respawns_sound = self.respawns.is_sorted_by_key(|respawn| respawn.step)
            && self.respawns.is_sorted_by_key(|respawn| respawn.passed)
            && self.respawns.iter().all(|respawn| is_pinned(respawn.step))
            && self.respawn_penalty >= RaceTime::ZERO;
        if !are_respawns_sound {
            return Err("its respawns do not fit its steps");
        }
        let is_sound = |moved: &GateMove| {
            is_pinned(moved.step) && moved.travel.from.is_valid() && moved.travel.to.is_valid()
        };
        let is_in_order = self.gate_moves.is_sorted_by_key(|moved| moved.step);
        if !is_in_order || !self.gate_moves.iter().all(is_sound) {
            return Err("its moving gates do not fit its steps");
        }
        if self.lap.is_some_and(|lap| lap.offset < GameTime::ZERO) {
            return Err("its lap begins before its race");
        }
        Ok(())
    }
}
