//! The start line: a grid that stands past it, and a crossing that begins the next try.

use super::grid::{Footing, Grid};
use super::lookout::Booking;
use super::stage::{Scene, Sweep, Way, ways_of};
use super::{Attempt, Edition, EndReason, Phase, PracticeReason, Racer};
use crate::Gate;

impl Attempt {
    /// Counts the first gate at GO, if the racer is clearly past it at that fraction of the step.
    pub(super) fn leave_grid(&mut self, sweep: &Sweep, go: f64) {
        if self.marshal.edition() == Edition::First {
            return;
        }
        let scene = self.scene(sweep);
        let mut found = None;
        for (way, gate) in ways_of(&self.course, 0) {
            let footing = Footing::of(&self.course, gate, scene.racer_seen_by(way, gate, go));
            let is_better = found.is_none() || footing.is_certain;
            if footing.grid != Grid::Behind && is_better {
                found = Some((way, footing));
            }
        }
        self.past_the_line = found;
        if found.is_some_and(|(_, footing)| footing.is_certain) {
            self.count_line_late(sweep);
        }
    }

    /// Counts the first gate as of GO, if the grid stood past it. Returns whether it did.
    pub(super) fn count_line_late(&mut self, sweep: &Sweep) -> bool {
        let Some((way, footing)) = self.past_the_line else { return false };
        if !self.splits.is_empty() {
            return false;
        }
        if footing.grid == Grid::WellPast && !self.began_on_own_start() {
            self.make_practice(PracticeReason::Grid);
        }
        self.book(sweep, Booking { way, at: self.started_at, is_skipped: false, is_late: true });
        true
    }

    fn began_on_own_start(&self) -> bool {
        let (Some(start), Some(at_go)) = (self.course.start(), self.checkpoint) else {
            return false;
        };
        start.position.distance(at_go.position) <= self.course.rules().false_start_distance
    }

    /// Whether crossing the first gate, though it is not due, would begin another try.
    pub(super) fn watches_start(&self) -> bool {
        // A racer who stopped after a finish, or was put back, is not really on the lap that followed.
        let is_idle_lap = self.follows_a_finish && (self.splits.len() == 1 || self.jumps > 0);
        (self.restarts_at_start || is_idle_lap)
            && self.phase == Phase::Racing
            && self.course.rules().countdown.is_none()
            && !self.course.gates()[self.marshal.due()[0]].coincides_with(&self.course.gates()[0])
    }

    pub(super) fn room_to_start(&self, scene: Scene<'_>) -> f64 {
        let mut room = f64::INFINITY;
        for (way, gate) in ways_of(&self.course, 0) {
            room = room.min(scene.stage.room(way, gate, scene.sweep.to));
        }
        room
    }

    pub(super) fn restart_if_at_start(&mut self, sweep: &Sweep) {
        if !self.watches_start() {
            return;
        }
        let scene = self.scene(sweep);
        let is_entered = |(way, gate): (Way, &Gate)| {
            scene.pieces(way, gate).any(|piece| {
                !gate.holds(piece.from) && self.marshal.entry(way, gate, &piece).is_some()
            })
        };
        if ways_of(&self.course, 0).any(is_entered) {
            self.stop(EndReason::Restarted);
        }
    }

    /// The try that the latest step begins, if that step ended this one by crossing a flying start.
    /// It has taken the same step, so its clock starts at the very crossing.
    pub(crate) fn next_try(&self, racer: Racer<'_>) -> Option<Self> {
        let stride = self.stride?;
        let (from, from_height) = stride.began?;
        let is_at_line = self
            .last_gate_index()
            .is_some_and(|last| self.course.gates()[last].coincides_with(&self.course.gates()[0]));
        let is_lap = self.phase == Phase::Finished && is_at_line;
        let is_restart = self.phase == Phase::Ended(EndReason::Restarted);
        if self.course.rules().countdown.is_some() || !(is_lap || is_restart) {
            return None;
        }
        let mut next = Self::new(self.course.clone());
        next.restarts_at_start = self.restarts_at_start;
        next.arm(Racer { position: from, height: from_height, ..racer });
        next.marshal.keep_line_of(&self.marshal);
        next.stage = self.stage.clone();
        next.stage.rewind();
        match self.just_passed_by_script() {
            Some(way) => {
                next.pass_gate(0, way.via);
            }
            None => {
                next.step(stride.duration, racer);
            }
        }
        next.follows_a_finish = is_lap;
        next.open_road = super::OpenRoad::NONE;
        (next.phase == Phase::Racing).then_some(next)
    }

    /// Whether the racer has driven on from the crossing that began this try. `ended` is the try
    /// before, which has had the game's calls since. A game may put its racer back at a finish.
    pub(crate) fn is_driven_on(&self, ended: &Self, racer: &Racer<'_>) -> bool {
        let Some(checkpoint) = self.checkpoint else { return false };
        let is_teleport = ended.teleport_declared
            || self.position.distance_squared(racer.position) > self.max_step_squared;
        let is_put_back = (racer.position - checkpoint.position).dot(checkpoint.velocity) < 0.0;
        !is_teleport && !is_put_back
    }

    /// Catches up with the gates and the racer that were moved since this try was begun.
    pub(crate) fn take_over_from(&mut self, ended: &Self) {
        if ended.position != self.position {
            self.jump_to(ended.position);
        }
        self.stage = ended.stage.clone();
    }
}
