//! What goes wrong while an author plays.

use gatelap::recording::TakeError;

use super::*;

/// The first gate is 5 m from the spawn, and the last 6 m from the end.
const CLEAN_SECONDS: f64 = (300.0 - 11.0) / 20.0;
const END: DVec3 = DVec3::new(300.0, 0.0, 0.0);

#[track_caller]
fn assert_is_the_straight(draft: &Draft) {
    assert_eq!(draft.layout, Layout::Stage);
    assert_near(draft.length, 300.0, 3.0);
    assert_near(draft.gates[0].centre.x, 5.0, 1.0);
    assert!(draft.gates.iter().all(|gate| gate.facing.unwrap().x > 0.95));
}

#[test]
fn a_drop_and_idling_at_either_end_are_left_out() {
    let mut player = Player::car(DVec3::Y * 12.0);
    player.fall(12.0).wait(5.0).jump(DVec3::ZERO, DVec3::Y, 0.5).go(&[END]).wait(8.0);
    let draft = player.draft();
    assert_is_the_straight(&draft);
    assert_near(author_seconds(&draft), CLEAN_SECONDS, 0.05);
}

#[test]
fn backing_up_at_the_spawn_and_overshooting_the_goal_are_left_out() {
    let mut player = Player::car(DVec3::ZERO);
    let draft = player.wait(0.5).go(&[flat(-12.0, 0.0), flat(312.0, 0.0), END]).wait(1.0).draft();
    assert_is_the_straight(&draft);
}

#[test]
fn reversing_out_of_a_wall_costs_time_and_is_not_in_the_route() {
    let mut player = Player::car(DVec3::ZERO);
    player.go(&[flat(140.0, 0.0), flat(150.0, 6.0)]).wait(2.0).go(&[flat(135.0, 0.0), END]);
    let draft = player.draft();
    assert_is_the_straight(&draft);
    assert!(author_seconds(&draft) > CLEAN_SECONDS + 3.0);
}

#[test]
fn a_reload_or_a_teleport_to_the_spawn_begins_the_take_anew() {
    for arrival in [Arrival::Remade, Arrival::Moved] {
        let mut player = Player::car(DVec3::ZERO);
        player.go(&[flat(0.0, 400.0)]).fall(30.0);
        player.sample.arrival = arrival;
        player.step_to(DVec3::ZERO);
        let draft = player.wait(1.0).go(&[END]).draft();
        assert_is_the_straight(&draft);
        assert_eq!((draft.teleports, draft.ends_in_fall), (0, false));
        assert_near(author_seconds(&draft), CLEAN_SECONDS, 0.05);
    }
}

#[test]
fn a_reload_at_the_goal_keeps_the_run() {
    let mut player = Player::car(DVec3::ZERO);
    player.go(&[END]).sample.arrival = Arrival::Remade;
    player.step_to(DVec3::ZERO);
    assert_is_the_straight(&player.go(&[flat(40.0, 0.0)]).draft());
}

#[test]
fn a_respawn_takes_the_fall_out_of_the_route() {
    let mut player = Player::car(DVec3::ZERO);
    player.go(&[flat(180.0, 0.0), flat(200.0, 40.0)]).fall(30.0).step_to(flat(150.0, 0.0));
    let draft = player.go(&[END]).draft();
    assert_is_the_straight(&draft);
    assert_eq!((draft.teleports, draft.max_step < 25.0), (1, true));
    assert!(author_seconds(&draft) > CLEAN_SECONDS + 3.0);
}

#[test]
fn no_gate_stands_inside_a_portal() {
    let mut player = Player::car(DVec3::ZERO);
    player.go(&[flat(200.0, 0.0)]).step_to(flat(600.0, 0.0));
    let draft = player.go(&[flat(800.0, 0.0)]).draft();
    assert!(draft.gates.iter().all(|gate| !(200.0..600.0).contains(&gate.centre.x)));
    assert_near(author_seconds(&draft), 389.0 / 20.0, 0.1);
}

#[test]
fn a_run_that_ends_in_a_fall_ends_at_the_edge() {
    let draft = Player::car(DVec3::ZERO).go(&[END]).fall(50.0).draft();
    assert_is_the_straight(&draft);
    assert!(draft.ends_in_fall);
}

#[test]
fn a_useless_take_says_why() {
    let error_of = |player: &mut Player| player.take.draft(Wishes::default()).unwrap_err();
    assert_eq!(error_of(&mut Player::car(DVec3::ZERO)), TakeError::StoodStill);
    assert_eq!(error_of(Player::car(DVec3::ZERO).wait(5.0)), TakeError::StoodStill);
    assert_eq!(error_of(Player::car(DVec3::Y).fall(1.0).wait(5.0)), TakeError::StoodStill);
    assert_eq!(error_of(Player::car(DVec3::ZERO).go(&[flat(12.0, 0.0)])), TakeError::TooShort);
}

#[test]
fn a_take_survives_its_bytes_and_refuses_bad_samples() {
    let mut player = Player::car(DVec3::ZERO);
    let count = player.go(&[END]).take.samples().len();
    player.take.push(Sample::new(0.0, DVec3::ZERO, DQuat::IDENTITY));
    player.take.push(Sample::new(99.0, DVec3::NAN, DQuat::IDENTITY));
    assert_eq!(player.take.samples().len(), count);
    let bytes = player.take.to_bytes();
    assert_eq!(Take::from_bytes(&bytes), Some(player.take));
    assert_eq!(Take::from_bytes(&bytes[..bytes.len() / 2]), None);
}
