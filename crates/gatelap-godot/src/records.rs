//! The record store for scripts.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use gatelap::records::Records;
use gatelap_save::{Report, SaveFile, Store};
use godot::classes::ProjectSettings;
use godot::prelude::*;

use crate::result::medal_name;
use crate::ticker;

const DEFAULT_PATH: &str = "user://gatelap/records.json";

thread_local! {
    static DEFAULT: RefCell<Option<Gd<TimeTrialRecords>>> = RefCell::default();
    /// The records that have signals to emit, now or when the disk has answered.
    static BUSY: RefCell<BTreeSet<InstanceId>> = RefCell::default();
    static IS_AWAITING_EXIT: Cell<bool> = const { Cell::new(false) };
}

/// Lets go of the default records before the engine stops, which waits for their last save.
pub fn release_default() {
    DEFAULT.take();
}

/// The default records outlive GDScript, and freeing a lambda after that corrupts memory. So their
/// listeners are told the last news and dropped when the tree goes.
fn drop_listeners_at_exit() {
    let Some(mut root) = (!IS_AWAITING_EXIT.get()).then(ticker::root).flatten() else { return };
    IS_AWAITING_EXIT.set(true);
    let at_exit = Callable::from_fn("drop_listeners", |_| {
        poll();
        let Some(mut records) = DEFAULT.with_borrow(Clone::clone) else { return };
        for signal in ["changed", "saved", "problem_found"] {
            for link in records.get_signal_connection_list(signal).iter_shared() {
                records.disconnect(signal, &link.at("callable").to());
            }
        }
    });
    root.connect("tree_exited", &at_exit);
}

pub fn poll() {
    for id in BUSY.take() {
        if let Ok(records) = Gd::try_from_instance_id(id) {
            TimeTrialRecords::tell(records);
        }
    }
}

enum Keeping {
    Memory(Records),
    Disk(Store),
}

/// Best times, ghosts, splits and rewards, for any number of courses.
///
/// Trials use `get_default()`, which saves by itself. To keep the records in your own save instead,
/// pass `TimeTrialRecords.new()` to `set_default()`, and use `changed`, `to_json()` and `merge_json()`.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct TimeTrialRecords {
    base: Base<RefCounted>,
    #[init(val = Keeping::Memory(Records::default()))]
    keeping: Keeping,
    has_changed: bool,
    problems: PackedStringArray,
}

#[godot_api]
impl TimeTrialRecords {
    /// An attempt or a reward has been entered.
    #[signal]
    fn changed();
    /// Every change so far is on disk.
    #[signal]
    fn saved();
    /// The save is damaged, newer or cannot be written. Play goes on; show `message` to the player.
    #[signal]
    fn problem_found(message: GString);

    /// Opens a save, which is written on a thread of its own after each change.
    #[func]
    fn open(path: GString) -> Gd<Self> {
        let file = SaveFile::new(ProjectSettings::singleton().globalize_path(&path).to_string());
        let mut records = Self::new_gd();
        records.bind_mut().keeping = Keeping::Disk(Store::open(file));
        Self::tell(records.clone());
        records
    }

    /// The records that trials use unless they have their own: `user://gatelap/records.json`.
    #[func]
    pub fn get_default() -> Gd<Self> {
        drop_listeners_at_exit();
        DEFAULT.with_borrow(Clone::clone).unwrap_or_else(|| {
            let records = if godot::init::is_editor_hint() {
                Self::new_gd()
            } else {
                Self::open(DEFAULT_PATH.into())
            };
            Self::set_default(Some(records.clone()));
            records
        })
    }

    /// Replaces the default records. Null goes back to the usual file.
    #[func]
    fn set_default(records: Option<Gd<Self>>) {
        drop_listeners_at_exit();
        DEFAULT.replace(records);
    }

    /// The best medal ever earned under this id, whatever edits the course has had, or an empty name.
    #[func]
    fn get_medal(&self, course_id: GString) -> StringName {
        medal_name(self.all().medal(&course_id.to_string()))
    }

    /// Grants a reward of your own naming, which outlives edits of the course. Returns whether it is new.
    #[func(gd_self)]
    fn grant_reward(this: Gd<Self>, course_id: GString, reward: GString) -> bool {
        Self::change(&this, |records| records.grant(&course_id.to_string(), &reward.to_string()))
    }

    /// Whether the reward has been granted.
    #[func]
    fn has_reward(&self, course_id: GString, reward: GString) -> bool {
        self.all().rewards(&course_id.to_string()).any(|held| reward == held)
    }

    /// Everything, ghosts included, as text for your own save.
    #[func]
    fn to_json(&self) -> String {
        self.all().to_json()
    }

    /// Takes in what `to_json()` gave, keeping whichever is better. Returns a line for each thing that was wrong with it.
    #[func(gd_self)]
    fn merge_json(this: Gd<Self>, text: GString) -> PackedStringArray {
        let problems = match Records::from_json(text.to_string().as_bytes()) {
            Ok(loaded) => {
                Self::change(&this, |records| records.merge(&loaded.records));
                loaded.notices
            }
            Err(error) => vec![error.to_string()],
        };
        problems.iter().map(GString::from).collect()
    }

    /// Every problem so far, including those found on opening, before anything could connect to `problem_found`.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        self.problems.clone()
    }

    /// Waits until every change is on disk. Quitting does this by itself.
    #[func(gd_self)]
    fn flush(mut this: Gd<Self>) {
        if let Keeping::Disk(store) = &mut this.bind_mut().keeping {
            store.flush();
        }
        Self::tell(this);
    }

    pub fn all(&self) -> &Records {
        match &self.keeping {
            Keeping::Memory(records) => records,
            Keeping::Disk(store) => store.records(),
        }
    }

    /// The signals follow at the end of the tick.
    pub fn change<T>(this: &Gd<Self>, change: impl FnOnce(&mut Records) -> T) -> T {
        BUSY.with_borrow_mut(|busy| busy.insert(this.instance_id()));
        ticker::start();
        let mut this = this.clone();
        let mut this = this.bind_mut();
        this.has_changed = true;
        match &mut this.keeping {
            Keeping::Memory(records) => change(records),
            Keeping::Disk(store) => store.change(change),
        }
    }

    fn tell(mut this: Gd<Self>) {
        let (id, mut reports) = (this.instance_id(), Vec::new());
        if let Keeping::Disk(store) = &mut this.bind_mut().keeping {
            reports = store.poll();
            BUSY.with_borrow_mut(|busy| busy.extend(store.has_news().then_some(id)));
        }
        if std::mem::take(&mut this.bind_mut().has_changed) {
            this.signals().changed().emit();
        }
        for report in reports {
            match report {
                Report::Problem(message) => {
                    godot_warn!("Time trial records: {message}.");
                    this.bind_mut().problems.push(&message);
                    this.signals().problem_found().emit(&message);
                }
                _ => this.signals().saved().emit(),
            }
        }
    }
}
