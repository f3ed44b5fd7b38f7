//! How the runs of version 1 store their inputs.
//!
//! The format has no room for a countdown's inputs. Adding them would prove nothing, since a forger
//! could leave them out and pass for a released run. So the first state is held to bounds instead.

use gatelap::ghost::Attachment;
use gatelap_lab::format::{Countdown, Format, Inputs, Setup};
use gatelap_lab::{Digest, Doubt, World};
use serde::{Deserialize, Serialize};

use super::controls::Controls;
use super::kind::MoverKind;
use super::mover::Mover;
use super::reach;

/// The kind of the attachment that holds the inputs.
pub const KIND: &str = "gatelap-sim";
/// The version of the attachment, which is also the version of its vehicle.
pub const VERSION: u32 = 1;

/// The two axes of the stick, the three of the aim, and the buttons.
const COLUMNS: usize = 6;

/// What the attachment holds. The order of the fields is part of the format.
#[derive(Serialize, Deserialize)]
struct Stored {
    world: u64,
    first: Mover,
    /// For each column, its change at each tick.
    changes: [Vec<i16>; COLUMNS],
    checks: Vec<u8>,
    digest: u64,
}

/// The first two values of [`Stored`], which are enough to choose a world and a vehicle.
#[derive(Deserialize)]
struct Header {
    world: u64,
    kind: MoverKind,
}

fn to_row(controls: Controls) -> [i16; COLUMNS] {
    let Controls { stick, aim, buttons } = controls;
    [stick[0].into(), stick[1].into(), aim[0], aim[1], aim[2], buttons.into()]
}

fn from_row(row: [i16; COLUMNS]) -> Controls {
    let [right, forwards, aim @ .., buttons] = row;
    Controls { stick: [right as i8, forwards as i8], aim, buttons: buttons as u8 }
}

/// The format of the attachments of kind [`KIND`].
pub struct FirstFormat;

impl Format<Mover, Controls> for FirstFormat {
    fn read_setup(&self, attachment: &Attachment) -> Result<Setup, Doubt> {
        if attachment.kind != KIND {
            return Err(Doubt::NoInputs);
        }
        if attachment.version != VERSION {
            return Err(Doubt::OtherVersion(attachment.version));
        }
        let Header { world, kind } =
            postcard::from_bytes(&attachment.bytes).map_err(|_| Doubt::Unreadable)?;
        Ok(Setup { vehicle: kind.name().to_owned(), version: VERSION, world })
    }

    fn read(&self, attachment: &Attachment) -> Result<Inputs<Mover, Controls>, Doubt> {
        let setup = self.read_setup(attachment)?;
        let Stored { first, changes, checks, digest, .. } =
            postcard::from_bytes(&attachment.bytes).map_err(|_| Doubt::Unreadable)?;
        if changes.iter().any(|column| column.len() != checks.len()) {
            return Err(Doubt::Unreadable);
        }
        let mut row = [0i16; COLUMNS];
        let mut ticks = Vec::with_capacity(checks.len());
        for tick in 0..checks.len() {
            for (value, column) in row.iter_mut().zip(&changes) {
                *value = value.wrapping_add(column[tick]);
            }
            ticks.push(from_row(row));
        }
        Ok(Inputs { setup, lead_in: None, first, ticks, checks, digest })
    }

    fn write(&self, inputs: &Inputs<Mover, Controls>) -> Attachment {
        let mut changes: [Vec<i16>; COLUMNS] = Default::default();
        let mut before = [0i16; COLUMNS];
        for &controls in &inputs.ticks {
            let row = to_row(controls);
            for (index, column) in changes.iter_mut().enumerate() {
                column.push(row[index].wrapping_sub(before[index]));
            }
            before = row;
        }
        let stored = Stored {
            world: inputs.setup.world,
            first: inputs.first,
            changes,
            checks: inputs.checks.clone(),
            digest: inputs.digest,
        };
        let bytes = postcard::to_allocvec(&stored).expect("plain data always serialises");
        Attachment { kind: KIND.to_owned(), version: VERSION, bytes }
    }

    fn digest(&self, digest: &mut Digest, controls: Controls, after: &Mover) {
        for value in to_row(controls) {
            digest.add(value as u64);
        }
        digest.add_all(after.position.to_array());
        digest.add_all(after.velocity.to_array());
        digest.add_all(after.heading.to_array());
        digest.add_all([after.turn, after.cycle, after.height]);
        let flags = u64::from(after.has_flask) << 1 | u64::from(after.grounded);
        digest.add(u64::from(after.boost) << 2 | flags);
    }

    fn could_follow(&self, first: &Mover, countdown: &Countdown<'_>, world: &World) -> bool {
        reach::could_follow(first, countdown, world)
    }
}
