//! `gatelap judge`.

use gatelap::Phase;
use gatelap_workshop::trace::{self, Options, Stuck, Verdict};
use gatelap_workshop::{InputError, Project};
use serde_json::{Value, json};

use crate::arguments::Judge;
use crate::output::{
    Output, add_laps, add_practice_reason, free_gate_warnings, result_line, rounded, time_and_medal,
};

pub fn run(arguments: &Judge) -> Result<Output, InputError> {
    let project = Project::read(&arguments.course)?;
    let mut options = Options::default();
    options.standing_start = arguments.standing_start;
    options.max_step = arguments.max_step;
    let verdict = trace::judge(project.course(), &arguments.trace, options)?;
    let mut json = verdict_json(&verdict);
    let laps = add_laps(&mut json, project.course(), &verdict.attempt.lap_times());
    let mut text = verdict_text(&verdict);
    if let Some(finish) = verdict.attempt.finish() {
        text += &add_practice_reason(&mut json, &finish);
    }
    let output = Output::result(text + &laps, json);
    Ok(Output { warnings: free_gate_warnings(project.course()), ..output })
}

fn verdict_text(verdict: &Verdict) -> String {
    let attempt = &verdict.attempt;
    let mut text = String::new();
    if let Some(finish) = attempt.finish() {
        text += &format!("Finished in {}.\n", time_and_medal(&finish));
    }
    if let Some(stuck) = &verdict.stuck {
        if let Phase::Ended(reason) = attempt.phase() {
            let reason = reason.name().replace('_', " ");
            text += &format!("Ended at {}: {reason}.\n", attempt.clock());
        }
        text += &format!("Did not pass {}.\n", describe(stuck));
    }
    let stuck_gate = verdict.stuck.map(|stuck| stuck.gate);
    if verdict.missed.iter().any(|&gate| Some(gate) != stuck_gate) {
        text += &format!("On the way it missed these gates: {:?}.\n", verdict.missed);
    }
    if let Some(dropout) = &verdict.dropout
        && verdict.stuck != verdict.dropout
    {
        text += &format!("Earlier, a pass did not count at {}.\n", describe(dropout));
    }
    text
}

fn describe(stuck: &Stuck) -> String {
    format!("gate {}: {}, at line {} of the trace", stuck.gate, stuck.shortfall, stuck.line)
}

fn verdict_json(verdict: &Verdict) -> Value {
    let attempt = &verdict.attempt;
    let outcome = match (attempt.phase(), verdict.stuck) {
        (Phase::Ended(reason), _) => reason.name(),
        (_, Some(stuck)) => stuck.shortfall.name(),
        _ => attempt.finish().map_or("finished", |finish| finish.outcome()),
    };
    let mut json = result_line(outcome, attempt.finish().as_ref(), attempt.splits());
    json["missed"] = json!(verdict.missed);
    if let Some(stuck) = &verdict.stuck {
        add_stuck(&mut json, stuck);
    }
    if let Some(dropout) = &verdict.dropout
        && verdict.stuck != verdict.dropout
    {
        add_stuck(&mut json["dropout"], dropout);
    }
    json
}

fn add_stuck(json: &mut Value, stuck: &Stuck) {
    json["gate"] = json!(stuck.gate);
    json["why"] = json!(stuck.shortfall.name());
    json["metres"] = json!(stuck.shortfall.metres().map(rounded));
    json["trace_line"] = json!(stuck.line);
}
