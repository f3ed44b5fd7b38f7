//! The vehicles and the terrains that this program knows.

use std::path::Path;

use gatelap_sim::v1;
use gatelap_workshop::{InputError, Project, Registry};

/// The vehicle of the course that `gatelap new` writes.
pub const STARTER_VEHICLE: &str = "flyer";

/// Every version that was ever released stays here, so that its runs can be verified for ever.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add_vehicle(v1::MoverKind::Flyer);
    registry.add_vehicle(v1::MoverKind::Runner);
    registry.add_vehicle(v1::MoverKind::Rower);
    registry.add_terrain(island::NAME, 1, island::ground_v1);
    registry
}

/// Opens a course with its vehicle and its terrain.
pub fn open(course: &Path) -> Result<Project, InputError> {
    Project::open_with(course, &registry())
}
