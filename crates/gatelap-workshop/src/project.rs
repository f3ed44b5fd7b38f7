//! A course on disk, with its terrain and its vehicle.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gatelap::course_file::{self, CourseFile, Soundness, WorldSettings};
use gatelap::{Course, text};
use gatelap_lab::check::{self, Finding, Unchecked};
use gatelap_lab::{AllowedItems, Prop, World};

use crate::any_vehicle::AnyVehicle;
use crate::files::{InputError, read_up_to};
use crate::ground::Ground;
use crate::registry::{Registry, distinct, listed};
use crate::{gates_table, heightmap};

/// The most characters that are shown of a course's name.
const MAX_NAME: usize = 100;

#[derive(Clone, Debug)]
enum Source {
    File(Box<CourseFile>),
    /// The line of each gate.
    Table(Vec<usize>),
}

/// A course file or a gates table, opened.
#[derive(Clone, Debug)]
pub struct Project {
    path: PathBuf,
    name: String,
    course: Course,
    source: Source,
    pub(crate) registry: Registry,
    /// The version of the vehicle that the course is for, and then every older one.
    pub(crate) vehicles: Vec<Arc<dyn AnyVehicle>>,
    pub(crate) ground: Ground,
}

impl Project {
    /// Opens a course with its vehicle and its terrain, whose names are looked up in `registry`.
    /// A folder stands for the `course.toml` in it.
    pub fn open_with(path: &Path, registry: &Registry) -> Result<Self, InputError> {
        let mut project = Self::read(path)?;
        project.choose_vehicle(registry)?;
        project.check_props()?;
        project.ground = project.load_ground()?;
        Ok(project)
    }

