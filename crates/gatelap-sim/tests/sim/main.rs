//! The simulation's tests, as one program so that they link once.

mod checks;
mod ground;
mod movers;
mod pilots;
mod proofs;
