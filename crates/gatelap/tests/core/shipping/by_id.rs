//! Records that are read without their course.

use super::*;
use crate::record_runs::{beacons, records_after, visit};

/// The sprint with its finish moved to 200 m.
fn longer(speed: f64) -> Run {
    let mut run = Run::new(rings(&[0.0, 50.0, 200.0]).medals(medals(8000, 30_000)), x(-1.03));
    run.drive(x(205.0), speed);
    run
}

fn best_time(records: &Records, category: &str) -> Option<RaceTime> {
    summary_of(records, "test", category).best_time()
}

#[test]
fn a_faster_time_on_an_older_layout_is_not_the_record() {
    // With no calendar, with a right one, and with one that has been set back.
    for [first, second] in [[0, 0], [1000, 2000], [2000, 1000]] {
        let mut records = Records::default();
        for _ in 0..3 {
            enter(&mut records, 5.0, first);
        }
        let run = longer(10.0);
        records.enter(&run.attempt, "", Some(&run.ghost()), second);

        let summary = summary_of(&reloaded(&records), "test", "");
        assert_eq!(summary.best_time(), Some(ms(20_000)));
        assert_eq!(summary.best_ghost(), Some(run.ghost()));
        assert_eq!(summary.medal, Some(Medal::Silver));
        assert_eq!(records.medal("test"), Some(Medal::Gold));

        enter(&mut records, 10.0, first);
        assert_eq!(best_time(&records, ""), Some(ms(5000)));
    }
}

#[test]
fn an_attempt_that_is_given_up_shows_that_the_layout_has_changed() {
    let mut records = Records::default();
    enter(&mut records, 5.0, 0);
    let mut run = Run::new(rings(&[0.0, 200.0]), x(-1.0));
    run.drive(x(5.0), 10.0).attempt.end(EndReason::Cancelled);
    records.enter(&run.attempt, "", None, 0);
    assert_eq!(best_time(&records, ""), None);
}

#[test]
fn clearing_a_record_does_not_bring_back_an_older_layout() {
    let mut records = Records::default();
    enter(&mut records, 5.0, 1000);
    records.enter(&longer(10.0).attempt, "", None, 2000);
    records.clear_board_by_id(&records.last_played("test", "").unwrap(), 0);
    assert_eq!(best_time(&reloaded(&records), ""), None);
    assert_eq!(records.summary(&sprint_board()).best_time(), Some(ms(5000)));
}

#[test]
fn each_category_has_its_own_time_and_medal_on_the_latest_layout() {
    let mut records = Records::default();
    records.enter(&run_of(5.0).attempt, "kart", None, 1);
    records.enter(&run_of(10.0).attempt, "bike", None, 2);
    assert_eq!(records.categories("test"), ["bike", "kart"]);
    assert_eq!(best_time(&records, "bike"), Some(ms(10_000)));
    assert_eq!(summary_of(&records, "test", "bike").medal, Some(Medal::Silver));
    assert_eq!(best_time(&records, "boat"), None);

    records.enter(&longer(10.0).attempt, "kart", None, 3);
    assert_eq!(records.categories("test"), ["kart"]);
    assert_eq!(best_time(&records, "bike"), None);
    assert_eq!(records.last_played("other", ""), None);
}

#[test]
fn a_board_without_its_sum_compares_a_run_in_the_same_way() {
    let first = visit(&beacons(4), &[(1, 2.0), (2, 2.0), (3, 2.0)]);
    let second = visit(&beacons(4), &[(1, 1.0), (2, 3.0), (3, 3.0)]);
    let records = records_after(&[&first]);
    let quick = records.board_without_sum(first.attempt.course(), "");
    let whole = records.board(first.attempt.course(), "");
    assert_eq!((quick.sum_of_best(), whole.sum_of_best()), (None, Some(ms(6000))));
    assert_eq!(quick.best, whole.best);
    let table = quick.split_table(&second.attempt, &[], &[]);
    assert_eq!(table, whole.split_table(&second.attempt, &[], &[]));
    assert!(table[1].is_best_segment);
}

#[test]
fn a_released_save_answers_by_id_and_has_its_best_run_in_the_top_ten() {
    let records = Records::from_json(RELEASED_SAVE.as_bytes()).unwrap().records;
    let summary = summary_of(&records, "footrace", "");
    assert_eq!(summary.best_time(), Some(ms(37_505)));
    assert_eq!(summary.best_ghost().unwrap().time(), ms(37_505));
    assert!(summary.medal.is_some());
    assert_eq!(summary.medal, records.medal("footrace"));
    let listed: Vec<_> = summary.top_ten.iter().map(|run| (run.id.time, run.id.at)).collect();
    assert_eq!(listed, [(ms(37_505), 1_798_204_301_989)]);
}
