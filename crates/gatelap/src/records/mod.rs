//! Best times, best segments, recent attempts and rewards, for any number of courses.
//!
//! [`Records`] is plain data. Two copies [merge](Records::merge) in any order without loss, which
//! is what lets several processes share one save.

mod board;
mod json;

use std::collections::{BTreeMap, BTreeSet};

pub use self::board::{Best, Board, RECENT_ATTEMPTS, Try};
pub use self::json::{Loaded, MAX_BYTES, RecordsError, VERSION};
use crate::ghost::Ghost;
use crate::{Attempt, Course, Fingerprint, Medal, Phase, RaceTime};

/// What one course id holds. The medal and the rewards outlive an edit of the course.
#[derive(Clone, Debug, Default, PartialEq)]
struct Shelf {
    medal: Option<Medal>,
    rewards: BTreeSet<String>,
    boards: BTreeMap<(Fingerprint, String), Board>,
}

/// What an attempt changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// It is the new best time. A tie is not.
    pub is_record: bool,
    /// The best time before it.
    pub previous_best: Option<RaceTime>,
    /// Its medal is better than any earned before under this course id.
    pub is_new_medal: bool,
}

/// Everything that a player has achieved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    shelves: BTreeMap<String, Shelf>,
}

impl Records {
    /// Enters an attempt that is over. `at` is the caller's date, in milliseconds since 1970.
    /// One that never started leaves no trace, and one that did not finish sets no record.
    pub fn enter(
        &mut self,
        attempt: &Attempt,
        category: &str,
        ghost: Option<&Ghost>,
        at: u64,
    ) -> Entry {
        let (course, finish) = (attempt.course(), attempt.finish());
        let previous_best = self.board(course, category).best.map(|best| best.time);
        let mut entry = Entry { previous_best, ..Entry::default() };
        let outcome = match (attempt.phase(), &finish) {
            (Phase::Ended(reason), _) if attempt.has_started() => reason.name(),
            (_, Some(finish)) => finish.outcome(),
            _ => return entry,
        };
        let shelf = self.shelves.entry(course.id().to_owned()).or_default();
        let board = shelf.boards.entry((course.fingerprint(), category.to_owned())).or_default();
        let (time, gates) = (attempt.clock(), attempt.splits().len());
        // A clock that was set back must not bury the newest attempt.
        let at = board.recent.last().map_or(at, |last| at.max(last.at.saturating_add(1)));
        let recent = vec![Try { at, outcome: outcome.to_owned(), time, gates }];
        let mut news = Board { recent, ..Board::default() };
        if let Some(finish) = finish.filter(|finish| finish.counts && finish.time > RaceTime::ZERO)
        {
            entry.is_record = previous_best.is_none_or(|best| time < best);
            entry.is_new_medal = finish.medal > shelf.medal;
            shelf.medal = shelf.medal.max(finish.medal);
            news.best_segments = crate::splits::segments(&finish.splits).collect();
            news.best = entry.is_record.then(|| Best::new(time, finish.splits, ghost));
        }
        board.merge(&news);
        entry
    }

    /// The records on this version of the course in that category; empty if there are none.
    /// A best time over the course's limit is held at the limit.
    pub fn board(&self, course: &Course, category: &str) -> Board {
        let key = (course.fingerprint(), category.to_owned());
        let stored = self.shelves.get(course.id()).and_then(|shelf| shelf.boards.get(&key));
        stored.cloned().unwrap_or_default().fitted_to(course)
    }

    /// The best medal ever earned under this id, on any version of the course and in any category.
    pub fn medal(&self, course_id: &str) -> Option<Medal> {
        self.shelves.get(course_id)?.medal
    }

    /// Grants a reward of the game's own naming. Returns whether it is new.
    pub fn grant(&mut self, course_id: &str, reward: &str) -> bool {
        self.shelves.entry(course_id.to_owned()).or_default().rewards.insert(reward.to_owned())
    }

    /// The rewards granted under this id.
    pub fn rewards(&self, course_id: &str) -> impl Iterator<Item = &str> {
        self.shelves.get(course_id).into_iter().flat_map(|shelf| &shelf.rewards).map(String::as_str)
    }

    /// Every course id that has something stored.
    pub fn course_ids(&self) -> impl Iterator<Item = &str> {
        self.shelves.keys().map(String::as_str)
    }

    /// Takes in whatever `other` has that is better or new.
    pub fn merge(&mut self, other: &Self) {
        for (id, theirs) in &other.shelves {
            let ours = self.shelves.entry(id.clone()).or_default();
            ours.medal = ours.medal.max(theirs.medal);
            ours.rewards.extend(theirs.rewards.iter().cloned());
            for (key, board) in &theirs.boards {
                ours.boards.entry(key.clone()).or_default().merge(board);
            }
        }
    }
}
