//! Where a vehicle is put at rest.

use gatelap::Course;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::handling::Handling;

/// A course with no start gets a run-up of this many seconds at cruising speed.
const RUN_UP_SECONDS: f64 = 3.0;
/// An engine holds a start in single precision, so a placement may be off by this much.
const TOLERANCE: f64 = 0.01;

/// Where a vehicle is put at rest, and with what. The order of the fields is part of a run's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    /// Where it is put. The vehicle decides what height that means for it.
    pub position: DVec3,
    /// The way that it looks, which need not be a unit direction.
    pub facing: DVec3,
    /// The items that it is given.
    pub items: Vec<String>,
}

impl Placement {
    /// At that place, with no items.
    pub fn new(position: DVec3, facing: DVec3) -> Self {
        Self { position, facing, items: Vec::new() }
    }

    /// On the course's start line or, if it has none, at the beginning of a run-up to the first gate.
    pub fn on_the_line(course: &Course, handling: &Handling) -> Self {
        if let Some(start) = course.start() {
            return Self::new(start.position, start.facing);
        }
        let first = &course.gates()[0];
        let run_up = RUN_UP_SECONDS * handling.cruise + first.shape().width() / 2.0;
        Self::new(first.centre() - first.forward() * run_up, first.forward())
    }

    /// Whether this is the place and the facing of `line`, as nearly as an engine can hold them.
    pub(crate) fn is_on(&self, line: &Self) -> bool {
        let faces = |facing: DVec3| self.facing.distance(facing) <= TOLERANCE * facing.length();
        let is_in_place = self.position.distance(line.position) <= TOLERANCE;
        is_in_place && (faces(line.facing) || faces(line.facing.normalize_or_zero()))
    }
}
