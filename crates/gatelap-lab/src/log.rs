//! Remembers a vehicle's inputs, in case a run finishes and needs its proof.

use std::collections::VecDeque;

use gatelap::ghost::Attachment;

use crate::digest::Digest;
use crate::format::{Inputs, LeadIn, Setup};
use crate::placement::Placement;
use crate::vehicle::{TICK_RATE, Vehicle};
use crate::world::World;

/// A log remembers this many ticks: twenty minutes.
const REMEMBERED: usize = 20 * 60 * TICK_RATE as usize;

#[derive(Clone, Debug)]
struct Tick<State, Input> {
    input: Input,
    after: State,
}

/// Follows a vehicle from tick to tick. Begin a new log whenever its state is changed other than
/// by a step.
#[derive(Clone)]
pub struct Log<V: Vehicle> {
    vehicle: V,
    /// Where the vehicle was put, as long as the log goes back that far.
    placement: Option<Placement>,
    /// The state before the oldest tick.
    oldest: V::State,
    ticks: VecDeque<Tick<V::State, V::Input>>,
}

impl<V: Vehicle> Log<V> {
    /// Begins with the vehicle put at rest. A run's proof then holds its countdown or its run-up.
    pub fn placed(vehicle: &V, placement: &Placement, world: &World) -> Self {
        let log = Self::new(vehicle, vehicle.place(placement, world));
        Self { placement: Some(placement.clone()), ..log }
    }

    /// Begins with the vehicle in any state. A run is then proved only if the vehicle says that
    /// its first state [is reachable](Vehicle::is_reachable).
    pub fn new(vehicle: &V, state: V::State) -> Self {
        Self { vehicle: vehicle.clone(), placement: None, oldest: state, ticks: VecDeque::new() }
    }

    /// The vehicle that it follows.
    pub fn vehicle(&self) -> &V {
        &self.vehicle
    }

    /// The state after the latest tick.
    pub fn state(&self) -> &V::State {
        self.state_after(self.ticks.len())
    }

    fn state_after(&self, ticks: usize) -> &V::State {
        if ticks == 0 { &self.oldest } else { &self.ticks[ticks - 1].after }
    }

    /// Notes one tick: its input, and the state after it.
    pub fn push(&mut self, input: V::Input, after: &V::State) {
        if self.ticks.len() == REMEMBERED
            && let Some(forgotten) = self.ticks.pop_front()
        {
            self.oldest = forgotten.after;
            self.placement = None;
        }
        self.ticks.push_back(Tick { input, after: after.clone() });
    }

    /// The proof of the latest `ticks`, if the log goes back that far.
    pub fn attachment(&self, ticks: usize, world: &World) -> Option<Attachment> {
        let before = self.ticks.len().checked_sub(ticks)?;
        let format = self.vehicle.format();
        let mut digest = Digest::default();
        let mut checks = Vec::with_capacity(ticks);
        for tick in self.ticks.range(before..) {
            format.digest(&mut digest, tick.input, &tick.after);
            checks.push(digest.check_byte());
        }
        let setup = Setup {
            vehicle: self.vehicle.name().to_owned(),
            version: self.vehicle.version(),
            world: world.hash(),
        };
        let lead_in = self.placement.clone().map(|placement| LeadIn {
            placement,
            inputs: self.ticks.range(..before).map(|tick| tick.input).collect(),
        });
        Some(format.write(&Inputs {
            setup,
            lead_in,
            first: self.state_after(before).clone(),
            ticks: self.ticks.range(before..).map(|tick| tick.input).collect(),
            checks,
            digest: digest.value(),
        }))
    }
}

impl<V: Vehicle> std::fmt::Debug for Log<V> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Log")
            .field("vehicle", &self.vehicle.name())
            .field("placement", &self.placement)
            .field("ticks", &self.ticks.len())
            .finish()
    }
}
