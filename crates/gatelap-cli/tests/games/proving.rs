//! `gatelap verify` and `gatelap check --replay`.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use gatelap::ghost::Ghost;
use gatelap::inputs::{Input, MouseMotion, Tape};
use gatelap_learn::{Doubt, Halt, Project, Session, Survey};

use crate::project::{self, Home, flawed};

/// Slower than the ticks, faster, and much faster. Each goes with one way for the level to arrive.
const FRAME_RATES: [u32; 3] = [23, 77, 144];

const NUDGE: MouseMotion =
    MouseMotion { relative: [1.0; 2], screen_relative: [1.0; 2], buttons: 0, is_captured: false };

/// The tape with one of its inputs changed, and that input's tick.
fn edited(tape: &Tape, choice: usize) -> (Tape, u32) {
    let mut tape = tape.clone();
    let index = choice * 7919 % tape.entries.len();
    let entry = &mut tape.entries[index];
    match &mut entry.input {
        Input::Action(_, state) => {
            *state = state.moved_to(if state.is_pressed { 0.0 } else { 1.0 })
        }
        Input::Mouse(motion) => motion.relative[0] += 0.5,
        Input::Press(_) | Input::Resumed => entry.input = Input::Mouse(NUDGE),
    }
    let tick = entry.tick;
    (tape, tick)
}

fn noisy_runs_verify_and_edited_ones_do_not(runs_each: usize) {
    let home = Home::new();
    let play =
        |(seed, rate): (u32, u32)| home.play_noisily(&rate.to_string(), runs_each, rate, seed);
    let runs: Vec<Ghost> = (0..).zip(FRAME_RATES).flat_map(play).collect();
    let tapes: Vec<Tape> = runs.iter().map(|run| run.inputs().unwrap()).collect();
    let arrivals: BTreeSet<_> = tapes.iter().map(|tape| tape.opening.arrival as u8).collect();
    assert_eq!(arrivals.len(), 3);
    let inputs = || tapes.iter().flat_map(|tape| &tape.entries).map(|entry| entry.input);
    assert!(inputs().any(|input| input == Input::Resumed));
    assert!(inputs().any(|input| matches!(input, Input::Mouse(_))));
    assert!(
        inputs()
            .any(|input| matches!(input, Input::Action(_, it) if it.strength != it.raw_strength))
    );

    let halt = Halt::after(Duration::from_secs(3600));
    let game = Arc::new(Project::open(&project::folder(), None).unwrap());
    let mut session = Session::open(game, &Survey::default(), 1, &halt).unwrap();
    let mut verify = |run: &Ghost| session.verify(run, &halt).unwrap().map(|finish| finish.time);
    for (index, (run, tape)) in runs.iter().zip(&tapes).enumerate() {
        assert_eq!(verify(run), Ok(run.time()), "run {index}");
        let (changed, at) = edited(tape, index);
        let doubt = verify(&run.with_inputs(Some(&changed)));
        assert!(
            matches!(doubt, Err(Doubt::Differs { tick, .. }) if (at..=at + 1).contains(&tick)),
            "run {index} at {at}: {doubt:?}"
        );
        let other =
            runs.iter().cycle().skip(index).find(|other| other.time() != run.time()).unwrap();
        let doubt = Doubt::WrongTime { claimed: other.time(), real: run.time() };
        assert_eq!(verify(&other.with_inputs(Some(tape))), Err(doubt), "run {index}");
    }
}

#[test]
#[ignore = "it needs Godot"]
fn quick_noisy_runs_verify_and_edited_ones_do_not() {
    noisy_runs_verify_and_edited_ones_do_not(2);
}

#[test]
#[ignore = "it needs Godot"]
fn a_hundred_noisy_runs_verify_and_edited_ones_do_not() {
    noisy_runs_verify_and_edited_ones_do_not(34);
}

