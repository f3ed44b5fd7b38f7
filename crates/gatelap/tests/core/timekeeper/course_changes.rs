use super::*;

#[test]
fn moving_a_gate_or_changing_the_id_ends_a_race() {
    let renamed = Course::builder("other").gates([0.0, 10.0, 20.0].map(ring));
    for changed in [rings(&[0.0, 11.0, 20.0]), renamed] {
        let mut trial = Trial::short();
        trial.start_and_go(5.0, 10.0);
        trial.heard();
        trial.set_course(changed);
        assert_eq!(trial.heard(), ["course_changed", "course"]);
        assert_eq!(trial.keeper.phase(), Phase::Idle);
        trial.set_course(short());
        assert_eq!(trial.outcomes(), ["course_changed"]);
    }
}

#[test]
fn new_medal_times_wait_for_the_next_attempt() {
    let mut trial = Trial::short();
    trial.start_and_go(5.0, 10.0);
    trial.set_course(short().medals(medals(3_000, 4_000)));
    trial.go(21.0, 10.0);
    assert_eq!(trial.keeper.last_run().unwrap().finish.medal, None);
    assert_eq!(trial.run(10.0).finish.medal, Some(Medal::Gold));
}

#[test]
fn a_racer_who_waits_at_the_first_gate_is_armed_on_the_new_course() {
    let mut trial = Trial::short();
    trial.change_options(|options| options.auto_arm = false);
    trial.start_and_go(-0.5, 10.0);
    trial.heard();
    trial.set_course(rings(&[0.0, 5.0]));
    trial.go(6.0, 10.0);
    assert_eq!(trial.heard(), ["course", "started", "gate 0", "gate 1", "finished 0.500"]);
}

#[test]
fn losing_the_course_ends_even_a_wait() {
    let mut trial = Trial::short();
    trial.wait(1);
    trial.keeper.set_course(None);
    assert_eq!(trial.heard(), ["armed", "course_changed", "course"]);
    assert!(trial.keeper.attempt().is_none());
}

#[test]
fn the_same_course_leaves_a_finish_alone_and_is_announced_once() {
    let mut trial = Trial::short();
    trial.change_options(|options| options.auto_arm = false);
    trial.run(10.0);
    trial.heard();
    trial.set_course(short());
    trial.set_course(short());
    assert_eq!(trial.heard(), ["course"]);
    assert_eq!(trial.keeper.phase(), Phase::Finished);
}

#[test]
fn a_new_road_does_not_undo_a_finish() {
    let mut trial = Trial::new(with_countdown(short()));
    trial.wait(62);
    trial.go(21.0, 10.0);
    trial.set_course(with_countdown(short()).road(vec![x(0.0), x(20.0)]));
    trial.wait(1);
    assert_eq!(trial.keeper.phase(), Phase::Finished);
}
