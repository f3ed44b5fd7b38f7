//! Records in memory that save their own changes.

use std::sync::Arc;
use std::{mem, slice};

use gatelap::records::Records;

use crate::book::unix_millis;
use crate::file::SaveFile;
use crate::mirror::Mirror;
use crate::quitting;
use crate::receipts::Receipts;
use crate::saver::{self, Request, Saver, Spawn};

/// News from the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// Every change made so far is on disk.
    Saved,
    /// Something that the player should be told. The same message comes only once.
    Problem(String),
}

/// Records that save themselves. Dropping the store waits for the last save.
///
/// A save that fails is tried again at the next change, at [`flush`](Self::flush), at
/// [`flush_all`](crate::flush_all), and when the store is dropped.
#[derive(Debug)]
pub struct Store {
    records: Records,
    saver: Arc<Saver>,
}

impl Store {
    /// Loads the save. Whatever goes wrong, the store works, and [`poll`](Self::poll) says why.
    ///
    /// Changes are saved on a thread, so that no frame waits for the disk. If no thread can be
    /// started, they are saved as [`open_without_thread`](Self::open_without_thread) saves them.
    pub fn open(file: SaveFile) -> Self {
        Self::open_with(file, saver::spawn_thread)
    }

    /// Like [`open`](Self::open), but each change is saved before [`change`](Self::change) returns.
    pub fn open_without_thread(file: SaveFile) -> Self {
        Self::open_with(file, saver::refuse_thread)
    }

    fn open_with(file: SaveFile, spawn: Spawn) -> Self {
        let mut mirror = Mirror::new(file.paths);
        let result = mirror.read_changes();
        let mut problems = mirror.take_notices();
        match result {
            Ok(()) => mirror.renew_stale_copy(),
            Err(error) => problems.push(error.to_string()),
        }
        let mut records = mirror.take_news();
        start_tracking(&mut records);
        // A new store has nothing to forget.
        mirror.take_has_forgotten();

        let saver = Arc::new(Saver::new(mirror, spawn));
        saver.exchange().add_problems(problems);
        quitting::register(&saver);
        Self { records, saver }
    }

    /// The records, changes that are still on their way to the disk included.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Changes the records and starts to save what was gained. If nothing was, nothing is
    /// written, and [`Report::Saved`] still follows.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Records) -> T) -> T {
        let result = change(&mut self.records);
        let receipts = Receipts::dated(self.records.take_receipts(), unix_millis());
        let request = match self.records.take_changes() {
            Some(changes) => Request { changes, receipts, wants_all_records: false },
            // The closure has put other records in the place of ours.
            None => Request { changes: self.records.clone(), receipts, wants_all_records: true },
        };
        self.saver.start(request);
        result
    }

    /// Whether [`poll`](Self::poll) has something to tell, now or soon.
    pub fn has_news(&self) -> bool {
        let exchange = self.saver.exchange();
        exchange.is_working || exchange.is_newly_saved || !exchange.problems.is_empty()
    }

    /// What has happened since the last call. It never waits.
    pub fn poll(&mut self) -> Vec<Report> {
        let mut exchange = self.saver.exchange();
        let mut reports: Vec<Report> = exchange.problems.drain(..).map(Report::Problem).collect();
        if mem::take(&mut exchange.is_newly_saved) {
            reports.push(Report::Saved);
        }
        drop(exchange);
        self.merge_news();
        reports
    }

    /// Waits until every change is on disk or has failed. A save that failed is tried again.
    pub fn flush(&mut self) {
        self.saver.wait();
        self.saver.retry();
        self.saver.wait();
        self.merge_news();
    }

    /// Takes in what other processes have saved, cleared or deleted.
    fn merge_news(&mut self) {
        let mut exchange = self.saver.exchange();
        let replacement = exchange.replacement.take();
        let news = mem::take(&mut exchange.news);
        drop(exchange);

        if let Some(records) = replacement {
            self.records = records;
        }
        for records in &news {
            self.records.merge(records);
        }
        start_tracking(&mut self.records);
    }
}

/// From now on, only what the game changes counts as a change. The save knows the rest already.
fn start_tracking(records: &mut Records) {
    records.take_changes();
    records.take_receipts();
}

impl Drop for Store {
    fn drop(&mut self) {
        saver::finish_saves(slice::from_ref(&self.saver));
        quitting::keep_leftover_problems(self.saver.take_problems());
    }
}
