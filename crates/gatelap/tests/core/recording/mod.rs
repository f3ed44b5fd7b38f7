//! Courses made from one run.

mod editing;
mod layouts;
mod mishaps;
mod properties;
mod racers;
mod sites;

use std::f64::consts::TAU;

use gatelap::recording::{Arrival, Draft, Gait, Layout, RoadEdges, Sample, Take, Wishes};
use gatelap::{Attempt, Course, DQuat, DVec3, GameTime, Phase, layout, rotation_facing};

const TICK: f64 = 1.0 / 60.0;
const CAR: DVec3 = DVec3::new(1.8, 1.4, 4.0);

fn flat(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

/// Points of a curve, for `share` from `from` to `to`.
fn curve(from: f64, to: f64, point: impl Fn(f64) -> DVec3) -> Vec<DVec3> {
    let count = ((to - from).abs() * 400.0).ceil();
    (0..=count as usize).map(|step| point(from + (to - from) * step as f64 / count)).collect()
}

/// An oval of 484 m that begins at (100, 0), heading along +Z. `share` counts laps.
fn oval(share: f64) -> DVec3 {
    flat(100.0 * (share * TAU).cos(), 50.0 * (share * TAU).sin())
}

/// Plays a level, and fills a take.
struct Player {
    take: Take,
    sample: Sample,
    speed: f64,
    /// Turns the way that it goes into the way that its model points.
    model_turn: DQuat,
    /// How far the road reaches to the left and to the right, if it can be measured.
    edges: Option<[f64; 2]>,
}

impl Player {
    fn new(size: DVec3, speed: f64, spawn: DVec3) -> Self {
        let mut take = Take::default();
        take.size = size;
        let mut sample = Sample::new(0.0, spawn, DQuat::IDENTITY);
        sample.is_grounded = true;
        Self { take, sample, speed, model_turn: DQuat::IDENTITY, edges: None }
    }

    fn car(spawn: DVec3) -> Self {
        Self::new(CAR, 20.0, spawn)
    }

    fn step_to(&mut self, position: DVec3) {
        let heading = (position - self.sample.position).with_y(0.0).normalize_or_zero();
        if heading != DVec3::ZERO {
            self.sample.rotation = rotation_facing(heading, DVec3::Y) * self.model_turn;
        }
        self.sample.position = position;
        self.sample.seconds += TICK;
        self.take.push(self.sample);
        self.sample.arrival = Arrival::Moved;
        if let Some([left, right]) = self.edges
            && self.take.samples().len().is_multiple_of(6)
        {
            self.take.edges.push(RoadEdges { position, heading, left, right });
        }
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / TICK) as usize {
            self.step_to(self.sample.position);
        }
        self
    }

    /// Goes through the points at its steady speed.
    fn go(&mut self, points: &[DVec3]) -> &mut Self {
        let mut position = self.sample.position;
        let mut left = self.speed * TICK;
        for &point in points {
            while position.distance(point) >= left {
                position = position.move_towards(point, left);
                self.step_to(position);
                left = self.speed * TICK;
            }
            left -= position.distance(point);
            position = point;
        }
        self
    }

    /// Goes through the air to `landing`, rising `height` along `up` on the way.
    fn jump(&mut self, landing: DVec3, up: DVec3, height: f64) -> &mut Self {
        let from = self.sample.position;
        self.sample.is_grounded = false;
        for tick in 1..=45 {
            let share = f64::from(tick) / 45.0;
            self.step_to(from.lerp(landing, share) + up * height * 4.0 * share * (1.0 - share));
        }
        self.sample.is_grounded = true;
        self
    }

    fn fall(&mut self, depth: f64) -> &mut Self {
        self.jump(self.sample.position - DVec3::Y * depth, DVec3::Y, depth / 4.0)
    }

    fn draft(&self) -> Draft {
        self.take.draft(Wishes::default()).unwrap()
    }

    /// Whether its whole take finishes the course, with no help.
    fn finishes(&self, course: &Course) -> bool {
        let mut attempt = Attempt::new(course.clone());
        attempt.arm(self.take.samples()[0].position);
        for sample in self.take.samples() {
            attempt.step(GameTime::tick(60), sample.position);
        }
        attempt.phase() == Phase::Finished
    }
}

/// The draft's course, which has to be free of faults.
fn sound_course(draft: &Draft) -> Course {
    let course = draft.builder("recorded").build().unwrap();
    let mut faults = layout::survey(&course);
    faults.retain(|finding| finding.is_fault());
    assert!(faults.is_empty(), "{faults:?}");
    course
}

fn author_seconds(draft: &Draft) -> f64 {
    let course = sound_course(draft);
    let ghost = draft.author_ghost(&course, "").unwrap();
    assert_eq!(ghost.judge(&course).unwrap().time, ghost.time());
    ghost.time().seconds()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}

fn wish(layout: Option<Layout>, laps: u32) -> Wishes {
    let mut wishes = Wishes::default();
    wishes.layout = layout;
    wishes.laps = laps;
    wishes
}
