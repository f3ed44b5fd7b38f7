//! Finds the fastest whole run that can be put together from legs that have been driven.
//!
//! The search goes through the splits place by place, and keeps the fastest part of a run to each
//! state. With gates in any order there can be too many states, so then it keeps only the fastest,
//! and the one that the best run was in. Whatever it finds is a whole run.

use super::legs::{self, BestLegs, Leg, Stop};
use crate::{Course, RaceTime};

/// The most parts of runs that are extended on a course with gates in any order, shared evenly
/// among its passes. It is enough to try every order of ten such gates on one lap.
const MAX_EXTENDED: usize = 16_384;
/// With more gates in any order than this, only the best run's order is tried.
const MAX_SEARCHED_GATES: usize = u128::BITS as usize;

/// All that decides how a run may go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// A bit for each of the gates in any order that has been passed on this lap.
    taken: u128,
    /// None before the first gate.
    stop: Option<Stop>,
}

/// A run from the start to some gate.
#[derive(Clone, Copy, Debug, Default)]
struct Part {
    state: State,
    time: RaceTime,
    /// The arrival before this one, in the search's list of them.
    previous: Option<usize>,
}

/// The end of one leg of a run.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// How many gates have been passed or skipped by then.
    passed: usize,
    split: RaceTime,
    previous: Option<usize>,
}

/// The segments of the fastest run found. `best_run` holds the legs of the best run if they are
/// known, and they are then in `best_legs` too.
pub(super) fn segments(
    course: &Course,
    best_legs: &BestLegs,
    best_run: &[Leg],
) -> Option<Vec<RaceTime>> {
    let arrivals = if course.free_gates().len() > MAX_SEARCHED_GATES {
        follow(best_legs, best_run)?
    } else {
        search(course, best_legs, best_run)?
    };

    let mut segments = Vec::with_capacity(course.passes());
    let mut clock = RaceTime::ZERO;
    for arrival in arrivals {
        let mut left = arrival.split - clock;
        while segments.len() + 1 < arrival.passed {
            let penalty = penalty_at(course, segments.len()).min(left);
            segments.push(penalty);
            left = left - penalty;
        }
        segments.push(left);
        clock = arrival.split;
    }
    Some(segments)
}

/// The segment of a gate that a leg spans.
fn penalty_at(course: &Course, place: usize) -> RaceTime {
    if place == 0 {
        return RaceTime::ZERO;
    }
    course.rules().miss_penalty.unwrap_or_default()
}

/// The way that one run took, at the best time on each leg.
fn follow(best_legs: &BestLegs, run: &[Leg]) -> Option<Vec<Arrival>> {
    if run.is_empty() {
        return None;
    }
    let mut arrivals = Vec::new();
    let mut split = RaceTime::ZERO;
    for leg in run {
        split = split + best_legs.time_of(leg)?;
        arrivals.push(Arrival { passed: leg.place + 1, split, previous: None });
    }
    Some(arrivals)
}

fn search(course: &Course, best_legs: &BestLegs, best_run: &[Leg]) -> Option<Vec<Arrival>> {
    let passes = course.passes();
    // In a fixed order, the only states are the ways through one gate.
    let width = if course.free_gates().is_empty() { usize::MAX } else { MAX_EXTENDED / passes };
    let best_run_states = states_of(course, best_run);

    let mut arrivals: Vec<Arrival> = Vec::new();
    // The parts of runs, by how many gates they have passed.
    let mut waiting: Vec<Vec<Part>> = vec![Vec::new(); passes + 1];
    waiting[0].push(Part::default());
    for passed in 0..passes {
        let parts = std::mem::take(&mut waiting[passed]);
        for part in narrow(parts, width.max(1), best_run_states[passed]) {
            let Some(onward) = best_legs.onward_from(part.state.stop) else { continue };
            let mut previous = None;
            if passed > 0 {
                previous = Some(arrivals.len());
                arrivals.push(Arrival { passed, split: part.time, previous: part.previous });
            }
            for (&stop, &time) in onward {
                let Some((place, state)) = go_on(course, passed, part.state, stop) else {
                    continue;
                };
                waiting[place + 1].push(Part { state, time: part.time + time, previous });
            }
        }
    }

    let whole = waiting[passes].iter().min_by_key(|part| part.time)?;
    let mut run = vec![Arrival { passed: passes, split: whole.time, previous: whole.previous }];
    let mut previous = whole.previous;
    while let Some(index) = previous {
        run.push(arrivals[index]);
        previous = arrivals[index].previous;
    }
    run.reverse();
    Some(run)
}

/// Keeps the fastest part in each state. Of those it keeps the `width` fastest, and the one in the
/// best run's state, which is sure to lead to the finish.
fn narrow(mut parts: Vec<Part>, width: usize, best_run_state: Option<State>) -> Vec<Part> {
    parts.sort_unstable_by_key(|part| (part.state, part.time, part.previous));
    parts.dedup_by_key(|part| part.state);
    if parts.len() > width {
        parts.sort_unstable_by_key(|part| (part.time, part.state));
        let mut too_slow = parts.split_off(width);
        too_slow.retain(|part| Some(part.state) == best_run_state);
        parts.append(&mut too_slow);
    }
    parts
}

/// The state of a run after each number of gates.
fn states_of(course: &Course, run: &[Leg]) -> Vec<Option<State>> {
    let mut states = vec![None; course.passes() + 1];
    let mut passed = 0;
    let mut state = State::default();
    for leg in run {
        let Some((place, next)) = go_on(course, passed, state, leg.to) else { break };
        passed = place + 1;
        state = next;
        states[passed] = Some(state);
    }
    states
}

/// If the rules let a run go on to `stop`, its place in the splits and the state that follows.
fn go_on(course: &Course, passed: usize, state: State, stop: Stop) -> Option<(usize, State)> {
    let gate = course.gates().get(stop.gate)?;
    if stop.via > gate.plan().alternatives.len() || stop.lap > course.rules().laps as usize {
        return None;
    }
    let lap_begins = stop.lap * course.gates().len();
    let free = course.free_gates();
    let mut place = lap_begins + stop.gate;
    let mut taken = 0;
    if free.contains(&stop.gate) {
        let bit = 1 << (stop.gate - free.start);
        if state.taken & bit != 0 {
            return None;
        }
        place = lap_begins + free.start + state.taken.count_ones() as usize;
        taken = state.taken | bit;
    }

    let is_skip = place > passed && course.rules().miss_penalty.is_some();
    let is_from_grid = passed == 0 && place == 1 && legs::may_start_past_the_line(course);
    if place >= course.passes() || !(place == passed || is_skip || is_from_grid) {
        return None;
    }
    Some((place, State { taken, stop: Some(stop) }))
}
