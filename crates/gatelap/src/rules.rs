//! What an attempt must keep to, apart from the gates.

use crate::RaceTime;

/// What the racer must be riding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MountRule {
    /// Anything or nothing.
    #[default]
    Any,
    /// Nothing.
    OnFoot,
    /// The mount with this name.
    Riding(String),
}

impl MountRule {
    /// Reads the form used in course files: empty or `any`, `none`, or a mount's name.
    pub fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "" | "any" => Self::Any,
            "none" => Self::OnFoot,
            _ => Self::Riding(name.to_owned()),
        }
    }

    /// The form that [`named`](Self::named) reads.
    pub fn name(&self) -> &str {
        match self {
            Self::Any => "any",
            Self::OnFoot => "none",
            Self::Riding(name) => name,
        }
    }

    /// A mount that satisfies the rule.
    pub fn mount(&self) -> Option<&str> {
        match self {
            Self::Riding(name) => Some(name),
            _ => None,
        }
    }

    /// Whether a racer on that mount, or on foot, keeps to the rule.
    #[inline]
    pub fn allows(&self, mount: Option<&str>) -> bool {
        *self == Self::Any || self.mount() == mount
    }
}

/// What a respawn means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Respawn {
    /// The run becomes practice, which earns no medal and no record. The racer is put down at rest.
    #[default]
    Practice,
    /// The run still counts, and the racer is put down at rest.
    Standing,
    /// The run still counts, and the racer gets back the velocity that it had at the gate.
    Moving,
}

impl Respawn {
    /// Every meaning.
    pub const ALL: &[Self] = &[Self::Practice, Self::Standing, Self::Moving];

    /// `practice`, `standing` or `moving`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Practice => "practice",
            Self::Standing => "standing",
            Self::Moving => "moving",
        }
    }

    /// The meaning with that [name](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|respawn| respawn.name().eq_ignore_ascii_case(name))
    }
}

/// The rules of a course. Start from [`Rules::default`] and set what differs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// How many times round. More than one makes the course a circuit.
    pub laps: u32,
    /// The first gate is also the finish, even in a race of one lap.
    pub circuit: bool,
    /// The gates between the start and the finish count in any order, and from either side.
    pub any_order: bool,
    /// A missed gate adds this to the clock and is skipped. Without it the gate stays due.
    pub miss_penalty: Option<RaceTime>,
    /// The clock starts after this countdown. Without one it starts at the first gate.
    pub countdown: Option<RaceTime>,
    /// Moving more than this many metres during the countdown is a false start.
    pub false_start_distance: f64,
    /// Running past this time ends the attempt.
    pub time_limit: Option<RaceTime>,
    /// A step longer than this many metres is a teleport: it passes no gate.
    pub max_step: f64,
    /// No gate counts on the wrong mount, and changing to it ends the attempt.
    pub mount: MountRule,
    /// No gate counts on the ground, and landing ends the attempt.
    pub airborne: bool,
    /// Gates count only while the racer is less than this many metres above the ground.
    pub max_height: Option<f64>,
    /// A run in slow motion or fast forward may set a record.
    pub allow_time_scale: bool,
    /// What a respawn means.
    pub respawn: Respawn,
    /// Each respawn of a run that still counts adds this to the clock.
    pub respawn_penalty: Option<RaceTime>,
    /// The legs of a run that does not finish may set best segments too.
    pub keep_abandoned_segments: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            laps: 1,
            circuit: false,
            any_order: false,
            miss_penalty: None,
            countdown: None,
            false_start_distance: 4.0,
            time_limit: None,
            max_step: 12.0,
            mount: MountRule::Any,
            airborne: false,
            max_height: None,
            allow_time_scale: false,
            respawn: Respawn::Practice,
            respawn_penalty: None,
            keep_abandoned_segments: false,
        }
    }
}

impl Rules {
    /// Whether the first gate is also the finish.
    pub fn is_circuit(&self) -> bool {
        self.circuit || self.laps > 1
    }
}
