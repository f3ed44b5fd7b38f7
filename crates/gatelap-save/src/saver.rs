//! Runs a store's saves, on a thread that lives only while there is work, or on the caller's.

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, mem};

use gatelap::records::Records;

use crate::error::SaveError;
use crate::mirror::Mirror;
use crate::receipts::Receipts;

/// How long quitting waits for a disk that does not answer.
pub const QUIT_PATIENCE: Duration = Duration::from_secs(30);

/// Starts a thread that runs [`Saver::work`], or says why it cannot.
pub type Spawn = fn(Arc<Saver>) -> io::Result<JoinHandle<()>>;

pub fn spawn_thread(saver: Arc<Saver>) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name("gatelap-save".to_owned()).spawn(move || saver.work())
}

pub fn refuse_thread(_saver: Arc<Saver>) -> io::Result<JoinHandle<()>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A panic elsewhere must not stop records from being saved.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a store asks for.
#[derive(Debug, Default)]
pub struct Request {
    pub changes: Records,
    pub receipts: Receipts,
    /// The store's records were replaced, so it needs to be given everything again.
    pub wants_all_records: bool,
}

/// How a save went.
struct Outcome {
    news: Records,
    /// The save was deleted, so the news is all that the store should hold.
    replaces_records: bool,
    problems: Vec<String>,
    is_saved: bool,
    needs_retry: bool,
}

/// What passes between a store and its saves. It is never locked while the disk is in use.
#[derive(Debug, Default)]
pub struct Exchange {
    /// What the store should hold in the place of its records, since the save was deleted.
    pub replacement: Option<Records>,
    /// Records from the disk that the store has yet to merge.
    pub news: Vec<Records>,
    /// Messages that nobody has collected yet.
    pub problems: Vec<String>,
    /// Every change is on disk, and the store has yet to report it.
    pub is_newly_saved: bool,
    pub is_working: bool,
    /// All that has been asked for since the last save began.
    request: Option<Request>,
    /// The last save failed, or could not get the lock.
    needs_retry: bool,
    known_problems: HashSet<String>,
    thread: Option<JoinHandle<()>>,
}

impl Exchange {
    /// Each message is passed on only once.
    pub fn add_problems(&mut self, problems: Vec<String>) {
        for problem in problems {
            if self.known_problems.insert(problem.clone()) {
                self.problems.push(problem);
            }
        }
    }

    /// The changes that are still queued were made later, so the store keeps them.
    fn replace_records(&mut self, mut records: Records) {
        if let Some(queued) = &self.request {
            records.merge(&queued.changes);
        }
        self.news.clear();
        self.replacement = Some(records);
    }

    /// The thread has nothing left to do but return, so this does not wait long.
    fn join_idle_thread(&mut self) {
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// The part of a store that any thread may use.
#[derive(Debug)]
pub struct Saver {
    path: PathBuf,
    spawn: Spawn,
    mirror: Mutex<Mirror>,
    exchange: Mutex<Exchange>,
    became_idle: Condvar,
}

impl Saver {
    pub fn new(mirror: Mirror, spawn: Spawn) -> Self {
        Self {
            path: mirror.paths().main.clone(),
            spawn,
            mirror: Mutex::new(mirror),
            exchange: Mutex::default(),
            became_idle: Condvar::new(),
        }
    }

    pub fn exchange(&self) -> MutexGuard<'_, Exchange> {
        lock(&self.exchange)
    }

    /// Starts a save, or adds to the next one. Without a thread, it saves before it returns.
    pub fn start(self: &Arc<Self>, request: Request) {
        let mut exchange = self.exchange();
        exchange.is_newly_saved = false;
        if let Some(replacement) = &mut exchange.replacement {
            replacement.merge(&request.changes);
        }
        match &mut exchange.request {
            Some(queued) => {
                queued.changes.merge(&request.changes);
                queued.receipts.append(request.receipts);
                queued.wants_all_records |= request.wants_all_records;
            }
            None => exchange.request = Some(request),
        }
        if exchange.is_working {
            return;
        }
        exchange.join_idle_thread();
        exchange.is_working = true;
        match (self.spawn)(Arc::clone(self)) {
            Ok(thread) => exchange.thread = Some(thread),
            Err(_) => {
                drop(exchange);
                self.work();
            }
        }
    }

    /// Starts another save if the last one left something undone.
    pub fn retry(self: &Arc<Self>) {
        let exchange = self.exchange();
        let is_due = exchange.needs_retry && !exchange.is_working;
        drop(exchange);
        if is_due {
            self.start(Request::default());
        }
    }

    /// Waits until no save is under way and the thread has ended.
    pub fn wait(&self) {
        let waited = self.became_idle.wait_while(self.exchange(), |exchange| exchange.is_working);
        waited.unwrap_or_else(PoisonError::into_inner).join_idle_thread();
    }

    /// Like [`wait`](Self::wait), but at `deadline` it gives up and adds a problem that says so.
    pub fn wait_until(&self, deadline: Instant) {
        let patience = deadline.saturating_duration_since(Instant::now());
        let waited = self
            .became_idle
            .wait_timeout_while(self.exchange(), patience, |exchange| exchange.is_working);
        let (mut exchange, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if exchange.is_working {
            let path = self.path.display();
            let problem = format!("{path} is still being saved, so the latest records may be lost");
            exchange.add_problems(vec![problem]);
        } else {
            exchange.join_idle_thread();
        }
    }

    /// Saves until nothing more has been asked for.
    fn work(&self) {
        let mut exchange = self.exchange();
        while let Some(request) = exchange.request.take() {
            drop(exchange);
            let outcome = self.save(request);
            exchange = self.exchange();
            if outcome.replaces_records {
                exchange.replace_records(outcome.news);
            } else if !outcome.news.is_empty() {
                exchange.news.push(outcome.news);
            }
            exchange.add_problems(outcome.problems);
            exchange.needs_retry = outcome.needs_retry;
            exchange.is_newly_saved = outcome.is_saved && exchange.request.is_none();
        }
        exchange.is_working = false;
        self.became_idle.notify_all();
    }

    fn save(&self, request: Request) -> Outcome {
        let mut mirror = lock(&self.mirror);
        mirror.add(&request.changes, request.receipts);
        // A panic that ended the thread would leave every flush waiting for it.
        let result = panic::catch_unwind(AssertUnwindSafe(|| mirror.save_changes()));
        let result = result.unwrap_or_else(|_| {
            Err(SaveError::Io {
                path: self.path.clone(),
                cause: io::Error::other("saving panicked"),
            })
        });

        let mut problems = mirror.take_notices();
        if let Err(error) = &result {
            problems.push(error.to_string());
        }
        let mut news = mirror.take_news();
        let replaces_records = mirror.take_has_forgotten();
        if request.wants_all_records || replaces_records {
            news = mirror.records().clone();
        }
        let is_saved = result.is_ok();
        let needs_retry = !is_saved || mirror.has_work();
        Outcome { news, replaces_records, problems, is_saved, needs_retry }
    }

    pub fn take_problems(&self) -> Vec<String> {
        mem::take(&mut self.exchange().problems)
    }
}

/// Waits for the saves under way, tries those that failed once more, and waits for them too.
pub fn finish_saves(savers: &[Arc<Saver>]) {
    let deadline = Instant::now() + QUIT_PATIENCE;
    for saver in savers {
        saver.wait_until(deadline);
        saver.retry();
    }
    for saver in savers {
        saver.wait_until(deadline);
    }
}
