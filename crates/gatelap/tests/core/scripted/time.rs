//! Time that the game adds or takes.

use gatelap::ghost::Labels;

use super::{add, helped_run, judged_ghost};
use crate::track::*;

#[test]
fn time_taken_comes_off_in_full_and_splits_never_fall() {
    let run = helped_run();
    let finish = run.attempt.finish().unwrap();
    assert_eq!((finish.time, finish.penalty), (ms(6500), ms(0)));
    assert_eq!(finish.splits, times(&[0, 4000, 6500, 6500]));
    assert_eq!(Vec::from_iter(judged_ghost(&run).arrivals()), times(&[0, 1000, 4000, 6000]));
}

#[test]
fn the_clock_changes_only_while_it_runs_and_never_reaches_zero() {
    let mut run = Run::new(rings(&[0.0, 20.0]), x(-1.0));
    assert_eq!(add(&mut run, 1.0), None);
    run.drive(x(10.0), 10.0);
    assert_eq!(add(&mut run, -60.0), Some(ms(-999).exact()));
    assert_eq!(run.attempt.clock(), ms(1));
    run.drive(x(21.0), 10.0);
    assert_eq!(judged_ghost(&run).time(), ms(1001));
    assert_eq!(add(&mut run, 1.0), None);
}

#[test]
fn a_little_time_at_every_step_adds_up_exactly_and_keeps_the_ghost_small() {
    let mut run = Run::new(rings(&[0.0, 20.0]), x(-1.0));
    run.drive(x(1.0), 10.0);
    for _ in 0..600 {
        add(run.step(0.0, x(1.0)), 1.0 / 60.0);
    }
    run.drive(x(21.0), 10.0);
    let ghost = judged_ghost(&run);
    assert_eq!(ghost.time(), ms(12_000));
    assert!(ghost.to_bytes().len() < 400);
}

#[test]
fn added_time_counts_against_the_limit_and_taken_time_gives_room() {
    for (seconds, phase) in [(2.0, Phase::Ended(EndReason::TimeLimit)), (-1.5, Phase::Finished)] {
        let limit = rules(|it| it.time_limit = Some(ms(if seconds > 0.0 { 5000 } else { 3000 })));
        let mut run = Run::new(rings(&[0.0, 40.0]).rules(limit), x(-1.0));
        add(run.drive(x(20.0), 10.0), seconds);
        assert_eq!(run.drive(x(41.0), 10.0).attempt.phase(), phase);
    }
}

#[test]
fn a_lap_ghost_holds_only_the_time_added_on_that_lap() {
    let mut run = Run::new(square(3), x(-1.0));
    add(run.drive(x(5.0), 10.0), 7.0);
    run.tour(&CORNERS);
    add(&mut run, -1.0);
    run.tour(&CORNERS[..4]).drive(x(-0.5), 10.0).step(0.1, x(0.5));
    let lap = run.recorder.lap_ghost(&run.attempt, 1, Labels::default()).unwrap();
    let finish = lap.judge_lap(run.attempt.course()).unwrap();
    assert_eq!((finish.time, finish.added_time), (run.attempt.lap_times()[1], ms(-1000)));
}
