//! Times a recorded trace: a table of `t`, `x`, `y` and `z`, of any length, in constant memory.

mod shortfall;

use std::path::Path;

use gatelap::{Attempt, Course, DVec3, Event, GameTime, RaceTime, Racer, Rules};
use gatelap_lab::lap::gate_to_make_for;

use self::shortfall::Step;
pub use self::shortfall::{Shortfall, Stuck};
use crate::files::InputError;
use crate::table::{Column, Table};

const COLUMNS: [Column; 4] = [
    Column::seconds(&["t", "time"]),
    Column::metres(&["x"]),
    Column::metres(&["y"]),
    Column::metres(&["z"]),
];
/// A first `t` past this is a date, not a time since the start.
const EARLIEST_DATE: f64 = 1e6;
const MAX_SECONDS: f64 = 1e9;
const MAX_MISSES: usize = 1000;

/// How to judge.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The clock starts at `t` = 0, not at the first gate. A course with a countdown always does.
    pub standing_start: bool,
    /// Replaces the course's teleport limit.
    pub max_step: Option<f64>,
}

/// How a trace went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The attempt as the trace left it.
    pub attempt: Attempt,
    /// The gate of each of the first thousand misses.
    pub missed: Vec<usize>,
    /// Where it got stuck, if it did not finish. A trace that has a [dropout](Self::dropout), and
    /// then ends before it reaches its next gate, is stuck at the dropout.
    pub stuck: Option<Stuck>,
    /// The first step that went through a due gate and was over the teleport limit. On a circuit
    /// that gate then counts a lap late, so even a finished run may have the wrong time.
    pub dropout: Option<Stuck>,
}

/// One row of a trace.
#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    position: DVec3,
}

pub(crate) fn with_standing_start(mut rules: Rules) -> Rules {
    if rules.countdown.is_none() {
        rules.countdown = Some(RaceTime::from_millis(1));
    }
    rules
}

/// Judges the trace at `path`. It holds positions only, so the mount and height rules are taken as met,
/// and a gate that the game moves is taken to be at rest.
pub fn judge(course: &Course, path: &Path, options: Options) -> Result<Verdict, InputError> {
    let mut rules = course.rules().clone();
    if let Some(max_step) = options.max_step {
        rules.max_step = max_step;
    }
    if options.standing_start {
        rules = with_standing_start(rules);
    }
    let course =
        course.to_builder().rules(rules).build().map_err(|error| InputError::new(path, error))?;

    let mut table = Table::open(path, COLUMNS)?;
    let Some(first) = next_sample(&mut table)? else {
        return Err(InputError::new(path, "the trace has no rows"));
    };
    let mut run = Run::start(&course, first, table.line());
    let mut previous = first;
    // The rows after the finish are read too: a file with a fault anywhere is not trusted.
    while let Some(sample) = next_sample(&mut table)? {
        check_time(first, previous, sample).map_err(|cause| table.blame(cause))?;
        let began = GameTime::from_seconds(previous.time - first.time);
        let ended = GameTime::from_seconds(sample.time - first.time);
        run.advance(ended - began, sample.position, table.line());
        previous = sample;
    }
    Ok(run.into_verdict())
}

fn next_sample(table: &mut Table<4>) -> Result<Option<Sample>, InputError> {
    let Some([time, x, y, z]) = table.next_row()? else { return Ok(None) };
    Ok(Some(Sample { time, position: DVec3::new(x, y, z) }))
}

fn check_time(first: Sample, previous: Sample, sample: Sample) -> Result<(), String> {
    let time = sample.time;
    if time < previous.time {
        return Err(format!("time runs backwards, from {} to {time}", previous.time));
    }
    if time == previous.time && sample.position != previous.position {
        return Err(format!(
            "time stands still at {time} while the racer moves; were decimals lost?"
        ));
    }
    if time - first.time > MAX_SECONDS {
        return Err(format!("the trace lasts more than {MAX_SECONDS} seconds"));
    }
    Ok(())
}

