//! What every format holds, and what every format can do.

use gatelap::ghost::Attachment;
use glam::DVec3;

use crate::digest::Digest;
use crate::doubt::Doubt;
use crate::items::AllowedItems;
use crate::placement::Placement;
use crate::world::World;

/// What a run says that it was made with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The vehicle's name.
    pub vehicle: String,
    /// The vehicle's version.
    pub version: u32,
    /// The [hash](World::hash) of the world.
    pub world: u64,
}

/// What happened before the clock started: the countdown, or the run-up to a flying start.
#[derive(Clone, Debug, PartialEq)]
pub struct LeadIn<Input> {
    /// Where the vehicle was put at rest.
    pub placement: Placement,
    /// The input at each tick from then on, before the tick in which the clock started.
    pub inputs: Vec<Input>,
}

/// Everything that is needed to simulate a run again.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs<State, Input> {
    /// What it was made with.
    pub setup: Setup,
    /// How it came to its first state, if that is known.
    pub lead_in: Option<LeadIn<Input>>,
    /// The state before the tick in which the clock started.
    pub first: State,
    /// The input at each tick, from that one to the one that finished.
    pub ticks: Vec<Input>,
    /// The [check byte](Digest::check_byte) after each of those ticks.
    pub checks: Vec<u8>,
    /// The whole digest after the last.
    pub digest: u64,
}

/// What is known about the countdown of a run that holds no [`LeadIn`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Countdown<'a> {
    /// The position of the vehicle at rest on the start line.
    pub grid: DVec3,
    /// How many ticks lie between arming and the run's first state.
    pub ticks: usize,
    /// The position at the instant at which the clock started.
    pub at_go: DVec3,
    /// How far from the grid the course lets a racer move.
    pub false_start_distance: f64,
    /// The items that the course allows.
    pub allowed: &'a AllowedItems,
}

/// A way to store the inputs of a vehicle with that state and that input.
pub trait Format<State, Input> {
    /// Reads only what the run was made with. An attachment of another kind is [`Doubt::NoInputs`].
    fn read_setup(&self, attachment: &Attachment) -> Result<Setup, Doubt>;

    /// Reads the whole attachment.
    fn read(&self, attachment: &Attachment) -> Result<Inputs<State, Input>, Doubt>;

    /// Makes the attachment.
    fn write(&self, inputs: &Inputs<State, Input>) -> Attachment;

    /// Adds one tick to a run's digest: its input, and the state after it.
    fn digest(&self, digest: &mut Digest, input: Input, after: &State);

    /// Whether that countdown could have led to `first`.
    ///
    /// Only a format that cannot store a lead-in needs to say so. In any other, a run that lacks
    /// the inputs of its countdown is not proved.
    fn could_follow(&self, first: &State, countdown: &Countdown<'_>, world: &World) -> bool {
        let _ = (first, countdown, world);
        false
    }
}
