//! A game of blocks and one racer, which answers a search as the addon does.

use std::sync::Arc;
use std::time::Duration;

use gatelap::inputs::{Input, Opening, Recorder};
use gatelap::records::Records;
use gatelap::timekeeper::{Sighting, Timekeeper};
use gatelap::{Course, DAffine3, DQuat, DVec3, GameTime, GatePlan, RaceTime, course_file};
use gatelap_drive::{Detail, Ending, Level, Outcome, Reply, Request, Run, Sight, Try};
use gatelap_learn::{Collider, Game, Halt, Launcher, Learned, Learning, Problem, Session, Survey};

const RATE: u32 = 60;
const TICK: f64 = 1.0 / RATE as f64;
/// The names say nothing, and the last action does nothing.
const ACTIONS: [&str; 7] = ["a", "b", "c", "d", "e", "f", "horn"];
const HALF: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Car,
    Walker,
    Plane,
}

/// What a game's own reset key does.
#[derive(Clone, Copy)]
pub enum Reset {
    ToStart,
    /// As when a car is put back on its wheels.
    Lift,
}

#[derive(Clone)]
pub struct Toy {
    pub kind: Kind,
    /// The middle of each, and half of its size.
    pub blocks: Vec<(DVec3, DVec3)>,
    pub course: Course,
    /// The action that makes the game crash.
    pub fatal_action: Option<usize>,
    /// What the horn does, if anything.
    pub reset: Option<Reset>,
    /// Whether the search is told of the blocks.
    pub shows_blocks: bool,
}

pub fn block(from: [f64; 3], to: [f64; 3]) -> (DVec3, DVec3) {
    (DVec3::from(from).midpoint(to.into()), (DVec3::from(to) - DVec3::from(from)).abs() / 2.0)
}

pub fn halt() -> Halt {
    Halt::after(Duration::from_secs(120))
}

impl Toy {
    /// The racer starts at the origin, facing -Z. Each gate is a middle and a facing.
    pub fn new(
        kind: Kind,
        blocks: Vec<(DVec3, DVec3)>,
        radius: f64,
        gates: &[([f64; 3], DVec3)],
    ) -> Self {
        let plans = gates
            .iter()
            .map(|&(centre, facing)| GatePlan::ring(centre.into(), radius).facing(facing));
        let course = Course::builder("toy").gates(plans).build().unwrap();
        Self { kind, blocks, course, fatal_action: None, reset: None, shows_blocks: true }
    }

    pub fn session(&self) -> Session {
        Session::open(Arc::new(self.clone()), &Survey::default(), 1, &halt()).unwrap()
    }

    /// Learns until a run takes that many seconds, and fails the test if none does.
    pub fn learn_until(&self, seconds: f64, mut learning: Learning) -> (Session, Learned) {
        let mut session = self.session();
        learning.enough = Some(RaceTime::from_seconds(seconds));
        let learned = session.learn(&learning, &halt(), &mut |_| {}).unwrap();
        let time = learned.run.as_ref().map(|run| run.time().seconds());
        assert!(time.is_some_and(|time| time <= seconds), "{time:?} {:?}", learned.furthest);
        (session, learned)
    }

    fn level(&self) -> Level {
        let collider = |&(middle, half): &(DVec3, DVec3)| {
            Collider::cuboid(DAffine3::from_translation(middle), half)
        };
        Level {
            scene: "res://toy.tscn".to_owned(),
            trial: 0,
            trial_path: "Trial".to_owned(),
            course: course_file::write(&self.course),
            to_world: DAffine3::IDENTITY,
            category: String::new(),
            author_ghost: Vec::new(),
            opening: Opening {
                actions: ACTIONS.map(String::from).to_vec(),
                tick_rate: RATE,
                ..Opening::default()
            },
            records_inputs: true,
            is_flat: false,
            nose: DVec3::NEG_Z,
            size: DVec3::splat(2.0 * HALF),
            colliders: self.blocks.iter().filter(|_| self.shows_blocks).map(collider).collect(),
        }
    }

    fn is_solid(&self, point: DVec3) -> bool {
        self.blocks
            .iter()
            .any(|&(middle, half)| (point - middle).abs().cmplt(half + HALF - 1e-9).all())
    }

    fn play(&self, task: Try) -> Result<Outcome, Problem> {
        let mut keeper = Timekeeper::new(Records::default());
        keeper.set_course(Some(self.course.clone().into()));
        keeper.set_input_recorder(Some(Recorder::new(task.opening.clone())));
        let wants_ghost = task.detail == Detail::Ghost;
        let (mut run, mut racer) = (Run::new(task), Racer::default());
        let ending = loop {
            let recorder = keeper.inputs_mut().unwrap();
            for input in run.inputs() {
                recorder.record(input);
                if let Input::Action(action, state) = input {
                    racer.held[usize::from(action)] = state.strength.into();
                }
            }
            if self.fatal_action.is_some_and(|action| racer.held[action] > 0.0) {
                return Err(Problem::Crashed("it was told to".to_owned()));
            }
            let is_alive = racer.step(self);
            recorder.end_tick(Some(racer.position));
            let mut sighting = Sighting::from(racer.position);
            sighting.rotation = racer.rotation();
            keeper.step(GameTime::tick(RATE), sighting);
            let (position, rotation, attempt) =
                (racer.position, racer.rotation(), keeper.attempt().unwrap());
            let sight = Sight {
                position,
                rotation,
                camera_yaw: 0.0,
                is_on_floor: None,
                attempt,
                to_world: DAffine3::IDENTITY,
            };
            match run.observe(Some(&sight)) {
                _ if keeper.last_run().is_some() => break Ending::Finished,
                _ if !is_alive => break Ending::LeftLevel,
                Some(ending) => break ending,
                None => {}
            }
        };
        let mut outcome = run.into_outcome(ending, keeper.inputs_mut().unwrap().tape().unwrap());
        if let Some(finished) = keeper.last_run() {
            outcome.millis = Some(finished.finish.time.millis());
            outcome.ghost = finished
                .ghost
                .iter()
                .filter(|_| wants_ghost)
                .flat_map(|it| it.to_bytes())
                .collect();
        }
        Ok(outcome)
    }
}

