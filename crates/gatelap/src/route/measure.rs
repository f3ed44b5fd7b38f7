//! Turns a place on the line, or the lack of one, into progress in the race.

use glam::DVec3;

use super::plan::Mark;
use super::search::Foot;
use super::sight::{Sight, View, way_of};
use super::{Route, opening};

/// A gate may be passed this many of its widths before or after its mark, if it stands at an angle.
const PLAY_IN_WIDTHS: f64 = 0.75;
/// Where two gates almost touch, the way between them counts as this share of their distance.
const SHORTEST_WAY: f64 = 0.25;

impl Route {
    /// Whether the racer may leave the due gate behind, for a penalty.
    pub(super) fn allows_skipping(&self) -> bool {
        self.course.rules().miss_penalty.is_some()
    }

    /// The pass that the racer is known to be making for.
    pub(super) fn pass_ahead(&self, sight: &Sight) -> usize {
        let mut ahead = sight.passed + usize::from(sight.is_past_the_line);
        if self.allows_skipping() {
            ahead += sight.gone_by;
        }
        ahead.min(self.course.passes() - 1)
    }

    /// The pass that the racer cannot go on without.
    pub(super) fn pass_needed(&self, sight: &Sight) -> usize {
        if self.allows_skipping() { self.course.passes() - 1 } else { self.pass_ahead(sight) }
    }

    /// How far from its mark, along the line, a gate can be passed.
    pub(super) fn play(&self, view: &View<'_>, mark: Mark) -> f64 {
        let way = way_of(&self.course, mark.index, mark.via);
        let moved = view.placed(way, mark.index, mark.via).centre().distance(way.centre());
        let play = way.shape().width() * PLAY_IN_WIDTHS + opening::travel(way) + moved;
        play.min(self.plan.period() / 2.0)
    }

    /// How far the place is past the gate of that pass, or zero.
    pub(super) fn distance_past(&self, view: &View<'_>, foot: &Foot, pass: usize) -> f64 {
        let mark = self.plan.mark(pass as i64);
        let past = foot.distance - mark.distance;
        if past <= 0.0 {
            return 0.0;
        }
        let is_missed = view.sight.passed + view.sight.gone_by > pass;
        if is_missed { past } else { (past - self.play(view, mark)).max(0.0) }
    }

    /// Whether the line begins this leg at the opening that the racer took.
    pub(super) fn leads_on_from_last_gate(&self, sight: &Sight) -> bool {
        let Some(last) = sight.last else { return true };
        let mark = self.plan.mark(sight.passed as i64 - 1);
        mark.index == last.index && mark.via == last.via
    }

    /// Whether the line ends this leg at a gate that counts.
    pub(super) fn leads_to_due_gate(&self, view: &View<'_>) -> bool {
        let index = self.plan.mark(view.sight.passed as i64).index;
        !self.course.rules().any_order || view.due.contains(&index)
    }

    /// Whether an opening that the line does not lead to would count too.
    pub(super) fn forks(&self, view: &View<'_>) -> bool {
        view.due.len() > 1 || self.course.gates()[view.due[0]].ways().nth(1).is_some()
    }

    /// The racer's progress, as a distance along the line.
    pub(super) fn progress(&self, view: &View<'_>, foot: Option<&Foot>) -> f64 {
        let Some(foot) = foot else { return self.progress_between_gates(view, None) };
        // Each metre past a gate that is needed has to be driven back.
        let overshoot = self.distance_past(view, foot, self.pass_needed(&view.sight));
        let on_line = foot.distance - 2.0 * overshoot;
        let is_astray = overshoot > 0.0 || foot.offset > self.plan.width;
        if !is_astray || !self.forks(view) {
            return on_line;
        }
        let taken = self.plan.mark(self.pass_ahead(&view.sight) as i64);
        let on_branch = self.progress_between_gates(view, Some(taken));
        let weight = (overshoot.max(foot.offset - self.plan.width) / self.plan.width).min(1.0);
        on_line + (on_branch - on_line).max(0.0) * weight
    }

    /// Progress where the road is not known. It goes by the distance to the nearest opening that
    /// counts, so it is exact in both gates, and the same in every lane between two wide ones.
    fn progress_between_gates(&self, view: &View<'_>, left_out: Option<Mark>) -> f64 {
        let sight = &view.sight;
        let pass = self.pass_ahead(sight);
        let later = [pass % self.course.gates().len()];
        let due: &[usize] =
            if pass > sight.passed && !self.course.rules().any_order { &later } else { &view.due };
        let to_go = self.distance_to_any(view, due, left_out, sight.position);
        let end = self.plan.mark(pass as i64).distance;
        if pass == 0 {
            return end - to_go;
        }
        let last = match sight.last {
            Some(last) if pass == sight.passed => way_of(&self.course, last.index, last.via),
            _ => way_of(&self.course, pass - 1, 0),
        };
        let from = opening::place_of_pass(last, sight.position);
        let mut whole = self.distance_to_any(view, due, left_out, from);
        if due.len() == 1 {
            let apart = last.centre().distance(self.course.gates()[due[0]].centre());
            whole = whole.max((apart * SHORTEST_WAY).min(self.plan.width));
        }
        let start = self.plan.mark(pass as i64 - 1).distance;
        if !(whole > 1e-3 && whole.is_finite()) {
            return start;
        }
        end - (end - start) * to_go / whole
    }

    pub(super) fn distance_to_any(
        &self,
        view: &View<'_>,
        gates: &[usize],
        left_out: Option<Mark>,
        point: DVec3,
    ) -> f64 {
        let mut least = f64::INFINITY;
        for &index in gates {
            for (via, way) in self.course.gates()[index].ways().enumerate() {
                if left_out.is_none_or(|mark| mark.index != index || mark.via != via) {
                    least = least.min(opening::distance_to(&view.placed(way, index, via), point));
                }
            }
        }
        least
    }
}
