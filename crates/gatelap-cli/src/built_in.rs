//! The vehicles and the terrains that this program knows.

use std::path::Path;

use gatelap_sim::v1::MoverKind;
use gatelap_sim::v2;
use gatelap_workshop::{InputError, Project, Registry};

/// The vehicle of the course that `gatelap new` writes.
pub const STARTER_VEHICLE: &str = "flyer";

/// Every version that was ever released stays here, so that its runs can be verified for ever.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    for kind in [MoverKind::Flyer, MoverKind::Runner, MoverKind::Rower] {
        registry.add_vehicle(kind);
        registry.add_vehicle_by_request(v2::Travel::new(kind));
    }
    registry.add_terrain(island::NAME, 1, island::ground_v1);
    registry
}

/// Opens a course with its vehicle and its terrain.
pub fn open(course: &Path) -> Result<Project, InputError> {
    Project::open_with(course, &registry())
}
