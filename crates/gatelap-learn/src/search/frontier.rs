//! Keeps the beginning of a try that was ahead, however the try ended.
//!
//! On rough ground a small change alters all that follows it, so the best run is partly luck, and
//! stretches that each saved time seldom do so together. But a plan that is the same up to some
//! knot gives the same run up to there. A lead can therefore be kept, and added to further on.

use std::sync::Arc;

use gatelap_drive::Plan;

use super::changes::copy_stretch;
use super::lineage::Score;

/// A lead counts only if it lasts for this many knots, since a racer may be fast into a wall.
const LASTING: usize = 14;
/// A smaller lead is not worth keeping, in seconds.
const LEAST_LEAD: f64 = 0.01;
/// After this many tries that added nothing, a lead is given up for the best one further on.
const PATIENCE: u32 = 4;

/// A plan that reaches a knot early.
#[derive(Clone)]
struct Lead {
    plan: Arc<Plan>,
    knot: usize,
    clock: f64,
}

impl Lead {
    fn seconds_over(&self, best: &Score) -> f64 {
        best.clock_at(self.knot).map_or(0.0, |clock| clock - self.clock)
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    lead: Option<Lead>,
    /// The best that is further on, and smaller.
    fallback: Option<Lead>,
    tries: u32,
}

impl Frontier {
    /// Looks at a try of a plan with as many knots as the one that scored `best`. Returns the
    /// seconds that it adds to the lead.
    pub fn note(&mut self, plan: &Arc<Plan>, score: &Score, best: &Score) -> f64 {
        let seconds = |lead: &Option<Lead>| {
            lead.as_ref().map_or(0.0, |lead| lead.seconds_over(best)).max(0.0)
        };
        let greatest = greatest_lead(plan, score, best, 0);
        let gain = seconds(&greatest) - seconds(&self.lead);
        if gain > LEAST_LEAD {
            *self = Self { lead: greatest, ..Self::default() };
        }
        let further = self
            .lead
            .as_ref()
            .and_then(|lead| greatest_lead(plan, score, best, lead.knot + LASTING));
        if seconds(&further) > seconds(&self.fallback) + LEAST_LEAD {
            self.fallback = further;
        }
        gain.max(0.0)
    }

    /// The best plan with the leading one's beginning, and the knot from which it may be changed.
    pub fn next_plan(&mut self, best_plan: &Plan, best: &Score) -> Option<(Plan, usize)> {
        self.tries += 1;
        if self.tries > PATIENCE {
            *self = Self { lead: self.fallback.take(), fallback: None, tries: 1 };
        }
        let lead = self.lead.as_ref().filter(|lead| lead.seconds_over(best) > LEAST_LEAD)?;
        let mut plan = Plan::clone(&lead.plan);
        let last = plan.knots.len() - 1;
        let first = (lead.knot + LASTING).min(last);
        copy_stretch(best_plan, &mut plan, &(first..=last));
        Some((plan, first))
    }
}

fn greatest_lead(plan: &Arc<Plan>, score: &Score, best: &Score, from: usize) -> Option<Lead> {
    let leads: Vec<f64> =
        best.arrivals.iter().zip(&score.arrivals).map(|(theirs, ours)| theirs - ours).collect();
    let lasting =
        leads.windows(LASTING).map(|leads| leads.iter().copied().fold(f64::MAX, f64::min));
    let (knot, seconds) = lasting.enumerate().skip(from).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Lead { plan: Arc::clone(plan), knot, clock: best.arrivals[knot] - seconds })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A try that takes a tenth of a second from knot to knot, less what `gain` gives for each.
    fn score(knots: usize, gain: impl Fn(usize) -> f64) -> Score {
        let arrivals = (0..knots).map(|knot| knot as f64 * 0.1 - gain(knot)).collect();
        Score { arrivals, ..Score::default() }
    }

    #[test]
    fn a_lead_counts_only_if_it_lasts() {
        let (plan, best) = (Arc::new(Plan::default()), score(100, |_| 0.0));
        let mut frontier = Frontier::default();
        let into_a_wall = score(50, |knot| if knot > 45 { 0.08 } else { 0.0 });
        assert_eq!(frontier.note(&plan, &into_a_wall, &best), 0.0);

        let ahead = score(50, |knot| if knot > 20 { 0.05 } else { 0.0 });
        assert!((frontier.note(&plan, &ahead, &best) - 0.05).abs() < 1e-9);
        assert!(frontier.lead.is_some_and(|lead| (21..=50 - LASTING).contains(&lead.knot)));
    }
}
