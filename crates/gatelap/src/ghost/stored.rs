//! What a ghost file holds, and the checks that playing and judging it rely on.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::extras::Extras;
use super::script::Script;
use super::timeline::Timeline;
use super::track::Track;
use crate::{Fingerprint, GameTime, MAX_PASSES, Marks, RaceTime};

/// The most extra channels in a ghost.
pub const MAX_CHANNELS: usize = 16;
/// Three tracks for the position and four for the rotation come before the channels.
pub(super) const POSE_TRACKS: usize = 7;

/// The game's own data about a run, such as its inputs. Gatelap only carries it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// Names the format, so that a game can tell its own from another's.
    pub kind: String,
    /// The version of that format.
    pub version: u32,
    /// The data.
    pub bytes: Vec<u8>,
}

/// One step, exactly as it was judged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pin {
    pub step: u32,
    pub from: DVec3,
    pub to: DVec3,
    pub heights: [f64; 2],
}

/// The body of a ghost file. The order of the fields is part of the format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stored {
    pub course_id: String,
    pub fingerprint: Fingerprint,
    pub category: String,
    pub name: String,
    pub splits: Vec<RaceTime>,
    /// The places in `splits` of the gates that were skipped, each for `miss_penalty`.
    pub skipped: Vec<u32>,
    pub miss_penalty: RaceTime,
    pub marks: Marks,
    /// The clock at the first sample: zero or less.
    pub origin: GameTime,
    /// Stretches of equal steps: how many, and how long each is.
    pub durations: Vec<(u32, GameTime)>,
    pub teleports: Vec<u32>,
    /// The step in which the clock started, and each step that passed or skipped a gate.
    pub pins: Vec<Pin>,
    pub tracks: Vec<Track>,
    pub attachment: Option<Attachment>,
    /// This and the fields below follow the body in the file, each only if it holds anything.
    #[serde(skip)]
    pub extras: Extras,
    #[serde(skip)]
    pub script: Script,
    #[serde(skip)]
    pub animation: Vec<u8>,
    #[serde(skip)]
    pub inputs: Vec<u8>,
}

impl Stored {
    /// The splits without their penalties.
    pub fn arrivals(&self) -> impl Iterator<Item = RaceTime> + '_ {
        self.splits.iter().enumerate().map(|(place, &split)| {
            if let Some(&arrival) = self.script.arrivals.get(place) {
                return arrival;
            }
            let misses = self.skipped.partition_point(|&skipped| skipped as usize <= place);
            split - self.miss_penalty.times(misses) - self.extras.penalty_at(place)
        })
    }

    /// Every exact step, in order.
    pub fn all_pins(&self) -> Vec<&Pin> {
        let mut pins: Vec<&Pin> = self.pins.iter().chain(&self.extras.pins).collect();
        pins.sort_by_key(|pin| pin.step);
        pins
    }

    /// Checks that the parts agree with each other, and returns the clock at each step.
    pub fn check(&self) -> Result<Timeline, &'static str> {
        let timeline = Timeline::new(self.origin, &self.durations)?;
        let steps = timeline.steps();
        let pinned: Vec<u32> = self.pins.iter().map(|pin| pin.step).collect();
        if pinned.is_empty() || !are_steps(&pinned, steps) || !are_steps(&self.teleports, steps) {
            return Err("its steps are out of order");
        }
        let all_pinned: Vec<u32> = self.all_pins().iter().map(|pin| pin.step).collect();
        if !are_steps(&all_pinned, steps) {
            return Err("its steps are out of order");
        }
        self.extras.check(&all_pinned)?;
        self.script.check(&pinned, self.splits.len())?;
        // A lap's splits are differences of its race's, so they are rounded as those were.
        let offset = self.extras.lap.map_or(GameTime::ZERO, |lap| lap.offset);
        if !self.splits_fit((offset + timeline.time_of(steps)).rounded() - offset.rounded()) {
            return Err("its splits do not fit its length");
        }
        if !(POSE_TRACKS..=POSE_TRACKS + MAX_CHANNELS).contains(&self.tracks.len()) {
            return Err("it has the wrong number of tracks");
        }
        if !self.tracks.iter().all(|track| track.covers(steps)) {
            return Err("its poses do not fit its length");
        }
        Ok(timeline)
    }

    fn splits_fit(&self, end: RaceTime) -> bool {
        (1..=MAX_PASSES).contains(&self.splits.len())
            && self.splits.is_sorted()
            && self.skipped.is_sorted()
            && self.arrivals().all(|arrival| (RaceTime::ZERO..=end).contains(&arrival))
    }
}

/// Whether the numbers rise, and each names one of that many steps.
fn are_steps(numbers: &[u32], steps: u32) -> bool {
    numbers.is_sorted_by(|a, b| a < b) && numbers.iter().all(|step| (1..=steps).contains(step))
}
