//! Samples the racer's animation for its ghost.

use gatelap::timekeeper::Notice;

use super::Bridge;

#[derive(Default)]
pub(super) struct Animator {}

impl Bridge {
    /// Every step ends here before its notices are handled, so it has to cost a still racer nothing.
    #[inline]
    pub(super) fn sample_animation(&self) {}

    pub(super) fn show_animator(&self, _notice: &Notice) {}
}
