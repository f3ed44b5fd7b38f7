use gatelap::ghost::{Ghost, Objection};
use gatelap::timekeeper::AddGhostError;

use super::*;

fn friend(speed: f64) -> Ghost {
    Trial::short().run(speed).ghost.clone().unwrap()
}

fn gap_at_finish(run: &FinishedRun) -> Option<RaceTime> {
    run.split_table.last().unwrap().gap
}

#[test]
fn a_second_run_is_compared_with_the_best_at_gates_and_between_them() {
    let mut trial = Trial::short();
    let first = trial.run(10.0);
    assert_eq!((gap_at_finish(&first), first.gap_chart.len()), (None, 0));
    trial.start_and_go(15.0, 5.0);
    assert_eq!(trial.keeper.split_table()[1].gap, Some(ms(1_000)));
    assert!((trial.keeper.live_gap().unwrap().millis() - 1_500).abs() <= 2);
    trial.go(21.0, 5.0);
    let second = trial.keeper.last_run().unwrap();
    assert_eq!(second.gap_chart.last(), Some(&(1.0, 2.0)));
}

#[test]
fn a_best_run_without_a_ghost_is_paced_by_its_splits() {
    let mut trial = Trial::short();
    trial.change_options(|options| options.record_ghost = false);
    trial.run(10.0);
    trial.keeper.add_ghost(friend(20.0)).unwrap();
    trial.start_and_go(15.0, 5.0);
    assert_eq!(trial.keeper.live_gap(), Some(ms(1_500)));
}

#[test]
fn the_first_added_ghost_is_the_rival_until_there_is_a_record() {
    let mut trial = Trial::short();
    for speed in [20.0, 10.0, 20.0] {
        trial.keeper.add_ghost(friend(speed)).unwrap();
    }
    assert_eq!(gap_at_finish(&trial.run(5.0)), Some(ms(3_000)));
    assert_eq!(gap_at_finish(&trial.run(5.0)), Some(ms(0)));
    let ghost_times: Vec<RaceTime> = trial.keeper.ghosts().map(Ghost::time).collect();
    assert_eq!(ghost_times, times(&[4_000, 1_000, 2_000]));
    trial.keeper.clear_ghosts();
    assert_eq!(trial.keeper.ghosts().count(), 1);
}

#[test]
fn a_ghost_added_before_the_start_is_raced_and_one_added_after_is_not() {
    let mut trial = Trial::short();
    trial.start_and_go(5.0, 10.0);
    trial.keeper.add_ghost(friend(20.0)).unwrap();
    assert_eq!(trial.keeper.live_gap(), None);

    let mut trial = Trial::short();
    trial.wait(1);
    trial.keeper.add_ghost(friend(20.0)).unwrap();
    trial.go(5.0, 10.0);
    assert!(trial.keeper.live_gap().is_some());
}

#[test]
fn ghosts_of_another_course_are_refused_or_dropped() {
    let mut trial = Trial::short();
    trial.keeper.add_ghost(friend(10.0)).unwrap();
    trial.run(10.0);
    trial.set_course(rings(&[0.0, 11.0, 20.0]));
    let refusal = trial.keeper.add_ghost(friend(10.0)).unwrap_err();
    assert!(matches!(refusal, AddGhostError::Objection(Objection::OtherCourse { .. })));
    trial.start_and_go(15.0, 10.0);
    assert_eq!(trial.keeper.ghosts().count(), 0);
    assert_eq!((trial.keeper.live_gap(), trial.keeper.split_table()[1].gap), (None, None));
    trial.keeper.set_course(None);
    assert_eq!(trial.keeper.add_ghost(friend(10.0)), Err(AddGhostError::NoCourse));
}

#[test]
fn the_next_medal_is_the_easiest_unearned_and_the_first_target_is_the_best() {
    let goals = |trial: &Trial| (trial.keeper.next_medal(), trial.keeper.target_medal());
    let mut trial = Trial::new(short().medals(medals(1_000, 2_000)));
    assert_eq!(goals(&trial), (Some(Medal::Silver), Some(Medal::Gold)));
    trial.run(5.0);
    assert_eq!(goals(&trial), (Some(Medal::Silver), Some(Medal::Silver)));
    trial.run(10.0);
    assert_eq!(goals(&trial), (Some(Medal::Gold), Some(Medal::Gold)));
    trial.run(20.0);
    assert_eq!(goals(&trial), (None, None));
}

#[test]
fn during_a_race_the_target_is_a_medal_that_is_still_in_reach() {
    let mut trial = Trial::new(short().medals(medals(1_000, 2_000)));
    trial.start_and_go(5.0, 10.0);
    assert_eq!(trial.keeper.target_medal(), Some(Medal::Gold));
    assert_eq!(trial.keeper.pace().unwrap().gap, ms(250));
    trial.go(15.0, 10.0);
    assert_eq!(trial.keeper.target_medal(), Some(Medal::Silver));
    trial.wait(60);
    assert_eq!(trial.keeper.target_medal(), None);
}
