//! Version 2 of the vehicles.

mod flyer;
mod proofs;
mod rig;
mod rower;
mod runner;
