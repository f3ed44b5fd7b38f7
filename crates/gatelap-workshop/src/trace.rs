//! Times a recorded trace: a table of `t`, `x`, `y` and `z`, of any length, in constant memory.

use std::fmt;
use std::path::Path;

use gatelap::{Attempt, Course, DVec3, Event, GameTime, Gate, RaceTime, Racer, Rules};

use crate::InputError;
use crate::table::{Column, Table};

const COLUMNS: [Column; 4] = [
    Column { names: &["t", "time"], units: &["s", "sec", "seconds"] },
    Column::metres(&["x"]),
    Column::metres(&["y"]),
    Column::metres(&["z"]),
];
/// A first `t` past this is a date, not a time since the start.
const DATE: f64 = 1e6;
const LONGEST_SECONDS: f64 = 1e9;
const MOST_MISSES: usize = 1000;

/// How to judge.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The clock starts at `t` = 0, not at the first gate. A course with a countdown always does.
    pub standing_start: bool,
    /// Replaces the course's teleport limit.
    pub max_step: Option<f64>,
}

/// The nearest that a trace came to passing a gate. Distances are in metres.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum Shortfall {
    /// It went through in one step of this length, which is over the teleport limit.
    Teleport(f64),
    /// It went through the wrong way.
    Backwards,
    /// It crossed the gate's plane this far outside the opening.
    Outside(f64),
    /// It came no nearer than this.
    NeverReached(f64),
}

impl Shortfall {
    /// `teleport`, `backwards`, `outside` or `never_reached`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Teleport(_) => "teleport",
            Self::Backwards => "backwards",
            Self::Outside(_) => "outside",
            Self::NeverReached(_) => "never_reached",
        }
    }

    /// The distance that it holds.
    pub fn metres(self) -> Option<f64> {
        match self {
            Self::Teleport(metres) | Self::Outside(metres) | Self::NeverReached(metres) => {
                Some(metres)
            }
            Self::Backwards => None,
        }
    }

    fn of_step(gate: &Gate, from: DVec3, to: DVec3, max_step: f64) -> Self {
        let length = from.distance_squared(to);
        match gate.crossing(from, to) {
            _ if length > max_step * max_step && gate.pass(from, to).is_some() => {
                Self::Teleport(length.sqrt())
            }
            Some(it) if it.is_inside() && !it.forwards && gate.distance_to(from) > 0.0 => {
                Self::Backwards
            }
            Some(it)
                if it.forwards && !it.is_inside() && it.outside_by < 3.0 * gate.shape().width() =>
            {
                Self::Outside(it.outside_by)
            }
            _ => Self::NeverReached(gate.distance_to(to).max(0.0)),
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Teleport(step) => write!(
                out,
                "it went through in one step of {step:.2} m, over the teleport limit (see --max-step)"
            ),
            Self::Backwards => write!(out, "it went through backwards"),
            Self::Outside(metres) => write!(out, "it passed {metres:.3} m outside the opening"),
            Self::NeverReached(metres) => write!(out, "it came no nearer than {metres:.2} m"),
        }
    }
}

/// Where a trace that does not finish got stuck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stuck {
    /// The gate, counted from 0 on each lap.
    pub gate: usize,
    /// Why it did not count.
    pub shortfall: Shortfall,
    /// The line of the trace where that happened.
    pub line: usize,
}

/// How a trace went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The attempt as the trace left it.
    pub attempt: Attempt,
    /// The gate of each of the first thousand misses.
    pub missed: Vec<usize>,
    /// Where it got stuck, if it did not finish.
    pub stuck: Option<Stuck>,
}

pub(crate) fn with_standing_start(mut rules: Rules) -> Rules {
    rules.countdown = rules.countdown.or(Some(RaceTime::from_millis(1)));
    rules
}

/// Judges the trace at `path`. It holds positions only, so the mount and height rules are taken as met.
pub fn judge(course: &Course, path: &Path, options: Options) -> Result<Verdict, InputError> {
    let mut rules = course.rules().clone();
    rules.max_step = options.max_step.unwrap_or(rules.max_step);
    let rules = if options.standing_start { with_standing_start(rules) } else { rules };
    let course =
        course.to_builder().rules(rules).build().map_err(|error| InputError::new(path, error))?;
    let (rules, mut table) = (course.rules(), Table::open(path, COLUMNS)?);
    let racer = |position: DVec3| Racer::from(position).riding(rules.mount.mount());

    let [first, x, y, z] =
        table.next_row()?.ok_or_else(|| InputError::new(path, "the trace has no rows"))?;
    let (mut before, mut from, mut clock) = (first, DVec3::new(x, y, z), GameTime::ZERO);
    let (mut attempt, mut missed) = (Attempt::new(course.clone()), Vec::new());
    attempt.arm_late(racer(from), GameTime::from_seconds(-first));
    attempt.step(GameTime::from_seconds(if first < DATE { first } else { 0.0 }), racer(from));
    let waiting_at = |attempt: &Attempt, line| {
        let gate = attempt.due_gate()?;
        let distance = course.gates()[gate].distance_to(attempt.position());
        Some(Stuck { gate, shortfall: Shortfall::NeverReached(distance), line })
    };
    let mut stuck = waiting_at(&attempt, table.line());

    // The rows after the finish are read too: a file with a fault anywhere is not trusted.
    while let Some([time, x, y, z]) = table.next_row()? {
        let to = DVec3::new(x, y, z);
        if time < before {
            return Err(table.blame(format!("time runs backwards, from {before} to {time}")));
        } else if time == before && to != from {
            return Err(table.blame(format!(
                "time stands still at {time} while the racer moves; were decimals lost?"
            )));
        } else if time - first > LONGEST_SECONDS {
            return Err(table.blame(format!("the trace lasts more than {LONGEST_SECONDS} seconds")));
        }
        let now = GameTime::from_seconds(time - first);
        if attempt.phase().is_live() {
            let passed = attempt.splits().len();
            for event in attempt.step(now - clock, racer(to)) {
                if let (&Event::GateMissed { index, .. }, ..MOST_MISSES) = (event, missed.len()) {
                    missed.push(index);
                }
            }
            if attempt.splits().len() > passed {
                stuck = waiting_at(&attempt, table.line());
            } else if let Some(stuck) = &mut stuck {
                let shortfall =
                    Shortfall::of_step(&course.gates()[stuck.gate], from, to, rules.max_step);
                if shortfall < stuck.shortfall {
                    (stuck.shortfall, stuck.line) = (shortfall, table.line());
                }
            }
        }
        (before, from, clock) = (time, to, now);
    }
    Ok(Verdict { attempt, missed, stuck })
}
