//! Courses that ask for a vehicle's second version, with its props and techniques.

use crate::desk::*;

/// Ten seconds of rowing off the island, beside a current.
const REACH: &str = r#"id = "reach"
[start]
position = [200, 0, 60]
facing = [1, 0, 0]
[world]
mover = "rower"
mover_version = 2
terrain = "brumacosta"
props = [
    { kind = "current", position = [228, 0, 64], size = [5, 1, 30], facing = [1, 0, 0] },
]
[gate_defaults]
shape = "line"
width = 14
[[gates]]
position = [210, 0, 60]
[[gates]]
position = [228, 0, 60]
[[gates]]
position = [246, 0, 60]
"#;

fn reach() -> Desk {
    let desk = Desk::empty();
    desk.write("course.toml", REACH);
    desk
}

fn seconds(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_ladder_is_written_with_a_ghost_for_each_medal() {
    let desk = reach();
    let line = "calibrate . --json --laps 240 --by-skill --author-medal --write --medal-ghosts";
    let result = desk.run(line).json();
    assert!(seconds(&result["author_time"]) < 0.7 * seconds(&result["plain_time"]), "{result}");
    for medal in ["gold", "silver", "bronze"] {
        let run = desk.run(&format!("verify . {medal}.ghost")).json();
        assert_eq!(run["medal"], medal);
        assert!(seconds(&run["time"]) > 0.97 * seconds(&result["proposed"][medal]), "{run}");
    }
    let author = desk.run("verify . author.ghost --require-inputs").json();
    assert_eq!((&author["medal"], &author["mover_version"]), (&json!("author"), &json!(2)));

    desk.edit("[228, 0, 64]", "[228, 0, 65]");
    assert_eq!(desk.run("verify . author.ghost").json()["outcome"], "other_terrain");
}

#[test]
fn a_forbidden_technique_costs_time_and_no_run_is_saved() {
    let desk = reach();
    let best = |flags: &str| {
        seconds(&desk.run(&format!("calibrate . --json --laps 12 {flags}")).json()["author_time"])
    };
    assert!(best("--forbid Current") > 1.1 * best("--no-ghost"));
    assert!(!desk.path("author.ghost").exists());
    desk.run("calibrate . --forbid curent").is_refusal("no technique \"curent\"; use dive, skim");
    desk.run("calibrate . --forbid surf --write").is_refusal("cannot be used with");
    Desk::started().run("calibrate . --forbid dive").is_refusal("it has none");
}

#[test]
fn kept_medals_stay_and_only_the_author_medal_is_added() {
    let desk = short_course();
    let before = desk.edit("38\nsilver = 44", "38.5\nsilver = 44.5").text("course.toml");
    let result = desk.run("calibrate . --json --laps 12 --keep-medals --write").json();
    let author = format!("author = {}\n", result["author_time"]);
    assert_eq!(desk.text("course.toml").replace(&author, ""), before);
    assert!(desk.text("course.toml").contains(&author));
}

#[test]
fn a_medal_ghost_replaces_no_other_file() {
    let desk = short_course();
    desk.write("silver.ghost", "my notes");
    desk.run("calibrate . --laps 12 --medal-ghosts").is_refusal("silver.ghost");
    assert_eq!(desk.text("silver.ghost"), "my notes");
}

#[test]
fn a_course_that_names_no_version_keeps_the_first_and_refuses_runs_of_the_second() {
    let (old, new) = (short_course(), short_course());
    new.edit("mover = \"flyer\"", "mover = \"flyer\"\nmover_version = 2");
    for desk in [&old, &new] {
        desk.run("calibrate . --laps 1");
    }
    old.write("new.ghost", new.bytes("author.ghost"));
    new.write("old.ghost", old.bytes("author.ghost"));
    assert_eq!(old.run("verify . author.ghost").json()["mover_version"], 1);
    assert_eq!(new.run("verify . old.ghost --require-inputs").json()["mover_version"], 1);
    assert_eq!(old.run("verify . new.ghost").json()["outcome"], "other_version");
}

#[test]
fn a_fault_in_a_prop_or_a_version_is_named_with_its_line() {
    let faults = [
        ("mover_version = 2", "mover_version = 3", ":7: a rower has no version 3; use 1 or 2"),
        ("mover_version = 2\n", "", ":9: there is no prop \"current\" for this mover"),
        ("\"current\"", "\"curent\"", ":10: there is no prop \"curent\""),
        ("[5, 1, 30]", "[5, 0, 30]", ":10: prop 0: size must be"),
        ("[228, 0, 64]", "[228, nan, 64]", ":10: prop 0: position must be"),
        ("30], facing = [1, 0, 0]", "30], facing = [0, 1, 0]", ":10: prop 0: facing must be"),
        ("size =", "sise =", ":10: unknown key `sise`"),
        ("terrain = \"brumacosta\"\n", "", ":8: props need ground"),
    ];
    for (old, new, message) in faults {
        reach().edit(old, new).run("check .").is_refusal(message);
    }
    let many = "{ kind = \"post\", position = [0, 0, 0] },".repeat(500);
    let desk = reach();
    desk.edit("props = [", &format!("props = [{many}"));
    desk.run("check .").is_refusal("there are 501 props, and a course may have 500");
}

#[test]
fn a_solid_prop_in_the_way_makes_the_course_unsound() {
    let desk = reach();
    assert_eq!(desk.run("check .").code, 0);
    desk.edit("props = [", "props = [{ kind = \"post\", position = [220, 0, 60] },");
    assert_eq!(desk.run("check .").code, 1);
}
