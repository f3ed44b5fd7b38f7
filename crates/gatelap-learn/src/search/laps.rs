//! Carries what has helped in one lap over to the others.

use std::sync::Arc;

use gatelap_drive::{Knot, Line, Plan};
use glam::DVec3;

use super::lineage::Winner;

/// It is only a guess, so it counts as this share of the saving.
const TRUST: f64 = 0.6;
/// A smaller saving is not worth the try.
const LEAST_SECONDS: f64 = 0.02;

/// The same stretch in each other lap of `plan`.
pub(super) fn in_other_laps(winner: &Winner, plan: &Arc<Plan>, gates_per_lap: u32) -> Vec<Winner> {
    let source = &winner.changed.knots[winner.stretch.clone()];
    let (first, last) = (source[0], source[source.len() - 1]);
    // The first lap sets off from rest, and a jump belongs to its own place in the line.
    if first.passed == 0
        || !plan.leaps.is_empty()
        || winner.strikes > 0
        || winner.seconds_saved < LEAST_SECONDS
    {
        return Vec::new();
    }
    let line = Line::of(&plan.knots);
    let knot_like = |knot: &Knot, passed: u32| {
        let from = plan.knots.partition_point(|it| it.passed < passed);
        let to = plan.knots.partition_point(|it| it.passed <= passed);
        let place =
            line.nearest(knot.position, from.saturating_sub(1) as f64, to as f64, DVec3::ONE);
        (from < to).then_some(place.round() as usize)
    };
    let source_line = Line::of(source);
    let mut winners = Vec::new();
    let passes = plan.knots[plan.knots.len() - 1].passed;
    let beginnings =
        ((first.passed - 1) % gates_per_lap + 1..passes).step_by(gates_per_lap as usize);
    for passed in beginnings.filter(|&passed| passed != first.passed) {
        let ends =
            knot_like(&first, passed).zip(knot_like(&last, passed + last.passed - first.passed));
        let Some((from, to)) = ends.filter(|(from, to)| from + 2 < *to) else { continue };
        let mut changed = Plan::clone(plan);
        for (index, knot) in changed.knots[from..=to].iter_mut().enumerate() {
            let place = source_line.end() * index as f64 / (to - from) as f64;
            let model = source[place as usize];
            let passed = model.passed - first.passed + passed;
            *knot = Knot { position: source_line.point_at(place), passed, ..model };
        }
        winners.push(Winner {
            stretch: from..=to,
            changed: Arc::new(changed),
            original: Arc::clone(plan),
            seconds_saved: TRUST * winner.seconds_saved,
            strikes: 0,
        });
    }
    winners
}
