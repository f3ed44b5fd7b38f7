//! Passes the gates whose areas cannot be swept.

use super::Bridge;

#[derive(Default)]
pub(super) struct Areas {}

impl Bridge {
    /// It follows each full step. A trial with such gates does not settle.
    pub(super) fn watch_areas(&self) {}

    pub(super) fn has_watched_areas(&self) -> bool {
        false
    }
}
