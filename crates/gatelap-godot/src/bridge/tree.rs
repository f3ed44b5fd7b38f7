//! A trial's life in the scene tree: entering, leaving, finding other trials, and its parts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gatelap::EndReason;
use gatelap::timekeeper::Pause;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::{Bridge, Link};
use crate::standings::{self, TimeTrialStandings};
use crate::ticker::{self, Member};
use crate::{files, hosting};

const PARTS: &str = "res://addons/gatelap/parts/parts.gd";

thread_local! {
    /// The trials that are in the tree.
    static IN_TREE: RefCell<BTreeMap<InstanceId, Rc<Bridge>>> = RefCell::default();
}

impl Bridge {
    pub fn enter_tree(self: &Rc<Self>) {
        let Some(owner) = self.owner().node() else { return };
        self.is_in_tree.set(true);
        self.mark_stale();
        IN_TREE.with_borrow_mut(|all| all.insert(owner.instance_id(), Rc::clone(self)));
        ticker::add(Member::Trial(owner.instance_id()), self.clone());
        // The first try has to begin in the same tick of its level as those after a reload.
        if self.state.borrow().settings.restart_mode != 0 || hosting::is_active() {
            ticker::start_by_next_tick();
        }
        self.set_paused(Pause::Game, !owner.can_process());
        self.read_frame();
        self.start_watching();
        self.look_before_first_frame();
        self.note_level();
        self.join_tour();
        self.note_entry_for_inputs();
    }

    pub fn exit_tree(&self) {
        let Some(id) = self.owner().node().map(|owner| owner.instance_id()) else { return };
        self.leave_tour();
        self.end(EndReason::Cancelled);
        self.is_in_tree.set(false);
        self.is_settled.set(false);
        IN_TREE.with_borrow_mut(|all| all.remove(&id));
        ticker::remove(Member::Trial(id));
        self.stop_watching();
        self.stop_inputs();
        self.forget_racer();
        standings::note_change();
        self.end_hold();
    }

    pub fn in_tree(trial: InstanceId) -> Option<Rc<Self>> {
        IN_TREE.with_borrow(|all| all.get(&trial).cloned())
    }

    pub fn all_in_tree() -> BTreeMap<InstanceId, Rc<Self>> {
        IN_TREE.with_borrow(BTreeMap::clone)
    }

    /// Has every trial read its rivals from the records again.
    pub fn refresh_all_rivals() {
        for bridge in Self::all_in_tree().into_values() {
            bridge.keeper_mut().refresh_rivals();
        }
    }

    /// The standings that rank this trial.
    pub fn standings(&self) -> Option<Gd<TimeTrialStandings>> {
        let source = self.state.borrow().course_source;
        TimeTrialStandings::under(source.or_else(|| self.id())?)
    }

    /// The trial whose course this one shares. It has to have a course of its own, which rules out
    /// a ring of sources.
    pub(super) fn source(&self) -> Option<Rc<Self>> {
        let id = self.state.borrow().course_source?;
        let source = Self::in_tree(id)?;
        if source.link(Link::CourseSource).is_some() {
            return None;
        }
        Some(source)
    }

    /// The trial `host`, and those that have it as their course source.
    pub fn all_on_course_of(host: InstanceId) -> Vec<(InstanceId, Rc<Self>)> {
        let mut found = Vec::new();
        IN_TREE.with_borrow(|all| {
            for (&id, bridge) in all {
                if id == host || bridge.state.borrow().course_source == Some(host) {
                    found.push((id, Rc::clone(bridge)));
                }
            }
        });
        found
    }

    /// Adds the node that gives the trial its markers, HUD, sounds, ghosts and keys.
    pub fn add_parts(&self) {
        let state = self.state.borrow();
        let has_parts = state.parts.is_some_and(InstanceId::lookup_validity);
        if has_parts || !state.settings.wants_parts || godot::init::is_editor_hint() {
            return;
        }
        drop(state);
        let Some(mut owner) = self.owner().node() else { return };
        let Some(parts) = files::instantiate_script(PARTS) else {
            self.warn(
                "there are no markers or HUD, since the addon is not whole in res://addons/gatelap",
            );
            return;
        };
        self.state.borrow_mut().parts = Some(parts.instance_id());
        owner.add_child_ex(&parts).internal(InternalMode::BACK).done();
    }
}
