//! The files of release 0.1.0, which every later version has to read with the same results.

use std::fs;
use std::path::{Path, PathBuf};

use gatelap::ghost::Ghost;
use gatelap::records::{Board, Records};
use gatelap::{Course, Medal, RaceTime, course_file};
use gatelap_save::{Report, SaveFile, Store};

use crate::desk::*;

const FINGERPRINTS: [(&str, &str); 4] = [
    ("footrace", "0cd11f3420ab9d83"),
    ("regatta", "da7e84033f27593a"),
    ("round_the_hill", "18a6fd2afd4245f0"),
    ("sky_rings", "8f7ebf0ab1ad0324"),
];
const RUNS: [(&str, f64); 9] = [
    ("footrace/author.ghost", 36.732),
    ("footrace/autopilot.ghost", 40.806),
    ("footrace/run_up.ghost", 40.173),
    ("footrace/run_up_with_infusion.ghost", 37.505),
    ("regatta/author.ghost", 164.681),
    ("regatta/autopilot.ghost", 176.285),
    ("round_the_hill/author.ghost", 30.684),
    ("sky_rings/author.ghost", 60.294),
    ("sky_rings/autopilot.ghost", 64.354),
];
const BEST_TIMES: [(&str, f64); 3] =
    [("footrace", 37.505), ("regatta", 176.303), ("sky_rings", 64.381)];

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn released(name: &str) -> PathBuf {
    repository().join("releases/0.1.0").join(name)
}

fn released_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(released(name)).unwrap()).unwrap()
}

fn course(id: &str) -> Course {
    course_file::read(&fs::read(released(id).join("course.toml")).unwrap()).unwrap().course
}

fn verify(course: &Path, run: &Path) -> Answer {
    let course = course.to_str().unwrap();
    let run = run.to_str().unwrap();
    Desk::empty().run_with(&["verify", course, run, "--require-inputs"], "0")
}

#[test]
fn each_released_course_keeps_its_fingerprint_and_is_sound() {
    for (id, fingerprint) in FINGERPRINTS {
        let folder = released(id);
        let answer = Desk::empty().run_with(&["check", folder.to_str().unwrap(), "--json"], "0");
        assert_eq!(answer.code, 0, "{id}: {}{}", answer.out, answer.errors);
        assert_eq!(answer.json()["fingerprint"], fingerprint);
    }
}

#[test]
fn each_released_run_is_proved_with_the_result_line_that_the_release_gave() {
    let released_lines = released_json("verified.json");
    for (name, time) in RUNS {
        let run = released(name);
        let answer = verify(run.parent().unwrap(), &run);
        assert_eq!(answer.code, 0, "{name}: {}{}", answer.out, answer.errors);
        let line = answer.json();
        assert_eq!(line["time"], time, "{name}");
        assert_eq!(line["proof"], "inputs", "{name}");
        for (key, value) in released_lines[name].as_object().unwrap() {
            assert_eq!(line.get(key), Some(value), "{name}: {key}");
        }
    }
}

#[test]
fn each_released_run_is_proved_on_the_course_that_the_game_has_today() {
    for (name, time) in RUNS {
        let course = repository().join("game/mods").join(name.split('/').next().unwrap());
        // Any mod may be deleted, and one of the courses was never in the game.
        if course.exists() {
            let line = verify(&course, &released(name)).json();
            assert_eq!(
                [&line["time"], &line["mover_version"]],
                [&json!(time), &json!(1)],
                "{name}"
            );
        }
    }
}

#[test]
fn a_released_run_with_a_long_pause_is_not_taken_for_a_padded_one() {
    let ghost = Ghost::from_bytes(&fs::read(released("paused/run.ghost")).unwrap()).unwrap();
    assert_eq!(ghost.steps(), 108_241);
    assert_eq!(ghost.judge(&course("paused")).unwrap().time.millis(), 4000);
}

