//! What a save costs, in bytes that the whole process reads, writes and allocates. Linux counts
//! the first two. There is one test here, so that nothing else adds to the counts.
#![cfg(target_os = "linux")]

mod common;

use std::alloc::System;
use std::fs;

use common::*;
use gatelap::ghost::{Ghost, Labels, Recorder};
use gatelap::records::Records;
use gatelap::{Attempt, DQuat, DVec3, GameTime};

#[global_allocator]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[derive(Debug)]
struct Cost {
    read: usize,
    written: usize,
    allocated: usize,
}

fn cost_so_far() -> Cost {
    let counts = fs::read_to_string("/proc/self/io").unwrap();
    let count = |name| {
        let text = counts.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        text.trim().parse().unwrap()
    };
    Cost { read: count("rchar:"), written: count("wchar:"), allocated: HEAP.total_allocated() }
}

fn cost_of(work: impl FnOnce()) -> Cost {
    let before = cost_so_far();
    work();
    let after = cost_so_far();
    Cost {
        read: after.read - before.read,
        written: after.written - before.written,
        allocated: after.allocated - before.allocated,
    }
}

#[test]
fn a_save_costs_in_step_with_what_changed() {
    one_change_among_1500_boards();
    many_changes_with_compaction();
    a_ghost_is_neither_encoded_nor_decoded_when_a_run_is_entered();
}

/// Compressing a ghost allocates hundreds of kilobytes, and decoding this one tens.
fn a_ghost_is_neither_encoded_nor_decoded_when_a_run_is_entered() {
    let mut records = Records::default();
    records.take_changes();
    records.take_receipts();
    let mut shown = records.board(&course(), "");
    for speed in [1.0, 2.0, 1.5] {
        let (attempt, ghost) = weaving_run(speed);
        let cost = cost_of(|| {
            records.enter(&attempt, "", Some(&ghost), 0);
            let board = records.board(&course(), "");
            assert_eq!(board.has_same_ghost(&shown), speed == 1.5);
            assert!(board.best_ghost().is_some());
            shown = board;
        });
        assert!(cost.allocated < 25_000, "{cost:?}");
    }
}

fn weaving_run(speed: f64) -> (Attempt, Ghost) {
    let mut attempt = Attempt::new(course());
    let mut recorder = Recorder::default();
    let mut along = -1.0;
    attempt.arm(DVec3::X * along);
    while attempt.phase().is_live() {
        along += speed / 60.0;
        attempt.step(GameTime::tick(60), DVec3::new(along, 0.0, f64::sin(10.0 * along)));
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
    }
    let ghost = recorder.ghost(&attempt, Labels::new("", "")).unwrap();
    (attempt, ghost)
}

fn one_change_among_1500_boards() {
    let save = Save::with_boards(1500);
    let size = fs::metadata(&save.path).unwrap().len();
    assert!(size > 9_000_000);
    let mut store = save.open();
    let mut other_store = save.open();
    let attempt = cancelled_attempt();

    let cancelling = cost_of(|| {
        store.change(|records| records.enter(&attempt, "7", None, 1_798_171_200_000));
        store.flush();
    });
    assert!((1..1000).contains(&cancelling.written), "{cancelling:?}");
    assert!(cancelling.read < 1000 && cancelling.allocated < 100_000, "{cancelling:?}");

    let following = cost_of(|| grant_and_flush(&mut other_store, "trail"));
    assert!(following.read < 2000 && following.allocated < 100_000, "{following:?}");
    assert_eq!(other_store.records().board(&course(), "7").recent.len(), 1);

    let repeating = cost_of(|| grant_and_flush(&mut other_store, "trail"));
    assert_eq!(repeating.written, 0);
    assert!(repeating.read < 1000 && repeating.allocated < 100_000, "{repeating:?}");

    assert!(save.file().load().unwrap().records == *other_store.records());
    println!("a save of {size} bytes: {cancelling:?} to cancel, {repeating:?} for a held reward");
}

fn many_changes_with_compaction() {
    const CHANGES: usize = 200;
    const CHANGE_BYTES: usize = 4000;
    let save = Save::with_boards(LARGE);
    let mut store = save.open();
    let cost = cost_of(|| {
        for number in 0..CHANGES {
            grant_and_flush(&mut store, &format!("{number:0CHANGE_BYTES$}"));
        }
    });
    let changed = CHANGES * CHANGE_BYTES;
    assert!(cost.written < 10 * changed && cost.read < 10 * changed, "{cost:?}");
    let journal = fs::metadata(save.beside("journal")).map_or(0, |metadata| metadata.len());
    assert!(journal <= fs::metadata(&save.path).unwrap().len() / 2);
    assert_eq!(save.rewards().len(), CHANGES);
    println!("{changed} bytes of changes: {cost:?}");
}
