//! What a timekeeper is told about the racer.

use glam::{DQuat, DVec3};

use crate::Racer;
use crate::ghost::Pose;

/// The racer at one instant, in the course's space. A position or a [`Racer`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting<'a> {
    /// What the rules judge.
    pub racer: Racer<'a>,
    /// How the racer is turned, for its ghost, restarts and respawns.
    pub rotation: DQuat,
    /// The game's own numbers, which the ghost gives back for animation.
    pub channels: &'a [f64],
    /// The game is running in slow motion or fast forward. If the step then takes no time, it is a pause.
    pub is_time_scaled: bool,
    /// The step is a frame, whose length varies. Its ghost is given even steps, which keeps it small.
    pub is_frame: bool,
}

impl Sighting<'_> {
    pub(super) fn pose(&self) -> Pose {
        Pose { position: self.racer.position, rotation: self.rotation }
    }
}

impl<'a> From<Racer<'a>> for Sighting<'a> {
    #[inline]
    fn from(racer: Racer<'a>) -> Self {
        Self {
            racer,
            rotation: DQuat::IDENTITY,
            channels: &[],
            is_time_scaled: false,
            is_frame: false,
        }
    }
}

impl From<DVec3> for Sighting<'_> {
    #[inline]
    fn from(position: DVec3) -> Self {
        Racer::from(position).into()
    }
}
