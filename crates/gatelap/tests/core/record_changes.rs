//! The changes that records track, from which a save is written.

use gatelap::records::Records;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::track::*;

fn through_json(records: &Records) -> Records {
    let line = records.to_json_line();
    assert_eq!(line.find('\n'), Some(line.len() - 1));
    Records::from_json(line.as_bytes()).unwrap().records
}

#[test]
fn the_changes_hold_only_what_was_gained() {
    let fast = sprint(20.0);
    let mut records = Records::default();
    records.enter(&fast.attempt, "", Some(&fast.ghost()), 1);
    records.grant("test", "hat");
    assert_eq!(records.take_changes(), None);

    records.grant("test", "hat");
    records.merge(&records.clone());
    assert!(records.take_changes().unwrap().is_empty());

    let slow = sprint(10.0);
    records.enter(&slow.attempt, "", Some(&slow.ghost()), 2);
    let changes = records.take_changes().unwrap();
    let board = changes.board(slow.attempt.course(), "");
    assert_eq!(board.best, None);
    assert_eq!(board.best_segments, []);
    assert_eq!(board.recent.len(), 1);
    assert_eq!(changes.medal("test"), None);
    assert_eq!(records.clone().take_changes(), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_changes_merged_in_any_order_give_the_records(
        moves in prop::collection::vec((0..4, 5..25, 0..2), 1..40),
    ) {
        check_replay(&moves);
    }
}

/// Each move is a kind of change, a speed and a name.
fn check_replay(moves: &[(i32, i32, i32)]) {
    let mut records = Records::default();
    records.take_changes();
    let mut journal = Vec::new();
    for &(kind, speed, name) in moves {
        let run = sprint(f64::from(speed));
        let name = format!("line\n{name}");
        match kind {
            0 => _ = records.grant(&name, &speed.to_string()),
            1 => _ = records.enter(&run.attempt, &name, Some(&run.ghost()), 0),
            2 => {
                let mut other = Records::default();
                other.enter(&run.attempt, &name, None, speed as u64);
                records.merge(&other);
            }
            _ => journal.push(through_json(&records.take_changes().unwrap())),
        }
    }
    journal.push(through_json(&records.take_changes().unwrap()));

    let mut replayed = Records::default();
    for changes in journal.iter().rev() {
        replayed.merge(changes);
    }
    assert_eq!(replayed, records);
}
