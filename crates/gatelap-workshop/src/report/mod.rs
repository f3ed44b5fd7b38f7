//! One self-contained HTML page about a course. Text from the user's files is always escaped.

mod map;
mod profile;
mod times;

use gatelap_lab::check::Finding;
use glam::DVec2;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::Project;
use crate::calibration::{Calibration, Field};

/// The width of each drawing, in its own units.
const WIDTH: f64 = 920.0;
const MOST_ROWS: usize = 200;

/// The page. `real` holds real players' times, and may be empty.
pub fn page(project: &Project, calibration: Option<&Calibration>, real: &Field) -> String {
    let (course, survey) = (project.course(), project.survey());
    let faults: Vec<&Finding> = survey.iter().filter(|finding| finding.is_fault()).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                title { (project.name()) ": course report" }
                style { (PreEscaped(include_str!("../../assets/report.css"))) }
            }
            body {
                h1 { (project.name()) }
                p.facts {
                    (course.gates().len()) " gates, " (format!("{:.0}", course.length())) " m"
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
            @for finding in faults.iter().copied().take(MOST_ROWS).chain(kept) {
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
        @if faults.len() > MOST_ROWS { p { "And " (faults.len() - MOST_ROWS) " more; `gatelap check` lists them all." } }
    }
}

/// Maps a span of values onto a span of a drawing.
#[derive(Clone, Copy)]
struct Axis {
    values: (f64, f64),
    places: (f64, f64),
}

impl Axis {
    fn at(&self, value: f64) -> f64 {
        let share = (value - self.values.0) / (self.values.1 - self.values.0).max(1e-9);
        tidy(self.places.0 + (self.places.1 - self.places.0) * share)
    }

    fn ticks(&self, about: f64) -> impl Iterator<Item = f64> {
        let step = round_step((self.values.1 - self.values.0) / about);
        let (first, last) =
            ((self.values.0 / step).ceil() as i64, (self.values.1 / step).floor() as i64);
        (first..=last).map(move |tick| tidy(tick as f64 * step))
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`.
fn round_step(size: f64) -> f64 {
    let power = 10f64.powf(size.max(0.1).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|it| it * power)
        .find(|&step| step >= size)
        .unwrap_or(10.0 * power)
}

fn tidy(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

fn points(points: impl IntoIterator<Item = DVec2>) -> String {
    points.into_iter().map(|point| format!("{},{} ", tidy(point.x), tidy(point.y))).collect()
}
