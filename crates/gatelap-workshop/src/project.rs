//! A course on disk, with its terrain and its mover.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use gatelap::course_file::{self, CourseFile, Soundness};
use gatelap::{Course, text};
use gatelap_sim::check::{self, Finding};
use gatelap_sim::{MoverKind, World};

use crate::files::read_up_to;
use crate::{InputError, gates_table, heightmap};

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
    mover: Option<MoverKind>,
    world: Option<Cow<'static, World>>,
}

impl Project {
    /// Opens a course and loads its terrain. A folder stands for the `course.toml` in it.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let mut project = Self::open_without_terrain(path)?;
        project.world = project.load_world()?;
        Ok(project)
    }

    /// Opens the course alone. It is a table unless it is named `.toml` or has a `[[gates]]` line.
    pub fn open_without_terrain(path: &Path) -> Result<Self, InputError> {
        let path = if path.is_dir() { path.join("course.toml") } else { path.to_owned() };
        let bytes = read_up_to(&path, course_file::MAX_BYTES)?;
        let is_named_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if !is_named_toml && !text::decode(&bytes).to_lowercase().contains("[[gates]]") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = text::plain(name.trim_end_matches(".gates"), 100);
            let (course, lines) =
                gates_table::read(&path, if name.trim().is_empty() { "gates" } else { &name })?;
            return Ok(Self {
                path,
                name,
                course,
                source: Source::Table(lines),
                mover: None,
                world: None,
            });
        }
        let file = course_file::read(&bytes)
            .map_err(|error| InputError::new(&path, error.cause).on(error.line))?;
        let named = |name: &str| {
            let cause = format!("the mover is {name:?}; use flyer, runner or rower");
            MoverKind::named(name)
                .ok_or_else(|| InputError::new(&path, cause).on(file.line_of("world.mover")))
        };
        let mover = file.world.mover.as_deref().map(named).transpose()?;
        let (name, course) = (text::plain(&file.name, 100), file.course.clone());
        Ok(Self { path, name, course, source: Source::File(Box::new(file)), mover, world: None })
    }

    fn file(&self) -> Option<&CourseFile> {
        if let Source::File(file) = &self.source { Some(file) } else { None }
    }

    fn blame(&self, key: &str, cause: impl std::fmt::Display) -> InputError {
        InputError::new(&self.path, cause).on(self.file().and_then(|file| file.line_of(key)))
    }

    fn load_world(&self) -> Result<Option<Cow<'static, World>>, InputError> {
        let Some(file) = self.file() else { return Ok(None) };
        match (&file.world.terrain, &file.world.heightmap) {
            (Some(_), Some(_)) => {
                Err(self.blame("world.heightmap", "give a terrain or a heightmap, not both"))
            }
            (Some(name), _) if name.eq_ignore_ascii_case("brumacosta") => {
                Ok(Some(Cow::Borrowed(&island::get().world)))
            }
            (Some(name), _) => {
                let cause = format!(
                    "the terrain is {name:?}; the built-in one is \"brumacosta\", and a file goes under heightmap"
                );
                Err(self.blame("world.terrain", cause))
            }
            (_, Some(name)) => {
                let path = self.path.with_file_name("").join(name.replace('\\', "/"));
                let bytes = read_up_to(&path, heightmap::MAX_BYTES)
                    .map_err(|error| self.blame("world.heightmap", error))?;
                let terrain = heightmap::read(&bytes, &file.world);
                let terrain = terrain
                    .map_err(|cause| self.blame("world.heightmap", format!("{name}: {cause}")))?;
                Ok(Some(Cow::Owned(World::new(terrain, file.world.sea_level, Vec::new()))))
            }
            (None, None) if file.soundness != Soundness::default() => Err(self.blame(
                "soundness",
                "these rules need ground: give world.heightmap or world.terrain",
            )),
            (None, None) => Ok(None),
        }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The name to show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The course.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The terrain, if the course has one.
    pub fn world(&self) -> Option<&World> {
        self.world.as_deref()
    }

    /// The mover and the terrain, which simulating a lap needs.
    pub fn simulation(&self) -> Result<(MoverKind, &World), InputError> {
        let cause =
            "simulating needs a course file with world.mover, and world.heightmap or world.terrain";
        self.mover.zip(self.world()).ok_or_else(|| self.blame("world", cause))
    }

    /// The line where a gate is written.
    pub fn line_of_gate(&self, index: usize) -> Option<usize> {
        match &self.source {
            Source::File(file) => file.line_of_gate(index),
            Source::Table(lines) => lines.get(index).copied(),
        }
    }

    /// The file's soundness rules. A file with none gets the least that its mover needs.
    pub fn soundness(&self) -> Soundness {
        let mut rules = self.file().map(|file| file.soundness.clone()).unwrap_or_default();
        match self.mover.filter(|_| rules == Soundness::default()) {
            Some(MoverKind::Runner) => (rules.on_land, rules.max_slope) = (Some(true), Some(1.0)),
            Some(MoverKind::Rower) => rules.min_depth = Some(0.6),
            Some(_) => rules.clearance = Some(0.0),
            None => {}
        }
        rules
    }

    /// Measures every soundness rule at every gate.
    pub fn survey(&self) -> Vec<Finding> {
        check::survey(&self.course, &self.soundness(), self.world(), self.mover)
    }
}
