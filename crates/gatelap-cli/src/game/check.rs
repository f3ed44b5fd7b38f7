//! `gatelap check`, for a game.

use std::time::Instant;

use gatelap::RaceTime;
use gatelap::ghost::Ghost;
use gatelap_learn::{Learning, Problem, Survey};
use gatelap_workshop::{InputError, read_ghost};
use serde_json::{Value, json};

use super::learn::{Listener, cannot_finish, search};
use super::progress::{self, Progress};
use super::{Game, Trial, Trouble, failure};
use crate::arguments::Check;
use crate::output::{Output, Status, rounded};

const MINUTES: f64 = 1.0;
const REPLAY_MINUTES: f64 = 5.0;
/// The percentage by which a time may move.
const TOLERANCE: f64 = 5.0;

pub fn run(arguments: &Check) -> Result<Output, Trouble> {
    let game = Game::open(&arguments.course, &arguments.game)?;
    let mut scenes = game.project.scenes_with_trials();
    if arguments.game.scene.is_some() || scenes.len() < 2 {
        return check(&game, game.scene(), arguments);
    }
    if arguments.run.is_some() {
        let cause = "the project has several scenes with a trial, so --run needs --scene";
        return Err(InputError::new(&arguments.course, cause).into());
    }
    scenes.sort();
    let mut outputs = Vec::new();
    for scene in scenes {
        progress::say(&format!("Checking {scene}."));
        let mut output = match check(&game, scene.clone(), arguments) {
            Err(Trouble::Game(_, Problem::BadInput(cause))) => left_out(&cause),
            Err(Trouble::Game(_, problem)) => failure(&problem),
            other => other?,
        };
        output.text = format!("{scene}\n{}\n", output.text);
        output.json["scene"] = json!(scene);
        outputs.push(output);
    }
    Ok(together(outputs))
}

/// A scene of gates alone is part of another. Any other scene that cannot be raced is a failure.
fn left_out(cause: &str) -> Output {
    let json = json!({ "outcome": "left_out", "cause": cause });
    let output = Output::result(format!("It was not checked, since {cause}.\n"), json);
    let status = if cause.contains("has no racer") { Status::Success } else { Status::Failed };
    Output { status, ..output }
}

fn together(outputs: Vec<Output>) -> Output {
    let failed = outputs.iter().find(|output| !matches!(output.status, Status::Success));
    let checked = outputs.iter().find(|output| output.json["outcome"] != "left_out");
    let outcome =
        failed.or(checked).map_or(json!("left_out"), |output| output.json["outcome"].clone());
    let status =
        if failed.is_none() && checked.is_some() { Status::Success } else { Status::Failed };
    let scenes: Value = outputs.iter().map(|it| it.json.clone()).collect();
    let json = json!({ "outcome": outcome, "scenes": scenes });
    let text = outputs.iter().map(|output| output.text.as_str()).collect();
    let warnings = outputs.into_iter().flat_map(|output| output.warnings).collect();
    Output { status, warnings, ..Output::result(text, json) }
}

fn check(game: &Game, scene: String, arguments: &Check) -> Result<Output, Trouble> {
    let mut progress = Progress::since(Instant::now());
    let minutes = if arguments.replay { REPLAY_MINUTES } else { MINUTES };
    let mut trial =
        game.start(Survey { scene, wants_colliders: true, ..Survey::default() }, minutes)?;
    let stored = match &arguments.run {
        Some(path) => Some(read_ghost(path)?),
        None => game.run_file(&trial, None)?.run,
    };
    let mut learning = Learning::default();
    learning.runs.extend(stored.clone());
    learning.runs.extend(game.own_runs(&trial)?);
    if arguments.replay {
        let named = stored.as_ref().filter(|_| arguments.run.is_some());
        return check_replay(game, &mut trial, &learning.runs, named);
    }
    let reference =
        reference(&mut trial, stored.as_ref()).map_err(|problem| game.trouble(problem))?;
    let lesson = search(game, &mut trial, &learning, Listener::new(None, &mut progress))?;
    let Some(time) = lesson.learned.run.as_ref().map(Ghost::time) else {
        return Ok(cannot_finish(&trial, lesson));
    };
    let output = compare(time, reference, arguments.tolerance.unwrap_or(TOLERANCE));
    Ok(Output { warnings: [lesson.warnings, output.warnings.clone()].concat(), ..output })
}

