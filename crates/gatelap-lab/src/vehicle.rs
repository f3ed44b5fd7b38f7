//! The trait that makes a vehicle known to every tool.

use gatelap::Course;
use gatelap::course_file::Soundness;
use glam::{DQuat, DVec3};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::format::{Format, Standard};
use crate::handling::{Handling, Intent, Reflex};
use crate::items::AllowedItems;
use crate::motion::Motion;
use crate::placement::Placement;
use crate::world::World;

/// Ticks a second. A vehicle never sees an engine's frame time.
pub const TICK_RATE: u32 = 60;
/// The seconds in one tick.
pub const TICK: f64 = 1.0 / TICK_RATE as f64;

/// One version of one way to travel.
///
/// A run names the vehicle and the version that made it, and is proved by stepping that version
/// again. So once a version is released, its state, its input and its step must never change.
pub trait Vehicle: Clone + Send + Sync + 'static {
    /// Everything that one tick hands on to the next.
    type State: Clone + Send + Sync + Serialize + DeserializeOwned + 'static;
    /// What a player does in one tick. Whole numbers keep a run's file small.
    type Input: Copy + Send + Sync + Serialize + DeserializeOwned + 'static;

    /// The name that a course file gives as `world.mover`.
    fn name(&self) -> &str;

    /// The version. Any change to how the vehicle moves needs a higher one.
    fn version(&self) -> u32;

    /// The figures that pilots and course checks go by. It is called at every tick.
    fn handling(&self) -> Handling;

    /// The same figures in that state, for a vehicle that can turn into another during a race.
    #[inline]
    fn handling_in(&self, state: &Self::State) -> Handling {
        let _ = state;
        self.handling()
    }

    /// The vehicle that it has become on the way to that gate, whose rules the way is checked by.
    /// There is none on a leg in the course of which it changes.
    fn on_leg(&self, course: &Course, world: &World, gate: usize) -> Option<Self> {
        let _ = (course, world, gate);
        Some(self.clone())
    }

    /// The state at rest at `position`, or on whatever it would stand on there.
    fn at_rest(&self, position: DVec3, facing: DVec3, world: &World) -> Self::State;

    /// Moves on by one [`TICK`].
    ///
    /// Use only arithmetic and square roots, which give the same bits on every machine. A run file
    /// may hold any value of `Input`, so clamp whatever has a range.
    fn step(&self, state: &mut Self::State, input: Self::Input, world: &World);

    /// What pilots and judges see of a state.
    fn motion(&self, state: &Self::State) -> Motion;

    /// The input with which a player would do what a pilot wants.
    fn input(&self, state: &Self::State, intent: Intent) -> Self::Input;

    /// The rules that a route must keep to for this vehicle, where a course gives none of its own.
    fn soundness(&self) -> Soundness {
        Soundness::default()
    }

    /// Whether play that uses only the `allowed` items could lead to this state.
    ///
    /// It is asked only of a run that crosses a flying start without having come from the start
    /// line. The state comes from the run's file, and may hold anything. By default no such run is
    /// proved.
    fn is_reachable(&self, state: &Self::State, world: &World, allowed: &AllowedItems) -> bool {
        let _ = (state, world, allowed);
        false
    }

    /// The names of the items that it may carry to the start, each of which a course may forbid.
    fn items(&self) -> &[&str] {
        &[]
    }

    /// Hands over one of its [`items`](Self::items).
    fn give(&self, state: &mut Self::State, item: &str) {
        let _ = (state, item);
    }

    /// Whether it carries one of its [`items`](Self::items), or is still helped by it.
    fn has(&self, state: &Self::State, item: &str) -> bool {
        let _ = (state, item);
        false
    }

    /// The kinds of [prop](crate::Prop) that it reacts to, besides the solid ones.
    fn props(&self) -> &[&str] {
        &[]
    }

    /// The names of its techniques. If it has any, the fastest line is found by the
    /// [search for techniques](crate::technique_search).
    fn techniques(&self) -> &[&str] {
        &[]
    }

    /// The same vehicle, for which one of its [`techniques`](Self::techniques) does nothing. It
    /// serves to measure what that is worth, and its runs cannot be proved.
    #[must_use]
    fn without(&self, technique: &str) -> Self {
        let _ = technique;
        self.clone()
    }

    /// How many buttons its techniques need, at most 8.
    fn technique_buttons(&self) -> u32 {
        0
    }

    /// Adds to `input` the buttons that a player with that reflex would now hold. Returns whether
    /// one of them is a timed press, after which a modelled player's lateness changes.
    fn use_techniques(
        &self,
        state: &Self::State,
        input: &mut Self::Input,
        reflex: Reflex,
        world: &World,
    ) -> bool {
        let _ = (state, input, reflex, world);
        false
    }

    /// How a ghost of it is turned.
    fn rotation(&self, state: &Self::State) -> DQuat {
        self.motion(state).rotation()
    }

    /// The numbers that a ghost of it keeps for animation.
    fn channels(&self, state: &Self::State) -> Vec<f64> {
        let _ = state;
        Vec::new()
    }

    /// How its runs store their inputs.
    fn format(&self) -> &dyn Format<Self::State, Self::Input> {
        &Standard
    }

    /// The state [at rest](Self::at_rest) there, with those of the placement's items that it has.
    fn place(&self, placement: &Placement, world: &World) -> Self::State {
        let mut state = self.at_rest(placement.position, placement.facing, world);
        for item in self.items() {
            if placement.items.iter().any(|given| given.eq_ignore_ascii_case(item)) {
                self.give(&mut state, item);
            }
        }
        state
    }
}
