//! Compares an attempt with a rival and with a board, leg by leg.

use std::collections::BTreeSet;

use super::board::Board;
use super::legs;
use crate::splits::{self, SplitRow};
use crate::{Attempt, Course, Pass, RaceTime};

impl Board {
    /// A row for each gate that `attempt` has passed or skipped.
    ///
    /// A row is a best segment only if it beats an earlier time on the same leg, and that leg skips
    /// no gate. It has a gap only where the rival drove through the same gate by the same way,
    /// with the same gates behind it, and at the finish.
    ///
    /// `rival_splits` is empty with no rival, and `rival_passes` is empty if they are not known.
    pub fn split_table(
        &self,
        attempt: &Attempt,
        rival_splits: &[RaceTime],
        rival_passes: &[Pass],
    ) -> Vec<SplitRow> {
        let course = attempt.course();
        let passes = attempt.passes();
        let mut rows = splits::table(attempt.splits(), rival_splits, &self.best_segments);

        let meetings = meetings(course, passes, rival_passes);
        for (row, is_meeting) in rows.iter_mut().zip(meetings) {
            if !is_meeting {
                row.gap = None;
            }
        }

        let Some(best_legs) = &self.legs else { return rows };
        for row in &mut rows {
            row.is_best_segment = false;
        }
        for leg in legs::legs_of(course, passes, attempt.splits()) {
            // The row at the end of a longer leg shows only a part of its time.
            let row = &mut rows[leg.place];
            let follows_a_skip = leg.place > 0 && passes[leg.place - 1].is_skipped;
            if row.segment == leg.time && !follows_a_skip {
                row.is_best_segment = best_legs.time_of(&leg).is_some_and(|best| leg.time < best);
            }
        }
        rows
    }
}

/// For each pass, whether the rival's split at that place is for the same point in the race.
fn meetings(course: &Course, passes: &[Pass], rival_passes: &[Pass]) -> Vec<bool> {
    let mut meetings = Vec::with_capacity(passes.len());
    // The gates of this lap that only one of the two has taken so far.
    let mut unmatched = BTreeSet::new();
    for (place, pass) in passes.iter().enumerate() {
        let is_same_point = match rival_passes.get(place) {
            Some(rival_pass) => {
                for index in [pass.index, rival_pass.index] {
                    if !unmatched.remove(&index) {
                        unmatched.insert(index);
                    }
                }
                pass == rival_pass && unmatched.is_empty()
            }
            None => is_on_every_way(course, pass.index),
        };
        let is_finish = place + 1 == course.passes();
        meetings.push(is_finish || (is_same_point && !pass.is_skipped));
    }
    meetings
}

/// Whether the gate has no alternatives, and the same place in the order of every run.
fn is_on_every_way(course: &Course, index: usize) -> bool {
    let free = course.free_gates();
    let has_fixed_place = free.len() < 2 || !free.contains(&index);
    has_fixed_place && course.gates()[index].plan().alternatives.is_empty()
}
