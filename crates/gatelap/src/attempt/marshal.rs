//! Watches the gates that are due, and decides whether a step passed one or missed it.

use glam::DVec3;

use crate::{Course, Gate};

/// One straight move of the racer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub from: DVec3,
    pub to: DVec3,
    /// The part of the step in which the racer is low enough for a gate to count.
    pub low_enough: (f64, f64),
}

impl Sweep {
    pub fn new(from: DVec3, to: DVec3, heights: (f64, f64), ceiling: Option<f64>) -> Self {
        let (first, last) = heights;
        let low_enough = match ceiling.map(|top| (first < top, last < top, top)) {
            None | Some((true, true, _)) => (0.0, 1.0),
            Some((true, false, top)) => (0.0, (top - first) / (last - first)),
            Some((false, true, top)) => ((first - top) / (first - last), 1.0),
            Some((false, false, _)) => (1.0, 0.0),
        };
        Self { from, to, low_enough }
    }
}

/// A gate that a step reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub fraction: f64,
    pub index: usize,
    /// 0 for the gate itself, and from 1 for its alternatives.
    pub via: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Marshal {
    /// Gates passed so far, over all laps.
    passed: usize,
    /// The gates that count now: one, unless they may be taken in any order.
    due: Vec<usize>,
    /// The due gates may be taken in any order, and so from either side.
    free: bool,
    following: Option<usize>,
    /// The due gate is the one just passed, standing again in the order.
    repeated: bool,
    /// The racer is inside a due sphere without having travelled into it.
    must_leave: bool,
    /// Forward crossings owed for getting behind a repeated gate without going round.
    owed: u32,
    /// Nothing has been passed or skipped yet, so setting off from the gate's own plane counts.
    fresh: bool,
    miss_reported: bool,
}

impl Marshal {
    pub fn new(course: &Course) -> Self {
        let mut marshal = Self { fresh: true, ..Self::default() };
        marshal.open_next(course);
        marshal
    }

    pub fn due(&self) -> &[usize] {
        &self.due
    }

    fn open_next(&mut self, course: &Course) {
        if self.due.is_empty() {
            let (next, free) = (self.passed % course.gates().len(), course.free_gates());
            self.free = free.contains(&next);
            self.due.extend(if self.free { free } else { next..next + 1 });
        }
        self.following = following(course, self.passed).filter(|_| !course.rules().any_order);
    }

    fn openings<'a>(&'a self, course: &'a Course) -> impl Iterator<Item = &'a Gate> {
        self.due.iter().flat_map(|&index| course.gates()[index].ways())
    }

    pub fn is_held(&self, course: &Course, point: DVec3) -> bool {
        self.openings(course).any(|gate| gate.holds(point))
    }

    /// How far the racer can move from `point`, in any direction, with nothing to judge.
    pub fn room(&self, course: &Course, point: DVec3) -> f64 {
        let following = self.following.into_iter().flat_map(|index| course.gates()[index].ways());
        let nearest = |room: f64, gate: &Gate| room.min(gate.room(point));
        if self.must_leave {
            0.0
        } else {
            self.openings(course).chain(following).fold(1e9, nearest)
        }
    }

