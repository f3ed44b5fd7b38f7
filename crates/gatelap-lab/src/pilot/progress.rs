//! What every pilot is told, and what it answers.

use gatelap::Phase;

use crate::vehicle::Vehicle;
use crate::world::World;

/// What the screen tells a player about the attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Where it has got to.
    pub phase: Phase,
    /// The gate to make for, counted from 0 on each lap.
    pub due: usize,
}

impl Progress {
    /// The attempt is in that phase, with that gate due.
    #[inline]
    pub fn new(phase: Phase, due: usize) -> Self {
        Self { phase, due }
    }
}

/// Anything that can take the controls of a vehicle.
pub trait Pilot<V: Vehicle> {
    /// The input for the next tick.
    fn input(&mut self, vehicle: &V, state: &V::State, progress: Progress) -> V::Input;

    /// The same, with the techniques that need a sight of the world. This is the one that laps call.
    #[inline]
    fn input_in(
        &mut self,
        world: &World,
        vehicle: &V,
        state: &V::State,
        progress: Progress,
    ) -> V::Input {
        let _ = world;
        self.input(vehicle, state, progress)
    }
}
