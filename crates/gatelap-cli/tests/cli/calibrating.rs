//! `calibrate`.

use crate::desk::*;

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_cores() {
    let desk = short_course();
    let run = |seed, threads| {
        desk.run_with(&["calibrate", ".", "--json", "--laps", "120", "--seed", seed], threads)
            .json()
    };
    let (result, number) = (run("1", "1"), |value: &Value| value.as_f64().unwrap());
    assert_eq!(result, run("1", "3"));
    assert_ne!(result["groups"], run("2", "3")["groups"]);
    let ladder = [
        &result["author_time"],
        &result["proposed"]["gold"],
        &result["proposed"]["silver"],
        &result["proposed"]["bronze"],
    ];
    assert!(ladder.map(number).is_sorted() && number(ladder[0]) < number(&result["plain_time"]));
    assert_eq!(
        (result["groups"].as_array().unwrap().len(), &result["everyone"]["tries"]),
        (12, &json!(120))
    );
}

#[test]
fn writing_the_medals_keeps_everything_else_and_gives_the_shares_asked_for() {
    let desk = short_course();
    desk.edit("gold = 38", "Gold   = 38  # hard");
    let saved = |text: &str| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let before = desk.text("course.toml");
    desk.write("course.toml", saved(&before));
    let proposed =
        &desk.run("calibrate . --json --write --laps 240 --shares 30,60,90").json()["proposed"];
    let medals = format!(
        "= {}  # hard\nsilver = {}\nbronze = {}",
        proposed["gold"], proposed["silver"], proposed["bronze"]
    );
    assert_eq!(
        desk.bytes("course.toml"),
        saved(&before.replace("= 38  # hard\nsilver = 44", &medals))
    );
    let shares = &desk.run("calibrate . --json --laps 240").json()["everyone"]["shares"];
    assert!((0.6..0.7).contains(&shares["silver"].as_f64().unwrap()), "{shares}");
}

#[test]
fn real_runs_are_shown_beside_the_model_and_strays_are_named() {
    let (desk, other) = (short_course(), short_course());
    other.edit("[50, 16", "[51, 16").run("calibrate . --laps 1");
    desk.write("stray.ghost", other.bytes("author.ghost"))
        .write("cut.ghost", "GATELAPG")
        .run("calibrate . --laps 1");
    let out = desk.run("calibrate . --laps 1 --runs .").out;
    for part in [
        "Real runs                1",
        "stray.ghost: the run is from a course with",
        "cut.ghost: the ghost file is cut short",
        "are a model",
    ] {
        assert!(out.contains(part), "{part}: {out}");
    }
}

#[test]
fn a_course_that_cannot_be_finished_fails_and_nothing_is_written() {
    let desk = short_course();
    let before = desk.edit("[50, 16", "[50, -30").text("course.toml");
    let answer = desk.run("calibrate . --json --write --laps 1");
    assert_eq!((answer.code, &answer.json()["outcome"]), (1, &json!("cannot_finish")));
    assert!(desk.text("course.toml") == before && !desk.path("author.ghost").exists());
}

#[test]
fn bad_requests_are_refused_before_any_work() {
    let desk = short_course();
    desk.run("calibrate . --shares 50,20,90").is_refusal("three rising percentages");
    desk.run("calibrate . --ghost lap.csv").is_refusal("lap.csv: this is not a Gatelap ghost file");
    desk.edit("mover = \"flyer\"", "")
        .run("calibrate .")
        .is_refusal("needs a course file with world.mover");
}

#[test]
fn a_ghost_that_cannot_be_saved_costs_a_warning_and_not_the_result() {
    let desk = short_course();
    let expected = desk.run("calibrate . --json --laps 12 --no-ghost").json();
    // Nobody may write inside a file, not even a user who may write in any folder.
    let answer = desk.run("calibrate . --json --laps 12 --ghost lap.csv/author.ghost");
    assert_eq!(answer.code, 0);
    assert!(
        answer.errors.starts_with("warning: the author run was not saved: lap.csv/author.ghost")
    );
    let mut result = answer.json();
    let warnings = result.as_object_mut().unwrap().remove("warnings").unwrap();
    assert!(warnings[0].as_str().unwrap().contains("cannot be written"));
    assert_eq!(result, expected);
}

#[cfg(unix)]
#[test]
fn medals_that_cannot_be_written_are_still_shown() {
    // A file of the longest name leaves no room for the name of its temporary copy.
    let name = format!("{}.toml", "c".repeat(250));
    let desk = short_course();
    desk.write(&name, desk.bytes("course.toml"));
    let answer = desk.run(&format!("calibrate {name} --laps 12 --no-ghost --write"));
    answer.is_refusal("warning: the medals were not written");
    assert!(answer.out.contains("Proposed medals") && !answer.out.contains("Written to"));
    assert_eq!(desk.bytes(&name), desk.bytes("course.toml"));
}

#[test]
fn a_real_run_is_never_replaced_by_the_author_run() {
    let desk = short_course();
    desk.run("calibrate . --laps 1");
    let poses = gatelap::ghost::Ghost::from_bytes(&desk.bytes("author.ghost")).unwrap();
    let poses = poses.with_attachment(None).to_bytes();
    desk.write("author.ghost", &poses);
    for runs in [".", "author.ghost"] {
        let answer = desk.run(&format!("calibrate . --laps 1 --runs {runs}"));
        assert_eq!(answer.code, 0);
        assert!(answer.errors.contains("author.ghost is one of --runs"), "{}", answer.errors);
        assert_eq!(desk.bytes("author.ghost"), poses);
    }
}

#[test]
fn a_report_replaces_a_page_and_no_other_kind_of_file() {
    let desk = Desk::started();
    let trace = desk.bytes("lap.csv");
    desk.run("report . --no-model -o lap.csv").is_refusal("lap.csv: this file is not a web page");
    assert_eq!(desk.bytes("lap.csv"), trace);

    desk.write("empty", "").write("old", "\n<p>An earlier page").write("old.HTML", "notes");
    for name in ["empty", "old", "old.HTML"] {
        desk.run(&format!("report . --no-model -o {name}"));
        assert!(desk.text(name).contains("<svg"), "{name}");
    }
}
