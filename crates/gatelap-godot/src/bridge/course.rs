//! Reads a trial's course from its gate nodes, its course file or another trial, and writes it to a file.

use gatelap::route::Route;
use gatelap::setup::Setup;
use gatelap::{CourseError, StartLine, course_file};
use glam::DVec3;
use godot::classes::FileAccess;
use godot::prelude::*;

use super::{Bridge, Link};
use crate::files;
use crate::gate::plans_under;
use crate::space::{Spatial, to_millimetre};

const NO_GATES: &str = "it has no gates; add gate nodes as its children, or set course_file";
const FILE_AND_GATES: &str =
    "it has both a course_file and gate nodes; clear the one or remove the others";
const BAD_SOURCE: &str =
    "its course_source has to be a trial in the tree, with a course of its own";

impl Bridge {
    pub fn course_error(&self) -> String {
        self.refresh_course();
        self.state.borrow().course_error.clone()
    }

    pub fn is_set_to_reverse(&self) -> bool {
        self.state.borrow().settings.overrides.reverse
    }

    /// Reads the course again if anything has changed. The signals wait until they are next emitted.
    pub(super) fn refresh_course(&self) {
        // The editor takes no steps, in which a moved path would be noticed.
        if self.route.get().is_some() && godot::init::is_editor_hint() {
            self.look_at_path();
        }
        let mut source_revision = 0;
        if let Some(source) = self.source() {
            source.refresh_course();
            source_revision = source.state.borrow().revision;
        }
        let state = self.state.borrow();
        // Godot reports no moves of nodes that are outside the tree.
        let may_have_moved = !self.is_in_tree.get() && state.settings.course_file.is_empty();
        let has_changed = self.is_stale.get() || state.source_revision != source_revision;
        if !has_changed && !may_have_moved {
            return;
        }
        drop(state);

        self.is_stale.set(false);
        self.read_frame();
        let (setup, route_error) = self.read_course_and_route();
        // Without this, a handler of `course_changed` that asks about the course would cause the next one.
        if !has_changed && self.has_course(&setup) {
            return;
        }
        self.find_moving_nodes(setup.as_ref().ok());
        let mut state = self.state.borrow_mut();
        state.revision += 1;
        state.source_revision = source_revision;
        state.course_error = setup.as_ref().err().cloned().unwrap_or_default();
        state.route_error = route_error;
        state.keeper.set_course(setup.ok());
    }

    fn has_course(&self, setup: &Result<Setup, String>) -> bool {
        let state = self.state.borrow();
        match setup {
            Ok(setup) => state.keeper.setup() == Some(setup),
            Err(error) => state.course_error == *error,
        }
    }

    /// A route that cannot be used is left out, since no time depends on it. The text says why.
    fn read_course_and_route(&self) -> (Result<Setup, String>, String) {
        let road = match self.read_route() {
            Ok(road) => road,
            Err(error) => return (self.read_course(Vec::new()), unused_route(&error)),
        };
        let has_path = !road.is_empty();
        match self.read_course(road) {
            Ok(setup) => {
                let problem = self.road_problem(&setup);
                (Ok(setup), problem)
            }
            Err(error) if has_path => match self.read_course(Vec::new()) {
                Ok(setup) => (Ok(setup), unused_route(&error)),
                Err(error) => (Err(error), String::new()),
            },
            Err(error) => (Err(error), String::new()),
        }
    }

    /// A shared course's problems are its source's to report.
    fn road_problem(&self, setup: &Setup) -> String {
        if setup.course.road().is_empty() || self.state.borrow().course_source.is_some() {
            return String::new();
        }
        match Route::of_course(&setup.course).road_problem() {
            Some(problem) => problem.to_string(),
            None => String::new(),
        }
    }

