//! Routes, moving gates, laps, grids, respawns and the author medal, in every command.

use gatelap::ghost::{Labels, Recorder};
use gatelap::records::Records;
use gatelap::timekeeper::Timekeeper;
use gatelap::{Attempt, DQuat, DVec3, GameTime, course_file};

use crate::desk::*;

/// Gates 10 m wide at x = 0, 20, 40, 60 and 80. `keys` are for the one at 20.
fn sprint(rules: &str, keys: &str) -> Desk {
    let gate = |x: u32| format!("[[gates]]\nposition = [{x}, 0, 0]\nfacing = [1, 0, 0]\n");
    let later = [40, 60, 80].map(gate).concat();
    let text = format!("id = 'a'\n[rules]\n{rules}\n{}{}{keys}\n{later}", gate(0), gate(20));
    let desk = Desk::empty();
    desk.write("course.toml", text);
    desk
}

/// A circuit of 50 m radius, which is run anticlockwise from +X toward -Z.
fn circuit(rules: &str, more: &str) -> Desk {
    let gates = ["50, 0, 0", "0, 0, -50", "-50, 0, 0", "0, 0, 50"];
    let gates = gates.map(|place| format!("[[gates]]\nposition = [{place}]\n")).concat();
    let desk = Desk::empty();
    desk.write("course.toml", format!("id = 'c'\n[rules]\n{rules}\n{gates}{more}"));
    desk
}

fn on_the_circuit(turns: f64) -> DVec3 {
    let angle = turns * std::f64::consts::TAU;
    DVec3::new(50.0 * angle.cos(), 0.0, -50.0 * angle.sin())
}

/// Judges a trace of 50 rows a second.
fn judge(desk: &Desk, seconds: u32, place_at: impl Fn(f64) -> DVec3) -> Answer {
    let mut trace = "t,x,y,z\n".to_owned();
    for row in 0..=50 * seconds {
        let time = f64::from(row) / 50.0;
        let DVec3 { x, y, z } = place_at(time);
        trace += &format!("{time},{x},{y},{z}\n");
    }
    desk.write("trace.csv", trace).run("judge course.toml trace.csv")
}

/// At 10 m/s, it crosses x = 0 after 0.1 s.
fn along_x(time: f64, z: f64) -> DVec3 {
    DVec3::new(10.0 * time - 1.0, 0.0, z)
}

/// The starter course, with the route that it suggests and a sliding gate.
fn starter_with_route() -> Desk {
    let desk = Desk::started();
    let text = desk.text("course.toml");
    let route = &text[text.find("# [route]").unwrap()..];
    desk.edit(route, &route.replace("# ", ""));
    desk.edit("position = [92, 24, 10]", "position = [92, 24, 10]\nmotion = \"slide\"");
    desk
}

/// A circuit high over the starter terrain, with so many gates that the search for a line is short.
fn many_rings(laps: u32) -> Desk {
    let desk = Desk::started();
    let starter = desk.text("course.toml");
    let mut text = format!("id = 'rings'\n[rules]\ncircuit = true\nlaps = {laps}\n");
    for gate in 0..44 {
        let place = on_the_circuit(f64::from(gate) / 44.0).with_y(90.0);
        text += &format!("[[gates]]\nposition = {:?}\n", place.to_array());
    }
    desk.write("course.toml", text + &starter[starter.find("[world]").unwrap()..]);
    desk
}

