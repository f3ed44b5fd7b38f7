//! The author's ghost after the course has been edited.

use gatelap::RaceTime;
use gatelap::ghost::Ghost;
use gatelap::recording::{RetimeError, retime};

use super::*;

/// A straight of 300 m at 20 m/s, with gates from 5 m to 294 m, and its ghost as read from a file.
fn recorded() -> (Draft, Ghost) {
    let draft = Player::car(DVec3::ZERO).wait(1.0).go(&[flat(300.0, 0.0)]).draft();
    let ghost = draft.author_ghost(&sound_course(&draft), "").unwrap();
    (draft, Ghost::from_bytes(&ghost.to_bytes()).unwrap())
}

fn with_gate_moved(draft: &Draft, gate: usize, by: DVec3) -> Course {
    let mut edited = draft.clone();
    edited.gates[gate].centre += by;
    edited.builder("recorded").build().unwrap()
}

#[test]
fn a_ghost_that_still_stands_is_left_as_it_is() {
    let (draft, ghost) = recorded();
    assert_eq!(retime(&ghost, &sound_course(&draft), "").unwrap(), ghost);
    let relabelled = retime(&ghost, &sound_course(&draft), "van").unwrap();
    assert_eq!((relabelled.category(), relabelled.name()), ("van", "Author"));
}

#[test]
fn the_first_and_last_gates_can_be_moved_either_way() {
    let (draft, ghost) = recorded();
    let last = draft.gates.len() - 1;
    for (gate, metres, gain) in [(0, -4.0, 0.2), (0, 10.0, -0.5), (last, 4.0, 0.2), (2, 9.0, 0.0)] {
        let course = with_gate_moved(&draft, gate, DVec3::X * metres);
        let timed = retime(&ghost, &course, "").unwrap();
        assert_near((timed.time() - ghost.time()).seconds(), gain, 0.003);
        assert!(timed.judge(&course).is_ok());
    }
}

#[test]
fn a_gate_that_is_moved_off_the_run_is_named() {
    let (draft, ghost) = recorded();
    let course = with_gate_moved(&draft, 3, DVec3::Z * 40.0);
    assert_eq!(retime(&ghost, &course, ""), Err(RetimeError::MissesGate(3)));
}

#[test]
fn a_ghost_without_margins_is_timed_again_too() {
    let (draft, ghost) = recorded();
    let course = with_gate_moved(&draft, 2, DVec3::X);
    let timed = retime(&ghost.with_attachment(None), &course, "").unwrap();
    assert_near(timed.time().seconds(), ghost.time().seconds(), 0.003);
}

#[test]
fn with_a_countdown_the_clock_starts_as_the_author_sets_off() {
    let (draft, ghost) = recorded();
    let mut rules = sound_course(&draft).rules().clone();
    rules.countdown = Some(RaceTime::from_seconds(3.0));
    let course = draft.builder("recorded").rules(rules).build().unwrap();
    let timed = retime(&ghost, &course, "").unwrap();
    assert_near(timed.time().seconds(), 294.0 / 20.0, 0.03);
    assert!(timed.judge(&course).is_ok());
}

#[test]
fn one_lap_does_not_stand_for_three() {
    let mut draft = Player::car(oval(0.0)).go(&curve(0.0, 1.1, oval)).draft();
    let ghost = draft.author_ghost(&sound_course(&draft), "").unwrap();
    draft.laps = 3;
    assert_eq!(retime(&ghost, &sound_course(&draft), ""), Err(RetimeError::TooFewLaps(1)));
}

#[test]
fn a_run_on_uneven_frames_keeps_its_time_and_stays_small() {
    let mut take = Take::default();
    take.size = CAR;
    let mut seconds = 0.0;
    for frame in 0..3000 {
        seconds += 0.01 + 0.002 * f64::from(frame * frame).sin();
        take.push(Sample::new(seconds, flat(20.0 * seconds, 0.0), DQuat::IDENTITY));
    }
    let draft = take.draft(Wishes::default()).unwrap();
    let metres = draft.gates[0].centre.distance(draft.gates[draft.gates.len() - 1].centre);
    assert_near(author_seconds(&draft), metres / 20.0, 0.001);
    let bytes = draft.author_ghost(&sound_course(&draft), "").unwrap().to_bytes().len();
    assert!(bytes < 3000, "{bytes} bytes");
}

#[test]
fn the_first_version_of_the_margins_still_reads() {
    let (draft, _) = recorded();
    let stored = Ghost::from_bytes(include_bytes!("../../fixtures/author-v1.ghost")).unwrap();
    let mut gates = draft.gates.clone();
    gates.truncate(2);
    gates[0].centre.x = 1.0;
    gates[1].centre.x = 299.0;
    let course = Course::builder("recorded").gates(gates).build().unwrap();
    assert_near(retime(&stored, &course, "").unwrap().time().seconds(), 298.0 / 20.0, 0.003);
}
