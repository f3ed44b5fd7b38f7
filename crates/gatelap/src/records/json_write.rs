//! Writes records as JSON.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

use super::board::{Board, Try};
use super::collection::Records;
use super::course_records::{BoardKey, CourseRecords};
use crate::{Medal, RaceTime};

/// The newest version of the format that this release reads, and the one it writes.
pub const VERSION: u64 = 1;
pub(super) const FORMAT: &str = "gatelap-records";

impl Records {
    /// The records as JSON, ghosts included.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", save_json(self))
    }

    /// The same JSON as [`to_json`](Self::to_json) on a single line, which ends in a line feed.
    pub fn to_json_line(&self) -> String {
        format!("{}\n", save_json(self))
    }
}

fn save_json(records: &Records) -> Value {
    let mut courses = Map::new();
    for (id, course) in &records.courses {
        courses.insert(id.clone(), course_json(course));
    }
    json!({ "format": FORMAT, "version": VERSION, "courses": courses })
}

fn course_json(course: &CourseRecords) -> Value {
    let boards: Value = course.boards.iter().map(|(key, board)| board_json(key, board)).collect();
    json!({ "medal": course.medal.map(Medal::name), "rewards": course.rewards, "boards": boards })
}

fn board_json(key: &BoardKey, board: &Board) -> Value {
    let best = board.best.as_ref();
    let ghost = best.and_then(|best| best.ghost.as_ref());
    let mut stored = json!({
        "fingerprint": key.fingerprint.to_string(),
        "category": key.category,
        "time": best.map(|best| best.time.seconds()),
        "splits": best.map(|best| seconds(&best.splits)),
        "ghost": ghost.map(|file| BASE64_STANDARD.encode(file)),
        "best_segments": seconds(&board.best_segments),
        "recent": board.recent.iter().map(attempt_json).collect::<Value>(),
    });
    if let Some(lap) = &board.best_lap {
        let ghost = lap.ghost.as_ref().map(|file| BASE64_STANDARD.encode(file));
        stored["best_lap"] = json!({ "time": lap.time.seconds(), "ghost": ghost });
    }
    stored
}

fn attempt_json(attempt: &Try) -> Value {
    json!({
        "at": attempt.at,
        "outcome": attempt.outcome,
        "time": attempt.time.seconds(),
        "gates": attempt.gates,
    })
}

fn seconds(times: &[RaceTime]) -> Vec<f64> {
    times.iter().map(|time| time.seconds()).collect()
}
