//! The legs that runs have driven, and the best time on each.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Course, Pass, RaceTime};

/// How many legs a board keeps from one way through one gate on one lap. The fastest are kept.
pub const MAX_LEGS_FROM_A_GATE: usize = 16;

/// Where a leg begins or ends: one way through one gate, on one lap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stop {
    pub lap: usize,
    pub gate: usize,
    pub via: usize,
}

/// One leg of one run. It spans any gates that were skipped, and its time includes the penalties.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// None for the start of the clock.
    pub from: Option<Stop>,
    pub to: Stop,
    /// The place in the run's splits at which it ends.
    pub place: usize,
    pub time: RaceTime,
}

/// Whether every run passes the same gates in the same order, so that a place in the splits is
/// enough to name a leg.
pub(super) fn has_one_way(course: &Course) -> bool {
    course.free_gates().len() < 2
        && course.rules().miss_penalty.is_none()
        && course.gates().iter().all(|gate| gate.plan().alternatives.is_empty())
}

/// The first `count` passes on a course that [has one way](has_one_way).
pub(super) fn passes_in_order(course: &Course, count: usize) -> Vec<Pass> {
    let gates = course.gates().len();
    (0..count).map(|place| Pass { index: place % gates, via: 0, is_skipped: false }).collect()
}

/// Whether a run can begin on or past the first gate, and be credited with it.
pub(super) fn may_start_past_the_line(course: &Course) -> bool {
    course.rules().countdown.is_some() && !course.free_gates().contains(&0)
}

pub(super) fn started_past_the_line(course: &Course, splits: &[RaceTime]) -> bool {
    may_start_past_the_line(course) && splits.first() == Some(&RaceTime::ZERO)
}

/// The legs of a run. They meet only where the racer really drove through a gate, since another
/// run can be joined to this one nowhere else.
pub(super) fn legs_of(course: &Course, passes: &[Pass], splits: &[RaceTime]) -> Vec<Leg> {
    let is_line_credited = started_past_the_line(course, splits);
    let mut legs = Vec::new();
    let mut from = None;
    let mut began = RaceTime::ZERO;
    for (place, (pass, &split)) in passes.iter().zip(splits).enumerate() {
        if pass.is_skipped || (place == 0 && is_line_credited) {
            continue;
        }
        let to = Stop { lap: place / course.gates().len(), gate: pass.index, via: pass.via };
        legs.push(Leg { from, to, place, time: split - began });
        from = Some(to);
        began = split;
    }
    legs
}

/// Whether `passes`, which may come from an edited save, are those of a whole run on `course`.
pub(super) fn is_whole_run(course: &Course, passes: &[Pass]) -> bool {
    if passes.len() != course.passes() {
        return false;
    }
    let gates = course.gates();
    let free = course.free_gates();
    let mut taken = BTreeSet::new();
    for (place, pass) in passes.iter().enumerate() {
        let due = place % gates.len();
        let is_due =
            if free.contains(&due) { free.contains(&pass.index) } else { pass.index == due };
        let is_repeat = !taken.insert((place / gates.len(), pass.index));
        if !is_due || is_repeat || pass.via > gates[pass.index].plan().alternatives.len() {
            return false;
        }
        let may_skip = course.rules().miss_penalty.is_some() && place + 1 < passes.len();
        if pass.is_skipped && !may_skip {
            return false;
        }
    }
    true
}

/// The best time to each stop that has been driven to from one place.
pub(super) type Onward = BTreeMap<Stop, RaceTime>;

/// The best time on each leg, by where it begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct BestLegs(BTreeMap<Option<Stop>, Onward>);

impl BestLegs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Option<Stop>, &Onward)> {
        self.0.iter().map(|(&from, onward)| (from, onward))
    }

    pub fn onward_from(&self, from: Option<Stop>) -> Option<&Onward> {
        self.0.get(&from)
    }

    pub fn time_of(&self, leg: &Leg) -> Option<RaceTime> {
        self.0.get(&leg.from)?.get(&leg.to).copied()
    }

    /// Keeps the shorter time. Unlike [`merge`](Self::merge), it does not limit the legs.
    pub fn insert(&mut self, from: Option<Stop>, to: Stop, time: RaceTime) {
        let best = self.0.entry(from).or_default().entry(to).or_insert(time);
        *best = time.min(*best);
    }

    pub fn extend(&mut self, legs: &[Leg]) {
        for leg in legs {
            self.insert(leg.from, leg.to, leg.time);
        }
    }

    /// Takes in the legs that are faster, or new and fast enough to be kept, and returns just those.
    ///
    /// A leg is dropped only when enough others are faster. They can only get faster still, so the
    /// order of merging does not matter.
    pub fn merge(&mut self, other: &Self) -> Self {
        let mut gained = Self::default();
        for (&from, theirs) in &other.0 {
            let ours = self.0.entry(from).or_default();
            let mut improved = Onward::new();
            for (&to, &time) in theirs {
                if ours.get(&to).is_some_and(|&best| best <= time) {
                    continue;
                }
                ours.insert(to, time);
                improved.insert(to, time);
                if ours.len() > MAX_LEGS_FROM_A_GATE
                    && let Some(slowest) = slowest_stop(ours)
                {
                    ours.remove(&slowest);
                    improved.remove(&slowest);
                }
            }
            if !improved.is_empty() {
                gained.0.insert(from, improved);
            }
        }
        gained
    }
}

fn slowest_stop(onward: &Onward) -> Option<Stop> {
    let (&stop, _) = onward.iter().max_by_key(|&(stop, time)| (time, stop))?;
    Some(stop)
}
