//! Records as JSON. People open saves in editors, so one odd value costs only itself.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

use super::{Best, Board, Records, Shelf, Try};
use crate::{Fingerprint, Medal, RaceTime, text};

/// The newest version of the format that this release reads, and the one it writes.
pub const VERSION: u64 = 1;
/// A larger save is refused.
pub const MAX_BYTES: usize = 256 << 20;
const FORMAT: &str = "gatelap-records";

/// Why a save cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordsError {
    /// A later release wrote it.
    #[error("the save is in format {0} and this Gatelap reads up to {VERSION}")]
    Newer(u64),
    /// It is not a save, or no longer one.
    #[error("the save is damaged: {0}")]
    Damaged(String),
}

/// A save that could be read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// What it holds.
    pub records: Records,
    /// A line for each value that was read from text, or made no sense and was left out.
    pub notices: Vec<String>,
}

fn seconds(times: &[RaceTime]) -> Vec<f64> {
    times.iter().map(|time| time.seconds()).collect()
}

fn board_json((fingerprint, category): &(Fingerprint, String), board: &Board) -> Value {
    let attempt = |attempt: &Try| {
        let Try { at, outcome, time, gates } = attempt;
        json!({ "at": at, "outcome": outcome, "time": time.seconds(), "gates": gates })
    };
    let best = board.best.as_ref();
    json!({
        "fingerprint": fingerprint.to_string(),
        "category": category,
        "time": best.map(|best| best.time.seconds()),
        "splits": best.map(|best| seconds(&best.splits)),
        "ghost": best.and_then(|best| best.ghost.as_ref()).map(|file| BASE64_STANDARD.encode(file)),
        "best_segments": seconds(&board.best_segments),
        "recent": board.recent.iter().map(attempt).collect::<Value>(),
    })
}

impl Records {
    /// The records as JSON, ghosts included.
    pub fn to_json(&self) -> String {
        let shelf = |(id, shelf): (&String, &Shelf)| {
            let boards: Value = shelf.boards.iter().map(|(key, it)| board_json(key, it)).collect();
            let medal = shelf.medal.map(Medal::name);
            (id.clone(), json!({ "medal": medal, "rewards": shelf.rewards, "boards": boards }))
        };
        let courses: Map<String, Value> = self.shelves.iter().map(shelf).collect();
        format!("{:#}\n", json!({ "format": FORMAT, "version": VERSION, "courses": courses }))
    }

    /// Reads what [`to_json`](Self::to_json) wrote, in any usual encoding.
    pub fn from_json(bytes: &[u8]) -> Result<Loaded, RecordsError> {
        let damaged = |cause: &str| RecordsError::Damaged(cause.to_owned());
        if bytes.len() > MAX_BYTES {
            return Err(damaged(&format!("it is over {} MiB", MAX_BYTES >> 20)));
        }
        let save: Value = serde_json::from_str(&text::decode(bytes))
            .map_err(|error| damaged(&error.to_string()))?;
        let version = number(&save["version"]).filter(|_| save["format"] == FORMAT);
        match version.ok_or_else(|| damaged("it is not a Gatelap save"))? as u64 {
            version if version > VERSION => return Err(RecordsError::Newer(version)),
            _ => {}
        }
        let courses = save["courses"].as_object().ok_or_else(|| damaged("it has no courses"))?;
        let mut loaded = Loaded::default();
        for (id, shelf) in courses {
            let shelf = Reader { course_id: id, notices: &mut loaded.notices }.shelf(shelf);
            loaded.records.shelves.insert(id.clone(), shelf);
        }
        Ok(loaded)
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn time(value: &Value) -> Option<RaceTime> {
    let time = match value {
        Value::String(text) => RaceTime::parse(text),
        _ => RaceTime::checked(value.as_f64()?),
    };
    time.filter(|&time| time >= RaceTime::ZERO)
}

fn list<T>(value: &Value, item: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(item).collect()
}

fn attempt(value: &Value) -> Option<Try> {
    Some(Try {
        at: value["at"].as_u64().or_else(|| Some(number(&value["at"])? as u64))?,
        outcome: text::plain(value["outcome"].as_str()?, 40),
        time: time(&value["time"])?,
        gates: number(&value["gates"])? as usize,
    })
}

struct Reader<'a> {
    course_id: &'a str,
    notices: &'a mut Vec<String>,
}

impl Reader<'_> {
    /// Enough to show what is wrong, however much is.
    const MOST_NOTICES: usize = 20;

    fn notice(&mut self, what: &str, value: &Value, outcome: &str) {
        if self.notices.len() < Self::MOST_NOTICES {
            let (id, value) =
                (text::plain(self.course_id, 60), text::plain(&value.to_string(), 40));
            self.notices.push(format!("{id}: {what} is {value}, {outcome}"));
        }
    }

    /// A missing value is simply absent. One that is there and makes no sense is reported.
    fn optional<T>(
        &mut self,
        parent: &Value,
        key: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        let value = parent.get(key).filter(|value| !value.is_null())?;
        let read = read(value);
        if read.is_none() {
            self.notice(key, value, "which cannot be used, so it is left out");
        }
        read
    }

    fn shelf(&mut self, value: &Value) -> Shelf {
        if !value.is_object() {
            self.notice("the entry", value, "which holds no records");
        }
        let medal = self.optional(value, "medal", |medal| Medal::named(medal.as_str()?));
        let name = |reward: &Value| reward.as_str().map(str::to_owned);
        let rewards = self.optional(value, "rewards", |rewards| list(rewards, name));
        let rewards = rewards.into_iter().flatten().collect();
        let mut shelf = Shelf { medal, rewards, ..Shelf::default() };
        self.optional(value, "boards", |boards| boards.is_array().then_some(()));
        for board in value["boards"].as_array().into_iter().flatten() {
            let Some(fingerprint) = board["fingerprint"].as_str().and_then(Fingerprint::parse)
            else {
                self.notice("a fingerprint", &board["fingerprint"], "so its records are left out");
                continue;
            };
            let category = self.optional(board, "category", name).unwrap_or_default();
            shelf.boards.entry((fingerprint, category)).or_default().merge(&self.board(board));
        }
        shelf
    }

    fn board(&mut self, value: &Value) -> Board {
        let stored = &value["time"];
        let record = time(stored).filter(|&time| time > RaceTime::ZERO);
        match record {
            Some(time) if stored.is_string() => {
                self.notice("the record", stored, &format!("which is text; it is read as {time}"));
            }
            None if !stored.is_null() => {
                self.notice("the record", stored, "which is no time, so there is no record");
            }
            _ => {}
        }
        let mut times = |key| self.optional(value, key, |all| list(all, time)).unwrap_or_default();
        let (splits, best_segments) = (times("splits"), times("best_segments"));
        let ghost =
            self.optional(value, "ghost", |text| BASE64_STANDARD.decode(text.as_str()?).ok());
        Board {
            best: record.map(|time| Best { time, splits, ghost: ghost.map(Into::into) }),
            best_segments,
            recent: self.optional(value, "recent", |all| list(all, attempt)).unwrap_or_default(),
        }
    }
}
