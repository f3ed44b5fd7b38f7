//! Makes a plan that finishes faster.
//!
//! A game cannot be rewound, so every try costs a whole run. But the racer steers back onto its
//! line after a change, so one try can test many changes that lie well apart, each by the time that
//! its own part of the run took. Those that saved time are then tried together.

use std::sync::Arc;

use gatelap_drive::Plan;

use super::changes::{Editor, Kind, Stretch, copy_stretch, is_stretch_alike};
use super::lineage::{Lineage, Score, Winner};

/// A changed stretch is between this many knots long.
const LENGTHS: [f64; 2] = [5.0, 45.0];
/// Between this many are left after it, for its effect to show: on foot, and with a throttle.
const GAPS: [[f64; 2]; 2] = [[4.0, 10.0], [8.0, 22.0]];
/// The racer looks ahead, so a change can show this many knots before its stretch.
const LEAD: usize = 3;
/// The clock has whole milliseconds.
const LEAST_SAVING: f64 = 0.002;
const MOST_ATTEMPTS: usize = 8;
const MOST_STRIKES: u32 = 2;

/// One of the changes in a try.
#[derive(Clone)]
pub(super) struct Patch {
    pub stretch: Stretch,
    /// There is none if it is a winner's second try.
    pub kind: Option<Kind>,
    pub strikes: u32,
}

/// How much time each kind of change has lately saved, for each time that it was tried.
pub(super) struct Yields {
    saved: [f64; Kind::ALL.len()],
    tried: [f64; Kind::ALL.len()],
}

impl Default for Yields {
    fn default() -> Self {
        Self { saved: [0.1; Kind::ALL.len()], tried: [2.0; Kind::ALL.len()] }
    }
}

impl Yields {
    fn note(&mut self, kind: Kind, seconds_saved: f64) {
        const MEMORY: f64 = 0.985;
        let index = kind as usize;
        self.saved[index] = self.saved[index] * MEMORY + seconds_saved.clamp(0.0, 0.3);
        self.tried[index] = self.tried[index] * MEMORY + 1.0;
    }

    /// The root keeps a kind that has had bad luck from being forgotten.
    fn weights(&self) -> [f64; Kind::ALL.len()] {
        std::array::from_fn(|index| (self.saved[index] / self.tried[index] + 1e-4).sqrt())
    }
}

/// The plan with changes all along it, or from some knot on.
pub(super) fn scattered(
    plan: &Plan,
    from: Option<usize>,
    yields: &Yields,
    editor: &mut Editor,
) -> (Plan, Vec<Patch>) {
    let score = editor.score;
    let mut plan = plan.clone();
    let last_knot = plan.knots.len() - 1;
    let gaps = GAPS[usize::from(editor.controls.is_steered())];
    let weights = yields.weights();
    let mut patches = Vec::new();
    // A failure hides whatever follows it, so some tries leave the beginning alone.
    let skipped = if from.is_none() && editor.chance.happens(0.5) {
        score.arrivals.len()
    } else {
        gaps[1] as usize
    };
    let mut first = from.unwrap_or(0) + editor.chance.below(skipped + 5).saturating_sub(5);
    while first + 2 < score.arrivals.len().min(last_knot) {
        let mut last = first;
        for _ in 0..MOST_ATTEMPTS {
            let end = (first + editor.chance.scale(LENGTHS[0], LENGTHS[1]) as usize).min(last_knot);
            let kind = Kind::ALL[editor.chance.weighted(&weights)];
            if editor.change(&mut plan, &(first..=end), kind) {
                patches.push(Patch { stretch: first..=end, kind: Some(kind), strikes: 0 });
                last = end;
                break;
            }
        }
        first = last + LEAD + editor.chance.between(gaps[0], gaps[1]) as usize;
    }
    (plan, patches)
}

/// Whether a lineage's winners promise so much that they should be tried before anything else.
pub(super) fn is_ripe(lineage: &Lineage) -> bool {
    const SHARE_OF_TIME: f64 = 0.008;
    let promise: f64 =
        lineage.winners.iter().filter(|it| it.strikes == 0).map(|it| it.seconds_saved).sum();
    lineage.millis().is_some_and(|millis| promise > SHARE_OF_TIME * millis as f64 / 1000.0)
}

