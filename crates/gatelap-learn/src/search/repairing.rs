//! Gets a plan past the place where it fails.

use gatelap_drive::Plan;

use super::changes::{Editor, Kind};

/// A repair begins between this many knots before the failure.
const BEFORE: [f64; 2] = [3.0, 28.0];
/// It ends between this many after.
const AFTER: [f64; 2] = [2.0, 16.0];
const MOST_ATTEMPTS: usize = 40;

/// The plan with a few changes round its failure. They grow the longer that none has helped.
pub(super) fn repaired(plan: &Plan, stale: u32, editor: &mut Editor) -> Plan {
    let score = editor.score;
    let mut plan = plan.clone();
    let last_knot = plan.knots.len() - 1;
    // A gate that was missed lies behind the place where that was noticed.
    let gate = plan.knots.partition_point(|knot| knot.passed <= score.passed);
    let failure = score.reach.min(gate as f64);
    editor.daring = editor.chance.scale(0.7, 1.5 + f64::from(stale.min(60)) / 15.0);
    editor.may_wait = true;

    let weights = Kind::ALL.map(Kind::weight_in_repair);
    let mut left = 1 + editor.chance.below(2 + (stale as usize / 15).min(2));
    for _ in 0..MOST_ATTEMPTS {
        let first = (failure - editor.chance.scale(BEFORE[0], BEFORE[1])).max(0.0) as usize;
        let last = ((failure + editor.chance.scale(AFTER[0], AFTER[1])) as usize).min(last_knot);
        let kind = Kind::ALL[editor.chance.weighted(&weights)];
        if first + 1 < last && editor.change(&mut plan, &(first..=last), kind) {
            left -= 1;
        }
        if left == 0 {
            break;
        }
    }
    plan
}
