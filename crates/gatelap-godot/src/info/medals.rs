//! Medals and their times.

use gatelap::{Medals, RaceTime};
use godot::prelude::*;

use crate::enums::class_enum;
use crate::times::{seconds_or_inf, seconds_or_zero};

class_enum! {
    TimeTrialMedals.Medal {
        /// No medal.
        None: MEDAL_NONE = 0,
        /// Bronze. A better medal has a higher number.
        Bronze: MEDAL_BRONZE = 1,
        /// Silver.
        Silver: MEDAL_SILVER = 2,
        /// Gold.
        Gold: MEDAL_GOLD = 3,
        /// The author medal, which is above gold.
        Author: MEDAL_AUTHOR = 4,
    }
}

impl From<Option<gatelap::Medal>> for Medal {
    fn from(medal: Option<gatelap::Medal>) -> Self {
        match medal {
            Some(gatelap::Medal::Author) => Self::Author,
            Some(gatelap::Medal::Gold) => Self::Gold,
            Some(gatelap::Medal::Silver) => Self::Silver,
            Some(gatelap::Medal::Bronze) => Self::Bronze,
            _ => Self::None,
        }
    }
}

impl Medal {
    fn to_core(self) -> Option<gatelap::Medal> {
        match self {
            Self::Author => Some(gatelap::Medal::Author),
            Self::Gold => Some(gatelap::Medal::Gold),
            Self::Silver => Some(gatelap::Medal::Silver),
            Self::Bronze => Some(gatelap::Medal::Bronze),
            Self::None => None,
        }
    }
}

pub fn medal_name(medal: Option<gatelap::Medal>) -> StringName {
    medal.map_or("", gatelap::Medal::name).into()
}

/// The slowest time that earns each medal.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialMedals {
    medals: Medals,
    /// The time for the author medal, or `INF` if there is none.
    #[var(no_set)]
    author_time: f64,
    /// The time for gold, or `INF` if there is no gold.
    #[var(no_set)]
    gold_time: f64,
    /// The time for silver, or `INF` if there is no silver.
    #[var(no_set)]
    silver_time: f64,
    /// The time for bronze, or `INF` if there is no bronze.
    #[var(no_set)]
    bronze_time: f64,
    /// The `time_limit` that the trial needs for these medals, or 0 if it has no limit.
    #[var(no_set)]
    time_limit: f64,
}

#[godot_api]
impl TimeTrialMedals {
    /// The slowest time that earns `medal`, or `INF` if that medal is not on offer.
    #[func]
    pub fn get_time(&self, medal: Medal) -> f64 {
        seconds_or_inf(medal.to_core().and_then(|medal| self.medals.time_for(medal)))
    }

    /// The easiest medal that `best_time` does not earn. Give `INF` if there is no best time.
    #[func]
    fn get_next_medal(&self, best_time: f64) -> Medal {
        self.medals.next_after(RaceTime::checked(best_time)).into()
    }

    /// The medal's name: `author`, `gold`, `silver`, `bronze`, or empty for none.
    #[func]
    pub fn get_medal_name(medal: Medal) -> StringName {
        medal_name(medal.to_core())
    }

    /// The medal with that name, or [constant MEDAL_NONE].
    #[func]
    pub fn get_medal_id(name: StringName) -> Medal {
        gatelap::Medal::named(&name.to_string()).into()
    }

    pub fn of(medals: &Medals, time_limit: Option<RaceTime>) -> Gd<Self> {
        Gd::from_object(Self {
            medals: *medals,
            author_time: seconds_or_inf(medals.author),
            gold_time: seconds_or_inf(medals.gold),
            silver_time: seconds_or_inf(medals.silver),
            bronze_time: seconds_or_inf(medals.bronze),
            time_limit: seconds_or_zero(time_limit),
        })
    }
}
