use super::*;

#[test]
fn it_arms_at_the_first_step_and_again_after_a_finish() {
    let mut trial = Trial::short();
    assert_eq!(trial.keeper.phase(), Phase::Idle);
    trial.go(21.0, 10.0);
    assert_eq!(
        trial.heard(),
        ["armed", "started", "gate 0", "gate 1", "gate 2", "finished 2.000", "armed"]
    );
    assert!(!trial.keeper.is_due_to_arm());
}

#[test]
fn without_auto_arm_it_waits_to_be_asked() {
    let mut trial = Trial::short();
    trial.change_options(|options| options.auto_arm = false);
    trial.go(21.0, 10.0);
    assert_eq!(trial.keeper.notice_count(), 0);
    trial.run(10.0);
    assert_eq!(trial.keeper.phase(), Phase::Finished);
    assert_eq!(trial.keeper.notice_count(), 6);
}

#[test]
fn a_countdown_begins_by_itself_only_once() {
    let mut trial = Trial::new(with_countdown(short()));
    trial.wait(1);
    assert_eq!(trial.heard(), ["armed", "count 1"]);
    trial.keeper.cancel("gave_up");
    trial.wait(5);
    assert_eq!(trial.heard(), ["gave_up"]);
}

#[test]
fn without_a_course_nothing_can_be_armed() {
    let mut keeper = Timekeeper::new(Records::default());
    assert!(keeper.is_due_to_arm());
    assert!(!keeper.arm(x(0.0)));
    keeper.step(TICK, x(0.0));
    assert_eq!(keeper.begin_restart(), None);
    assert_eq!(keeper.respawn(), None);
    assert_eq!(keeper.next_notice(), None);
    assert_eq!(keeper.target_medal(), None);
}

#[test]
fn arming_ends_a_race_but_not_a_wait_at_the_first_gate() {
    let mut trial = Trial::short();
    trial.start_and_go(-0.5, 10.0);
    trial.start_and_go(5.0, 10.0);
    trial.keeper.arm(x(-1.0));
    assert_eq!(trial.heard(), ["armed", "armed", "started", "gate 0", "restarted", "armed"]);
    assert_eq!(trial.outcomes(), ["restarted"]);
}

#[test]
fn a_position_that_is_no_number_ends_one_attempt_and_arms_no_more() {
    let mut trial = Trial::short();
    trial.start_and_go(5.0, 10.0);
    trial.heard();
    trial.along = f64::NAN;
    trial.wait(5);
    assert_eq!(trial.heard(), ["invalid_position"]);
    trial.along = -1.0;
    trial.wait(1);
    assert_eq!(trial.heard(), ["armed"]);
}

#[test]
fn an_ending_has_its_reason_its_clock_and_the_games_own_name() {
    let mut trial = Trial::short();
    trial.start_and_go(15.0, 10.0);
    trial.heard();
    trial.keeper.cancel("out_of_fuel");
    trial.keeper.cancel("again");
    let Some(Notice::Ended(ending)) = trial.keeper.next_notice() else { panic!("no ending") };
    assert_eq!((ending.reason, ending.name.as_str()), (EndReason::Cancelled, "out_of_fuel"));
    assert_eq!((ending.time, ending.gates), (ms(1_500), 2));
    assert_eq!(trial.keeper.next_notice(), None);
    assert_eq!(trial.outcomes(), ["cancelled"]);
}

#[test]
fn running_out_of_time_is_entered_among_the_recent_attempts() {
    let mut trial = Trial::new(short().rules(rules(|it| it.time_limit = Some(ms(1_200)))));
    trial.start_and_go(15.0, 10.0);
    assert_eq!(trial.heard()[4..], ["time_limit", "armed"]);
    assert_eq!(trial.outcomes(), ["time_limit"]);
}

#[test]
fn the_wrong_way_is_reported_and_an_ending_clears_it() {
    let mut trial = Trial::new(rings(&[0.0, 50.0]));
    trial.start_and_go(5.0, 10.0);
    trial.heard();
    trial.go(-4.0, 10.0);
    assert!(trial.keeper.is_wrong_way());
    trial.keeper.end(EndReason::Cancelled);
    assert_eq!(trial.heard(), ["wrong way true", "wrong way false", "cancelled"]);
    assert!(!trial.keeper.is_wrong_way());
}
