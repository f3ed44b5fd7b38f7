//! Keeps one copy of the records in step with the files, reading and writing as little as it can.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, mem};

use gatelap::records::Records;

use crate::disk::{self, Stamp};
use crate::error::{SaveError, cannot_use};
use crate::journal::Journal;
use crate::lock::{self, Lock};
use crate::paths::Paths;
use crate::reader::{self, Found};
use crate::receipts::Receipts;

/// A save up to this size is always written whole, so that most saves are one plain JSON file.
const SMALL_SAVE_BYTES: u64 = 128 << 10;
/// How many times [`Mirror::save_whole`] waits for the lock while other writers are making progress.
const MAX_LOCK_WAITS: usize = 15;

#[derive(Debug)]
pub struct Mirror {
    paths: Paths,
    journal: Journal,
    /// Everything that has been read or added, so that lost files can be written again.
    records: Records,
    /// The part of `records` that is in neither the main file nor the journal.
    unwritten: Records,
    /// The part of `unwritten` that is not in a waiting file either.
    only_in_memory: Records,
    /// What the store has entered since the last save that worked.
    receipts: Receipts,
    /// The waiting files whose records have been taken in.
    waiting_files: Vec<PathBuf>,
    /// What has been read that was not known before.
    news: Records,
    notices: Vec<String>,
    /// The main file when it was last read or written, if it was there and could be read.
    stamp: Option<Stamp>,
    needs_repair: bool,
    /// The main file had been deleted at the last read, and its leftovers are still there.
    is_deleted: bool,
    /// The length of the lock's file at the last read. It grows with each deletion.
    lock_length: u64,
    /// Records have been dropped because the save was deleted, and the store has yet to be told.
    has_forgotten: bool,
    /// The last wait for the lock was in vain, so the next try does not wait.
    is_locked_out: bool,
    /// After compacting has failed, it is not tried again until the journal is this long.
    next_compaction: u64,
}

impl Mirror {
    /// Touches nothing yet.
    pub fn new(paths: Paths) -> Self {
        Self {
            journal: Journal::new(&paths),
            paths,
            records: Records::default(),
            unwritten: Records::default(),
            only_in_memory: Records::default(),
            receipts: Receipts::default(),
            waiting_files: Vec::new(),
            news: Records::default(),
            notices: Vec::new(),
            stamp: None,
            needs_repair: false,
            is_deleted: false,
            lock_length: 0,
            has_forgotten: false,
            is_locked_out: false,
            next_compaction: 0,
        }
    }

    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn take_news(&mut self) -> Records {
        mem::take(&mut self.news)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        mem::take(&mut self.notices)
    }

    /// Whether records have been dropped since the last call, because the save was deleted.
    pub fn take_has_forgotten(&mut self) -> bool {
        mem::take(&mut self.has_forgotten)
    }

    /// Adds changes, for the next save to write.
    pub fn add(&mut self, changes: &Records, receipts: Receipts) {
        self.receipts.append(receipts);
        self.receipts.drop_cleared(changes, &self.records);
        let gained = merge_and_list_gains(&mut self.records, changes);
        self.unwritten.merge(&gained);
        self.only_in_memory.merge(&gained);
    }

    /// Whether a save would write anything.
    pub fn has_work(&self) -> bool {
        !self.unwritten.is_empty() || !self.waiting_files.is_empty() || self.needs_repair
    }

    /// Reads whatever has changed on disk since the last read.
    pub fn read_changes(&mut self) -> Result<(), SaveError> {
        let is_same_file = self.stamp.is_some() && self.stamp == disk::stamp(&self.paths.main);
        if is_same_file && !self.journal.has_shrunk() {
            // If this fails, the journal's position is past lines that were not taken in.
            let stamp = self.stamp.take();
            let found = reader::read_news(&self.paths, &mut self.journal, &self.waiting_files)?;
            if let Some(found) = found {
                self.stamp = stamp;
                self.take_in(found);
                return Ok(());
            }
        }
        self.read_all()?;
        Ok(())
    }

