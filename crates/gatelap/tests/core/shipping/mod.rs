//! Records by course id, top tens and tours.

mod by_id;
mod format;
mod top_ten;
mod tour_order;
mod touring;
mod tours;

use gatelap::records::{BoardId, Entry, Records, Summary};

use crate::track::*;

const RELEASED_SAVE: &str = include_str!("../../../../../releases/0.1.0/records.json");

/// A run of 100 m that takes that many seconds. Gold is 8 s, and silver is 12 s.
fn run_of(seconds: f64) -> Run {
    sprint(100.0 / seconds)
}

fn enter(records: &mut Records, seconds: f64, at: u64) -> Entry {
    let run = run_of(seconds);
    records.enter(&run.attempt, "", None, at)
}

fn sprint_board() -> BoardId {
    BoardId::of(&rings(&[0.0, 50.0, 100.0]).build().unwrap(), "")
}

fn summary_of(records: &Records, id: &str, category: &str) -> Summary {
    match records.last_played(id, category) {
        Some(board) => records.summary(&board),
        None => Summary::default(),
    }
}

fn reloaded(records: &Records) -> Records {
    let loaded = Records::from_json(records.to_json().as_bytes()).unwrap();
    assert_eq!(loaded.notices, [""; 0]);
    loaded.records
}
