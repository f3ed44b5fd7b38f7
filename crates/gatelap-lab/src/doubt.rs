//! The reasons for which a run is not proved.

use gatelap::ghost::Objection;

/// Why a run is not proved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// Its poses alone do not give the time that it claims.
    #[error(transparent)]
    Objection(#[from] Objection),
    /// It has no attachment in a format that any known vehicle uses.
    #[error("the run holds no inputs")]
    NoInputs,
    /// It was made with a version of the vehicle, or of the format, that is not known here.
    #[error("the run is from version {0} of the simulation, which this program does not have")]
    OtherVersion(u32),
    /// It was run on other ground.
    #[error("the run is from another terrain")]
    OtherTerrain,
    /// It was made with this vehicle, and the course is for another.
    #[error("the run is by a {0}, which the course is not for")]
    OtherVehicle(String),
    /// Its inputs are damaged.
    #[error("the run's inputs cannot be read")]
    Unreadable,
    /// No play leads to its first state, or its countdown does not end where the course's does.
    #[error("the run begins in a state that the mover cannot reach, or away from the start line")]
    ImpossibleStart,
    /// It carries or uses this item, which the course does not allow.
    #[error("the run uses the item {0:?}, which the course does not allow")]
    ForbiddenItem(String),
    /// At this tick its clock is not the simulation's: a step is too long, too short or moved.
    #[error("the run's clock differs from the simulation's at tick {0}")]
    OtherClock(usize),
    /// From this tick on, its inputs do not give the run that it holds.
    #[error("the simulation first differs from the run at tick {0}")]
    Differs(usize),
    /// It counts, and has a respawn.
    #[error("the run has a respawn, and no input says where the game then put the racer")]
    Respawned,
    /// The game moves this gate of the course.
    #[error("the game moves gate {0}, and only the run's own file says where that gate was")]
    FreeGate(usize),
    /// It is only this lap of a race, counted from 0.
    #[error("this is the ghost of lap {} alone, and only a whole race has inputs", .0 + 1)]
    OneLap(usize),
    /// The game passed a gate or changed the clock, so neither poses nor inputs give its time.
    #[error("a script helped the run, and only the run's own file says what that script did")]
    Scripted,
}

impl Doubt {
    /// The doubt in `snake_case`, as result lines give it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Objection(objection) => objection.name(),
            Self::NoInputs => "no_inputs",
            Self::OtherVersion(_) => "other_version",
            Self::OtherTerrain => "other_terrain",
            Self::OtherVehicle(_) => "other_mover",
            Self::Unreadable => "unreadable_inputs",
            Self::ImpossibleStart => "impossible_start",
            Self::ForbiddenItem(_) => "forbidden_item",
            Self::OtherClock(_) => "other_clock",
            Self::Differs(_) => "parted",
            Self::Respawned => "respawned",
            Self::FreeGate(_) => "free_gate",
            Self::OneLap(_) => "one_lap",
            Self::Scripted => "scripted",
        }
    }

    /// Whether the run's poses stand, and there are only no inputs that could confirm them.
    pub fn leaves_the_poses(&self) -> bool {
        matches!(self, Self::NoInputs | Self::Respawned | Self::FreeGate(_) | Self::OneLap(_))
    }

    /// The first tick at which the replay differs, counted from 1, if the doubt is of that kind.
    pub fn tick(&self) -> Option<usize> {
        match self {
            Self::OtherClock(tick) | Self::Differs(tick) => Some(*tick),
            _ => None,
        }
    }
}
