//! Restarts by reloading the level. A script of the addon copies the level, since that is all
//! reflection on the game's own scripts. This module gives a trial the node that runs it.

use std::cell::{Cell, RefCell};

use gatelap::timekeeper::Pause;
use gatelap::{Attempt, EndReason};
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::Bridge;
use crate::result::TimeTrialResult;
use crate::{files, hosting};

const AGENT: &str = "res://addons/gatelap/restart/agent.gd";
/// The value of `restart_mode` that reloads the level.
const RELOAD_LEVEL: i32 = 1;

#[derive(Default)]
pub(super) struct Reloading {
    agent: Cell<Option<InstanceId>>,
    /// The next restart only moves the racer.
    is_bypassed: Cell<bool>,
    /// The last result of the trial that this one replaced.
    earlier_result: RefCell<Option<Gd<TimeTrialResult>>>,
}

impl Bridge {
    /// Has the level noted for reloads, if restarts are to reload it. The sooner the better, since
    /// a level that is not ready yet is still as the game made it.
    pub fn note_level(&self) {
        if !self.reloads_level() || self.agent().is_some() {
            return;
        }
        let Some(mut owner) = self.owner().node() else { return };
        let Some(agent) = files::instantiate_script(AGENT) else {
            self.warn(
                "it cannot reload its level, since the addon is not whole in res://addons/gatelap",
            );
            return;
        };
        self.reloading.agent.set(Some(agent.instance_id()));
        owner.add_child_ex(&agent).internal(InternalMode::BACK).done();
    }

    /// Returns whether a reload will do the restart.
    pub(super) fn try_reload(&self) -> bool {
        if self.reloading.is_bypassed.take() || !self.reloads_level() {
            return false;
        }
        if hosting::is_active() {
            return self.end_hosted_try();
        }
        self.note_level();
        let Some(mut agent) = self.agent() else { return false };
        agent.call("request_reload", &[]).booleanize()
    }

    /// A search loads its levels itself. A restart before the clock starts is the level's own.
    fn end_hosted_try(&self) -> bool {
        let has_started = self.with_attempt(Attempt::has_started);
        if has_started {
            hosting::note_reload(self);
            self.end_for_reload();
        }
        has_started
    }

    pub fn restart_in_place(&self) -> bool {
        self.reloading.is_bypassed.set(true);
        self.restart()
    }

    /// Ends the attempt as a restart does, and begins no other while the old level waits to go.
    pub fn end_for_reload(&self) {
        self.set_paused(Pause::Trial, true);
        self.pause_onset.take();
        if self.keeper().phase().is_under_way() {
            self.end(EndReason::Restarted);
        }
    }

    /// Whether a try begins somewhere else than where the level has put the racer.
    pub fn has_own_start(&self) -> bool {
        // A trial that shares a course leaves the start line to its source's racer.
        if self.state.borrow().course_source.is_some() {
            return false;
        }
        let keeper = self.keeper();
        let Some(setup) = keeper.setup() else { return false };
        setup.course.start().is_some() || setup.is_turned_round
    }

    pub fn earlier_result(&self) -> Option<Gd<TimeTrialResult>> {
        self.reloading.earlier_result.borrow().clone()
    }

    pub fn set_earlier_result(&self, result: Option<Gd<TimeTrialResult>>) {
        self.reloading.earlier_result.replace(result);
    }

    pub(super) fn reloads_level(&self) -> bool {
        self.is_set_to_reload() && self.is_in_tree.get() && !godot::init::is_editor_hint()
    }

    pub(super) fn is_set_to_reload(&self) -> bool {
        self.state.borrow().settings.restart_mode == RELOAD_LEVEL
    }

    fn agent(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.reloading.agent.get()?).ok()
    }
}
