//! The simulation's tests, as one program so that they link once.

#![allow(deprecated, reason = "these tests also hold the first release's names to their behaviour")]

mod checks;
mod ground;
mod movers;
mod pilots;
mod proofs;
mod starts;
mod v2;
