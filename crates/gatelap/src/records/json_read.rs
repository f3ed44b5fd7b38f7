//! Reads records from JSON. People edit saves, so if one value is invalid, only that is dropped.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::best::{Best, Fastest, TimedGhost};
use super::board::Try;
use super::collection::Records;
use super::contents::{LATEST_DATE, PlayerName};
use super::course_records::{BoardKey, CourseRecords};
use super::ghost_file::{GhostData, GhostFile};
use super::json_write::{FORMAT, SKIPPED, START, VERSION};
use super::legs::{BestLegs, Stop};
use super::stage_run::StageRun;
use super::stored_board::StoredBoard;
use super::top_ten::{RunId, TopRun, TopRuns, plain_name};
use crate::{Fingerprint, Medal, Pass, RaceTime, text};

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
const LEFT_OUT: &str = "which cannot be used, so it is left out";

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
        let mut reader = Reader { course_id: "the save", notices: &mut loaded.notices };
        let contents = &mut loaded.records.contents;
        contents.cleared = reader.read_clearing(&save, 0);
        contents.player = reader.read_player(&save);
        for (id, course) in courses {
            reader.course_id = id;
            contents.courses.insert(id.clone(), reader.read_course(course, contents.cleared));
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

fn ghost_file(value: &Value) -> Option<GhostData> {
    let bytes = BASE64_STANDARD.decode(value.as_str()?).ok()?;
    Some(GhostData::of_bytes(bytes))
}

fn whole_number(value: &Value, largest: u64) -> Option<u64> {
    let number = number(value)?;
    let is_whole = number.fract() == 0.0 && (0.0..=largest as f64).contains(&number);
    is_whole.then_some(number as u64)
}

fn date(value: &Value) -> Option<u64> {
    whole_number(value, LATEST_DATE)
}

fn count(value: &Value) -> Option<u32> {
    Some(whole_number(value, u64::from(u32::MAX))? as u32)
}

fn pass(value: &Value) -> Option<Pass> {
    let (index, way) = value.as_str()?.split_once('/')?;
    let is_skipped = way == SKIPPED;
    let via = if is_skipped { 0 } else { way.parse().ok()? };
    Some(Pass { index: index.parse().ok()?, via, is_skipped })
}

fn stop(name: &str) -> Option<Stop> {
    let (lap, rest) = name.split_once('/')?;
    let (gate, via) = rest.split_once('/')?;
    Some(Stop { lap: lap.parse().ok()?, gate: gate.parse().ok()?, via: via.parse().ok()? })
}

fn fingerprint(value: &Value) -> Option<Fingerprint> {
    Fingerprint::parse(value.as_str()?)
}

fn name(value: &Value) -> Option<String> {
    Some(plain_name(value.as_str()?))
}

fn date_of_run(run: &Value) -> Option<u64> {
    match run["at"].as_u64() {
        Some(exact) => Some(exact),
        None => Some(number(&run["at"])? as u64),
    }
}

fn attempt(value: &Value) -> Option<Try> {
    Some(Try {
        at: date_of_run(value)?,
        outcome: text::plain(value["outcome"].as_str()?, MAX_OUTCOME),
        time: time(&value["time"])?,
        gates: number(&value["gates"])? as usize,
    })
}

/// Reads the values of a save, and notes each one that it cannot use.
struct Reader<'a> {
    /// What a notice blames.
    course_id: &'a str,
    notices: &'a mut Vec<String>,
}

