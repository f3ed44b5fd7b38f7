//! How a gate moves.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

/// How a gate moves. Vectors are in the course's axes.
///
/// A stated motion goes by race time, so every run meets the gate in the same place at the same time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// It goes to and fro along a line, as a sine wave does.
    Slide {
        /// From where it rests to one end of its travel. It goes as far the other way.
        reach: DVec3,
        /// Its timing.
        beat: Beat,
    },
    /// It turns to and fro, like a pendulum.
    Swing {
        /// What it turns about.
        hinge: Hinge,
        /// How far it turns to each side.
        degrees: f64,
        /// Its timing.
        beat: Beat,
    },
    /// It goes round at a steady rate, once in each period.
    Orbit {
        /// What it turns about.
        hinge: Hinge,
        /// Its timing.
        beat: Beat,
    },
    /// The game moves it, and says where it is with [`Attempt::move_gate`](crate::Attempt::move_gate).
    Free,
}

/// The timing of a motion that repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// The seconds that one cycle takes.
    pub period: f64,
    /// How much of a cycle has gone by when the clock starts. At 0 the gate is then where it rests.
    pub phase: f64,
}

impl Beat {
    /// The angle reached in the cycle, in radians.
    fn angle_at(self, seconds: f64) -> f64 {
        let cycles = seconds / self.period + self.phase;
        (cycles - cycles.floor()) * TAU
    }

    /// It uses `libm`, which gives the same bits on every machine, so that runs can be proved anywhere.
    fn wave_at(self, seconds: f64) -> f64 {
        libm::sin(self.angle_at(seconds))
    }
}

/// The axis that a gate swings or orbits about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hinge {
    /// From the gate's centre, at rest, to a point on the axis.
    pub pivot: DVec3,
    /// The direction of the axis. Seen from its tip, the gate sets off anticlockwise.
    pub axis: DVec3,
    /// The gate is carried round without turning, like a cabin on a big wheel.
    pub keeps_facing: bool,
}

impl Hinge {
    fn turned_by(self, radians: f64) -> Displacement {
        let (sine, cosine) = libm::sincos(radians / 2.0);
        let turn = DQuat::from_vec4((self.axis.normalize_or_zero() * sine).extend(cosine));
        let shift = self.pivot - turn * self.pivot;
        Displacement { shift, turn: if self.keeps_facing { DQuat::IDENTITY } else { turn } }
    }

    /// From the gate's centre to the nearest point of the axis.
    fn arm(self) -> DVec3 {
        self.pivot.reject_from(self.axis)
    }
}

/// Where a gate is, compared with where it rests.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Displacement {
    /// How far its centre has moved.
    pub shift: DVec3,
    /// How it has turned about its centre, in the course's axes.
    pub turn: DQuat,
}

impl Displacement {
    /// The gate is where it rests.
    pub const NONE: Self = Self { shift: DVec3::ZERO, turn: DQuat::IDENTITY };

    pub(crate) fn is_valid(&self) -> bool {
        self.shift.is_finite() && self.turn.is_finite() && self.turn.is_normalized()
    }

    /// The displacement at that fraction of the way to `end`.
    pub(crate) fn toward(self, end: Self, fraction: f64) -> Self {
        Self {
            shift: self.shift.lerp(end.shift, fraction),
            turn: self.turn.lerp(end.turn, fraction),
        }
    }
}

/// A ball that a moving gate's centre never leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    /// From the gate's centre at rest.
    pub offset: DVec3,
    pub radius: f64,
}

impl Motion {
    /// `slide`, `swing`, `orbit` or `free`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Slide { .. } => "slide",
            Self::Swing { .. } => "swing",
            Self::Orbit { .. } => "orbit",
            Self::Free => "free",
        }
    }

    /// Its timing, unless the game moves the gate.
    pub fn beat(&self) -> Option<Beat> {
        match *self {
            Self::Slide { beat, .. } | Self::Swing { beat, .. } | Self::Orbit { beat, .. } => {
                Some(beat)
            }
            Self::Free => None,
        }
    }

    /// Its hinge, if it swings or orbits.
    pub fn hinge(&self) -> Option<Hinge> {
        match *self {
            Self::Swing { hinge, .. } | Self::Orbit { hinge, .. } => Some(hinge),
            Self::Slide { .. } | Self::Free => None,
        }
    }

    /// Where the gate is at that race time. A gate that the game moves is taken to be at rest.
    pub fn at(&self, seconds: f64) -> Displacement {
        match *self {
            Self::Slide { reach, beat } => {
                Displacement { shift: reach * beat.wave_at(seconds), turn: DQuat::IDENTITY }
            }
            Self::Swing { hinge, degrees, beat } => {
                hinge.turned_by(degrees.to_radians() * beat.wave_at(seconds))
            }
            Self::Orbit { hinge, beat } => hinge.turned_by(beat.angle_at(seconds)),
            Self::Free => Displacement::NONE,
        }
    }

    /// The most metres a second at which the gate can move past a point that is within `distance` of
    /// its resting centre. It is not known for a gate that the game moves.
    pub(crate) fn top_speed(&self, distance: f64) -> f64 {
        let lever = |hinge: Hinge| distance + hinge.pivot.length();
        match *self {
            Self::Slide { reach, beat } => reach.length() * TAU / beat.period,
            Self::Swing { hinge, degrees, beat } => {
                lever(hinge) * degrees.abs().to_radians() * TAU / beat.period
            }
            Self::Orbit { hinge, beat } => lever(hinge) * TAU / beat.period,
            Self::Free => f64::INFINITY,
        }
    }

    /// There is none if the game moves the gate, since it could then be anywhere.
    pub(crate) fn range(&self) -> Option<Range> {
        match *self {
            Self::Slide { reach, .. } => {
                Some(Range { offset: DVec3::ZERO, radius: reach.length() })
            }
            Self::Swing { hinge, .. } | Self::Orbit { hinge, .. } => {
                Some(Range { offset: hinge.arm(), radius: hinge.arm().length() })
            }
            Self::Free => None,
        }
    }
}
