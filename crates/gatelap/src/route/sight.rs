//! What a follower is told about a racer.

use std::borrow::Cow;

use glam::DVec3;

use super::replay::Sample;
use crate::{Attempt, Course, Gate, Grid, Motion, Pass, Phase};

/// What is known of a racer's path between two looks, by someone who sees every step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Odometer {
    position: DVec3,
    pub(super) last_move: DVec3,
    pub(super) metres: f64,
}

impl Odometer {
    pub fn at(position: DVec3) -> Self {
        Self { position, ..Self::default() }
    }

    #[inline]
    pub fn move_to(&mut self, position: DVec3) {
        self.last_move = position - self.position;
        self.metres += self.last_move.length();
        self.position = position;
    }

    /// A follower that has taken the reading needs only what comes after it.
    pub fn clear(&mut self) {
        self.metres = 0.0;
    }
}

/// A racer at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub position: DVec3,
    /// Since the start, without penalties.
    pub seconds: f64,
    pub passed: usize,
    pub last: Option<Pass>,
    /// The gates that the racer is known to have left behind, from the due one on.
    pub gone_by: usize,
    pub jumps: u32,
    /// The racer began past the first gate, and has no need to go back for it.
    pub is_past_the_line: bool,
}

/// A sight, with the gates that count now.
pub(crate) struct View<'a> {
    pub sight: Sight,
    pub due: Cow<'a, [usize]>,
    /// It knows where the game has moved gates to.
    pub attempt: Option<&'a Attempt>,
    /// The path since the follower's last look.
    pub odometer: Option<Odometer>,
}

impl<'a> View<'a> {
    #[inline]
    pub fn of(attempt: &'a Attempt) -> Self {
        let passes = attempt.passes();
        let sight = Sight {
            position: attempt.position(),
            seconds: attempt.elapsed().seconds(),
            passed: passes.len(),
            last: passes.last().copied(),
            gone_by: attempt.gates_gone_by(),
            jumps: attempt.jumps(),
            is_past_the_line: passes.is_empty() && stands_past_the_line(attempt),
        };
        let due = match attempt.due_gates() {
            [] => Cow::Owned(gates_left_due(attempt.course(), passes)),
            due => Cow::Borrowed(due),
        };
        Self { sight, due, attempt: Some(attempt), odometer: None }
    }

    /// A sample of a run that made those passes.
    pub fn of_sample(sample: &Sample, passes: &'a [Pass]) -> Self {
        let sight = Sight {
            position: sample.position,
            seconds: sample.seconds,
            passed: sample.passed,
            last: passes[..sample.passed].last().copied(),
            gone_by: 0,
            jumps: sample.jumps,
            is_past_the_line: false,
        };
        let due = &passes[sample.passed.min(passes.len() - 1)].index;
        Self { sight, due: Cow::Borrowed(std::slice::from_ref(due)), attempt: None, odometer: None }
    }

    /// A racer who has taken the gates in their order, and none of the alternatives.
    pub fn in_order(course: &Course, position: DVec3, passed: usize) -> Self {
        let count = course.gates().len();
        let pass = |before: usize| Pass { index: before % count, via: 0, is_skipped: false };
        let sight = Sight {
            position,
            seconds: 0.0,
            passed,
            last: passed.checked_sub(1).map(pass),
            gone_by: 0,
            jumps: 0,
            is_past_the_line: false,
        };
        Self { sight, due: Cow::Owned(vec![passed % count]), attempt: None, odometer: None }
    }

    /// The racer where it is now, as if it had passed no gate since `earlier`.
    pub(super) fn before_gates(&self, course: &Course, earlier: &Sight) -> Self {
        let due = match self.sight.last {
            Some(last) if course.rules().any_order => last.index,
            _ => earlier.passed % course.gates().len(),
        };
        let sight =
            Sight { position: self.sight.position, seconds: self.sight.seconds, ..*earlier };
        Self { sight, due: Cow::Owned(vec![due]), ..*self }
    }

    /// The opening where it rests, or where the game has moved it to.
    #[inline]
    pub fn placed<'g>(&self, way: &'g Gate, index: usize, via: usize) -> Cow<'g, Gate> {
        if matches!(way.plan().motion, Some(Motion::Free))
            && let Some(moved) = self.attempt.and_then(|attempt| attempt.gate_now(index, via))
        {
            return Cow::Owned(moved);
        }
        Cow::Borrowed(way)
    }
}

fn stands_past_the_line(attempt: &Attempt) -> bool {
    if attempt.phase() == Phase::Countdown {
        return Grid::at(attempt.course(), attempt.position()) != Grid::Behind;
    }
    attempt.began_past_the_line()
}

/// The gates that would count if an attempt with those passes were live. There is always one.
#[cold]
fn gates_left_due(course: &Course, passes: &[Pass]) -> Vec<usize> {
    let passed = passes.len().min(course.passes() - 1);
    let next = passed % course.gates().len();
    let free = course.free_gates();
    if !free.contains(&next) {
        return vec![next];
    }
    let mut is_taken = vec![false; course.gates().len()];
    for pass in &passes[passed - next..passed] {
        is_taken[pass.index] = true;
    }
    free.filter(|&index| !is_taken[index]).collect()
}

/// The gate of a pass, or the alternative that was taken for it.
pub(super) fn way_of(course: &Course, index: usize, via: usize) -> &Gate {
    let gate = &course.gates()[index % course.gates().len()];
    gate.ways().nth(via).unwrap_or(gate)
}
