//! What a command has to say, for people and for programs.

use std::path::Path;

use gatelap::{Course, Finish, Medal, Motion, PracticeReason, RaceTime};
use serde_json::{Value, json};

/// The exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    /// A run or a check failed.
    Failed = 1,
    BadInput = 2,
}

pub struct Output {
    pub text: String,
    pub json: Value,
    pub status: Status,
    /// What went wrong beside the result. They go to standard error, and into the JSON.
    pub warnings: Vec<String>,
    /// The JSON is a result line, which comes last even without `--json`.
    pub is_result: bool,
}

impl Output {
    pub fn success(text: String, json: Value) -> Self {
        Self { text, json, status: Status::Success, warnings: Vec::new(), is_result: false }
    }

    pub fn result(text: String, json: Value) -> Self {
        let status = if json["outcome"] == "finished" { Status::Success } else { Status::Failed };
        Self { status, is_result: true, ..Self::success(text, json) }
    }

    /// What goes to standard output.
    pub fn render(&self, json_only: bool) -> String {
        let mut json = self.json.clone();
        if !self.warnings.is_empty() {
            json["warnings"] = json!(self.warnings);
        }
        if json_only {
            format!("{json}\n")
        } else if self.is_result {
            format!("{}{json}\n", self.text)
        } else {
            self.text.clone()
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

/// Adds `laps` to the result line of a race of several laps, and returns a line of text for each.
pub fn add_laps(json: &mut Value, course: &Course, laps: &[RaceTime]) -> String {
    if course.rules().laps == 1 {
        return String::new();
    }
    json["laps"] = laps.iter().map(|lap| lap.seconds()).collect();
    let best = laps.iter().min().and_then(|best| laps.iter().position(|lap| lap == best));
    let mut text = String::new();
    for (index, time) in laps.iter().enumerate() {
        let remark = if best == Some(index) && laps.len() > 1 { "  best" } else { "" };
        text += &format!("  Lap {:<3}{time:>10}{remark}\n", index + 1);
    }
    text
}

/// A warning for each gate that the game moves, for a command that has to leave it at rest.
pub fn free_gate_warnings(course: &Course) -> Vec<String> {
    let mut warnings = Vec::new();
    for (index, gate) in course.gates().iter().enumerate() {
        if gate.ways().any(|way| way.plan().motion == Some(Motion::Free)) {
            warnings
                .push(format!("the game moves gate {index}, and here it stayed where it rests"));
        }
    }
    warnings
}

/// Why a run sets no record, as a clause. There is none if it counts.
pub fn why_practice(finish: &Finish) -> Option<&'static str> {
    Some(match finish.practice_reason? {
        PracticeReason::Respawn => "it used a respawn",
        PracticeReason::TimeScale => "it used slow motion or fast forward",
        PracticeReason::Grid => "it set off well past the start line",
        PracticeReason::Category => "its category changed on the way",
        PracticeReason::KeptSpeed => "its racer kept its speed through a restart",
        PracticeReason::Replay => "its racer was moved along a ghost",
        // A run of the first release keeps no reason.
        _ => "its game marked it as practice, as a respawn or a script does",
    })
}

/// Adds `practice_reason` to the result line of a run that sets no record, and returns a line of text.
pub fn add_practice_reason(json: &mut Value, finish: &Finish) -> String {
    let Some(why) = why_practice(finish) else { return String::new() };
    json["practice_reason"] = json!(finish.practice_reason.map(PracticeReason::name));
    format!("It sets no record, since {why}.\n")
}

/// What a script did to a run, as a clause.
pub fn script_help(finish: &Finish) -> String {
    let mut deeds = Vec::new();
    match finish.scripted_passes {
        0 => {}
        1 => deeds.push("passed 1 gate".to_owned()),
        count => deeds.push(format!("passed {count} gates")),
    }
    let added = finish.added_time.seconds();
    if added > 0.0 {
        deeds.push(format!("added {added:.3} s"));
    } else if added < 0.0 {
        deeds.push(format!("took off {:.3} s", -added));
    } else if deeds.is_empty() {
        deeds.push("changed the clock".to_owned());
    }
    format!("a script {}", deeds.join(" and "))
}

/// Such as `1:04.612, gold`.
pub fn time_and_medal(finish: &Finish) -> String {
    match finish.medal {
        Some(medal) => format!("{}, {medal}", finish.time),
        None => finish.time.to_string(),
    }
}
