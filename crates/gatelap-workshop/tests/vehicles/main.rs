//! Vehicles, their versions and their proofs, as one program so that they link once.

mod bench;
mod edits;
#[cfg(feature = "deprecated")]
mod first_release;
mod forgeries;
mod items;
mod moving_gates;
mod routes;
mod scripted;
mod sled;
mod starts;
mod stored;
mod versions;
