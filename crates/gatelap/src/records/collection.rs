//! The records of every course, and what has changed in them.

use std::collections::BTreeMap;

use super::board::{Best, Board, Try};
use super::course_records::{BoardKey, CourseRecords};
use crate::ghost::Ghost;
use crate::{Attempt, Course, Medal, Phase, RaceTime, splits};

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
#[derive(Debug, Default)]
pub struct Records {
    pub(super) courses: BTreeMap<String, CourseRecords>,
    /// What has been gained since `take_changes`, once that has been called.
    changes: Option<BTreeMap<String, CourseRecords>>,
}

/// A copy does not track changes: it may end up in the place of records that held something else.
impl Clone for Records {
    fn clone(&self) -> Self {
        Self { courses: self.courses.clone(), changes: None }
    }
}

impl PartialEq for Records {
    fn eq(&self, other: &Self) -> bool {
        self.courses == other.courses
    }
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
        let course = attempt.course();
        let before = self.board(course, category);
        let previous_best = before.best.map(|best| best.time);
        let mut entry = Entry { previous_best, ..Entry::default() };

        let finish = attempt.finish();
        let outcome = match (attempt.phase(), &finish) {
            (Phase::Ended(reason), _) if attempt.has_started() => reason.name(),
            (_, Some(finish)) => finish.outcome(),
            _ => return entry,
        };
        // A clock that was set back must not bury the newest attempt.
        let at = match before.recent.last() {
            Some(last) => at.max(last.at.saturating_add(1)),
            None => at,
        };

        let mut news = CourseRecords::default();
        let board = news.boards.entry(BoardKey::new(course, category)).or_default();
        board.recent.push(Try {
            at,
            outcome: outcome.to_owned(),
            time: attempt.clock(),
            gates: attempt.splits().len(),
        });
        if let Some(finish) = finish
            && finish.counts
            && finish.time > RaceTime::ZERO
        {
            entry.is_record = previous_best.is_none_or(|best| attempt.clock() < best);
            entry.is_new_medal = finish.medal > self.medal(course.id());
            news.medal = finish.medal;
            board.best_segments = splits::segments(&finish.splits).collect();
            if entry.is_record {
                board.best = Some(Best::new(attempt.clock(), finish.splits, ghost));
            }
        }
        self.merge_course(course.id(), &news);
        entry
    }

    /// Enters one lap of a race. Returns whether it is the new best lap; a tie is not.
    pub fn enter_lap(
        &mut self,
        course: &Course,
        category: &str,
        time: RaceTime,
        ghost: Option<&Ghost>,
    ) -> bool {
        let best_time = self.board(course, category).best_lap_time();
        if time <= RaceTime::ZERO || best_time.is_some_and(|best| best <= time) {
            return false;
        }
        let mut news = CourseRecords::default();
        let board = news.boards.entry(BoardKey::new(course, category)).or_default();
        board.best_lap = Some(Best::new(time, Vec::new(), ghost));
        self.merge_course(course.id(), &news);
        true
    }

    /// The records on this version of the course in that category; empty if there are none.
    /// A best time over the course's limit is held at the limit.
    pub fn board(&self, course: &Course, category: &str) -> Board {
        let Some(records) = self.courses.get(course.id()) else { return Board::default() };
        match records.boards.get(&BoardKey::new(course, category)) {
            Some(board) => board.clone().fitted_to(course),
            None => Board::default(),
        }
    }

    /// The best medal ever earned under this id, on any version of the course and in any category.
    pub fn medal(&self, course_id: &str) -> Option<Medal> {
        self.courses.get(course_id)?.medal
    }

    /// Grants a reward of the game's own naming. Returns whether it is new.
    pub fn grant(&mut self, course_id: &str, reward: &str) -> bool {
        let mut news = CourseRecords::default();
        news.rewards.insert(reward.to_owned());
        self.merge_course(course_id, &news)
    }

    /// The rewards granted under this id.
    pub fn rewards(&self, course_id: &str) -> impl Iterator<Item = &str> {
        let records = self.courses.get(course_id);
        records.into_iter().flat_map(|records| &records.rewards).map(String::as_str)
    }

    /// Every course id that has something stored.
    pub fn course_ids(&self) -> impl Iterator<Item = &str> {
        self.courses.keys().map(String::as_str)
    }

    /// Whether nothing at all is stored.
    pub fn is_empty(&self) -> bool {
        self.courses.is_empty()
    }

    /// Takes in whatever `other` has that is better or new.
    pub fn merge(&mut self, other: &Self) {
        for (id, records) in &other.courses {
            self.merge_course(id, records);
        }
    }

    /// What has been gained since the last call, as records of its own. Merging them into an
    /// earlier copy brings that copy up to date. The cost is in step with the changes.
    ///
    /// The first call starts the tracking and returns `None`, as does the first call on a clone.
    ///
    /// ```
    /// let mut records = gatelap::records::Records::default();
    /// records.grant("sprint", "hat");
    /// assert_eq!(records.take_changes(), None);
    ///
    /// records.grant("sprint", "hat");
    /// records.grant("sprint", "pennant");
    /// let changes = records.take_changes().unwrap();
    /// assert_eq!(changes.rewards("sprint").collect::<Vec<_>>(), ["pennant"]);
    /// ```
    pub fn take_changes(&mut self) -> Option<Self> {
        let courses = self.changes.replace(BTreeMap::new())?;
        Some(Self { courses, changes: None })
    }

    /// Every change passes through here, so that none escapes the tracking.
    /// Returns whether anything was gained.
    fn merge_course(&mut self, id: &str, news: &CourseRecords) -> bool {
        let is_new_course = !self.courses.contains_key(id);
        let gained = self.courses.entry(id.to_owned()).or_default().merge(news);
        if gained.is_empty() && !is_new_course {
            return false;
        }
        if let Some(changes) = &mut self.changes {
            changes.entry(id.to_owned()).or_default().merge(&gained);
        }
        true
    }
}
