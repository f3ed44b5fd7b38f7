//! What the gates alone say about the way that a racer is going.

use glam::DVec3;

use crate::{Attempt, Gate, Motion};

/// The cosine of the widest angle between a straight leg and a gate with a facing of its own.
const FACES_ALONG: f64 = 0.5;
/// The cosine of the widest angle at which a racer is making for the due gate.
const MAKES_FOR: f64 = 0.9;
/// A racer who has respawned in the last gate may roll this many metres back out of it.
const ROLL_BACK: f64 = 4.0;

/// The last gate passed, and the one that is due.
pub(super) struct Leg<'a> {
    attempt: &'a Attempt,
    last: Option<&'a Gate>,
    due: &'a Gate,
    /// How far behind the last gate the racer has to get to have gone through it.
    grace: f64,
}

impl<'a> Leg<'a> {
    pub fn of(attempt: &'a Attempt, due: usize, was_put: bool) -> Self {
        let grace = if was_put { ROLL_BACK } else { 0.0 };
        Self { attempt, last: attempt.last_gate(), due: &attempt.course().gates()[due], grace }
    }

    /// If the move goes through the last gate, whether it goes forwards. A gate that moves or has
    /// no sure front says nothing.
    pub fn crosses_last_gate(&self, from: DVec3, to: DVec3) -> Option<bool> {
        let last = self.last?;
        let shift = last.forward() * self.grace;
        let crossing = last.crossing(from + shift, to + shift)?;
        let is_telling = last.plan().motion.is_none() && !last.has_unsure_facing();
        (is_telling && crossing.is_inside()).then_some(crossing.forwards)
    }

    /// For a move back through the last gate. A road may turn round and come back through it.
    pub fn is_sure_to_be_wrong(&self, step: DVec3) -> bool {
        let Some(last) = self.last else { return false };
        if self.goes_round() {
            return !last.is_sphere();
        }
        let heading = step.normalize_or_zero();
        let toward = |way: &Gate| heading.dot((way.centre() - last.centre()).normalize_or_zero());
        // A sphere may be left on any side.
        let limit = if last.is_sphere() { -MAKES_FOR } else { MAKES_FOR };
        self.due.ways().all(|way| toward(way) < limit)
    }

    /// Round a circuit of one gate, the distance to it says nothing.
    pub fn goes_round(&self) -> bool {
        self.last.is_some_and(|last| last.coincides_with(self.due))
    }

    pub fn due_width(&self) -> f64 {
        self.due.shape().width()
    }

    pub fn distance_to_due(&self, point: DVec3) -> f64 {
        self.due.ways().map(|way| way.centre().distance(point)).fold(f64::INFINITY, f64::min)
    }

    /// How far a racer may fall back from the due gate.
    pub fn slack(&self) -> f64 {
        let length = self.last.map_or(0.0, |last| self.distance_to_due(last.centre()));
        (length / 2.0).max(2.0 * self.due_width())
    }

    /// Whether the point is on a straight way to the due gate that both gates face along.
    pub fn is_straight_at(&self, point: DVec3) -> bool {
        self.due.ways().any(|way| self.is_on_straight_to(way, point))
    }

    fn is_on_straight_to(&self, way: &Gate, point: DVec3) -> bool {
        let mut width = way.shape().width();
        let mut along = way.forward();
        if let Some(last) = self.last {
            width = width.max(last.shape().width());
            along = (way.centre() - last.centre()).normalize_or_zero();
            if !faces_along(last, along) || !faces_along(way, along) {
                return false;
            }
        }
        let offset = point - way.centre();
        let past = offset.dot(along);
        let mut aside = offset - along * past;
        if way.shape().height().is_none() {
            aside.y = 0.0;
        }
        let may_go_on = self.attempt.course().rules().miss_penalty.is_some();
        let has_to_turn_back = self.attempt.gates_gone_by() > 0 && !may_go_on;
        let is_where_expected = past <= 0.0 || has_to_turn_back;
        let moves_freely = way.plan().motion == Some(Motion::Free);
        is_where_expected && !moves_freely && aside.length() <= width
    }
}

/// A gate that takes its facing from its neighbours stands at an angle on every corner.
fn faces_along(gate: &Gate, along: DVec3) -> bool {
    let least = if gate.plan().facing.is_some() { FACES_ALONG } else { 0.0 };
    !gate.has_unsure_facing() && gate.forward().dot(along) > least
}
