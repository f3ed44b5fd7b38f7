//! Volumes, scripted gates, and runs that a script helped or that are practice.

use gatelap::ghost::{Labels, Recorder};
use gatelap::{Attempt, DQuat, DVec3, GameTime, PracticeReason, course_file};

use crate::desk::*;

const SPRINT: &str = "id = 'sprint'
[[gates]]
position = [0, 0, 0]
[[gates]]
position = [10, 0, 0]
[[gates]]
position = [20, 0, 0]
";
const SECOND_GATE: &str = "position = [50, 16";

/// Writes a run of 2 s along the sprint. `deed` is done a quarter of the way along.
fn write_run(desk: &Desk, name: &str, deed: impl Fn(&mut Attempt)) {
    let course = course_file::read(SPRINT.as_bytes()).unwrap().course;
    let mut attempt = Attempt::new(course);
    let mut recorder = Recorder::default();
    attempt.arm(DVec3::X * -0.5);
    for step in 0..=20 {
        attempt.step(GameTime::tick(10), DVec3::X * (f64::from(step) + 0.5));
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
        if step == 5 {
            let passed = attempt.splits().len();
            deed(&mut attempt);
            if attempt.splits().len() > passed {
                recorder.record(&attempt, DQuat::IDENTITY, &[]);
            }
        }
    }
    let ghost = recorder.ghost(&attempt, Labels::default()).unwrap();
    desk.write("course.toml", SPRINT).write(name, ghost.to_bytes());
}

fn help(attempt: &mut Attempt) {
    attempt.add_time(GameTime::from_seconds(-0.25));
    attempt.pass_gate(1, 0);
}

/// The short course, with more keys for its second gate.
fn short_course_with(keys: &str) -> Desk {
    let desk = short_course();
    desk.edit(SECOND_GATE, &format!("{keys}\n{SECOND_GATE}"));
    desk
}

#[test]
fn a_run_that_a_script_helped_is_never_proved() {
    let desk = Desk::empty();
    write_run(&desk, "run.ghost", help);
    let answer = desk.run("verify . run.ghost");
    assert!(answer.out.starts_with("Not proved: a script helped"), "{}", answer.out);
    assert!(answer.out.contains("1.750, and that a script passed 1 gate and took off 0.250 s"));
    let json = answer.json();
    assert_eq!(
        (answer.code, &json["outcome"], &json["time"]),
        (1, &json!("scripted"), &Value::Null)
    );
    assert_eq!((&json["scripted_passes"], &json["added_time"]), (&json!(1), &json!(-0.25)));
}

#[test]
fn a_practice_run_says_why_it_is_one() {
    let desk = Desk::empty();
    let cases = [
        (PracticeReason::Replay, "moved along a ghost"),
        (PracticeReason::KeptSpeed, "kept its speed"),
        (PracticeReason::Category, "category changed"),
        (PracticeReason::Respawn, "used a respawn"),
        (PracticeReason::Game, "marked it as practice"),
    ];
    for (reason, words) in cases {
        write_run(&desk, "run.ghost", |attempt| attempt.make_practice(reason));
        let answer = desk.run("verify . run.ghost");
        assert!(answer.out.contains(words), "{}", answer.out);
        assert_eq!(answer.json()["practice_reason"], reason.name());
    }
}

#[test]
fn real_runs_that_are_scripted_or_practice_are_left_out_by_name() {
    let desk = Desk::empty();
    write_run(&desk, "helped.ghost", help);
    write_run(&desk, "plain.ghost", |_| ());
    write_run(&desk, "slow.ghost", Attempt::mark_time_scaled);
    let out = desk.run("report . --runs .").out;
    assert!(out.contains("helped.ghost: a script passed 1 gate"), "{out}");
    assert!(out.contains("slow.ghost: it used slow motion"), "{out}");
    assert!(!out.contains("plain.ghost"), "{out}");
}

#[test]
fn each_command_names_a_scripted_gate() {
    let desk = short_course_with("scripted = true\nlabel = 'BOSS'");
    desk.run("calibrate .").is_refusal("gate 1 (BOSS) is scripted, so no pilot can finish");
    assert!(desk.run("check .").out.contains("gate 1: a script passes it"));
    let report = desk.run("report .");
    assert!(report.code == 0 && report.errors.contains("no modelled times"), "{}", report.errors);
    let judged = desk.run("judge . lap.csv").json();
    assert_eq!((&judged["outcome"], &judged["gate"]), (&json!("scripted"), &json!(1)));
    assert_eq!(judged["warnings"], Value::Null);
}

#[test]
fn a_volume_is_calibrated_proved_and_drawn_even_if_its_centre_is_empty() {
    let pillar = |z: i32| format!("{{ shape = 'box', size = [6, 8, 6], offset = [0, 0, {z}] }}");
    let desk = short_course_with(&format!("solids = [{}, {}]", pillar(-7), pillar(8)));
    assert!(desk.run("calibrate . --laps 1 --json").json()["plain_time"].is_number());
    assert_eq!(desk.run("verify . author.ghost").json()["proof"], "inputs");
    assert_eq!(desk.run("judge . lap.csv").json()["why"], "never_reached");
    desk.run("report . --no-model");
    assert!(desk.text("report.html").contains("<path class=\"gate"));
}
