//! The one gap that a HUD shows.

use gatelap::RaceTime;
use gatelap::timekeeper::{self, Gap};
use godot::prelude::*;

use super::medals::Medal;
use crate::enums::class_enum;

class_enum! {
    TimeTrialGap.Against {
        /// The best run in the records.
        Best: AGAINST_BEST = 0,
        /// A ghost that was added.
        Ghost: AGAINST_GHOST = 1,
        /// A run that would just earn a medal.
        Medal: AGAINST_MEDAL = 2,
        /// Another racer in the standings.
        Racer: AGAINST_RACER = 3,
    }
}

/// A gap, with who or what it is against.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialGap {
    /// Seconds behind. It is negative when ahead.
    #[var(no_set)]
    seconds: f64,
    /// What the gap is against.
    #[var(get = get_against, no_set)]
    against: Against,
    /// The name of the ghost or of the other racer, which may be empty. It may come from a stranger:
    /// show it as plain text.
    #[var(no_set)]
    name: GString,
    /// The medal, if the gap is against one.
    #[var(get = get_medal_id, no_set)]
    medal_id: Medal,
}

#[godot_api]
impl TimeTrialGap {
    #[func]
    fn get_against(&self) -> Against {
        self.against
    }

    #[func]
    fn get_medal_id(&self) -> Medal {
        self.medal_id
    }

    pub fn of(gap: &Gap) -> Gd<Self> {
        match &gap.against {
            timekeeper::Against::Ghost(name) => Self::create(gap.time, Against::Ghost, name, None),
            timekeeper::Against::Medal(medal) => {
                Self::create(gap.time, Against::Medal, "", Some(*medal))
            }
            _ => Self::create(gap.time, Against::Best, "", None),
        }
    }

    pub fn to_racer(time: RaceTime, name: &str) -> Gd<Self> {
        Self::create(time, Against::Racer, name, None)
    }

    fn create(
        time: RaceTime,
        against: Against,
        name: &str,
        medal: Option<gatelap::Medal>,
    ) -> Gd<Self> {
        Gd::from_object(Self {
            seconds: time.seconds(),
            against,
            name: name.into(),
            medal_id: medal.into(),
        })
    }
}
