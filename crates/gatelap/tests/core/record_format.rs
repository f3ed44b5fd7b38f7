//! The optional keys of a save.

use gatelap::records::Records;
use serde_json::{Value, json};

use crate::record_runs::*;
use crate::track::*;

const FIXTURE: &str = include_str!("../fixtures/records-v1-optional-keys.json");

/// Two laps of three beacons. Beacon 1 has beacon 3 as its alternative.
fn circuit() -> CourseBuilder {
    let mut forked = beacon(1);
    forked.alternatives.push(beacon(3));
    let mut rules = free_rules();
    rules.laps = 2;
    Course::builder("circuit").gates([beacon(0), forked, beacon(2)]).rules(rules)
}

#[test]
fn a_save_with_every_optional_key_opens_whole() {
    let loaded = Records::from_json(FIXTURE.as_bytes()).unwrap();
    assert_eq!(loaded.notices, [""; 0]);
    assert_eq!(as_json(&loaded.records), serde_json::from_str::<Value>(FIXTURE).unwrap());
    assert_eq!(loaded.records.medal("circuit"), Some(Medal::Author));

    let board = loaded.records.board(&circuit().build().unwrap(), "");
    assert_eq!(board.best_time(), Some(ms(18_000)));
    assert_eq!(board.sum_of_best(), Some(ms(15_000)));
    assert_eq!(board.best_ghost().unwrap().time(), ms(24_000));
    assert_eq!(board.best_lap_time(), Some(ms(6000)));
    assert_eq!(board.best_lap_ghost().unwrap().time(), ms(9000));
    assert_eq!(board.best.unwrap().passes.len(), 7);
}

#[test]
fn an_odd_value_under_an_optional_key_is_reported_and_the_record_stays() {
    let keys = [
        "/cleared",
        "/courses/circuit/cleared",
        "/courses/circuit/author_medal",
        "/courses/circuit/boards/0/cleared",
        "/courses/circuit/boards/0/passes",
        "/courses/circuit/boards/0/passes/1",
        "/courses/circuit/boards/0/legs",
        "/courses/circuit/boards/0/legs/start",
        "/courses/circuit/boards/0/legs/start/0~10~10",
        "/courses/circuit/boards/0/stand_in",
        "/courses/circuit/boards/0/stand_in/time",
        "/courses/circuit/boards/0/stand_in/ghost",
        "/courses/circuit/boards/0/stand_in/ghost_generation",
        "/courses/circuit/boards/0/best_lap",
        "/courses/circuit/boards/0/best_lap/time",
    ];
    for key in keys {
        for odd in [json!(-1), json!(1e300), json!([[]]), json!("?")] {
            let mut save: Value = serde_json::from_str(FIXTURE).unwrap();
            *save.pointer_mut(key).unwrap() = odd.clone();
            let loaded = Records::from_json(save.to_string().as_bytes()).unwrap();
            assert_eq!(loaded.notices.len(), 1, "{key}: {odd}");
            let board = loaded.records.board(&circuit().build().unwrap(), "");
            assert_eq!(board.best_time(), Some(ms(18_000)), "{key}: {odd}");
            assert!(board.sum_of_best().is_some_and(|sum| sum >= ms(15_000)), "{key}: {odd}");
        }
    }
}

#[test]
fn the_author_medal_outranks_gold_and_is_gold_to_the_first_release() {
    let medals = medals(8000, 12_000).with(Medal::Author, ms(6000));
    let course = rings(&[0.0, 50.0, 100.0]).medals(medals);
    let gold = records_after(&[&sprint_on(course.clone(), 15.0)]);
    let mut records = gold.clone();
    assert!(records.enter(&sprint_on(course, 20.0).attempt, "", None, 0).is_new_medal);
    records.merge(&gold);
    assert_eq!(as_json(&records)["courses"]["test"]["medal"], "gold");
    assert_eq!(edited(&records, |_| ()).medal("test"), Some(Medal::Author));
}
