//! Follows the gates that are tied to the game's own nodes, and passes those that no sweep has.

mod sensing;
mod watch;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use gatelap::{Attempt, Displacement, GameTime, PracticeReason};
use glam::DVec3;
use godot::classes::Engine;
use godot::prelude::*;

use self::sensing::{RacerBox, Touchers};
use self::watch::{Cause, Look, Watch};
use super::{Bridge, Way};
use crate::gate::GateNode;
use crate::rig::{Bounds, Rig};

#[derive(Default)]
pub(super) struct Areas {
    /// By the gate's node.
    watches: RefCell<BTreeMap<InstanceId, Watch>>,
    /// The revision of the course that they were made for.
    revision: Cell<u64>,
    seen: Cell<Option<Progress>>,
    /// Measuring a racer walks its nodes, so that is done once in an attempt.
    racer_bounds: Cell<Option<Bounds>>,
}

/// How far the attempt had got at the last look.
#[derive(Clone, Copy)]
struct Progress {
    time: GameTime,
    passes: usize,
    jumps: u32,
    position: DVec3,
}

impl Progress {
    fn of(attempt: &Attempt) -> Self {
        Self {
            time: attempt.since_arming(),
            passes: attempt.passes().len(),
            jumps: attempt.jumps(),
            position: attempt.position(),
        }
    }

    fn leads_to(self, later: Self) -> bool {
        self.time <= later.time && self.passes <= later.passes && self.jumps <= later.jumps
    }
}

impl Bridge {
    /// It follows each full step. A trial with such gates does not settle.
    pub(super) fn watch_areas(&self) {
        self.find_watched_gates();
        if !self.has_watched_areas() {
            return;
        }
        for (way, cause) in self.gates_to_pass() {
            self.pass_watched_gate(way, cause);
        }
    }

    pub(super) fn has_watched_areas(&self) -> bool {
        !self.areas.watches.borrow().is_empty()
    }

    pub(super) fn follows_an_area(&self, way: Way) -> bool {
        self.find_watched_gates();
        self.areas.watches.borrow().values().any(|watch| watch.way == way && watch.has_area())
    }

    /// Where each area is, compared with where it rests. One that is gone stays where it last was.
    pub(super) fn area_displacements(&self) -> Vec<(Way, Displacement)> {
        self.find_watched_gates();
        let to_course = self.state.borrow().frame.to_course;
        let watches = self.areas.watches.borrow();
        let displaced = |watch: &Watch| Some((watch.way, watch.displacement(to_course)?));
        watches.values().filter_map(displaced).collect()
    }

    /// The area of that gate node reports that something has come into it.
    pub fn note_touch(&self, gate: InstanceId, toucher: &Gd<Node>) {
        if !Touchers::of(self.rig()).include(toucher) {
            return;
        }
        let state = self.state.borrow();
        let mut watches = self.areas.watches.borrow_mut();
        let Some(attempt) = state.keeper.attempt() else { return };
        let Some(watch) = watches.get_mut(&gate) else { return };
        let passes_now = watch.note_touch(attempt);
        let way = watch.way;
        drop(watches);
        drop(state);
        // The game may end the level on this touch, before there is another step.
        if passes_now {
            self.pass_watched_gate(way, Cause::Touch);
        }
    }

    /// Matches the watches to the course. A gate that has stayed keeps what is known of it.
    fn find_watched_gates(&self) {
        let revision = self.state.borrow().revision;
        if self.areas.revision.replace(revision) == revision {
            return;
        }
        let mut old = self.areas.watches.take();
        let source = self.source();
        let host = source.as_deref().unwrap_or(self);
        let Some(owner) = host.owner().node() else { return };
        let Some(setup) = self.state.borrow().keeper.setup().cloned() else { return };
        let mut watches = BTreeMap::new();
        for (written, main) in GateNode::under(&owner).into_iter().enumerate() {
            for (via, gate) in main.ways().into_iter().enumerate() {
                let node = gate.node();
                let links = gate.links();
                if let Some(warning) = links.area_warning(&node) {
                    host.warn(&format!("check the gate {}: {warning}", node.get_name()));
                }
                let way = Way { index: setup.raced_index(written), via };
                let Some(raced) = way.on(&setup.course) else { continue };
                if let Some(watch) = Watch::new(way, raced, links, host.gate_frame()) {
                    let id = node.instance_id();
                    watches.insert(id, watch.taking_over_from(old.remove(&id)));
                }
            }
        }
        self.areas.watches.replace(watches);
    }

    fn gates_to_pass(&self) -> Vec<(Way, Cause)> {
        let rig = self.rig().filter(|rig| rig.is_whole());
        let touchers = Touchers::of(rig.clone());
        let state = self.state.borrow();
        let before = self.areas.seen.take();
        let Some(attempt) = state.keeper.attempt().filter(|it| it.phase().is_live()) else {
            return Vec::new();
        };
        let now = Progress::of(attempt);
        self.areas.seen.set(Some(now));
        let before = before.filter(|before| before.leads_to(now));
        if before.is_none() {
            self.areas.racer_bounds.set(rig.as_deref().map(Rig::bounds));
        }
        let racer_box = match (&rig, self.areas.racer_bounds.get()) {
            (Some(rig), Some(bounds)) => Some(RacerBox::of(rig, bounds, state.frame.to_course)),
            _ => None,
        };
        let look = Look {
            attempt,
            touchers: &touchers,
            racer_box,
            from: before.map_or(now.position, |before| before.position),
            tick: Engine::singleton().get_physics_frames(),
        };

        let new_passes = &attempt.passes()[before.map_or(0, |before| before.passes)..];
        let has_jumped = before.is_none_or(|before| before.jumps != now.jumps);
        let mut found = Vec::new();
        for watch in self.areas.watches.borrow_mut().values_mut() {
            if before.is_none() {
                watch.begin_attempt();
            }
            let is_just_passed = new_passes.iter().any(|pass| pass.index == watch.way.index);
            if is_just_passed {
                watch.note_pass();
            }
            if is_just_passed || has_jumped {
                watch.wait_until_clear(look.tick);
            }
            if let Some(cause) = watch.look(&look) {
                found.push((watch.way, cause));
            }
        }
        found
    }

    fn pass_watched_gate(&self, way: Way, cause: Cause) {
        if cause != Cause::Freeing && !self.may_pass_by_moving() {
            return;
        }
        if cause == Cause::StandIn {
            self.warn(&format!(
                "the node whose freeing passes gate {} was gone before the run began, so the run \
                 is practice; set restart_mode to reload the level",
                way.index
            ));
            self.mark_practice(PracticeReason::Game);
        }
        self.pass_gate(way.index, way.via);
    }

    /// A touch counts only while a sweep would.
    fn may_pass_by_moving(&self) -> bool {
        let Some(reading) = self.read_racer() else { return false };
        let racer = reading.sighting().racer;
        let Some(course) = self.keeper().course().cloned() else { return false };
        let rules = course.rules();
        let is_low_enough = rules.max_height.is_none_or(|top| racer.height < top);
        racer.eligible && is_low_enough && rules.mount.allows(racer.mount)
    }
}
