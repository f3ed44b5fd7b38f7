//! A save that is open, on a disk or in a web page.

use gatelap::records::Records;
use gatelap_save::{Report, SaveFile, Store};

use super::browser::Browser;

pub struct Saving {
    store: Store,
    browser: Option<Browser>,
}

impl Saving {
    pub fn open(file: SaveFile) -> Self {
        let Some(mut browser) = Browser::new(&file) else {
            return Self { store: Store::open(file), browser: None };
        };
        // A page's files are in memory, and its main thread must never wait for another.
        let mut store = Store::open_without_thread(file);
        browser.take_in(&mut store);
        Self { store, browser: Some(browser) }
    }

    pub fn records(&self) -> &Records {
        self.store.records()
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Records) -> T) -> T {
        if let Some(browser) = &mut self.browser {
            browser.take_in(&mut self.store);
        }
        self.store.change(change)
    }

    pub fn flush(&mut self) {
        self.store.flush();
    }

    /// Whether [`poll`](Self::poll) has something to do, now or soon.
    pub fn has_news(&self) -> bool {
        self.store.has_news() || self.browser.as_ref().is_some_and(|browser| !browser.has_looked())
    }

    pub fn poll(&mut self) -> Vec<Report> {
        let Some(browser) = &mut self.browser else { return self.store.poll() };
        if !godot::init::is_main_thread() {
            return Vec::new();
        }
        if !browser.has_looked() {
            browser.take_in(&mut self.store);
        }
        let mut reports = self.store.poll();
        if reports.contains(&Report::Saved) && !browser.keep(&self.store) {
            reports.retain(|report| *report != Report::Saved);
        }
        reports.extend(browser.take_problems().into_iter().map(Report::Problem));
        reports
    }
}
