//! A pilot's own count of the race time, by which it knows where a moving gate will be.

use gatelap::Phase;

use super::progress::Progress;
use crate::vehicle::TICK;

/// It is right to within a tick, if the pilot has had the controls since before the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct RaceClock {
    has_countdown: bool,
    /// The ticks since the clock started.
    ticks: u32,
}

impl RaceClock {
    pub fn new(has_countdown: bool) -> Self {
        Self { has_countdown, ticks: 0 }
    }

    #[inline]
    pub fn count_tick(&mut self, progress: Progress) {
        // Not every game tells a run-up from a race, but in a run-up the first gate is still due.
        let has_started = self.has_countdown || progress.due != 0 || self.ticks > 0;
        if progress.phase == Phase::Racing && has_started {
            self.ticks += 1;
        } else {
            self.ticks = 0;
        }
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks.saturating_sub(1)) * TICK
    }
}
