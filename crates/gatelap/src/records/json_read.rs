//! Reads records from JSON. People edit saves, so if one value is invalid, only that is dropped.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::board::{Best, Board, Try};
use super::collection::Records;
use super::course_records::{BoardKey, CourseRecords};
use super::json_write::{FORMAT, VERSION};
use crate::{Fingerprint, Medal, RaceTime, text};

/// A larger save is refused.
pub const MAX_BYTES: usize = 256 << 20;
/// Enough to show what is wrong, however much is.
const MAX_NOTICES: usize = 20;
/// The most characters of a course id that a notice quotes.
const MAX_QUOTED_ID: usize = 60;
/// The most characters of a value that a notice quotes.
const MAX_QUOTED_VALUE: usize = 40;
/// The most characters in an attempt's outcome.
const MAX_OUTCOME: usize = 40;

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

impl Records {
    /// Reads what [`to_json`](Self::to_json) wrote, in any usual encoding.
    pub fn from_json(bytes: &[u8]) -> Result<Loaded, RecordsError> {
        if bytes.len() > MAX_BYTES {
            return Err(RecordsError::Damaged(format!("it is over {} MiB", MAX_BYTES >> 20)));
        }
        let save: Value = serde_json::from_str(&text::decode(bytes))
            .map_err(|error| RecordsError::Damaged(error.to_string()))?;
        check_version(&save)?;
        let Some(courses) = save["courses"].as_object() else {
            return Err(RecordsError::Damaged("it has no courses".to_owned()));
        };

        let mut loaded = Loaded::default();
        for (id, course) in courses {
            let mut reader = CourseReader { course_id: id, notices: &mut loaded.notices };
            loaded.records.courses.insert(id.clone(), reader.read_course(course));
        }
        Ok(loaded)
    }
}

fn check_version(save: &Value) -> Result<(), RecordsError> {
    let version = match number(&save["version"]) {
        Some(version) if save["format"] == FORMAT => version as u64,
        _ => return Err(RecordsError::Damaged("it is not a Gatelap save".to_owned())),
    };
    if version > VERSION {
        return Err(RecordsError::Newer(version));
    }
    Ok(())
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    }
}

fn time(value: &Value) -> Option<RaceTime> {
    let time = match value {
        Value::String(text) => RaceTime::parse(text),
        _ => RaceTime::checked(value.as_f64()?),
    };
    time.filter(|&time| time >= RaceTime::ZERO)
}

fn string(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn medal(value: &Value) -> Option<Medal> {
    Medal::named(value.as_str()?)
}

fn ghost_file(value: &Value) -> Option<Arc<[u8]>> {
    let bytes = BASE64_STANDARD.decode(value.as_str()?).ok()?;
    Some(bytes.into())
}

fn attempt(value: &Value) -> Option<Try> {
    let at = match value["at"].as_u64() {
        Some(exact) => exact,
        None => number(&value["at"])? as u64,
    };
    Some(Try {
        at,
        outcome: text::plain(value["outcome"].as_str()?, MAX_OUTCOME),
        time: time(&value["time"])?,
        gates: number(&value["gates"])? as usize,
    })
}

/// Reads what one course id holds, and notes each value that it cannot use.
struct CourseReader<'a> {
    course_id: &'a str,
    notices: &'a mut Vec<String>,
}

impl CourseReader<'_> {
    fn add_notice(&mut self, what: &str, value: &Value, outcome: &str) {
        if self.notices.len() >= MAX_NOTICES {
            return;
        }
        let id = text::plain(self.course_id, MAX_QUOTED_ID);
        let value = text::plain(&value.to_string(), MAX_QUOTED_VALUE);
        self.notices.push(format!("{id}: {what} is {value}, {outcome}"));
    }

    /// A missing value is simply absent. One that is there and makes no sense is reported.
    fn read_optional<'v, T>(
        &mut self,
        parent: &'v Value,
        key: &str,
        read: impl FnOnce(&'v Value) -> Option<T>,
    ) -> Option<T> {
        let value = &parent[key];
        if value.is_null() {
            return None;
        }
        let result = read(value);
        if result.is_none() {
            self.add_notice(key, value, "which cannot be used, so it is left out");
        }
        result
    }

    /// A list is empty unless all of its items can be used.
    fn read_list<T>(&mut self, parent: &Value, key: &str, read: fn(&Value) -> Option<T>) -> Vec<T> {
        let read_items = |list: &Value| list.as_array()?.iter().map(read).collect();
        self.read_optional(parent, key, read_items).unwrap_or_default()
    }

    fn read_course(&mut self, value: &Value) -> CourseRecords {
        if !value.is_object() {
            self.add_notice("the entry", value, "which holds no records");
        }
        let mut course = CourseRecords {
            medal: self.read_optional(value, "medal", medal),
            rewards: self.read_list(value, "rewards", string).into_iter().collect(),
            ..CourseRecords::default()
        };
        let Some(boards) = self.read_optional(value, "boards", Value::as_array) else {
            return course;
        };
        for stored in boards {
            let Some(key) = self.read_key(stored) else { continue };
            let board = self.read_board(stored);
            course.boards.entry(key).or_default().merge(&board);
        }
        course
    }

    fn read_key(&mut self, board: &Value) -> Option<BoardKey> {
        let stored = &board["fingerprint"];
        let Some(fingerprint) = stored.as_str().and_then(Fingerprint::parse) else {
            self.add_notice("a fingerprint", stored, "so its records are left out");
            return None;
        };
        let category = self.read_optional(board, "category", string).unwrap_or_default();
        Some(BoardKey { fingerprint, category })
    }

    fn read_board(&mut self, board: &Value) -> Board {
        let best_time = self.read_best_time(&board["time"]);
        let splits = self.read_list(board, "splits", time);
        let best_segments = self.read_list(board, "best_segments", time);
        let ghost = self.read_optional(board, "ghost", ghost_file);
        let recent = self.read_list(board, "recent", attempt);
        let best = best_time.map(|time| Best { time, splits, ghost });
        let best_lap = self.read_lap(&board["best_lap"]);
        Board { best, best_segments, recent, best_lap }
    }

    fn read_lap(&mut self, lap: &Value) -> Option<Best> {
        let time = self.read_best_time(&lap["time"])?;
        let ghost = self.read_optional(lap, "ghost", ghost_file);
        Some(Best { time, splits: Vec::new(), ghost })
    }

    fn read_best_time(&mut self, stored: &Value) -> Option<RaceTime> {
        if stored.is_null() {
            return None;
        }
        let Some(best_time) = time(stored).filter(|&time| time > RaceTime::ZERO) else {
            self.add_notice("the record", stored, "which is no time, so there is no record");
            return None;
        };
        if stored.is_string() {
            let outcome = format!("which is text; it is read as {best_time}");
            self.add_notice("the record", stored, &outcome);
        }
        Some(best_time)
    }
}
