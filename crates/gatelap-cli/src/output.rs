//! What a command has to say, for people and for programs.

use std::path::Path;

use gatelap::{Finish, Medal, RaceTime};
use serde_json::{Value, json};

pub struct Output {
    pub text: String,
    pub json: Value,
    pub succeeded: bool,
    /// The JSON is a result line, which comes last even without `--json`.
    pub is_result: bool,
}

impl Output {
    pub fn success(text: String, json: Value) -> Self {
        Self { text, json, succeeded: true, is_result: false }
    }

    pub fn result(text: String, json: Value) -> Self {
        Self { succeeded: json["outcome"] == "finished", is_result: true, text, json }
    }

    pub fn render(&self, json_only: bool) -> String {
        match (json_only, self.is_result) {
            (true, _) => format!("{}\n", self.json),
            (false, true) => format!("{}{}\n", self.text, self.json),
            (false, false) => self.text.clone(),
        }
    }
}

/// A path as plain text.
pub fn shown(path: &Path) -> String {
    gatelap::text::plain(&path.to_string_lossy(), 4096)
}

/// To the millimetre, so that JSON is not full of noise.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// The result line. Only a finish has a time.
pub fn result_line(outcome: &str, finish: Option<&Finish>, splits: &[RaceTime]) -> Value {
    json!({
        "outcome": outcome,
        "time": finish.map(|finish| finish.time.seconds()),
        "medal": finish.and_then(|finish| finish.medal).map(Medal::name),
        "splits": splits.iter().map(|split| split.seconds()).collect::<Value>(),
    })
}

/// Such as `1:04.612, gold`.
pub fn time_and_medal(finish: &Finish) -> String {
    finish.medal.map_or(finish.time.to_string(), |medal| format!("{}, {medal}", finish.time))
}
