//! Where a gate node rests while it is moved. The course is made of the rests, so motion never changes it.

use glam::DAffine3;

/// A 2D node rebuilds its axes whenever its position is set, which changes them by less than this.
const ROUNDING: f64 = 1e-5;

/// Every transform here is in the space of the node's parent.
#[derive(Clone, Copy, Default)]
pub enum Rest {
    /// The node rests wherever it is.
    #[default]
    Here,
    /// The game moves the node as it likes.
    Free { rest: DAffine3 },
    /// The trial moves the node, and last put it at `put_at`.
    Driven { rest: DAffine3, put_at: DAffine3 },
}

impl Rest {
    /// The rest of a node that has just been given its motion, or has just entered the tree.
    pub fn begin(is_free: bool, now: DAffine3) -> Self {
        if is_free && !godot::init::is_editor_hint() {
            Self::Free { rest: now }
        } else {
            Self::Here
        }
    }

    /// Where a node that is at `now` rests. Moving a node that the trial drives moves its rest as far.
    pub fn pose(self, now: DAffine3) -> DAffine3 {
        match self {
            Self::Here => now,
            Self::Free { rest } => rest,
            Self::Driven { mut rest, put_at } => {
                rest.translation += now.translation - put_at.translation;
                if !now.matrix3.abs_diff_eq(put_at.matrix3, ROUNDING) {
                    rest.matrix3 *= put_at.matrix3.inverse() * now.matrix3;
                }
                rest
            }
        }
    }

    /// Whether the node's move to `now` changes the course.
    pub fn is_edited_by(self, now: DAffine3) -> bool {
        match self {
            Self::Here => true,
            Self::Free { .. } => false,
            Self::Driven { put_at, .. } => now != put_at,
        }
    }

    pub fn is_here(self) -> bool {
        matches!(self, Self::Here)
    }

    pub fn is_driven(self) -> bool {
        matches!(self, Self::Driven { .. })
    }
}
