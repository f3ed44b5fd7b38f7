//! Writes records as JSON.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

use super::best::{Fastest, GhostFile};
use super::board::Try;
use super::collection::Records;
use super::course_records::{BoardKey, CourseRecords};
use super::legs::{BestLegs, Stop};
use super::stored_board::StoredBoard;
use crate::{Medal, Pass, RaceTime};

/// The newest version of the format that this release reads, and the one it writes.
pub const VERSION: u64 = 1;
pub(super) const FORMAT: &str = "gatelap-records";
/// Where the first leg begins.
pub(super) const START: &str = "start";
/// Takes the place of the way, for a gate that was skipped.
pub(super) const SKIPPED: &str = "skipped";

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

// A key that the first release did not write is left out unless it has something to say.
fn save_json(records: &Records) -> Value {
    let contents = &records.contents;
    let mut courses = Map::new();
    for (id, course) in &contents.courses {
        let mut stored = course_json(course);
        write_clearing(&mut stored, course.cleared, contents.cleared);
        courses.insert(id.clone(), stored);
    }
    let mut save = json!({ "format": FORMAT, "version": VERSION, "courses": courses });
    write_clearing(&mut save, contents.cleared, 0);
    save
}

/// A board takes the date of its course, and a course that of the save, unless its own is later.
fn write_clearing(stored: &mut Value, cleared: u64, inherited: u64) {
    if cleared > inherited {
        stored["cleared"] = json!(cleared);
    }
}

fn course_json(course: &CourseRecords) -> Value {
    let mut boards = Vec::new();
    for (key, board) in &course.boards {
        let mut stored = board_json(key, board);
        write_clearing(&mut stored, board.cleared, course.cleared);
        boards.push(stored);
    }
    // The first release would take "author" for damage, and so lose the gold as well.
    let medal = course.medal.map(|medal| medal.min(Medal::Gold).name());
    let mut stored = json!({ "medal": medal, "rewards": course.rewards, "boards": boards });
    if course.medal == Some(Medal::Author) {
        stored["author_medal"] = json!(true);
    }
    stored
}

fn board_json(key: &BoardKey, board: &StoredBoard) -> Value {
    let best = board.run.best.as_ref();
    let mut stored = fastest_json(&board.run);
    stored["fingerprint"] = json!(key.fingerprint.to_string());
    stored["category"] = json!(key.category);
    stored["splits"] = json!(best.map(|best| seconds(&best.splits)));
    stored["best_segments"] = json!(seconds(&board.segments));
    stored["recent"] = board.recent.iter().map(attempt_json).collect();
    if let Some(best) = best
        && !best.passes.is_empty()
    {
        stored["passes"] = best.passes.iter().map(pass_name).collect();
    }
    if !board.legs.is_empty() {
        stored["legs"] = legs_json(&board.legs);
    }
    if board.lap != Fastest::default() {
        stored["best_lap"] = fastest_json(&board.lap);
    }
    stored
}

fn fastest_json(fastest: &Fastest) -> Value {
    let mut stored = timed_ghost_json(fastest.time(), fastest.own_file());
    if let Some(ghost) = &fastest.stand_in {
        stored["stand_in"] = timed_ghost_json(Some(ghost.time), Some(&ghost.file));
    }
    stored
}

fn timed_ghost_json(time: Option<RaceTime>, file: Option<&GhostFile>) -> Value {
    let mut stored = json!({
        "time": time.map(RaceTime::seconds),
        "ghost": file.map(|file| BASE64_STANDARD.encode(&file.bytes)),
    });
    if let Some(file) = file
        && file.generation > 0
    {
        stored["ghost_generation"] = json!(file.generation);
    }
    stored
}

fn legs_json(legs: &BestLegs) -> Value {
    let mut stored = Map::new();
    for (from, onward) in legs.iter() {
        let mut times = Map::new();
        for (&to, time) in onward {
            times.insert(stop_name(to), json!(time.seconds()));
        }
        let name = match from {
            Some(stop) => stop_name(stop),
            None => START.to_owned(),
        };
        stored.insert(name, Value::Object(times));
    }
    Value::Object(stored)
}

fn stop_name(stop: Stop) -> String {
    format!("{}/{}/{}", stop.lap, stop.gate, stop.via)
}

fn pass_name(pass: &Pass) -> String {
    if pass.is_skipped {
        format!("{}/{SKIPPED}", pass.index)
    } else {
        format!("{}/{}", pass.index, pass.via)
    }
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
