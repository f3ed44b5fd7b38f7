//! Saving in a web page: with no thread, and with tabs that each have files of their own.

mod common;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::{fs, io};

use common::*;
use gatelap::records::Records;
use gatelap_save::{PageCopy, PageStorage, Report, SaveFile, Store, unix_millis};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Default)]
struct Entries {
    texts: BTreeMap<String, String>,
    is_full: bool,
}

/// Stands in for `localStorage`.
#[derive(Clone, Default)]
struct Shared(Rc<RefCell<Entries>>);

impl PageStorage for Shared {
    fn keys(&self) -> io::Result<Vec<String>> {
        Ok(self.0.borrow().texts.keys().cloned().collect())
    }

    fn read(&self, key: &str) -> io::Result<Option<String>> {
        Ok(self.0.borrow().texts.get(key).cloned())
    }

    fn write(&mut self, key: &str, text: &str) -> io::Result<()> {
        if self.0.borrow().is_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.0.borrow_mut().texts.insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&mut self, key: &str) {
        self.0.borrow_mut().texts.remove(key);
    }
}

/// A tab that never sees another's files.
struct Tab {
    records: Records,
    copy: PageCopy<Shared>,
}

impl Tab {
    fn open(file: &SaveFile, shared: &Shared) -> Self {
        let mut tab =
            Self { records: Records::default(), copy: PageCopy::new(file, shared.clone()) };
        tab.look();
        tab
    }

    fn look(&mut self) {
        self.records.merge(&self.copy.take_news().unwrap());
    }

    fn grant(&mut self, reward: &str) -> io::Result<()> {
        self.records.grant("test", reward);
        self.copy.publish(&self.records)
    }
}

fn rewards_on_next_visit(file: &SaveFile, shared: &Shared) -> Vec<String> {
    rewards(&Tab::open(file, shared).records)
}

#[test]
fn with_no_thread_a_change_is_in_the_file_when_it_is_called_saved() {
    for size in [SMALL, LARGE] {
        let save = Save::with_boards(size);
        let mut store = Store::open_without_thread(save.file());
        grant(&mut store, "hat");
        assert_eq!(store.poll(), [Report::Saved]);
        assert_eq!(save.rewards(), ["hat"]);
    }
}

#[test]
fn no_order_of_looks_changes_and_reloads_loses_a_record() {
    let save = Save::with_boards(0);
    for seed in 0..50 {
        let mut random = Pcg64::seed_from_u64(seed);
        let shared = Shared::default();
        let mut tabs = [(); 3].map(|()| Tab::open(&save.file(), &shared));
        let mut granted = Vec::new();
        for step in 0..30 {
            let tab = &mut tabs[random.random_range(0..3)];
            match random.random_range(0..4) {
                0 => *tab = Tab::open(&save.file(), &shared),
                1 => tab.look(),
                _ => {
                    granted.push(format!("{step:02}"));
                    tab.grant(&format!("{step:02}")).unwrap();
                }
            }
        }
        assert_eq!(rewards_on_next_visit(&save.file(), &shared), granted, "seed {seed}");

        Tab::open(&save.file(), &shared).grant("last").unwrap();
        assert_eq!(shared.keys().unwrap().len(), 1, "old copies pile up, with seed {seed}");
    }
}

#[test]
fn a_tab_that_still_has_cleared_records_does_not_bring_them_back() {
    let save = Save::with_boards(0);
    let shared = Shared::default();
    let mut stale = Tab::open(&save.file(), &shared);
    stale.records = boards(1);
    stale.copy.publish(&stale.records).unwrap();

    let mut clearing = Tab::open(&save.file(), &shared);
    clearing.records.clear_board(&course(), "0", unix_millis());
    clearing.copy.publish(&clearing.records).unwrap();
    stale.grant("hat").unwrap();

    let records = Tab::open(&save.file(), &shared).records;
    assert_eq!(records.board(&course(), "0").best_time(), None);
    assert_eq!(rewards(&records), ["hat"]);
}

#[test]
fn deleting_the_file_removes_its_copy_and_no_other() {
    let [deleted, kept] = [SMALL, SMALL].map(Save::with_boards);
    let shared = Shared::default();
    for save in [&deleted, &kept] {
        Tab::open(&save.file(), &shared).grant("hat").unwrap();
    }
    fs::remove_file(&deleted.path).unwrap();
    assert!(rewards_on_next_visit(&deleted.file(), &shared).is_empty());
    assert_eq!(rewards_on_next_visit(&kept.file(), &shared), ["hat"]);
    assert_eq!(shared.keys().unwrap().len(), 1);
}

#[test]
fn full_storage_keeps_the_old_copy_and_the_next_try_catches_up() {
    let save = Save::with_boards(0);
    let shared = Shared::default();
    let mut tab = Tab::open(&save.file(), &shared);
    tab.grant("a").unwrap();
    shared.0.borrow_mut().is_full = true;
    assert!(tab.grant("b").is_err());
    assert_eq!(rewards_on_next_visit(&save.file(), &shared), ["a"]);

    shared.0.borrow_mut().is_full = false;
    tab.copy.publish(&tab.records).unwrap();
    assert_eq!(rewards_on_next_visit(&save.file(), &shared), ["a", "b"]);
}

#[test]
fn a_copy_that_is_damaged_or_newer_is_named_once_and_left_alone() {
    let newer = r#"{"format": "gatelap-records", "version": 99}"#;
    for (text, cause) in [("{\"for", "left as it is"), (newer, "newer version")] {
        let save = Save::with_boards(0);
        let mut shared = Shared::default();
        Tab::open(&save.file(), &shared).grant("lost").unwrap();
        let key = shared.keys().unwrap().remove(0);
        shared.write(&key, text).unwrap();

        let mut tab = Tab::open(&save.file(), &shared);
        tab.grant("hat").unwrap();
        tab.look();
        let notices = tab.copy.take_notices();
        assert!(notices.len() == 1 && notices[0].contains(cause), "{notices:?}");
        assert_eq!(shared.read(&key).unwrap().as_deref(), Some(text));
        assert_eq!(rewards_on_next_visit(&save.file(), &shared), ["hat"]);
    }
}
