//! What a calibration finds.

use gatelap::ghost::Ghost;
use gatelap::{Course, Medal, Medals, RaceTime, proposal};
use gatelap_lab::lap::Lap;
use gatelap_lab::player::{Device, Skill};

/// What to say wherever the figures for modelled players are shown.
pub const CAVEAT: &str = "Modelled players are a model, fitted to no real person. Hold it against real runs before you trust it.";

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

/// What a calibration found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibration {
    /// The plain autopilot's lap.
    pub plain: Lap,
    /// Its run, if it finished.
    pub plain_run: Option<Ghost>,
    /// The run on the optimised line, if any line finishes.
    pub author: Option<Ghost>,
    /// The modelled players.
    pub groups: Vec<Group>,
}

impl Calibration {
    /// All the groups together.
    pub fn everyone(&self) -> Field {
        let mut everyone = Field::default();
        for group in &self.groups {
            everyone.tries += group.field.tries;
            everyone.missers += group.field.missers;
            everyone.times.extend(&group.field.times);
        }
        everyone.times.sort();
        everyone
    }

    /// Medal times that these shares of all modelled tries would earn, gold first, rounded up to a
    /// tenth of a second. None is faster than the author or slower than the course's limit.
    /// [`proposal::with_author`] adds the author medal.
    pub fn propose(&self, course: &Course, shares: [f64; 3]) -> Option<Medals> {
        let author = self.author.as_ref()?.time();
        let everyone = self.everyone();
        let slowest = *everyone.times.last()?;
        let times = shares.map(|share| everyone.time_for_share(share).unwrap_or(slowest));
        Some(proposal::from_times(times, author, course.longest_time()))
    }
}

/// The share of a field that earns each medal on offer or a better one.
pub fn medal_shares(field: &Field, medals: &Medals) -> Vec<(Medal, f64)> {
    medals.on_offer().map(|(medal, time)| (medal, field.share_within(time))).collect()
}
