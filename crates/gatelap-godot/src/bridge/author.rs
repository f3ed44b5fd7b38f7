//! Gives a trial its author's ghost.

use super::Bridge;

#[derive(Default)]
pub(super) struct Author {}

impl Bridge {
    /// Each full step and each arming begins with this, once the course has been read.
    pub(super) fn read_author_ghost(&self) {}

    pub(super) fn author_warning(&self) -> Option<String> {
        None
    }
}
