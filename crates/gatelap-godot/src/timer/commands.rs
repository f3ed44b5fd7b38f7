//! What scripts ask a trial to do.

use gatelap::{EndReason, Phase};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::Timer;
use super::racer::Watched;
use crate::space::Spatial;

impl Timer {
    pub fn racer(&self) -> Option<Gd<Node>> {
        self.state.borrow().racer.as_ref()?.node.node()
    }

    /// The signal that this may cause waits for the next step, since a property is being set.
    pub fn set_racer(&self, racer: Option<Gd<Node>>) {
        if racer != self.racer() {
            let mut state = self.state.borrow_mut();
            state.end(EndReason::RacerLost, None);
            (state.racer, state.home) = (racer.and_then(Spatial::of).map(Watched::new), None);
            self.touch();
        }
    }

    /// Takes a racer from the group if there is none. Returns whether one is still awaited.
    pub(super) fn recruit(&self) -> bool {
        let group = self.state.borrow().options.racer_group.clone();
        if group.is_empty() || self.racer().is_some() || godot::init::is_editor_hint() {
            return false;
        }
        let Some(owner) = self.owner().node().filter(|owner| owner.is_inside_tree()) else {
            return true;
        };
        let kind = if let Spatial::Flat(_) = self.owner() { "Node2D" } else { "Node3D" };
        let found = owner
            .get_tree()
            .get_nodes_in_group(&group)
            .iter_shared()
            .find(|node| node.is_class(kind));
        found.map(|racer| self.set_racer(Some(racer))).is_none()
    }

    /// Whether there is a course and a racer. If not, it says what to change.
    fn is_ready(&self) -> bool {
        self.recruit();
        self.refresh();
        let state = self.state.borrow();
        let lack = match &state.racer {
            _ if !state.error.is_empty() => state.error.clone(),
            _ if !self.is_in_tree.get() => "it is not in the tree".to_owned(),
            None => "it has no racer; set its racer property".to_owned(),
            Some(racer) if !racer.find() => {
                "its racer has been freed, or is not in the tree".to_owned()
            }
            Some(_) => return true,
        };
        drop(state);
        self.warn(&lack);
        false
    }

    pub fn arm(&self) -> bool {
        self.is_settled.set(false);
        self.read_frame();
        let sighting = self.is_ready().then(|| self.sight()).flatten();
        if let Some(sighting) = &sighting {
            let mut state = self.state.borrow_mut();
            if state.phase() != Phase::Armed {
                state.end(EndReason::Restarted, None);
            }
            state.home = state.home.or(Some(sighting.pose()).filter(DAffine3::is_finite));
            state.attempt =
                state.layout.as_ref().map(|layout| gatelap::Attempt::new(layout.course.clone()));
            state.finished = None;
            state.choose_rivals();
            state.send("armed", &[]);
            state.arm(sighting.racer());
        }
        self.flush();
        sighting.is_some()
    }

    pub fn end(&self, reason: EndReason, name: Option<StringName>) {
        self.is_settled.set(false);
        self.state.borrow_mut().end(reason, name);
        self.flush();
    }

    /// Leaves the move to the game if it listens to `signal`.
    fn place(&self, signal: &'static str, pose: DAffine3) {
        let Some(mut owner) = self.owner().node() else { return };
        self.is_placing.set(true);
        let racer = self.state.borrow().racer.clone().filter(Watched::find);
        if owner.has_connections(signal) {
            owner.emit_signal(signal, &[self.owner().transform_variant(pose)]);
        } else if let Some(racer) = racer {
            racer.node.place(pose);
        }
        self.is_placing.set(false);
    }

    pub fn restart(&self) -> bool {
        if self.is_placing.get() || !self.is_ready() {
            return false;
        }
        if self.state.borrow().phase() != Phase::Armed {
            self.state.borrow_mut().end(EndReason::Restarted, None);
        }
        self.place("restart_requested", self.start_pose());
        let is_armed = self.owner().is_valid() && self.arm();
        // The game may not move the racer until its next tick.
        self.notify_teleport();
        is_armed
    }

    pub fn respawn(&self) -> bool {
        let mut state = self.state.borrow_mut();
        let frame = state.frame;
        let Some(attempt) = state.attempt.as_mut().filter(|_| !self.is_placing.get()) else {
            return false;
        };
        if !attempt.respawn() {
            return false;
        }
        let gate = attempt.last_gate().map(|gate| {
            frame * DAffine3::from_rotation_translation(gate.rotation(), gate.centre())
        });
        drop(state);
        self.place("respawn_requested", gate.unwrap_or_else(|| self.start_pose()));
        true
    }

    pub fn notify_teleport(&self) {
        self.state.borrow_mut().attempt.as_mut().map(gatelap::Attempt::notify_teleport);
    }

    pub fn shift_origin(&self, offset: DVec3) {
        if !offset.is_finite() {
            return self.warn("shift_origin() was given an offset that is not finite");
        }
        if self.owner().is_in_tree() && self.source().is_none() {
            let left_behind =
                self.state.borrow().frame.translation + offset - self.own_frame().translation;
            // If this node moved too, what is left is only rounding.
            if left_behind.length() > offset.length() / 2.0 {
                self.state.borrow_mut().drift += offset;
            }
        }
        self.read_frame();
    }

    pub fn is_paused(&self) -> bool {
        self.state.borrow().paused
    }

    pub fn set_paused(&self, paused: bool) {
        self.state.borrow_mut().paused = paused;
        self.apply_pause();
    }

    pub fn hold(&self, held: bool) {
        self.state.borrow_mut().held = held;
        self.apply_pause();
    }

    fn apply_pause(&self) {
        self.is_settled.set(false);
        let mut state = self.state.borrow_mut();
        let racer = state.racer.as_ref().filter(|racer| racer.find());
        let position = racer
            .map_or(DVec3::NAN, |racer| state.to_course.transform_point3(racer.node.position()));
        match (state.paused || state.held, &mut state.attempt) {
            (true, Some(attempt)) => attempt.pause(),
            (false, Some(attempt)) => attempt.resume(position),
            _ => {}
        }
    }
}
