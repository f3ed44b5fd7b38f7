//! Writes records as JSON.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

use super::best::Fastest;
use super::board::Try;
use super::collection::Records;
use super::contents::PlayerName;
use super::course_records::{BoardKey, CourseRecords};
use super::ghost_file::GhostFile;
use super::legs::{BestLegs, Stop};
use super::stage_run::StageRun;
use super::stored_board::StoredBoard;
use super::top_ten::{TopRun, TopRuns};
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
    if contents.player != PlayerName::default() {
        save["player"] = json!({});
        write_name(&mut save["player"], &contents.player.name, contents.player.renamings);
    }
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
    if board.top_runs != TopRuns::implied_by(board.run.time(), &board.recent) {
        stored["top_ten"] = board.top_runs.all().iter().map(top_run_json).collect();
    }
    if let Some(best) = best
        && !best.stages.is_empty()
    {
        stored["stages"] = best.stages.iter().map(stage_json).collect();
    }
    stored
}

fn top_run_json(run: &TopRun) -> Value {
    let mut stored = json!({ "time": run.id.time.seconds(), "at": run.id.at });
    write_name(&mut stored, &run.name, run.renamings);
    if let Some(medal) = run.medal {
        stored["medal"] = json!(medal.name());
    }
    if run.is_scripted {
        stored["scripted"] = json!(true);
    }
    if run.is_removed {
        stored["removed"] = json!(true);
    }
    stored
}

fn write_name(stored: &mut Value, name: &str, renamings: u32) {
    if !name.is_empty() {
        stored["name"] = json!(name);
    }
    if renamings > 0 {
        stored["renamings"] = json!(renamings);
    }
}

fn stage_json(stage: &StageRun) -> Value {
    let mut stored = json!({
        "fingerprint": stage.fingerprint.to_string(),
        "category": stage.category,
        "splits": seconds(&stage.splits),
    });
    if !stage.passes.is_empty() {
        stored["passes"] = stage.passes.iter().map(pass_name).collect();
    }
    if let Some(file) = &stage.ghost {
        stored["ghost"] = json!(BASE64_STANDARD.encode(file.data.bytes()));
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
        "ghost": file.map(|file| BASE64_STANDARD.encode(file.data.bytes())),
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
