//! One self-contained HTML page about a course. Text from the user's files is always escaped.

mod drawing;
mod game;
mod lap_line;
mod laps;
mod map;
mod profile;
mod shading;
mod times;
mod view;

use gatelap_lab::check::Finding;
use gatelap_lab::road;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::drawing::MOST_FAULTS;
pub use self::game::{Game, game_page};
use crate::calibration::{Calibration, Field};
use crate::project::Project;

/// The page. `real` holds real players' times, and may be empty.
pub fn page(project: &Project, calibration: Option<&Calibration>, real: &Field) -> String {
    let course = project.course();
    let survey = project.survey();
    let faults: Vec<&Finding> = survey.iter().filter(|finding| finding.is_fault()).collect();
    let body = html! {
        p.facts {
            (course.gates().len()) " gates, "
            @if course.rules().laps > 1 { (course.rules().laps) " laps, " }
            (format!("{:.0}", road::length(course))) " m"
            @for (medal, time) in course.medals().on_offer() { " · " (medal) " " (time) }
            " · fingerprint " (course.fingerprint())
        }
        @match faults.len() {
            0 => p.sound { "Sound" @if project.world().is_none() { ", as far as the gates alone can show" } },
            1 => p.unsound { "1 fault" },
            count => p.unsound { (count) " faults" },
        }
        h2 { "Map" }
        (map::draw(project, &faults, calibration))
        h2 { "Findings" }
        (findings(project, &faults, &survey))
        h2 { "Profile" }
        (profile::draw(project, &faults))
        @if calibration.is_some() || real.tries > 0 {
            h2 { "Times" }
            (times::draw(course, calibration, real))
        }
        @if let Some(calibration) = calibration.filter(|_| course.rules().laps > 1) {
            (laps::draw(course, calibration))
        }
    };
    frame(project.name(), &body)
}

/// A whole page with that heading.
fn frame(name: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                title { (name) ": course report" }
                style { (PreEscaped(include_str!("../../assets/report.css"))) }
            }
            body {
                h1 { (name) }
                (body)
            }
        }
    };
    page.into_string()
}

/// The finding with the least to spare, for each rule that was measured.
pub fn tightest(survey: &[Finding]) -> Vec<&Finding> {
    let mut findings: Vec<&Finding> = survey.iter().collect();
    findings.sort_by(|a, b| a.rule.cmp(&b.rule).then(a.margin.total_cmp(&b.margin)));
    findings.dedup_by_key(|finding| finding.rule);
    findings
}

fn findings(project: &Project, faults: &[&Finding], survey: &[Finding]) -> Markup {
    let kept = tightest(survey).into_iter().filter(|finding| !finding.is_fault());
    html! {
        p.key { "Each fault, then the tightest place for each rule that holds." }
        table {
            tr { th { "Rule" } th { "Gate" } th { "Line" } th { "Measured" } th { "Place" } th { "Margin" } }
            @for finding in faults.iter().copied().take(MOST_FAULTS).chain(kept) {
                tr.fault[finding.is_fault()] {
                    td { (finding.rule.name().replace('_', " ")) }
                    td { (finding.gate) }
                    td { @if let Some(line) = project.line_of_gate(finding.gate) { (line) } }
                    td { (finding.account) }
                    td { (format!("{:.0},\u{a0}{:.0},\u{a0}{:.0}", finding.place.x, finding.place.y, finding.place.z)) }
                    td { (format!("{:+.2}", finding.margin)) }
                }
            }
        }
        @if faults.len() > MOST_FAULTS { p { "And " (faults.len() - MOST_FAULTS) " more; `gatelap check` lists them all." } }
        @for unchecked in project.unchecked().iter().take(MOST_FAULTS) { p.caveat { "Not checked in full: " (unchecked) "." } }
    }
}
