//! `gatelap verify`.

use gatelap_sim::proof::{self, Doubt};
use gatelap_workshop::{InputError, Project, read_ghost};
use serde_json::json;

use crate::arguments::Verify;
use crate::output::{Output, result_line, time_and_medal};

pub fn run(arguments: &Verify) -> Result<Output, InputError> {
    let (project, ghost) = (Project::open(&arguments.course)?, read_ghost(&arguments.run)?);
    let poses =
        || ghost.judge(project.course()).map(|finish| (finish, "poses")).map_err(Doubt::from);
    let verdict = match project.simulation() {
        Ok((kind, world)) => match proof::verify(&ghost, project.course(), kind, world) {
            Err(Doubt::NoInputs) if !arguments.require_inputs => poses(),
            verdict => verdict.map(|finish| (finish, "inputs")),
        },
        Err(error) if arguments.require_inputs => return Err(error),
        Err(_) => poses(),
    };
    let (finish, proof) = match verdict {
        Ok(proved) => proved,
        Err(doubt) => {
            let mut json = result_line(doubt.name(), None, &[]);
            json["cause"] = json!(doubt.to_string());
            if let Doubt::Parts(tick) = doubt {
                json["tick"] = json!(tick);
            }
            return Ok(Output::result(format!("Not proved: {doubt}.\n"), json));
        }
    };
    let mut text = format!("{}: ", time_and_medal(&finish));
    text += match proof {
        "inputs" => "simulated again from its inputs, bit for bit.\n",
        _ => {
            "its poses pass the gates at those times. No inputs were simulated, so this proves less: poses can be made up.\n"
        }
    };
    if !finish.counts {
        text += "It used a respawn or slow motion, so it sets no record.\n";
    }
    let mut json = result_line(finish.outcome(), Some(&finish), &finish.splits);
    (json["proof"], json["name"]) = (json!(proof), json!(ghost.name()));
    json["teleports"] = json!(ghost.teleports());
    Ok(Output::result(text, json))
}
