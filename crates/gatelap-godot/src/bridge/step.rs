//! Shows the racer to the timekeeper after each tick, or each frame.

use gatelap::timekeeper::Sighting;
use gatelap::{EndReason, GameTime};
use glam::DVec3;

use super::{Bridge, State};
use crate::space::rough_rotation_of;
use crate::standings;
use crate::ticker::{Tick, Ticking};

/// What one step covers.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub duration: GameTime,
    pub is_time_scaled: bool,
    pub is_frame: bool,
    /// How far short of where it is the racer is taken to be, in the course's space.
    pub shortfall: DVec3,
}

impl Step {
    pub fn whole(duration: GameTime, is_time_scaled: bool) -> Self {
        Self { duration, is_time_scaled, is_frame: false, shortfall: DVec3::ZERO }
    }
}

impl Ticking for Bridge {
    fn tick(&self, tick: Tick) {
        if self.pause_onset.get().is_some() {
            self.complete_paused_tick(tick);
        }
        if tick.is_tree_paused && self.is_racer_paused() {
            return;
        }
        if tick.is_glance_due {
            self.glance();
        }
        if self.is_watching.get() && !self.watch_tick(tick) {
            return;
        }
        self.look_at_path_if_due();
        if self.is_settled.get() && self.try_plain_step(tick) {
            return;
        }
        if self.is_in_tree.get() && self.state.borrow().settings.auto_step {
            self.step(Step::whole(tick.duration, tick.is_time_scaled));
        }
    }
}

impl Bridge {
    /// The checks that need not be made at every tick.
    #[cold]
    fn glance(&self) {
        let state = self.state.borrow();
        let may_turn = state.racer.as_ref().is_some_and(|racer| racer.may_change_model());
        let is_stepped_here = state.settings.auto_step;
        drop(state);
        if may_turn && is_stepped_here && !self.is_watching.get() {
            self.look_at_rig();
        }
        self.glance_at_start();
    }

    /// A trial that runs on through a pause still waits for a racer that does not.
    pub(super) fn is_racer_paused(&self) -> bool {
        self.racer().is_some_and(|racer| racer.is_inside_tree() && !racer.can_process())
    }

    /// The step of a settled trial, which makes one call into the engine. Returns whether it was taken.
    #[inline]
    fn try_plain_step(&self, tick: Tick) -> bool {
        let mut state = self.state.borrow_mut();
        let State { keeper, settled_racer: Some(racer), frame, .. } = &mut *state else {
            return false;
        };
        let Some(global_pose) = racer.pose() else { return false };
        let pose = frame.to_course * global_pose;
        let mut sighting = Sighting::from(pose.translation);
        sighting.is_time_scaled = tick.is_time_scaled;
        sighting.rotation = rough_rotation_of(&pose);
        keeper.step(tick.duration, sighting);
        let has_notices = keeper.notice_count() > 0;
        drop(state);
        if self.watches_speed.get() {
            self.note_speed(tick.duration);
        }
        if self.notes_footing.get() {
            self.note_footing(tick.duration);
        }
        self.sample_animation();
        if has_notices {
            self.report_step();
        }
        true
    }

    /// The step that a script asks for.
    pub fn step_by_hand(&self, duration: GameTime, is_time_scaled: bool) {
        self.look_at_path_if_due();
        self.look_at_rig();
        self.step(Step::whole(duration, is_time_scaled));
        self.look_for_trouble();
    }

    pub(super) fn step(&self, step: Step) {
        let Step { duration, is_time_scaled, is_frame, shortfall } = step;
        self.is_settled.set(false);
        self.refresh_course();
        self.warn_of_course();
        self.read_author_ghost();
        self.add_parts();
        self.trace_racer();
        if let Some(racer) = self.racer_in_tree() {
            self.follow_new_rig(&racer);
        }
        self.emit_notices();
        if !self.is_in_tree.get() {
            return;
        }
        if self.state.borrow().keeper.is_held() {
            self.pin_racer(duration);
            return;
        }
        if self.follows_a_frame() {
            self.read_frame();
        }
        self.pin_racer(duration);
        self.borrow_route();
        self.read_free_gates();
        let is_live = self.state.borrow().keeper.phase().is_live();
        if !is_live && !self.prepare_to_arm() {
            self.drive_gates();
            return;
        }
        let Some(mut reading) = self.read_racer() else {
            self.end(EndReason::RacerLost);
            return;
        };
        reading.hold_back(shortfall);
        let mut sighting = reading.sighting();
        sighting.is_time_scaled = is_time_scaled;
        sighting.is_frame = is_frame;
        self.keeper_mut().step(duration, sighting);
        if let Some(racer) = &self.state.borrow().racer {
            racer.has_been_stepped.set(true);
        }
        if is_live && self.watches_speed.get() {
            self.note_speed(duration);
        }
        if self.notes_footing.get() {
            self.note_footing(duration);
        }
        self.watch_areas();
        self.sample_animation();
        self.drive_gates();
        if !is_live {
            self.take_grid_if_first();
        }

        if self.state.borrow().keeper.notice_count() > 0 {
            self.report_step();
        } else if self.can_settle()
            && let Some(settled) = self.racer_in_tree().and_then(|racer| racer.settled())
        {
            self.state.borrow_mut().settled_racer = Some(settled);
            self.is_settled.set(true);
        }
    }

    /// Whether the timekeeper is about to arm by itself, and has what it needs for that.
    fn prepare_to_arm(&self) -> bool {
        if self.awaits_racer() {
            return false;
        }
        self.count_down_for_successor();
        if !self.state.borrow().keeper.is_due_to_arm() {
            return false;
        }
        self.read_frame();
        self.is_ready()
    }

    pub(super) fn follows_a_frame(&self) -> bool {
        let state = self.state.borrow();
        state.frame.is_moving || state.course_source.is_some()
    }

    fn can_settle(&self) -> bool {
        let state = self.state.borrow();
        state.settings.auto_step
            && state.keeper.phase().is_live()
            && self.is_in_tree.get()
            && !self.is_stale.get()
            && !self.follows_a_frame()
            && !self.has_moving_gates()
            && !self.has_watched_areas()
            && !self.wants_hold()
            && self.questions().is_some_and(|questions| questions.are_none())
    }

    #[cold]
    pub(super) fn report_step(&self) {
        self.is_settled.set(false);
        standings::note_change();
        let steps = self.state.borrow().keeper.steps_awaiting_attachment();
        if let Some(steps) = steps {
            let racer = self.state.borrow().racer.clone();
            let attachment = racer.and_then(|racer| racer.ask_attachment(steps));
            self.keeper_mut().attach(attachment);
        }
        self.emit_notices();
    }
}
