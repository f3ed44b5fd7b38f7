use std::f64::consts::TAU;

use gatelap::ghost::Ghost;
use gatelap::setup::Overrides;
use gatelap::timekeeper::{AddGhostError, Pause};
use gatelap::{Beat, Motion};

use super::*;

/// A round track of radius 50 m.
fn on_track(turns: f64) -> DVec3 {
    DQuat::from_rotation_y(turns * TAU) * x(50.0)
}

fn gates() -> Vec<GatePlan> {
    (0..4).map(|gate| GatePlan::ring(on_track(f64::from(gate) / 4.0), 5.0)).collect()
}

fn circuit(laps: u32) -> CourseBuilder {
    Course::builder("round").gates(gates()).rules(rules(|it| {
        it.circuit = true;
        it.laps = laps;
    }))
}

struct Lapper {
    trial: Trial,
    turns: f64,
}

impl Lapper {
    fn new(course: CourseBuilder) -> Self {
        let mut lapper = Self { trial: Trial::new(course), turns: -0.0123 };
        lapper.trial.keeper.arm(on_track(lapper.turns));
        lapper
    }

    /// Goes on at that many seconds a lap, until it has made that many turns in all.
    fn go(&mut self, to: f64, lap_seconds: f64) {
        while self.turns < to {
            self.turns += 1.0 / 60.0 / lap_seconds;
            self.trial.keeper.step(TICK, on_track(self.turns));
        }
    }

    fn go_until_finished(&mut self) {
        while self.trial.keeper.phase() != Phase::Finished {
            self.go(self.turns + 1e-9, 10.0);
        }
    }

    fn heard(&mut self, beginning: &str) -> Vec<String> {
        self.trial.heard().into_iter().filter(|word| word.starts_with(beginning)).collect()
    }
}

#[test]
fn every_lap_is_timed_and_has_a_ghost() {
    let mut lapper = Lapper::new(circuit(1));
    lapper.go(4.01, 10.007);
    assert_eq!(lapper.heard("finished"), ["finished 10.007"; 4]);
    let keeper = &lapper.trial.keeper;
    let run = keeper.last_run().unwrap();
    assert_eq!(
        run.ghost.as_ref().unwrap().judge(keeper.course().unwrap()).as_ref(),
        Ok(&run.finish)
    );
    assert!(keeper.attempt().unwrap().follows_a_finish());
}

#[test]
fn races_of_several_laps_follow_one_another_too() {
    let mut lapper = Lapper::new(circuit(2));
    lapper.go(4.01, 10.0);
    assert_eq!(lapper.heard("finished"), ["finished 20.000"; 2]);
}

#[test]
fn the_game_sees_the_finish_before_the_next_lap_begins() {
    let mut lapper = Lapper::new(circuit(1));
    lapper.go_until_finished();
    assert_eq!(lapper.trial.heard().last().unwrap(), "finished 10.000");
    lapper.go(lapper.turns + 1e-9, 10.0);
    assert_eq!(lapper.trial.heard(), ["armed", "started", "gate 0"]);
}

#[test]
fn hot_laps_can_be_switched_off_and_need_auto_arm() {
    let finishes = |change: fn(&mut Options)| {
        let mut lapper = Lapper::new(circuit(1));
        lapper.trial.change_options(change);
        lapper.go(4.01, 10.0);
        lapper.heard("finished").len()
    };
    assert_eq!(finishes(|options| options.hot_laps = false), 2);
    assert_eq!(finishes(|options| options.auto_arm = false), 1);
}

#[test]
fn a_pause_at_the_finish_loses_no_lap() {
    let mut lapper = Lapper::new(circuit(1));
    lapper.go_until_finished();
    lapper.trial.keeper.pause(Pause::Game);
    lapper.trial.keeper.step(TICK, on_track(lapper.turns));
    lapper.trial.keeper.resume(Pause::Game, Some(on_track(lapper.turns)));
    lapper.go(2.01, 10.0);
    assert_eq!(lapper.heard("finished"), ["finished 10.000"; 2]);
}

