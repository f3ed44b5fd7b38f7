//! Where a restart and a respawn put the racer.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};

use super::{Notice, RecordBook, Timekeeper};
use crate::ghost::Pose;
use crate::setup::Setup;
use crate::{Attempt, Course, Gate, Grid, Respawn, rotation_facing};

/// With no other start, a racer is put this many gate widths before the first gate.
const RUN_UP_IN_WIDTHS: f64 = 1.5;
/// A place on the grid within this many metres of the line is mirrored whichever side it is on.
const ON_THE_LINE: f64 = 1.0;
/// A racer who respawns again within this many seconds is taken to be stuck.
const STUCK_SECONDS: f64 = 3.0;
/// The cosine of 45 degrees. Directions that are closer than this go the same way.
const ALONG: f64 = 0.7;
/// A racer straight ahead of the first gate, and within this many of its widths, has gone through it.
const JUST_THROUGH_IN_WIDTHS: f64 = 3.0;
/// The cosine of 60 degrees. A racer who leans further from the gate's upright has tipped over.
const TIPPED_OVER: f64 = 0.5;

impl Pose {
    /// A pose, such as one to give to [`Timekeeper::set_home`].
    pub fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation }
    }
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// Where a restart puts the racer: the course's start line, or else where the racer first stood,
    /// or else a short run-up to the first gate. The grid of a circuit that has been turned round
    /// is mirrored to the other side of the line.
    pub fn start_pose(&self) -> Option<Pose> {
        let setup = self.setup.as_ref()?;
        if let Some(pose) = self.own_start(setup) {
            return Some(pose);
        }
        let mut pose = aimed_start(&setup.course);
        let has_z_first = self.home.is_some_and(|home| self.has_z_along_the_course(home));
        if setup.course.start().is_none() && has_z_first {
            pose.rotation *= DQuat::from_rotation_y(PI);
        }
        Some(pose)
    }

    /// As [`start_pose`](Self::start_pose), for a racer whose front is along `nose` in its own axes.
    /// On a start line or a run-up, that direction is put along the way to go.
    pub fn start_pose_with_nose(&self, nose: DVec3) -> Option<Pose> {
        let setup = self.setup.as_ref()?;
        if let Some(pose) = self.own_start(setup) {
            return Some(pose);
        }
        let mut pose = aimed_start(&setup.course);
        // A racer whose nose is its Y, as a rocket's is, has its +Z on top.
        let is_along_y = nose.cross(DVec3::Y).length() < nose.length() * 1e-3;
        let top = if is_along_y { DVec3::Z } else { DVec3::Y };
        pose.rotation *= rotation_facing(nose, top).inverse();
        Some(pose)
    }

    /// The start that comes from where the racer first stood, if that is the one to use.
    fn own_start(&self, setup: &Setup) -> Option<Pose> {
        let home = self.home.filter(|_| setup.course.start().is_none())?;
        if let Some(mirrored) = mirrored_grid(setup, home) {
            return Some(mirrored);
        }
        if setup.is_turned_round { None } else { Some(home) }
    }

    /// Where the racer first stood.
    pub fn home(&self) -> Option<Pose> {
        self.home
    }

    /// Replaces where the racer first stood. Without a place, the next arming notes one.
    pub fn set_home(&mut self, home: Option<Pose>) {
        self.home = home.filter(|home| home.position.is_finite());
    }

    /// Whether the start faces the way to go. It is false only for a start line that points away
    /// from the course, as one does that has been turned round for a racer with its nose at +Z.
    pub fn start_faces_the_course(&self) -> bool {
        let Some(course) = self.course() else { return true };
        let Some(start) = course.start() else { return true };
        let gate = &course.gates()[0];
        let mut way = gate.forward();
        if gate.distance_past(start.position) < -ON_THE_LINE {
            way += (gate.centre() - start.position).normalize_or_zero();
        }
        start.facing.dot(way) > 0.0
    }

    /// Whether a racer in that pose has its +Z along the course, as that was before it was turned
    /// round. Many models have their nose there, and so has Godot's `VehicleBody3D`.
    pub fn has_z_along_the_course(&self, pose: Pose) -> bool {
        let Some(setup) = &self.setup else { return false };
        let gates = setup.course.gates();
        let mut way = gates[0].forward();
        if setup.is_turned_round {
            let old_start = if setup.course.rules().is_circuit() { 0 } else { gates.len() - 1 };
            way = -gates[old_start].forward();
        }
        (pose.rotation * DVec3::Z).dot(way) > ALONG
    }

    /// Whether that place could be a grid: it is nearer to the first gate than to any other, or
    /// anywhere off the course before a stage, and has not left the first gate behind.
    pub fn can_start_from(&self, position: DVec3) -> bool {
        let Some(course) = self.course() else { return false };
        if Grid::at(course, position) != Grid::Behind {
            return true;
        }
        let first = &course.gates()[0];
        let is_past = has_a_front(first) && first.distance_past(position) > 0.0;
        let distance = first.distance_to(position);
        let is_nearest = course.gates().iter().all(|gate| gate.distance_to(position) >= distance);
        !is_past && (is_nearest || !is_on_the_way(course, position))
    }

    /// Whether a racer that stands there is on a stage's road, but has left the first gate behind, so
    /// that it would have to turn back to start. On a circuit it comes round to that gate.
    pub fn is_beyond_the_start(&self, position: DVec3) -> bool {
        let Some(course) = self.course() else { return false };
        let first = &course.gates()[0];
        let is_on_grid = Grid::at(course, position) != Grid::Behind;
        if course.rules().is_circuit() || is_on_grid || !has_a_front(first) {
            return false;
        }
        let past = first.distance_past(position);
        let is_ahead = first.outside_by(position - first.centre()) < 0.0;
        let is_just_through = is_ahead && past <= first.shape().width() * JUST_THROUGH_IN_WIDTHS;
        past > 0.0 && (is_just_through || is_on_the_way(course, position))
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

    /// Whether a [respawn](Self::respawn) gains no ground by going to that place, where the racer
    /// was before its last gate. A game needs such a place when there is a gap under the gate.
    ///
    /// In a run that counts, it must be no nearer to a due gate than the racer was at the last one.
    /// In practice it is enough that it is behind the last gate.
    pub fn may_respawn_at(&self, position: DVec3) -> bool {
        let Some(attempt) = &self.attempt else { return false };
        let Some(checkpoint) = attempt.checkpoint() else { return false };
        let gates = attempt.course().gates();
        let due = || attempt.due_gates().iter().map(|&index| &gates[index]);
        if let Some(last) = attempt.last_gate()
            && due().any(|gate| gate.coincides_with(last))
        {
            // From further back, the way up to the line would be taken for a lap.
            return !last.is_sphere() && position.distance(last.centre()) < last.shape().width();
        }
        let distance_to_go = |place: DVec3| {
            let distances = due().flat_map(Gate::ways).map(|way| way.distance_to(place));
            distances.fold(f64::INFINITY, f64::min)
        };
        let is_behind = (position - checkpoint.position).dot(checkpoint.velocity) < 0.0;
        let is_practice = attempt.course().rules().respawn == Respawn::Practice;
        (is_practice && is_behind)
            || distance_to_go(position) >= distance_to_go(checkpoint.position)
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

/// The course's start line, or else the beginning of a run-up, facing the way to go.
fn aimed_start(course: &Course) -> Pose {
    if let Some(start) = course.start() {
        return upright_pose(start.position, start.facing);
    }
    let gate = &course.gates()[0];
    let run_up = gate.forward() * RUN_UP_IN_WIDTHS * gate.shape().width();
    upright_pose(gate.centre() - run_up, gate.forward())
}

/// Whether the gate counts from one side only, and has no alternative.
fn has_a_front(gate: &Gate) -> bool {
    !gate.is_sphere() && !gate.has_unsure_facing() && gate.ways().count() == 1
}

/// Whether the place is within a gate's width of the straight way from that gate to the next.
fn is_on_the_way(course: &Course, position: DVec3) -> bool {
    course.gates().windows(2).any(|leg| {
        let (from, along) = (leg[0].centre(), leg[1].centre() - leg[0].centre());
        let share = (position - from).dot(along) / along.length_squared();
        let nearest = from + along * share.clamp(0.0, 1.0);
        share >= 0.0 && position.distance(nearest) <= leg[0].shape().width()
    })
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
