//! Makes a trial a stage of a run over several scenes.

use gatelap::timekeeper::Notice;

use super::Bridge;

#[derive(Default)]
pub(super) struct Stage {}

impl Bridge {
    pub(super) fn join_tour(&self) {}

    /// The attempt has not been ended yet.
    pub(super) fn leave_tour(&self) {}

    /// The tour hears of each notice before scripts do.
    pub(super) fn show_tour(&self, _notice: &Notice) {}
}
