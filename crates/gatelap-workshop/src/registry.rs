//! The vehicles and the terrains that a course file may name.

use std::cmp::Reverse;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, LazyLock};

use gatelap::ghost::Ghost;
use gatelap_lab::format::{Setup, Standard};
use gatelap_lab::{Doubt, Vehicle, World};

use crate::any_vehicle::{AnyVehicle, Registered};

/// One version of a terrain that is made by code.
#[derive(Debug)]
pub(crate) struct TerrainVersion {
    name: String,
    pub version: u32,
    pub world: LazyLock<World>,
}

/// The vehicles and the terrains that a course file may name, each in any number of versions.
///
/// Courses are checked and calibrated with the version that they ask for, or else the newest. A run
/// is verified with the versions that it was made with. Names are compared in any letter case.
/// Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    vehicles: Vec<Arc<dyn AnyVehicle>>,
    /// Those of the vehicles that a course gets only by asking for their version.
    by_request: Vec<Arc<dyn AnyVehicle>>,
    terrains: Vec<Arc<TerrainVersion>>,
}

impl Registry {
    /// A registry with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one version of a vehicle, which a course names as `world.mover`.
    ///
    /// # Panics
    /// If that version of that vehicle has been added already.
    pub fn add_vehicle(&mut self, vehicle: impl Vehicle + RefUnwindSafe) -> &mut Self {
        let name = vehicle.name();
        let version = vehicle.version();
        let is_taken = self.vehicle_versions(name).iter().any(|other| other.version() == version);
        assert!(!is_taken, "version {version} of the vehicle {name:?} was added twice");
        self.vehicles.push(Arc::new(Registered(vehicle)));
        self
    }

    /// As [`add_vehicle`](Self::add_vehicle), but a course gets this version only by giving it as
    /// `world.mover_version`. Courses that were made for an older version then stay as they were.
    pub fn add_vehicle_by_request(&mut self, vehicle: impl Vehicle + RefUnwindSafe) -> &mut Self {
        self.add_vehicle(vehicle);
        self.by_request.extend(self.vehicles.last().cloned());
        self
    }

    /// The version of that vehicle for a course that asks for none.
    pub(crate) fn usual_version(&self, name: &str) -> Option<u32> {
        let versions = self.vehicle_versions(name);
        let is_usual = |vehicle: &&Arc<dyn AnyVehicle>| {
            !self.by_request.iter().any(|other| Arc::ptr_eq(other, vehicle))
        };
        Some(versions.iter().find(is_usual).or(versions.last())?.version())
    }

    /// Adds one version of a terrain, which a course names as `world.terrain`.
    /// `make` is called once, when that version is first needed.
    ///
    /// # Panics
    /// If that version of that terrain has been added already.
    pub fn add_terrain(&mut self, name: &str, version: u32, make: fn() -> World) -> &mut Self {
        let is_taken = self.terrain_versions(name).iter().any(|other| other.version == version);
        assert!(!is_taken, "version {version} of the terrain {name:?} was added twice");
        let terrain = TerrainVersion { name: name.to_owned(), version, world: LazyLock::new(make) };
        self.terrains.push(Arc::new(terrain));
        self
    }

    /// Every version of that vehicle, newest first.
    pub(crate) fn vehicle_versions(&self, name: &str) -> Vec<Arc<dyn AnyVehicle>> {
        let mut versions = self.vehicles.clone();
        versions.retain(|vehicle| vehicle.name().eq_ignore_ascii_case(name));
        versions.sort_by_key(|vehicle| Reverse(vehicle.version()));
        versions
    }

    /// Every version of that terrain, newest first.
    pub(crate) fn terrain_versions(&self, name: &str) -> Vec<Arc<TerrainVersion>> {
        let mut versions = self.terrains.clone();
        versions.retain(|terrain| terrain.name.eq_ignore_ascii_case(name));
        versions.sort_by_key(|terrain| Reverse(terrain.version));
        versions
    }

    /// What a run says that it was made with, in whichever known format it is.
    pub(crate) fn setup_of(&self, ghost: &Ghost) -> Result<Setup, Doubt> {
        let attachment = ghost.attachment().ok_or(Doubt::NoInputs)?;
        let mut setup = Standard::setup_of(attachment);
        for vehicle in &self.vehicles {
            // Two versions of a vehicle may each know one version of the same kind of attachment.
            if matches!(setup, Err(Doubt::NoInputs | Doubt::OtherVersion(_))) {
                match vehicle.setup_of(ghost) {
                    Err(Doubt::NoInputs) => {}
                    answer => setup = answer,
                }
            }
        }
        setup
    }

    /// Says that there is no such vehicle, and which there are.
    pub(crate) fn refuse_vehicle(&self, name: &str) -> String {
        let known = distinct(self.vehicles.iter().map(|vehicle| vehicle.name().to_owned()));
        if known.is_empty() {
            return format!("the mover is {name:?}, and no vehicle is registered");
        }
        format!("the mover is {name:?}; use {}", listed(&known, "or"))
    }

    /// Says that there is no such terrain, and which there are.
    pub(crate) fn refuse_terrain(&self, name: &str) -> String {
        let known = distinct(self.terrains.iter().map(|terrain| format!("{:?}", terrain.name)));
        let choice = match known.as_slice() {
            [] => "none is built in".to_owned(),
            [only] => format!("the built-in one is {only}"),
            several => format!("the built-in ones are {}", listed(several, "and")),
        };
        format!("the terrain is {name:?}; {choice}, and a file goes under heightmap")
    }
}

/// Each name once, in the order in which they first come.
pub(crate) fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for name in names {
        if !kept.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            kept.push(name);
        }
    }
    kept
}

/// Such as `a, b or c`.
pub(crate) fn listed(names: &[String], conjunction: &str) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}
