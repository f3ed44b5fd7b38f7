//! Times the racer on the clock that moves it: physics ticks, or frames.
//!
//! A trial begins on ticks. It compares the racer's position before and after each frame's processing,
//! and goes over to frames if that is where the racer moves.

use std::rc::Rc;

use gatelap::{GameTime, Phase};
use glam::DVec3;
use godot::classes::Engine;
use godot::prelude::*;

use super::Bridge;
use super::pace::SURE_MOVES;
use super::step::Step;
use crate::body::Body;
use crate::ticker::Tick;
use crate::ticker::frames::{self, DrawnFrame, Framing};

pub const CLOCK_AUTOMATIC: i32 = 0;
pub const CLOCK_PHYSICS_TICKS: i32 = 1;
pub const CLOCK_FRAMES: i32 = 2;

impl Bridge {
    pub fn is_on_frames(&self) -> bool {
        let settings = &self.state.borrow().settings;
        match settings.clock {
            CLOCK_PHYSICS_TICKS => false,
            CLOCK_FRAMES => true,
            _ => self.pace.borrow().is_on_frames,
        }
    }

    pub(super) fn is_moved_in_frames(&self) -> bool {
        self.is_on_frames() || self.pace.borrow().has_moved_in_frames
    }

    pub fn clock_in_use(&self) -> i32 {
        if self.is_on_frames() { CLOCK_FRAMES } else { CLOCK_PHYSICS_TICKS }
    }

    /// Has the next ticks and frames look at the racer, until there is nothing more to learn.
    pub(super) fn start_watching(&self) {
        let Some(id) = self.id().filter(|_| !godot::init::is_editor_hint()) else { return };
        if !self.is_watching.get()
            && let Some(bridge) = Self::in_tree(id)
        {
            self.is_watching.set(true);
            self.pace.borrow_mut().last_seen = None;
            frames::add(id, bridge);
        }
    }

    pub(super) fn stop_watching(&self) {
        if self.is_watching.replace(false)
            && let Some(id) = self.id()
        {
            frames::remove(id);
        }
    }

    /// A trial that enters the tree in the middle of a frame has missed that frame's beginning.
    pub(super) fn look_before_first_frame(self: &Rc<Self>) {
        let Some(owner) = self.owner().node().filter(|_| self.is_watching.get()) else { return };
        let bridge = Rc::downgrade(self);
        let look = Callable::from_linked_fn("look_at_racer", &owner, move |_| {
            let Some(bridge) = bridge.upgrade() else { return };
            let position = bridge.racer_in_tree().map(|racer| racer.node.position());
            let is_idle = bridge.state.borrow().keeper.phase() == Phase::Idle;
            if is_idle && bridge.pace.borrow().last_seen.is_none() {
                bridge.pace.borrow_mut().last_seen = position;
            }
        });
        look.call_deferred(&[]);
    }

    fn driver_position(&self) -> Option<DVec3> {
        let rig = self.racer_in_tree()?.rig();
        rig.driver().is_in_tree().then(|| rig.driver().position())
    }

    /// Whether the racer's moves can show anything about its clock.
    fn is_clock_open(&self) -> bool {
        let is_automatic = self.state.borrow().settings.clock == CLOCK_AUTOMATIC;
        let Some(racer) = self.racer_in_tree().filter(|_| is_automatic) else { return false };
        !Body::of(racer.rig().driver()).is_simulated()
    }

    fn has_more_to_watch(&self) -> bool {
        let is_racing = self.state.borrow().keeper.phase() == Phase::Racing;
        let is_sure = is_racing && self.pace.borrow().tick_moves_in_race >= SURE_MOVES;
        self.is_on_frames() || (!is_sure && self.is_clock_open()) || self.is_rig_open()
    }

    /// Call it before a tick's step. Returns whether that step is to be taken.
    pub(super) fn watch_tick(&self, tick: Tick) -> bool {
        if !self.state.borrow().settings.auto_step || !self.has_more_to_watch() {
            if self.racer_in_tree().is_some() || !self.state.borrow().settings.auto_step {
                self.stop_watching();
            }
            return true;
        }
        self.look_at_rig();
        self.look_for_tick_move();
        self.pace.borrow_mut().end_tick();
        if self.is_on_frames() {
            return false;
        }
        let state = self.state.borrow();
        let mut pace = self.pace.borrow_mut();
        pace.is_teleport_due = false;
        if state.keeper.phase() == Phase::Racing && !state.keeper.is_held() {
            pace.lead -= tick.duration.seconds();
        }
        true
    }

    fn look_for_tick_move(&self) {
        let Some(position) = self.driver_position() else { return };
        let mut pace = self.pace.borrow_mut();
        if pace.look(position).is_some() && !pace.is_teleport_due {
            pace.note_tick_move();
        }
    }

    /// Says that the trial has moved the racer, or that its move is none of its own.
    pub(super) fn note_racer_at(&self, position: Option<DVec3>) {
        self.pace.borrow_mut().last_seen = position;
    }

    pub(super) fn note_racer_placed(&self) {
        self.note_racer_at(self.driver_position());
    }

    pub(super) fn note_teleport_due(&self) {
        self.pace.borrow_mut().is_teleport_due = true;
    }

    /// Every countdown runs on ticks, so that each attempt is timed as the first one was.
    pub(super) fn renew_pace(&self) {
        self.start_watching();
        let is_counting_down = self.state.borrow().keeper.phase() == Phase::Countdown;
        let mut pace = self.pace.borrow_mut();
        pace.tick_moves_in_race = 0;
        pace.lead = 0.0;
        if is_counting_down {
            pace.is_on_frames = false;
            pace.frame_moves = 0;
        }
    }

