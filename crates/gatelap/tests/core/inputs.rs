//! Tapes of input actions, and the ghosts that carry them.

use gatelap::ghost::{Ghost, GhostError};
use gatelap::inputs::{
    ActionState, Arrival, Entry, Input, MAX_TICKS, MouseMotion, Opening, Recorder, Seeds, Tape,
    TapeError,
};
use gatelap::records::Records;
use gatelap::timekeeper::Timekeeper;
use gatelap::{Course, DVec3, GameTime, GatePlan};

const MOUSE: MouseMotion = MouseMotion {
    relative: [1.5, -2.0],
    screen_relative: [3.0, -4.0],
    buttons: 1,
    is_captured: true,
};

fn opening() -> Opening {
    Opening {
        actions: vec!["go".to_owned(), "jump".to_owned()],
        tick_rate: 60,
        seeds: Seeds { load: 7, ticks: 8 },
        arrival: Arrival::BeforePhysics,
        platform: "linux x86_64".to_owned(),
    }
}

fn held(strength: f32) -> ActionState {
    ActionState::default().moved_to(strength)
}

/// A run of 30 ticks. From the tick `nudged` on, its racer is a hair to the side.
fn run(nudged: u32) -> Ghost {
    let gates = [0.0, 5.0].map(|x| GatePlan::ring(DVec3::X * x, 5.0));
    let mut keeper = Timekeeper::new(Records::default());
    keeper.set_course(Some(Course::builder("dash").gates(gates).build().unwrap().into()));
    keeper.set_input_recorder(Some(Recorder::new(opening())));
    for tick in 0..30 {
        let position =
            DVec3::new(0.25 * f64::from(tick) - 2.1, if tick >= nudged { 1e-12 } else { 0.0 }, 0.0);
        let recorder = keeper.inputs_mut().unwrap();
        recorder.record(Input::Action(0, if tick == 0 { held(1.0) } else { held(1.0).settled() }));
        if tick == 9 {
            recorder.record(Input::Resumed);
            recorder.record(Input::Mouse(MOUSE));
        }
        recorder.end_tick(Some(position));
        keeper.step(GameTime::tick(60), position);
    }
    keeper.last_run().unwrap().ghost.clone().unwrap()
}

fn tape() -> Tape {
    run(u32::MAX).inputs().unwrap()
}

#[test]
fn a_finish_carries_every_tick_since_the_load_and_only_the_changes() {
    let ghost = Ghost::from_bytes(&run(u32::MAX).to_bytes()).unwrap();
    let tape = ghost.inputs().unwrap();
    assert_eq!((tape.ticks(), &tape.opening), (30, &opening()));
    let entries = [(0, Input::Action(0, held(1.0))), (9, Input::Resumed), (9, Input::Mouse(MOUSE))];
    assert_eq!(tape.entries, entries.map(|(tick, input)| Entry { tick, input }));
    assert_eq!(ghost.with_inputs(None).inputs(), Err(TapeError::Missing));
}

#[test]
fn the_smallest_difference_shows_at_its_tick() {
    assert_eq!(tape().first_difference(&tape()), None);
    for tick in [0, 17, 29] {
        assert_eq!(tape().first_difference(&run(tick).inputs().unwrap()), Some(tick));
    }
    let mut shorter = tape();
    shorter.checks.truncate(12);
    assert_eq!(tape().first_difference(&shorter), Some(12));
    assert_eq!(tape().first_difference(&Tape { digest: 0, ..tape() }), Some(29));
}

/// Runs that players have stored depend on these bytes, on the checks and on the seeds.
#[test]
fn the_first_format_stays_as_it_is() {
    let stored = Ghost::from_bytes(include_bytes!("../fixtures/actions-v1.ghost")).unwrap();
    assert_eq!(stored.inputs(), Ok(tape()));
    assert_eq!(opening().seeds.for_part(3, 1), 11_296_257_928_707_895_114);
}

#[test]
fn a_tape_that_makes_no_sense_is_refused() {
    let cause = |spoil: fn(&mut Tape)| {
        let mut tape = tape();
        spoil(&mut tape);
        Tape::from_bytes(&tape.to_bytes()).unwrap_err().to_string()
    };
    assert!(cause(|tape| tape.opening.tick_rate = 0).contains("tick rate"));
    assert!(cause(|tape| tape.opening.actions = vec![String::new(); 256]).contains("255 actions"));
    assert!(cause(|tape| tape.entries.reverse()).contains("out of order"));
    assert!(cause(|tape| tape.entries[2].tick = 30).contains("out of order"));
    assert!(
        cause(|tape| tape.entries[0].input = Input::Action(2, held(1.0))).contains("no device")
    );
    assert!(
        cause(|tape| tape.entries[0].input = Input::Action(0, held(1.5))).contains("no device")
    );
    let lost = |tape: &mut Tape| {
        tape.entries[2].input = Input::Mouse(MouseMotion { relative: [f32::NAN; 2], ..MOUSE })
    };
    assert!(cause(lost).contains("no device"));
    assert!(cause(|tape| tape.checks.resize(MAX_TICKS as usize + 1, 0)).contains("432,000"));

    let mut bytes = tape().to_bytes();
    assert!(Tape::from_bytes(&bytes[..bytes.len() - 1]).is_err());
    bytes[0] = 2;
    assert_eq!(Tape::from_bytes(&bytes), Err(TapeError::Newer(2)));
}

#[test]
fn a_small_file_cannot_inflate_into_huge_inputs() {
    let mut tape = tape();
    tape.entries = vec![tape.entries[0]; 400_000];
    let file = run(0).with_inputs(Some(&tape)).to_bytes();
    assert!(matches!(Ghost::from_bytes(&file), Err(GhostError::Padded(_))));
}

#[test]
fn a_level_that_has_gone_on_too_long_gives_no_tape() {
    let mut recorder = Recorder::new(opening());
    (0..MAX_TICKS).for_each(|_| recorder.end_tick(None));
    assert!(recorder.tape().is_some());
    recorder.end_tick(None);
    assert!(recorder.tape().is_none());
}
