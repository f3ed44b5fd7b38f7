//! A gate as its author placed it.

use glam::DVec3;

use super::Volume;
use crate::{Motion, RaceTime};

/// The opening of a gate. Sizes are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A hoop, crossed forwards less than `radius` from its centre.
    Ring {
        /// From the centre to the hoop.
        radius: f64,
    },
    /// A frame, crossed forwards inside its edges.
    Rectangle {
        /// From side to side.
        width: f64,
        /// From bottom to top.
        height: f64,
    },
    /// A line seen from above, crossed forwards at any height.
    Line {
        /// From end to end.
        width: f64,
    },
    /// Passed on first coming within `radius` of the centre, from any side.
    Sphere {
        /// How near is near enough.
        radius: f64,
    },
}

impl Shape {
    /// `ring`, `rectangle`, `line` or `sphere`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ring { .. } => "ring",
            Self::Rectangle { .. } => "rectangle",
            Self::Line { .. } => "line",
            Self::Sphere { .. } => "sphere",
        }
    }

    /// The full width of the opening.
    pub fn width(self) -> f64 {
        match self {
            Self::Ring { radius } | Self::Sphere { radius } => 2.0 * radius,
            Self::Rectangle { width, .. } | Self::Line { width } => width,
        }
    }

    /// The full height of the opening; a line has no limit.
    pub fn height(self) -> Option<f64> {
        match self {
            Self::Ring { .. } | Self::Sphere { .. } => Some(self.width()),
            Self::Rectangle { height, .. } => Some(height),
            Self::Line { .. } => None,
        }
    }

    pub(super) fn half_of_narrowest(self) -> f64 {
        self.width().min(self.height().unwrap_or(f64::INFINITY)) / 2.0
    }
}

/// A gate as its author placed it. A [`Course`](crate::Course) turns it into a [`Gate`](super::Gate).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GatePlan {
    /// The middle of the opening.
    pub centre: DVec3,
    /// The opening.
    pub shape: Shape,
    /// The way to cross it. Without one it faces along the course.
    pub facing: Option<DVec3>,
    /// The way the top of a rectangle points. Without one it stands upright.
    pub up: Option<DVec3>,
    /// A name to show, such as `START`. It has no effect on timing.
    pub label: String,
    /// Passing the gate, or one of its alternatives, adds this to the time limit.
    pub extension: Option<RaceTime>,
    /// Other gates, any of which counts in place of this one. They have no alternatives themselves.
    pub alternatives: Vec<GatePlan>,
    /// How it moves. Its centre and facing are then those that it has at rest.
    pub motion: Option<Motion>,
    /// No movement passes it; only the game can say that it is passed. Its shape is a sphere,
    /// which gives it a place for markers and the route.
    pub is_scripted: bool,
    /// It is passed on entering this space, from any side. Its shape is the sphere that holds that.
    pub volume: Option<Volume>,
}

impl GatePlan {
    /// A gate of any shape that faces along the course.
    pub fn new(centre: DVec3, shape: Shape) -> Self {
        Self {
            centre,
            shape,
            facing: None,
            up: None,
            label: String::new(),
            extension: None,
            alternatives: Vec::new(),
            motion: None,
            is_scripted: false,
            volume: None,
        }
    }

    /// A ring that faces along the course.
    pub fn ring(centre: DVec3, radius: f64) -> Self {
        Self::new(centre, Shape::Ring { radius })
    }

    /// A gate that only the game can pass, such as a pickup or a boss. It is shown within `radius`.
    pub fn scripted(centre: DVec3, radius: f64) -> Self {
        Self { is_scripted: true, ..Self::new(centre, Shape::Sphere { radius }) }
    }

    /// A gate that is passed on entering a volume.
    pub fn of_volume(centre: DVec3, volume: Volume) -> Self {
        let shape = Shape::Sphere { radius: volume.radius() };
        Self { volume: Some(volume), ..Self::new(centre, shape) }
    }

    /// `volume` for a volume, or else the name of its shape.
    pub fn shape_name(&self) -> &'static str {
        if self.volume.is_some() { "volume" } else { self.shape.name() }
    }

    /// The same gate, to be crossed along `direction`.
    #[must_use]
    pub fn facing(self, direction: DVec3) -> Self {
        Self { facing: Some(direction), ..self }
    }

    /// The same gate, in motion.
    #[must_use]
    pub fn moving(self, motion: Motion) -> Self {
        Self { motion: Some(motion), ..self }
    }
}
