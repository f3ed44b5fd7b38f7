//! Puts the racer where a restart or a respawn wants it.

use gatelap::ghost::Pose;
use glam::DVec3;

use super::Bridge;
use super::racer::WatchedRacer;
use crate::body::{Placement, Stance};
use crate::space::rotation_of;

/// A racer within this many metres of where it was asked to be has been put there.
const ARRIVED: f64 = 0.01;
/// A racer within this many radians of a direction faces that way.
const ALIGNED: f64 = 0.01;

impl Bridge {
    pub fn restart(&self) -> bool {
        if self.try_reload() {
            return true;
        }
        if self.is_placing.get() || !self.is_ready() {
            return false;
        }
        self.end_hold();
        let start = self.keeper_mut().begin_restart();
        let Some(racer) = self.racer_in_tree() else { return false };
        racer.note_weight();
        let placement = self.placement_at_start(&racer, start);
        let was_at = racer.node.position();
        self.place_racer("restart_requested", &placement);
        let is_armed = self.owner().node().is_some() && self.arm();
        self.await_arrival(&racer, was_at, &placement);
        is_armed
    }

    /// Puts a held racer on its grid for its first countdown. Call it once the timekeeper has armed
    /// by itself, since that is when it notes where the racer first stood.
    pub(super) fn take_grid_if_first(&self) {
        if self.is_placing.get() || !self.wants_hold() || self.shares_a_start_line() {
            return;
        }
        let Some(racer) = self.racer_in_tree() else { return };
        if racer.first_stance.get().is_some() {
            return;
        }
        racer.first_stance.set(Some(Stance::of(&racer.node)));
        racer.note_weight();
        let start = self.state.borrow().keeper.start_pose();
        let placement = self.placement_at_start(&racer, start);
        if is_already_at(&racer, &placement) {
            return;
        }
        let was_at = racer.node.position();
        self.place_racer("restart_requested", &placement);
        // The notice of arming begins the hold, which may have to wait for the racer.
        self.emit_notices();
        self.await_arrival(&racer, was_at, &placement);
    }

    /// That line is where the course source's own racer goes.
    fn shares_a_start_line(&self) -> bool {
        let state = self.state.borrow();
        let has_start_line = state.keeper.course().is_some_and(|course| course.start().is_some());
        has_start_line && state.course_source.is_some()
    }

    /// A script may not move the racer until its next tick, and a hold must not undo that move.
    fn await_arrival(&self, racer: &WatchedRacer, was_at: DVec3, placement: &Placement) {
        self.keeper_mut().notify_teleport();
        let has_stayed = racer.node.is_in_tree() && racer.node.position() == was_at;
        if has_stayed && was_at.distance(placement.pose.translation) > ARRIVED {
            self.end_hold();
        }
    }

    pub fn respawn(&self) -> bool {
        if self.is_placing.get() {
            return false;
        }
        let Some(place) = self.keeper_mut().respawn() else { return false };
        let mut placement = Placement {
            pose: self.global_transform_of(Some(place)),
            stance: None,
            velocity: DVec3::ZERO,
        };
        if let Some(racer) = self.racer_in_tree() {
            if self.state.borrow().keeper.start_pose() == Some(place) {
                placement = self.placement_at_start(&racer, Some(place));
            } else {
                placement.stance = racer.stance_at_gate.get().or(Some(Stance::of(&racer.node)));
            }
        }
        placement.velocity = self.respawn_velocity();
        self.place_racer("respawn_requested", &placement);
        self.emit_notices();
        true
    }

    /// In the world's axes.
    pub fn respawn_velocity(&self) -> DVec3 {
        let velocity = self.state.borrow().keeper.respawn_velocity();
        self.current_frame().transform_vector3(velocity)
    }

    fn placement_at_start(&self, racer: &WatchedRacer, start: Option<Pose>) -> Placement {
        let state = self.state.borrow();
        let setup = state.keeper.setup();
        let is_authored = setup.is_some_and(|setup| setup.course.start().is_some());
        let is_turned_round = setup.is_some_and(|setup| setup.is_turned_round);
        let now = Stance::of(&racer.node);
        let stance = match racer.first_stance.get() {
            Some(first) if !is_authored && !is_turned_round => Some(first),
            _ if now.is_side_view(&racer.node, is_authored) => None,
            _ => Some(now),
        };
        Placement { pose: self.global_transform_of(start), stance, velocity: DVec3::ZERO }
    }

    /// Leaves the move to the game if it listens to `signal`.
    fn place_racer(&self, signal: &str, placement: &Placement) {
        let Some(mut owner) = self.owner().node() else { return };
        self.is_placing.set(true);
        if owner.has_connections(signal) {
            owner.emit_signal(signal, &[self.dimension().transform_variant(placement.pose)]);
        } else if let Some(racer) = self.racer_in_tree() {
            let rig = racer.rig();
            rig.place(placement, &rig.snapshot());
        }
        self.is_placing.set(false);
    }
}

fn is_already_at(racer: &WatchedRacer, placement: &Placement) -> bool {
    let now = racer.node.pose();
    let turn = rotation_of(&now).angle_between(rotation_of(&placement.pose));
    now.translation.distance(placement.pose.translation) <= ARRIVED && turn <= ALIGNED
}