impl Launcher for Toy {
    fn launch(&self, _: u32, _: &Halt) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(self.clone()))
    }
}

impl Game for Toy {
    fn ask(&mut self, request: &Request, _: &Halt) -> Result<Reply, Problem> {
        Ok(match request {
            Request::Survey(_) => Reply::Level(Box::new(self.level())),
            Request::Try(task) => Reply::Outcome(Box::new(self.play(*task.clone())?)),
        })
    }
}

#[derive(Default)]
struct Racer {
    held: [f64; ACTIONS.len()],
    position: DVec3,
    velocity: DVec3,
    speed: f64,
    yaw: f64,
    pitch: f64,
    was_honking: bool,
}

impl Racer {
    fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(self.pitch)
    }

    /// Returns whether the level goes on.
    fn step(&mut self, toy: &Toy) -> bool {
        let [a, b, c, d, e, f, horn] = self.held;
        let was_honking = std::mem::replace(&mut self.was_honking, horn > 0.0);
        match toy.reset.filter(|_| self.was_honking && !was_honking) {
            Some(Reset::ToStart) => self.position = DVec3::ZERO,
            Some(Reset::Lift) => self.position.y += 0.6,
            None => {}
        }
        let is_on_floor = toy.is_solid(self.position - DVec3::Y * 0.01);
        let falling = self.velocity.y - 20.0 * TICK;
        match toy.kind {
            Kind::Car => {
                self.speed += (12.0 * d - 6.0 * a + 6.0 * f * d - self.speed) * 1.5 * TICK;
                self.yaw += (c - b) * 2.2 * (self.speed / 4.0).clamp(-1.0, 1.0) * TICK;
                self.velocity = (self.rotation() * DVec3::NEG_Z * self.speed).with_y(falling);
            }
            Kind::Walker => {
                let wish = DVec3::new(b - d, 0.0, a - c).clamp_length_max(1.0) * 5.0;
                let rise = if e > 0.0 && is_on_floor { 8.0 } else { falling };
                self.velocity = self.velocity.lerp(wish, 12.0 * TICK).with_y(rise);
            }
            Kind::Plane => {
                self.yaw += (a - d) * 1.1 * TICK;
                self.pitch = (self.pitch + (e - b) * TICK).clamp(-1.0, 1.0);
                self.velocity = self.rotation() * DVec3::NEG_Z * 25.0;
            }
        }
        let mut has_hit = false;
        for (index, axis) in DVec3::AXES.into_iter().enumerate() {
            let step = axis * self.velocity * TICK;
            let free = (0..=8)
                .rev()
                .map(|part| step * f64::from(part) / 8.0)
                .find(|it| !toy.is_solid(self.position + it));
            self.position += free.unwrap_or_default();
            if free != Some(step) {
                self.velocity[index] = 0.0;
                self.speed *= if index == 1 { 1.0 } else { 0.8 };
                has_hit = true;
            }
        }
        if toy.kind == Kind::Plane { !has_hit } else { self.position.y > -6.0 }
    }
}

const FLOOR: ([f64; 3], [f64; 3]) = ([-40.0, -1.5, -70.0], [40.0, -0.5, 20.0]);

/// A wall stands across the straight way, and its nearer end is on the left.
pub fn car_among_walls() -> Toy {
    let blocks = vec![block(FLOOR.0, FLOOR.1), block([-14.0, -1.0, -24.0], [40.0, 2.0, -25.0])];
    Toy::new(
        Kind::Car,
        blocks,
        4.0,
        &[([0.0, 0.0, -4.0], DVec3::NEG_Z), ([0.0, 0.0, -45.0], DVec3::NEG_Z)],
    )
}

/// Four islands that go round a corner, and up.
pub fn islands() -> Toy {
    let blocks = vec![
        block([-2.0, -1.5, 2.0], [2.0, -0.5, -5.0]),
        block([-2.0, -1.5, -7.5], [2.0, 0.3, -11.0]),
        block([4.3, -1.5, -8.0], [7.0, 1.1, -11.0]),
        block([9.5, -1.5, -7.0], [16.0, 0.5, -12.0]),
    ];
    Toy::new(
        Kind::Walker,
        blocks,
        2.0,
        &[([0.0, 0.0, -1.5], DVec3::NEG_Z), ([14.0, 1.5, -9.5], DVec3::X)],
    )
}

/// A tower stands between the second ring and the third, which is higher.
pub fn plane_and_tower() -> Toy {
    let blocks = vec![
        block([-200.0, -31.0, 50.0], [200.0, -30.0, -400.0]),
        block([-15.0, -30.0, -150.0], [25.0, 120.0, -165.0]),
    ];
    let gates = [[0.0, 0.0, -15.0], [10.0, 8.0, -90.0], [0.0, 25.0, -240.0]]
        .map(|centre| (centre, DVec3::NEG_Z));
    Toy::new(Kind::Plane, blocks, 6.0, &gates)
}
