//! The times of many tries.

use gatelap::RaceTime;

use super::ability::{Device, Skill};

/// The tries of some players.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// How many tried.
    pub tries: usize,
    /// The times of those who finished, fastest first.
    pub times: Vec<RaceTime>,
    /// How many missed a gate at least once.
    pub missers: usize,
}

impl Field {
    /// A field in which everyone finished.
    pub fn of_times(mut times: Vec<RaceTime>) -> Self {
        times.sort();
        Self { tries: times.len(), times, missers: 0 }
    }

    /// The share of tries, from 0 to 1, that finished in `time` or less.
    pub fn share_within(&self, time: RaceTime) -> f64 {
        let within = self.times.partition_point(|&other| other <= time);
        within as f64 / self.tries.max(1) as f64
    }

    /// The time that this share of tries reached, unless fewer finished.
    pub fn time_for_share(&self, share: f64) -> Option<RaceTime> {
        let count = (share * self.tries as f64).ceil() as usize;
        self.times.get(count.saturating_sub(1)).copied()
    }
}

/// Modelled players of one skill on one device.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// Their skill.
    pub skill: Skill,
    /// Their device.
    pub device: Device,
    /// Their tries.
    pub field: Field,
}
