//! Calibrates a course and verifies runs on it, with whichever vehicle and terrain it names.

use gatelap::ghost::Ghost;
use gatelap::{Attempt, Finish, Medal, Medals};
use gatelap_lab::{Doubt, World, proof};

use crate::any_vehicle::AnyVehicle;
use crate::calibration::{Calibration, Settings};
use crate::files::InputError;
use crate::project::Project;
use crate::registry::{distinct, listed};

/// The most characters of a gate's label in a message.
const LONGEST_LABEL: usize = 64;

/// A run that its inputs prove.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// Its result.
    pub finish: Finish,
    /// The version of the vehicle that it was made with.
    pub vehicle_version: u32,
    /// The version of the registered terrain that it was run on. A heightmap has none.
    pub terrain_version: Option<u32>,
}

/// A project that has both a vehicle and a terrain, and so can run laps.
#[derive(Clone, Copy, Debug)]
pub struct Simulator<'a> {
    project: &'a Project,
    /// The course's version of the vehicle, and the newest of the terrain.
    vehicle: &'a (dyn AnyVehicle + 'static),
    world: &'a World,
}

impl<'a> Simulator<'a> {
    /// Fails unless the project names a vehicle and a terrain.
    pub fn new(project: &'a Project) -> Result<Self, InputError> {
        let (Some(vehicle), Some(world)) = (project.vehicles.first(), project.world()) else {
            let cause = "simulating needs a course file with world.mover, \
                         and world.heightmap or world.terrain";
            return Err(project.blame("world", cause));
        };
        Ok(Self { project, vehicle: vehicle.as_ref(), world })
    }

    /// The newest version of the terrain.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// [Calibrates](crate::calibrate::run) the course. It fails at once if `settings` names an item
    /// or a technique that the vehicle does not have, or an item that the course does not allow, or
    /// if the course has a scripted gate.
    pub fn calibrate(
        &self,
        settings: &Settings,
        on_progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Calibration, InputError> {
        let project = self.project;
        self.require_no_scripted_gate()?;
        for item in &settings.items {
            project.require_item(item, &project.vehicles[..1], "world.mover")?;
            if !project.allowed_items().allows(item) {
                let cause = format!("the course does not allow the item {item:?}");
                return Err(project.blame("world.items", cause));
            }
        }
        for technique in &settings.forbidden {
            self.require_technique(technique)?;
        }
        Ok(self.vehicle.calibrate(project.course(), self.world, settings, on_progress))
    }

    fn require_technique(&self, technique: &str) -> Result<(), InputError> {
        let known = distinct(self.vehicle.techniques().iter().map(|name| name.to_string()));
        if known.iter().any(|name| name.eq_ignore_ascii_case(technique)) {
            return Ok(());
        }
        let advice = if known.is_empty() {
            "it has none".to_owned()
        } else {
            format!("use {}", listed(&known, "or"))
        };
        let cause = format!("{:?} has no technique {technique:?}; {advice}", self.vehicle);
        Err(self.project.blame("world.mover", cause))
    }

    /// For gold, silver and bronze of `medals`, a run that just earns it, if any pilot can.
    /// `calibration` must have been made with these `settings`.
    pub fn medal_ghosts(
        &self,
        calibration: &Calibration,
        settings: &Settings,
        medals: Medals,
    ) -> Vec<(Medal, Ghost)> {
        let Ok(course) = self.project.course().to_builder().medals(medals).build() else {
            return Vec::new();
        };
        let pace = |&medal: &Medal| {
            let ghost =
                self.vehicle.pace(&course, self.world, settings, &calibration.line, medal)?;
            Some((medal, ghost))
        };
        Medal::ALL.iter().filter_map(pace).collect()
    }

    /// Fails, naming the gate, if the course has one that only the game can pass.
    pub fn require_no_scripted_gate(&self) -> Result<(), InputError> {
        let course = self.project.course();
        let Some(index) = course.first_scripted_gate() else { return Ok(()) };
        let label = gatelap::text::plain(&course.gates()[index].plan().label, LONGEST_LABEL);
        let label = if label.is_empty() { label } else { format!(" ({label})") };
        let cause = format!("gate {index}{label} is scripted, so no pilot can finish the course");
        let mut error = InputError::new(self.project.path(), cause);
        error.line = self.project.line_of_gate(index);
        Err(error)
    }

    /// Simulates a run again, with the versions of the vehicle and the terrain that it was made with.
    pub fn verify(&self, ghost: &Ghost) -> Result<Proved, Doubt> {
        let project = self.project;
        proof::screen(ghost, project.course())?;
        let setup = project.registry.setup_of(ghost)?;
        let (world, terrain_version) =
            project.ground.find(setup.world).ok_or(Doubt::OtherTerrain)?;
        if !setup.vehicle.eq_ignore_ascii_case(self.vehicle.name()) {
            return Err(Doubt::OtherVehicle(setup.vehicle));
        }
        let named = project.vehicles.iter().find(|vehicle| vehicle.version() == setup.version);
        let vehicle = named.ok_or(Doubt::OtherVersion(setup.version))?;
        let finish = vehicle.verify(ghost, project.course(), world, &project.allowed_items())?;
        Ok(Proved { finish, vehicle_version: setup.version, terrain_version })
    }

    /// Shows `onlooker` the attempt after each tick of the plain autopilot's lap.
    pub fn watch_plain_lap(&self, mut onlooker: impl FnMut(&Attempt)) {
        self.vehicle.watch_plain_lap(self.project.course(), self.world, &mut onlooker);
    }
}
