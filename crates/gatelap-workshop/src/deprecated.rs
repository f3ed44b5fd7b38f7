//! The names of the first release, which knew three movers and one island.
//!
//! Only this file uses those two crates. It is left out without the cargo feature `deprecated`.

#![allow(deprecated, reason = "the old names refer to each other")]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gatelap::Course;
use gatelap_lab::World;
use gatelap_sim::v1::{INFUSION, MoverKind};
use gatelap_sim::v2;

use crate::calibration::{self, Calibration, Settings};
use crate::files::InputError;
use crate::project::Project;
use crate::registry::Registry;
use crate::simulator::Simulator;
use crate::starter_files;

/// What the first release had built in, and what today's course files may ask for besides.
static FIRST_RELEASE: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::new();
    for kind in [MoverKind::Flyer, MoverKind::Runner, MoverKind::Rower] {
        registry.add_vehicle(kind);
        registry.add_vehicle_by_request(v2::Travel::new(kind));
    }
    registry.add_terrain(island::NAME, 1, island::ground_v1);
    registry
});

impl Project {
    /// Opens a course and loads its terrain. A folder stands for the `course.toml` in it.
    #[deprecated(note = "use Project::open_with and a Registry")]
    pub fn open(path: &Path) -> Result<Self, InputError> {
        Self::open_with(path, &FIRST_RELEASE)
    }

    /// Opens the course, with its mover and without its terrain.
    #[deprecated(note = "use Project::read")]
    pub fn open_without_terrain(path: &Path) -> Result<Self, InputError> {
        let mut project = Self::read(path)?;
        project.choose_vehicle(&FIRST_RELEASE)?;
        Ok(project)
    }

    /// The mover and the terrain, which simulating a lap needs.
    #[deprecated(note = "use Simulator::new")]
    pub fn simulation(&self) -> Result<(MoverKind, &World), InputError> {
        let world = Simulator::new(self)?.world();
        let name = self.vehicle_name().unwrap_or_default();
        match MoverKind::named(name) {
            Some(kind) => Ok((kind, world)),
            None => Err(self.blame("world.mover", FIRST_RELEASE.refuse_vehicle(name))),
        }
    }
}

/// How to calibrate.
#[deprecated(note = "use calibrate::Settings")]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The same seed gives the same result, on any number of cores.
    pub seed: u64,
    /// Laps by modelled players, shared among the twelve groups.
    pub laps: usize,
    /// A runner sets off with an infusion.
    pub infusion: bool,
}

impl Default for Options {
    fn default() -> Self {
        let Settings { seed, laps, .. } = Settings::default();
        Self { seed, laps, infusion: false }
    }
}

/// Runs the plain autopilot, the search for the fastest line and the modelled players.
#[deprecated(note = "use calibrate::run or Simulator::calibrate")]
pub fn calibrate(
    course: &Course,
    kind: MoverKind,
    world: &World,
    options: Options,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Calibration {
    let items = if options.infusion { vec![INFUSION.to_owned()] } else { Vec::new() };
    let settings =
        Settings { seed: options.seed, laps: options.laps, items, ..Settings::default() };
    calibration::run(course, world, &kind, &settings, on_progress)
}

/// Writes a course, its terrain, `schema` and a trace of one lap into `folder`.
#[deprecated(note = "use starter::write")]
pub fn create(folder: &Path, schema: &str) -> Result<[PathBuf; 4], InputError> {
    starter_files::write(folder, schema, &FIRST_RELEASE, MoverKind::Flyer.name())
}
