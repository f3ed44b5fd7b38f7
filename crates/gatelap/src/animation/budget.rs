//! Keeps a recording to its bytes a second, whatever the racer does.

/// What an animation may take before it is compressed. That leaves a ghost's poses the rest of 300.
pub const BYTES_PER_SECOND: f64 = 160.0;

/// The most that a quiet stretch saves up, which is also what a recording begins with.
const MOST_SAVED: f64 = 160.0;
/// Each debt of this many bytes doubles the tolerances.
const DEBT_PER_DOUBLING: f64 = 70.0;
/// With this debt, samples are left out until it is paid.
const DEBT_THAT_SKIPS_SAMPLES: f64 = 400.0;
/// With this debt, the channels that come late in a sample are not begun.
const DEBT_THAT_REFUSES_TRACKS: f64 = 480.0;

#[derive(Clone, Debug)]
pub(super) struct Budget {
    balance: f64,
    seconds: f64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { balance: MOST_SAVED, seconds: 0.0 }
    }
}

impl Budget {
    pub fn earn_until(&mut self, seconds: f64) {
        let earned = (seconds - self.seconds) * BYTES_PER_SECOND;
        self.balance = (self.balance + earned).min(MOST_SAVED);
        self.seconds = seconds;
    }

    pub fn spend(&mut self, bytes: usize) {
        self.balance -= bytes as f64;
    }

    /// What to multiply tolerances by. It is 1 while there is no debt.
    pub fn looseness(&self) -> f64 {
        libm::exp2(self.debt() / DEBT_PER_DOUBLING)
    }

    pub fn allows_a_sample(&self) -> bool {
        self.debt() < DEBT_THAT_SKIPS_SAMPLES
    }

    pub fn allows_a_track(&self) -> bool {
        self.debt() < DEBT_THAT_REFUSES_TRACKS
    }

    fn debt(&self) -> f64 {
        (-self.balance).max(0.0)
    }
}
