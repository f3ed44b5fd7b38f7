use gatelap::ghost::GhostError;
use gatelap_sim::v2::MoverKind;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use share::code::{self, CodeError, MAX_TEXT, Shared};
use share::{Design, LayoutError};

use crate::{curve, finished, run_on};

/// The first format, as it was written. Every later version has to read it.
const FIRST_FORMAT: &str = include_str!("../first-format.brumacosta");

fn course_in(text: &str) -> Design {
    match code::read(text) {
        Ok(Shared::Course(design)) => design,
        other => panic!("{other:?}"),
    }
}

/// A code in the format of a course, with whatever is given in it.
fn forged(gates: &[([i16; 3], u8)], author: Option<(u32, Option<Vec<u8>>)>) -> String {
    let layout = (0u8, [-1270i16, 0, 360], gates);
    code::of_body(&postcard::to_allocvec(&(0u8, layout, 0u8, "", "", author)).unwrap())
}

#[test]
fn a_course_comes_back_whole_and_ten_gates_take_under_300_characters() {
    for &vehicle in MoverKind::ALL {
        let mut design = finished(vehicle, 10);
        design.hour = 3;
        design.set_name(&"ñ".repeat(99));
        design.set_maker(&"🐐".repeat(99));
        let (long, short) = (code::of_course(&design, true), code::of_course(&design, false));
        println!("{vehicle}: {} characters, and {} with the ghost", short.len(), long.len());
        assert_eq!(course_in(&long), design);
        assert!(short.len() < 300 && short.bytes().all(|it| it.is_ascii_alphanumeric()));
        assert_eq!(course_in(&short).text(), design.text());
        assert_eq!(course_in(&short).author().unwrap().ghost, None);
    }
}

#[test]
fn a_ghost_comes_back_without_its_inputs() {
    let run = run_on(&curve(MoverKind::Runner, 3).design, 1.0);
    assert!(run.attachment().is_some());
    assert_eq!(code::read(&code::of_ghost(&run)), Ok(Shared::Ghost(run.with_attachment(None))));
}

#[test]
fn a_code_of_the_first_format_keeps_its_course_and_its_run() {
    let design = course_in(FIRST_FORMAT);
    assert_eq!((design.name(), design.maker(), design.hour), ("Meadow bend", "Maker", 3));
    assert_eq!(design.layout().id(), "built-0f9a5ffe8472100e");
    assert!(design.author().unwrap().ghost.is_some());
}

#[test]
fn a_code_is_found_as_people_really_send_it() {
    let code = FIRST_FORMAT.trim();
    let lines: Vec<&str> = code.as_bytes().chunks(72).flat_map(std::str::from_utf8).collect();
    for text in [
        format!("https://example.org/BRUMACOSTA/?a=1#{code}"),
        format!("Try my BRUMACOSTA course: `{code}` and tell me your time!"),
        format!("\u{feff}“{code}”\r\n"),
        lines.join("\r\n> "),
        lines.join("\u{ad}\u{200b} "),
        format!("{code}\n{code}"),
    ] {
        assert_eq!(course_in(&text), course_in(code), "{text}");
    }
}

#[test]
fn each_kind_of_bad_code_is_refused_by_name() {
    let design = finished(MoverKind::Runner, 2);
    let good = code::of_course(&design, false);
    let ghost = design.author().unwrap().ghost.as_ref().unwrap();
    let (time, run) = (ghost.time().millis() as u32, ghost.to_bytes());
    let gates = [([-1400, 0, 360], 8), ([-1600, 0, 360], 8)];
    let many: Vec<_> = (0..61).map(|gate| ([gate * 40, 0, 0], 8)).collect();
    let refusals = [
        (String::new(), CodeError::NoCode),
        (good.to_lowercase(), CodeError::NoCode),
        (good.replace("BRUMA1", "BRUMA2"), CodeError::Newer),
        (good[..good.len() - 1].to_owned(), CodeError::CutShort),
        (good.clone() + &" ".repeat(MAX_TEXT), CodeError::TooLong),
        (code::of_body(&[9]), CodeError::Damaged),
        (code::of_body(&[1, 0xff, 0xff, 0xff, 0xff, 0x0f]), CodeError::Damaged),
        (code::of_body(&[1, 1, 0]), GhostError::NotAGhost.into()),
        (forged(&many, None), LayoutError::TooManyGates.into()),
        (forged(&[([i16::MIN, 0, 0], 8)], None), LayoutError::TooFar.into()),
        (forged(&[([0, 0, 0], 0)], None), LayoutError::Width.into()),
        (forged(&[gates[0], gates[0]], None), LayoutError::TooClose.into()),
        (forged(&gates, Some((0, None))), CodeError::FalseRun),
        (forged(&gates[..1], Some((time, None))), CodeError::FalseRun),
        (forged(&gates, Some((time, Some(run)))), CodeError::FalseRun),
    ];
    for (text, refusal) in refusals {
        assert_eq!(code::read(&text), Err(refusal), "{:.80}", text);
    }
    assert!(code::read(&forged(&gates, Some((time, None)))).is_ok());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_code_with_one_wrong_letter_is_refused(at in 0..FIRST_FORMAT.trim().len(), letter in "[0-9A-Za-z]") {
        let mut text = FIRST_FORMAT.to_owned();
        text.replace_range(at..=at, &letter);
        prop_assert_eq!(code::read(&text).is_ok(), text == FIRST_FORMAT);
    }
}