impl Reader<'_> {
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
            self.add_notice(key, value, LEFT_OUT);
        }
        result
    }

    /// A list is empty unless all of its items can be used.
    fn read_list<T>(&mut self, parent: &Value, key: &str, read: fn(&Value) -> Option<T>) -> Vec<T> {
        let read_items = |list: &Value| list.as_array()?.iter().map(read).collect();
        self.read_optional(parent, key, read_items).unwrap_or_default()
    }

    /// The date of the latest clearing that covers `parent`, given the one around it.
    fn read_clearing(&mut self, parent: &Value, inherited: u64) -> u64 {
        self.read_optional(parent, "cleared", date).unwrap_or(0).max(inherited)
    }

    fn read_course(&mut self, value: &Value, save_cleared: u64) -> CourseRecords {
        if !value.is_object() {
            self.add_notice("the entry", value, "which holds no records");
        }
        let mut course = CourseRecords {
            cleared: self.read_clearing(value, save_cleared),
            medal: self.read_optional(value, "medal", medal),
            rewards: self.read_list(value, "rewards", string).into_iter().collect(),
            ..CourseRecords::default()
        };
        if self.read_optional(value, "author_medal", Value::as_bool) == Some(true) {
            course.medal = Some(Medal::Author);
        }
        let Some(boards) = self.read_optional(value, "boards", Value::as_array) else {
            return course;
        };
        for stored in boards {
            let Some(key) = self.read_key(stored) else { continue };
            let board = self.read_board(stored, course.cleared);
            course.merge_board(&key, &board);
        }
        course
    }

    fn read_key(&mut self, board: &Value) -> Option<BoardKey> {
        let stored = &board["fingerprint"];
        let Some(fingerprint) = fingerprint(stored) else {
            self.add_notice("a fingerprint", stored, "so its records are left out");
            return None;
        };
        let category = self.read_optional(board, "category", string).unwrap_or_default();
        Some(BoardKey { fingerprint, category })
    }

    fn read_board(&mut self, stored: &Value, course_cleared: u64) -> StoredBoard {
        let mut board = StoredBoard::cleared_at(self.read_clearing(stored, course_cleared));
        board.run = self.read_fastest(stored);
        let splits = self.read_list(stored, "splits", time);
        let passes = self.read_list(stored, "passes", pass);
        if let Some(best) = &mut board.run.best {
            best.splits = splits;
            best.passes = passes;
            best.stages = self.read_stages(stored).unwrap_or_default();
        }
        if let Some(lap) = self.read_object(stored, "best_lap") {
            board.lap = self.read_fastest(lap);
        }
        board.segments = self.read_list(stored, "best_segments", time);
        board.legs = self.read_legs(stored);
        board.recent = self.read_list(stored, "recent", attempt);
        board.top_runs = match self.read_optional(stored, "top_ten", Value::as_array) {
            Some(runs) => self.read_top_runs(runs),
            None => TopRuns::implied_by(board.run.time(), &board.recent),
        };
        board
    }

    fn read_player(&mut self, save: &Value) -> PlayerName {
        let Some(stored) = self.read_object(save, "player") else { return PlayerName::default() };
        PlayerName {
            renamings: self.read_optional(stored, "renamings", count).unwrap_or(0),
            name: self.read_optional(stored, "name", name).unwrap_or_default(),
        }
    }

    fn read_top_runs(&mut self, list: &[Value]) -> TopRuns {
        let mut runs = TopRuns::default();
        for stored in list {
            let time = time(&stored["time"]).filter(|&time| time > RaceTime::ZERO);
            let (Some(time), Some(at)) = (time, date_of_run(stored)) else {
                self.add_notice("a run in the top ten", stored, LEFT_OUT);
                continue;
            };
            runs.insert(&TopRun {
                id: RunId { time, at },
                name: self.read_optional(stored, "name", name).unwrap_or_default(),
                medal: self.read_optional(stored, "medal", medal),
                is_scripted: self.read_optional(stored, "scripted", Value::as_bool) == Some(true),
                renamings: self.read_optional(stored, "renamings", count).unwrap_or(0),
                is_removed: self.read_optional(stored, "removed", Value::as_bool) == Some(true),
            });
        }
        runs
    }

    /// Stages are known by their order, so they are all left out if one cannot be used.
    fn read_stages(&mut self, board: &Value) -> Option<Vec<StageRun>> {
        let mut stages = Vec::new();
        for stored in self.read_optional(board, "stages", Value::as_array)? {
            let Some(fingerprint) = fingerprint(&stored["fingerprint"]) else {
                self.add_notice("a stage", stored, "so the stages are left out");
                return None;
            };
            stages.push(StageRun {
                fingerprint,
                category: self.read_optional(stored, "category", string).unwrap_or_default(),
                splits: self.read_list(stored, "splits", time),
                passes: self.read_list(stored, "passes", pass),
                ghost: self.read_ghost(stored),
            });
        }
        Some(stages)
    }

    fn read_object<'v>(&mut self, parent: &'v Value, key: &str) -> Option<&'v Value> {
        self.read_optional(parent, key, |value| value.is_object().then_some(value))
    }

    fn read_fastest(&mut self, stored: &Value) -> Fastest {
        let time = self.read_best_time(&stored["time"]);
        let ghost = self.read_ghost(stored);
        let best = time.map(|time| Best { ghost, ..Best::of_time(time) });
        Fastest { best, stand_in: self.read_stand_in(stored) }
    }

    fn read_stand_in(&mut self, parent: &Value) -> Option<TimedGhost> {
        let stored = self.read_object(parent, "stand_in")?;
        let time = self.read_optional(stored, "time", time)?;
        Some(TimedGhost { time, file: self.read_ghost(stored)? })
    }

    fn read_ghost(&mut self, parent: &Value) -> Option<GhostFile> {
        let data = self.read_optional(parent, "ghost", ghost_file)?;
        let generation = self.read_optional(parent, "ghost_generation", count).unwrap_or(0);
        Some(GhostFile { generation, data })
    }

    fn read_legs(&mut self, board: &Value) -> BestLegs {
        let mut legs = BestLegs::default();
        let Some(stored) = self.read_optional(board, "legs", Value::as_object) else { return legs };
        for (from_name, onward) in stored {
            let from = stop(from_name);
            if from.is_none() && from_name != START {
                self.refuse_leg("the start of a leg", &Value::from(from_name.as_str()));
                continue;
            }
            let Some(onward) = onward.as_object() else {
                self.refuse_leg("a list of legs", onward);
                continue;
            };
            for (to_name, stored_time) in onward {
                match (stop(to_name), time(stored_time)) {
                    (Some(to), Some(time)) => legs.insert(from, to, time),
                    (None, _) => {
                        self.refuse_leg("the end of a leg", &Value::from(to_name.as_str()))
                    }
                    (_, None) => self.refuse_leg("the time of a leg", stored_time),
                }
            }
        }
        legs
    }

    fn refuse_leg(&mut self, what: &str, value: &Value) {
        self.add_notice(what, value, LEFT_OUT);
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
