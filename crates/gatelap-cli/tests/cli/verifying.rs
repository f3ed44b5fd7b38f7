//! `verify`.

use gatelap::ghost::Ghost;
use gatelap_sim::Controls;
use gatelap_sim::proof::Inputs;

use crate::desk::*;

#[test]
fn a_run_is_proved_by_its_inputs_or_less_well_by_its_poses_or_not_at_all() {
    let desk = short_course();
    let time = desk.run("calibrate . --laps 1 --json").json()["author_time"].clone();
    let ghost = Ghost::from_bytes(&desk.bytes("author.ghost")).unwrap();
    let verify = |ghost: &Ghost, flags: &str| {
        desk.write("run.ghost", ghost.to_bytes())
            .run(&format!("verify course.toml run.ghost{flags}"))
    };
    let told = |answer: Answer, key: &str| {
        (answer.code, answer.json()["time"].clone(), answer.json()[key].clone())
    };
    assert_eq!(told(verify(&ghost, " --json"), "proof"), (0, time.clone(), json!("inputs")));

    let poses = ghost.with_attachment(None);
    assert!(verify(&poses, "").out.contains("proves less"));
    assert_eq!(told(verify(&poses, ""), "proof"), (0, time, json!("poses")));
    assert_eq!(
        told(verify(&poses, " --require-inputs"), "outcome"),
        (1, Value::Null, json!("no_inputs"))
    );

    let mut inputs = Inputs::of(&ghost).unwrap();
    inputs.controls[99] = Controls::default();
    assert_eq!(
        told(verify(&ghost.with_attachment(Some(inputs.attachment())), ""), "tick"),
        (1, Value::Null, json!(100))
    );

    desk.edit("[50, 16", "[51, 16");
    assert_eq!(told(verify(&ghost, ""), "outcome"), (1, Value::Null, json!("other_course")));
    desk.run("verify course.toml lap.csv").is_refusal("not a Gatelap ghost file");
}

#[test]
fn a_course_can_forbid_an_infusion() {
    let desk = Desk::empty();
    let footrace =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../releases/0.1.0/footrace");
    for name in ["course.toml", "run_up.ghost", "run_up_with_infusion.ghost", "author.ghost"] {
        desk.write(name, std::fs::read(footrace.join(name)).unwrap());
    }
    let outcome = |run: &str| desk.run(&format!("verify . {run}")).json()["outcome"].clone();
    assert_eq!(outcome("author.ghost"), "finished");

    desk.edit("[world]", "[world]\nitems = []");
    assert_eq!(outcome("run_up.ghost"), "finished");
    assert_eq!(outcome("author.ghost"), "forbidden_item");
    assert_eq!(outcome("run_up_with_infusion.ghost"), "forbidden_item");
    desk.run("calibrate . --infusion").is_refusal("does not allow the item \"infusion\"");
    desk.run("calibrate . --item cape").is_refusal("a runner has no item \"cape\"; use infusion");

    desk.edit("items = []", "items = [\"infusion\"]");
    assert_eq!(outcome("author.ghost"), "finished");
}

#[test]
fn a_run_in_the_wrong_place_or_at_a_path_of_godots_is_explained() {
    let desk = short_course();
    desk.run("verify run.ghost course.toml").is_refusal("and then the run");
    for command in [
        "verify course.toml user://last.ghost",
        "judge course.toml user://lap.csv",
        "check res://course.toml",
        "report course.toml --laps 4 -o user://report.html",
    ] {
        desk.run(command).is_refusal("only Godot knows such a path");
    }
}
