//! Where a restart and a respawn put the racer.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};

use super::{Notice, RecordBook, Timekeeper};
use crate::ghost::Pose;
use crate::setup::Setup;
use crate::{Attempt, Course, Grid, Respawn, rotation_facing};

/// With no other start, a racer is put this many gate widths before the first gate.
const RUN_UP_IN_WIDTHS: f64 = 1.5;
/// A place on the grid within this many metres of the line is mirrored whichever side it is on.
const ON_THE_LINE: f64 = 1.0;
/// A racer who respawns again within this many seconds is taken to be stuck.
const STUCK_SECONDS: f64 = 3.0;
/// The cosine of 60 degrees. A racer who leans further from the gate's upright has tipped over.
const TIPPED_OVER: f64 = 0.5;

impl<Book: RecordBook> Timekeeper<Book> {
    /// Where a restart puts the racer: the course's start line, or else where the racer first stood,
    /// or else a short run-up to the first gate. The grid of a circuit that has been turned round
    /// is mirrored to the other side of the line.
    pub fn start_pose(&self) -> Option<Pose> {
        let setup = self.setup.as_ref()?;
        if let Some(start) = setup.course.start() {
            return Some(upright_pose(start.position, start.facing));
        }
        if let Some(home) = self.home {
            if let Some(mirrored) = mirrored_grid(setup, home) {
                return Some(mirrored);
            }
            if !setup.is_turned_round {
                return Some(home);
            }
        }
        let gate = &setup.course.gates()[0];
        let run_up = gate.forward() * RUN_UP_IN_WIDTHS * gate.shape().width();
        let mut pose = upright_pose(gate.centre() - run_up, gate.forward());
        if self.home.is_some_and(|home| drives_toward_its_z(&setup.course, home)) {
            pose.rotation *= DQuat::from_rotation_y(PI);
        }
        Some(pose)
    }

    /// Takes a running attempt back to its last gate, as the course's [`Respawn`] rule says, and
    /// returns where to put the racer: where it was as it passed that gate, turned as it was then.
    /// Before the first gate that is the start. It returns nothing if the clock is not running.
    ///
    /// A racer who tumbled through the gate is stood upright by a second respawn within three seconds.
    pub fn respawn(&mut self) -> Option<Pose> {
        let attempt = self.attempt.as_mut()?;
        if !attempt.respawn() {
            return None;
        }
        let rules = attempt.course().rules();
        self.notices
            .push_back(Notice::Respawned { penalty: rules.respawn_penalty.unwrap_or_default() });
        // A run that counts goes back only to somewhere that it has been.
        if attempt.splits().is_empty() && rules.respawn == Respawn::Practice {
            return self.start_pose();
        }
        let position = attempt.checkpoint()?.position;
        let now = attempt.elapsed();
        let before = self.respawned_at.replace(now);
        if before.is_some_and(|before| (now - before).seconds() <= STUCK_SECONDS) {
            self.stand_upright();
        }
        Some(Pose { position, rotation: self.checkpoint_rotation })
    }

    pub(super) fn note_checkpoint(&mut self, rotation: DQuat) {
        self.checkpoint_rotation = rotation;
        self.respawned_at = None;
    }

    fn stand_upright(&mut self) {
        let Some(gate) = self.attempt.as_ref().and_then(Attempt::last_gate) else { return };
        // The racer's top is whichever side of it was up where it first stood.
        let top = self.home.map_or(DVec3::Y, |home| home.rotation.inverse() * DVec3::Y);
        let up = (self.checkpoint_rotation * top).normalize_or(gate.up());
        let lean = up.dot(gate.up());
        if lean >= TIPPED_OVER {
            return;
        }
        // Rolling about the way through the gate keeps the nose pointing along it.
        let roll = up.dot(gate.right()).atan2(lean);
        let unroll = DQuat::from_axis_angle(gate.forward(), -roll);
        let level = DQuat::from_rotation_arc(unroll * up, gate.up());
        self.checkpoint_rotation = level * unroll * self.checkpoint_rotation;
    }

    /// The velocity to give the racer at a [respawn](Self::respawn), in metres a second. It is zero
    /// unless the course's rule is [`Respawn::Moving`].
    pub fn respawn_velocity(&self) -> DVec3 {
        let Some(attempt) = &self.attempt else { return DVec3::ZERO };
        match attempt.checkpoint() {
            Some(checkpoint) if attempt.course().rules().respawn == Respawn::Moving => {
                checkpoint.velocity
            }
            _ => DVec3::ZERO,
        }
    }
}

/// Whether a racer stood with its +Z along the course, before the course was turned round.
/// Many models have their nose there, and so has Godot's `VehicleBody3D`.
fn drives_toward_its_z(turned: &Course, home: Pose) -> bool {
    // The cosine of 45 degrees.
    const ALONG: f64 = 0.7;
    let old_start = if turned.rules().is_circuit() { 0 } else { turned.gates().len() - 1 };
    (home.rotation * DVec3::Z).dot(-turned.gates()[old_start].forward()) > ALONG
}

fn mirrored_grid(setup: &Setup, home: Pose) -> Option<Pose> {
    let course = &setup.course;
    let line = &course.gates()[0];
    // A racer who stands further behind the line has been put there for the reversed course.
    let is_on_the_line = line.distance_to(home.position) <= ON_THE_LINE;
    let is_on_old_grid = is_on_the_line || Grid::at(course, home.position) != Grid::Behind;
    let has_grid = course.rules().is_circuit() && course.rules().countdown.is_some();
    if !setup.is_reversed_by_game || !has_grid || !is_on_old_grid || line.has_unsure_facing() {
        return None;
    }
    Some(Pose {
        position: home.position - line.forward() * 2.0 * line.distance_past(home.position),
        rotation: DQuat::from_axis_angle(line.up(), PI) * home.rotation,
    })
}

fn upright_pose(position: DVec3, forward: DVec3) -> Pose {
    Pose { position, rotation: rotation_facing(forward, DVec3::Y) }
}
