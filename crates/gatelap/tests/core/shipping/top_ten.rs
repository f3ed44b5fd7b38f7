//! Entering, naming and removing the runs of a top ten.

use gatelap::records::{MAX_PLAYER_NAME, RunId};

use super::*;
use crate::record_runs::edited;

fn listed(records: &Records) -> Vec<i64> {
    let runs = records.summary(&sprint_board()).top_ten;
    runs.iter().map(|run| run.id.time.millis() / 1000).collect()
}

fn names(records: &Records) -> Vec<String> {
    records.summary(&sprint_board()).top_ten.into_iter().map(|run| run.name).collect()
}

fn id_at(records: &Records, place: usize) -> RunId {
    records.summary(&sprint_board()).top_ten[place].id
}

fn records_with(seconds: impl IntoIterator<Item = i32>) -> Records {
    let mut records = Records::default();
    for time in seconds {
        enter(&mut records, f64::from(time), 0);
    }
    records
}

#[test]
fn the_ten_fastest_runs_are_listed_and_a_tie_goes_to_the_earlier() {
    let mut records = records_with([9, 14, 5, 12, 7, 13, 6, 11, 8, 10]);
    assert_eq!(enter(&mut records, 14.0, 0).top_run, None);
    let tie = enter(&mut records, 6.0, 0).top_run.unwrap();
    assert_eq!(listed(&records), [5, 6, 6, 7, 8, 9, 10, 11, 12, 13]);
    assert_eq!(id_at(&records, 2), tie);
    assert_eq!(reloaded(&records), records);
}

#[test]
fn practice_is_never_listed_and_a_scripted_run_is_marked() {
    let mut records = Records::default();
    let mut enter_after = |help: fn(&mut Attempt)| {
        let mut run = Run::new(rings(&[0.0, 50.0, 100.0]), x(-1.0));
        help(&mut run.drive(x(20.0), 10.0).attempt);
        records.enter(&run.drive(x(101.0), 10.0).attempt, "", None, 0).top_run.is_some()
    };
    assert!(!enter_after(|attempt| _ = attempt.respawn()));
    assert!(!enter_after(Attempt::mark_time_scaled));
    assert!(enter_after(|attempt| _ = attempt.add_time(GameTime::from_seconds(-1.0))));
    assert!(enter_after(|_| ()));
    let runs = reloaded(&records).summary(&sprint_board()).top_ten;
    let marks: Vec<_> = runs.iter().map(|run| (run.id.time, run.is_scripted)).collect();
    assert_eq!(marks, [(ms(9000), true), (ms(10_000), false)]);
}

#[test]
fn a_run_has_its_racers_name_or_else_the_players() {
    let mut records = Records::default();
    records.set_player_name("Player");
    enter(&mut records, 5.0, 0);
    let run = run_of(6.0);
    records.enter(&run.attempt, "", Some(&run.ghost()), 0);
    records.enter_as("Racer", &run_of(7.0).attempt, "", None, 0);
    assert_eq!(names(&records), ["Player", "Lía", "Racer"]);
    records.clear_all(0);
    assert_eq!(reloaded(&records).player_name(), "Player");
}

#[test]
fn a_name_is_one_short_plain_line_and_the_latest_wins_a_merge() {
    let mut records = records_with([5]);
    let id = id_at(&records, 0);
    records.name_run(&sprint_board(), id, &"z".repeat(500));
    assert_eq!(names(&records), ["z".repeat(MAX_PLAYER_NAME)]);
    let mut earlier = records.clone();
    assert!(records.name_run(&sprint_board(), id, "  [b]A\n\u{202E}na "));
    earlier.merge(&reloaded(&records));
    assert_eq!(names(&earlier), ["[b]Ana"]);
    assert!(!Records::default().name_run(&sprint_board(), id, "Ana"));
}

#[test]
fn a_removed_run_stays_away_and_costs_another_copy_nothing() {
    let mut records = records_with((5..=15).rev());
    let mut other = records.clone();
    enter(&mut other, 4.0, 0);
    let second = id_at(&records, 1);
    assert!(records.remove_run(&sprint_board(), second, 0));
    assert!(!records.remove_run(&sprint_board(), second, 0));
    assert_eq!(listed(&records), [5, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    other.merge(&reloaded(&records));
    assert_eq!(listed(&other), [4, 5, 7, 8, 9, 10, 11, 12, 13, 14]);
}

#[test]
fn removing_the_best_run_hands_the_record_to_the_next() {
    let mut records = records_with([7, 9]);
    let best = run_of(5.0);
    records.enter(&best.attempt, "", Some(&best.ghost()), 0);
    let backup = records.clone();
    records.remove_run(&sprint_board(), id_at(&records, 0), 0);
    records.merge(&backup);

    assert_eq!(listed(&reloaded(&records)), [7, 9]);
    let board = records.board(best.attempt.course(), "");
    assert_eq!(board.best_time(), Some(ms(7000)));
    assert_eq!(board.best_ghost(), None);
    assert_eq!(board.sum_of_best(), None);
    assert!(enter(&mut records, 6.0, 0).is_record);
}

#[test]
fn any_number_of_removed_runs_leave_room_for_ten() {
    let mut records = records_with([3]);
    for _ in 0..120 {
        let id = enter(&mut records, 4.0, 0).top_run.unwrap();
        assert!(records.remove_run(&sprint_board(), id, 0));
    }
    for seconds in 5..15 {
        enter(&mut records, f64::from(seconds), 0);
    }
    assert_eq!(listed(&records), [3, 5, 6, 7, 8, 9, 10, 11, 12, 13]);
    assert_eq!(records.summary(&sprint_board()).best.unwrap().splits.len(), 3);
}

#[test]
fn every_kind_of_clearing_takes_the_list_for_good() {
    let clearings: [fn(&mut Records); 3] = [
        |records| records.clear_board_by_id(&sprint_board(), 0),
        |records| records.clear_course("test", 0),
        |records| records.clear_all(0),
    ];
    for clear in clearings {
        let backup = records_with([5, 6]);
        let mut records = backup.clone();
        clear(&mut records);
        enter(&mut records, 9.0, 0);
        records.merge(&backup);
        assert_eq!(listed(&records), [9]);
    }
}

#[test]
fn the_best_run_of_a_save_with_no_list_stays_listed_when_it_is_beaten() {
    let old = edited(&records_with([8, 6]), |board| board["top_ten"] = serde_json::Value::Null);
    let mut played_on = old.clone();
    enter(&mut played_on, 5.0, 0);
    assert_eq!(listed(&reloaded(&played_on)), [5, 6]);

    let mut merged = records_with([8, 6, 4]);
    merged.merge(&old);
    assert_eq!(listed(&merged), [4, 6, 8]);
}