#[test]
fn what_the_starter_course_suggests_is_sound_and_is_drawn() {
    let desk = starter_with_route();
    let checked = desk.run("check . --json").json();
    assert_eq!(checked["outcome"], "sound", "{checked}");
    let straight = Desk::started().run("check . --json").json();
    assert!(checked["length"].as_f64().unwrap() > straight["length"].as_f64().unwrap() + 5.0);

    assert_eq!(desk.run("report . --no-model").code, 0);
    let page = desk.text("report.html");
    for part in ["Black: the route", "class=\"sweep\""] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn check_says_what_it_could_not_check() {
    let desk = sprint("", "motion = 'free'");
    let answer = desk.run("check .");
    assert_eq!(answer.code, 0);
    assert!(
        answer.out.contains("Not checked in full: gate 1: the game moves it"),
        "{}",
        answer.out
    );
    let unchecked = &desk.run("check . --json").json()["unchecked"][0];
    assert_eq!((&unchecked["gate"], &unchecked["line"]), (&json!(1), &json!(7)));
    desk.run("report .");
    assert!(desk.text("report.html").contains("Not checked in full: gate 1"));
}

#[test]
fn check_finds_a_gate_off_the_route_and_gates_that_meet_as_they_move() {
    let first_rule = |desk: &Desk| desk.run("check . --json").json()["findings"][0]["rule"].clone();
    let far_off = circuit("laps = 2", "[route]\npoints = [[50, 0, 0], [0, 0, -50], [0, 0, 50]]");
    assert_eq!(first_rule(&far_off), "off_route");
    assert_eq!(first_rule(&sprint("", "motion = 'slide'\nreach = [20, 0, 0]")), "overlap");
    assert_eq!(sprint("", "motion = 'slide'\nreach = [15, 0, 0]").run("check .").code, 0);
}

#[test]
fn a_grid_may_be_just_past_the_line_and_no_further() {
    let grid_at = |turns: f64| {
        let start = format!("[start]\nposition = {:?}", on_the_circuit(turns).to_array());
        circuit("circuit = true\ncountdown = 3", &start)
    };
    for turns in [-0.05, 0.0, 0.001] {
        let desk = grid_at(turns);
        assert_eq!(desk.run("check .").code, 0, "{turns}");
        let answer = judge(&desk, 25, |time| on_the_circuit(turns + time / 20.0));
        let time = answer.json()["time"].as_f64().unwrap();
        assert!((time - 20.0 * (1.0 - turns)).abs() < 0.002, "{turns}: {time}");
    }
    for turns in [0.06, 0.2] {
        let result = grid_at(turns).run("check . --json").json();
        assert_eq!(result["findings"][0]["rule"], "grid", "{turns}");
    }
}

#[test]
fn judge_times_a_trace_through_a_moving_gate() {
    // The racer meets the gate at x = 20 + 5 sin(2 pi t / 10), which is x = 25 at t = 2.5.
    let surging = sprint("", "motion = 'slide'\nreach = [5, 0, 0]\nperiod = 10");
    let splits = judge(&surging, 9, |time| along_x(time, 0.0)).json()["splits"].clone();
    assert_eq!(splits, json!([0.0, 2.5, 4.0, 6.0, 8.0]));

    // After 2 s it has slid 8 m aside, which leaves the racer 3 m outside it.
    let sliding = sprint("", "motion = 'slide'\nreach = 8\nperiod = 8");
    let result = judge(&sliding, 9, |time| along_x(time, 0.0)).json();
    assert_eq!((&result["why"], &result["gate"]), (&json!("outside"), &json!(1)));
    assert_eq!(result["metres"], 3.0);

    let answer = judge(&sprint("", "motion = 'free'"), 9, |time| along_x(time, 0.0));
    assert!(
        answer.code == 0 && answer.errors.contains("the game moves gate 1"),
        "{}",
        answer.errors
    );
}

#[test]
fn judge_reports_each_gate_of_a_run_of_misses() {
    let wide_of_two = |time: f64| along_x(time, if (1.0..5.0).contains(&time) { 7.0 } else { 0.0 });
    let answer = judge(&sprint("", ""), 9, wide_of_two);
    assert_eq!((answer.code, &answer.json()["missed"]), (1, &json!([1, 2])));
    assert!(answer.out.contains("missed these gates: [1, 2]"), "{}", answer.out);

    let lenient = sprint("miss_penalty = 3", "");
    let result = judge(&lenient, 9, wide_of_two).json();
    assert_eq!((&result["time"], &result["missed"]), (&json!(14.0), &json!([1, 2])));
    // Where a miss costs only a penalty, a trace that stops short is not stuck at the missed gate.
    let result = judge(&lenient, 5, wide_of_two).json();
    assert_eq!((&result["why"], &result["gate"]), (&json!("never_reached"), &json!(3)));
}

#[test]
fn judge_shows_the_laps_even_of_a_race_that_is_not_finished() {
    let desk = circuit("laps = 3", "");
    let quicker_second_lap = |time: f64| match time - 1.0 {
        time if time < 20.0 => on_the_circuit(time / 20.0),
        time if time < 36.0 => on_the_circuit((time - 20.0) / 16.0),
        time => on_the_circuit((time - 36.0) / 25.0),
    };
    let answer = judge(&desk, 63, quicker_second_lap);
    assert_eq!(answer.json()["laps"], json!([20.0, 16.0, 25.0]));
    assert!(answer.out.contains("Lap 2      16.000  best\n"), "{}", answer.out);
    let answer = judge(&desk, 40, quicker_second_lap);
    assert_eq!((answer.code, &answer.json()["laps"]), (1, &json!([20.0, 16.0])));
}

#[test]
fn an_author_medal_is_written_only_when_asked_for_or_when_the_course_has_one() {
    let desk = many_rings(1);
    let author = || course_file::read(&desk.bytes("course.toml")).unwrap().course.medals().author;
    let result = desk.run("calibrate . --json --laps 24 --write").json();
    assert_eq!((author(), result["proposed"].get("author")), (None, None));
    let time = result["author_time"].as_f64().unwrap();
    assert_eq!(result["proposed_author"], time);

    let result = desk.run("calibrate . --json --laps 24 --write --author-medal").json();
    assert_eq!(result["proposed"]["author"], time);
    assert_eq!(desk.run("verify . author.ghost").json()["medal"], "author");
    desk.run("report . --laps 12");
    assert!(desk.text("report.html").contains("At least author"));

    desk.edit(&format!("author = {time}"), "author = 1");
    desk.run("calibrate . --laps 24 --write");
    assert_eq!(author().unwrap().seconds(), time);
}

#[test]
fn verify_accepts_a_counted_respawn_by_its_poses_and_says_why_inputs_cannot_prove_it() {
    let desk = sprint("respawn = 'standing'\nrespawn_penalty = 2", "");
    let course = course_file::read(&desk.bytes("course.toml")).unwrap().course;
    let mut attempt = Attempt::new(course);
    let mut recorder = Recorder::default();
    attempt.arm(along_x(0.0, 0.0));
    // It is put back by one second's travel.
    for tick in (1..=150).chain(101..500) {
        if tick == 101 && attempt.splits().len() == 2 && attempt.position().x > 25.0 {
            attempt.respawn();
        }
        attempt.step(GameTime::tick(50), along_x(f64::from(tick) / 50.0, 0.0));
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
    }
    desk.write("run.ghost", recorder.ghost(&attempt, Labels::default()).unwrap().to_bytes());

    let answer = desk.run("verify . run.ghost");
    let result = answer.json();
    assert_eq!((answer.code, &result["time"], &result["respawns"]), (0, &json!(11.0), &json!(1)));
    assert_eq!(
        (&result["proof"], &result["why_no_inputs"]),
        (&json!("poses"), &json!("respawned"))
    );
    assert!(answer.out.contains("Inputs cannot prove it: the run has a respawn"), "{}", answer.out);

    let world = "[world]\nmover = 'flyer'\nterrain = 'brumacosta'";
    desk.write("course.toml", desk.text("course.toml") + world);
    assert_eq!(desk.run("verify . run.ghost").json(), result);
    let answer = desk.run("verify . run.ghost --require-inputs");
    assert_eq!((answer.code, &answer.json()["outcome"]), (1, &json!("respawned")));
}

#[test]
fn a_best_lap_is_never_taken_for_a_whole_race() {
    let desk = circuit("laps = 2", "");
    let course = course_file::read(&desk.bytes("course.toml")).unwrap().course;
    let mut keeper = Timekeeper::new(Records::default());
    keeper.set_course(Some(course.into()));
    for tick in -10..2000 {
        let time = f64::from(tick) / 50.0;
        let turns = if time < 20.0 { time / 20.0 } else { (time - 20.0) / 16.0 };
        keeper.step(GameTime::tick(50), on_the_circuit(turns));
    }
    desk.write("lap.ghost", keeper.best_lap_ghost().unwrap().to_bytes());

    let answer = desk.run("verify . lap.ghost");
    let result = answer.json();
    assert!(answer.out.starts_with("This is lap 2 of 2, and not a whole race"), "{}", answer.out);
    assert_eq!(
        (answer.code, &result["outcome"], &result["lap"]),
        (1, &json!("one_lap"), &json!(2))
    );
    assert_eq!((&result["time"], &result["medal"]), (&json!(16.0), &Value::Null));
    let out = desk.run("report . --runs lap.ghost").out;
    assert!(out.contains("Left out lap.ghost: it is the ghost of lap 2 alone"), "{out}");

    desk.edit("[0, 0, 50]", "[0, 0, 51]");
    assert_eq!(desk.run("verify . lap.ghost").json()["outcome"], "other_course");
}

#[test]
fn the_report_shows_each_lap_of_a_circuit() {
    let desk = many_rings(2);
    desk.run("report . --laps 12");
    let page = desk.text("report.html");
    assert!(page.contains("44 gates, 2 laps, ") && page.contains("<h2>Laps</h2>"));
    assert_eq!(page.matches("<td class=\"best\">").count(), 2);
}
