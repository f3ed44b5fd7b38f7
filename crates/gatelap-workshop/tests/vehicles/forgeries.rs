//! Ghosts that are recorded anew round honest inputs, so that all their fields agree with each other.

use gatelap::ghost::{Ghost, Labels, Recorder};
use gatelap::{Attempt, GameTime};
use gatelap_lab::{Doubt, TICK, Vehicle};
use gatelap_sim::v1::MoverKind;
use glam::{DQuat, DVec3};
use serde_json::json;

use crate::bench::{Bench, COUNTDOWN, FLYING_START};
use crate::sled::Sled;
use crate::stored::{put_together, take_apart};

/// What a forger makes of an honest run.
#[derive(Clone, Copy)]
struct Forgery {
    /// Seconds that are added to the countdown.
    delay: f64,
    /// Seconds in each step.
    step: f64,
    /// Metres by which each pose after the first step is moved ahead.
    ahead: f64,
}

const HONEST: Forgery = Forgery { delay: 0.0, step: TICK, ahead: 0.0 };

fn forge<V: Vehicle>(bench: &Bench<V>, honest: &Ghost, forgery: Forgery) -> Ghost {
    let vehicle = &bench.vehicle;
    let inputs = vehicle.format().read(honest.attachment().unwrap()).unwrap();
    let mut state = inputs.first;
    let mut attempt = Attempt::new(bench.course.clone());
    let mut recorder = Recorder::default();
    let left = GameTime::from_seconds(forgery.delay) - honest.clock_after(0);
    attempt.arm_late(vehicle.motion(&state).position, left);
    for (tick, &input) in inputs.ticks.iter().enumerate() {
        vehicle.step(&mut state, input, &bench.world);
        let ahead = if tick == 0 { 0.0 } else { forgery.ahead };
        let position = vehicle.motion(&state).position + DVec3::X * ahead;
        attempt.step(GameTime::from_seconds(forgery.step), position);
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
    }
    let ghost = recorder.ghost(&attempt, Labels::default()).unwrap();
    ghost.with_attachment(honest.attachment().cloned())
}

/// The doubt about a forgery whose poses stand, and claim a lower time.
#[track_caller]
fn doubt<V: Vehicle>(vehicle: V, rules: &str, forgery: Forgery) -> Doubt {
    let bench = Bench::new(vehicle, rules);
    let honest = bench.honest_run();
    assert_eq!(bench.doubt(&forge(&bench, &honest, HONEST)), None);
    let forged = forge(&bench, &honest, forgery);
    assert!(forged.judge(&bench.course).unwrap().time < honest.time());
    bench.doubt(&forged).expect("the forgery was accepted")
}

#[test]
fn a_run_cannot_choose_where_its_countdown_ends() {
    let forgery = Forgery { delay: 0.012, ..HONEST };
    assert_eq!(doubt(MoverKind::Runner, "countdown = 1.001", forgery), Doubt::OtherClock(1));
    assert_eq!(doubt(Sled, "countdown = 1.001", forgery), Doubt::OtherClock(1));
}

#[test]
fn a_run_cannot_choose_the_length_of_its_steps() {
    let forgery = Forgery { step: 0.99 * TICK, ..HONEST };
    for rules in [FLYING_START, "countdown = 1.001"] {
        assert_eq!(doubt(MoverKind::Runner, rules, forgery), Doubt::OtherClock(1));
        assert_eq!(doubt(Sled, rules, forgery), Doubt::OtherClock(1));
    }
}

#[test]
fn a_longer_first_step_is_refused_even_if_the_clock_is_right_after_it() {
    const EXTRA_FLICKS: i64 = 1000;
    let bench = Bench::new(Sled, COUNTDOWN);
    let honest = bench.honest_run();
    let mut run = take_apart(&honest);
    let tick = run["ghost"]["durations"][0]["length"].as_i64().unwrap();
    run["ghost"]["origin"] = json!(-tick - EXTRA_FLICKS);
    run["ghost"]["durations"] = json!([
        { "steps": 1, "length": tick + EXTRA_FLICKS },
        { "steps": honest.steps() - 1, "length": tick },
    ]);
    let forged = put_together(&run).unwrap();
    assert_eq!(forged.clock_after(1), honest.clock_after(1));
    assert_eq!(bench.doubt(&forged), Some(Doubt::OtherClock(1)));
}

#[test]
fn a_run_cannot_gain_the_few_millimetres_by_which_a_pose_may_be_off() {
    let forgery = Forgery { ahead: 0.007, ..HONEST };
    assert_eq!(doubt(MoverKind::Runner, COUNTDOWN, forgery).name(), "time_differs");
}
