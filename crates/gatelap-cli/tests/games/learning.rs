//! `gatelap learn`, `check`, `calibrate` and `report`.

use crate::project::{self, Home, read, scene};

#[test]
#[ignore = "it needs Godot"]
fn check_holds_a_course_to_the_time_that_was_learned() {
    let home = Home::new();
    let guarded =
        |properties: &str| format!("--scene {} --minutes 0.25", scene("guarded", properties));
    let learned =
        home.run("learn", &guarded("")).is(0, "finished").says("forward, back, left, right move");
    let file = project::folder().join("guarded.pilot.ghost");
    let saved = std::fs::read(&file).unwrap();
    assert_eq!(learned.json["time"], read(&file).time().seconds());

    home.run("check", &guarded("")).is(0, "sound");
    home.run("check", &guarded("force = 9.0")).is(1, "moved").says("slower");
    home.run("check", &guarded("force = 22.0")).is(1, "moved").says("faster");
    home.run("check", &(guarded("force = 9.0") + " --tolerance 90")).is(0, "sound");
    home.run("check", &guarded("flaw = \"wall\"")).is(1, "cannot_finish");
    assert_eq!(std::fs::read(&file).unwrap(), saved);
}

#[test]
#[ignore = "it needs Godot"]
fn check_does_not_blame_a_course_for_a_search_that_was_short() {
    let home = Home::new();
    let options = format!("--scene {} --minutes 0.25", scene("hasty", ""));
    home.run("learn", &format!("{options} --until 100 --without line-search")).is(0, "finished");
    let checked = home.run("check", &format!("{options} --tolerance 0 --json")).is(0, "sound");
    assert!(checked.json["moved_by"].as_f64() < Some(0.0), "{}", checked.json);
    checked.says("seems unchanged");
}

#[test]
#[ignore = "it needs Godot"]
fn the_pilot_starts_from_the_developers_run_and_never_replaces_it() {
    let home = Home::new();
    let own = home.play_noisily("runs", 1, 60, 2).remove(0);
    let arguments = "--from runs/0.ghost --without steering --without exploration --minutes 0.2";
    let answer = home.run("learn", &format!("{arguments} --output best.ghost")).is(0, "finished");
    assert!(answer.json["time"].as_f64() <= Some(own.time().seconds()), "{}", answer.text);
    home.run("verify", "best.ghost").is(0, "finished");

    home.run("learn", "--output runs/0.ghost --json").is(2, "bad_input").says("not replaced");
    assert_eq!(read(&home.path("runs/0.ghost")), own);
    home.run("learn", "--output nowhere/run.ghost --json")
        .is(2, "bad_input")
        .says("cannot be written");
}

#[test]
#[ignore = "it needs Godot"]
fn real_runs_outweigh_the_modelled_players() {
    let home = Home::new();
    let mut real: Vec<f64> =
        home.play_noisily("runs", 60, 60, 2).iter().map(|run| run.time().seconds()).collect();
    real.sort_by(f64::total_cmp);
    let options = format!("--scene {} --minutes 0.4 --laps 80 --json", scene("calibrated", ""));
    let modelled = home.run("calibrate", &options).is(0, "calibrated").json;
    let time = |json: &serde_json::Value, medal: &str| json["proposed"][medal].as_f64().unwrap();
    assert!(modelled["author_time"].as_f64().unwrap() < time(&modelled, "gold"), "{modelled}");
    assert!(
        time(&modelled, "gold") < time(&modelled, "silver")
            && time(&modelled, "silver") < time(&modelled, "bronze")
    );
    let median = |group: usize| modelled["groups"][group]["median"].as_f64().unwrap();
    assert!(median(0) > median(3), "novices are faster than experts: {modelled}");

    let mixed = home.run("calibrate", &format!("{options} --runs runs")).is(0, "calibrated").json;
    assert_eq!(mixed["real_weight"], 0.857);
    assert!((real[20]..real[40] + 0.2).contains(&time(&mixed, "silver")), "{mixed} {real:?}");
    let alone = home
        .run("calibrate", &format!("{options} --runs runs --no-model"))
        .is(0, "calibrated")
        .json;
    // Silver is the median, unless that is within a tenth of gold.
    let millis = (real[29].max(real[8] + 0.1) * 1000.0).round();
    assert_eq!(time(&alone, "silver"), (millis / 100.0).ceil() / 10.0);
}

#[test]
#[ignore = "it needs Godot"]
fn the_report_draws_the_level_and_its_lines() {
    let home = Home::new();
    home.play_noisily("runs", 1, 60, 2);
    let options = format!(
        "--scene {} --minutes 0.3 --laps 12 --from runs/0.ghost --json",
        scene("reported", "")
    );
    home.run("report", &options).is(0, "written");
    let page = std::fs::read_to_string(home.path("report.html")).unwrap();
    for part in
        ["data:image/png", "The pilot finishes in", "class=\"crowd\"", "Black: your run", "novice"]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(!project::folder().join("reported.pilot.ghost").exists());
}
