//! The clock at each step of a ghost, kept as runs of equal steps.

use super::MAX_STEPS;
use crate::GameTime;

/// A longer run is refused.
const LONGEST_SECONDS: f64 = 1_000_000.0;

#[derive(Debug)]
pub(super) struct Timeline {
    /// For each run: the steps before it, the clock then, and the length of its steps.
    runs: Vec<(u32, GameTime, GameTime)>,
    steps: u32,
}

impl Timeline {
    pub fn new(origin: GameTime, durations: &[(u32, GameTime)]) -> Result<Self, &'static str> {
        let (mut runs, mut steps, mut clock) = (Vec::new(), 0u32, origin);
        for &(count, duration) in durations {
            if count == 0 || duration < GameTime::ZERO {
                return Err("its clock runs backwards");
            }
            runs.push((steps, clock, duration));
            steps = steps.saturating_add(count);
            clock += duration.times(count);
            if steps as usize > MAX_STEPS || clock.seconds() > LONGEST_SECONDS {
                return Err("it is longer than a ghost may be");
            }
        }
        if steps == 0 || !(-LONGEST_SECONDS..=0.0).contains(&origin.seconds()) {
            return Err("it does not hold the start of a run");
        }
        Ok(Self { runs, steps })
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The clock after that many steps.
    pub fn time_of(&self, steps: u32) -> GameTime {
        let run = self.runs.partition_point(|&(before, ..)| before <= steps) - 1;
        let (before, clock, duration) = self.runs[run];
        clock + duration.times(steps - before)
    }
}
