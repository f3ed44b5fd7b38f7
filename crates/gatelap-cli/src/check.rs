//! `gatelap check`.

use std::path::Path;

use gatelap_lab::check::{Finding, Unchecked};
use gatelap_lab::road;
use gatelap_workshop::report::tightest;
use gatelap_workshop::{InputError, Project};
use serde_json::{Value, json};

use crate::built_in;
use crate::output::{Output, Status, rounded, shown};

pub fn run(path: &Path) -> Result<Output, InputError> {
    let project = built_in::open(path)?;
    let course = project.course();
    let survey = project.survey();
    let faults: Vec<&Finding> = survey.iter().filter(|finding| finding.is_fault()).collect();
    let tightest = tightest(&survey);

    let mut json = json!({
        "outcome": if faults.is_empty() { "sound" } else { "unsound" },
        "gates": course.gates().len(),
        "length": rounded(road::length(course)),
        "fingerprint": course.fingerprint().to_string(),
        "has_terrain": project.world().is_some(),
        "findings": findings_json(&project, &faults),
        "tightest": findings_json(&project, &tightest),
    });
    let unchecked = project.unchecked();
    if !unchecked.is_empty() {
        json["unchecked"] = unchecked.iter().map(|it| unchecked_json(&project, it)).collect();
    }
    let mut output = Output::success(text(&project, &faults, &tightest), json);
    if !faults.is_empty() {
        output.status = Status::Failed;
    }
    Ok(output)
}

fn text(project: &Project, faults: &[&Finding], tightest: &[&Finding]) -> String {
    let mut text = String::new();
    for fault in faults {
        let line = project.line_of_gate(fault.gate).unwrap_or(1);
        text += &format!("{}:{line}: {fault}\n", shown(project.path()));
    }
    let name = project.name();
    let course = project.course();
    let size = format!("{} gates, {:.0} m", course.gates().len(), road::length(course));
    text += &match faults.len() {
        0 => format!("{name} is sound ({size}). The tightest place for each rule:\n"),
        1 => format!("{name} has 1 fault ({size}).\n"),
        count => format!("{name} has {count} faults ({size}).\n"),
    };
    if faults.is_empty() {
        for finding in tightest {
            text += &format!("  {:<15} {finding}\n", finding.rule.name());
        }
    }
    if project.world().is_none() {
        text += "It has no terrain, so only the gates were checked.\n";
    }
    for unchecked in project.unchecked() {
        text += &format!("Not checked in full: {unchecked}.\n");
    }
    text
}

fn unchecked_json(project: &Project, unchecked: &Unchecked) -> Value {
    json!({
        "gate": unchecked.gate,
        "line": project.line_of_gate(unchecked.gate),
        "message": unchecked.account,
    })
}

fn findings_json(project: &Project, findings: &[&Finding]) -> Value {
    let entry = |finding: &&Finding| {
        json!({
            "rule": finding.rule.name(),
            "gate": finding.gate,
            "line": project.line_of_gate(finding.gate),
            "place": finding.place.to_array().map(rounded),
            "margin": rounded(finding.margin),
            "message": finding.account,
        })
    };
    findings.iter().map(entry).collect()
}
