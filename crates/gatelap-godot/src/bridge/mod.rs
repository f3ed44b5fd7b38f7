//! Joins a trial node, of either dimension, to its timekeeper. The bridge reads the scene, hands
//! what it finds to the timekeeper, and turns the timekeeper's notices into signals.
//!
//! Scripts can call back in from any signal or racer method, so no borrow is held across either.
//! The racer is asked before the state is touched, and notices are emitted one at a time afterwards.

mod animation;
mod areas;
mod author;
mod clock;
mod commands;
mod course;
mod finding;
mod footing;
mod frame;
mod hold;
#[cfg(desktop)]
mod hosted;
mod inputs;
mod kept_speed;
mod moving;
mod objects;
mod pace;
mod pause;
mod placing;
mod racer;
mod reload;
mod rigging;
mod route;
mod scripted;
mod signals;
mod start_problem;
mod step;
mod tour;
mod tree;
mod warnings;

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;

use gatelap::setup::Overrides;
use gatelap::timekeeper::{Options, Timekeeper};
use gatelap::{Attempt, Course};
use glam::DVec3;
use godot::prelude::*;

pub use self::clock::{CLOCK_AUTOMATIC, CLOCK_FRAMES, CLOCK_PHYSICS_TICKS};
use self::frame::Frame;
use self::hold::HeldRacer;
use self::moving::MovingGates;
pub use self::moving::{Way, pose_of_gate};
use self::objects::Objects;
use self::racer::{SettledRacer, WatchedRacer};
use self::route::PathState;
use crate::records::{RecordsInUse, TimeTrialRecords};
use crate::space::{Dimension, Spatial};
use crate::standings;
use crate::tour::TimeTrialTour;

type Keeper = Timekeeper<RecordsInUse>;

/// The properties of a trial that are not the timekeeper's options, in seconds and metres.
#[derive(Default)]
pub struct Settings {
    pub course_file: GString,
    pub overrides: Overrides,
    pub racer_group: StringName,
    pub racer_path: NodePath,
    pub racer_scene: GString,
    pub racer_nose: DVec3,
    pub racer_size: DVec3,
    pub clock: i32,
    pub restart_mode: i32,
    pub author_ghost: GString,
    pub animate_ghosts: bool,
    pub record_inputs: bool,
    pub input_actions: PackedStringArray,
    pub tour: Option<Gd<TimeTrialTour>>,
    pub auto_step: bool,
    pub hold_racer: bool,
    pub wants_parts: bool,
    pub condition: Option<Callable>,
}

/// The nodes that a trial points at. Any of them may be freed at any time.
#[derive(Clone, Copy)]
pub enum Link {
    StartLine,
    Route,
    CourseSource,
}

