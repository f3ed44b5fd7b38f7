//! The ghost to race when the best time has none, and the best lap.

use gatelap::records::Records;
use gatelap::timekeeper::Timekeeper;
use serde_json::{Value, json};

use crate::record_runs::*;
use crate::track::*;

fn enter(records: &mut Records, speed: f64) {
    let run = sprint(speed);
    records.enter(&run.attempt, "", Some(&run.ghost()), 0);
}

fn ghost_millis(records: &Records) -> Option<i64> {
    let ghost = records.board(sprint(10.0).attempt.course(), "").best_ghost()?;
    Some(ghost.time().millis())
}

#[test]
fn a_best_time_with_no_usable_ghost_lets_slower_runs_leave_one() {
    let edits: [fn(&mut Value); 5] = [
        |board| board["ghost"] = json!(null),
        |board| board["ghost"] = json!("AAAA"),
        |board| board["ghost"] = json!("not base64"),
        |board| board["time"] = json!(1.0),
        |board| board["splits"] = json!([5.0]),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let stale = edited(&records_after(&[&sprint(20.0)]), edit);
        let mut records = stale.clone();
        assert_eq!(ghost_millis(&records), None, "edit {number}");
        for (speed, expected) in [(5.0, 20_000), (4.0, 20_000), (10.0, 10_000)] {
            enter(&mut records, speed);
            records.merge(&stale);
            records = edited(&records, |_| ());
            assert_eq!(ghost_millis(&records), Some(expected), "edit {number}");
        }
        assert!(records.board(sprint(10.0).attempt.course(), "").best_time() <= Some(ms(5000)));
    }
}

#[test]
fn a_damaged_stand_in_is_replaced_too_and_a_new_record_ends_the_need_for_one() {
    let mut records = with_damaged_ghost(&sprint(20.0), "");
    enter(&mut records, 10.0);
    records = edited(&records, |board| board["stand_in"]["ghost"] = json!("BBBB"));
    enter(&mut records, 5.0);
    assert_eq!(ghost_millis(&records), Some(20_000));

    enter(&mut records, 25.0);
    assert_eq!(ghost_millis(&records), Some(4000));
    assert!(!records.to_json().contains("stand_in"));
}

#[test]
fn a_record_that_was_not_recorded_leaves_the_earlier_ghost_to_race() {
    let mut recorded = records_after(&[&sprint(10.0), &sprint(5.0)]);
    assert!(!recorded.to_json().contains("stand_in"));
    let mut unrecorded = Records::default();
    unrecorded.enter(&sprint(20.0).attempt, "", None, 0);
    unrecorded.merge(&recorded);
    recorded.enter(&sprint(20.0).attempt, "", None, 0);
    assert_eq!(ghost_millis(&recorded), Some(10_000));
    assert_eq!(ghost_millis(&unrecorded), Some(10_000));
}

#[test]
fn a_time_held_at_a_lowered_limit_gives_way_to_the_ghost_of_a_run_at_that_limit() {
    let limited = rings(&[0.0, 50.0, 100.0]).rules(rules(|it| it.time_limit = Some(ms(10_000))));
    let run = sprint_on(limited, 10.0);
    let mut records = records_after(&[&sprint(5.0)]);
    records.enter(&sprint(8.0).attempt, "", None, 0);
    assert_eq!(records.board(run.attempt.course(), "").best_ghost(), None);

    assert!(!records.enter(&run.attempt, "", Some(&run.ghost()), 0).is_record);
    assert_eq!(records.board(run.attempt.course(), "").best_ghost(), Some(run.ghost()));
}

#[test]
fn a_timekeeper_races_the_stand_in_and_compares_with_the_best_time() {
    let best = sprint(20.0);
    let mut keeper = Timekeeper::new(with_damaged_ghost(&best, ""));
    keeper.set_course(Some(best.attempt.course().clone().into()));
    for finish_at in [60, 101] {
        keeper.arm(x(-0.5));
        assert_eq!(keeper.ghosts().count(), 0);
        for metre in 0..finish_at {
            keeper.step(GameTime::tick(10), x(f64::from(metre) + 0.5));
        }
    }
    keeper.arm(x(-0.5));
    for metre in 0..60 {
        keeper.step(GameTime::tick(10), x(f64::from(metre) + 0.5));
    }
    assert_eq!(keeper.ghosts().map(|ghost| ghost.time()).collect::<Vec<_>>(), [ms(10_000)]);
    assert_eq!(keeper.split_table()[1].gap, Some(ms(2500)));
}

#[test]
fn the_best_lap_is_kept_with_the_fastest_ghost_of_a_lap() {
    let course = square(3).build().unwrap();
    let mut records = Records::default();
    let mut enter_lap = |millis: i64, has_ghost: bool| {
        let ghost = has_ghost.then(|| sprint(100_000.0 / millis as f64).ghost());
        let is_best = records.enter_lap(&course, "", ms(millis), ghost.as_ref());
        let board = records.board(&course, "");
        let ghost = board.best_lap_ghost().unwrap();
        (is_best, board.best_lap_time().unwrap().millis(), ghost.time().millis())
    };
    assert_eq!(enter_lap(10_000, true), (true, 10_000, 10_000));
    assert_eq!(enter_lap(10_000, true), (false, 10_000, 10_000));
    assert_eq!(enter_lap(5000, false), (true, 5000, 10_000));
    assert_eq!(enter_lap(8000, true), (false, 5000, 8000));
    assert_eq!(enter_lap(4000, true), (true, 4000, 4000));
    assert!(!records.enter_lap(&course, "", ms(0), None));
    assert_eq!(records.board(&course, "").best, None);
    assert_eq!(records.board(&course, "kart").best_lap_time(), None);
}

#[test]
fn the_laps_of_a_best_run_count_even_if_they_were_never_entered() {
    let mut run = Run::new(square(2), x(-1.0));
    run.tour(&CORNERS);
    for corner in CORNERS {
        run.drive(corner, 20.0);
    }
    let fastest = run.attempt.finish().unwrap().laps[1];
    let mut records = records_after(&[&run]);
    assert!(!records.enter_lap(run.attempt.course(), "", fastest + ms(1), None));
    assert_eq!(records.board(run.attempt.course(), "").best_lap_time(), Some(fastest));
}
