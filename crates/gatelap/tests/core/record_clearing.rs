//! Clearing a board, a course or everything.

use gatelap::records::{Board, Records};

use crate::record_runs::*;
use crate::track::*;

fn course() -> Course {
    sprint(10.0).attempt.course().clone()
}

/// Gold on two boards of one course, and a reward on that course and on another.
fn achievements() -> Records {
    let mut records = records_after(&[&sprint(20.0)]);
    records.enter(&sprint(20.0).attempt, "kart", None, 0);
    records.enter_lap(&course(), "", ms(2000), None);
    records.grant("test", "hat");
    records.grant("other", "hat");
    records
}

const CLEARINGS: [fn(&mut Records, u64); 3] = [
    |records, at| records.clear_board(&course(), "", at),
    |records, at| records.clear_course("test", at),
    |records, at| records.clear_all(at),
];

#[test]
fn each_clearing_reaches_only_as_far_as_it_says() {
    let [board, whole_course, all] = CLEARINGS.map(|clear| {
        let mut records = achievements();
        clear(&mut records, 5);
        assert_eq!(records.board(&course(), ""), Board::default());
        records
    });
    assert!(board.board(&course(), "kart").best.is_some());
    assert_eq!(board.medal("test"), Some(Medal::Gold));
    assert_eq!(board.rewards("test").count(), 1);

    assert_eq!(whole_course.board(&course(), "kart"), Board::default());
    assert_eq!(whole_course.medal("test"), None);
    assert_eq!(whole_course.course_ids().collect::<Vec<_>>(), ["other"]);
    assert_eq!(all.course_ids().count(), 0);
}

#[test]
fn a_slower_time_after_a_clearing_is_the_record_whichever_way_the_copies_merge() {
    for clear in CLEARINGS {
        let mut stale = achievements();
        let mut records = stale.clone();
        clear(&mut records, 5);
        let entry = records.enter(&sprint(10.0).attempt, "", None, 0);
        assert!(entry.is_record && entry.previous_best.is_none());

        records.merge(&stale);
        stale.merge(&records);
        assert_eq!(stale, records);
        let board = records.board(&course(), "");
        assert_eq!(board.best_time(), Some(ms(10_000)));
        assert_eq!(board.sum_of_best(), Some(ms(10_000)));
        assert_eq!(board.best_ghost(), None);
        assert_eq!(board.best_lap_time(), None);
    }
}

#[test]
fn clearing_again_works_whatever_the_clock_says() {
    for first in CLEARINGS {
        for second in CLEARINGS {
            for (earlier, later) in [(0, 0), (9, 3), (u64::MAX, u64::MAX)] {
                let mut records = Records::default();
                first(&mut records, earlier);
                records.enter(&sprint(10.0).attempt, "", None, 0);
                let between = edited(&records, |_| ());
                second(&mut records, later);
                records.merge(&between);
                assert_eq!(records.board(&course(), "").best, None);
            }
        }
    }
}

#[test]
fn of_two_clearings_in_separate_copies_the_later_one_decides() {
    for earlier in CLEARINGS {
        for later in CLEARINGS {
            let mut one = achievements();
            let mut other = achievements();
            earlier(&mut one, 100);
            one.enter(&sprint(10.0).attempt, "", None, 150);
            later(&mut other, 200);
            other.enter(&sprint(5.0).attempt, "", None, 250);
            one.merge(&other);
            assert_eq!(one.board(&course(), "").best_time(), Some(ms(20_000)));
        }
    }
}

#[test]
fn receipts_bring_back_what_was_entered_without_knowing_of_a_clearing() {
    let mut records = achievements();
    assert!(records.take_receipts().is_empty());
    let slow = sprint(10.0);
    records.enter(&slow.attempt, "", Some(&slow.ghost()), 7);
    records.enter_lap(&course(), "", ms(3000), None);
    records.grant("test", "hat");
    let receipts = records.take_receipts();
    let before = records.clone();
    for receipt in &receipts {
        assert_eq!(records.clearing_since(receipt), None);
        records.enter_again(receipt);
    }
    assert_eq!(records, before);

    let mut other = Records::default();
    other.clear_all(5);
    records.merge(&other);
    for receipt in &receipts {
        assert_eq!(records.clearing_since(receipt), Some(5));
        records.enter_again(receipt);
    }
    let board = records.board(&course(), "");
    assert_eq!(board.best_ghost(), Some(slow.ghost()));
    assert_eq!(board.best_lap_time(), Some(ms(3000)));
    assert_eq!(records.medal("test"), Some(Medal::Silver));
    assert_eq!(records.rewards("test").collect::<Vec<_>>(), ["hat"]);
}
