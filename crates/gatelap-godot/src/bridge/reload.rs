//! Restarts by reloading the level.

use super::Bridge;

#[derive(Default)]
pub(super) struct Reloading {}

impl Bridge {
    /// The trial has just entered the tree.
    pub(super) fn note_level(&self) {}

    /// The trial is leaving the tree, and its attempt has not been ended yet.
    pub(super) fn leave_level(&self) {}

    /// Returns whether a reload will do the restart.
    pub(super) fn try_reload(&self) -> bool {
        false
    }
}
