//! How a run compares with its rival and with a medal.

use gatelap::Pass;
use gatelap::splits::{Pace, SplitRow};
use godot::prelude::*;

use super::medals::{Medal, TimeTrialMedals};
use crate::times::seconds_or_nan;

/// How a run stood at one gate.
#[derive(Clone, GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialSplit {
    /// The lap that the gate belongs to, counted from 0. On a circuit, the line ends a lap.
    #[var(no_set)]
    lap: i64,
    /// The gate, counted from 0 on each lap.
    #[var(no_set)]
    gate: i64,
    /// It is 0 for the gate itself, and counts from 1 for its alternatives.
    #[var(no_set)]
    via: i64,
    /// The gate was missed, and skipped for a penalty.
    #[var(no_set)]
    is_skipped: bool,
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
    /// The rows of a run so far. `passes` has the gate of each.
    pub fn list(rows: &[SplitRow], passes: &[Pass]) -> Vec<Self> {
        let mut splits = Vec::with_capacity(rows.len());
        let mut lap = 0;
        for (row, pass) in rows.iter().zip(passes) {
            splits.push(Self::of(row, pass, lap));
            let is_back_at_line = splits.len() > 1 && pass.index == passes[0].index;
            if is_back_at_line {
                lap += 1;
            }
        }
        splits
    }

    fn of(row: &SplitRow, pass: &Pass, lap: i64) -> Self {
        Self {
            lap,
            gate: pass.index as i64,
            via: pass.via as i64,
            is_skipped: pass.is_skipped,
            time: row.split.seconds(),
            gap: seconds_or_nan(row.gap),
            segment: row.segment.seconds(),
            is_best_segment: row.is_best_segment,
        }
    }

    pub fn was_skipped(&self) -> bool {
        self.is_skipped
    }

    pub fn objects(splits: Vec<Self>) -> Array<Gd<Self>> {
        splits.into_iter().map(Gd::from_object).collect()
    }

    pub fn dictionaries(splits: &[Self]) -> Array<VarDictionary> {
        splits.iter().map(Self::to_dictionary).collect()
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
