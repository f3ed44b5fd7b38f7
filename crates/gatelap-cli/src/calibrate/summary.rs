//! What `calibrate` prints, as text and as JSON.

use gatelap::{Medals, RaceTime, proposal};
use gatelap_workshop::Project;
use gatelap_workshop::calibrate::{CAVEAT, Calibration, Field, Group, medal_shares};
use serde_json::{Value, json};

use super::author_file::Fate;
use super::medal_ghosts::Saved;
use crate::arguments::Calibrate;
use crate::output::{rounded, shown};
use crate::real_runs::RealRuns;

pub struct Summary<'a> {
    project: &'a Project,
    calibration: &'a Calibration,
    real: &'a RealRuns,
    seed: u64,
    everyone: Field,
    /// Gold, silver and bronze.
    lower_medals: Option<Medals>,
    forbidden: &'a [String],
    wants_author_medal: bool,
    pub author_fate: Option<Fate>,
    /// Whether the proposed medals are now in the course file.
    pub is_written: bool,
    pub medal_ghosts: Vec<Saved>,
}

impl<'a> Summary<'a> {
    pub fn new(
        project: &'a Project,
        calibration: &'a Calibration,
        real: &'a RealRuns,
        arguments: &'a Calibrate,
    ) -> Self {
        let course = project.course();
        let lower_medals = if arguments.keep_medals {
            Some(course.authored_medals())
        } else if arguments.by_skill {
            calibration.propose_by_skill(course)
        } else {
            calibration.propose(course, arguments.shares)
        };
        Self {
            project,
            calibration,
            real,
            seed: arguments.model.seed,
            everyone: calibration.everyone(),
            lower_medals,
            forbidden: &arguments.model.forbidden,
            // An author time that was left as it is could be slower than the new gold.
            wants_author_medal: arguments.author_medal
                || arguments.keep_medals
                || course.medals().author.is_some(),
            author_fate: None,
            is_written: false,
            medal_ghosts: Vec::new(),
        }
    }

    fn medals(&self) -> &Medals {
        self.project.course().medals()
    }

    /// The proposal with an author medal, at the time of the fastest run that is proved.
    fn with_author_medal(&self) -> Option<Medals> {
        let fastest = match self.author_fate {
            Some(Fate::Beaten { by, .. }) => by,
            _ => self.calibration.author.as_ref()?.time(),
        };
        Some(proposal::with_author(self.lower_medals?, fastest))
    }

    /// The medals that `--write` puts into the file.
    pub fn proposed(&self) -> Option<Medals> {
        if self.wants_author_medal { self.with_author_medal() } else { self.lower_medals }
    }

    pub fn text(&self) -> String {
        let mut text = format!("{}\n\n", self.project.name());
        if !self.forbidden.is_empty() {
            text += &format!("Forbidden        {}\n", self.forbidden.join(", "));
        }
        text += &self.plain_line();
        text += &self.author_line();
        text += &self.table();
        text += &self.real.left_out_text();
        text += &self.proposal();
        for Saved { path, time, .. } in &self.medal_ghosts {
            text += &format!("A run of {time} is saved as {path}.\n");
        }
        text += &format!("\n{CAVEAT}\n");
        text
    }

    fn plain_line(&self) -> String {
        if let Some(run) = &self.calibration.plain_run {
            return format!("Plain autopilot  {}\n", run.time());
        }
        let passed = self.calibration.plain.attempt.splits().len();
        let gates = self.project.course().passes();
        format!("Plain autopilot  stops after {passed} of {gates} gates\n")
    }

    fn author_line(&self) -> String {
        let Some(author) = &self.calibration.author else {
            return "No line finishes the course. `gatelap check` may say why.\n".to_owned();
        };
        match &self.author_fate {
            Some(fate) => format!("Author time      {}  ({})\n", author.time(), fate.remark()),
            None => format!("Author time      {}\n", author.time()),
        }
    }

