//! `gatelap judge`.

use gatelap::Phase;
use gatelap_workshop::trace::{self, Options, Stuck};
use gatelap_workshop::{InputError, Project};
use serde_json::json;

use crate::arguments::Judge;
use crate::output::{Output, result_line, rounded, time_and_medal};

pub fn run(arguments: &Judge) -> Result<Output, InputError> {
    let project = Project::open_without_terrain(&arguments.course)?;
    let mut options = Options::default();
    (options.standing_start, options.max_step) = (arguments.standing_start, arguments.max_step);
    let verdict = trace::judge(project.course(), &arguments.trace, options)?;
    let (attempt, finish) = (&verdict.attempt, verdict.attempt.finish());

    let outcome = match (attempt.phase(), verdict.stuck) {
        (Phase::Ended(reason), _) => reason.name(),
        (_, Some(stuck)) => stuck.shortfall.name(),
        _ => "finished",
    };
    let mut json = result_line(outcome, finish.as_ref(), attempt.splits());
    json["missed"] = json!(verdict.missed);
    let mut text = finish
        .map_or(String::new(), |finish| format!("Finished in {}.\n", time_and_medal(&finish)));
    if let Some(Stuck { gate, shortfall, line, .. }) = verdict.stuck {
        if let Phase::Ended(reason) = attempt.phase() {
            text +=
                &format!("Ended at {}: {}.\n", attempt.clock(), reason.name().replace('_', " "));
        }
        text += &format!("Did not pass gate {gate}: {shortfall}, at line {line} of the trace.\n");
        json["gate"] = json!(gate);
        json["why"] = json!(shortfall.name());
        json["metres"] = json!(shortfall.metres().map(rounded));
        json["trace_line"] = json!(line);
    } else if !verdict.missed.is_empty() {
        text += &format!("On the way it missed these gates: {:?}.\n", verdict.missed);
    }
    Ok(Output::result(text, json))
}
