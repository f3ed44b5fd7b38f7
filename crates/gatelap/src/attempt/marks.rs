//! What sets a run apart from a plain one.

use serde::{Deserialize, Serialize};

/// Why a run sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PracticeReason {
    /// The racer was moved along a ghost.
    Replay,
    /// The racer kept its speed through a restart.
    KeptSpeed,
    /// The racer began well past the line.
    Grid,
    /// The category changed during the run.
    Category,
    /// The racer respawned, and the course counts no such run.
    Respawn,
    /// The game said so, or the run is from a release that kept no reason.
    Game,
    /// Part of the run was in slow motion or fast forward, and the course does not allow that.
    TimeScale,
}

impl PracticeReason {
    /// The reason in `snake_case`, as scripts and result lines give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Replay => "replay",
            Self::KeptSpeed => "kept_speed",
            Self::Grid => "grid",
            Self::Category => "category",
            Self::Respawn => "respawn",
            Self::Game => "game",
            Self::TimeScale => "time_scale",
        }
    }
}

/// The bit of each reason, which is part of the ghost format. Of several, the first here is given.
const REASON_BITS: [(PracticeReason, u32); 6] = [
    (PracticeReason::Replay, 1 << 8),
    (PracticeReason::KeptSpeed, 1 << 9),
    (PracticeReason::Grid, 1 << 10),
    (PracticeReason::Category, 1 << 11),
    (PracticeReason::Respawn, 1 << 12),
    (PracticeReason::TimeScale, 1 << 13),
];

/// What set a run apart from a plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks(u32);

impl Marks {
    const PRACTICE: u32 = 1;
    const TIME_SCALED: u32 = 2;

    pub(crate) fn set_practice(&mut self, reason: PracticeReason) {
        self.0 |= Self::PRACTICE;
        for (known, bit) in REASON_BITS {
            if known == reason {
                self.0 |= bit;
            }
        }
    }

    pub(crate) fn set_time_scaled(&mut self) {
        self.0 |= Self::TIME_SCALED;
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    /// The run is practice. [`practice_reason`](Self::practice_reason) says why.
    pub fn practice(self) -> bool {
        self.0 & Self::PRACTICE != 0
    }

    /// Why the run is [practice](Self::practice). Whether a changed time scale spoils a run is up to
    /// its course, so for that ask the attempt or its finish.
    pub fn practice_reason(self) -> Option<PracticeReason> {
        if !self.practice() {
            return None;
        }
        for (reason, bit) in REASON_BITS {
            if self.0 & bit != 0 {
                return Some(reason);
            }
        }
        Some(PracticeReason::Game)
    }

    /// Part of the run was in slow motion or fast forward.
    pub fn time_scaled(self) -> bool {
        self.0 & Self::TIME_SCALED != 0
    }
}
