//! Runs that claim the help of a script, and courses that need one.

use gatelap::ghost::{Labels, Recorder};
use gatelap::{Attempt, GameTime};
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::{Doubt, Vehicle, lap};
use glam::DQuat;
use serde_json::json;

use crate::bench::{Bench, FLYING_START, course_with};
use crate::sled::Sled;
use crate::stored::{put_together, take_apart};

#[test]
fn time_that_a_script_is_said_to_have_taken_is_never_proved() {
    const TAKEN_MILLIS: i64 = 300;
    let bench = Bench::new(Sled, FLYING_START);
    let honest = bench.run_by(bench.placed(&bench.line()), &mut Autopilot::plain(&bench.course));
    let mut run = take_apart(&honest);
    let arrivals = run["ghost"]["splits"].clone();
    let last = honest.splits().len() - 1;
    run["ghost"]["splits"][last] = json!(honest.time().millis() - TAKEN_MILLIS);
    let changes = json!([{ "passed": last, "time": -TAKEN_MILLIS }]);
    run["script"] = json!({ "version": 2, "passes": [], "changes": changes, "arrivals": arrivals });

    let forged = put_together(&run).unwrap();
    assert!(forged.judge(&bench.course).unwrap().time < honest.time());
    assert_eq!(bench.doubt(&forged), Some(Doubt::Scripted));
}

#[test]
fn a_gate_that_a_script_passed_is_stored_and_not_proved() {
    let bench = Bench::new(Sled, FLYING_START);
    let honest = bench.run_by(bench.placed(&bench.line()), &mut Autopilot::plain(&bench.course));
    let mut attempt = Attempt::new(bench.course.clone());
    let mut recorder = Recorder::default();
    attempt.arm(bench.line().position);
    for gate in 0..bench.course.gates().len() {
        attempt.step(GameTime::tick(60), bench.line().position);
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
        assert!(attempt.pass_gate(gate, 0));
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
    }
    let ghost = recorder.ghost(&attempt, Labels::default()).unwrap();
    let ghost = ghost.with_attachment(honest.attachment().cloned()).with_animation(vec![7, 7]);
    let run = take_apart(&ghost);
    assert_eq!(run["script"]["passes"][1]["index"], 1);
    assert_eq!(run["animation"]["bytes"], json!([7, 7]));
    assert_eq!(put_together(&run).as_ref(), Some(&ghost));
    assert_eq!(bench.doubt(&ghost), Some(Doubt::Scripted));
}

#[test]
fn animation_changes_no_proof() {
    let bench = Bench::new(Sled, FLYING_START);
    let honest = bench.run_by(bench.placed(&bench.line()), &mut Autopilot::plain(&bench.course));
    assert_eq!(bench.doubt(&honest.with_animation(vec![1, 2, 3])), None);
}

#[test]
fn a_pilot_does_not_set_off_on_a_course_with_a_scripted_gate() {
    let bench = Bench::new(Sled, FLYING_START);
    let course = course_with(FLYING_START, "scripted = true");
    let start = Sled.place(&bench.line(), &bench.world);
    let mut ticks = 0;
    let mut pilot = Autopilot::plain(&course);
    let lap = lap::watch(&course, &bench.world, &Sled, start, &mut pilot, |_, _, _| ticks += 1);
    assert_eq!((lap.scripted_gate, ticks), (Some(1), 0));
}
