//! Makes a save last in a web page, across reloads and between tabs.

use std::collections::BTreeSet;
use std::io;

use gatelap_save::{PageCopy, PageStorage, SaveFile, Store};
use godot::classes::{Engine, Os};
use godot::prelude::*;
use serde_json::Value;

const NOTHING_LASTS: &str =
    "the browser blocks this page's storage, so new records last until the page is closed";
const ONLY_THE_COPY_LASTS: &str =
    "the browser blocks this page's files, so the records are kept in its small local storage";
const ONLY_THE_FILE_LASTS: &str = "the browser's local storage is blocked or full, so play in one \
    tab at a time, or records may be lost";

/// Only a web template has this singleton.
fn javascript() -> Option<Gd<Object>> {
    let engine = Engine::singleton();
    engine.has_singleton("JavaScriptBridge").then(|| engine.get_singleton("JavaScriptBridge"))?
}

/// The page's `localStorage`, which only the main thread can reach.
struct LocalStorage;

/// Evaluates an expression. Write texts into it as JSON, so that they stay data.
fn evaluate(expression: &str) -> io::Result<Value> {
    let code = format!(
        "(() => {{ try {{ return JSON.stringify([{expression}]); }} catch {{ return ''; }} }})()"
    );
    let answer = javascript().map(|mut bridge| bridge.call("eval", vslice![code, true]));
    let text = answer.and_then(|answer| answer.try_to::<String>().ok()).unwrap_or_default();
    match serde_json::from_str::<Value>(&text) {
        Ok(mut list) => Ok(list.get_mut(0).map(Value::take).unwrap_or_default()),
        Err(_) => Err(io::ErrorKind::PermissionDenied.into()),
    }
}

impl PageStorage for LocalStorage {
    fn keys(&self) -> io::Result<Vec<String>> {
        // Another game on the site may have a key that is not valid Unicode.
        let keys = evaluate("Object.keys(localStorage).filter(key => key.startsWith('gatelap'))")?;
        let keys = keys.as_array().into_iter().flatten();
        Ok(keys.filter_map(Value::as_str).map(String::from).collect())
    }

    fn read(&self, key: &str) -> io::Result<Option<String>> {
        let text = evaluate(&format!("localStorage.getItem({})", Value::from(key)))?;
        Ok(text.as_str().map(String::from))
    }

    fn write(&mut self, key: &str, text: &str) -> io::Result<()> {
        evaluate(&format!("localStorage.setItem({}, {})", Value::from(key), Value::from(text)))?;
        Ok(())
    }

    fn remove(&mut self, key: &str) {
        evaluate(&format!("localStorage.removeItem({})", Value::from(key))).ok();
    }
}

/// What a save needs in a web page, beside its files.
pub struct Browser {
    copy: PageCopy<LocalStorage>,
    /// Godot stores the files under `user://` in the browser's database, unless that is blocked.
    does_file_last: bool,
    does_copy_last: bool,
    /// A save that was opened on another thread has yet to look at the copy.
    has_looked: bool,
    reported: BTreeSet<&'static str>,
}

impl Browser {
    /// Gives `None` outside a web page.
    pub fn new(file: &SaveFile) -> Option<Self> {
        cfg!(target_family = "wasm").then(|| Self {
            copy: PageCopy::new(file, LocalStorage),
            does_file_last: Os::singleton().is_userfs_persistent(),
            does_copy_last: true,
            has_looked: false,
            reported: BTreeSet::new(),
        })
    }

    pub fn has_looked(&self) -> bool {
        self.has_looked
    }

    /// Merges what other tabs and earlier visits have saved.
    pub fn take_in(&mut self, store: &mut Store) {
        if !godot::init::is_main_thread() {
            return;
        }
        self.has_looked = true;
        let Ok(news) = self.copy.take_news() else {
            self.does_copy_last = false;
            return;
        };
        if !news.is_empty() {
            store.change(|records| records.merge(&news));
        }
    }

    /// Hands the records to the browser. Returns whether they will be there on the next visit.
    pub fn keep(&mut self, store: &Store) -> bool {
        self.does_copy_last = self.copy.publish(store.records()).is_ok();
        // Godot stores the files by itself only after a write of its own.
        if let Some(mut bridge) = javascript() {
            bridge.call("force_fs_sync", &[]);
        }
        self.does_copy_last || self.does_file_last
    }

    /// Each problem comes only once.
    pub fn take_problems(&mut self) -> Vec<String> {
        let mut problems = self.copy.take_notices();
        let lack = match (self.does_file_last, self.does_copy_last) {
            (true, true) => return problems,
            (true, false) => ONLY_THE_FILE_LASTS,
            (false, true) => ONLY_THE_COPY_LASTS,
            (false, false) => NOTHING_LASTS,
        };
        if self.reported.insert(lack) {
            problems.push(lack.to_owned());
        }
        problems
    }
}
