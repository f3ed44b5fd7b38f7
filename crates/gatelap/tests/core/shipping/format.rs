//! The keys of a save that hold top tens and tours.

use serde_json::{Value, json};

use super::touring::Game;
use super::*;
use crate::record_runs::as_json;

const FIXTURE: &str = include_str!("../../fixtures/records-v1-top-ten-and-tour.json");

#[test]
fn a_save_with_a_top_ten_and_a_tour_opens_whole() {
    let loaded = Records::from_json(FIXTURE.as_bytes()).unwrap();
    assert_eq!(loaded.notices, [""; 0]);
    assert_eq!(as_json(&loaded.records), serde_json::from_str::<Value>(FIXTURE).unwrap());
    assert_eq!(loaded.records.player_name(), "Ana");

    let mut game = Game::new();
    game.records.replace(loaded.records);
    let summary = game.summary();
    let names: Vec<_> = summary.top_ten.iter().map(|run| run.name.as_str()).collect();
    assert_eq!(names, ["Ana", ""]);
    assert_eq!(summary.best.unwrap().stages[2].ghost().unwrap().time(), ms(1000));
    game.play_all([10.0; 3]);
    assert_eq!(game.tour.result().unwrap().entry.previous_best, Some(ms(3500)));
}

#[test]
fn an_odd_value_in_a_top_ten_or_a_stage_is_reported_and_the_tour_can_be_played() {
    let board = "/courses/cup/boards/0";
    let in_board = [
        "top_ten",
        "top_ten/0",
        "top_ten/0/time",
        "top_ten/0/at",
        "top_ten/0/name",
        "top_ten/0/renamings",
        "top_ten/0/medal",
        "top_ten/1/removed",
        "top_ten/2/scripted",
        "splits",
        "stages",
        "stages/1",
        "stages/1/fingerprint",
        "stages/1/category",
        "stages/1/splits",
        "stages/1/ghost",
    ];
    let mut keys = in_board.map(|key| format!("{board}/{key}")).to_vec();
    keys.extend(["/player", "/player/name", "/player/renamings"].map(str::to_owned));
    for key in keys {
        let mut save: Value = serde_json::from_str(FIXTURE).unwrap();
        let odd = if key == "/player" { json!([]) } else { json!({}) };
        *save.pointer_mut(&key).unwrap() = odd;
        let loaded = Records::from_json(save.to_string().as_bytes()).unwrap();
        assert_eq!(loaded.notices.len(), 1, "{key}");

        let mut game = Game::new();
        game.records.replace(loaded.records);
        game.play_all([10.0; 3]);
        assert_eq!(game.progress().unwrap().time, ms(7000), "{key}");
        assert_eq!(game.summary().best_time(), Some(ms(3500)), "{key}");
    }
}
