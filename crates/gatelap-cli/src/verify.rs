//! `gatelap verify`.

use gatelap::ghost::Ghost;
use gatelap::{Course, Finish};
use gatelap_lab::{Doubt, proof};
use gatelap_workshop::{InputError, Proved, Simulator, read_ghost};
use serde_json::json;

use crate::arguments::Verify;
use crate::built_in;
use crate::output::{
    Output, Status, add_laps, add_practice_reason, result_line, script_help, time_and_medal,
};

const BY_INPUTS: &str = "simulated again from its inputs, bit for bit.";
const BY_POSES: &str = "its poses pass the gates at those times. No inputs were simulated, \
                        so this proves less: poses can be made up.";

pub fn run(arguments: &Verify) -> Result<Output, InputError> {
    let project = built_in::open(&arguments.course)?;
    let course = project.course();
    let ghost = read_ghost(&arguments.run)?;
    let doubt = match Simulator::new(&project) {
        Ok(simulator) => match simulator.verify(&ghost) {
            Ok(proved) => return Ok(proved_by_inputs(&ghost, course, &proved)),
            Err(doubt) => doubt,
        },
        Err(error) if arguments.require_inputs => return Err(error),
        Err(_) => proof::screen(&ghost, course).err().unwrap_or(Doubt::NoInputs),
    };
    if doubt == Doubt::Scripted
        && let Ok(finish) = ghost.judge_lap(course)
    {
        return Ok(helped_by_a_script(&finish));
    }
    if arguments.require_inputs || !doubt.leaves_the_poses() {
        return Ok(not_proved(&doubt));
    }
    Ok(match ghost.judge_lap(course) {
        Ok(finish) => proved_by_poses(&ghost, course, &finish, &doubt),
        Err(objection) => not_proved(&objection.into()),
    })
}

fn proved_by_inputs(ghost: &Ghost, course: &Course, proved: &Proved) -> Output {
    let mut output = accepted(ghost, course, &proved.finish, "inputs", BY_INPUTS);
    output.json["mover_version"] = json!(proved.vehicle_version);
    output.json["terrain_version"] = json!(proved.terrain_version);
    output
}

/// `doubt` is why its inputs could not prove it.
fn proved_by_poses(ghost: &Ghost, course: &Course, finish: &Finish, doubt: &Doubt) -> Output {
    let mut output = accepted(ghost, course, finish, "poses", BY_POSES);
    if *doubt != Doubt::NoInputs {
        output.text += &format!("Inputs cannot prove it: {doubt}.\n");
        output.json["why_no_inputs"] = json!(doubt.name());
    }
    if let Some(lap) = ghost.lap() {
        // A script that looks for "finished" must never take one lap for the whole race.
        output.json["outcome"] = json!(doubt.name());
        output.json["lap"] = json!(lap + 1);
        output.status = Status::Failed;
        let laps = course.rules().laps;
        output.text =
            format!("This is lap {} of {laps}, and not a whole race.\n{}", lap + 1, output.text);
    }
    output
}

pub fn accepted(
    ghost: &Ghost,
    course: &Course,
    finish: &Finish,
    proof: &str,
    explanation: &str,
) -> Output {
    let mut text = format!("{}: {explanation}\n", time_and_medal(finish));
    let mut json = result_line(finish.outcome(), Some(finish), &finish.splits);
    json["proof"] = json!(proof);
    json["name"] = json!(ghost.name());
    json["teleports"] = json!(ghost.teleports());
    if ghost.lap().is_none() {
        text += &add_laps(&mut json, course, &finish.laps);
    }
    if !finish.counts {
        text += &add_practice_reason(&mut json, finish);
    } else if finish.respawns > 0 {
        text += &format!("Respawns, which this course allows: {}.\n", finish.respawns);
        json["respawns"] = json!(finish.respawns);
    }
    Output::result(text, json)
}

/// The file agrees with itself, and that is all that can be said for it.
fn helped_by_a_script(finish: &Finish) -> Output {
    let mut output = not_proved(&Doubt::Scripted);
    output.text += &format!("It claims {}, and that {}.\n", finish.time, script_help(finish));
    output.text += &add_practice_reason(&mut output.json, finish);
    output.json["claimed_time"] = json!(finish.time.seconds());
    output.json["scripted"] = json!(true);
    output.json["scripted_passes"] = json!(finish.scripted_passes);
    output.json["added_time"] = json!(finish.added_time.seconds());
    output
}

fn not_proved(doubt: &Doubt) -> Output {
    let mut json = result_line(doubt.name(), None, &[]);
    json["cause"] = json!(doubt.to_string());
    if let Some(tick) = doubt.tick() {
        json["tick"] = json!(tick);
    }
    Output::result(format!("Not proved: {doubt}.\n"), json)
}