    /// Opens the course alone, with no vehicle and no terrain. The file is taken as a table unless
    /// it is named `.toml` or has a `[[gates]]` line.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let path = if path.is_dir() { path.join("course.toml") } else { path.to_owned() };
        let bytes = read_up_to(&path, course_file::MAX_BYTES)?;
        let is_named_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if !is_named_toml && !text::decode(&bytes).to_lowercase().contains("[[gates]]") {
            return Self::read_table(path);
        }
        let file = course_file::read(&bytes)
            .map_err(|error| InputError::new(&path, error.cause).on(error.line))?;
        let name = text::plain(&file.name, MAX_NAME);
        let course = file.course.clone();
        Ok(Self::new(path, name, course, Source::File(Box::new(file))))
    }

    fn read_table(path: PathBuf) -> Result<Self, InputError> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = text::plain(stem.trim_end_matches(".gates"), MAX_NAME);
        let id = if name.trim().is_empty() { "gates" } else { &name };
        let (course, lines) = gates_table::read(&path, id)?;
        Ok(Self::new(path, name, course, Source::Table(lines)))
    }

    fn new(path: PathBuf, name: String, course: Course, source: Source) -> Self {
        let registry = Registry::new();
        Self { path, name, course, source, registry, vehicles: Vec::new(), ground: Ground::None }
    }

    fn file(&self) -> Option<&CourseFile> {
        match &self.source {
            Source::File(file) => Some(file),
            Source::Table(_) => None,
        }
    }

    fn settings(&self) -> Option<&WorldSettings> {
        Some(&self.file()?.world)
    }

    /// An error on the line of that key.
    pub(crate) fn blame(&self, key: &str, cause: impl Display) -> InputError {
        let line = self.file().and_then(|file| file.line_of(key));
        InputError::new(&self.path, cause).on(line)
    }

    pub(crate) fn choose_vehicle(&mut self, registry: &Registry) -> Result<(), InputError> {
        self.registry = registry.clone();
        let Some(name) = self.settings().and_then(|settings| settings.mover.clone()) else {
            return Ok(());
        };
        self.vehicles = registry.vehicle_versions(&name);
        if self.vehicles.is_empty() {
            return Err(self.blame("world.mover", registry.refuse_vehicle(&name)));
        }
        self.choose_version(&name)?;
        if let AllowedItems::Only(items) = self.allowed_items() {
            for item in items {
                self.require_item(&item, &self.vehicles, "world.items")?;
            }
        }
        Ok(())
    }

    /// Drops the versions that are newer than the course's. Their runs would be unfair on it.
    fn choose_version(&mut self, name: &str) -> Result<(), InputError> {
        let asked = self.settings().and_then(|settings| settings.mover_version);
        let version = asked.or(self.registry.usual_version(name)).unwrap_or_default();
        if !self.vehicles.iter().any(|vehicle| vehicle.version() == version) {
            let known = distinct(self.vehicles.iter().rev().map(|it| it.version().to_string()));
            let cause = format!("a {name} has no version {version}; use {}", listed(&known, "or"));
            return Err(self.blame("world.mover_version", cause));
        }
        self.vehicles.retain(|vehicle| vehicle.version() <= version);
        Ok(())
    }

    /// Fails on a prop that would do nothing, since it is neither solid nor known to the vehicle.
    fn check_props(&self) -> Result<(), InputError> {
        let Some(settings) = self.settings() else { return Ok(()) };
        let own = self.vehicles.first().map_or(&[][..], |vehicle| vehicle.props());
        let known = distinct(Prop::SOLID_KINDS.iter().chain(own).map(|kind| kind.to_string()));
        for (index, prop) in settings.props.iter().enumerate() {
            if !known.iter().any(|kind| kind.eq_ignore_ascii_case(&prop.kind)) {
                let kind = text::plain(&prop.kind, MAX_NAME);
                let cause = format!(
                    "there is no prop {kind:?} for this mover and mover_version; use {}",
                    listed(&known, "or")
                );
                return Err(self.blame(&format!("world.props.{index}"), cause));
            }
        }
        Ok(())
    }

    /// Fails, on the line of `key`, unless one of those versions of the vehicle has the item.
    pub(crate) fn require_item(
        &self,
        item: &str,
        versions: &[Arc<dyn AnyVehicle>],
        key: &str,
    ) -> Result<(), InputError> {
        let items = versions.iter().flat_map(|vehicle| vehicle.items());
        let known = distinct(items.map(|item| item.to_string()));
        if known.iter().any(|name| name.eq_ignore_ascii_case(item)) {
            return Ok(());
        }
        let vehicle = self.vehicle_name().unwrap_or_default();
        let advice = if known.is_empty() {
            "it has none".to_owned()
        } else {
            format!("use {}", listed(&known, "or"))
        };
        Err(self.blame(key, format!("a {vehicle} has no item {item:?}; {advice}")))
    }

    fn load_ground(&self) -> Result<Ground, InputError> {
        let Some(file) = self.file() else { return Ok(Ground::None) };
        match (&file.world.terrain, &file.world.heightmap) {
            (Some(_), Some(_)) => {
                Err(self.blame("world.heightmap", "give a terrain or a heightmap, not both"))
            }
            (Some(name), None) => {
                let versions = self.registry.terrain_versions(name);
                if versions.is_empty() {
                    return Err(self.blame("world.terrain", self.registry.refuse_terrain(name)));
                }
                Ok(Ground::registered(versions, &file.world.props))
            }
            (None, Some(name)) => self.load_heightmap(name, &file.world),
            (None, None) if file.soundness != Soundness::default() => {
                let cause = "these rules need ground: give world.heightmap or world.terrain";
                Err(self.blame("soundness", cause))
            }
            (None, None) if !file.world.props.is_empty() => {
                let cause = "props need ground: give world.heightmap or world.terrain";
                Err(self.blame("world.props", cause))
            }
            (None, None) => Ok(Ground::None),
        }
    }

    fn load_heightmap(&self, name: &str, settings: &WorldSettings) -> Result<Ground, InputError> {
        let bytes = read_up_to(&self.beside(name), heightmap::MAX_BYTES)
            .map_err(|error| self.blame("world.heightmap", error))?;
        let terrain = heightmap::read(&bytes, settings)
            .map_err(|cause| self.blame("world.heightmap", format!("{name}: {cause}")))?;
        Ok(Ground::heightmap(World::new(terrain, settings.sea_level, Vec::new()), &settings.props))
    }

    /// A path that is written in the course file, with either kind of slash.
    fn beside(&self, name: &str) -> PathBuf {
        self.path.with_file_name("").join(name.replace('\\', "/"))
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The heightmap that the course file names, if it names one.
    pub fn heightmap_path(&self) -> Option<PathBuf> {
        Some(self.beside(self.settings()?.heightmap.as_ref()?))
    }

    /// The name to show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The course.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The terrain, in its newest version and with the course's props, if the course has one.
    pub fn world(&self) -> Option<&World> {
        self.ground.newest()
    }

    /// The name of the vehicle that the course is for, as it is registered.
    pub fn vehicle_name(&self) -> Option<&str> {
        Some(self.vehicles.first()?.name())
    }

    /// The version of that vehicle that the course is for.
    pub fn vehicle_version(&self) -> Option<u32> {
        Some(self.vehicles.first()?.version())
    }

    /// The techniques of that version.
    pub fn vehicle_techniques(&self) -> &[&str] {
        self.vehicles.first().map_or(&[], |vehicle| vehicle.techniques())
    }

    /// The items that that version of the vehicle may carry.
    pub fn vehicle_items(&self) -> &[&str] {
        self.vehicles.first().map_or(&[], |vehicle| vehicle.items())
    }

    /// The items that the course lets a run use.
    pub fn allowed_items(&self) -> AllowedItems {
        match self.settings().and_then(|settings| settings.items.clone()) {
            Some(items) => AllowedItems::Only(items),
            None => AllowedItems::All,
        }
    }

    /// The line where a gate is written.
    pub fn line_of_gate(&self, index: usize) -> Option<usize> {
        match &self.source {
            Source::File(file) => file.line_of_gate(index),
            Source::Table(lines) => lines.get(index).copied(),
        }
    }

    /// The file's soundness rules, and the vehicle's own for each rule that the file leaves out.
    pub fn soundness(&self) -> Soundness {
        let written = self.file().map(|file| file.soundness.clone()).unwrap_or_default();
        match self.vehicles.first() {
            Some(vehicle) => written.or(&vehicle.soundness()),
            None => written,
        }
    }

    /// Measures every soundness rule at every gate.
    pub fn survey(&self) -> Vec<Finding> {
        if let (Some(vehicle), Some(world), Some(file)) =
            (self.vehicles.first(), self.world(), self.file())
        {
            return vehicle.survey(&self.course, &file.soundness, world);
        }
        let vehicle = self.vehicles.first().map(|vehicle| vehicle.subject());
        check::survey(&self.course, &self.soundness(), self.world(), vehicle)
    }

    /// What the [survey](Self::survey) cannot check.
    pub fn unchecked(&self) -> Vec<Unchecked> {
        check::unchecked(&self.course)
    }
}