/// That fixture was flown before the first release, at a cruising speed of 15 m/s and not 15.25.
/// No released flyer can follow it, so it shows that a run from other physics is not proved.
#[test]
fn the_fixture_of_the_inputs_format_stands_as_poses_and_differs_at_its_first_tick() {
    let run = repository().join("crates/gatelap-sim/tests/fixtures/inputs-v1.ghost");
    let ghost = Ghost::from_bytes(&fs::read(&run).unwrap()).unwrap();
    assert_eq!(ghost.judge(&course("round_the_hill")).unwrap().time.millis(), 31_194);

    let answer = verify(&released("round_the_hill"), &run);
    assert_eq!(answer.code, 1);
    assert_eq!(answer.json()["outcome"], "parted");
    assert_eq!(answer.json()["tick"], 1);
}

/// A board as the release wrote it, without its ghost.
fn as_released(board: &Board, course: &Course) -> Value {
    let seconds = |times: &[RaceTime]| times.iter().map(|time| time.seconds()).collect::<Value>();
    let best = board.best.as_ref().unwrap();
    let recent = board.recent.iter().map(|attempt| {
        let time = attempt.time.seconds();
        json!({ "at": attempt.at, "gates": attempt.gates, "outcome": attempt.outcome, "time": time })
    });
    json!({
        "best_segments": seconds(&board.best_segments),
        "category": "",
        "fingerprint": course.fingerprint().to_string(),
        "recent": recent.collect::<Value>(),
        "splits": seconds(&best.splits),
        "time": best.time.seconds(),
    })
}

fn assert_holds_the_released_save(records: &Records) {
    let mut save = released_json("records.json");
    for (id, time) in BEST_TIMES {
        let course = course(id);
        let board = records.board(&course, "");
        let written = &mut save["courses"][id]["boards"][0];
        written.as_object_mut().unwrap().remove("ghost");
        assert_eq!(as_released(&board, &course), *written);
        assert_eq!(records.medal(id), Some(Medal::Gold));

        let ghost = board.best.unwrap().ghost().unwrap().unwrap();
        let desk = Desk::empty();
        desk.write("best.ghost", ghost.to_bytes());
        assert_eq!(verify(&released(id), &desk.path("best.ghost")).json()["time"], time);
    }
    for (id, reward) in [("broom", "found"), ("regatta", "pennant"), ("sky_rings", "golden_trail")]
    {
        assert_eq!(records.rewards(id).collect::<Vec<_>>(), [reward]);
    }
}

#[test]
fn the_released_save_opens_whole() {
    let loaded = Records::from_json(&fs::read(released("records.json")).unwrap()).unwrap();
    assert_eq!(loaded.notices, Vec::<String>::new());
    assert_holds_the_released_save(&loaded.records);
}

#[test]
fn the_released_save_is_still_whole_after_a_store_has_added_to_it() {
    let desk = Desk::empty();
    desk.write("records.json", fs::read(released("records.json")).unwrap());
    let file = SaveFile::new(desk.path("records.json"));
    let mut store = Store::open(file.clone());
    store.change(|records| records.grant("later_course", "hat"));
    store.flush();
    assert_eq!(store.poll(), [Report::Saved]);
    drop(store);

    let mut reopened = Store::open(file);
    assert_eq!(reopened.poll(), []);
    assert_eq!(reopened.records().rewards("later_course").collect::<Vec<_>>(), ["hat"]);
    assert_holds_the_released_save(reopened.records());
}

/// Each was made by the `calibrate` of release 0.1.0, and today's rules would time it differently.
#[test]
fn a_released_run_is_proved_by_the_rules_that_it_was_made_under() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/first-edition");
    for (name, splits) in
        [("penalty", json!([0.0, 3.935, 3.935, 9.68])), ("grid", json!([4.52, 7.347]))]
    {
        let answer =
            verify(&folder.join(format!("{name}.toml")), &folder.join(format!("{name}.ghost")));
        assert_eq!(answer.code, 0, "{name}: {}{}", answer.out, answer.errors);
        assert_eq!(answer.json()["splits"], splits, "{name}");
    }
}
