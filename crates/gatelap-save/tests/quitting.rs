//! `flush_all` reaches every store in the process, so these tests have a process of their own,
//! and take turns.

mod common;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use common::*;
use gatelap_save::{Report, Store, flush_all};

const NO_PROBLEMS: [&str; 0] = [];

fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn quitting_at_once_keeps_the_record_of_a_store_that_is_never_dropped() {
    let _turn = take_turn();
    for size in [SMALL, LARGE] {
        let save = Save::with_boards(size);
        for number in 1..=25 {
            let mut store = save.open();
            grant(&mut store, &number.to_string());
            mem::forget(store);
            assert_eq!(flush_all(), NO_PROBLEMS);
            assert_eq!(save.rewards().len(), number);
        }
    }
}

#[test]
fn any_thread_may_quit_and_the_store_works_afterwards() {
    let _turn = take_turn();
    let save = Save::with_boards(SMALL);
    let mut store = save.open();
    grant(&mut store, "hat");
    assert_eq!(thread::spawn(flush_all).join().unwrap(), NO_PROBLEMS);
    assert_eq!(store.poll(), [Report::Saved]);

    thread::spawn(move || grant(&mut store, "trail")).join().unwrap();
    assert_eq!(save.rewards(), ["hat", "trail"]);
}

#[test]
fn quitting_tries_a_failed_save_again_and_gives_each_problem_once() {
    let _turn = take_turn();
    for open in [Store::open, Store::open_without_thread] {
        let save = Save::with_boards(SMALL);
        let mut store = open(save.file());
        save.break_disk();
        grant(&mut store, "trail");
        assert!(flush_all()[0].starts_with("cannot use"));
        assert_eq!(store.poll(), []);

        save.mend_disk();
        assert_eq!(flush_all(), NO_PROBLEMS);
        assert_eq!(save.rewards(), ["trail"]);
    }
}

#[test]
fn quitting_gives_the_problem_of_a_store_that_was_dropped_under_a_held_lock() {
    let _turn = take_turn();
    let save = Save::with_boards(SMALL);
    let _lock = save.hold_lock();
    grant(&mut save.open(), "trail");
    assert!(flush_all()[0].starts_with("another process holds"));
    assert_eq!(save.rewards(), ["trail"]);
}