    pub(super) fn note_start_of_clock(&self) {
        let elapsed = self.state.borrow().keeper.attempt().map(|attempt| attempt.elapsed());
        let is_on_frames = self.is_on_frames();
        let mut pace = self.pace.borrow_mut();
        pace.lead = if is_on_frames { 0.0 } else { -elapsed.unwrap_or_default().seconds() };
        pace.tick_moves_in_race = 0;
    }

    /// Notes the frame's move, and returns how many seconds the trial is to step by, if any.
    fn pace_frame(&self, frame: DrawnFrame, has_moved: bool) -> Option<f64> {
        /// Where the ticks have counted a frame's time already, its step takes this share of it.
        const LEAST_SHARE: f64 = 0.01;

        let was_on_frames = self.is_on_frames();
        let is_open = self.is_clock_open();
        let state = self.state.borrow();
        let phase = state.keeper.phase();
        let mut pace = self.pace.borrow_mut();
        pace.moved_in_last_frame = has_moved;
        if !has_moved {
            pace.frame_moves = 0;
        } else if is_open && phase.is_live() && !pace.is_teleport_due {
            pace.note_frame_move(phase);
        }
        if pace.began_paused && !has_moved {
            return None;
        }
        let is_on_frames = was_on_frames || (is_open && pace.is_on_frames);
        if phase != Phase::Racing {
            return is_on_frames.then_some(frame.seconds);
        }
        if was_on_frames && pace.lead >= 0.0 {
            return Some(frame.seconds);
        }
        if !state.keeper.is_held() || !pace.began_paused {
            pace.lead += frame.seconds;
        }
        if !is_on_frames {
            return None;
        }
        let seconds = pace.lead.max(frame.seconds * LEAST_SHARE);
        pace.lead -= seconds;
        Some(seconds)
    }

    /// A racer that sets off before the first tick may be through the first gate by then.
    fn arm_before(&self, moved: DVec3) {
        let Some(position) = self.racer_position() else { return };
        self.refresh_course();
        let state = self.state.borrow();
        let back = state.frame.to_course.transform_vector3(moved);
        let Some(course) = state.keeper.course() else { return };
        let has_passed = course.gates()[0].pass(position - back, position).is_some();
        let is_due = state.keeper.is_due_to_arm() && course.rules().countdown.is_none();
        let is_first = state.keeper.phase() == Phase::Idle;
        drop(state);
        if has_passed && is_due && is_first && (self.is_clock_open() || self.is_on_frames()) {
            self.step(Step { shortfall: back, ..Step::whole(GameTime::ZERO, false) });
        }
    }

    /// `max_step` is a limit for each tick, so the move of a long frame may take several steps.
    fn step_frame(&self, seconds: f64, is_time_scaled: bool) {
        let is_teleport = std::mem::take(&mut self.pace.borrow_mut().is_teleport_due);
        let travel = self.travel_since_step().filter(|_| !is_teleport).unwrap_or_default();
        let max_step = self.with_course(|course| course.rules().max_step);
        let rate = f64::from(Engine::singleton().get_physics_ticks_per_second());
        let mut pieces = (travel.length() / max_step).floor() + 1.0;
        if !pieces.is_finite() || pieces > (seconds * rate - 1e-6).ceil() {
            pieces = 1.0;
        }
        let duration = GameTime::from_seconds(seconds / pieces);
        for left in (0..pieces as u32).rev() {
            let seen = self.pace.borrow().last_seen;
            let shortfall = travel * f64::from(left) / pieces;
            self.step(Step { duration, is_time_scaled, is_frame: true, shortfall });
            // A signal's handler may have put the racer somewhere else.
            if self.pace.borrow().last_seen != seen || !self.is_in_tree.get() {
                break;
            }
        }
    }

    pub(super) fn travel_since_step(&self) -> Option<DVec3> {
        if self.follows_a_frame() {
            self.read_frame();
        }
        let position = self.racer_position()?;
        let state = self.state.borrow();
        let attempt = state.keeper.attempt().filter(|attempt| attempt.phase().is_live())?;
        Some(position - attempt.position())
    }
}

impl Framing for Bridge {
    fn begin_frame(&self) {
        self.look_for_tick_move();
        let is_paused = self.state.borrow().keeper.is_held();
        let mut pace = self.pace.borrow_mut();
        pace.began_paused = is_paused || self.is_racer_paused();
    }

    fn end_frame(&self, frame: DrawnFrame) {
        if !self.is_in_tree.get() || !self.state.borrow().settings.auto_step {
            return;
        }
        if self.is_clock_open() || self.is_on_frames() {
            self.look_at_rig();
        }
        let moved =
            self.driver_position().and_then(|position| self.pace.borrow_mut().look(position));
        if let Some(moved) = moved
            && !self.state.borrow().keeper.phase().is_live()
        {
            self.arm_before(moved);
        }
        if moved.is_none() && frame.is_tree_paused && self.is_racer_paused() {
            return;
        }
        let Some(seconds) = self.pace_frame(frame, moved.is_some()) else { return };
        self.look_at_path_if_due();
        let has_just_paused =
            self.state.borrow().keeper.is_held() && !self.pace.borrow().began_paused;
        if has_just_paused && moved.is_some() && self.state.borrow().keeper.phase().is_live() {
            let whole = Step::whole(GameTime::from_seconds(seconds), frame.is_time_scaled);
            self.step_before_pause(Step { is_frame: true, ..whole });
        } else {
            self.step_frame(seconds, frame.is_time_scaled);
        }
    }
}
