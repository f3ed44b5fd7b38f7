//! Keeps a save safe in a web page, where each tab has files of its own.
//!
//! A tab loads its files once, and then writes them over the stored ones, so two tabs would undo
//! each other's records. Each tab therefore also puts its records into storage that all of them
//! share, such as `localStorage`. An entry there is never changed, and only a tab that has merged
//! it removes it, so no order of events loses a record.

use std::collections::BTreeSet;
use std::{io, mem};

use gatelap::records::{Records, RecordsError};

use crate::file::SaveFile;
use crate::paths::{self, Paths};

/// Texts by name, which every tab of a page shares.
pub trait PageStorage {
    /// The name of every entry, those of other programs included.
    fn keys(&self) -> io::Result<Vec<String>>;
    /// Gives `None` if there is no such entry.
    fn read(&self, key: &str) -> io::Result<Option<String>>;
    /// Makes an entry, whole or not at all.
    fn write(&mut self, key: &str, text: &str) -> io::Result<()>;
    /// Does nothing if there is no such entry.
    fn remove(&mut self, key: &str);
}

/// A copy of one save in a [`PageStorage`].
///
/// Merge what [`take_news`](Self::take_news) gives into the store on opening it and before each
/// change, and call [`publish`](Self::publish) after the change.
#[derive(Debug)]
pub struct PageCopy<S> {
    storage: S,
    paths: Paths,
    /// The entries whose records have been handed out or published.
    merged: BTreeSet<String>,
    /// The entries that cannot be read. They are left as they are.
    unreadable: BTreeSet<String>,
    /// What the last call of `publish` wrote.
    published: String,
    notices: Vec<String>,
}

impl<S: PageStorage> PageCopy<S> {
    /// Touches nothing yet.
    pub fn new(file: &SaveFile, storage: S) -> Self {
        Self {
            storage,
            paths: file.paths.clone(),
            merged: BTreeSet::new(),
            unreadable: BTreeSet::new(),
            published: String::new(),
            notices: Vec::new(),
        }
    }

    /// The records that have been published since the last call, by other tabs or earlier visits.
    /// If the save's file has been deleted, its copy is removed too.
    pub fn take_news(&mut self) -> io::Result<Records> {
        let is_deleted = self.paths.is_deleted();
        let mut news = Records::default();
        for key in self.keys()? {
            if self.unreadable.contains(&key) {
                continue;
            }
            if is_deleted {
                self.storage.remove(&key);
            } else if !self.merged.contains(&key)
                && let Some(text) = self.storage.read(&key)?
            {
                self.take_in(key, &text, &mut news);
            }
        }
        Ok(news)
    }

    /// Stores the records, which must hold all the news so far. If that fails, the old copy stays.
    pub fn publish(&mut self, records: &Records) -> io::Result<()> {
        let text = records.to_json();
        let keys = self.keys()?;
        if text == self.published && self.merged.iter().all(|key| keys.contains(key)) {
            return Ok(());
        }
        let key = format!("{}{:016x}", self.prefix(), paths::random_number());
        self.storage.write(&key, &text)?;
        for old in mem::replace(&mut self.merged, BTreeSet::from([key])) {
            self.storage.remove(&old);
        }
        self.published = text;
        Ok(())
    }

    /// What was wrong with the entries that have been read since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        mem::take(&mut self.notices)
    }

    /// No path holds a line break, so one save's prefix never begins another's.
    fn prefix(&self) -> String {
        format!("gatelap:{}\n", self.paths.main.display())
    }

    fn keys(&self) -> io::Result<Vec<String>> {
        let prefix = self.prefix();
        let mut keys = self.storage.keys()?;
        keys.retain(|key| key.starts_with(&prefix));
        Ok(keys)
    }

    fn take_in(&mut self, key: String, text: &str, news: &mut Records) {
        let fault = match Records::from_json(text.as_bytes()) {
            Ok(loaded) => {
                news.merge(&loaded.records);
                loaded.notices.into_iter().next()
            }
            Err(RecordsError::Newer(_)) => {
                Some("it is from a newer version of the game".to_owned())
            }
            Err(error) => Some(error.to_string()),
        };
        let Some(fault) = fault else {
            self.merged.insert(key);
            return;
        };
        self.notices.push(format!("the browser's copy of the records is left as it is: {fault}"));
        self.unreadable.insert(key);
    }
}