struct State {
    keeper: Keeper,
    racer: Option<Rc<WatchedRacer>>,
    /// It counts only while the bridge is settled.
    settled_racer: Option<SettledRacer>,
    held_racer: Option<HeldRacer>,
    frame: Frame,
    moving: MovingGates,
    settings: Settings,
    start_line: Option<InstanceId>,
    course_source: Option<InstanceId>,
    /// Why there is no course. It is empty if there is one.
    course_error: String,
    /// What the route was read from, or why it could not be. There is none if no path is set.
    path: Option<Result<PathState, &'static str>>,
    /// Why the route that was given is not used. It is empty if all is well.
    route_error: String,
    /// How many times the course has been read.
    revision: u64,
    /// The revision of the course source when it was last read.
    source_revision: u64,
    /// The revision whose warnings have been given.
    warned_revision: u64,
    objects: Objects,
    parts: Option<InstanceId>,
    warnings_given: Vec<String>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            keeper: Timekeeper::new(RecordsInUse::default()),
            racer: None,
            settled_racer: None,
            held_racer: None,
            frame: Frame::default(),
            moving: MovingGates::default(),
            settings: Settings::default(),
            start_line: None,
            course_source: None,
            course_error: String::new(),
            path: None,
            route_error: String::new(),
            revision: 0,
            source_revision: 0,
            warned_revision: 0,
            objects: Objects::default(),
            parts: None,
            warnings_given: Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Bridge {
    state: RefCell<State>,
    owner: OnceCell<Spatial>,
    is_in_tree: Cell<bool>,
    /// The course has to be read again before it is next used.
    is_stale: Cell<bool>,
    /// The next tick has nothing to do but read the racer's transform and step.
    is_settled: Cell<bool>,
    /// Each tick and each frame looks at the racer, to learn what moves and when.
    is_watching: Cell<bool>,
    /// Each step notes the racer's speed.
    watches_speed: Cell<bool>,
    /// Each step notes where the racer stands.
    notes_footing: Cell<bool>,
    /// The signal `racer_changed` is due.
    has_racer_changed: Cell<bool>,
    is_emitting: Cell<bool>,
    is_placing: Cell<bool>,
    /// The route's path. Every step looks here, so it is not in the state.
    route: Cell<Option<InstanceId>>,
    steps_with_route: Cell<u32>,
    pace: RefCell<pace::Pace>,
    pause_onset: Cell<Option<pause::Onset>>,
    finder: RefCell<finding::Finder>,
    footing: RefCell<footing::Footing>,
    speeds: RefCell<kept_speed::Speeds>,
    trouble: RefCell<start_problem::Trouble>,
    animator: animation::Animator,
    areas: areas::Areas,
    author: author::Author,
    inputs: inputs::Inputs,
    reloading: reload::Reloading,
    stage: tour::Stage,
}

impl Bridge {
    pub fn configure(
        &self,
        owner: Gd<Node>,
        settings: Settings,
        options: Options,
        records: Option<Gd<TimeTrialRecords>>,
    ) {
        self.owner.get_or_init(|| Spatial::of(owner).expect("a trial is a Node2D or a Node3D"));
        let mut state = self.state.borrow_mut();
        state.settings = settings;
        state.keeper.set_options(options);
        state.keeper.book_mut().own = records;
        drop(state);
        self.mark_stale();
        self.start_watching();
        self.refresh_configuration_warnings();
    }

    pub fn is_configured(&self) -> bool {
        self.owner.get().is_some()
    }

    fn owner(&self) -> &Spatial {
        self.owner.get().expect("a trial configures its bridge before it uses it")
    }

    fn id(&self) -> Option<InstanceId> {
        Some(self.owner().node()?.instance_id())
    }

    fn dimension(&self) -> Dimension {
        self.owner().dimension()
    }

    /// The timekeeper, with the course as it now is. Run no script while holding it.
    pub fn keeper(&self) -> Ref<'_, Keeper> {
        self.refresh_course();
        Ref::map(self.state.borrow(), |state| &state.keeper)
    }

    /// Something about the course, or the type's default if there is no course.
    pub fn with_course<T: Default>(&self, read: impl FnOnce(&Course) -> T) -> T {
        self.keeper().course().map(read).unwrap_or_default()
    }

    /// Something about the attempt, or the type's default if there is no course.
    pub fn with_attempt<T: Default>(&self, read: impl FnOnce(&Attempt) -> T) -> T {
        self.keeper().attempt().map(read).unwrap_or_default()
    }

    fn keeper_mut(&self) -> RefMut<'_, Keeper> {
        self.is_settled.set(false);
        standings::note_change();
        RefMut::map(self.state.borrow_mut(), |state| &mut state.keeper)
    }

    pub fn mark_stale(&self) {
        self.is_stale.set(true);
        standings::note_change();
        self.is_settled.set(false);
    }

    pub fn link(&self, link: Link) -> Option<Gd<Node>> {
        let state = self.state.borrow();
        let id = match link {
            Link::StartLine => state.start_line,
            Link::Route => self.route.get(),
            Link::CourseSource => state.course_source,
        };
        Gd::try_from_instance_id(id?).ok()
    }

    pub fn set_link(&self, link: Link, node: Option<Gd<Node>>) {
        let id = node.map(|node| node.instance_id());
        match link {
            Link::StartLine => self.state.borrow_mut().start_line = id,
            Link::Route => self.route.set(id),
            Link::CourseSource => self.state.borrow_mut().course_source = id,
        }
        self.mark_stale();
    }
}
