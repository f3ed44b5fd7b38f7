//! What a trial node does, in either dimension.
//!
//! Scripts can call back in from any signal or racer method, so no borrow is held across either:
//! signals wait in an outbox, and the racer is asked before the state is touched.

mod commands;
mod queries;
mod racer;
mod rivals;
mod step;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use gatelap::ghost::Recorder;
use gatelap::{Attempt, EndReason, Phase, StartLine, WrongWay};
use glam::{DAffine3, DVec3};
use godot::classes::node::InternalMode;
use godot::classes::{GDScript, ResourceLoader};
use godot::prelude::*;

use self::racer::Watched;
use self::rivals::Rivals;
use crate::gate::{plans_under, snapped};
use crate::layout::{Layout, Settings};
use crate::records::TimeTrialRecords;
use crate::result::TimeTrialResult;
use crate::space::Spatial;
use crate::ticker;

const PARTS: &str = "res://addons/gatelap/parts/parts.gd";

/// The properties of a trial that leave its course alone.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub category: String,
    pub racer_name: String,
    pub racer_group: StringName,
    pub auto_arm: bool,
    pub auto_step: bool,
    pub record_ghost: bool,
    pub wants_parts: bool,
    pub records: Option<Gd<TimeTrialRecords>>,
    pub condition: Option<Callable>,
}

/// The nodes that a trial points at. Any of them may be freed at any time.
#[derive(Clone, Copy, Debug)]
pub enum Link {
    StartLine,
    CourseSource,
}

#[derive(Default)]
struct State {
    attempt: Option<Attempt>,
    /// From the world's space to the course's.
    to_course: DAffine3,
    racer: Option<Watched>,
    options: Options,
    /// The trial has moved since it entered the tree, so its transform is read at every step.
    is_moving: bool,
    wrong_way: WrongWay,
    steps: u32,
    recorder: Recorder,
    settings: Settings,
    layout: Option<Layout>,
    error: String,
    /// Counts the times that the course was laid out; and the same for the course's source, as last seen.
    revision: (u64, u64),
    links: [Option<InstanceId>; 2],
    frame: DAffine3,
    /// How far the world has been shifted without this node.
    drift: DVec3,
    /// Where the racer first stood, in the course's space.
    home: Option<DAffine3>,
    paused: bool,
    /// The tree is paused, or the node is disabled.
    held: bool,
    rivals: Rivals,
    result: Option<Gd<TimeTrialResult>>,
    /// The finished attempt, for as long as the trial has only armed itself since.
    finished: Option<Attempt>,
    parts: Option<InstanceId>,
    warned: Vec<String>,
    outbox: VecDeque<(&'static str, Vec<Variant>)>,
}

#[derive(Default)]
pub struct Timer {
    state: RefCell<State>,
    is_stale: Cell<bool>,
    is_in_tree: Cell<bool>,
    /// Nothing has changed that the next step has to look into.
    is_settled: Cell<bool>,
    owner: OnceCell<Spatial>,
    is_emitting: Cell<bool>,
    is_placing: Cell<bool>,
}

impl State {
    fn phase(&self) -> Phase {
        self.attempt.as_ref().map_or(Phase::Idle, Attempt::phase)
    }

    fn send(&mut self, signal: &'static str, arguments: &[Variant]) {
        self.outbox.push_back((signal, arguments.to_vec()));
    }

    fn records(&self) -> Gd<TimeTrialRecords> {
        self.options.records.clone().unwrap_or_else(TimeTrialRecords::get_default)
    }

    fn set_frame(&mut self, frame: DAffine3) {
        (self.frame, self.to_course) = (frame, frame.inverse());
    }
}

impl Timer {
    pub fn adopt(&self, owner: Gd<Node>) {
        self.owner.get_or_init(|| Spatial::of(owner).expect("a trial is a Node2D or a Node3D"));
    }

    pub fn owner(&self) -> &Spatial {
        self.owner.get().expect("every way in adopts the owner first")
    }

    pub fn configure(&self, settings: Settings, options: Options) {
        let mut state = self.state.borrow_mut();
        (state.settings, state.options) = (settings, options);
        self.touch();
    }

    /// The course has to be laid out again before it is next used.
    pub fn touch(&self) {
        self.is_stale.set(true);
        self.is_settled.set(false);
    }

