//! `gatelap verify`.

use gatelap::Finish;
use gatelap::ghost::Ghost;
use gatelap_lab::Doubt;
use gatelap_workshop::{InputError, Proved, Simulator, read_ghost};
use serde_json::json;

use crate::arguments::Verify;
use crate::built_in;
use crate::output::{Output, result_line, time_and_medal};

const BY_INPUTS: &str = "simulated again from its inputs, bit for bit.";
const BY_POSES: &str = "its poses pass the gates at those times. No inputs were simulated, \
                        so this proves less: poses can be made up.";

pub fn run(arguments: &Verify) -> Result<Output, InputError> {
    let project = built_in::open(&arguments.course)?;
    let ghost = read_ghost(&arguments.run)?;
    match Simulator::new(&project) {
        Ok(simulator) => match simulator.verify(&ghost) {
            Ok(proved) => return Ok(proved_by_inputs(&ghost, &proved)),
            Err(Doubt::NoInputs) if !arguments.require_inputs => {}
            Err(doubt) => return Ok(not_proved(&doubt)),
        },
        Err(error) if arguments.require_inputs => return Err(error),
        Err(_) => {}
    }
    Ok(match ghost.judge(project.course()) {
        Ok(finish) => accepted(&ghost, &finish, "poses", BY_POSES),
        Err(objection) => not_proved(&objection.into()),
    })
}

fn proved_by_inputs(ghost: &Ghost, proved: &Proved) -> Output {
    let mut output = accepted(ghost, &proved.finish, "inputs", BY_INPUTS);
    output.json["mover_version"] = json!(proved.vehicle_version);
    output.json["terrain_version"] = json!(proved.terrain_version);
    output
}

fn accepted(ghost: &Ghost, finish: &Finish, proof: &str, explanation: &str) -> Output {
    let mut text = format!("{}: {explanation}\n", time_and_medal(finish));
    if !finish.counts {
        text += "It used a respawn or slow motion, so it sets no record.\n";
    }
    let mut json = result_line(finish.outcome(), Some(finish), &finish.splits);
    json["proof"] = json!(proof);
    json["name"] = json!(ghost.name());
    json["teleports"] = json!(ghost.teleports());
    Output::result(text, json)
}

fn not_proved(doubt: &Doubt) -> Output {
    let mut json = result_line(doubt.name(), None, &[]);
    json["cause"] = json!(doubt.to_string());
    if let Some(tick) = doubt.tick() {
        json["tick"] = json!(tick);
    }
    Output::result(format!("Not proved: {doubt}.\n"), json)
}
