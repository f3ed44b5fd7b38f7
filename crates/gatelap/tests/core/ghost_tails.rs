//! The tail of a ghost file, which holds respawns, missed gates, moving gates and laps.

use gatelap::ghost::{Ghost, GhostError, Labels};
use gatelap::{Displacement, Motion, Respawn};

use crate::ghost_files::{contents, file_of};
use crate::track::*;

fn course() -> CourseBuilder {
    let far_side = |along| GatePlan::ring(at(along, 0.0, 40.0), 5.0).facing(DVec3::NEG_X);
    let gates = [
        ring(0.0),
        ring(30.0).moving(Motion::Free),
        far_side(30.0),
        far_side(10.0),
        far_side(-10.0),
    ];
    Course::builder("tail").gates(gates).rules(rules(|it| {
        it.laps = 3;
        it.miss_penalty = Some(ms(5000));
        it.respawn = Respawn::Standing;
        it.respawn_penalty = Some(ms(2000));
    }))
}

/// The second lap has a moved gate, a respawn and two gates missed in a row.
fn second_lap() -> Ghost {
    let home_straight = [at(-20.0, 0.0, 40.0), x(-20.0), x(1.0)];
    let mut run = Run::new(course(), x(-1.03));
    run.tour(&[x(40.0), at(40.0, 0.0, 40.0)]).tour(&home_straight);
    run.attempt.move_gate(1, 0, Displacement { shift: x(-6.0), turn: DQuat::IDENTITY });
    run.tour(&[x(28.0)]).attempt.respawn();
    run.step(0.5, x(24.0)).tour(&[
        x(40.0),
        at(40.0, 0.0, 52.0),
        at(5.0, 0.0, 52.0),
        at(-4.0, 0.0, 40.0),
    ]);
    run.tour(&home_straight[..2]).drive(x(-0.5), 10.0).step(0.1, x(0.5));
    run.recorder.lap_ghost(&run.attempt, 1, Labels::default()).unwrap()
}

#[test]
fn a_file_with_every_part_of_the_tail_opens_whole() {
    let ghost = Ghost::from_bytes(include_bytes!("../fixtures/lap-v1-tail.ghost")).unwrap();
    let lap = ghost.judge_lap(&course().build().unwrap()).unwrap();
    assert_eq!((ghost.lap(), ghost.respawns(), lap.penalty), (Some(1), 1, ms(12_000)));
    assert_eq!(lap.splits[..2], times(&[0, 2400]));
    assert_eq!(lap.splits, second_lap().splits());
}

#[test]
fn a_plain_run_has_no_tail_and_an_unknown_one_is_refused() {
    let mut plain = contents(&sprint(10.0).ghost());
    plain.push(9);
    let unknown = GhostError::Damaged("it ends in data of an unknown kind");
    assert_eq!(Ghost::from_bytes(&file_of(&plain)), Err(unknown));
}

#[test]
fn no_change_of_one_byte_in_the_tail_panics_or_gives_a_better_time() {
    let course = course().build().unwrap();
    let ghost = second_lap();
    let plain = contents(&ghost);
    let mut refused = 0;
    for place in plain.len().saturating_sub(700)..plain.len() {
        for byte in [0, 1, 0x7f, 0xff, plain[place] ^ 2] {
            let mut edited = plain.clone();
            edited[place] = byte;
            match Ghost::from_bytes(&file_of(&edited)).map(|it| it.judge_lap(&course)) {
                Ok(Ok(finish)) => assert_eq!(finish.time, ghost.time()),
                _ => refused += 1,
            }
        }
    }
    assert!(refused > 100, "{refused}");
}
