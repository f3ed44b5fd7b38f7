//! What a calibration finds.

use gatelap::ghost::Ghost;
use gatelap::{Course, Medal, Medals, proposal};
use gatelap_lab::ladder;
use gatelap_lab::lap::Lap;
use gatelap_lab::pilot::Mark;
use gatelap_lab::player::{Field, Group};

/// What to say wherever the figures for modelled players are shown.
pub const CAVEAT: &str = "Modelled players are a model, fitted to no real person. Hold it against real runs before you trust it.";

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
    /// That line.
    pub line: Vec<Mark>,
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

    /// Medal times [by skill](ladder::propose), in place of shares of everyone.
    pub fn propose_by_skill(&self, course: &Course) -> Option<Medals> {
        ladder::propose(&self.groups, self.author.as_ref()?.time(), course.longest_time())
    }
}

/// The share of a field that earns each medal on offer or a better one.
pub fn medal_shares(field: &Field, medals: &Medals) -> Vec<(Medal, f64)> {
    medals.on_offer().map(|(medal, time)| (medal, field.share_within(time))).collect()
}
