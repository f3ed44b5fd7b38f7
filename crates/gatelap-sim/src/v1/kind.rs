//! The names of the three vehicles.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way to travel. The order of the kinds is part of the run file's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoverKind {
    /// On foot. The stick is relative to the camera.
    Runner,
    /// On a broom, which flies where the camera points.
    Flyer,
    /// In a rowing boat. The stick rows and steers.
    Rower,
}

impl MoverKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Runner, Self::Flyer, Self::Rower];

    /// `runner`, `flyer` or `rower`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Runner => "runner",
            Self::Flyer => "flyer",
            Self::Rower => "rower",
        }
    }

    /// The kind with that [name](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for MoverKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
