//! What recording and judging a ghost need of an attempt.

use glam::DVec3;

use super::stage::{Sweep, Travel, Way};
use super::{Attempt, Marks, OpenRoad, Phase};
use crate::GameTime;

/// The rules that a run was judged by. A run keeps verifying under the edition that it was made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edition {
    /// Release 0.1.0. A gate is skipped as soon as the racer is beside it, a grid past the line has to
    /// come back for it, and every gate counts from one side only.
    First,
    /// Today's rules.
    #[default]
    Current,
}

impl Attempt {
    /// Makes an armed attempt the replay of one lap, which began at the race time `offset`.
    /// The racer reaches the line, or GO, after `lead_in`.
    pub(crate) fn replay_lap(&mut self, offset: GameTime, lead_in: GameTime) {
        self.clock_offset = offset;
        if self.phase == Phase::Armed {
            self.started_at = lead_in;
        }
    }

    /// Lets time pass and moves the racer, judging nothing: the stretch between a ghost's gates.
    /// The next step meets only those of the game's moving gates that are given.
    pub(crate) fn coast(
        &mut self,
        duration: GameTime,
        position: DVec3,
        height: f64,
        free_gates: impl IntoIterator<Item = (Way, Travel)>,
    ) {
        self.now += duration;
        self.position = position;
        self.height = height;
        self.open_road = OpenRoad::NONE;
        self.teleport_declared = false;
        self.marshal.forget_approach();
        self.stage.replay(free_gates);
        self.set_stage_clock(self.now);
    }

    /// If the racer is inside a due sphere, the attempt as it would be had the racer been put there.
    pub(crate) fn if_put_here(&self) -> Option<Self> {
        if !self.is_inside_a_due_sphere() {
            return None;
        }
        let mut put = self.clone();
        put.marshal.wait_outside(true);
        Some(put)
    }

    pub(crate) fn add_marks(&mut self, marks: Marks) {
        self.marks.add(marks);
    }

    /// Whether a penalty that is booked later may rest on the latest step, if that was a careful one.
    pub(crate) fn has_taken_note(&self) -> bool {
        self.has_taken_note && self.course.rules().miss_penalty.is_some()
    }

    /// How many gates had been passed at each respawn.
    pub(crate) fn passed_at_respawns(&self) -> &[u32] {
        &self.respawns
    }

    /// The game's moving gates that the latest step, which began at `from`, may have had to do with.
    pub(crate) fn free_gates_met(&self, from: DVec3) -> Vec<(Way, Travel)> {
        if !self.course.has_moving_gates() {
            return Vec::new();
        }
        let sweep = Sweep::new(from, self.position, (0.0, 0.0), None);
        self.scene(&sweep).free_gates_met()
    }
}