/// The time to compare with.
struct Reference {
    time: RaceTime,
    source: &'static str,
    /// The warning to give in place of a failure, if a faster time shows no change in the course.
    excuse: Option<&'static str>,
}

fn reference(trial: &mut Trial, stored: Option<&Ghost>) -> Result<Option<Reference>, Problem> {
    const BEATS_PERSON: &str = "the pilot beats the author time by more than the tolerance; \
        `gatelap learn` saves a run to compare with both ways";
    const BEATS_ITSELF: &str = "the level seems unchanged, and the pilot has found a much faster \
        run than its saved one; run `gatelap learn` for longer";

    let Some(run) = stored else {
        let author = trial.session.course().medals().author;
        let source = "the trial's author time";
        return Ok(author.map(|time| Reference { time, source, excuse: Some(BEATS_PERSON) }));
    };
    let excuse = trial.session.is_unchanged_since(run, &trial.halt)?.then_some(BEATS_ITSELF);
    Ok(Some(Reference { time: run.time(), source: "the pilot's saved run", excuse }))
}

fn compare(time: RaceTime, reference: Option<Reference>, tolerance: f64) -> Output {
    let mut json = json!({ "outcome": "sound", "time": time.seconds(), "tolerance": tolerance });
    let Some(Reference { time: reference, source, excuse }) = reference else {
        let text = format!(
            "The course can be finished, in {time}. It has no author time to compare with; `gatelap learn` saves one.\n"
        );
        return Output { is_result: true, ..Output::success(text, json) };
    };
    let percent = 100.0 * (time.seconds() / reference.seconds() - 1.0);
    let way = if percent > 0.0 { "slower" } else { "faster" };
    let mut text = format!(
        "The course can be finished, in {time}. That is {:.1} % {way} than {source}, {reference}.\n",
        percent.abs()
    );
    json["reference"] = json!(reference.seconds());
    json["moved_by"] = json!(rounded(percent));
    let has_moved = percent > tolerance || percent < -tolerance && excuse.is_none();
    let mut warnings = Vec::new();
    if has_moved {
        json["outcome"] = json!("moved");
        text += &format!(
            "It may move by {tolerance} %. If the change is meant, run `gatelap learn`, and look at the medal times.\n"
        );
    } else if percent < -tolerance {
        warnings.extend(excuse.map(str::to_owned));
    }
    let status = if has_moved { Status::Failed } else { Status::Success };
    Output { status, warnings, ..Output::result(text, json) }
}

fn check_replay(
    game: &Game,
    trial: &mut Trial,
    runs: &[Ghost],
    named: Option<&Ghost>,
) -> Result<Output, Trouble> {
    let trouble = |problem| game.trouble(problem);
    let mut repetition = trial.session.check_replay(runs, &trial.halt).map_err(trouble)?;
    if let Some(run) = named
        && let Err(doubt) = trial.session.verify(run, &trial.halt).map_err(trouble)?
    {
        repetition.warnings.push(format!("The run that was given is not proved: {doubt}."));
    }
    let mut json =
        json!({ "outcome": "exact", "ticks": repetition.ticks, "notes": repetition.warnings });
    if let Some(difference) = &repetition.difference {
        json["outcome"] = json!("not_deterministic");
        json["when"] = json!(difference.condition.name());
        json["node"] = json!(difference.node);
        json["variable"] = json!(difference.variable);
        json["tick"] = json!(difference.tick);
        json["cause"] = json!(difference.cause);
    }
    let status = if repetition.difference.is_none() { Status::Success } else { Status::Failed };
    Ok(Output { status, ..Output::result(repetition.describe() + "\n", json) })
}
