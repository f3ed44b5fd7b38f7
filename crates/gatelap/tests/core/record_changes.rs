//! The changes that records track, from which a save is written.

use gatelap::records::{BoardId, Records};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::record_runs::*;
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

    #[test]
    fn merging_is_commutative_associative_and_idempotent(moves in moves()) {
        let [a, b, c] = copies_after(&moves);
        prop_assert_eq!(merged(&a, &b), merged(&b, &a));
        prop_assert_eq!(merged(&merged(&a, &b), &c), merged(&a, &merged(&b, &c)));
        prop_assert_eq!(merged(&merged(&a, &b), &c), merged(&merged(&c, &a), &b));
        prop_assert_eq!(&merged(&a, &a), &a);
    }

    #[test]
    fn the_changes_are_exactly_what_each_move_gained(moves in moves()) {
        let mut copies: [Records; 3] = Default::default();
        let mut journal = Vec::new();
        for step in &moves {
            let before = copies[0].clone();
            copies[0].take_changes();
            step.apply(&mut copies);
            let changes = copies[0].take_changes().unwrap();
            prop_assert_eq!(changes.is_empty(), copies[0] == before);
            prop_assert_eq!(&merged(&before, &changes), &copies[0]);
            prop_assert_eq!(&through_json(&changes), &changes);
            journal.push(changes);
        }
        let mut replayed = Records::default();
        for changes in journal.iter().rev() {
            replayed.merge(changes);
        }
        prop_assert_eq!(&replayed, &copies[0]);
        prop_assert_eq!(&through_json(&replayed), &replayed);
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

fn merged(one: &Records, other: &Records) -> Records {
    let mut both = one.clone();
    both.merge(other);
    both
}

/// Something that happens to one of three copies of the records.
#[derive(Clone, Debug)]
struct Move {
    copy: usize,
    kind: u8,
    /// Decides the run, the name and the date.
    number: usize,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = (0..3_usize, 0..30_u8, 0..600_usize);
    prop::collection::vec(one.prop_map(|(copy, kind, number)| Move { copy, kind, number }), 1..120)
}

fn copies_after(moves: &[Move]) -> [Records; 3] {
    let mut copies: [Records; 3] = Default::default();
    for step in moves {
        step.apply(&mut copies);
    }
    copies
}

impl Move {
    fn apply(&self, copies: &mut [Records; 3]) {
        let other = copies[self.number % 3].clone();
        let records = &mut copies[self.copy];
        let name = ["kart", "bike"][self.number % 2];
        let date = (self.number % 5) as u64;
        let run = sprint(10.0 + (self.number % 7) as f64);
        let course = run.attempt.course();
        match self.kind {
            0 => records.clear_all(date),
            1 => records.clear_course(["test", "free"][self.number % 2], date),
            2 | 3 => records.clear_board(course, name, date),
            4..=6 => records.merge(&other),
            7 => _ = records.grant("test", name),
            8 | 9 => _ = records.enter(&run.attempt, name, None, date),
            10..=12 => _ = records.enter(&run.attempt, name, Some(&run.ghost()), date),
            13 => _ = records.enter_lap(course, name, run.attempt.clock(), None),
            14 => _ = records.enter_lap(course, name, run.attempt.clock(), Some(&run.ghost())),
            15 => records.merge(&with_damaged_ghost(&run, name)),
            16..=19 => self.change_top_ten(records, &BoardId::of(course, name), date),
            20 => records.set_player_name(name),
            21 => {
                _ = records.enter(
                    &sprint(5.0 + self.number as f64 / 30.0).attempt,
                    name,
                    None,
                    date,
                )
            }
            _ => self.enter_first_legs(records),
        }
    }

    fn change_top_ten(&self, records: &mut Records, board: &BoardId, date: u64) {
        let runs = records.summary(board).top_ten;
        let Some(run) = runs.get(self.number / 2 % 3) else { return };
        if self.kind < 18 {
            records.name_run(board, run.id, &self.number.to_string());
        } else {
            records.remove_run(board, run.id, date);
        }
    }

    /// Enough different first legs that some have to be dropped.
    fn enter_first_legs(&self, records: &mut Records) {
        let mut rules = free_rules();
        rules.keep_abandoned_segments = true;
        let course = beacons(40).rules(rules);
        for extra in 0..6 {
            let gate = 1 + (self.number + 7 * extra) % 38;
            let seconds = 1.0 + ((self.number / 38 + extra) % 4) as f64;
            let mut run = visit(&course, &[(gate, seconds)]);
            run.attempt.end(EndReason::Cancelled);
            records.enter(&run.attempt, "", None, 0);
        }
    }
}
