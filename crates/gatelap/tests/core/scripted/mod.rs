//! Runs that a script helped.

mod passes;
mod time;

use gatelap::ghost::Ghost;

use crate::track::*;

/// The run's ghost, after a trip through a file. It has to be judged as the run was.
fn judged_ghost(run: &Run) -> Ghost {
    let ghost = Ghost::from_bytes(&run.ghost().to_bytes()).unwrap();
    assert_eq!(ghost.judge(run.attempt.course()), Ok(run.attempt.finish().unwrap()));
    ghost
}

fn pass(run: &mut Run, index: usize) -> bool {
    if !run.attempt.pass_gate(index, 0) {
        return false;
    }
    run.recorder.record(&run.attempt, DQuat::IDENTITY, &[]);
    true
}

fn add(run: &mut Run, seconds: f64) -> Option<GameTime> {
    run.attempt.add_time(GameTime::from_seconds(seconds))
}

/// A gate passed by the game, time added and time taken.
fn helped_run() -> Run {
    let mut run = Run::new(rings(&[0.0, 20.0, 40.0, 60.0]), x(-1.0));
    run.drive(x(10.0), 10.0);
    add(&mut run, 3.0);
    pass(&mut run, 1);
    run.drive(x(50.0), 10.0);
    add(&mut run, -2.5);
    run.drive(x(61.0), 10.0);
    run
}

#[test]
fn a_file_with_a_script_and_an_animation_opens_whole() {
    let made = helped_run().ghost().with_animation(vec![7, 8, 9]);
    let ghost = Ghost::from_bytes(include_bytes!("../../fixtures/scripted-v1.ghost")).unwrap();
    let finish = ghost.judge(helped_run().attempt.course()).unwrap();
    assert_eq!(finish.splits, times(&[0, 4000, 6500, 6500]));
    assert_eq!((finish.scripted_passes, finish.added_time), (1, ms(500)));
    assert_eq!(ghost.animation(), [7, 8, 9]);
    assert_eq!(ghost, made);
}

#[test]
fn an_animation_that_could_not_be_read_again_is_left_out() {
    let ghost = sprint(10.0).ghost().with_animation(vec![0; 1 << 20]);
    assert!(ghost.animation().is_empty());
}
