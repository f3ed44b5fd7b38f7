//! The clock at each step of a ghost, kept as stretches of equal steps.

use crate::GameTime;

/// The most steps in a ghost: over nine hours at 60 Hz.
pub const MAX_STEPS: usize = 2_000_000;
/// A longer run is refused.
const LONGEST_SECONDS: f64 = 1_000_000.0;

/// Steps of one length that follow each other.
#[derive(Debug)]
struct Stretch {
    steps_before: u32,
    clock_before: GameTime,
    step_length: GameTime,
}

#[derive(Debug)]
pub(super) struct Timeline {
    stretches: Vec<Stretch>,
    steps: u32,
}

impl Timeline {
    pub fn new(origin: GameTime, durations: &[(u32, GameTime)]) -> Result<Self, &'static str> {
        let mut stretches = Vec::new();
        let mut steps = 0u32;
        let mut clock = origin;
        for &(count, step_length) in durations {
            if count == 0 || step_length < GameTime::ZERO {
                return Err("its clock runs backwards");
            }
            stretches.push(Stretch { steps_before: steps, clock_before: clock, step_length });
            steps = steps.saturating_add(count);
            clock += step_length.times(count);
            if steps as usize > MAX_STEPS || clock.seconds() > LONGEST_SECONDS {
                return Err("it is longer than a ghost may be");
            }
        }
        if steps == 0 || !(-LONGEST_SECONDS..=0.0).contains(&origin.seconds()) {
            return Err("it does not hold the start of a run");
        }
        Ok(Self { stretches, steps })
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Whether any step takes no time.
    pub fn ever_stands_still(&self) -> bool {
        self.stretches.iter().any(|stretch| stretch.step_length == GameTime::ZERO)
    }

    /// The clock after that many steps.
    pub fn time_of(&self, steps: u32) -> GameTime {
        let index = self.stretches.partition_point(|stretch| stretch.steps_before <= steps) - 1;
        let stretch = &self.stretches[index];
        stretch.clock_before + stretch.step_length.times(steps - stretch.steps_before)
    }
}