#[test]
fn a_racer_who_is_put_back_after_a_finish_is_timed_from_the_line() {
    for rolls_on in [0.0, 0.1, 0.3] {
        let mut lapper = Lapper::new(circuit(1));
        lapper.go_until_finished();
        lapper.go(lapper.turns + rolls_on, 10.0);
        lapper.turns = -0.02;
        lapper.go(1.01, 8.0);
        assert_eq!(lapper.heard("finished"), ["finished 10.000", "finished 8.000"], "{rolls_on}");
    }
}

#[test]
fn a_racer_who_is_moved_at_the_finish_begins_no_lap() {
    for (turns, is_declared) in [(-0.01, false), (0.01, true)] {
        let mut lapper = Lapper::new(circuit(1));
        lapper.go_until_finished();
        if is_declared {
            lapper.trial.keeper.notify_teleport();
        }
        lapper.trial.keeper.step(TICK, on_track(turns));
        assert_eq!(lapper.trial.keeper.phase(), Phase::Armed);
    }
}

#[test]
fn a_racer_who_is_put_back_on_the_grid_is_ranked_in_a_new_race() {
    for (stops_at, is_cancelled) in [(1.0, false), (1.3, false), (0.5, true), (0.97, true)] {
        let mut lapper = Lapper::new(circuit(1));
        lapper.go(stops_at, 10.0);
        if is_cancelled {
            lapper.trial.keeper.cancel("reset");
        }
        lapper.turns = -0.1;
        lapper.go(-0.05, 10.0);
        assert_ne!(lapper.trial.keeper.standing().unwrap().phase(), Phase::Armed);
        lapper.go(0.1, 10.0);
        assert_eq!(lapper.trial.keeper.standing().unwrap().phase(), Phase::Racing, "{stops_at}");
    }
}

#[test]
fn rolling_on_after_a_finish_is_not_entered_as_an_attempt() {
    let mut lapper = Lapper::new(circuit(1));
    lapper.go(1.1, 10.0);
    lapper.trial.keeper.begin_restart();
    assert_eq!(lapper.trial.outcomes(), ["finished"]);
}

#[test]
fn crossing_the_start_again_can_restart_the_clock() {
    for (restarts, time) in [(false, 5000), (true, 2000)] {
        let mut trial = Trial::short();
        trial.change_options(|options| options.restart_at_start = restarts);
        trial.start_and_go(12.0, 10.0);
        trial.go(-3.0, 10.0);
        trial.go(21.0, 10.0);
        let run = trial.keeper.last_run().unwrap();
        assert_eq!(run.finish.time, ms(time));
        assert!(run.ghost.as_ref().unwrap().judge(trial.keeper.course().unwrap()).is_ok());
        assert_eq!(trial.outcomes().contains(&"restarted".to_owned()), restarts);
    }
}

#[test]
fn a_lap_with_a_missed_gate_restarts_at_the_line_and_a_whole_one_does_not() {
    let mut lapper = Lapper::new(circuit(2));
    lapper.trial.change_options(|options| options.restart_at_start = true);
    lapper.go(0.4, 10.0);
    lapper.turns = 0.9;
    lapper.go(3.01, 10.0);
    assert_eq!(lapper.trial.outcomes(), ["restarted", "finished"]);
    assert_eq!(lapper.trial.keeper.board().best_time(), Some(ms(20_000)));
}

#[track_caller]
fn assert_best_lap(keeper: &Timekeeper<Records>, time: RaceTime, lap: usize) -> Ghost {
    let ghost = keeper.best_lap_ghost().unwrap();
    assert_eq!((keeper.best_lap_time(), ghost.time(), ghost.lap()), (Some(time), time, Some(lap)));
    let course = keeper.course().unwrap();
    assert_eq!(ghost.judge_lap(course).unwrap().time, time);
    assert_eq!(ghost.judge(course).unwrap_err().name(), "other_course");
    ghost
}

