//! One route, and the best plan for it so far.

use std::collections::VecDeque;
use std::sync::Arc;

use gatelap::inputs::Tape;
use gatelap_drive::{Outcome, Plan, View};
use glam::DVec3;

use super::changes::Stretch;
use super::frontier::Frontier;
use super::tunings::Tweak;
use crate::map::Stop;

/// The first ticks of some try, which are replayed before a plan takes over.
#[derive(Clone)]
pub(super) struct Prefix {
    pub tape: Arc<Tape>,
    pub ticks: u32,
}

/// How a plan did.
#[derive(Clone, Debug, Default)]
pub(super) struct Score {
    pub millis: Option<i64>,
    pub passed: u32,
    /// The furthest place at which the racer was safe.
    pub reach: f64,
    pub ticks: u32,
    /// How often the racer was stuck and backed off.
    pub rescues: u32,
    /// Where the try ended, in the pilot's view.
    pub end: DVec3,
    /// The clock at each knot that was reached.
    pub arrivals: Vec<f64>,
}

impl Score {
    pub fn of(outcome: &Outcome, view: View) -> Self {
        let mut arrivals = vec![0.0];
        for pair in outcome.samples.windows(2) {
            while (arrivals.len() as f64) <= pair[1].place {
                let share =
                    (arrivals.len() as f64 - pair[0].place) / (pair[1].place - pair[0].place);
                arrivals.push(pair[0].clock + (pair[1].clock - pair[0].clock) * share);
            }
        }
        let last = outcome.samples.last().copied().unwrap_or_default();
        Self {
            millis: outcome.millis,
            passed: last.passed,
            reach: outcome.reach,
            ticks: outcome.samples.len() as u32,
            rescues: outcome.rescues,
            end: view.of(last.position),
            arrivals,
        }
    }

    /// The clock at a knot, or at the finish for any knot beyond that.
    pub fn clock_at(&self, knot: usize) -> Option<f64> {
        self.arrivals.get(knot).copied().or(self.millis.map(|millis| millis as f64 / 1000.0))
    }

    /// A finish beats any failure, and a failure beats one that came sooner.
    pub fn beats(&self, other: &Self) -> bool {
        match (self.millis, other.millis) {
            (Some(ours), Some(theirs)) => ours < theirs,
            (None, None) => (self.passed, self.reach) > (other.passed, other.reach),
            (ours, _) => ours.is_some(),
        }
    }
}

/// A changed stretch that saved time, and that is waiting to be put together with others.
#[derive(Clone)]
pub(super) struct Winner {
    pub stretch: Stretch,
    pub changed: Arc<Plan>,
    pub original: Arc<Plan>,
    pub seconds_saved: f64,
    /// How often it has been part of a plan that was no faster.
    pub strikes: u32,
}

pub(super) struct Lineage {
    pub id: u64,
    pub prefix: Option<Prefix>,
    pub stops: Vec<Stop>,
    pub plan: Arc<Plan>,
    /// There is none until the plan has been tried.
    pub score: Option<Arc<Score>>,
    /// What to try before anything random, each from some knot on.
    pub tweaks: VecDeque<(Tweak, usize)>,
    pub winners: Vec<Winner>,
    pub frontier: Frontier,
    pub tries: u32,
    /// The tries since it last got clearly further, or faster.
    pub stale: u32,
}

impl Lineage {
    pub fn new(id: u64, plan: Plan, stops: Vec<Stop>) -> Self {
        Self {
            id,
            prefix: None,
            stops: stops.into_iter().map(|stop| Stop { margin: 0.0, ..stop }).collect(),
            tweaks: [(Tweak::Nothing, 0)].into(),
            plan: Arc::new(plan),
            score: None,
            winners: Vec::new(),
            frontier: Frontier::default(),
            tries: 0,
            stale: 0,
        }
    }

    pub fn millis(&self) -> Option<i64> {
        self.score.as_ref()?.millis
    }

    /// Takes the plan if it did better. Returns whether it did.
    pub fn consider(&mut self, plan: &Arc<Plan>, score: &Arc<Score>) -> bool {
        /// A failure has got clearly further if it did so by this many knots.
        const CLEARLY: f64 = 3.0;
        self.stale += 1;
        if self.score.as_ref().is_some_and(|known| !score.beats(known)) {
            return false;
        }
        let is_clear =
            |known: &Arc<Score>| score.passed > known.passed || score.reach > known.reach + CLEARLY;
        if score.millis.is_some() || self.score.as_ref().is_none_or(is_clear) {
            self.stale = 0;
        }
        self.plan = Arc::clone(plan);
        self.score = Some(Arc::clone(score));
        true
    }
}