    /// Copies a large save whose copy is missing, damaged or out of date. Without this it would
    /// have no good copy until the next compaction. A failure leaves things as they were, so it
    /// is not reported.
    pub fn renew_stale_copy(&self) {
        let main = &self.paths.main;
        let copy = self.paths.copy();
        if !self.is_large() || self.needs_repair || disk::are_equal(main, &copy) {
            return;
        }
        let Ok(Some(_lock)) = Lock::acquire(&self.paths, Duration::ZERO) else { return };
        if self.stamp.is_some() && self.stamp == disk::stamp(main) {
            disk::copy(main, &copy).ok();
        }
    }

    /// Puts what has been added on disk, at a cost in step with it.
    pub fn save_changes(&mut self) -> Result<(), SaveError> {
        self.write_changes()?;
        self.receipts = Receipts::default();
        Ok(())
    }

    fn write_changes(&mut self) -> Result<(), SaveError> {
        if !self.has_work() {
            self.read_changes()?;
        }
        if !self.has_work() {
            return Ok(());
        }
        let patience = if self.is_locked_out { Duration::ZERO } else { lock::PATIENCE };
        let lock = Lock::acquire(&self.paths, patience)?;
        self.is_locked_out = lock.is_none();
        let Some(lock) = lock else { return self.write_waiting_file() };
        if self.is_large() { self.append_or_rewrite(&lock) } else { self.rewrite(&lock) }
    }

    /// Leaves everything in the main file and its copy.
    pub fn save_whole(&mut self) -> Result<(), SaveError> {
        for _ in 0..MAX_LOCK_WAITS {
            let before = disk::stamp(&self.paths.main);
            if let Some(lock) = Lock::acquire(&self.paths, lock::PATIENCE)? {
                return self.rewrite(&lock);
            }
            if disk::stamp(&self.paths.main) == before {
                break;
            }
        }
        self.write_waiting_file()
    }

    fn is_large(&self) -> bool {
        let longest = disk::length(&self.paths.main).max(disk::length(&self.paths.copy()));
        longest > SMALL_SAVE_BYTES
    }

    /// Returns the obstacle to writing the save whole, if there is one.
    fn read_all(&mut self) -> Result<Option<SaveError>, SaveError> {
        // Taken first, so that a file which is replaced during the read is read again next time.
        let stamp = disk::stamp(&self.paths.main);
        self.stamp = None;
        self.journal = Journal::new(&self.paths);
        let found = reader::read_all(&self.paths, &mut self.journal)?;
        self.stamp = stamp;
        self.waiting_files.clear();

        self.is_deleted = found.is_deleted;
        let lock_length = disk::length(&self.paths.lock());
        if found.is_deleted || lock_length > self.lock_length {
            self.forget_saved_records();
        }
        self.lock_length = lock_length;
        self.unwritten = merge_and_list_gains(&mut found.records.clone(), &self.records);
        Ok(self.take_in(found))
    }

    /// Keeps only the changes that were never part of the deleted save.
    fn forget_saved_records(&mut self) {
        self.records = self.only_in_memory.clone();
        self.news = Records::default();
        self.has_forgotten = true;
    }

    fn take_in(&mut self, mut found: Found) -> Option<SaveError> {
        for records in [&found.records, &found.waiting] {
            let gained = merge_and_list_gains(&mut self.records, records);
            self.news.merge(&gained);
        }
        self.unwritten.merge(&found.waiting);
        self.waiting_files.append(&mut found.waiting_files);
        self.notices.append(&mut found.notices);
        self.needs_repair |= found.needs_repair;
        self.enter_receipts_again();
        found.obstacle
    }

    /// A run that lost to records which have since been cleared or deleted may be the record now.
    fn enter_receipts_again(&mut self) {
        self.records.take_changes();
        self.receipts.enter_into(&mut self.records);
        let gained = self.records.take_changes().unwrap_or_default();
        self.unwritten.merge(&gained);
        self.only_in_memory.merge(&gained);
        self.news.merge(&gained);
    }

