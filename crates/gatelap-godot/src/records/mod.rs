//! The record store for scripts.

mod board;
mod book;
mod browser;
mod by_id;
mod lifetime;
mod saving;

use gatelap::records::Records;
use gatelap_save::{Report, SaveFile};
use godot::classes::ProjectSettings;
use godot::prelude::*;

pub use self::board::{TimeTrialBoard, TimeTrialEntry};
pub use self::book::RecordsInUse;
pub use self::lifetime::shut_down;
use self::saving::Saving;
use crate::bridge::Bridge;
use crate::info::{Medal, medal_name};

enum Keeping {
    Memory(Records),
    Disk(Box<Saving>),
}

/// Best times, top tens, ghosts, splits and rewards, for any number of courses and tours.
///
/// Trials use [method get_default], which saves by itself. To keep the records in your own save instead,
/// pass `TimeTrialRecords.new()` to [method set_default], and use [signal changed], [method to_json] and
/// [method merge_json].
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
    /// An attempt, a reward or a name has been entered, or something has been cleared.
    #[signal]
    fn changed();

    /// Every change so far is on disk.
    #[signal]
    fn saved();

    /// The save is damaged, is from a newer version or cannot be written, or the browser blocks it. Play
    /// goes on, so show `message` to the player.
    #[signal]
    fn problem_found(message: GString);

    /// Opens a save, which is written after each change. Except on the web, a thread of its own does that.
    #[func]
    fn open(path: GString) -> Gd<Self> {
        let file = SaveFile::new(ProjectSettings::singleton().globalize_path(&path).to_string());
        let mut records = Self::new_gd();
        records.bind_mut().keeping = Keeping::Disk(Box::new(Saving::open(file)));
        Self::emit_signals(records.clone());
        records
    }

    /// The records that trials use unless they have their own: `user://gatelap/records.json`.
    #[func]
    fn get_default() -> Gd<Self> {
        lifetime::default_records()
    }

    /// Replaces the default records. Null goes back to the usual file.
    #[func]
    fn set_default(records: Option<Gd<Self>>) {
        lifetime::replace_default_records(records);
    }

    /// The best medal ever earned under this id, whatever edits the course has had.
    #[func]
    fn get_medal_id(&self, course_id: GString) -> Medal {
        self.all().medal(&course_id.to_string()).into()
    }

    /// As [method get_medal_id], by name: `author`, `gold`, `silver`, `bronze`, or empty for none.
    #[func]
    fn get_medal(&self, course_id: GString) -> StringName {
        medal_name(self.all().medal(&course_id.to_string()))
    }

    /// Grants a reward of your own naming, which outlives edits of the course. Returns whether it is new.
    #[func(gd_self)]
    fn grant_reward(this: Gd<Self>, course_id: GString, reward: GString) -> bool {
        Self::change(this, |records| records.grant(&course_id.to_string(), &reward.to_string()))
    }

    /// Whether the reward has been granted.
    #[func]
    fn has_reward(&self, course_id: GString, reward: GString) -> bool {
        self.all().rewards(&course_id.to_string()).any(|held| reward == held)
    }

    /// Clears everything under this id: every category and version of the course, with its medal and
    /// its rewards. Neither the save's backup nor [method merge_json] brings them back.
    #[func(gd_self)]
    fn clear_course(this: Gd<Self>, course_id: GString) {
        Self::clear(this, |records, now| records.clear_course(&course_id.to_string(), now));
    }

    /// As [method clear_course], for every course.
    #[func(gd_self)]
    fn clear_all(this: Gd<Self>) {
        Self::clear(this, Records::clear_all);
    }

    /// Everything, ghosts included, as text for your own save.
    #[func]
    fn to_json(&self) -> String {
        self.all().to_json()
    }

    /// Takes in what [method to_json] gave, and keeps whichever records are better. Returns a line for
    /// each thing that was wrong with the text.
    #[func(gd_self)]
    fn merge_json(this: Gd<Self>, text: GString) -> PackedStringArray {
        let problems = match Records::from_json(text.to_string().as_bytes()) {
            Ok(loaded) => {
                Self::change(this, |records| records.merge(&loaded.records));
                loaded.notices
            }
            Err(error) => vec![error.to_string()],
        };
        problems.iter().map(GString::from).collect()
    }

    /// Every problem so far. That includes those found on opening, before anything could connect to
    /// [signal problem_found].
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        self.problems.clone()
    }

    /// Waits until every change is on disk, and tries again if a save has failed. Quitting does this by itself.
    #[func(gd_self)]
    fn flush(mut this: Gd<Self>) {
        if let Keeping::Disk(saving) = &mut this.bind_mut().keeping {
            saving.flush();
        }
        Self::emit_signals(this);
    }

    /// `clear` is given today's date. No trial goes on racing a ghost that has been cleared.
    pub fn clear<T>(this: Gd<Self>, clear: impl FnOnce(&mut Records, u64) -> T) -> T {
        let now = gatelap_save::unix_millis();
        let result = Self::change(this, |records| clear(records, now));
        lifetime::on_main_thread(Bridge::refresh_tour_rivals);
        lifetime::on_main_thread(Bridge::refresh_all_rivals);
        result
    }

    fn all(&self) -> &Records {
        match &self.keeping {
            Keeping::Memory(records) => records,
            Keeping::Disk(saving) => saving.records(),
        }
    }

    /// The signals follow at the end of the tick.
    fn change<T>(mut this: Gd<Self>, change: impl FnOnce(&mut Records) -> T) -> T {
        let mut records = this.bind_mut();
        records.has_changed = true;
        let result = match &mut records.keeping {
            Keeping::Memory(records) => change(records),
            Keeping::Disk(saving) => saving.change(change),
        };
        drop(records);
        lifetime::emit_signals_later(this.instance_id());
        result
    }

    fn emit_signals(mut this: Gd<Self>) {
        let id = this.instance_id();
        let mut reports = Vec::new();
        if let Keeping::Disk(saving) = &mut this.bind_mut().keeping {
            reports = saving.poll();
            if saving.has_news() {
                lifetime::emit_signals_later(id);
            }
        }
        let has_changed = std::mem::take(&mut this.bind_mut().has_changed);
        if has_changed {
            this.signals().changed().emit();
        }
        for report in reports {
            if let Report::Problem(message) = report {
                warn(&message);
                this.bind_mut().problems.push(&message);
                this.signals().problem_found().emit(&message);
            } else {
                this.signals().saved().emit();
            }
        }
    }
}

fn warn(problem: &str) {
    godot_warn!("Time trial records: {problem}.");
}
