//! Clearing records and deleting the save, with small saves and with large ones.

mod common;

use std::fs;

use common::*;
use gatelap::records::{BoardId, Records};
use gatelap::timekeeper::RecordBook;
use gatelap::{Attempt, DVec3, GameTime, RaceTime};
use gatelap_save::{Report, Store, unix_millis};

/// The category of the first board that `Save::with_boards` makes. Its record is 9 seconds.
const FIRST: &str = "0";

const CLEARINGS: [fn(&mut Records); 3] = [
    |records| records.clear_board(&course(), FIRST, unix_millis()),
    |records| records.clear_course("test", unix_millis()),
    |records| records.clear_all(unix_millis()),
];

/// Finishes the course in 20 seconds.
fn finish_slowly(store: &mut Store) -> bool {
    let mut attempt = Attempt::new(course());
    attempt.arm(DVec3::new(-2.5, 0.0, 0.0));
    for second in 0..=20 {
        let along = 2.5 + 5.0 * f64::from(second);
        attempt.step(GameTime::from_seconds(1.0), DVec3::new(along, 0.0, 0.0));
    }
    let entry = store.enter(&attempt, FIRST, None);
    store.flush();
    entry.is_record
}

fn best_millis(records: &Records) -> Option<i64> {
    records.board(&course(), FIRST).best_time().map(RaceTime::millis)
}

fn loaded(save: &Save) -> Records {
    save.file().load().unwrap().records
}

#[test]
fn a_clearing_survives_damage_to_any_file_and_a_slower_time_is_then_the_record() {
    for size in [SMALL, LARGE] {
        for clear in CLEARINGS {
            for name in ["json", "json.bak", "json.journal", "json.journal.bak"] {
                let save = Save::with_boards(size);
                save.open().change(clear);
                fs::write(save.path.with_extension(name), "{\"for").unwrap();

                let mut store = save.open();
                assert_eq!(best_millis(store.records()), None, "{size} boards, {name}");
                assert!(finish_slowly(&mut store));
                assert_eq!(best_millis(&loaded(&save)), Some(20_000), "{size} boards, {name}");
            }
        }
    }
}

#[test]
fn a_second_copy_of_the_game_does_not_bring_cleared_records_back() {
    for size in [SMALL, LARGE] {
        for clear in CLEARINGS {
            let save = Save::with_boards(size);
            let mut second = save.open();
            save.open().change(clear);

            grant_and_flush(&mut second, "trail");
            save.file().save(&boards(size)).unwrap();
            assert_eq!(best_millis(second.records()), None);
            assert_eq!(loaded(&save), *second.records());
            assert_eq!(save.rewards(), ["trail"]);
        }
    }
}

#[test]
fn two_copies_of_the_game_share_one_top_ten() {
    for size in [SMALL, LARGE] {
        let save = Save::with_boards(size);
        let board = BoardId::of(&course(), FIRST);
        let mut first = save.open();
        let mut second = save.open();
        finish_slowly(&mut first);
        let slow = first.records().summary(&board).top_ten[1].id;
        second.change(|records| records.set_player_name("Second"));
        second.flush();
        finish_slowly(&mut second);
        first.change(|records| records.remove_run(&board, slow, unix_millis()));
        first.flush();
        grant_and_flush(&mut second, "trail");

        let runs = loaded(&save).summary(&board).top_ten;
        let listed: Vec<_> = runs.iter().map(|run| (run.id.time.millis(), &*run.name)).collect();
        assert_eq!(listed, [(9000, ""), (20_000, "Second")]);
        assert_eq!(second.records().summary(&board).top_ten, runs);
    }
}

#[test]
fn a_slower_time_in_a_copy_that_has_not_heard_of_the_clearing_becomes_the_record() {
    for size in [SMALL, LARGE] {
        for clear in CLEARINGS {
            let save = Save::with_boards(size);
            let mut second = save.open();
            save.open().change(clear);

            finish_slowly(&mut second);
            assert_eq!(best_millis(second.records()), Some(20_000));
            assert_eq!(loaded(&save), *second.records());
            assert_eq!(loaded(&save).board(&course(), FIRST).recent.len(), 1);
        }
    }
}

