//! The gap between two finished runs, for a replay.

use gatelap::splits::Pacer;
use godot::prelude::*;

use crate::ghost::TimeTrialGhost;

const POINTS_PER_SECOND: f64 = 10.0;
const MOST_POINTS: usize = 6000;

/// The gap between two runs of one course, at any moment of the first.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialComparison {
    /// At even times from the start to the finish.
    gaps: Vec<f64>,
    seconds: f64,
}

#[godot_api]
impl TimeTrialComparison {
    /// Compares `run` with `rival`. It is null if they were run on different courses.
    #[func]
    fn of(run: Gd<TimeTrialGhost>, rival: Gd<TimeTrialGhost>) -> Option<Gd<Self>> {
        let run = run.bind().run().clone();
        let rival = rival.bind().run().clone();
        if run.fingerprint() != rival.fingerprint() {
            return None;
        }
        let seconds = run.arrivals().last()?.seconds();
        let points = ((seconds * POINTS_PER_SECOND) as usize).clamp(1, MOST_POINTS);
        let chart = Pacer::of_ghost(&rival).chart(&run, points);
        Some(Gd::from_object(Self {
            gaps: chart.into_iter().map(|(_, gap)| gap).collect(),
            seconds,
        }))
    }

    /// How many seconds the run is behind its rival, `seconds` after the start. It is negative if the
    /// run is ahead. From the run's finish on, it is the difference between their times.
    #[func]
    fn get_gap(&self, seconds: f64) -> f64 {
        let last = self.gaps.len() - 1;
        if seconds >= self.seconds {
            return self.gaps[last];
        }
        let place = seconds.max(0.0) / self.seconds * last as f64;
        let before = (place as usize).min(last - 1);
        self.gaps[before] + (self.gaps[before + 1] - self.gaps[before]) * place.fract()
    }
}
