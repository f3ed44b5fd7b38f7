//! What is noted while the author plays.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The most samples in a take, which is half an hour at 120 Hz.
pub const MAX_SAMPLES: usize = 216_000;
/// No level reaches this many metres from its origin.
const FURTHEST: f64 = 1e9;
/// A racer with no size of its own is taken to be this many metres each way.
const USUAL_SIZE: f64 = 1.0;
/// A trailer or a tail needs no wider road, so a racer counts as at most this many times as long as
/// it is wide or tall.
const MOST_SLENDER: f64 = 2.5;

/// How the racer got to a sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Arrival {
    /// In the ordinary way, as far as the game knows. A sudden leap is still taken for a teleport.
    #[default]
    Moved,
    /// It was put there.
    Teleported,
    /// It was made again there, or its level was.
    Remade,
}

/// The racer at one instant, in the course's space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// The time, on any clock that does not go back.
    pub seconds: f64,
    /// Where it is.
    pub position: DVec3,
    /// How it is turned.
    pub rotation: DQuat,
    /// Whether it stands on something. In a game that is seen from above, it never does.
    pub is_grounded: bool,
    /// How it got there.
    pub arrival: Arrival,
}

impl Sample {
    /// A racer that has moved to this pose, and is not on the ground.
    pub fn new(seconds: f64, position: DVec3, rotation: DQuat) -> Self {
        Self { seconds, position, rotation, is_grounded: false, arrival: Arrival::Moved }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.seconds.abs() < FURTHEST
            && self.position.length() < FURTHEST
            && self.rotation.is_finite()
    }
}

/// How far the road reached to each side of the racer at one place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoadEdges {
    /// Where the racer was.
    pub position: DVec3,
    /// The unit direction in which it was going.
    pub heading: DVec3,
    /// Metres to the left edge, or infinity if none was found.
    pub left: f64,
    /// Metres to the right edge, or infinity if none was found.
    pub right: f64,
}

/// Everything that one racer did while it was recorded, with any falls and fresh starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Take {
    samples: Vec<Sample>,
    /// Measurements of the road. Gates are sized to the racer wherever there are none.
    pub edges: Vec<RoadEdges>,
    /// The racer's extent along its own axes, in metres.
    pub size: DVec3,
    /// How far the racer's middle is above its position.
    pub middle: f64,
    /// Whether the game is in 2D, where y is always 0 and down the screen is +Z.
    pub is_flat: bool,
    /// The racer's [animation](crate::animation), on the samples' clock.
    pub animation: Vec<u8>,
}

impl Take {
    /// Adds a sample. It is left out if it is not finite or not later than the one before, or if the
    /// take is full.
    pub fn push(&mut self, sample: Sample) {
        let is_later = self.samples.last().is_none_or(|last| sample.seconds > last.seconds);
        if sample.is_valid() && is_later && !self.is_full() {
            self.samples.push(sample);
        }
    }

    /// The samples so far.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Whether it holds [`MAX_SAMPLES`].
    pub fn is_full(&self) -> bool {
        self.samples.len() >= MAX_SAMPLES
    }

    /// The racer's greatest extent, which other lengths are measured in.
    pub(super) fn racer_length(&self) -> f64 {
        let mut extents = self.size.to_array();
        extents.sort_by(f64::total_cmp);
        let [_, second, longest] = extents;
        let length = if second > 0.0 { longest.min(MOST_SLENDER * second) } else { longest };
        if length > 0.0 && length < FURTHEST { length } else { USUAL_SIZE }
    }

    /// The take as bytes, to hand to another process of the same version. It is not a stored format.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a take is plain data")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, unless it is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut take: Self = postcard::from_bytes(bytes).ok()?;
        for sample in std::mem::take(&mut take.samples) {
            take.push(sample);
        }
        Some(take)
    }
}
