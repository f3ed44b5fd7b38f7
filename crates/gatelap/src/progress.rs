//! How far round the course an attempt is, as a HUD and gate markers show it.

use crate::Attempt;

/// The gate and lap counts of an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The gates passed in this lap. On a circuit, the line counts as the last gate of a lap.
    pub gates_passed: usize,
    /// The gates of one lap, without their alternatives.
    pub gates: usize,
    /// The lap being run, counted from 0.
    pub lap: usize,
    /// The laps of the whole race.
    pub laps: usize,
}

/// Where a gate stands in the order right now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// It counts now.
    Next,
    /// It is the one after that.
    After,
    /// It is still to come, or no attempt is live.
    Later,
    /// It has been passed, and is not needed again in this lap or this race.
    Passed,
}

/// Counts the attempt's gates and laps.
pub fn counts(attempt: &Attempt) -> Counts {
    let course = attempt.course();
    let gates = course.gates().len();
    let mut gates_passed = attempt.splits().len();
    if course.rules().is_circuit() {
        gates_passed = gates_passed.saturating_sub(1) % gates;
    }
    Counts { gates_passed, gates, lap: attempt.lap(), laps: course.rules().laps as usize }
}

/// The turn of each gate of a lap.
pub fn turns(attempt: &Attempt) -> Vec<Turn> {
    let course = attempt.course();
    let count = course.gates().len();
    let Some(&first_due) = attempt.due_gates().first() else {
        return vec![Turn::Later; count];
    };
    let mut turns = Vec::with_capacity(count);
    for index in 0..count {
        if course.rules().any_order {
            turns.push(turn_in_any_order(attempt, index));
        } else {
            let places_ahead = (index + count - first_due) % count;
            turns.push(turn_in_fixed_order(attempt, places_ahead));
        }
    }
    for &due in attempt.due_gates() {
        turns[due] = Turn::Next;
    }
    // With a penalty the racer may turn back for a missed gate, or go on to the one after it.
    let gone_by = attempt.gates_gone_by();
    let has_a_gate_after = attempt.splits().len() + gone_by < course.passes();
    if course.rules().miss_penalty.is_some() && has_a_gate_after {
        turns[(first_due + gone_by) % count] = Turn::Next;
    }
    turns
}

/// For a gate that is not due.
fn turn_in_any_order(attempt: &Attempt, index: usize) -> Turn {
    let course = attempt.course();
    let finish = if course.rules().is_circuit() { 0 } else { course.gates().len() - 1 };
    if index == finish || attempt.splits().is_empty() { Turn::Later } else { Turn::Passed }
}

/// For a gate that comes that many places after the one that is due.
fn turn_in_fixed_order(attempt: &Attempt, places_ahead: usize) -> Turn {
    let passes_left = attempt.course().passes() - attempt.splits().len();
    if places_ahead >= passes_left {
        Turn::Passed
    } else if places_ahead == 1 {
        Turn::After
    } else {
        Turn::Later
    }
}
