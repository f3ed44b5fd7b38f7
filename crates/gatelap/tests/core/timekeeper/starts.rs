use gatelap::ghost::Pose;
use gatelap::rotation_facing;
use gatelap::setup::Overrides;
use gatelap::timekeeper::Sighting;

use super::*;

#[track_caller]
fn assert_pose(pose: Option<Pose>, position: DVec3, forward: DVec3) {
    let pose = pose.unwrap();
    assert!(pose.position.abs_diff_eq(position, 1e-9), "{pose:?}");
    assert!((pose.rotation * DVec3::NEG_Z).abs_diff_eq(forward, 1e-9), "{pose:?}");
}

#[test]
fn a_restart_goes_to_the_start_line_or_home_or_a_run_up() {
    let mut trial = Trial::short();
    assert_pose(trial.keeper.start_pose(), x(-15.0), DVec3::X);

    trial.keeper.arm(x(f64::NAN));
    let mut first = Sighting::from(x(-3.0));
    first.rotation = rotation_facing(DVec3::Z, DVec3::Y);
    trial.keeper.arm(first);
    trial.start_and_go(5.0, 10.0);
    trial.heard();
    assert_pose(trial.keeper.begin_restart(), x(-3.0), DVec3::Z);
    assert_eq!(trial.heard(), ["restarted"]);

    trial.set_course(short().start(StartLine { position: x(-7.0), facing: DVec3::NEG_X }));
    assert_pose(trial.keeper.start_pose(), x(-7.0), DVec3::NEG_X);
}

#[test]
fn another_racer_ends_the_attempt_and_has_a_home_of_its_own() {
    let mut trial = Trial::short();
    trial.start_and_go(5.0, 10.0);
    trial.heard();
    trial.keeper.change_racer();
    trial.keeper.arm(x(-4.0));
    assert_eq!(trial.heard(), ["racer_lost", "armed"]);
    assert_eq!(trial.keeper.start_pose().unwrap().position, x(-4.0));
}

#[test]
fn a_course_that_was_turned_round_does_not_restart_at_home() {
    let mut overrides = Overrides::default();
    overrides.reverse = true;
    let setup = overrides.apply_to_gates("test", vec![ring(0.0), ring(20.0)]).unwrap();
    let mut keeper = Timekeeper::new(Records::default());
    keeper.set_course(Some(setup.clone()));
    keeper.arm(x(-1.0));
    assert_pose(keeper.start_pose(), x(35.0), DVec3::NEG_X);
    keeper.set_course(Some(setup.for_another_racer()));
    assert_eq!(keeper.start_pose().unwrap().position, x(-1.0));
}

#[test]
fn a_respawn_goes_to_the_last_gate_and_makes_the_run_practice() {
    let mut trial = Trial::short();
    trial.start_and_go(-0.5, 10.0);
    assert_eq!(trial.keeper.respawn(), None);
    trial.go(15.0, 10.0);
    assert_pose(trial.keeper.respawn(), x(10.0), DVec3::NEG_Z);
    trial.go(21.0, 10.0);
    assert_eq!(trial.outcomes(), ["practice"]);
    assert_eq!(trial.keeper.board().best_time(), None);
}

#[test]
fn a_respawn_before_the_first_gate_goes_to_the_start() {
    let mut trial = Trial::new(with_countdown(short()));
    trial.wait(70);
    assert_eq!(trial.keeper.respawn().unwrap().position, x(-1.0));
}

#[test]
fn a_declared_teleport_does_not_start_the_clock() {
    let mut trial = Trial::short();
    trial.wait(1);
    trial.keeper.notify_teleport();
    trial.along = 1.0;
    trial.wait(1);
    assert_eq!(trial.keeper.phase(), Phase::Armed);
}

#[test]
fn any_two_directions_give_a_rotation() {
    let odd = [DVec3::ZERO, DVec3::Y, DVec3::NAN, DVec3::new(3.0, 4.0, 0.0)];
    for forward in odd {
        for up in odd {
            assert!(rotation_facing(forward, up).is_normalized(), "{forward} {up}");
        }
    }
    let rolled = rotation_facing(DVec3::X * 3.0, DVec3::new(1.0, 0.0, 2.0));
    assert!((rolled * DVec3::Y).abs_diff_eq(DVec3::Z, 1e-9));
}

#[test]
fn the_run_up_of_a_turned_course_keeps_a_nose_that_points_along_z() {
    let mut overrides = Overrides::default();
    overrides.reverse = true;
    let setup = overrides.apply_to_gates("test", vec![ring(0.0), ring(20.0)]).unwrap();
    let mut keeper = Timekeeper::new(Records::default());
    keeper.set_course(Some(setup));
    let mut home = Sighting::from(x(-1.0));
    home.rotation = rotation_facing(DVec3::NEG_X, DVec3::Y);
    keeper.arm(home);
    assert_pose(keeper.start_pose(), x(35.0), DVec3::X);
}
