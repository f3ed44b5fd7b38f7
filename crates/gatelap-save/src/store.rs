//! Records in memory, saved on a thread of their own so that no frame waits for the disk.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use gatelap::records::{Loaded, Records};

use crate::{SaveError, SaveFile};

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
#[derive(Debug)]
pub struct Store {
    records: Records,
    requests: Sender<Records>,
    /// How many requests each answer covers, and how it went.
    answers: Receiver<(usize, Result<Loaded, SaveError>)>,
    unanswered: usize,
    reports: Vec<Report>,
    told: HashSet<String>,
}

impl Store {
    /// Loads the save. Whatever goes wrong, the store works, and [`poll`](Self::poll) says why.
    pub fn open(file: SaveFile) -> Self {
        let loaded = file.load();
        let (requests, inbox) = channel::<Records>();
        let (outbox, answers) = channel();
        thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (count, latest) =
                    inbox.try_iter().fold((1, first), |(n, _), next| (n + 1, next));
                outbox.send((count, file.save(&latest))).ok();
            }
        });
        let (records, reports, told) = Default::default();
        let mut store = Self { records, requests, answers, unanswered: 0, reports, told };
        store.take_in(loaded);
        store
    }

    /// The records, changes that are still on their way to the disk included.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Changes the records and starts to save them.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Records) -> T) -> T {
        let result = change(&mut self.records);
        self.unanswered += usize::from(self.requests.send(self.records.clone()).is_ok());
        result
    }

    /// Whether [`poll`](Self::poll) has something to tell, now or soon.
    pub fn has_news(&self) -> bool {
        self.unanswered > 0 || !self.reports.is_empty()
    }

    /// What has happened since the last call. It never waits.
    pub fn poll(&mut self) -> Vec<Report> {
        while let Ok(answer) = self.answers.try_recv() {
            self.hear(answer);
        }
        std::mem::take(&mut self.reports)
    }

    /// Waits until every change is on disk or has failed.
    pub fn flush(&mut self) {
        while self.unanswered > 0 {
            let Ok(answer) = self.answers.recv() else { return };
            self.hear(answer);
        }
    }

    fn hear(&mut self, (count, result): (usize, Result<Loaded, SaveError>)) {
        self.unanswered -= count;
        let is_all_saved = result.is_ok() && self.unanswered == 0;
        self.take_in(result);
        self.reports.extend(is_all_saved.then_some(Report::Saved));
    }

    fn take_in(&mut self, result: Result<Loaded, SaveError>) {
        let problems = match result {
            Ok(loaded) => {
                self.records.merge(&loaded.records);
                loaded.notices
            }
            Err(error) => vec![error.to_string()],
        };
        let news = problems.into_iter().filter(|problem| self.told.insert(problem.clone()));
        self.reports.extend(news.map(Report::Problem));
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}