/// The lineage's plan with the best of its winners, if it has any. They are taken from it.
pub(super) fn merged(lineage: &mut Lineage) -> Option<(Plan, Vec<Patch>)> {
    let mut winners = std::mem::take(&mut lineage.winners);
    winners.retain(|winner| is_stretch_alike(&winner.original, &lineage.plan, &winner.stretch));
    winners.sort_by(|a, b| b.seconds_saved.total_cmp(&a.seconds_saved));
    let mut plan = Plan::clone(&lineage.plan);
    let mut patches: Vec<Patch> = Vec::new();
    for winner in winners {
        let is_apart = |patch: &Patch| {
            patch.stretch.end() + LEAD < *winner.stretch.start()
                || winner.stretch.end() + LEAD < *patch.stretch.start()
        };
        if patches.iter().all(is_apart) {
            copy_stretch(&winner.changed, &mut plan, &winner.stretch);
            patches.push(Patch {
                stretch: winner.stretch,
                kind: None,
                strikes: winner.strikes + 1,
            });
        } else {
            lineage.winners.push(Winner { strikes: winner.strikes.max(1), ..winner });
        }
    }
    patches.sort_by_key(|patch| *patch.stretch.start());
    (!patches.is_empty()).then_some((plan, patches))
}

/// What a try was made from, and what came of it.
pub(super) struct Comparison<'a> {
    pub original: &'a Arc<Plan>,
    pub before: &'a Score,
    pub changed: &'a Arc<Plan>,
    pub after: &'a Score,
}

/// The patches that saved time in their own part of the run.
pub(super) fn winners_among(
    patches: &[Patch],
    comparison: &Comparison,
    yields: &mut Yields,
) -> Vec<Winner> {
    let lead_at =
        |knot: usize| Some(comparison.before.clock_at(knot)? - comparison.after.clock_at(knot)?);
    let opening = |patch: &Patch| patch.stretch.start().saturating_sub(LEAD);
    let mut winners = Vec::new();
    let mut is_spoilt = false;
    for (index, patch) in patches.iter().enumerate() {
        let closing = patches.get(index + 1).map_or(usize::MAX, opening);
        let saving = lead_at(closing).zip(lead_at(opening(patch))).map(|(end, start)| end - start);
        let is_unseen = std::mem::replace(&mut is_spoilt, saving.is_none());
        if let Some(kind) = patch.kind.filter(|_| !is_unseen) {
            yields.note(kind, saving.unwrap_or_default());
        }
        // A winner that a failure before it has hidden deserves another try.
        let is_owed = is_unseen && patch.kind.is_none();
        let seconds_saved = saving.unwrap_or(if is_owed { LEAST_SAVING } else { 0.0 });
        if seconds_saved >= LEAST_SAVING && patch.strikes <= MOST_STRIKES {
            winners.push(Winner {
                stretch: patch.stretch.clone(),
                changed: Arc::clone(comparison.changed),
                original: Arc::clone(comparison.original),
                seconds_saved,
                strikes: patch.strikes,
            });
        }
    }
    winners
}

/// The stretches in which a change to a whole plan saved time, whatever it did elsewhere.
pub(super) fn harvest(comparison: &Comparison) -> Vec<Winner> {
    /// Savings are compared over this many knots.
    const CHUNK: usize = 12;
    let reached = comparison.before.arrivals.len().min(comparison.after.arrivals.len());
    // What leads up to a failure is not to be trusted.
    let end =
        if comparison.after.millis.is_some() { reached } else { reached.saturating_sub(2 * CHUNK) };
    let lead_at = |knot: usize| comparison.before.arrivals[knot] - comparison.after.arrivals[knot];
    let mut winners: Vec<Winner> = Vec::new();
    for first in (0..end.saturating_sub(1)).step_by(CHUNK) {
        let last = (first + CHUNK).min(end - 1);
        let seconds_saved = lead_at(last) - lead_at(first);
        match winners.last_mut() {
            _ if seconds_saved < LEAST_SAVING => {}
            Some(winner) if *winner.stretch.end() == first => {
                winner.stretch = *winner.stretch.start()..=last;
                winner.seconds_saved += seconds_saved;
            }
            _ => winners.push(Winner {
                stretch: first.saturating_sub(2 * LEAD)..=last,
                changed: Arc::clone(comparison.changed),
                original: Arc::clone(comparison.original),
                seconds_saved,
                strikes: 0,
            }),
        }
    }
    winners
}
