//! Notices a racer who is going the wrong way.

use glam::DVec3;

use crate::{Attempt, Gate, Phase};

/// Call [`update`](Self::update) several times a second. It never affects the timing.
///
/// A racer is going the wrong way after going back through the last gate, or after falling back
/// from the due gate by half the way from the last one. Gaining a little ground ends it.
#[derive(Clone, Debug, Default)]
pub struct WrongWay {
    on: bool,
    /// The gates passed, and the racer's position, at the last update.
    seen: Option<(usize, DVec3)>,
    /// The distance to the due gate: the least so far, or while going the wrong way the most.
    turning_point: f64,
}

impl WrongWay {
    /// Whether the racer is going the wrong way.
    pub fn is_on(&self) -> bool {
        self.on
    }

    /// Looks at the attempt again. Returns the new state if it has changed.
    pub fn update(&mut self, attempt: &Attempt) -> Option<bool> {
        let was_on = self.on;
        let watched = attempt.phase() == Phase::Racing && !attempt.course().rules().any_order;
        match attempt.due_gate().filter(|_| watched) {
            Some(due) => self.follow(attempt, &attempt.course().gates()[due]),
            None => *self = Self::default(),
        }
        (self.on != was_on).then_some(self.on)
    }

    fn follow(&mut self, attempt: &Attempt, due: &Gate) {
        let (passed, position, last) =
            (attempt.splits().len(), attempt.position(), attempt.last_gate());
        let from =
            |point: DVec3| due.ways().map(|way| way.centre().distance(point)).fold(1e18, f64::min);
        let distance = from(position);
        let before = self.seen.replace((passed, position)).filter(|&(then, _)| then == passed);
        let Some((_, before)) = before else {
            (self.on, self.turning_point) = (false, distance);
            return;
        };
        let crossing =
            last.and_then(|last| last.crossing(before, position)).filter(|it| it.is_inside());
        // Round a one-gate circuit, distance says nothing.
        let goes_round = last.is_some_and(|last| last.coincides_with(due));
        let width = due.shape().width();
        let slack = (last.map_or(0.0, |last| from(last.centre())) / 2.0).max(2.0 * width);
        let turns = match (crossing, self.on) {
            (Some(crossing), on) => crossing.forwards == on,
            _ if goes_round => false,
            (None, false) => distance > self.turning_point + slack,
            (None, true) => distance < self.turning_point - width / 4.0,
        };
        self.on ^= turns;
        if turns || (distance > self.turning_point) == self.on {
            self.turning_point = distance;
        }
    }
}
