//! `gatelap verify`, for a game.

use gatelap_learn::{Doubt, Survey};
use gatelap_workshop::read_ghost;
use serde_json::json;

use super::{Game, Trouble};
use crate::arguments::Verify;
use crate::output::{Output, result_line};
use crate::verify::accepted;

const MINUTES: f64 = 10.0;
const BY_REPLAY: &str = "played again in the game from its inputs, and the same at every tick.";

pub fn run(arguments: &Verify) -> Result<Output, Trouble> {
    let ghost = read_ghost(&arguments.run)?;
    let game = Game::open(&arguments.course, &arguments.game)?;
    let survey = Survey {
        scene: game.scene(),
        course_id: ghost.course_id().to_owned(),
        ..Survey::default()
    };
    let mut trial = game.start(survey, MINUTES)?;
    let verdict =
        trial.session.verify(&ghost, &trial.halt).map_err(|problem| game.trouble(problem))?;
    Ok(match verdict {
        Ok(finish) => accepted(&ghost, trial.session.course(), &finish, "inputs", BY_REPLAY),
        Err(doubt) => not_proved(&doubt),
    })
}

fn not_proved(doubt: &Doubt) -> Output {
    let mut json = result_line(doubt.name(), None, &[]);
    json["cause"] = json!(doubt.to_string());
    let mut text = format!("Not proved: {doubt}.\n");
    if let Doubt::Differs { tick, hints, .. } = doubt {
        json["tick"] = json!(tick);
        json["hints"] = json!(hints);
        for hint in hints {
            text += &format!("{hint}\n");
        }
        text += "The file was edited, the game has changed, or its level does not replay exactly, \
                 which `gatelap check --replay` tells.\n";
    }
    Output::result(text, json)
}
