//! The list of live stores, so that quitting can save them whoever holds them.

use std::mem;
use std::sync::{Arc, Mutex, Weak};

use crate::saver::{self, Saver, lock};

/// A program that never calls [`flush_all`] must not gather messages without end.
const MAX_LEFTOVER_PROBLEMS: usize = 100;

static SAVERS: Mutex<Vec<Weak<Saver>>> = Mutex::new(Vec::new());
/// The problems of stores that were dropped before they could report them.
static LEFTOVER_PROBLEMS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Waits until the changes of every live [`Store`](crate::Store) are on disk or have failed. A save
/// that failed earlier is tried again. Any thread may call this, and needs no access to a store.
///
/// It returns the problems that no store has reported yet, including those of dropped stores.
/// Afterwards none of this crate's threads is running, so a library that holds it can be unloaded.
/// The stores still work, and a later change starts a new thread.
///
/// A lock that another process holds costs 2 seconds. If a disk does not answer for 30 seconds,
/// this gives up on that store's thread and returns a message that says so.
pub fn flush_all() -> Vec<String> {
    let savers: Vec<Arc<Saver>> = lock(&SAVERS).iter().filter_map(Weak::upgrade).collect();
    saver::finish_saves(&savers);

    let mut problems = Vec::new();
    for saver in &savers {
        problems.append(&mut saver.take_problems());
    }
    problems.append(&mut mem::take(&mut *lock(&LEFTOVER_PROBLEMS)));
    problems
}

pub(crate) fn register(saver: &Arc<Saver>) {
    let mut savers = lock(&SAVERS);
    savers.retain(|saver| saver.strong_count() > 0);
    savers.push(Arc::downgrade(saver));
}

pub(crate) fn keep_leftover_problems(mut problems: Vec<String>) {
    let mut leftovers = lock(&LEFTOVER_PROBLEMS);
    leftovers.append(&mut problems);
    let too_old = leftovers.len().saturating_sub(MAX_LEFTOVER_PROBLEMS);
    leftovers.drain(..too_old);
}
