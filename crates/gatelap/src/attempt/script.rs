//! What the game's own code does to a run: it passes gates, and adds or takes time.

use serde::{Deserialize, Serialize};

use super::lookout::Booking;
use super::stage::{Sweep, Way};
use super::{Attempt, Checkpoint, OpenRoad, Phase, Stride};
use crate::{DVec3, GameTime, RaceTime};

/// Taking time leaves this much on the clock, since a run of no time cannot be a record.
const LEAST_CLOCK: RaceTime = RaceTime::from_millis(1);

/// All the time that the game added between one gate and the next. It is negative if more was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimeChange {
    /// How many gates had been passed.
    pub passed: u32,
    pub time: RaceTime,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    pub passes: usize,
    /// The latest call passed a gate.
    pub has_just_passed: bool,
    pub changes: Vec<TimeChange>,
    /// The sum of the changes. It is kept exactly, so that many small ones add up rightly.
    pub added: GameTime,
}

impl Attempt {
    /// Passes a gate that is due, wherever the racer is, at the time of the latest step. `via` is 0
    /// for the gate itself, and from 1 for its alternatives. The first gate starts a flying start.
    ///
    /// Returns false, and does nothing, if the gate is not due or a countdown is running. Otherwise
    /// it counts as a step of no length, which has [`events`](Self::events) and has to be recorded.
    pub fn pass_gate(&mut self, index: usize, via: usize) -> bool {
        let is_open =
            matches!(self.phase, Phase::Armed | Phase::Racing) && self.now < self.deadline;
        let is_due = self.marshal.due().binary_search(&index).is_ok();
        if !is_open || !is_due || self.course.gates()[index].ways().nth(via).is_none() {
            return false;
        }
        self.events.clear();
        self.open_road = OpenRoad::NONE;
        self.has_taken_note = false;
        let began = Some((self.position, self.height));
        self.stride = Some(Stride { began, duration: GameTime::ZERO, travelled: true });
        if self.phase == Phase::Armed {
            self.start_clock(self.now);
        }
        self.set_stage_clock(self.now);
        self.script.passes += 1;
        self.script.has_just_passed = true;
        self.checkpoint = Some(Checkpoint { position: self.position, velocity: DVec3::ZERO });

        let sweep = Sweep::new(self.position, self.position, (0.0, 0.0), None);
        let way = Way { index, via };
        self.book(&sweep, Booking { way, at: self.now, is_skipped: false, is_late: false });
        true
    }

    /// Adds time to a running clock, or takes it off if it is negative. The clock never goes below
    /// a millisecond. Returns what was really added, or nothing if the clock is not running.
    ///
    /// Splits never fall: if a gate is passed at less than an earlier split, that one is lowered to it.
    pub fn add_time(&mut self, time: GameTime) -> Option<GameTime> {
        if self.phase != Phase::Racing {
            return None;
        }
        let most_taken = (self.clock() - LEAST_CLOCK).max(RaceTime::ZERO);
        let time = time.max(GameTime::ZERO - most_taken.exact());
        self.change_clock(time);
        Some(time)
    }

    /// A replay adds a leg's time at the leg's beginning, so nothing limits it here.
    pub(crate) fn change_clock(&mut self, time: GameTime) {
        if time == GameTime::ZERO {
            return;
        }
        let before = self.added_time();
        self.script.added += time;
        let time = self.added_time() - before;
        let passed = self.splits.len() as u32;
        match self.script.changes.last_mut() {
            Some(change) if change.passed == passed => change.time = change.time + time,
            _ => self.script.changes.push(TimeChange { passed, time }),
        }
        self.set_deadline();
    }

    /// What the game has added to the clock, less what it has taken.
    pub fn added_time(&self) -> RaceTime {
        self.script.added.rounded()
    }

    /// Whether the game has passed a gate or changed the clock in this try.
    pub fn is_scripted(&self) -> bool {
        self.script.passes > 0 || !self.script.changes.is_empty()
    }

    pub(crate) fn time_changes(&self) -> &[TimeChange] {
        &self.script.changes
    }

    /// The gate that the game has passed since the latest real step.
    pub(crate) fn just_passed_by_script(&self) -> Option<Way> {
        if !self.script.has_just_passed {
            return None;
        }
        let pass = self.passes.last()?;
        Some(Way { index: pass.index, via: pass.via })
    }

    /// Keeps the splits rising after time has been taken.
    pub(super) fn lower_splits_to(&mut self, split: RaceTime) {
        if self.script.changes.is_empty() {
            return;
        }
        let first = self.splits.partition_point(|&earlier| earlier <= split);
        self.splits[first..].fill(split);
    }
}