    fn read_course(&self, road: Vec<DVec3>) -> Result<Setup, String> {
        let owner = self.owner().node().ok_or("it has been freed")?;
        let state = self.state.borrow();
        if state.course_source.is_some() {
            return self.read_source();
        }
        let mut overrides = state.settings.overrides.clone();
        overrides.start = self.read_start_line();
        overrides.road = road;
        let gates = plans_under(&owner, self.gate_frame());

        let path = &state.settings.course_file;
        let setup = match (path.is_empty(), gates.is_empty()) {
            (true, true) => return Err(NO_GATES.to_owned()),
            (false, false) => return Err(FILE_AND_GATES.to_owned()),
            (true, false) => overrides.apply_to_gates(&default_id(&owner), gates),
            (false, true) => overrides.apply_to_file(&read_course_file(path)?),
        };
        let setup = setup.map_err(in_words_of_properties)?;
        // A course that has not changed is kept, with the route that has been worked out for it.
        match state.keeper.setup() {
            Some(known) if *known == setup => Ok(known.clone()),
            _ => Ok(setup),
        }
    }

    fn read_source(&self) -> Result<Setup, String> {
        let source = self.source().ok_or(BAD_SOURCE)?;
        let state = source.state.borrow();
        match state.keeper.setup() {
            Some(setup) => Ok(setup.for_another_racer()),
            None => Err(format!("its course_source has no course, since {}", state.course_error)),
        }
    }

    fn read_start_line(&self) -> Option<StartLine> {
        let marker = Spatial::of(self.link(Link::StartLine)?)?;
        if !marker.is_in_tree() {
            return None;
        }
        let pose = self.state.borrow().frame.to_course * marker.pose();
        Some(StartLine {
            position: pose.translation.map(to_millimetre),
            facing: -pose.z_axis.map(to_millimetre),
        })
    }

    /// Keeps whatever the original file holds besides the course. Without one, that is the file at `path`.
    pub fn save_course_file(&self, path: &GString, original: &GString) -> Result<(), String> {
        let Some(course) = self.keeper().course().cloned() else {
            return Err(self.course_error());
        };
        let mut old = read_if_there(path)?;
        let mut old_path = path;
        if original != path && FileAccess::file_exists(original) {
            // The file at `path` is about to be replaced whole, so it must not be something else.
            if !old.is_empty() && course_file::read(old.as_slice()).is_err() {
                return Err(format!("{path}: this is not a course file, so it is not replaced"));
            }
            old = read_if_there(original)?;
            old_path = original;
        }
        let new = course_file::rewrite(old.as_slice(), &course)
            .map_err(|error| error.in_file(&old_path.to_string()))?;
        files::write(path, &new)
    }
}

/// The core names a setting as a course file spells it, and one of the trial's properties differs.
fn in_words_of_properties(mut error: CourseError) -> String {
    if error.key == "rules.respawn_penalty" {
        error.cause = error.cause.replace("set respawn to", "set respawn_mode to");
    }
    error.to_string()
}

fn unused_route(cause: &str) -> String {
    format!("the route is not used, because {cause}")
}

/// A file that does not exist is taken to be empty.
fn read_if_there(path: &GString) -> Result<PackedByteArray, String> {
    if !FileAccess::file_exists(path) {
        return Ok(PackedByteArray::new());
    }
    files::read(path, course_file::MAX_BYTES)
}

fn read_course_file(path: &GString) -> Result<course_file::CourseFile, String> {
    let bytes = files::read(path, course_file::MAX_BYTES)?;
    course_file::read(bytes.as_slice()).map_err(|error| error.in_file(&path.to_string()))
}

/// The scene's file name and the trial's name, such as `level/TimeTrial3D`.
fn default_id(trial: &Gd<Node>) -> String {
    let scene_root = trial.get_owner().unwrap_or_else(|| trial.clone());
    let scene = scene_root.get_scene_file_path().get_file().get_basename();
    if scene.is_empty() {
        trial.get_name().to_string()
    } else {
        format!("{scene}/{}", trial.get_name())
    }
}
