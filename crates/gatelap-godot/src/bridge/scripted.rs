//! What scripts do to a run: passing gates, adding time, and moving the racer along a ghost.

use gatelap::ghost::Ghost;
use gatelap::{GameTime, Phase, PracticeReason};
use glam::DVec3;
use godot::prelude::*;

use super::Bridge;

impl Bridge {
    /// Returns whether the gate was due. The signals that it causes come before it returns, unless it
    /// is called from one of the trial's own signals, which they then follow.
    pub fn pass_gate(&self, index: usize, via: usize) -> bool {
        self.refresh_course();
        let Some(reading) = self.read_racer() else { return false };
        let has_passed = self.keeper_mut().pass_gate(index, via, reading.sighting());
        self.report_step();
        has_passed
    }

    pub fn add_time(&self, time: GameTime) -> bool {
        self.refresh_course();
        let is_added = self.keeper_mut().add_time(time);
        self.emit_notices();
        is_added
    }

    pub fn mark_practice(&self, reason: PracticeReason) {
        self.keeper_mut().mark_practice(reason);
    }

    /// Where the racer was after the latest step, if its clock is running.
    pub fn racing_position(&self) -> Option<DVec3> {
        let state = self.state.try_borrow().ok()?;
        let attempt = state.keeper.attempt()?;
        (attempt.phase() == Phase::Racing).then(|| attempt.position())
    }

    pub fn is_moved_with(&self, node: &Gd<Node>) -> bool {
        self.racer().is_some_and(|racer| racer == *node || node.is_ancestor_of(&racer))
    }

    pub fn note_replay(&self) {
        self.mark_practice(PracticeReason::Replay);
        self.mention("its racer is being moved along a ghost, so this run sets no record");
    }

    /// Such a ghost is still raced, since a game may want that.
    pub fn warn_of_other_category(&self, ghost: &Ghost) {
        let own = self.state.borrow().keeper.options().category.clone();
        if ghost.category() == own {
            return;
        }
        self.warn(&format!(
            "a ghost of the category {:?} has been added to a race of the category {own:?}; \
             if that is meant, add it with add_ghost_of_any_category()",
            ghost.category()
        ));
    }
}
