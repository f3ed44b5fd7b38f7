//! Courses along the X axis, and a racer to drive them.

use gatelap::ghost::{Ghost, Labels, Recorder};
pub use gatelap::{
    Attempt, Course, CourseBuilder, DQuat, DVec3, EndReason, Event, GameTime, GatePlan, Medal,
    Medals, MountRule, Phase, RaceTime, Racer, Rules, Shape, StartLine,
};

pub fn at(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub fn x(x: f64) -> DVec3 {
    at(x, 0.0, 0.0)
}

pub fn ms(millis: i64) -> RaceTime {
    RaceTime::from_millis(millis)
}

pub fn times(millis: &[i64]) -> Vec<RaceTime> {
    millis.iter().copied().map(ms).collect()
}

pub fn ring(along: f64) -> GatePlan {
    GatePlan::ring(x(along), 5.0).facing(DVec3::X)
}

pub fn sphere(centre: DVec3, radius: f64) -> GatePlan {
    GatePlan::new(centre, Shape::Sphere { radius })
}

pub fn rules(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    change(&mut rules);
    rules
}

pub fn medals(gold: i64, silver: i64) -> Medals {
    Medals::default().with(Medal::Gold, ms(gold)).with(Medal::Silver, ms(silver))
}

pub fn rings(places: &[f64]) -> CourseBuilder {
    Course::builder("test").gates(places.iter().copied().map(ring))
}

/// Corners of a 40 m square, with the first gate at the origin, facing +X.
pub fn square(laps: u32) -> CourseBuilder {
    let corners = CORNERS[..3].iter().map(|&corner| GatePlan::ring(corner, 5.0));
    Course::builder("square").gate(ring(0.0)).gates(corners).rules(rules(|it| it.laps = laps))
}

pub const CORNERS: [DVec3; 5] = [
    DVec3::new(20.0, 0.0, 0.0),
    DVec3::new(20.0, 0.0, 40.0),
    DVec3::new(-20.0, 0.0, 40.0),
    DVec3::new(-20.0, 0.0, 0.0),
    DVec3::new(1.0, 0.0, 0.0),
];

pub struct Run {
    pub attempt: Attempt,
    pub events: Vec<Event>,
    pub recorder: Recorder,
}

impl Run {
    pub fn new<'a>(course: CourseBuilder, from: impl Into<Racer<'a>>) -> Self {
        let mut attempt = Attempt::new(course.build().unwrap());
        let events = attempt.arm(from).to_vec();
        Self { attempt, events, recorder: Recorder::default() }
    }

    pub fn step<'a>(&mut self, seconds: f64, to: impl Into<Racer<'a>>) -> &mut Self {
        self.events.extend(self.attempt.step(GameTime::from_seconds(seconds), to));
        self.recorder.record(&self.attempt, DQuat::IDENTITY, &[]);
        self
    }

    /// Goes straight to `to` at `speed`, in steps of about a sixtieth of a second.
    pub fn drive(&mut self, to: DVec3, speed: f64) -> &mut Self {
        let from = self.attempt.position();
        let seconds = from.distance(to) / speed;
        let steps = (seconds * 60.0).round().max(1.0);
        for step in 1..=steps as u32 {
            self.step(seconds / steps, from.lerp(to, f64::from(step) / steps));
        }
        self
    }

    pub fn tour(&mut self, points: &[DVec3]) -> &mut Self {
        points.iter().fold(self, |run, &point| run.drive(point, 10.0))
    }

    pub fn splits(&self) -> Vec<i64> {
        self.attempt.splits().iter().map(|split| split.millis()).collect()
    }

    pub fn pick<T>(&self, choose: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.events.iter().copied().filter_map(choose).collect()
    }

    pub fn passed(&self) -> Vec<usize> {
        self.pick(
            |event| if let Event::GatePassed { index, .. } = event { Some(index) } else { None },
        )
    }

    pub fn missed(&self) -> Vec<usize> {
        self.pick(
            |event| if let Event::GateMissed { index, .. } = event { Some(index) } else { None },
        )
    }

    pub fn phase(&self) -> Phase {
        self.attempt.phase()
    }

    pub fn ghost(&self) -> Ghost {
        self.recorder.ghost(&self.attempt, Labels::new("Lía", "kart")).unwrap()
    }
}

/// Three rings over 100 m, taken at a steady speed.
pub fn sprint(speed: f64) -> Run {
    sprint_on(rings(&[0.0, 50.0, 100.0]).medals(medals(8_000, 12_000)), speed)
}

pub fn sprint_on(course: CourseBuilder, speed: f64) -> Run {
    let mut run = Run::new(course, x(-1.03));
    run.drive(x(105.0), speed);
    run
}
