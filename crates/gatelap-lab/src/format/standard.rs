//! The format that serves any vehicle.

use gatelap::ghost::{Attachment, MAX_STEPS};
use gatelap::text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::canonical::canonical_bytes;
use super::inputs::{Format, Inputs, LeadIn, Setup};
use crate::digest::Digest;
use crate::doubt::Doubt;
use crate::placement::Placement;

/// The most characters that are kept of a vehicle's name, which comes from a stranger's file.
const MAX_NAME: usize = 200;

/// Stores any state and any input as postcard data, with the lead-in.
#[derive(Clone, Copy, Debug)]
pub struct Standard;

impl Standard {
    /// The kind of its attachments.
    pub const KIND: &str = "gatelap-lab";
    /// The version of the format itself. The vehicle's version is inside the attachment.
    pub const VERSION: u32 = 1;

    /// Reads what a run was made with, whatever its vehicle.
    pub fn setup_of(attachment: &Attachment) -> Result<Setup, Doubt> {
        Ok(Stored::read(attachment)?.setup())
    }
}

/// What the attachment holds. The order of the fields is part of the format.
///
/// The vehicle's own types are nested as bytes, so that the rest can be read without knowing them.
#[derive(Serialize, Deserialize)]
struct Stored {
    vehicle: String,
    version: u32,
    world: u64,
    placement: Option<Placement>,
    /// How many of the inputs belong to the lead-in.
    lead_in_ticks: u32,
    first: Vec<u8>,
    /// Each input in turn: those of the lead-in, and then one for each check.
    inputs: Vec<u8>,
    checks: Vec<u8>,
    digest: u64,
}

impl Stored {
    fn read(attachment: &Attachment) -> Result<Self, Doubt> {
        if attachment.kind != Standard::KIND {
            return Err(Doubt::NoInputs);
        }
        if attachment.version != Standard::VERSION {
            return Err(Doubt::OtherVersion(attachment.version));
        }
        postcard::from_bytes(&attachment.bytes).map_err(|_| Doubt::Unreadable)
    }

    fn setup(&self) -> Setup {
        let vehicle = text::plain(&self.vehicle, MAX_NAME);
        Setup { vehicle, version: self.version, world: self.world }
    }
}

/// The value as postcard data.
fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("a vehicle's state and input must be plain data")
}

/// Reads `count` inputs from the front of `bytes`.
fn take_inputs<Input: DeserializeOwned>(
    bytes: &mut &[u8],
    count: usize,
) -> Result<Vec<Input>, Doubt> {
    if count > MAX_STEPS {
        return Err(Doubt::Unreadable);
    }
    let mut inputs = Vec::new();
    for _ in 0..count {
        let (input, rest) = postcard::take_from_bytes(bytes).map_err(|_| Doubt::Unreadable)?;
        inputs.push(input);
        *bytes = rest;
    }
    Ok(inputs)
}

impl<State, Input> Format<State, Input> for Standard
where
    State: Serialize + DeserializeOwned,
    Input: Serialize + DeserializeOwned,
{
    fn read_setup(&self, attachment: &Attachment) -> Result<Setup, Doubt> {
        Self::setup_of(attachment)
    }

    fn read(&self, attachment: &Attachment) -> Result<Inputs<State, Input>, Doubt> {
        let stored = Stored::read(attachment)?;
        let mut rest = stored.inputs.as_slice();
        let inputs = take_inputs(&mut rest, stored.lead_in_ticks as usize)?;
        let ticks = take_inputs(&mut rest, stored.checks.len())?;
        if !rest.is_empty() {
            return Err(Doubt::Unreadable);
        }
        Ok(Inputs {
            setup: stored.setup(),
            lead_in: stored.placement.map(|placement| LeadIn { placement, inputs }),
            first: postcard::from_bytes(&stored.first).map_err(|_| Doubt::Unreadable)?,
            ticks,
            checks: stored.checks,
            digest: stored.digest,
        })
    }

    fn write(&self, inputs: &Inputs<State, Input>) -> Attachment {
        let lead_in = inputs.lead_in.as_ref();
        let lead_in_inputs = lead_in.map_or(&[][..], |lead_in| &lead_in.inputs);
        let stored = Stored {
            vehicle: inputs.setup.vehicle.clone(),
            version: inputs.setup.version,
            world: inputs.setup.world,
            placement: lead_in.map(|lead_in| lead_in.placement.clone()),
            lead_in_ticks: lead_in_inputs.len() as u32,
            first: encode(&inputs.first),
            inputs: lead_in_inputs.iter().chain(&inputs.ticks).flat_map(encode).collect(),
            checks: inputs.checks.clone(),
            digest: inputs.digest,
        };
        Attachment { kind: Self::KIND.to_owned(), version: Self::VERSION, bytes: encode(&stored) }
    }

    fn digest(&self, digest: &mut Digest, input: Input, after: &State) {
        digest.add_bytes(&canonical_bytes(&(input, after)));
    }
}
