//! How a run compares with its rival and with a medal.

use gatelap::splits::{Pace, SplitRow};
use godot::prelude::*;

use super::medals::{Medal, TimeTrialMedals};
use crate::times::seconds_or_nan;

/// How a run stood at one gate.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialSplit {
    /// The clock at the gate.
    #[var(no_set)]
    time: f64,
    /// Seconds behind the best run. It is negative when ahead, and `NAN` with nothing to compare.
    #[var(no_set)]
    gap: f64,
    /// The time from the gate before.
    #[var(no_set)]
    segment: f64,
    /// That time beats the best one so far between these two gates.
    #[var(no_set)]
    is_best_segment: bool,
}

impl TimeTrialSplit {
    pub fn of(row: &SplitRow) -> Self {
        Self {
            time: row.split.seconds(),
            gap: seconds_or_nan(row.gap),
            segment: row.segment.seconds(),
            is_best_segment: row.is_best_segment,
        }
    }

    pub fn objects(rows: &[SplitRow]) -> Array<Gd<Self>> {
        rows.iter().map(|row| Gd::from_object(Self::of(row))).collect()
    }

    pub fn dictionaries(rows: &[SplitRow]) -> Array<VarDictionary> {
        rows.iter().map(|row| Self::of(row).to_dictionary()).collect()
    }

    fn to_dictionary(&self) -> VarDictionary {
        vdict! {
            "time" => self.time,
            "gap" => self.gap,
            "segment" => self.segment,
            "is_best_segment" => self.is_best_segment,
        }
    }
}

/// How a run stands against the next medal that is still in reach.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialPace {
    /// The medal.
    #[var(get = get_medal, no_set)]
    medal: Medal,
    /// Seconds behind a run that would just earn it. It is negative when ahead.
    #[var(no_set)]
    gap: f64,
}

#[godot_api]
impl TimeTrialPace {
    #[func]
    fn get_medal(&self) -> Medal {
        self.medal
    }

    pub fn of(pace: Pace) -> Self {
        Self { medal: Some(pace.medal).into(), gap: pace.gap.seconds() }
    }

    pub fn to_dictionary(&self) -> VarDictionary {
        vdict! {
            "medal" => &TimeTrialMedals::get_medal_name(self.medal),
            "gap" => self.gap,
        }
    }
}
