//! What the pilot knows of its racer.

use gatelap::{Attempt, Phase};
use glam::{DAffine3, DQuat, DVec3};

use crate::Controls;

/// The game after one tick. Positions are in metres, in the world's space.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// Where the racer is.
    pub position: DVec3,
    /// How it is turned.
    pub rotation: DQuat,
    /// How far the camera is turned about the vertical, in radians.
    pub camera_yaw: f64,
    /// Whether it stands on a floor, if it is a body that says so.
    pub is_on_floor: Option<bool>,
    /// The trial's attempt.
    pub attempt: &'a Attempt,
    /// From the course's space to the world's.
    pub to_world: DAffine3,
}

impl Sight<'_> {
    pub(crate) fn passed(&self) -> u32 {
        self.attempt.splits().len() as u32
    }

    /// The seconds until GO, or none if there is no countdown to wait for.
    pub(crate) fn countdown_left(&self) -> Option<f64> {
        let countdown = self.attempt.course().rules().countdown?.seconds();
        match self.attempt.phase() {
            Phase::Idle => Some(countdown),
            Phase::Countdown => Some(countdown - self.attempt.since_arming().seconds()),
            _ => None,
        }
    }

    /// How far from its rest the due gate will be after that many seconds.
    pub(crate) fn gate_shift(&self, seconds: f64) -> DVec3 {
        let course = self.attempt.course();
        let Some(index) = self.attempt.due_gate().filter(|_| course.has_moving_gates()) else {
            return DVec3::ZERO;
        };
        let gate = &course.gates()[index];
        let Some(now) = self.attempt.gate_now(index, 0) else { return DVec3::ZERO };
        let time = self.attempt.motion_time().seconds();
        let travel = gate.at_time(time + seconds).centre() - gate.at_time(time).centre();
        self.to_world.transform_vector3(now.centre() + travel - gate.centre())
    }
}

/// How the racer moves, in the pilot's view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    pub position: DVec3,
    pub rotation: DQuat,
    pub camera_yaw: f64,
    pub velocity: DVec3,
    /// The axis that it turns about, times the radians a second.
    pub spin: DVec3,
    /// Unless its body knows of floors, this is a guess from how the racer falls.
    pub is_airborne: bool,
    pub knows_floors: bool,
}

impl Motion {
    pub fn after(before: Option<&Self>, sight: &Sight, controls: &Controls, tick: f64) -> Self {
        /// A racer is in the air while it falls with at least this share of gravity.
        const FALLING: f64 = 0.45;
        /// It is also in the air if it drops as fast as after this many seconds, as at its top speed.
        const LONG_FALL: f64 = 0.4;

        let position = controls.view.of(sight.position);
        let rotation = controls.view.rotation_of(sight.rotation);
        let still = Self { position, rotation, camera_yaw: sight.camera_yaw, ..Self::default() };
        let Some(before) = before else { return still };
        let velocity = (position - before.position) / tick;
        let turn = rotation * before.rotation.inverse();
        let shorter_turn = if turn.w < 0.0 { -turn } else { turn };
        let fall = (before.velocity.y - velocity.y) / tick;
        let is_falling =
            fall > FALLING * controls.gravity || -velocity.y > LONG_FALL * controls.gravity;
        let knows_floors = before.knows_floors || sight.is_on_floor == Some(true);
        let is_off_floor = sight.is_on_floor.filter(|_| knows_floors).map(|is_on| !is_on);
        Self {
            knows_floors,
            velocity,
            spin: shorter_turn.to_scaled_axis() / tick,
            is_airborne: controls.gravity > 0.0 && is_off_floor.unwrap_or(is_falling),
            ..still
        }
    }
}
