//! What scripts ask a trial to do.

use gatelap::EndReason;
use gatelap::timekeeper::Pause;
use glam::DAffine3;

use super::Bridge;

impl Bridge {
    /// Whether there is a course and a racer. If not, it warns of what to change.
    pub(super) fn is_ready(&self) -> bool {
        self.awaits_racer_from_group();
        let error = self.course_error();
        let lack = if !error.is_empty() {
            error.as_str()
        } else if !self.is_in_tree.get() {
            "it is not in the tree"
        } else if self.state.borrow().racer.is_none() {
            "it has no racer; set its racer property"
        } else if self.racer_in_tree().is_none() {
            "its racer has been freed, or is not in the tree"
        } else {
            return true;
        };
        self.warn(lack);
        false
    }

    pub fn arm(&self) -> bool {
        self.read_frame();
        let mut is_armed = false;
        if self.is_ready()
            && let Some(reading) = self.read_racer()
        {
            is_armed = self.keeper_mut().arm(reading.sighting());
        }
        self.emit_notices();
        is_armed
    }

    pub(super) fn end(&self, reason: EndReason) {
        self.keeper_mut().end(reason);
        self.emit_notices();
    }

    pub fn cancel(&self, reason: &str) {
        self.keeper_mut().cancel(reason);
        self.emit_notices();
    }

    pub fn restart(&self) -> bool {
        if self.is_placing.get() || !self.is_ready() {
            return false;
        }
        let start = self.keeper_mut().begin_restart();
        self.place_racer("restart_requested", self.global_transform_of(start));
        let is_armed = self.owner().node().is_some() && self.arm();
        // A script may not move the racer until its next tick.
        self.notify_teleport();
        is_armed
    }

    pub fn respawn(&self) -> bool {
        if self.is_placing.get() {
            return false;
        }
        let Some(place) = self.keeper_mut().respawn() else { return false };
        self.place_racer("respawn_requested", self.global_transform_of(Some(place)));
        true
    }

    /// Leaves the move to the game if it listens to `signal`.
    fn place_racer(&self, signal: &str, pose: DAffine3) {
        let Some(mut owner) = self.owner().node() else { return };
        self.is_placing.set(true);
        if owner.has_connections(signal) {
            owner.emit_signal(signal, &[self.dimension().transform_variant(pose)]);
        } else if let Some(racer) = self.racer_in_tree() {
            racer.node.place(pose);
        }
        self.is_placing.set(false);
    }

    pub fn notify_teleport(&self) {
        self.keeper_mut().notify_teleport();
    }

    pub fn is_paused(&self) -> bool {
        self.state.borrow().keeper.is_paused(Pause::Trial)
    }

    pub fn set_paused(&self, cause: Pause, is_paused: bool) {
        if is_paused {
            self.keeper_mut().pause(cause);
        } else {
            let position = self.racer_position();
            self.keeper_mut().resume(cause, position);
        }
    }
}
