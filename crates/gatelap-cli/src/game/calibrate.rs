//! `gatelap calibrate`, for a game, and the evidence that `gatelap report` shows too.

use std::time::Instant;

use gatelap::ghost::Ghost;
use gatelap::proposal::Evidence;
use gatelap_learn::{Crowd, Learning, News, Problem, RunFile};
use gatelap_workshop::InputError;

use super::learn::{Lesson, Listener, cannot_finish};
use super::progress::Progress;
use super::{Game, Trial, Trouble};
use crate::arguments::{Calibrate, Model};
use crate::calibrate::evidence::Proposal;
use crate::output::{Output, shown};
use crate::real_runs::RealRuns;

pub const MINUTES: f64 = 4.0;
/// The pilot has this share of the time, and the modelled players the rest.
const LEARNING_SHARE: f64 = 0.5;

/// What the pilot and the modelled players have shown.
pub struct Modelled {
    pub lesson: Lesson,
    pub crowd: Crowd,
}

pub fn model(
    game: &Game,
    trial: &mut Trial,
    file: &RunFile,
    saves: bool,
    model: &Model,
) -> Result<Modelled, Trouble> {
    let mut progress = Progress::since(Instant::now());
    let mut learning = Learning::default();
    learning.seed = model.seed;
    learning.runs.extend(file.run.clone());
    learning.runs.extend(game.own_runs(trial)?);
    let halt = trial.halt.within(trial.halt.left().mul_f64(LEARNING_SHARE));
    let mut listener = Listener::new(saves.then_some(file), &mut progress);
    let tell = &mut |news: News| listener.hear(news);
    let trouble = |problem| game.trouble(problem);
    let mut learned = trial.session.learn(&learning, &halt, tell).map_err(trouble)?;
    let tries = model.laps as usize;
    let crowd = trial.session.race_players(&mut learned, tries, model.seed, &trial.halt, tell);
    Ok(Modelled { lesson: listener.conclude(learned), crowd: crowd.map_err(trouble)? })
}

pub fn evidence(trial: &Trial, modelled: Option<&Modelled>, real: &RealRuns) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.real = real.field.times.clone();
    evidence.limit = trial.session.course().longest_time();
    if let Some(modelled) = modelled {
        evidence.modelled = modelled.crowd.weighted_times();
        evidence.fastest = modelled.lesson.learned.run.as_ref().map(Ghost::time);
    }
    evidence
}

pub fn run(path: &std::path::Path, arguments: &Calibrate) -> Result<Output, Trouble> {
    arguments.refuse_course_options(path, "a game")?;
    let game = Game::open(path, &arguments.game)?;
    let mut trial = game.start_for_pilot(game.scene(), MINUTES)?;
    let real = trial.real_runs(&arguments.model.runs)?;
    let file = game.run_file(&trial, arguments.ghost.as_deref())?;
    let mut warnings = Vec::new();
    let mut modelled = None;
    if !arguments.no_model {
        match model(&game, &mut trial, &file, !arguments.no_ghost, &arguments.model) {
            Ok(found) => modelled = Some(found),
            Err(Trouble::Game(_, problem @ (Problem::NoControls | Problem::Stopped)))
                if real.field.tries > 0 =>
            {
                warnings.push(format!("there are no modelled players, since {problem}"));
            }
            Err(trouble) => return Err(trouble),
        }
    }

    let evidence = evidence(&trial, modelled.as_ref(), &real);
    let Some(medals) = evidence.propose(arguments.shares) else {
        return match modelled {
            Some(modelled) => Ok(cannot_finish(&trial, modelled.lesson)),
            None => Err(InputError::new(path, real.lack()).into()),
        };
    };
    let crowd = modelled.as_ref().map(|it| &it.crowd);
    let saved = modelled.as_ref().filter(|it| it.lesson.is_saved).map(|_| shown(&file.path));
    let course = trial.session.course();
    let proposal = Proposal {
        name: course.id(),
        present: *course.medals(),
        medals,
        evidence: &evidence,
        crowd,
        real: &real,
        saved,
    };
    warnings.extend(modelled.iter().flat_map(|it| it.lesson.warnings.clone()));
    warnings.extend(proposal.warnings());
    Ok(Output { warnings, ..proposal.output() })
}
