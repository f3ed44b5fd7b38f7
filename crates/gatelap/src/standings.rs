//! Ranks several racers on one course.

use std::cmp::Reverse;

use crate::{Attempt, Phase};

/// The indices of `attempts`, leader first.
///
/// Finishers come first, by time. Then come those still racing, by gates passed and by the distance
/// to the next; those who have yet to start; and last those who are out. Ties keep their order.
pub fn rank<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> Vec<usize> {
    let key = |(index, attempt): (usize, &Attempt)| {
        let (group, time) = match attempt.phase() {
            Phase::Finished => (0, attempt.clock().millis()),
            Phase::Racing => (1, 0),
            Phase::Ended(_) => (3, 0),
            _ => (2, 0),
        };
        let to_gate = attempt
            .due_gate()
            .map_or(0.0, |due| attempt.course().gates()[due].centre().distance(attempt.position()));
        (group, time, Reverse(attempt.splits().len()), (to_gate * 1000.0) as u64, index)
    };
    let mut keys: Vec<_> = attempts.into_iter().enumerate().map(key).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key.4).collect()
}
