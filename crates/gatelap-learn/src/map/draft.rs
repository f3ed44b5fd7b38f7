//! A line that is not a plan yet.

use gatelap_drive::{Controls, Habit, Knot, Leap, Line, MAX_BUTTONS, Plan, Tuning};
use glam::DVec3;

use super::Stop;

/// A jump may go on along the line for this many seconds beyond its planned landing.
const INLAND_SECONDS: f64 = 0.3;

/// A point that a search has found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub position: DVec3,
    pub passed: usize,
    /// It is reached through the air, with this one of the racer's jumps or off a ramp.
    pub flight: Option<Option<usize>>,
    /// That flight goes out to this X, up, and back.
    pub round: Option<f64>,
    /// It has to be a knot, as on either side of a gate.
    pub is_kept: bool,
}

impl Waypoint {
    pub fn at(position: DVec3, passed: usize) -> Self {
        Self { position, passed, flight: None, round: None, is_kept: false }
    }
}

/// A stretch between two knots that is crossed in the air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub from: usize,
    pub to: usize,
    pub jump: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub points: Vec<DVec3>,
    /// How many gates have been passed at each point.
    pub passed: Vec<usize>,
    pub flights: Vec<Flight>,
    pub stops: Vec<Stop>,
}

impl Draft {
    /// Evenly spaced points along some waypoints.
    pub(super) fn through(waypoints: &[Waypoint], stops: Vec<Stop>, spacing: f64) -> Self {
        let first = waypoints[0];
        let mut draft = Self {
            points: vec![first.position],
            passed: vec![first.passed],
            flights: Vec::new(),
            stops,
        };
        let mut from = 0;
        for (index, point) in waypoints.iter().enumerate().skip(1) {
            let is_take_off = waypoints.get(index + 1).is_none_or(|next| next.flight.is_some());
            if !point.is_kept && point.flight.is_none() && !is_take_off {
                continue;
            }
            let before = draft.points.len() - 1;
            let line = Line::new(waypoints[from..=index].iter().map(|it| it.position).collect());
            match point.round {
                Some(x) => {
                    let (low, high) =
                        (waypoints[from].position.with_x(x), point.position.with_x(x));
                    draft.follow(
                        &Line::new(vec![waypoints[from].position, low]),
                        spacing,
                        waypoints[from].passed,
                    );
                    draft.follow(&Line::new(vec![low, high]), spacing, waypoints[from].passed);
                    draft.follow(&Line::new(vec![high, point.position]), spacing, point.passed);
                }
                None => draft.follow(&line, spacing, point.passed),
            }
            if let Some(jump) = point.flight {
                draft.flights.push(Flight { from: before, to: draft.points.len() - 1, jump });
            }
            from = index;
        }
        draft
    }

    /// Goes on along a line that begins at its own end. That many gates are passed at its last point.
    pub fn follow(&mut self, line: &Line, spacing: f64, passed: usize) {
        let before = self.passed[self.passed.len() - 1];
        let count = (line.length() / spacing).round().max(f64::from(line.length() > 0.0));
        for step in 1..=count as u32 {
            self.points.push(line.point_at(line.place_at(line.length() * f64::from(step) / count)));
            self.passed.push(before);
        }
        let last = self.passed.len() - 1;
        self.passed[last] = passed;
    }

    /// Goes straight on for that many metres.
    pub fn run_out(&mut self, metres: f64, spacing: f64) {
        let last = self.points.len() - 1;
        let direction =
            (self.points[last] - self.points[last.saturating_sub(2)]).normalize_or(DVec3::X);
        let line = Line::new(vec![self.points[last], self.points[last] + direction * metres]);
        self.follow(&line, spacing, self.passed[last]);
    }

    /// The line of a plan, which keeps its jumps where they are.
    pub fn of_plan(plan: &Plan, stops: Vec<Stop>) -> Self {
        let flight = |leap: &Leap| Flight {
            from: leap.from as usize,
            to: leap.to.ceil() as usize,
            jump: None,
        };
        Self {
            points: plan.knots.iter().map(|knot| knot.position).collect(),
            passed: plan.knots.iter().map(|knot| knot.passed as usize).collect(),
            flights: plan.leaps.iter().map(flight).collect(),
            stops,
        }
    }

    pub fn knots(&self, controls: &Controls, tuning: Tuning) -> Vec<Knot> {
        let mut habits = [Habit::Leave; MAX_BUTTONS];
        if let Some(button) = controls.buttons.iter().position(|&it| Some(it) == controls.sprint) {
            habits[button] = Habit::Hold;
        }
        self.points
            .iter()
            .zip(&self.passed)
            .map(|(&point, &passed)| Knot {
                position: point,
                pace: 1.0,
                passed: passed as u32,
                habits,
                tuning,
            })
            .collect()
    }

    pub fn to_plan(&self, controls: &Controls, tuning: Tuning, fall_depth: f64) -> Plan {
        let line = Line::new(self.points.clone());
        let leap_of = |flight: &Flight| {
            let jump = &controls.jumps[flight.jump?];
            let from = flight.from as f64;
            let to = line.moved(flight.to as f64, INLAND_SECONDS * controls.speed);
            Some(Leap { from, to, hold: jump.hold, again: jump.again })
        };
        let mut leaps: Vec<Leap> = self.flights.iter().filter_map(leap_of).collect();
        for hop in self.hops(controls, &line) {
            if leaps.iter().all(|leap| leap.to < hop.from || leap.from > hop.to) {
                leaps.push(hop);
            }
        }
        leaps.sort_by(|a, b| a.from.total_cmp(&b.from));
        for index in 1..leaps.len() {
            leaps[index - 1].to = leaps[index - 1].to.min(leaps[index].from);
        }
        Plan {
            knots: self.knots(controls, tuning),
            leaps,
            waits: Vec::new(),
            head_start: 0.0,
            fall_depth,
        }
    }

    /// The jumps that reach the gates which are too high to walk through.
    fn hops(&self, controls: &Controls, line: &Line) -> Vec<Leap> {
        let hop = |(pass, stop): (usize, &Stop)| {
            let gate = self.passed.iter().position(|&passed| passed > pass)? as f64;
            let jump =
                controls.jumps.iter().find(|jump| jump.heights.iter().any(|&it| it > stop.rise))?;
            let top = jump.heights.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?.0;
            let stride = controls.speed * controls.tick;
            let from = line.moved(gate, -stride * top as f64);
            let to = line.moved(from, stride * jump.heights.len() as f64);
            Some(Leap { from, to, hold: jump.hold, again: jump.again })
        };
        self.stops.iter().enumerate().filter(|(_, stop)| stop.rise > 0.0).filter_map(hop).collect()
    }
}