    fn append_or_rewrite(&mut self, lock: &Lock) -> Result<(), SaveError> {
        self.read_changes()?;
        if self.is_deleted || !self.journal.can_append() {
            return self.rewrite(lock);
        }
        // The line comes first because it needs little room: it may fit where a rewrite does not.
        if !self.unwritten.is_empty() {
            self.journal.append(&self.unwritten)?;
        }
        self.mark_written();
        if self.needs_repair {
            return self.rewrite(lock);
        }
        self.compact_if_due(lock);
        Ok(())
    }

    /// Waiting until the journal is half as long as the main file keeps the cost of all the
    /// compactions in step with the changes that filled it.
    fn compact_if_due(&mut self, lock: &Lock) {
        let length = self.journal.length();
        if length <= disk::length(&self.paths.main) / 2 || length < self.next_compaction {
            return;
        }
        // The changes are safe in the journal, so a failure is not the player's concern.
        if self.rewrite(lock).is_err() {
            self.next_compaction = 2 * length;
        }
    }

    /// Writes the main file and its copy, unless they already hold everything.
    fn rewrite(&mut self, lock: &Lock) -> Result<(), SaveError> {
        for path in self.paths.half_written_files() {
            fs::remove_file(path).ok();
        }
        if let Some(obstacle) = self.read_all()? {
            return Err(obstacle);
        }
        if self.is_deleted {
            self.remove_leftovers(lock)?;
        }
        let main = self.paths.main.clone();
        let copy = self.paths.copy();
        if self.has_work() || self.journal.exists() || !disk::are_equal(&main, &copy) {
            let json = self.records.to_json();
            disk::replace(&main, json.as_bytes()).map_err(cannot_use(&main))?;
            self.stamp = disk::stamp(&main);
            // If the copy cannot be written, the next save tries again.
            self.needs_repair = true;
            disk::replace(&copy, json.as_bytes()).map_err(cannot_use(&copy))?;
            self.needs_repair = false;
            self.journal.remove();
            self.next_compaction = 0;
        }
        self.mark_written();
        Ok(())
    }

    /// This comes before a new main file is written, since they would then be read with it.
    fn remove_leftovers(&mut self, lock: &Lock) -> Result<(), SaveError> {
        let lock_path = self.paths.lock();
        lock.note_deletion().map_err(cannot_use(&lock_path))?;
        self.lock_length = disk::length(&lock_path);
        for path in self.paths.leftovers() {
            disk::remove(&path).map_err(cannot_use(&path))?;
        }
        disk::sync_folder(self.paths.folder());
        self.is_deleted = false;
        Ok(())
    }

    fn mark_written(&mut self) {
        self.unwritten = Records::default();
        self.only_in_memory = Records::default();
        for path in self.waiting_files.drain(..) {
            fs::remove_file(path).ok();
        }
    }

    /// Saves without the lock, into a file that every load reads and the next save takes in.
    fn write_waiting_file(&mut self) -> Result<(), SaveError> {
        // Nothing is written beside a newer save, and this finds out whether it is one.
        self.read_changes()?;
        if !self.only_in_memory.is_empty() {
            let path = self.paths.new_waiting_file(self.is_deleted);
            let json = self.only_in_memory.to_json();
            disk::replace(&path, json.as_bytes()).map_err(cannot_use(self.paths.folder()))?;
            self.only_in_memory = Records::default();
            self.waiting_files.push(path);
        }
        self.notices.push(format!(
            "another process holds {}, so new records are kept beside the save until it lets go",
            self.paths.lock().display()
        ));
        Ok(())
    }
}

/// Merges `other` into `records`, and returns the part of it that was better or new.
fn merge_and_list_gains(records: &mut Records, other: &Records) -> Records {
    records.take_changes();
    records.merge(other);
    records.take_changes().unwrap_or_default()
}
