//! The part of a ghost file that says what the game's own code did to the run.

use serde::{Deserialize, Serialize};

use crate::RaceTime;
use crate::attempt::{TimeChange, Way};

/// More than this many seconds added in one leg is damage, and could overflow a sum.
const MOST_ADDED_SECONDS: f64 = 1e7;

/// A gate that the game passed, in a step of no length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ScriptedPass {
    pub step: u32,
    pub way: Way,
}

/// The order of the fields is part of the format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Script {
    pub passes: Vec<ScriptedPass>,
    pub changes: Vec<TimeChange>,
    /// When each gate was reached. Splits no longer show that once the clock has been changed, and
    /// it is empty until then.
    pub arrivals: Vec<RaceTime>,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn pass_in(&self, step: u32) -> Option<Way> {
        let place = self.passes.binary_search_by_key(&step, |pass| pass.step).ok()?;
        Some(self.passes[place].way)
    }

    /// `gate_steps` holds the exact steps that passed gates, in order.
    pub fn check(&self, gate_steps: &[u32], splits: usize) -> Result<(), &'static str> {
        let are_passes_sound = self.passes.is_sorted_by(|a, b| a.step < b.step)
            && self.passes.iter().all(|pass| gate_steps.binary_search(&pass.step).is_ok());
        if !are_passes_sound {
            return Err("the gates that its game passed do not fit its steps");
        }
        let is_sound = |change: &TimeChange| {
            (change.passed as usize) < splits && change.time.seconds().abs() <= MOST_ADDED_SECONDS
        };
        let arrivals = if self.changes.is_empty() { 0 } else { splits };
        let are_changes_sound = self.changes.is_sorted_by(|a, b| a.passed < b.passed)
            && self.changes.iter().all(is_sound)
            && self.arrivals.len() == arrivals
            && self.arrivals.is_sorted();
        if !are_changes_sound {
            return Err("the time that its game added does not fit its splits");
        }
        Ok(())
    }
}