    /// The first due gate that the sweep passes, no earlier than the fraction `after`.
    pub fn pass(&mut self, course: &Course, sweep: &Sweep, after: f64) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        let mut owed = self.owed;
        for &index in &self.due {
            for (via, gate) in course.gates()[index].ways().enumerate() {
                if let Some(fraction) = self.pass_one(gate, sweep, after, &mut owed)
                    && first.is_none_or(|first| fraction < first.fraction)
                {
                    first = Some(Hit { fraction, index, via });
                }
            }
        }
        self.owed = owed;
        self.must_leave = self.must_leave && self.is_held(course, sweep.to);
        first
    }

    fn pass_one(&self, gate: &Gate, sweep: &Sweep, after: f64, owed: &mut u32) -> Option<f64> {
        if self.must_leave && gate.holds(sweep.from) {
            return None;
        }
        let (opens, closes) = match gate.window(sweep.from, sweep.to) {
            Some(_) if *owed > 0 => {
                *owed -= 1;
                return None;
            }
            Some(window) => window,
            None if gate.is_sphere() => return None,
            None if self.fresh && gate.is_left_by(sweep.from, sweep.to) => (0.0, 0.0),
            None => {
                let backwards = gate.crossing(sweep.from, sweep.to).filter(|it| it.is_inside())?;
                *owed += u32::from(self.repeated);
                self.free.then_some((backwards.fraction, backwards.fraction))?
            }
        };
        let fraction = opens.max(after).max(sweep.low_enough.0);
        (fraction <= closes.min(sweep.low_enough.1)).then_some(fraction)
    }

    /// Moves on from gate `index`. Returns whether the rest of the same step may pass the next too.
    pub fn advance(&mut self, course: &Course, index: usize, position: DVec3) -> bool {
        self.passed += 1;
        self.due.retain(|&due| due != index);
        self.open_next(course);
        self.repeated = course.gates()[self.due[0]].coincides_with(&course.gates()[index]);
        self.must_leave = self.repeated && self.is_held(course, position);
        (self.owed, self.fresh, self.miss_reported) = (0, false, false);
        !self.repeated
    }

    /// Where the sweep, which did not pass the due gate, went by it later than the fraction `after`.
    pub fn miss(&mut self, course: &Course, sweep: &Sweep, after: Option<f64>) -> Option<Hit> {
        let later = |&fraction: &f64| after.is_none_or(|after| fraction > after);
        let near = |gate: &Gate| {
            let crossing = gate.crossing(sweep.from, sweep.to)?;
            let refused_for_repeating = self.repeated && crossing.is_inside();
            let is_near = crossing.forwards && crossing.outside_by <= gate.miss_margin();
            (is_near && !refused_for_repeating).then_some(crossing.fraction)
        };
        // A racer who goes by one way in may be making for another.
        let gate = &course.gates()[self.due[0]];
        let near = near(gate).filter(|_| !self.free && gate.ways().count() == 1).filter(later);
        let skipped = || {
            let ways = course.gates()[self.following.filter(|_| !self.miss_reported)?].ways();
            let entered = ways.filter(|gate| !gate.holds(sweep.from));
            entered.filter_map(|gate| gate.pass(sweep.from, sweep.to)).find(later)
        };
        let fraction = near.or_else(skipped)?;
        self.miss_reported = true;
        Some(Hit { fraction, index: self.due[0], via: 0 })
    }

    /// The racer got from one place to the other without travelling.
    pub fn jump(&mut self, course: &Course, from: DVec3, to: DVec3) {
        self.must_leave =
            self.is_held(course, to) && (self.must_leave || !self.is_held(course, from));
        self.fresh &= from == to;
        let gate = &course.gates()[self.due[0]];
        let reach = gate.shape().width().max(course.rules().max_step.min(100.0));
        let just_behind =
            |point: DVec3| gate.distance_past(point) < 0.0 && point.distance(gate.centre()) < reach;
        if self.repeated && !gate.is_sphere() && just_behind(to) && !just_behind(from) {
            self.owed = 1;
        }
    }

    /// A racer who is armed inside the first sphere has to leave it and come back.
    pub fn wait_outside(&mut self, course: &Course, position: DVec3) {
        self.must_leave = self.is_held(course, position);
    }

    /// Forgets how the racer got here, for a replay that holds only the steps across gates.
    pub fn forgive(&mut self) {
        (self.must_leave, self.owed) = (false, 0);
    }
}

/// The gate after the due one, unless crossing it could just as well be the last or the due gate.
fn following(course: &Course, passed: usize) -> Option<usize> {
    let gate = course.gate_after(passed + 1)?;
    let recent = passed.saturating_sub(1)..=passed;
    let ambiguous = recent.filter_map(|n| course.gate_after(n)).any(|g| g.coincides_with(gate));
    (!ambiguous).then_some((passed + 1) % course.gates().len())
}