#[test]
#[ignore = "it needs Godot"]
fn runs_verify_in_a_level_that_pauses_itself() {
    let home = Home::new();
    let scene = flawed("pauses");
    for (seed, rate) in [(0, 60), (1, 144), (4, 30)] {
        home.play_noisily_in(&scene, &rate.to_string(), 4, rate, seed);
        for run in 0..4 {
            home.run("verify", &format!("{rate}/{run}.ghost --scene {scene}")).is(0, "finished");
        }
    }
}

#[test]
#[ignore = "it needs Godot"]
fn verify_says_why_a_run_is_not_proved() {
    let home = Home::new();
    let run = home.play_noisily("runs", 1, 60, 2).remove(0);
    let answer = home.run("verify", "runs/0.ghost --scene level.tscn").is(0, "finished");
    assert_eq!(answer.json["time"], run.time().seconds());

    let stronger = project::scene("stronger", "force = 15.0");
    let answer = home.run("verify", &format!("runs/0.ghost --scene {stronger}")).is(1, "diverged");
    assert!(answer.json["tick"].as_u64() < Some(10), "{}", answer.text);

    std::fs::write(home.path("bare.ghost"), run.with_inputs(None).to_bytes()).unwrap();
    home.run("verify", "bare.ghost").is(1, "no_inputs").says("record_inputs");

    let mut tape = run.inputs().unwrap();
    let forward = tape.opening.actions.iter_mut().find(|name| *name == "forward").unwrap();
    *forward = "ui_text_submit".to_owned();
    std::fs::write(home.path("typing.ghost"), run.with_inputs(Some(&tape)).to_bytes()).unwrap();
    home.run("verify", "typing.ghost").is(1, "unlisted_action").says("ui_text_submit");

    home.run("verify", "runs/0.ghost --scene res://nowhere.tscn --json")
        .is(2, "bad_input")
        .says("no scene at");
    home.run("verify", "runs/0.ghost --trial Other --json").is(2, "bad_input").says("it has Trial");
}

#[test]
#[ignore = "it needs Godot"]
fn a_level_that_replays_exactly_is_reported_so() {
    let answer = Home::new().run("check", "--replay").is(0, "exact");
    assert!(!answer.text.contains("records no inputs"), "{}", answer.text);
}

#[test]
#[ignore = "it needs Godot"]
fn a_replay_check_tells_what_keeps_a_run_from_being_proved() {
    let home = Home::new();
    let unrecorded = project::scene_changing("Trial", "unrecorded", "record_inputs = false");
    home.run("check", &format!("--replay --scene {unrecorded}"))
        .is(0, "exact")
        .says("records no inputs");

    home.play_noisily("runs", 1, 60, 2);
    let weaker = project::scene("weaker", "force = 13.0");
    home.run("check", &format!("--replay --scene {weaker} --run runs/0.ghost"))
        .is(0, "exact")
        .says("The run that was given is not proved");
}

fn blames(flaw: &str, when: &str, node: &str, cause: &str) {
    let answer = Home::new().run("check", &format!("--replay --scene {}", flawed(flaw)));
    let answer = answer.is(1, "not_deterministic").says(cause);
    assert!(answer.json["when"] == when && answer.json["node"] == node, "{}", answer.text);
}

#[test]
#[ignore = "it needs Godot"]
fn quick_a_generator_of_the_games_own_is_blamed() {
    blames("own_random", "again", "Level/Ball", "RandomNumberGenerator");
}

#[test]
#[ignore = "it needs Godot"]
fn what_frames_change_is_blamed() {
    blames("frames", "frame_rate", "Level/Ball", "variable wind");
}

#[test]
#[ignore = "it needs Godot"]
fn what_an_autoload_keeps_is_blamed() {
    blames("leftover", "reloaded", "Pocket", "autoload");
}

#[test]
#[ignore = "it needs Godot"]
fn a_number_that_is_drawn_before_the_trial_comes_is_blamed() {
    blames("early_random", "early_random", "Level/Ball", "@onready");
}
