//! Puts the racer where a restart or a respawn wants it.

use gatelap::Phase;
use gatelap::ghost::Pose;
use glam::DVec3;

use super::Bridge;
use super::racer::{Stand, WatchedRacer};
use crate::body::{Placement, Stance};
use crate::rig::Snapshot;
use crate::space::rotation_of;

/// A racer within this many metres of where it was asked to be has been put there.
const ARRIVED: f64 = 0.01;
/// A racer within this many radians of a direction faces that way.
const ALIGNED: f64 = 0.01;

/// Where the racer is to be, and how its parts are to be arranged there.
struct Destination {
    placement: Placement,
    /// Without one, they stay as they are.
    layout: Option<Snapshot>,
}

impl Bridge {
    pub fn restart(&self) -> bool {
        self.try_reload() || self.move_to_start()
    }

    pub(super) fn move_to_start(&self) -> bool {
        if self.is_placing.get() || !self.is_ready() {
            return false;
        }
        self.end_hold();
        self.keeper_mut().begin_restart();
        self.forget_footing();
        let Some(racer) = self.racer_in_tree() else { return false };
        self.follow_new_rig(&racer);
        self.note_home(&racer);
        racer.note_weight();
        let destination = self.destination_at_start(&racer);
        let was_at = racer.rig().pose().translation;
        let old_speed = self.speed_of_racer();
        let has_placed_it = self.place_racer("restart_requested", &destination);
        let is_armed = self.owner().node().is_some() && self.arm();
        if has_placed_it {
            self.expect_standstill(old_speed);
        }
        self.await_arrival(&racer, was_at, &destination.placement);
        is_armed
    }

    /// A restart may come before the first arming, as it does from `_ready()`. A racer that could not
    /// start from where it stands is still given a run-up.
    fn note_home(&self, racer: &WatchedRacer) {
        let pose = self.pose_on_course(&racer.rig());
        let mut keeper = self.keeper_mut();
        let is_turned_round = keeper.setup().is_some_and(|setup| setup.is_turned_round);
        if keeper.home().is_none() && (is_turned_round || keeper.can_start_from(pose.position)) {
            keeper.set_home(Some(pose));
            drop(keeper);
            racer.note_first_stand(Some(self.current_frame().inverse()));
        }
    }

    /// Puts a held racer on its grid for its first countdown. Call it once the timekeeper has armed
    /// by itself, since that is when it notes where the racer first stood.
    pub(super) fn take_grid_if_first(&self) {
        if self.is_placing.get() || !self.wants_hold() || self.shares_a_start_line() {
            return;
        }
        let Some(racer) = self.racer_in_tree() else { return };
        if racer.first_stand.borrow().is_some() {
            return;
        }
        racer.note_first_stand(Some(self.current_frame().inverse()));
        racer.note_weight();
        let destination = self.destination_at_start(&racer);
        if is_already_at(&racer, &destination.placement) {
            return;
        }
        let was_at = racer.rig().pose().translation;
        self.place_racer("restart_requested", &destination);
        // The notice of arming begins the hold, which may have to wait for the racer.
        self.emit_notices();
        self.await_arrival(&racer, was_at, &destination.placement);
    }

    /// That line is where the course source's own racer goes.
    fn shares_a_start_line(&self) -> bool {
        let state = self.state.borrow();
        let has_start_line = state.keeper.course().is_some_and(|course| course.start().is_some());
        has_start_line && state.course_source.is_some()
    }

    /// A script may not move the racer until its next tick, and a hold must not undo that move.
    fn await_arrival(&self, racer: &WatchedRacer, was_at: DVec3, placement: &Placement) {
        let position = racer.node.is_in_tree().then(|| racer.rig().pose().translation);
        let is_at = |place: DVec3| place.distance(placement.pose.translation) <= ARRIVED;
        // A fast racer's first move may be through the first gate, so that move has to count.
        let may_set_off = self.state.borrow().keeper.phase() == Phase::Armed;
        if !(position.is_some_and(is_at) && may_set_off) {
            self.keeper_mut().notify_teleport();
            self.note_teleport_due();
        }
        if position == Some(was_at) && !is_at(was_at) {
            self.end_hold();
        }
    }

    pub fn respawn(&self) -> bool {
        if self.is_placing.get() {
            return false;
        }
        let Some(place) = self.keeper_mut().respawn() else { return false };
        let pose = self.global_transform_of(Some(place));
        let placement = Placement { pose, stance: None, velocity: DVec3::ZERO };
        let mut destination = Destination { placement, layout: None };
        if let Some(racer) = self.racer_in_tree() {
            if self.is_start(place) {
                destination = self.destination_at_start(&racer);
            } else {
                let stand = racer.stand_at_gate.borrow().clone();
                let stand = stand.unwrap_or_else(|| racer.stand(None));
                destination.placement.stance = Some(stand.stance);
                destination.layout = stand.layout;
                if let Some(foothold) = self.foothold_for_respawn(&racer.rig(), place) {
                    destination.placement.pose = self.global_transform_of(Some(foothold));
                }
            }
        }
        destination.placement.velocity = self.respawn_velocity();
        self.note_teleport_due();
        self.forget_course_taken();
        self.place_racer("respawn_requested", &destination);
        self.emit_notices();
        true
    }

    fn is_start(&self, place: Pose) -> bool {
        self.state.borrow().keeper.start_pose() == Some(place)
    }

    /// In the world's axes.
    pub fn respawn_velocity(&self) -> DVec3 {
        let velocity = self.state.borrow().keeper.respawn_velocity();
        self.current_frame().transform_vector3(velocity)
    }

    fn destination_at_start(&self, racer: &WatchedRacer) -> Destination {
        let pose = self.global_transform_of(self.start_pose());
        let state = self.state.borrow();
        let setup = state.keeper.setup();
        let is_authored = setup.is_some_and(|setup| setup.course.start().is_some());
        let is_turned_round = setup.is_some_and(|setup| setup.is_turned_round);
        let rig = racer.rig();
        let now = Stance::of(rig.body());
        let first: Option<Stand> = racer.first_stand.borrow().clone();
        let stance = match &first {
            Some(first) if !is_authored && !is_turned_round => Some(first.stance),
            _ if now.is_side_view(rig.body(), is_authored) => None,
            _ => Some(now),
        };
        let placement = Placement { pose, stance, velocity: DVec3::ZERO };
        Destination { placement, layout: first.and_then(|first| first.layout) }
    }

    /// Leaves the move to the game if it listens to `signal`. Returns whether the trial made it.
    fn place_racer(&self, signal: &str, destination: &Destination) -> bool {
        let Some(mut owner) = self.owner().node() else { return false };
        let Destination { placement, layout } = destination;
        let is_left_to_game = owner.has_connections(signal);
        self.is_placing.set(true);
        if is_left_to_game {
            owner.emit_signal(signal, &[self.dimension().transform_variant(placement.pose)]);
        }
        if let Some(racer) = self.racer_in_tree() {
            let rig = racer.rig();
            if !is_left_to_game {
                rig.place(placement, &layout.clone().unwrap_or_else(|| rig.snapshot()));
            }
            rig.note_placing();
        }
        self.note_racer_placed();
        self.is_placing.set(false);
        !is_left_to_game
    }
}

fn is_already_at(racer: &WatchedRacer, placement: &Placement) -> bool {
    let now = racer.rig().pose();
    let turn = rotation_of(&now).angle_between(rotation_of(&placement.pose));
    now.translation.distance(placement.pose.translation) <= ARRIVED && turn <= ALIGNED
}
