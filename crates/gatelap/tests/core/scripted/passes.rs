//! Gates that the game passes, and why a run is practice.

use gatelap::records::Records;
use gatelap::timekeeper::{Notice, Timekeeper};
use gatelap::{PracticeReason, Respawn};

use super::{judged_ghost, pass};
use crate::track::*;

#[test]
fn a_due_gate_is_passed_at_the_latest_step_and_the_run_says_so() {
    let mut run = Run::new(rings(&[0.0, 20.0, 40.0]), x(-1.0));
    run.drive(x(5.0), 10.0);
    assert!(!pass(&mut run, 0) && !pass(&mut run, 2) && !pass(&mut run, 99));
    assert!(!run.attempt.pass_gate(1, 1));
    assert!(!run.attempt.is_scripted());
    assert!(pass(&mut run, 1));
    run.drive(x(41.0), 10.0);

    let finish = run.attempt.finish().unwrap();
    assert_eq!(finish.splits, times(&[0, 500, 4000]));
    assert!(finish.is_scripted && finish.counts && finish.scripted_passes == 1);
    assert!(judged_ghost(&run).is_scripted());
    assert!(!sprint(10.0).ghost().is_scripted());
}

#[test]
fn the_game_can_start_and_finish_a_run_of_a_racer_that_never_moves() {
    let mut run = Run::new(rings(&[0.0, 20.0]), x(-9.0));
    run.step(3.0, x(-9.0));
    assert!(pass(&mut run, 0));
    run.step(1.25, x(-9.0));
    assert!(pass(&mut run, 1));
    assert_eq!(judged_ghost(&run).time(), ms(1250));
    assert!(!pass(&mut run, 0));
}

#[test]
fn nothing_is_passed_during_a_countdown() {
    let course = rings(&[0.0, 20.0]).rules(rules(|it| it.countdown = Some(ms(1000))));
    let mut run = Run::new(course, x(-2.0));
    assert!(!pass(run.step(0.5, x(-2.0)), 0));
    assert!(pass(run.step(1.0, x(-2.0)), 0));
    run.drive(x(21.0), 10.0);
    assert_eq!(judged_ghost(&run).splits(), times(&[500, 2700]));
}

#[test]
fn a_gate_of_the_game_is_never_missed_or_skipped() {
    let gates = [ring(0.0), GatePlan::scripted(x(20.0), 2.0), ring(40.0), ring(60.0), ring(80.0)];
    let course = Course::builder("boss").gates(gates);
    let mut run = Run::new(course.rules(rules(|it| it.miss_penalty = Some(ms(1000)))), x(-1.0));
    run.drive(x(90.0), 10.0);
    assert_eq!(run.attempt.due_gates(), [1]);
    assert!(!run.events.iter().any(|event| matches!(event, Event::GateMissed { .. })));
}

#[test]
fn a_pass_between_a_respawn_and_its_step_is_judged_again() {
    let respawns = rules(|it| {
        it.respawn = Respawn::Standing;
        it.respawn_penalty = Some(ms(2000));
    });
    let mut run = Run::new(rings(&[0.0, 20.0, 40.0]).rules(respawns), x(-1.0));
    run.drive(x(10.0), 10.0).attempt.respawn();
    pass(&mut run, 1);
    run.step(0.1, x(0.0)).drive(x(41.0), 10.0);
    assert_eq!(judged_ghost(&run).splits(), times(&[0, 3000, 7100]));
}

#[test]
fn a_line_that_the_game_passes_begins_the_next_hot_lap() {
    let gates = [GatePlan::scripted(x(0.0), 2.0), GatePlan::scripted(x(20.0), 2.0)];
    let course = Course::builder("laps").gates(gates).rules(rules(|it| it.circuit = true));
    let mut keeper = Timekeeper::new(Records::default());
    keeper.set_course(Some(course.build().unwrap().into()));
    keeper.arm(x(0.0));
    assert!(keeper.pass_gate(0, 0, x(0.0)));
    for seconds in [2.0, 1.5] {
        keeper.step(GameTime::from_seconds(seconds), x(0.0));
        assert!(keeper.pass_gate(1, 0, x(0.0)) && keeper.pass_gate(0, 0, x(0.0)));
    }
    let mut laps = Vec::new();
    while let Some(notice) = keeper.next_notice() {
        if let Notice::Finished(run) = notice {
            laps.push(run.ghost.as_ref().unwrap().time());
        }
    }
    assert_eq!(laps, times(&[2000, 1500]));
}

#[test]
fn a_practice_run_and_its_ghost_say_why() {
    type Spoil = fn(&mut Attempt);
    let spoil_by: [(Spoil, PracticeReason); 4] = [
        (Attempt::mark_practice, PracticeReason::Game),
        (Attempt::mark_time_scaled, PracticeReason::TimeScale),
        (|attempt| assert!(attempt.respawn()), PracticeReason::Respawn),
        (|attempt| attempt.make_practice(PracticeReason::Replay), PracticeReason::Replay),
    ];
    for (spoil, reason) in spoil_by {
        let mut run = Run::new(rings(&[0.0, 20.0]), x(-1.0));
        run.drive(x(5.0), 10.0);
        assert_eq!(run.attempt.practice_reason(), None);
        spoil(&mut run.attempt);
        run.drive(x(21.0), 10.0);
        assert_eq!(run.attempt.finish().unwrap().practice_reason, Some(reason));
        judged_ghost(&run);
    }
}

#[test]
fn an_attempt_can_be_made_practice_before_its_clock_starts() {
    let mut run = Run::new(rings(&[0.0, 20.0]), x(-1.0));
    run.attempt.make_practice(PracticeReason::KeptSpeed);
    assert!(!run.drive(x(21.0), 10.0).attempt.finish().unwrap().counts);
    run.attempt.arm(x(-1.0));
    assert!(run.drive(x(21.0), 10.0).attempt.finish().unwrap().counts);
}
