//! How a run compares: at each gate, between gates, and against the next medal.

use crate::RaceTime;
pub use crate::pacer::{Pace, Pacer};

/// The time to each gate from the one before. The first is from the start of the clock.
pub fn segments(splits: &[RaceTime]) -> impl Iterator<Item = RaceTime> + '_ {
    let before = [RaceTime::ZERO].into_iter().chain(splits.iter().copied());
    splits.iter().zip(before).map(|(&split, before)| split - before)
}

/// One line of a split table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitRow {
    /// The clock at the gate.
    pub split: RaceTime,
    /// Behind the rival by this much: negative when ahead, and none with nothing to compare.
    pub gap: Option<RaceTime>,
    /// The time from the gate before.
    pub segment: RaceTime,
    /// The segment beats the best one so far.
    pub is_best_segment: bool,
}

/// Compares `splits` with a rival's and with the best segments. Either may be empty.
pub fn table(splits: &[RaceTime], rival: &[RaceTime], best_segments: &[RaceTime]) -> Vec<SplitRow> {
    let row = |(index, (&split, segment)): (usize, (&RaceTime, RaceTime))| SplitRow {
        split,
        gap: rival.get(index).map(|&rival| split - rival),
        segment,
        is_best_segment: best_segments.get(index).is_some_and(|&best| segment < best),
    };
    splits.iter().zip(segments(splits)).enumerate().map(row).collect()
}
