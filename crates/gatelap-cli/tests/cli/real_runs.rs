//! Medals from real runs alone, and what is said of a project before any Godot is started.

use gatelap::ghost::{Labels, Recorder};
use gatelap::{Attempt, Course, DQuat, DVec3, GameTime, course_file};

use crate::desk::{Desk, json};

const LANE: &str = "format = 1\nid = \"lane\"\n# The gates.\n[[gates]]\nposition = [0, 0, 0]\nradius = 5\n\
                    [[gates]]\nposition = [100, 0, 0]\nradius = 5\n";

fn save_run(desk: &Desk, name: &str, course: &Course, seconds: f64) {
    let (mut attempt, mut recorder) = (Attempt::new(course.clone()), Recorder::default());
    let mut position = DVec3::NEG_X;
    attempt.arm(position);
    while attempt.phase().is_live() {
        position.x += 100.0 / seconds / 60.0;
        attempt.step(GameTime::tick(60), position);
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
    }
    desk.write(name, recorder.ghost(&attempt, Labels::default()).unwrap().to_bytes());
}

/// Twenty runs of 11 to 30 seconds, and one of another course.
fn desk_with_runs() -> Desk {
    let desk = Desk::empty();
    desk.write("course.toml", LANE);
    std::fs::create_dir(desk.path("runs")).unwrap();
    let course = |text: &str| course_file::read(text.as_bytes()).unwrap().course;
    for seconds in 11..=30 {
        save_run(&desk, &format!("runs/{seconds}.ghost"), &course(LANE), seconds.into());
    }
    save_run(
        &desk,
        "runs/other.ghost",
        &course(&LANE.replace("lane", "alley").replace("= 5", "= 6")),
        2.0,
    );
    desk
}

#[test]
fn runs_alone_are_enough_to_propose_medals() {
    let desk = desk_with_runs();
    for line in ["calibrate --runs runs --json", "calibrate course.toml --runs runs --json"] {
        let answer = desk.run(line);
        assert_eq!(answer.code, 0, "{}", answer.errors);
        assert_eq!(
            answer.json()["proposed"],
            json!({ "gold": 13.0, "silver": 20.0, "bronze": 28.0 })
        );
        assert_eq!(answer.json()["runs_left_out"].as_array().unwrap().len(), 1);
    }
    assert_eq!(
        desk.run("calibrate --runs runs --shares 5,10,100 --json").json()["proposed"]["bronze"],
        30.0
    );
}

#[test]
fn they_can_be_written_into_a_course_file() {
    let desk = desk_with_runs();
    assert_eq!(desk.run("calibrate course.toml --runs runs --write").code, 0);
    let text = desk.text("course.toml");
    assert!(text.contains("silver = 20") && text.contains("# The gates."), "{text}");
    desk.run("calibrate --runs runs --write").is_refusal("--write is for a course file");
}

#[test]
fn a_few_runs_come_with_a_warning_and_none_are_refused() {
    let desk = desk_with_runs();
    assert!(desk.run("calibrate --runs runs/12.ghost").errors.contains("rule of thumb"));
    desk.run("calibrate course.toml --runs runs/other.ghost")
        .is_refusal("none of the runs can be used");
}

#[test]
fn what_is_no_game_is_refused_by_name() {
    let desk = desk_with_runs();
    desk.run("learn nowhere").is_refusal("there is no such file or folder");
    desk.run("learn course.toml").is_refusal("neither a folder with a project.godot");
    desk.run("learn . --minutes 0").is_refusal("minutes above zero");
    desk.write("project.godot", "")
        .run("learn project.godot")
        .is_refusal("does not have the addon");
    // As in the first release, a folder stands for the course file in it.
    assert_eq!(desk.run("check . --json").json()["outcome"], "sound");

    std::fs::create_dir_all(desk.path("addons/gatelap")).unwrap();
    desk.write("addons/gatelap/gatelap.gdextension", "");
    desk.run("verify . runs/12.ghost --scene race.tscn").is_refusal("update addons/gatelap");
}
