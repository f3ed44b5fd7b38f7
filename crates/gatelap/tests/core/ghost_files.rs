//! Ghost files, which come from strangers.

use gatelap::ghost::{Ghost, GhostError, Labels, MAX_BYTES, MAX_INFLATED_BYTES, Objection};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};

use crate::track::*;

const HEADER: usize = 18;

pub fn file_of(plain: &[u8]) -> Vec<u8> {
    let body = compress_to_vec(plain, 1);
    let sizes = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    [b"GATELAPG\x01\x00", &sizes.concat()[..], &body].concat()
}

pub fn contents(ghost: &Ghost) -> Vec<u8> {
    decompress_to_vec(&ghost.to_bytes()[HEADER..]).unwrap()
}

fn edited(ghost: &Ghost, old: &[u8], new: &[u8]) -> Result<Ghost, GhostError> {
    let mut plain = contents(ghost);
    let place = plain.windows(old.len()).position(|bytes| bytes == old).unwrap();
    plain.splice(place..place + old.len(), new.iter().copied());
    Ghost::from_bytes(&file_of(&plain))
}

fn encoded(value: impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(&value).unwrap()
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let ghost = Ghost::from_bytes(include_bytes!("../fixtures/run-v1.ghost")).unwrap();
    assert_eq!((ghost.name(), ghost.category()), ("Lía", "kart"));
    assert_eq!(
        ghost.judge(sprint(7.0).attempt.course()).unwrap().splits,
        times(&[0, 7143, 14_286])
    );
    assert!(ghost.pose_at(10.0).position.distance(x(70.0)) < 0.02);
    assert_eq!(ghost.attachment().unwrap().bytes, [1, 2, 3]);
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let bytes = sprint(10.0).ghost().to_bytes();
    for length in 0..bytes.len() {
        let error = if length < 8 { GhostError::NotAGhost } else { GhostError::Truncated };
        assert_eq!(Ghost::from_bytes(&bytes[..length]), Err(error));
    }
}

