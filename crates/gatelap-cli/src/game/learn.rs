//! `gatelap learn`.

use std::time::Instant;

use gatelap::RaceTime;
use gatelap_learn::{Learned, Learning, Methods, News, RunFile};
use gatelap_workshop::InputError;
use serde_json::json;

use super::progress::Progress;
use super::{Game, Trial, Trouble};
use crate::arguments::{Learn, Method};
use crate::output::{Output, add_laps, result_line, rounded, shown, time_and_medal};

const MINUTES: f64 = 5.0;

/// A search, and what became of its run.
pub struct Lesson {
    pub learned: Learned,
    /// Whether the file holds the best run.
    pub is_saved: bool,
    pub warnings: Vec<String>,
}

/// Shows a search's progress, and saves each better run in a file, if there is one.
pub struct Listener<'a> {
    file: Option<&'a RunFile>,
    progress: &'a mut Progress,
    /// What came of the last save.
    saved: Option<Result<(), InputError>>,
}

impl<'a> Listener<'a> {
    pub fn new(file: Option<&'a RunFile>, progress: &'a mut Progress) -> Self {
        Self { file, progress, saved: None }
    }

    pub fn hear(&mut self, news: News) {
        match (news, self.file) {
            (News::Run(run), Some(file)) => {
                let saved = file.save(run).map_err(|cause| InputError::new(&file.path, cause));
                self.saved = Some(saved);
            }
            _ => self.progress.tell(news),
        }
    }

    pub fn conclude(self, learned: Learned) -> Lesson {
        let mut warnings = learned.warnings.clone();
        if let Some(Err(error)) = &self.saved {
            warnings.push(format!("the run was not saved: {error}"));
        }
        Lesson { learned, is_saved: self.saved == Some(Ok(())), warnings }
    }
}

pub fn search(
    game: &Game,
    trial: &mut Trial,
    learning: &Learning,
    mut listener: Listener,
) -> Result<Lesson, Trouble> {
    let learned = trial.session.learn(learning, &trial.halt, &mut |news| listener.hear(news));
    Ok(listener.conclude(learned.map_err(|problem| game.trouble(problem))?))
}

/// The result of a search that found no way through.
pub fn cannot_finish(trial: &Trial, lesson: Lesson) -> Output {
    let course = trial.session.course();
    let mut json = result_line("cannot_finish", None, &[]);
    let cause = format!("the pilot {}", lesson.learned.describe_failure(course));
    let mut text = format!("No way through was found: {cause}.\n");
    json["cause"] = json!(cause);
    if let Some(furthest) = &lesson.learned.furthest {
        let place = furthest.place_in(trial.session.level());
        json["gate"] = json!(furthest.passed % course.gates().len());
        json["place"] = json!(place.iter().map(|&part| rounded(part)).collect::<Vec<_>>());
        let parts: Vec<String> = place.iter().map(|part| format!("{part:.1}")).collect();
        text += &format!("Its best try ended at ({}). ", parts.join(", "));
    }
    text += "If there is a way, allow more --minutes, add a gate on it, or give your own run with --from.\n";
    Output { warnings: lesson.warnings, ..Output::result(text, json) }
}

fn methods_without(left_out: &[Method]) -> Methods {
    let mut methods = Methods::default();
    for method in left_out {
        match method {
            Method::Steering => methods.steering = false,
            Method::Map => methods.map = false,
            Method::LineSearch => methods.line_search = false,
            Method::Exploration => methods.exploration = false,
            Method::Mutation => methods.mutation = false,
        }
    }
    methods
}

pub fn run(arguments: &Learn) -> Result<Output, Trouble> {
    let game = Game::open(&arguments.project, &arguments.game)?;
    let mut progress = Progress::since(Instant::now());
    let mut trial = game.start_for_pilot(game.scene(), MINUTES)?;
    let file = game.run_file(&trial, arguments.output.as_deref())?;
    file.check_writable()
        .map_err(|cause| InputError::new(&file.path, format!("{cause}; give another --output")))?;

    let mut learning = Learning::default();
    learning.seed = arguments.seed;
    learning.methods = methods_without(&arguments.without);
    learning.enough = arguments.until.map(RaceTime::from_seconds);
    learning.ignores_road = arguments.from_scratch;
    if !arguments.from_scratch {
        learning.runs.extend(file.run.clone());
        learning.runs.extend(game.own_runs(&trial)?);
    }
    let lesson = search(&game, &mut trial, &learning, Listener::new(Some(&file), &mut progress))?;
    let course = trial.session.course();
    let Some(finish) = lesson.learned.run.as_ref().and_then(|run| run.judge(course).ok()) else {
        return Ok(cannot_finish(&trial, lesson));
    };

    let (tries, game_seconds) = trial.session.work_done();
    let seconds = progress.began.elapsed().as_secs_f64();
    let since_start =
        |at: Option<Instant>| at.map(|at| rounded((at - progress.began).as_secs_f64()));
    let mut json = result_line("finished", Some(&finish), &finish.splits);
    let mut text = format!(
        "{}: the best of {tries} tries in {seconds:.0} seconds.\n",
        time_and_medal(&finish)
    );
    text += &add_laps(&mut json, course, &finish.laps);
    if lesson.is_saved {
        text += &format!("It is saved as {}.\n", shown(&file.path));
    }
    json["ghost"] = json!(lesson.is_saved.then(|| shown(&file.path)));
    json["scene"] = json!(trial.session.level().scene);
    json["tries"] = json!(tries);
    json["seconds"] = json!(rounded(seconds));
    json["game_seconds"] = json!(rounded(game_seconds));
    json["first_finish_after"] = json!(since_start(lesson.learned.first_finish));
    json["deterministic"] = json!(lesson.learned.is_deterministic);
    Ok(Output { warnings: lesson.warnings, ..Output::result(text, json) })
}
