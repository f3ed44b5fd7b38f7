//! Medals from real runs, and from the modelled players of a game.

use std::path::Path;

use gatelap::proposal::Evidence;
use gatelap::{Course, Medal, Medals, RaceTime};
use gatelap_learn::Crowd;
use gatelap_workshop::calibrate::{CAVEAT, Field};
use gatelap_workshop::{InputError, rewrite};
use serde_json::{Value, json};

use super::summary::medals_json;
use crate::arguments::Calibrate;
use crate::built_in;
use crate::output::{Output, rounded, shown};
use crate::real_runs::RealRuns;

/// Fewer finishes than this say little.
const FEW: usize = 20;

pub struct Proposal<'a> {
    pub name: &'a str,
    /// The medals that the course has now.
    pub present: Medals,
    pub medals: Medals,
    pub evidence: &'a Evidence,
    pub crowd: Option<&'a Crowd>,
    pub real: &'a RealRuns,
    /// Where the pilot's run was saved.
    pub saved: Option<String>,
}

/// Proposes medals from `--runs` alone, on a course file or with none.
pub fn from_runs(path: Option<&Path>, arguments: &Calibrate) -> Result<Output, InputError> {
    let runs = &arguments.model.runs;
    let blamed = path.or(runs.first().map(|run| run.as_path())).unwrap_or(Path::new("--runs"));
    let project = path.map(built_in::open).transpose()?;
    let course = project.as_ref().map(|project| project.course());
    let writes = arguments.write && project.is_some();
    Calibrate { write: arguments.write && !writes, ..arguments.clone() }
        .refuse_course_options(blamed, "real runs alone")?;
    let real = match course {
        Some(course) => RealRuns::read(course, runs)?,
        None => RealRuns::read_unjudged(runs)?,
    };
    let mut evidence = Evidence::default();
    evidence.real = real.field.times.clone();
    evidence.limit = course.and_then(Course::longest_time);
    let medals =
        evidence.propose(arguments.shares).ok_or_else(|| InputError::new(blamed, real.lack()))?;
    let present = course.map(|course| *course.medals()).unwrap_or_default();
    let name = project.as_ref().map_or("Real runs", |project| project.name());
    let proposal = Proposal {
        name,
        present,
        medals,
        evidence: &evidence,
        crowd: None,
        real: &real,
        saved: None,
    };
    let mut output = Output { warnings: proposal.warnings(), ..proposal.output() };
    if let Some(project) = project.as_ref().filter(|_| writes) {
        let author = present.author.filter(|&author| Some(author) < medals.gold);
        rewrite::write_medals(project.path(), &medals.with(Medal::Author, author))?;
        output.text += &format!("Written to {}.\n", shown(project.path()));
        output.json["written"] = json!(true);
    }
    Ok(output)
}

impl Proposal<'_> {
    fn rows(&self) -> Vec<(&str, &Field)> {
        let groups = self.crowd.iter().flat_map(|crowd| &crowd.groups);
        let mut rows: Vec<_> = groups.map(|(skill, field)| (skill.name(), field)).collect();
        rows.push(("real runs", &self.real.field));
        rows.retain(|(_, field)| field.tries > 0);
        rows
    }

    pub fn warnings(&self) -> Vec<String> {
        let finishes = self.evidence.modelled.len() + self.evidence.real.len();
        let mut warnings = Vec::new();
        if finishes < FEW {
            warnings.push(format!(
                "the medals rest on only {finishes} finishes, and so partly on a rule of thumb"
            ));
        }
        let failing = self.rows().into_iter().filter(|(_, field)| field.times.is_empty());
        warnings.extend(failing.map(|(name, _)| {
            format!("no modelled {name} player finished, so the medals leave such players out")
        }));
        warnings
    }

    pub fn output(&self) -> Output {
        Output::success(self.text(), self.json())
    }

    fn text(&self) -> String {
        let mut text = format!("{}\n\n", gatelap::text::plain(self.name, 200));
        if let Some(time) = self.evidence.fastest {
            let remark =
                self.saved.as_ref().map_or(String::new(), |path| format!("  (saved as {path})"));
            text += &format!("The pilot's best  {time}{remark}\n\n");
        }
        text += &format!(
            "{:<12}{:>6}{:>10}{:>10}{:>10}\n",
            "Players", "tries", "finished", "fastest", "median"
        );
        for (name, field) in self.rows() {
            let time = |time: Option<&RaceTime>| time.map_or("-".to_owned(), RaceTime::to_string);
            let (fastest, median) = (time(field.times.first()), time(median_of(field)));
            text += &format!(
                "{name:<12}{:>6}{:>10}{fastest:>10}{median:>10}\n",
                field.tries,
                field.times.len()
            );
        }
        text += &self.real.left_out_text();
        text += "\nProposed medals, and the finishes that earn them:\n";
        for (medal, time) in self.medals.on_offer() {
            text += &format!(
                "  {medal:<7}{time:>10}  {:>3.0} %",
                100.0 * self.evidence.share_within(time)
            );
            text += &self
                .present
                .time_for(medal)
                .map_or("\n".to_owned(), |old| format!("   now {old}\n"));
        }
        if !self.evidence.real.is_empty() {
            let is_eked_out = self.evidence.modelled.is_empty() && self.evidence.real_share() < 1.0;
            let rest = if is_eked_out { " A rule of thumb has the rest." } else { "" };
            text += &format!(
                "Real runs have {:.0} % of the weight.{rest}\n",
                100.0 * self.evidence.real_share()
            );
        }
        if !self.evidence.modelled.is_empty() {
            text += &format!("\n{CAVEAT}\n");
        }
        text
    }

    fn json(&self) -> Value {
        let mut groups = Vec::new();
        for (skill, field) in self.crowd.iter().flat_map(|crowd| &crowd.groups) {
            let mut group = field_json(field);
            group["skill"] = json!(skill.name());
            groups.push(group);
        }
        json!({
            "outcome": "calibrated",
            "author_time": self.evidence.fastest.map(RaceTime::seconds),
            "ghost": self.saved,
            "medals": medals_json(&self.present),
            "proposed": medals_json(&self.medals.with(Medal::Author, None)),
            "proposed_author": self.medals.author.map(RaceTime::seconds),
            "written": false,
            "groups": groups,
            "real_runs": (self.real.field.tries > 0).then(|| field_json(&self.real.field)),
            "real_weight": rounded(self.evidence.real_share()),
            "runs_left_out": self.real.left_out,
            "caveat": (!self.evidence.modelled.is_empty()).then_some(CAVEAT),
        })
    }
}

fn field_json(field: &Field) -> Value {
    json!({
        "tries": field.tries,
        "finished": field.times.len(),
        "median": median_of(field).map(|it| it.seconds()),
    })
}

/// Of those that finished.
fn median_of(field: &Field) -> Option<&RaceTime> {
    field.times.get(field.times.len().saturating_sub(1) / 2)
}
