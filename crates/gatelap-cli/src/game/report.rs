//! `gatelap report`, for a game.

use gatelap::ghost::Ghost;
use gatelap::proposal::USUAL_SHARES;
use gatelap_learn::{Crowd, Session, Shortcut, shortcuts};
use gatelap_workshop::report::{self, game_page};
use gatelap_workshop::write_file;
use serde_json::{Value, json};

use super::calibrate::{self, MINUTES};
use super::{Game, Trouble};
use crate::arguments::Report;
use crate::output::{Output, rounded, shown};

use crate::report::page_file;

pub fn run(arguments: &Report) -> Result<Output, Trouble> {
    arguments.model.refuse_course_options(&arguments.course, "a game")?;
    let game = Game::open(&arguments.course, &arguments.game)?;
    let mut trial = game.start_for_pilot(game.scene(), MINUTES)?;
    let real = trial.real_runs(&arguments.model.runs)?;
    let path = page_file(arguments, &real)?;
    let file = game.run_file(&trial, None)?;
    let own_runs = game.own_runs(&trial)?;
    let mut modelled = None;
    if !arguments.no_model {
        modelled = Some(calibrate::model(&game, &mut trial, &file, false, &arguments.model)?);
    }

    let (level, course) = (trial.session.level(), trial.session.course());
    let learned = modelled.as_ref().map(|it| &it.lesson.learned);
    let developer: Option<&Ghost> = own_runs.iter().find(|run| !Session::is_pilots(run));
    let runs = learned.and_then(|learned| learned.run.as_ref()).zip(developer);
    let shortcuts =
        runs.map(|(pilot, developer)| shortcuts(pilot, developer, level)).unwrap_or_default();
    let nobody = Crowd::default();
    let page = game_page(&report::Game {
        level,
        course,
        learned,
        crowd: modelled.as_ref().map_or(&nobody, |it| &it.crowd),
        developer,
        shortcuts: &shortcuts,
        real: &real.field,
        proposed: calibrate::evidence(&trial, modelled.as_ref(), &real).propose(USUAL_SHARES),
    });
    write_file(path, page.as_bytes())?;

    let gates = course.gates().len();
    let mut text = real.left_out_text();
    for it in &shortcuts {
        text += &format!(
            "The pilot takes a shortcut on the way to gate {}, and gains {:.2} s by it.\n",
            it.passed % gates,
            it.seconds
        );
    }
    text += &format!("Wrote {}\n", shown(path));
    let entry = |it: &Shortcut| {
        json!({
            "gate": it.passed % gates,
            "metres": rounded(it.metres),
            "seconds": rounded(it.seconds),
        })
    };
    let json = json!({
        "outcome": "written",
        "files": [shown(path)],
        "time": learned.and_then(|it| it.run.as_ref()).map(|run| run.time().seconds()),
        "shortcuts": shortcuts.iter().map(entry).collect::<Value>(),
        "runs_left_out": real.left_out,
    });
    let warnings = modelled.map(|it| it.lesson.warnings).unwrap_or_default();
    Ok(Output { warnings, ..Output::success(text, json) })
}
