//! What scripts ask a trial to do.

use gatelap::EndReason;

use super::Bridge;
use super::start_problem::{LOST_RACER, NO_RACER};

impl Bridge {
    /// Whether there is a course and a racer. If not, it warns of what to change.
    pub(super) fn is_ready(&self) -> bool {
        self.awaits_racer();
        let error = self.course_error();
        let lack = if !error.is_empty() {
            error.as_str()
        } else if !self.is_in_tree.get() {
            "it is not in the tree"
        } else if self.state.borrow().racer.is_none() {
            NO_RACER
        } else if self.racer_in_tree().is_none() {
            LOST_RACER
        } else {
            return true;
        };
        self.warn(lack);
        false
    }

    pub fn arm(&self) -> bool {
        self.follow_tour();
        self.look_at_path();
        self.read_frame();
        let mut is_armed = false;
        if self.is_ready()
            && let Some(reading) = self.read_racer()
        {
            self.end_hold();
            self.read_author_ghost();
            self.borrow_route();
            self.read_free_gates();
            is_armed = self.keeper_mut().arm(reading.sighting());
            self.begin_hold();
            self.drive_gates();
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

    pub fn notify_teleport(&self) {
        self.end_hold();
        self.keeper_mut().notify_teleport();
        self.note_teleport_due();
        self.forget_course_taken();
    }
}
