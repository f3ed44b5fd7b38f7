//! `gatelap calibrate`.

use std::path::{Path, PathBuf};

use gatelap::ghost::Ghost;
use gatelap::{Medals, RaceTime};
use gatelap_sim::proof;
use gatelap_workshop::calibrate::{CAVEAT, Calibration, Field, Options, calibrate, medal_shares};
use gatelap_workshop::{InputError, Project, read_ghost, rewrite, write_file};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use crate::arguments::{Calibrate, Model};
use crate::output::{Output, rounded, shown};

pub fn run_model(project: &Project, model: &Model) -> Result<Calibration, InputError> {
    let ((kind, world), mut options) = (project.simulation()?, Options::default());
    (options.seed, options.laps, options.infusion) =
        (model.seed, model.laps as usize, model.infusion);
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} laps").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    let calibration = calibrate(project.course(), kind, world, options, &|done, total| {
        if done % 32 == 0 {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    });
    bar.finish_and_clear();
    Ok(calibration)
}

/// The times of the runs that stand on this course, and a line for each that does not.
pub fn real_runs(project: &Project, paths: &[PathBuf]) -> Result<(Field, Vec<String>), InputError> {
    let (mut times, mut left_out) = (Vec::new(), Vec::new());
    let mut count = |file: &Path, ghost: Result<Ghost, InputError>| match ghost
        .and_then(|ghost| ghost.judge(project.course()).map_err(|it| InputError::new(file, it)))
    {
        Ok(finish) if finish.counts => times.push(finish.time),
        Ok(_) => left_out.push(format!("{}: it used a respawn or slow motion", shown(file))),
        Err(error) => left_out.push(format!("{}: {}", shown(file), error.cause)),
    };
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            count(path, Ok(read_ghost(path)?));
            continue;
        };
        let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ghost")));
        files.sort();
        files.iter().for_each(|file| count(file, read_ghost(file)));
    }
    Ok((Field::of_times(times), left_out))
}

pub fn run(arguments: &Calibrate) -> Result<Output, InputError> {
    let project = Project::open(&arguments.course)?;
    let (course, (real, left_out)) =
        (project.course(), real_runs(&project, &arguments.model.runs)?);
    let ghost_path =
        arguments.ghost.clone().unwrap_or_else(|| project.path().with_file_name("author.ghost"));
    // Read before the long part, so that a file that is no ghost is refused at once and never replaced.
    let standing = (!arguments.no_ghost && ghost_path.exists())
        .then(|| read_ghost(&ghost_path))
        .transpose()?;
    let calibration = run_model(&project, &arguments.model)?;
    let (plain, everyone) =
        (calibration.plain_run.as_ref().map(Ghost::time), calibration.everyone());
    let proposed = calibration.propose(course, arguments.shares);

    let stopped = || {
        format!(
            "stops after {} of {} gates",
            calibration.plain.attempt.splits().len(),
            course.passes()
        )
    };
    let mut text = format!(
        "{}\n\nPlain autopilot  {}\n",
        project.name(),
        plain.map_or_else(stopped, |time| time.to_string())
    );
    let mut saved = None;
    match &calibration.author {
        Some(author) if arguments.no_ghost => {
            text += &format!("Author time      {}\n", author.time())
        }
        Some(author) => {
            let (kind, world) = project.simulation()?;
            let stands = |old: &Ghost| {
                proof::verify(old, course, kind, world).is_ok_and(|finish| finish.counts)
            };
            let fate = match standing.filter(|old| old.time() < author.time() && stands(old)) {
                Some(old) => {
                    format!("the {} in {} is faster, and stays", old.time(), shown(&ghost_path))
                }
                None => {
                    write_file(&ghost_path, &author.to_bytes())?;
                    format!("saved as {}", saved.insert(shown(&ghost_path)))
                }
            };
            text += &format!("Author time      {}  ({fate})\n", author.time());
        }
        None => text += "No line finishes the course. `gatelap check` may say why.\n",
    }
    text += &table(&calibration, &everyone, &real, course.medals());
    text.extend(left_out.iter().map(|line| format!("Left out {line}\n")));
    if let Some(medals) = &proposed {
        text += "\nProposed medals, and the modelled tries that earn them:\n";
        for ((medal, time), (_, share)) in medals.on_offer().zip(medal_shares(&everyone, medals)) {
            text += &format!("  {medal:<7}{time:>10}  {:>3.0} %\n", 100.0 * share);
        }
        if arguments.write {
            rewrite::write_medals(project.path(), medals)?;
            text += &format!("Written to {}.\n", shown(project.path()));
        }
    }
    text += &format!("\n{CAVEAT}\n");

    let field = |field: &Field| field_json(field, course.medals());
    let group = |group: &gatelap_workshop::calibrate::Group| {
        let mut json = field(&group.field);
        (json["skill"], json["device"]) = (json!(group.skill.name()), json!(group.device.name()));
        json
    };
    let times = |medals: &Medals| {
        medals
            .on_offer()
            .map(|(medal, time)| (medal.to_string(), json!(time.seconds())))
            .collect::<Map<_, _>>()
    };
    let author = calibration.author.as_ref().map(|author| author.time().seconds());
    let json = json!({
        "outcome": if author.is_some() { "calibrated" } else { "cannot_finish" },
        "seed": arguments.model.seed,
        "plain_time": plain.map(RaceTime::seconds),
        "author_time": author,
        "ghost": saved,
        "medals": times(course.medals()),
        "proposed": proposed.as_ref().map(times),
        "written": arguments.write && proposed.is_some(),
        "everyone": field(&everyone),
        "groups": calibration.groups.iter().map(group).collect::<Value>(),
        "real_runs": (real.tries > 0).then(|| field(&real)),
        "runs_left_out": left_out,
        "caveat": CAVEAT,
    });
    Ok(Output { succeeded: author.is_some(), ..Output::success(text, json) })
}

fn field_json(field: &Field, medals: &Medals) -> Value {
    let shares = medal_shares(field, medals)
        .into_iter()
        .map(|(medal, share)| (medal.to_string(), json!(rounded(share))));
    json!({
        "tries": field.tries,
        "finished": field.times.len(),
        "missed_a_gate": field.missers,
        "median": field.time_for_share(0.5).map(RaceTime::seconds),
        "shares": shares.collect::<Map<_, _>>(),
    })
}

fn table(calibration: &Calibration, everyone: &Field, real: &Field, medals: &Medals) -> String {
    let headings: String = medals.on_offer().map(|(medal, _)| format!("{medal:>10}")).collect();
    let times: String = medals.on_offer().map(|(_, time)| format!("{time:>10}")).collect();
    let row = |name: String, field: &Field| {
        let median = field.time_for_share(0.5).map_or("-".to_owned(), |time| time.to_string());
        let shares: String = medal_shares(field, medals)
            .iter()
            .map(|it| format!("{:>8.0} %", 100.0 * it.1))
            .collect();
        format!("{name:<20}{:>6}{median:>10}{shares}\n", field.tries)
    };
    let groups = calibration
        .groups
        .iter()
        .map(|it| row(format!("{}, {}", it.skill.name(), it.device.name()), &it.field));
    let mut text = format!(
        "\n{:<20}{:>6}{:>10}{headings}\n{:36}{times}\n",
        "Modelled players", "tries", "median", ""
    );
    text.extend(groups.chain([row("all of them".to_owned(), everyone)]));
    text.extend((real.tries > 0).then(|| row("Real runs".to_owned(), real)));
    text
}
