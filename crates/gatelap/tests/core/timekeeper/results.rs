use std::cell::RefCell;
use std::rc::Rc;

use gatelap::ghost::Attachment;
use gatelap::timekeeper::Sighting;

use super::*;

#[test]
fn a_finish_is_entered_with_its_ghost_under_its_category() {
    let mut trial = Trial::short();
    trial.change_options(|options| {
        options.category = "kart".to_owned();
        options.racer_name = "Lía".to_owned();
    });
    assert!(trial.run(10.0).entry.is_record);
    let ghost = trial.keeper.board().best_ghost().unwrap();
    assert_eq!((ghost.time(), ghost.category(), ghost.name()), (ms(2_000), "kart", "Lía"));
    assert_eq!(trial.run(5.0).entry.previous_best, Some(ms(2_000)));
    trial.change_options(|options| options.category.clear());
    assert_eq!(trial.keeper.board().best_time(), None);
}

#[test]
fn a_run_has_no_ghost_unless_it_was_recorded_all_the_way() {
    let mut trial = Trial::short();
    trial.start_and_go(5.0, 10.0);
    trial.change_options(|options| options.record_ghost = false);
    trial.go(6.0, 10.0);
    trial.change_options(|options| options.record_ghost = true);
    trial.go(21.0, 10.0);
    assert_eq!(trial.keeper.last_run().unwrap().ghost, None);
    assert!(trial.run(10.0).ghost.is_some());
    trial.change_options(|options| options.record_ghost = false);
    assert_eq!(trial.run(10.0).ghost, None);
}

#[test]
fn the_recording_of_an_abandoned_attempt_never_ends_up_in_a_ghost() {
    let mut trial = Trial::short();
    trial.start_and_go(15.0, 10.0);
    trial.change_options(|options| options.record_ghost = false);
    trial.start_and_go(5.0, 10.0);
    trial.change_options(|options| options.record_ghost = true);
    trial.go(21.0, 10.0);
    assert_eq!(trial.keeper.last_run().unwrap().ghost, None);

    // The very first step of the next attempt starts the clock.
    trial.start_and_go(15.0, 10.0);
    trial.along = -0.1;
    trial.keeper.arm(x(trial.along));
    trial.go(20.9, 20.0);
    let ghost = trial.keeper.last_run().unwrap().ghost.clone().unwrap();
    assert!((ghost.pose_at(0.5).position.x - 10.0).abs() < 0.03);
}

#[test]
fn slow_motion_sets_no_record() {
    let mut trial = Trial::short();
    trial.start_and_go(5.0, 10.0);
    let mut slow = Sighting::from(x(5.0));
    slow.is_time_scaled = true;
    trial.keeper.step(TICK, slow);
    trial.go(21.0, 10.0);
    assert_eq!(trial.outcomes(), ["time_scaled"]);
}

#[test]
fn a_finish_can_wait_for_an_attachment_even_across_a_restart() {
    let mut trial = Trial::short();
    trial.change_options(|options| options.wait_for_attachment = true);
    trial.start_and_go(21.0, 10.0);
    assert_eq!(trial.keeper.board().best_time(), None);
    let steps = trial.keeper.steps_awaiting_attachment().unwrap();
    trial.start_and_go(5.0, 10.0);

    let keys = Attachment { kind: "keys".to_owned(), version: 1, bytes: vec![7] };
    trial.keeper.attach(Some(keys.clone()));
    let ghost = trial.keeper.board().best_ghost().unwrap();
    assert_eq!((ghost.attachment(), ghost.steps()), (Some(&keys), steps));
    assert_eq!(trial.keeper.steps_awaiting_attachment(), None);
}

#[test]
fn a_finish_that_gets_no_attachment_is_not_lost() {
    let mut trial = Trial::short();
    trial.change_options(|options| options.wait_for_attachment = true);
    trial.start_and_go(21.0, 10.0);
    trial.start_and_go(21.0, 5.0);
    assert_eq!(trial.keeper.board().best_time(), Some(ms(2_000)));
    trial.change_options(|options| options.record_ghost = false);
    assert_eq!(trial.run(20.0).finish.time, ms(1_000));
}

#[test]
fn a_finisher_keeps_their_standing_until_they_start_again_or_are_armed() {
    let standing = |trial: &Trial| trial.keeper.standing().unwrap().phase();
    let mut trial = Trial::short();
    trial.run(10.0);
    assert_eq!((trial.keeper.phase(), standing(&trial)), (Phase::Armed, Phase::Finished));
    trial.go(-1.0, 10.0);
    trial.go(1.0, 10.0);
    assert_eq!(standing(&trial), Phase::Racing);
    trial.go(21.0, 10.0);
    trial.keeper.arm(x(-1.0));
    assert_eq!(standing(&trial), Phase::Armed);
}

#[test]
fn timekeepers_can_share_one_book() {
    let book = Rc::new(RefCell::new(Records::default()));
    let [mut first, second] = [(); 2].map(|()| {
        let mut keeper = Timekeeper::new(Rc::clone(&book));
        keeper.set_course(Some(short().build().unwrap().into()));
        keeper
    });
    for along in -1..=21 {
        first.step(TICK, x(f64::from(along)));
    }
    assert_eq!(second.board().best_time(), Some(ms(333)));
}

#[test]
fn a_run_that_changes_category_counts_in_neither_unless_it_has_only_just_started() {
    for (changes_at, outcome) in [(0.1, "finished"), (15.0, "practice")] {
        let mut trial = Trial::short();
        trial.start_and_go(-0.1, 6.0);
        trial.go(changes_at, 12.0);
        trial.change_options(|options| options.category = "slow".to_owned());
        trial.go(21.0, 10.0);
        assert_eq!(trial.outcomes(), [outcome]);
    }
}
