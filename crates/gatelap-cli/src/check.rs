//! `gatelap check`.

use std::path::Path;

use gatelap_sim::check::Finding;
use gatelap_workshop::report::tightest;
use gatelap_workshop::{InputError, Project};
use serde_json::{Value, json};

use crate::output::{Output, rounded, shown};

pub fn run(path: &Path) -> Result<Output, InputError> {
    let project = Project::open(path)?;
    let (course, survey) = (project.course(), project.survey());
    let faults: Vec<&Finding> = survey.iter().filter(|finding| finding.is_fault()).collect();
    let line = |finding: &Finding| project.line_of_gate(finding.gate);

    let mut text = String::new();
    for fault in &faults {
        text += &format!("{}:{}: {fault}\n", shown(project.path()), line(fault).unwrap_or(1));
    }
    let size = format!("{} gates, {:.0} m", course.gates().len(), course.length());
    text += &match faults.len() {
        0 => format!("{} is sound ({size}). The tightest place for each rule:\n", project.name()),
        1 => format!("{} has 1 fault ({size}).\n", project.name()),
        count => format!("{} has {count} faults ({size}).\n", project.name()),
    };
    for finding in tightest(&survey).into_iter().filter(|_| faults.is_empty()) {
        text += &format!("  {:<15} {finding}\n", finding.rule.name());
    }
    if project.world().is_none() {
        text += "It has no terrain, so only the gates were checked.\n";
    }
    let entry = |finding: &&Finding| {
        json!({
            "rule": finding.rule.name(),
            "gate": finding.gate,
            "line": line(finding),
            "place": finding.place.to_array().map(rounded),
            "margin": rounded(finding.margin),
            "message": finding.account,
        })
    };
    let json = json!({
        "outcome": if faults.is_empty() { "sound" } else { "unsound" },
        "gates": course.gates().len(),
        "length": rounded(course.length()),
        "fingerprint": course.fingerprint().to_string(),
        "has_terrain": project.world().is_some(),
        "findings": faults.iter().map(entry).collect::<Value>(),
        "tightest": tightest(&survey).iter().map(entry).collect::<Value>(),
    });
    Ok(Output { succeeded: faults.is_empty(), ..Output::success(text, json) })
}