/// An attempt that follows a trace, and notes what keeps it from passing its gates.
struct Run<'a> {
    course: &'a Course,
    position: DVec3,
    verdict: Verdict,
}

impl<'a> Run<'a> {
    fn start(course: &'a Course, first: Sample, line: usize) -> Self {
        let mut attempt = Attempt::new(course.clone());
        attempt.arm_late(racer(course, first.position), GameTime::from_seconds(-first.time));
        let elapsed = if first.time < EARLIEST_DATE { first.time } else { 0.0 };
        attempt.step(GameTime::from_seconds(elapsed), racer(course, first.position));

        let verdict = Verdict { attempt, missed: Vec::new(), stuck: None, dropout: None };
        let mut run = Self { course, position: first.position, verdict };
        run.wait_for_next_gate(line);
        run
    }

    fn advance(&mut self, duration: GameTime, to: DVec3, line: usize) {
        if !self.verdict.attempt.phase().is_live() {
            return;
        }
        let from = self.position;
        let max_step = self.course.rules().max_step;
        let began = self.verdict.attempt.motion_time();
        let step = Step {
            from,
            to,
            is_teleport: from.distance_squared(to) > max_step * max_step,
            began: began.seconds(),
            ended: (began + duration).seconds(),
            line,
        };
        self.position = to;
        if step.is_teleport && self.verdict.dropout.is_none() {
            self.verdict.dropout = self.find_dropout(&step);
        }

        let Verdict { attempt, missed, .. } = &mut self.verdict;
        let passed_before = attempt.splits().len();
        let gone_by_before = attempt.gates_gone_by();
        for event in attempt.step(duration, racer(self.course, to)) {
            if let Event::GateMissed { index, .. } = *event
                && missed.len() < MAX_MISSES
            {
                missed.push(index);
            }
        }
        let has_gone_on = self.course.rules().miss_penalty.is_some()
            && attempt.phase().is_live()
            && attempt.gates_gone_by() != gone_by_before;
        if attempt.splits().len() > passed_before || has_gone_on {
            self.wait_for_next_gate(line);
        } else {
            self.keep_nearest_shortfall(&step);
        }
    }

    fn find_dropout(&self, step: &Step) -> Option<Stuck> {
        let attempt = &self.verdict.attempt;
        for gate in attempt.due_gates().iter().copied().chain(gate_to_make_for(attempt)) {
            let shortfall = Shortfall::of_step(&self.course.gates()[gate], step);
            if let Shortfall::Teleport(_) = shortfall {
                return Some(Stuck { gate, shortfall, line: step.line });
            }
        }
        None
    }

    fn wait_for_next_gate(&mut self, line: usize) {
        let attempt = &self.verdict.attempt;
        let Some(gate) = gate_to_make_for(attempt) else {
            self.verdict.stuck = None;
            return;
        };
        let as_it_stands = self.course.gates()[gate].at_time(attempt.motion_time().seconds());
        let distance = as_it_stands.distance_to(self.position);
        let shortfall = Shortfall::NeverReached(distance);
        self.verdict.stuck = Some(Stuck { gate, shortfall, line });
    }

    fn keep_nearest_shortfall(&mut self, step: &Step) {
        let Some(stuck) = &mut self.verdict.stuck else { return };
        let shortfall = Shortfall::of_step(&self.course.gates()[stuck.gate], step);
        if shortfall < stuck.shortfall {
            stuck.shortfall = shortfall;
            stuck.line = step.line;
        }
    }

    fn into_verdict(mut self) -> Verdict {
        // The dropout left the run a lap short, so the gate that it never reached is not to blame.
        if let Some(Stuck { shortfall: Shortfall::NeverReached(_), .. }) = self.verdict.stuck
            && self.verdict.dropout.is_some()
        {
            self.verdict.stuck = self.verdict.dropout;
        }
        self.verdict
    }
}

fn racer(course: &Course, position: DVec3) -> Racer<'_> {
    Racer::from(position).riding(course.rules().mount.mount())
}