#[test]
fn a_newer_damaged_huge_or_self_inflating_file_is_refused() {
    let bytes = sprint(10.0).ghost().to_bytes();
    let with = |place: usize, byte: u8| {
        let mut bytes = bytes.clone();
        bytes[place] = byte;
        Ghost::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(with(8, 2), GhostError::Newer(2));
    assert_eq!(with(HEADER + 9, !bytes[HEADER + 9]), GhostError::Damaged("its checksum is wrong"));
    let mut padded = bytes.clone();
    padded.resize(MAX_BYTES, 0);
    assert!(Ghost::from_bytes(&padded).is_ok());
    padded.push(0);
    assert_eq!(
        Ghost::from_bytes(&padded).unwrap_err().to_string(),
        "a ghost file may hold at most 8 MiB"
    );
    let bomb = Ghost::from_bytes(&file_of(&vec![0; MAX_INFLATED_BYTES + 1]));
    assert_eq!(bomb.unwrap_err().to_string(), "the ghost inflates past the limit of 16 MiB");
}

#[test]
fn no_change_of_one_byte_can_make_playing_or_judging_panic() {
    let run = sprint(10.0);
    let (plain, mut opened) = (contents(&run.ghost()), 0);
    for place in 0..plain.len() {
        for byte in [0, 1, 0x7f, 0x80, 0xff] {
            let mut bytes = plain.clone();
            bytes[place] = byte;
            let Ok(ghost) = Ghost::from_bytes(&file_of(&bytes)) else { continue };
            assert!(ghost.pose_at(5.0).position.is_finite());
            let judged = ghost.judge(run.attempt.course());
            assert!(judged.is_err() || judged.unwrap().time == ghost.time());
            opened += 1;
        }
    }
    assert!(opened > 100);
}

#[test]
fn an_edited_time_or_step_does_not_stand() {
    let run = sprint(10.0);
    let (ghost, course) = (run.ghost(), run.attempt.course());
    let faster = edited(&ghost, &encoded(ms(10_000)), &encoded(ms(9000))).unwrap().judge(course);
    let objection = Objection::OtherTime { gate: 2, claimed: ms(9000), judged: ms(10_000) };
    assert_eq!((faster, objection.name()), (Err(objection), "time_differs"));
    let end = run.attempt.position().x;
    let moved = edited(&ghost, &encoded(end), &encoded(end + 0.04)).unwrap().judge(course);
    assert_eq!(
        moved.map_err(|it| (it, it.name())),
        Err((Objection::Detached(ghost.steps()), "poses_differ"))
    );
}

#[test]
fn contents_that_make_no_sense_are_named() {
    let mut run = Run::new(rings(&[0.0, 20.0]), x(0.0));
    let ghost = run.step(1.0, x(7.0)).step(1.0, x(14.0)).step(1.0, x(21.0)).ghost();
    let second = GameTime::tick(1);
    let timeline = |origin: i64, runs: &[(u32, GameTime)]| encoded((ms(origin).exact(), runs));
    let cases = [
        (timeline(0, &[(3, ms(-1).exact())]), "its clock runs backwards"),
        (timeline(0, &[(3, second), (0, second)]), "its clock runs backwards"),
        (timeline(0, &[(2_000_001, GameTime::ZERO)]), "it is longer than a ghost may be"),
        (timeline(0, &[(1_000_001, second)]), "it is longer than a ghost may be"),
        (timeline(0, &[]), "it does not hold the start of a run"),
        (timeline(1, &[(3, second)]), "it does not hold the start of a run"),
        (timeline(0, &[(2, second)]), "its steps are out of order"),
        (timeline(-500, &[(3, second)]), "its splits do not fit its length"),
        (timeline(0, &[(4, second)]), "its poses do not fit its length"),
    ];
    for (bytes, cause) in cases {
        assert_eq!(
            edited(&ghost, &timeline(0, &[(3, second)]), &bytes),
            Err(GhostError::Damaged(cause))
        );
    }
    for splits in [&[][..], &[9, 8], &[-1, 8]] {
        let result = edited(&ghost, &encoded(ghost.splits()), &encoded(times(splits)));
        assert_eq!(result, Err(GhostError::Damaged("its splits do not fit its length")));
    }
}

#[test]
fn a_name_is_one_short_line_of_plain_text() {
    let (run, loud) = (sprint(10.0), format!("\u{1b}[31m../\n\u{202e}{}", "x".repeat(99)));
    let expected = format!("[31m../{}", "x".repeat(33));
    let recorded = run.recorder.ghost(&run.attempt, Labels::new(&loud, "")).unwrap();
    assert_eq!(recorded.name(), expected);
    assert_eq!(edited(&run.ghost(), &encoded("Lía"), &encoded(&loud)).unwrap().name(), expected);
    assert_eq!(edited(&run.ghost(), b"kart", b"k\x07r\n").unwrap().category(), "kr");
}

#[test]
fn a_step_listed_twice_or_a_track_too_many_is_refused() {
    let mut run = Run::new(rings(&[0.0, 90.0]), x(0.0));
    let ghost =
        run.step(1.0, x(7.0)).step(1.0, x(40.0)).step(1.0, x(85.0)).step(1.0, x(95.0)).ghost();
    let twice = edited(&ghost, &[2, 2, 3], &[2, 2, 2]);
    assert_eq!(twice, Err(GhostError::Damaged("its steps are out of order")));
    let with_channels = |count: u8| {
        let (heights, level_track) = ([0; 16], [0, 1, 4, 1, 0].repeat(count.into()));
        edited(
            &ghost,
            &[&heights[..], &[7]].concat(),
            &[&heights[..], &[7 + count], &level_track].concat(),
        )
    };
    assert_eq!(with_channels(16).unwrap().channels_at(0.0).count(), 16);
    assert_eq!(with_channels(17), Err(GhostError::Damaged("it has the wrong number of tracks")));
}

#[test]
fn an_edited_step_in_the_middle_does_not_stand() {
    let mut run = Run::new(rings(&[0.0, 10.0, 20.0]), x(0.0));
    run.step(1.0, x(3.0)).step(1.0, x(7.25)).step(1.0, x(14.0)).step(1.0, x(21.0));
    let moved = edited(&run.ghost(), &encoded(7.25), &encoded(7.5)).unwrap();
    assert_eq!(moved.judge(run.attempt.course()), Err(Objection::Detached(3)));
}
