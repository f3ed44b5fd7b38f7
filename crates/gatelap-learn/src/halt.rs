//! When to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A deadline, and a switch that any thread can throw before it. Clones share the switch.
#[derive(Clone, Debug)]
pub struct Halt {
    deadline: Instant,
    switch: Arc<AtomicBool>,
}

impl Halt {
    /// It is due after that long.
    pub fn after(duration: Duration) -> Self {
        Self { deadline: Instant::now() + duration, switch: Arc::default() }
    }

    /// It shares the switch, and is due after that long if this one is not due sooner.
    #[must_use]
    pub fn within(&self, duration: Duration) -> Self {
        Self { deadline: self.deadline.min(Instant::now() + duration), ..self.clone() }
    }

    /// It shares the switch, and is due after that long whatever this one's deadline is.
    #[must_use]
    pub fn renewed(&self, duration: Duration) -> Self {
        Self { deadline: Instant::now() + duration, ..self.clone() }
    }

    /// Makes it due now.
    pub fn stop(&self) {
        self.switch.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.switch.load(Ordering::Relaxed)
    }

    /// Whether it is time to stop.
    pub fn is_due(&self) -> bool {
        self.left().is_zero()
    }

    /// The time until it is due.
    pub fn left(&self) -> Duration {
        if self.is_stopped() {
            return Duration::ZERO;
        }
        self.deadline.saturating_duration_since(Instant::now())
    }
}
