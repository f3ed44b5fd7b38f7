//! Roads to drive, and timekeepers that drive them. The benchmarks use it too.

use gatelap::ghost::Ghost;
use gatelap::records::Records;
use gatelap::route::lay_gates;
use gatelap::timekeeper::{Notice, Timekeeper};
use gatelap::{Course, CourseBuilder, DVec3, GameTime, GatePlan, Phase, Rules, Shape, standings};

pub const RATE: usize = 60;
pub const TICK: GameTime = GameTime::tick(RATE as u32);

/// A line with a length. A closed one goes round for ever, and an open one runs straight on.
#[derive(Clone, Debug)]
pub struct Road {
    pub points: Vec<DVec3>,
    distances: Vec<f64>,
    pub is_closed: bool,
}

impl Road {
    pub fn new(mut points: Vec<DVec3>, is_closed: bool) -> Self {
        if is_closed {
            points.push(points[0]);
        }
        let mut distances = vec![0.0];
        for pair in points.windows(2) {
            distances.push(distances[distances.len() - 1] + pair[0].distance(pair[1]));
        }
        Self { points, distances, is_closed }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        let distance = if self.is_closed { distance.rem_euclid(self.length()) } else { distance };
        let after = self.distances.partition_point(|&start| start <= distance);
        let after = after.clamp(1, self.points.len() - 1);
        let length = self.distances[after] - self.distances[after - 1];
        let share = (distance - self.distances[after - 1]) / length;
        self.points[after - 1].lerp(self.points[after], share)
    }

    /// The point that many metres to the right of the line.
    pub fn beside(&self, distance: f64, aside: f64) -> DVec3 {
        let along = self.at(distance + 4.0) - self.at(distance - 4.0);
        self.at(distance) + along.cross(DVec3::Y).normalize_or_zero() * aside
    }

    /// A position for each tick from one distance to the other, in the lane that `aside` gives.
    pub fn drive(&self, from: f64, to: f64, speed: f64, aside: impl Fn(f64) -> f64) -> Vec<DVec3> {
        let stride = (speed / RATE as f64).copysign(to - from);
        let distances =
            (0..=((to - from) / stride) as usize).map(|tick| from + stride * tick as f64);
        distances.map(|distance| self.beside(distance, aside(distance))).collect()
    }

    /// A course with line gates laid along the road. It does not know the road.
    pub fn course(&self, gates: usize, width: f64, laps: u32) -> CourseBuilder {
        let laid = lay_gates(&self.points, gates, self.is_closed).unwrap();
        let shape = Shape::Line { width };
        let plans = laid.iter().map(|gate| GatePlan::new(gate.centre, shape).facing(gate.facing));
        let mut rules = Rules::default();
        rules.circuit = self.is_closed;
        rules.laps = laps;
        Course::builder("road").gates(plans).rules(rules)
    }
}

/// A timekeeper that counts its wrong-way alarms.
pub struct Driver {
    pub keeper: Timekeeper<Records>,
    pub alarms: usize,
}

impl Driver {
    /// It is armed at `start`, and has the run as a rival if one is given.
    pub fn new(course: &Course, known_run: Option<&Ghost>, start: DVec3) -> Self {
        let mut keeper = Timekeeper::new(Records::default());
        keeper.set_course(Some(course.clone().into()));
        if let Some(run) = known_run {
            keeper.add_ghost(run.clone()).unwrap();
        }
        keeper.arm(start);
        Self { keeper, alarms: 0 }
    }

    pub fn step(&mut self, position: DVec3) {
        self.keeper.step(TICK, position);
        while let Some(notice) = self.keeper.next_notice() {
            self.alarms += usize::from(notice == Notice::WrongWay(true));
        }
    }

    pub fn follow(&mut self, positions: &[DVec3]) {
        for &position in positions {
            self.step(position);
        }
    }

    pub fn has_finished(&self) -> bool {
        self.keeper.last_run().is_some()
    }

