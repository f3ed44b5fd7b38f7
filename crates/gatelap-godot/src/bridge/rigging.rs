//! Keeps up with what the racer is made of: which part is timed, and where its nose is.

use std::rc::Rc;

use gatelap::ghost::Pose;
use gatelap::timekeeper::Sighting;
use gatelap::{EndReason, GameTime, Phase};
use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;

use super::Bridge;
use super::racer::WatchedRacer;
use crate::rig::{Rig, TimeTrialRig};
use crate::space::{Dimension, rotation_of};

/// The cosine of 45 degrees.
const ALONG: f64 = 0.7;

/// Which end of the racer has gone through the gates first.
#[derive(Clone, Copy, Default)]
pub(super) struct Passes {
    z_first: u32,
    otherwise: u32,
    first_rotation: Option<DQuat>,
    has_turned: bool,
}

impl Bridge {
    pub fn rig(&self) -> Option<Rc<Rig>> {
        let racer = self.state.borrow().racer.clone()?;
        racer.node.node()?;
        Some(racer.rig())
    }

    pub fn rig_object(&self) -> Option<Gd<TimeTrialRig>> {
        let rig = self.rig()?;
        self.refresh_course();
        let nose =
            self.set_nose().unwrap_or(if self.leads_with_z() { DVec3::Z } else { DVec3::NEG_Z });
        Some(TimeTrialRig::object(rig, nose, self.state.borrow().settings.racer_size))
    }

    /// The `racer_nose` property, in the axes of a pose.
    fn set_nose(&self) -> Option<DVec3> {
        let to_pose = self.dimension().pose_as_frame(DAffine3::IDENTITY);
        to_pose.transform_vector3(self.state.borrow().settings.racer_nose).try_normalize()
    }

    /// Whether the racer's nose is surely at its +Z. One sign alone is seldom enough: a model may have
    /// been made to face either way, and a racer may have been left facing anywhere.
    fn leads_with_z(&self) -> bool {
        let Some(racer) = self.racer_in_tree() else { return false };
        let rig = racer.rig();
        let passes = racer.passes.get();
        if rig.is_engine_vehicle() {
            return true;
        }
        if rig.dimension() == Dimension::Flat || passes.otherwise > passes.z_first {
            return false;
        }
        if passes.z_first >= 2 && passes.z_first > 3 * passes.otherwise {
            return passes.has_turned || !rig.is_bare();
        }
        let state = self.state.borrow();
        let now = self.pose_on_course(&rig);
        let stood = state.keeper.home().unwrap_or(now);
        rig.has_model_facing_z() && state.keeper.has_z_along_the_course(stood)
    }

    pub(super) fn pose_on_course(&self, rig: &Rig) -> Pose {
        let pose = self.current_frame().inverse() * rig.pose();
        Pose::new(pose.translation, rotation_of(&pose))
    }

    pub(super) fn note_nose_at_gate(&self, racer: &WatchedRacer) {
        let state = self.state.borrow();
        let Some(gate) = state.keeper.attempt().and_then(|attempt| attempt.last_gate()) else {
            return;
        };
        let rotation = rotation_of(&(state.frame.to_course * racer.rig().pose()));
        let mut passes = racer.passes.get();
        let first = *passes.first_rotation.get_or_insert(rotation);
        passes.has_turned |= first.angle_between(rotation).cos() < ALONG;
        if (rotation * DVec3::Z).dot(gate.forward()) > ALONG {
            passes.z_first = passes.z_first.saturating_add(1);
        } else {
            passes.otherwise = passes.otherwise.saturating_add(1);
        }
        racer.passes.set(passes);
    }

    /// Where a restart puts the racer, in the course's space.
    pub fn start_pose(&self) -> Option<Pose> {
        self.refresh_course();
        let state = self.state.borrow();
        if let Some(nose) = self.set_nose() {
            return state.keeper.start_pose_with_nose(nose);
        }
        // A start that faces away from the course has been turned round for such a racer already.
        if state.keeper.start_faces_the_course() && self.leads_with_z() {
            return state.keeper.start_pose_with_nose(DVec3::Z);
        }
        state.keeper.start_pose()
    }

    /// Whether each tick has to look at the racer's parts.
    pub(super) fn is_rig_open(&self) -> bool {
        let Some(racer) = self.racer_in_tree() else { return false };
        let rig = racer.rig();
        let is_racing = self.state.borrow().keeper.phase() == Phase::Racing;
        rig.may_change_body(is_racing) || (!is_racing && (rig.may_change_model() || rig.is_bare()))
    }

    /// Call it before a step, so that the step is that of the right part.
    pub(super) fn look_at_rig(&self) {
        let Some(racer) = self.racer_in_tree() else { return };
        let is_racing = self.state.borrow().keeper.phase() == Phase::Racing;
        racer.fill_rig();
        self.follow_new_rig(&racer);
        let rig = racer.rig();
        if racer.has_channels() {
            rig.keep_heading();
        }
        if !rig.may_change_body(is_racing) && !rig.may_change_model() && rig.is_plain() {
            return;
        }
        let frame = self.current_frame();
        let model = rig.model().node();
        let new_body = rig.look(frame, is_racing, |place| self.room_before_start(frame, place));
        if new_body.is_none() && model == rig.model().node() {
            return;
        }
        self.is_settled.set(false);
        self.has_racer_changed.set(true);
        if let Some(home) = racer.renew_first_stand() {
            self.keeper_mut().set_home(Some(home));
        }
        if let Some(was_at) = new_body {
            let place = self.renew_hold().unwrap_or(was_at);
            self.note_racer_at(Some(place));
            self.jump_to(frame.inverse().transform_point3(place));
        }
    }

    /// A part has to be followed before it reaches the first gate, however near that is.
    fn room_before_start(&self, frame: DAffine3, place: DVec3) -> f64 {
        let state = self.state.borrow();
        let Some(course) = state.keeper.course() else { return f64::INFINITY };
        if course.rules().countdown.is_some() {
            return f64::INFINITY;
        }
        let distance = course.gates()[0].distance_to(frame.inverse().transform_point3(place));
        distance.max(0.0) * frame.x_axis.length() / 2.0
    }

    /// A node that was empty may have been given its vehicle, or have had it replaced.
    pub(super) fn follow_new_rig(&self, racer: &WatchedRacer) {
        if !racer.take_has_new_body() {
            return;
        }
        self.end_hold();
        if self.state.borrow().keeper.phase() == Phase::Racing {
            self.keeper_mut().end(EndReason::RacerLost);
        }
        self.has_racer_changed.set(true);
        self.start_watching();
        self.note_racer_placed();
        let pose = self.pose_on_course(&racer.rig());
        if self.state.borrow().keeper.can_start_from(pose.position) {
            self.keeper_mut().set_home(Some(pose));
            racer.note_first_stand(Some(self.current_frame().inverse()));
        }
        self.jump_to(pose.position);
    }

    /// Has the live attempt take the racer to be somewhere else, in no time.
    fn jump_to(&self, position: DVec3) {
        let mut keeper = self.keeper_mut();
        if !keeper.phase().is_live() || keeper.is_held() {
            return;
        }
        drop(keeper);
        let Some(reading) = self.read_racer() else { return };
        let mut sighting: Sighting = reading.sighting();
        sighting.racer.position = position;
        keeper = self.keeper_mut();
        keeper.notify_teleport();
        keeper.step(GameTime::ZERO, sighting);
        drop(keeper);
        self.forget_course_taken();
    }
}
