//! A short course, the ground under it, and ways to run it.

use gatelap::ghost::Ghost;
use gatelap::{Course, course_file};
use gatelap_lab::check::{self, Finding, Subject};
use gatelap_lab::lap::Lap;
use gatelap_lab::pilot::{Autopilot, Pilot};
use gatelap_lab::{
    AllowedItems, Doubt, Footprint, Log, Obstacle, ObstacleKind, Placement, Terrain, Vehicle,
    World, lap, proof,
};
use gatelap_sim::v1::MoverKind;
use gatelap_workshop::calibrate::Settings;
use gatelap_workshop::{InputError, Project, Registry, Simulator};
use glam::{DVec2, DVec3};

pub const FLYING_START: &str = "";
pub const COUNTDOWN: &str = "countdown = 1";

/// `rules` and `world` are more keys for those two tables.
pub fn course_text(rules: &str, world: &str) -> String {
    format!(
        "id = 'dash'
        [world]
        {world}
        [rules]
        {rules}
        [start]
        position = [-8, 3, 0]
        facing = [1, 0, 0]
        [gate_defaults]
        shape = 'line'
        [[gates]]
        position = [0, 3, 0]
        [[gates]]
        position = [9, 3, 2]
        [[gates]]
        position = [18, 3, 1]"
    )
}

pub fn course(rules: &str) -> Course {
    course_file::read(course_text(rules, "").as_bytes()).unwrap().course
}

/// The course, with more keys for its middle gate.
pub fn course_with(rules: &str, gate_keys: &str) -> Course {
    let text = course_text(rules, "").replace("[9, 3, 2]", &format!("[9, 3, 2]\n{gate_keys}"));
    course_file::read(text.as_bytes()).unwrap().course
}

/// Level ground at that height, with the sea at zero.
pub fn flat(height: f64) -> World {
    World::new(Terrain::square(21, 10.0, |_| height).unwrap(), Some(0.0), Vec::new())
}

pub fn field() -> World {
    flat(1.0)
}

/// Opens the course for a sled on the terrain `field`.
pub fn open(registry: &Registry, rules: &str, world: &str) -> Result<Project, InputError> {
    let folder = tempfile::tempdir().unwrap();
    let text = course_text(rules, &format!("mover = 'sled'\nterrain = 'field'\n{world}"));
    std::fs::write(folder.path().join("course.toml"), text).unwrap();
    Project::open_with(folder.path(), registry)
}

/// The author's run, with those items, as it comes back from a file.
pub fn author_run(project: &Project, items: &[&str]) -> Result<Ghost, InputError> {
    let mut settings = Settings::default();
    settings.laps = 1;
    settings.items = items.iter().map(|item| item.to_string()).collect();
    let calibration = Simulator::new(project)?.calibrate(&settings, &|_, _| ())?;
    Ok(Ghost::from_bytes(&calibration.author.unwrap().to_bytes()).unwrap())
}

/// One vehicle on one course.
pub struct Bench<V> {
    pub vehicle: V,
    pub course: Course,
    pub world: World,
}

impl<V: Vehicle> Bench<V> {
    pub fn new(vehicle: V, rules: &str) -> Self {
        Self { vehicle, course: course(rules), world: field() }
    }

    pub fn line(&self) -> Placement {
        Placement::on_the_line(&self.course, &self.vehicle.handling())
    }

    pub fn placed(&self, placement: &Placement) -> Log<V> {
        Log::placed(&self.vehicle, placement, &self.world)
    }

    pub fn run_by(&self, log: Log<V>, pilot: &mut impl Pilot<V>) -> Ghost {
        let (_, ghost) = lap::record(&self.course, &self.world, log, pilot, "Ana");
        ghost.expect("the pilot finishes")
    }

    /// The plain autopilot's run from the latest state in `log`.
    pub fn run_from(&self, log: Log<V>) -> Ghost {
        self.run_by(log, &mut Autopilot::plain(&self.course))
    }

    pub fn honest_run(&self) -> Ghost {
        self.run_from(self.placed(&self.line()))
    }

    pub fn doubt(&self, ghost: &Ghost) -> Option<Doubt> {
        proof::verify(ghost, &self.course, &self.world, &self.vehicle, &AllowedItems::All).err()
    }
}

/// Level ground 400 m square at the height where that vehicle is at home, with those obstacles.
pub fn home_of(kind: MoverKind, obstacles: &[Obstacle]) -> World {
    let height = if kind == MoverKind::Rower { -3.0 } else { 1.0 };
    World::new(Terrain::square(41, 10.0, |_| height).unwrap(), Some(0.0), obstacles.to_vec())
}

/// A round tower, 100 m high.
pub fn tower(x: f64, z: f64, radius: f64) -> Obstacle {
    Obstacle {
        kind: ObstacleKind::Building,
        centre: DVec2::new(x, z),
        footprint: Footprint::Round(radius),
        bottom: -9.0,
        top: 100.0,
    }
}

/// The faults of a course for that vehicle, by its own rules.
pub fn faults(course: &Course, kind: MoverKind, world: &World) -> Vec<Finding> {
    let mut findings =
        check::survey(course, &kind.soundness(), Some(world), Some(Subject::of(&kind)));
    findings.retain(Finding::is_fault);
    findings
}

/// Runs a lap from the start line, and returns it with the position after each tick.
pub fn drive(
    course: &Course,
    kind: MoverKind,
    world: &World,
    pilot: &mut impl Pilot<MoverKind>,
) -> (Lap, Vec<DVec3>) {
    let start = kind.place(&Placement::on_the_line(course, &kind.handling()), world);
    let mut path = Vec::new();
    let lap = lap::watch(course, world, &kind, start, pilot, |_, _, attempt| {
        if attempt.has_started() {
            path.push(attempt.position());
        }
    });
    (lap, path)
}