    pub fn link(&self, link: Link) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.state.borrow().links[link as usize]?).ok()
    }

    pub fn set_link(&self, link: Link, node: Option<Gd<Node>>) {
        self.state.borrow_mut().links[link as usize] = node.map(|node| node.instance_id());
        self.touch();
    }

    /// The trial whose course this one shares. It has to have a course of its own, which rules out rings of them.
    fn source(&self) -> Option<Rc<Self>> {
        let source = ticker::timer_of(self.state.borrow().links[Link::CourseSource as usize]?)?;
        let shares_too = source.link(Link::CourseSource).is_some();
        (!shares_too).then_some(source)
    }

    pub fn entered_tree(self: &Rc<Self>) {
        self.is_in_tree.set(true);
        self.touch();
        if let Some(owner) = self.owner().node() {
            ticker::enlist(owner.instance_id(), Rc::clone(self));
            self.hold(!owner.can_process());
            self.read_frame();
        }
    }

    pub fn leaving_tree(&self) {
        self.end(EndReason::Cancelled, None);
        self.is_in_tree.set(false);
        self.is_settled.set(false);
        self.owner().node().inspect(|owner| ticker::dismiss(owner.instance_id()));
    }

    pub fn moved(&self) {
        if self.owner().is_in_tree() && self.state.borrow().frame != self.own_frame() {
            self.state.borrow_mut().is_moving = true;
            self.is_settled.set(false);
        }
    }

    fn own_frame(&self) -> DAffine3 {
        DAffine3::from_translation(self.state.borrow().drift) * self.owner().frame()
    }

    fn read_frame(&self) {
        let source = self.source();
        let timer = source.as_deref().unwrap_or(self);
        if timer.owner().is_in_tree() {
            let frame = timer.own_frame();
            self.state.borrow_mut().set_frame(frame);
        }
    }

    fn warn(&self, message: &str) {
        let mut state = self.state.borrow_mut();
        if !godot::init::is_editor_hint() && !state.warned.iter().any(|old| old == message) {
            state.warned.push(message.to_owned());
            drop(state);
            let name = self.owner().node().map(|owner| owner.get_name()).unwrap_or_default();
            godot_warn!("Time trial {name}: {message}.");
        }
    }

    fn lay_out(&self) -> Result<Layout, String> {
        let owner = self.owner().node().ok_or("it has been freed")?;
        if self.state.borrow().links[Link::CourseSource as usize].is_some() {
            let source = self.source().ok_or(
                "its course_source has to be a trial in the tree, with a course of its own",
            )?;
            let state = source.state.borrow();
            return state
                .layout
                .clone()
                .ok_or_else(|| format!("its course_source has no course, since {}", state.error));
        }
        let state = self.state.borrow();
        let marker = self.link(Link::StartLine).and_then(Spatial::of).filter(Spatial::is_in_tree);
        let start = marker.map(|marker| state.to_course * marker.pose());
        let start = start.map(|pose| StartLine {
            position: pose.translation.map(snapped),
            facing: -pose.z_axis.map(snapped),
        });
        let scene = owner
            .get_owner()
            .unwrap_or_else(|| owner.clone())
            .get_scene_file_path()
            .get_file()
            .get_basename();
        let usual_id = format!("{scene}/{}", owner.get_name());
        let undrifted = DAffine3::from_translation(-state.to_course.transform_vector3(state.drift));
        state.settings.lay_out(
            usual_id.trim_start_matches('/'),
            plans_under(&owner, undrifted),
            start,
        )
    }

    /// Lays the course out again if anything has changed. The signals wait for the next flush.
    fn refresh(&self) {
        let source = self.source().inspect(|source| source.refresh());
        let source_revision = source.map_or(0, |source| source.state.borrow().revision.0);
        if !self.is_stale.replace(false) && self.state.borrow().revision.1 == source_revision {
            return;
        }
        self.read_frame();
        let layout = self.lay_out();
        let mut state = self.state.borrow_mut();
        state.revision = (state.revision.0 + 1, source_revision);
        state.error = layout.as_ref().err().cloned().unwrap_or_default();
        state.layout = layout.ok();
        let course = state.layout.as_ref().map(|layout| layout.course.clone());
        let (old, phase) =
            (state.attempt.as_ref().map(|attempt| attempt.course().clone()), state.phase());
        // New labels or medal times wait for the next try.
        let race = |course: &Option<gatelap::Course>| {
            course.as_ref().map(|it| (it.fingerprint(), it.id().to_owned()))
        };
        let goes_on =
            matches!(phase, Phase::Countdown | Phase::Racing) && race(&old) == race(&course);
        if old != course && !goes_on {
            if phase != Phase::Armed || course.is_none() {
                state.end(EndReason::CourseChanged, None);
            }
            let position = state.attempt.as_ref().map(Attempt::position);
            state.attempt = course.map(Attempt::new);
            if let Some(position) = position.filter(|_| phase == Phase::Armed) {
                state.arm(position.into());
            }
        }
        if !state.outbox.iter().any(|(signal, _)| *signal == "course_changed") {
            state.send("course_changed", &[]);
        }
    }

    /// Emits the signals that are waiting, and any that their handlers cause.
    fn flush(&self) {
        if self.is_emitting.replace(true) {
            return;
        }
        let most = self.state.borrow().outbox.len() + 1000;
        for _ in 0..most {
            let next = self.state.borrow_mut().outbox.pop_front();
            let Some(((signal, arguments), mut owner)) = next.zip(self.owner().node()) else {
                break;
            };
            owner.emit_signal(signal, &arguments);
        }
        if !std::mem::take(&mut self.state.borrow_mut().outbox).is_empty()
            && self.owner().is_valid()
        {
            self.warn("its signal handlers keep causing new signals, so the rest were dropped");
        }
        self.is_emitting.set(false);
    }

    /// Adds the node that gives the trial its markers, HUD, sounds, ghosts and keys.
    pub fn add_parts(&self) {
        let is_wanted = |state: &State| {
            state.options.wants_parts && !state.parts.is_some_and(InstanceId::lookup_validity)
        };
        let Some(mut owner) = self.owner().node().filter(|_| is_wanted(&self.state.borrow()))
        else {
            return;
        };
        if godot::init::is_editor_hint() {
            return;
        }
        let script = ResourceLoader::singleton()
            .exists(PARTS)
            .then(|| try_load::<GDScript>(PARTS).ok())
            .flatten();
        match script.and_then(|mut script| script.instantiate(&[]).try_to::<Gd<Node>>().ok()) {
            Some(parts) => {
                self.state.borrow_mut().parts = Some(parts.instance_id());
                owner.add_child_ex(&parts).internal(InternalMode::BACK).done();
            }
            None => self.warn(
                "there are no markers or HUD, since the addon is not whole in res://addons/gatelap",
            ),
        }
    }
}
