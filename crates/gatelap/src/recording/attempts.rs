//! Finds the teleports in a take, and cuts it where its author began again.

use glam::DVec3;

use super::take::{Arrival, Sample};

/// A step is a teleport if it is this many times as fast as the steps around it.
const SUDDEN: f64 = 4.0;
/// That is judged from this many steps to each side, leaving out the fastest two. A game often
/// takes a second step to settle a body that it has moved.
const NEIGHBOURS: usize = 8;
const ODD_NEIGHBOURS: usize = 2;
/// A racer that is put down within this many of its lengths of the spawn has begun again.
const AT_SPAWN: f64 = 2.0;
/// One that is made again this near to its way so far has gone back to a checkpoint.
const AT_CHECKPOINT: f64 = 6.0;
/// A game may move its racer into place during this many seconds.
const SETTLING_SECONDS: f64 = 0.25;

/// The attempts in the order in which they were made, with their teleports marked.
pub(super) fn split(samples: &[Sample], racer_length: f64) -> Vec<Vec<Sample>> {
    let mut attempts = Vec::new();
    let mut attempt: Vec<Sample> = Vec::new();
    for (index, &given) in samples.iter().enumerate() {
        let mut sample = given;
        if sample.arrival == Arrival::Moved && is_sudden(samples, index, racer_length) {
            sample.arrival = Arrival::Teleported;
        }
        if sample.arrival != Arrival::Moved && begins_again(&attempt, &sample, racer_length) {
            attempts.push(std::mem::take(&mut attempt));
        }
        if attempt.is_empty() {
            sample.arrival = Arrival::Moved;
        }
        attempt.push(sample);
    }
    attempts.push(attempt);
    attempts
}

/// The speed of the step that ends at that sample.
pub(super) fn speed_at(samples: &[Sample], index: usize) -> f64 {
    let distance = samples[index].position.distance(samples[index - 1].position);
    distance / (samples[index].seconds - samples[index - 1].seconds)
}

fn is_sudden(samples: &[Sample], index: usize, racer_length: f64) -> bool {
    if index == 0 || samples[index].position.distance(samples[index - 1].position) < racer_length {
        return false;
    }
    let first = index.saturating_sub(NEIGHBOURS).max(1);
    let end = (index + NEIGHBOURS + 1).min(samples.len());
    let mut speeds: Vec<f64> = (first..end).map(|other| speed_at(samples, other)).collect();
    speeds.sort_by(|a, b| b.total_cmp(a));
    let usual = speeds.get(1 + ODD_NEIGHBOURS).copied().unwrap_or_default();
    speed_at(samples, index) > SUDDEN * usual
}

fn begins_again(attempt: &[Sample], landing: &Sample, racer_length: f64) -> bool {
    let Some(first) = attempt.first() else { return false };
    let is_within =
        |lengths: f64, place: DVec3| place.distance(landing.position) < lengths * racer_length;
    if landing.seconds - first.seconds < SETTLING_SECONDS || is_within(AT_SPAWN, first.position) {
        return true;
    }
    // The spawn may be in the air, and the game may put the racer back on the ground under it.
    if let Some(landed) = attempt.iter().find(|sample| sample.is_grounded)
        && is_within(AT_SPAWN, landed.position)
    {
        return true;
    }
    landing.arrival == Arrival::Remade
        && !attempt.iter().any(|sample| is_within(AT_CHECKPOINT, sample.position))
}