    fn table(&self) -> String {
        let mut headings = format!("\n{:<20}{:>6}{:>10}", "Modelled players", "tries", "median");
        let mut times = format!("{:<20}{:>6}{:>10}", "", "", "");
        for (medal, time) in self.medals().on_offer() {
            headings += &format!("{medal:>10}");
            times += &format!("{time:>10}");
        }
        let mut text = format!("{headings}\n{times}\n");
        for group in &self.calibration.groups {
            let name = format!("{}, {}", group.skill.name(), group.device.name());
            text += &self.row(&name, &group.field);
        }
        text += &self.row("all of them", &self.everyone);
        if self.real.field.tries > 0 {
            text += &self.row("Real runs", &self.real.field);
        }
        text
    }

    fn row(&self, name: &str, field: &Field) -> String {
        let median = field.time_for_share(0.5).map_or("-".to_owned(), |time| time.to_string());
        let mut row = format!("{name:<20}{:>6}{median:>10}", field.tries);
        for (_, share) in medal_shares(field, self.medals()) {
            row += &format!("{:>8.0} %", 100.0 * share);
        }
        row + "\n"
    }

    fn proposal(&self) -> String {
        let Some(medals) = self.proposed() else { return String::new() };
        let mut text = "\nProposed medals, and the modelled tries that earn them:\n".to_owned();
        for (medal, time) in medals.on_offer() {
            let percent = 100.0 * self.everyone.share_within(time);
            text += &format!("  {medal:<7}{time:>10}  {percent:>3.0} %\n");
        }
        if !self.wants_author_medal
            && let Some(Medals { author: Some(time), .. }) = self.with_author_medal()
        {
            text += &format!("With --author-medal, there is also one above gold at {time}.\n");
        }
        if self.is_written {
            text += &format!("Written to {}.\n", shown(self.project.path()));
        }
        text
    }

    pub fn json(&self) -> Value {
        let Calibration { plain_run, author, groups, .. } = self.calibration;
        let saved = match &self.author_fate {
            Some(Fate::Saved { path }) => Some(path),
            _ => None,
        };
        let real = &self.real.field;
        let author_medal = self.with_author_medal().and_then(|medals| medals.author);
        json!({
            "outcome": if author.is_some() { "calibrated" } else { "cannot_finish" },
            "seed": self.seed,
            "plain_time": plain_run.as_ref().map(|run| run.time().seconds()),
            "author_time": author.as_ref().map(|run| run.time().seconds()),
            "ghost": saved,
            "medal_ghosts": self.medal_ghosts.iter().map(Saved::json).collect::<Value>(),
            "forbidden": self.forbidden,
            "medals": medals_json(self.medals()),
            "proposed": self.proposed().as_ref().map(medals_json),
            "proposed_author": author_medal.map(RaceTime::seconds),
            "written": self.is_written,
            "everyone": self.field_json(&self.everyone),
            "groups": groups.iter().map(|group| self.group_json(group)).collect::<Value>(),
            "real_runs": if real.tries > 0 { self.field_json(real) } else { Value::Null },
            "runs_left_out": self.real.left_out,
            "caveat": CAVEAT,
        })
    }

    fn group_json(&self, group: &Group) -> Value {
        let mut json = self.field_json(&group.field);
        json["skill"] = json!(group.skill.name());
        json["device"] = json!(group.device.name());
        json
    }

    fn field_json(&self, field: &Field) -> Value {
        let mut shares = json!({});
        for (medal, share) in medal_shares(field, self.medals()) {
            shares[medal.name()] = json!(rounded(share));
        }
        json!({
            "tries": field.tries,
            "finished": field.times.len(),
            "missed_a_gate": field.missers,
            "median": field.time_for_share(0.5).map(RaceTime::seconds),
            "shares": shares,
        })
    }
}

pub fn medals_json(medals: &Medals) -> Value {
    let mut json = json!({});
    for (medal, time) in medals.on_offer() {
        json[medal.name()] = json!(time.seconds());
    }
    json
}
