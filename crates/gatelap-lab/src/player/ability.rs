//! How well someone plays, and what their device costs them.

use glam::DVec2;

/// How well someone plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// A first try at this kind of game.
    Novice,
    /// Plays now and then.
    Casual,
    /// Has learnt the course.
    Skilled,
    /// Chases the author's time.
    Expert,
}

/// What someone plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Keys that are on or off, and a mouse.
    Keyboard,
    /// Two sticks; the camera turns at a limited rate.
    Gamepad,
    /// A thumb stick on glass, and a camera that is dragged in strokes.
    Touch,
}

pub(super) struct Traits {
    /// Seconds from seeing to acting.
    pub reaction: f64,
    /// The spread of the aim, in radians.
    pub shake: f64,
    /// The share of the best line, and of the delay, that the player allows for.
    pub knowledge: f64,
    /// Moments a minute of letting go and looking about.
    pub lapses: f64,
}

/// How well someone plays a vehicle that has techniques.
#[derive(Clone, Copy)]
pub(super) struct Technique {
    /// The share of the legs on which the player tries what the best line does there.
    pub repertoire: f64,
    /// The spread of a timed press, in seconds.
    pub timing: f64,
}

pub(super) struct Handicap {
    /// Seconds that are added to the reaction.
    pub delay: f64,
    /// What the shake and the lapses are multiplied by.
    pub clumsiness: f64,
    /// The camera's fastest turn, in radians a second.
    pub camera_rate: f64,
    /// How many positions the stick has on each side of its centre.
    pub stick_steps: f64,
}

impl Skill {
    /// Every skill, least first.
    pub const ALL: &[Self] = &[Self::Novice, Self::Casual, Self::Skilled, Self::Expert];

    /// `novice`, `casual`, `skilled` or `expert`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Novice => "novice",
            Self::Casual => "casual",
            Self::Skilled => "skilled",
            Self::Expert => "expert",
        }
    }

    pub(super) fn traits(self) -> Traits {
        match self {
            Self::Novice => Traits { reaction: 0.5, shake: 0.26, knowledge: 0.0, lapses: 5.0 },
            Self::Casual => Traits { reaction: 0.4, shake: 0.15, knowledge: 0.25, lapses: 2.2 },
            Self::Skilled => Traits { reaction: 0.3, shake: 0.07, knowledge: 0.6, lapses: 0.6 },
            Self::Expert => Traits { reaction: 0.2, shake: 0.025, knowledge: 0.8, lapses: 0.08 },
        }
    }

    pub(super) fn technique(self) -> Technique {
        match self {
            Self::Novice => Technique { repertoire: 0.1, timing: 0.15 },
            Self::Casual => Technique { repertoire: 0.35, timing: 0.1 },
            Self::Skilled => Technique { repertoire: 0.75, timing: 0.06 },
            Self::Expert => Technique { repertoire: 0.97, timing: 0.035 },
        }
    }
}

impl Device {
    /// Every device.
    pub const ALL: &[Self] = &[Self::Keyboard, Self::Gamepad, Self::Touch];

    /// `keyboard`, `gamepad` or `touch`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Gamepad => "gamepad",
            Self::Touch => "touch",
        }
    }

    #[inline]
    pub(super) fn handicap(self) -> Handicap {
        match self {
            Self::Keyboard => {
                Handicap { delay: 0.0, clumsiness: 1.0, camera_rate: 6.0, stick_steps: 1.0 }
            }
            Self::Gamepad => {
                Handicap { delay: 0.03, clumsiness: 1.2, camera_rate: 2.6, stick_steps: 8.0 }
            }
            Self::Touch => {
                Handicap { delay: 0.08, clumsiness: 1.5, camera_rate: 2.2, stick_steps: 3.0 }
            }
        }
    }

    /// The nearest position of the stick that this device can give.
    #[inline]
    pub(super) fn coarsen(self, stick: DVec2) -> DVec2 {
        let steps = self.handicap().stick_steps;
        (stick.clamp(-DVec2::ONE, DVec2::ONE) * steps).round() / steps
    }
}

/// What someone of one skill can do on one device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ability {
    /// Seconds from seeing to acting.
    pub reaction: f64,
    /// The spread of the aim, in radians.
    pub shake: f64,
    /// The share of the best line that the player knows.
    pub knowledge: f64,
    /// Moments a minute of letting go and looking about.
    pub lapses: f64,
    /// The share of the best line's techniques that the player tries.
    pub repertoire: f64,
    /// The spread of a timed press, in seconds.
    pub timing: f64,
}

impl Ability {
    /// The figures that the modelled players have.
    pub fn of(skill: Skill, device: Device) -> Self {
        let (traits, technique, handicap) = (skill.traits(), skill.technique(), device.handicap());
        Self {
            reaction: traits.reaction + handicap.delay,
            shake: traits.shake * handicap.clumsiness,
            knowledge: traits.knowledge,
            lapses: traits.lapses * handicap.clumsiness,
            repertoire: technique.repertoire,
            timing: technique.timing,
        }
    }
}