#[test]
fn the_best_lap_is_stored_with_a_ghost_that_runs_from_line_to_line() {
    let mut lapper = Lapper::new(circuit(3));
    lapper.go(0.99, 10.0004);
    lapper.go(1.99, 8.0004);
    lapper.go(3.01, 9.0);
    assert_eq!(lapper.heard("BestLap").len(), 2);
    let keeper = &lapper.trial.keeper;
    let run = keeper.last_run().unwrap();
    assert!(run.is_best_lap);
    let ghost = assert_best_lap(keeper, run.finish.laps[1], 1);
    assert!(ghost.pose_at(0.0).position.distance(on_track(0.0)) < 0.03);
    assert!(ghost.pose_at(4.0002).position.distance(on_track(0.5)) < 0.03);

    lapper.go(6.01, 9.0);
    assert!(!lapper.trial.keeper.last_run().unwrap().is_best_lap);
}

#[test]
fn a_lap_of_an_abandoned_race_counts_and_one_of_practice_does_not() {
    let mut lapper = Lapper::new(circuit(5));
    lapper.go(1.1, 10.0);
    lapper.trial.keeper.respawn();
    lapper.go(3.1, 5.0);
    lapper.trial.keeper.cancel("gave_up");
    assert_best_lap(&lapper.trial.keeper, ms(10_000), 0);
}

#[test]
fn the_ghost_of_a_later_lap_meets_moving_gates_where_they_then_were() {
    let mut gates = gates();
    for gate in [0, 2] {
        let beat = Beat { period: 2.3, phase: 0.2 };
        gates[gate].motion = Some(Motion::Slide { reach: at(0.0, 0.0, 2.0), beat });
    }
    let rules = rules(|it| {
        it.laps = 3;
        it.countdown = Some(ms(500));
    });
    let mut lapper = Lapper::new(Course::builder("round").gates(gates).rules(rules));
    for _ in 0..31 {
        lapper.trial.keeper.step(TICK, on_track(lapper.turns));
    }
    lapper.go(1.1, 10.0);
    let first = lapper.trial.keeper.attempt().unwrap().lap_times()[0];
    assert_best_lap(&lapper.trial.keeper, first, 0);
    lapper.go(1.9, 10.0);
    lapper.go(3.1, 7.0);
    let third = lapper.trial.keeper.last_run().unwrap().finish.laps[2];
    assert_best_lap(&lapper.trial.keeper, third, 2);
}

#[test]
fn the_grid_of_a_reversed_circuit_is_mirrored_for_every_racer() {
    let mut overrides = Overrides::default();
    overrides.reverse = true;
    overrides.rules.circuit = true;
    overrides.rules.countdown = Some(ms(1000));
    let setup = overrides.apply_to_gates("round", gates()).unwrap();
    for (setup, turns) in [
        (setup.clone(), 0.01),
        (setup.clone(), 0.0),
        (setup.clone(), -0.001),
        (setup.for_another_racer(), 0.06),
    ] {
        let mut keeper = Timekeeper::new(Records::default());
        keeper.set_course(Some(setup));
        keeper.arm(on_track(-turns));
        let start = keeper.start_pose().unwrap();
        assert!(start.position.abs_diff_eq(on_track(turns), 1e-9), "{start:?}");
        assert!((start.rotation * DVec3::X).abs_diff_eq(DVec3::NEG_X, 1e-9));
    }
}

#[test]
fn a_lap_that_the_races_clock_rounds_up_keeps_its_ghost() {
    let mut lapper = Lapper::new(circuit(3));
    lapper.trial.keeper.step(TICK, on_track(1e-9));
    for ticks in [104, 101] {
        for tick in 1..=ticks {
            lapper.trial.keeper.step(TICK, on_track(f64::from(tick) / f64::from(ticks) + 1e-9));
        }
    }
    // Alone, its 101 ticks would round to 1.683 s.
    let ghost = assert_best_lap(&lapper.trial.keeper, ms(1684), 1);
    assert_eq!(lapper.trial.keeper.add_ghost(ghost.clone()), Err(AddGhostError::OneLap));
    assert_eq!(Trial::new(circuit(1)).keeper.add_ghost(ghost), Ok(()));
}