    pub fn is_racing(&self) -> bool {
        self.keeper.phase() == Phase::Racing && !self.has_finished()
    }

    /// Whether it ranks ahead of the other. A tie counts against it.
    pub fn leads(&self, other: &Self) -> bool {
        standings::order(&[other.standing(), self.standing()]) == [1, 0]
    }

    pub fn standing(&self) -> standings::Standing {
        self.keeper.snapshot().unwrap()
    }
}

/// The ghost of a run through those positions, if it finishes.
pub fn ghost_of(course: &Course, positions: &[DVec3]) -> Option<Ghost> {
    let mut driver = Driver::new(course, None, positions[0]);
    for &position in positions {
        driver.step(position);
        if let Some(run) = driver.keeper.last_run() {
            return run.ghost.clone();
        }
    }
    None
}

/// What is seen of a run and of a copy of it that comes later.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duel {
    pub has_finished: bool,
    pub alarms: usize,
    /// The ticks in which both were racing, and those of them in which the run ranked ahead.
    pub ticks: usize,
    pub ticks_ahead: usize,
    /// The most that progress changed in one tick beyond the distance moved, and that it fell.
    pub largest_jump: f64,
    pub largest_fall: f64,
    /// The ticks in which the gap between the two was within a tenth of a second of the truth.
    pub ticks_with_right_gap: usize,
    /// The largest live gap to the known run, either way.
    pub largest_live_gap: f64,
}

/// Drives the positions, and the same again `lag` ticks later. Each racer may know a run.
pub fn duel(course: &Course, known: [Option<&Ghost>; 2], positions: &[DVec3], lag: usize) -> Duel {
    let mut leader = Driver::new(course, known[0], positions[0]);
    let mut copy = Driver::new(course, known[1], positions[0]);
    let mut seen = Duel::default();
    for tick in 1..positions.len() {
        let before = leader.is_racing().then(|| leader.keeper.distance());
        leader.step(positions[tick]);
        if tick > lag {
            copy.step(positions[tick - lag]);
        }
        if leader.has_finished() {
            break;
        }
        if let Some(before) = before {
            let change = leader.keeper.distance() - before;
            let moved = positions[tick].distance(positions[tick - 1]);
            seen.largest_jump = seen.largest_jump.max(change.abs() - moved);
            seen.largest_fall = seen.largest_fall.max(-change);
            let live_gap = leader.keeper.live_gap().unwrap_or_default().seconds();
            seen.largest_live_gap = seen.largest_live_gap.max(live_gap.abs());
        }
        if copy.is_racing() {
            seen.ticks += 1;
            seen.ticks_ahead += usize::from(leader.leads(&copy));
            let gap = standings::gap(&copy.standing(), &leader.standing()).unwrap().seconds();
            seen.ticks_with_right_gap += usize::from((gap - lag as f64 / RATE as f64).abs() < 0.1);
        }
    }
    Duel { has_finished: leader.has_finished(), alarms: leader.alarms, ..seen }
}

/// What is seen of a racer who turns round.
#[derive(Clone, Copy, Debug)]
pub struct Warning {
    /// From the turn to the warning. It is infinite if there is none.
    pub seconds: f64,
    /// The ticks after that without the warning.
    pub lapses: usize,
}

pub fn turn_round(
    course: &Course,
    known: Option<&Ghost>,
    out: &[DVec3],
    back: &[DVec3],
) -> Warning {
    let mut driver = Driver::new(course, known, out[0]);
    driver.follow(out);
    assert!(driver.is_racing(), "the racer has to turn during the race");
    let mut warning = Warning { seconds: f64::INFINITY, lapses: 0 };
    for (tick, &position) in back.iter().enumerate() {
        driver.step(position);
        if driver.keeper.is_wrong_way() {
            warning.seconds = warning.seconds.min(tick as f64 / RATE as f64);
        } else if warning.seconds.is_finite() {
            warning.lapses += 1;
        }
    }
    warning
}