#[test]
fn what_could_not_be_saved_before_a_clearing_is_cleared_too() {
    let own = Save::with_boards(SMALL);
    let mut store = own.open();
    own.break_disk();
    finish_slowly(&mut store);
    // With no date, only the order of the two calls says which came first.
    store.change(|records| records.clear_all(0));
    own.mend_disk();
    store.flush();
    assert_eq!(loaded(&own).course_ids().count(), 0);

    let shared = Save::with_boards(SMALL);
    let mut store = shared.open();
    shared.break_disk();
    finish_slowly(&mut store);
    shared.mend_disk();
    shared.open().change(|records| records.clear_all(unix_millis() + 1));
    store.flush();
    assert_eq!(loaded(&shared).course_ids().count(), 0);
    assert_eq!(best_millis(store.records()), None);
}

#[test]
fn deleting_the_save_clears_the_records_for_good() {
    for size in [SMALL, LARGE] {
        let save = Save::with_boards(size);
        grant_and_flush(&mut save.open(), "hat");
        fs::remove_file(&save.path).unwrap();
        assert!(loaded(&save).is_empty());

        let mut store = save.open();
        assert!(store.records().is_empty());
        assert!(finish_slowly(&mut store));
        assert_eq!(store.poll(), [Report::Saved]);
        assert_eq!(save.names(), ["records.json", "records.json.bak", "records.json.lock"]);

        fs::write(&save.path, "").unwrap();
        assert_eq!(loaded(&save), *store.records(), "the copy is of the new save");
        assert_eq!(best_millis(store.records()), Some(20_000));
        assert!(save.rewards().is_empty());
    }
}

#[test]
fn a_blocking_save_after_a_deletion_holds_only_what_it_is_given() {
    let save = Save::with_boards(LARGE);
    fs::remove_file(&save.path).unwrap();
    save.file().save(&boards(1)).unwrap();
    assert_eq!(loaded(&save), boards(1));
}

#[test]
fn a_running_game_does_not_write_a_deleted_save_back() {
    for size in [SMALL, LARGE] {
        for is_begun_by_another in [false, true] {
            let save = Save::with_boards(size);
            let mut running = save.open();
            grant_and_flush(&mut running, "hat");
            fs::remove_file(&save.path).unwrap();
            if is_begun_by_another {
                grant_and_flush(&mut save.open(), "trail");
            }

            finish_slowly(&mut running);
            assert_eq!(best_millis(running.records()), Some(20_000));
            assert_eq!(running.records().board(&course(), "1").best, None);
            assert_eq!(loaded(&save), *running.records());
            let expected: &[&str] = if is_begun_by_another { &["trail"] } else { &[] };
            assert_eq!(save.rewards(), expected);
        }
    }
}

#[test]
fn only_the_waiting_files_from_after_a_deletion_are_loaded() {
    let save = Save::with_boards(SMALL);
    let lock = save.hold_lock();
    let mut store = save.open();
    grant_and_flush(&mut store, "hat");
    fs::remove_file(&save.path).unwrap();
    assert!(save.rewards().is_empty());
    grant_and_flush(&mut store, "trail");
    assert_eq!(save.rewards(), ["trail"]);

    release(&lock);
    store.flush();
    assert_eq!(save.names(), ["records.json", "records.json.bak", "records.json.lock"]);
    assert_eq!(save.rewards(), ["trail"]);
    assert_eq!(rewards(store.records()), ["trail"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_out_of_reach_is_not_a_deletion() {
    let save = Save::with_boards(SMALL);
    fs::remove_file(&save.path).unwrap();
    std::os::unix::fs::symlink(save.beside("elsewhere"), &save.path).unwrap();
    assert_eq!(loaded(&save), boards(SMALL));
}
