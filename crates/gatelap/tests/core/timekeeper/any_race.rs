//! Whatever a racer and a game do on whatever course, each run that is stored can be judged again.

use std::f64::consts::TAU;

use gatelap::ghost::Ghost;
use gatelap::timekeeper::Pause;
use gatelap::{Beat, Displacement, Edition, Hinge, Motion, Respawn};
use proptest::prelude::*;

use super::*;

const RADIUS: f64 = 30.0;

#[derive(Clone, Debug)]
enum Act {
    /// Drives that many turns round the track, to that far outside its middle.
    Drive(f64, f64),
    Respawn,
    MoveInAPause(f64),
    Teleport(f64),
}

fn any_act() -> impl Strategy<Value = Act> {
    prop_oneof![
        8 => (0.05..0.6, -2.0..2.0).prop_map(|(turns, aside)| Act::Drive(turns, aside)),
        3 => (-0.2..0.4, -12.0..14.0).prop_map(|(turns, aside)| Act::Drive(turns, aside)),
        1 => Just(Act::Respawn),
        1 => (-0.05..0.05).prop_map(Act::MoveInAPause),
        1 => (-0.3..0.3).prop_map(Act::Teleport),
    ]
}

fn on_track(turns: f64, aside: f64) -> DVec3 {
    DQuat::from_rotation_y(turns * TAU) * x(RADIUS + aside)
}

fn gate(turns: f64, shape: usize, motion: usize) -> GatePlan {
    let shapes =
        [Shape::Ring { radius: 5.0 }, Shape::Sphere { radius: 4.0 }, Shape::Line { width: 9.0 }];
    let beat = Beat { period: 1.7, phase: turns };
    let hinge = Hinge { pivot: DVec3::Y, axis: DVec3::ONE, keeps_facing: false };
    let mut gate = GatePlan::new(on_track(turns, 0.0), shapes[shape]);
    gate.motion = match motion {
        0 => Some(Motion::Free),
        1 => Some(Motion::Slide { reach: at(2.0, 0.0, 1.0), beat }),
        2 => Some(Motion::Swing { hinge, degrees: 30.0, beat }),
        _ => None,
    };
    gate
}

fn any_course() -> impl Strategy<Value = Course> {
    let gates = prop::collection::vec((0..3usize, 0..8usize), 2..9);
    (gates, 1..4u32, any::<[bool; 4]>()).prop_map(
        |(kinds, laps, [circuit, countdown, penalty, order])| {
            let mut gates = Vec::new();
            for (index, &(shape, motion)) in kinds.iter().enumerate() {
                let must_wait = index == 0 && !countdown && motion > 0;
                gates.push(gate(
                    index as f64 / kinds.len() as f64,
                    shape,
                    if must_wait { 3 } else { motion },
                ));
            }
            let rules = rules(|it| {
                it.laps = laps;
                it.circuit = circuit;
                it.countdown = countdown.then_some(ms(110));
                it.miss_penalty = penalty.then_some(ms(3000));
                it.any_order = order && !penalty;
                it.respawn = Respawn::Moving;
                it.respawn_penalty = Some(ms(1000));
            });
            Course::builder("any").gates(gates).rules(rules).build().unwrap()
        },
    )
}

struct Game {
    keeper: Timekeeper<Records>,
    course: Course,
    ticks: u32,
    turns: f64,
    aside: f64,
}

impl Game {
    fn position(&self) -> DVec3 {
        on_track(self.turns, self.aside)
    }

    fn tick(&mut self) {
        self.ticks += 1;
        let wave = (f64::from(self.ticks) / 9.0).sin();
        let moved = Displacement {
            shift: at(1.0, 0.0, 2.0) * wave,
            turn: DQuat::from_rotation_y(wave / 4.0),
        };
        for index in 0..self.course.gates().len() {
            self.keeper.move_gate(index, 0, moved);
        }
        self.keeper.step(TICK, self.position());
        while let Some(notice) = self.keeper.next_notice() {
            self.check(notice);
        }
    }

    fn check(&self, notice: Notice) {
        match notice {
            Notice::Finished(run) => {
                let ghost = Ghost::from_bytes(&run.ghost.as_ref().unwrap().to_bytes()).unwrap();
                let judged = ghost.judge_with_edition(&self.course);
                assert_eq!(judged, Ok((run.finish.clone(), Edition::Current)));
                assert_eq!(run.finish.laps.iter().copied().sum::<RaceTime>(), run.finish.time);
            }
            Notice::BestLap { time, .. } => {
                let ghost = self.keeper.best_lap_ghost().unwrap();
                assert_eq!(ghost.judge_lap(&self.course).unwrap().time, time);
            }
            _ => {}
        }
    }

    fn act(&mut self, act: &Act) {
        match *act {
            Act::Drive(turns, aside) => {
                let steps = (turns.abs() * 90.0).ceil() + 3.0;
                let drift = (aside - self.aside) / steps;
                for _ in 0..steps as u32 {
                    self.turns += turns / steps;
                    self.aside += drift;
                    self.tick();
                }
            }
            Act::Respawn => {
                let Some(pose) = self.keeper.respawn() else { return };
                self.turns = (-pose.position.z).atan2(pose.position.x) / TAU;
                self.aside = pose.position.length() - RADIUS;
            }
            Act::MoveInAPause(turns) => {
                self.keeper.pause(Pause::Game);
                self.turns += turns;
                self.keeper.resume(Pause::Game, Some(self.position()));
            }
            Act::Teleport(turns) => {
                self.keeper.notify_teleport();
                self.turns += turns;
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::properties::seeded(100))]

    #[test]
    fn every_stored_run_and_lap_stands(
        course in any_course(),
        grid in -0.03..0.03,
        restarts_at_start in any::<bool>(),
        acts in prop::collection::vec(any_act(), 10..40),
    ) {
        let mut keeper = Timekeeper::new(Records::default());
        let mut options = Options::default();
        options.restart_at_start = restarts_at_start;
        keeper.set_options(options);
        keeper.set_course(Some(course.clone().into()));
        let mut game = Game { keeper, course, ticks: 0, turns: grid, aside: 0.0 };
        for _ in 0..9 {
            game.tick();
        }
        for act in &acts {
            game.act(act);
        }
    }
}
