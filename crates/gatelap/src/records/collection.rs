//! The records of every course, and what has changed in them.

use super::board::Board;
use super::by_id::BoardId;
use super::contents::{Contents, LATEST_DATE};
use super::course_records::{BoardKey, CourseRecords};
use super::fitting::Search;
use super::receipt::Receipt;
use super::stored_board::StoredBoard;
use crate::{Course, Medal};

/// Everything that a player has achieved.
#[derive(Debug, Default)]
pub struct Records {
    pub(super) contents: Contents,
    /// What has been gained since `take_changes`, once that has been called.
    changes: Option<Contents>,
    /// What has been entered since `take_receipts`, once that has been called.
    pub(super) receipts: Option<Vec<Receipt>>,
}

/// A copy does not track changes: it may end up in the place of records that held something else.
impl Clone for Records {
    fn clone(&self) -> Self {
        Self::holding(self.contents.clone())
    }
}

impl PartialEq for Records {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

impl Records {
    fn holding(contents: Contents) -> Self {
        Self { contents, changes: None, receipts: None }
    }

    /// The records on this version of the course in that category; empty if there are none.
    /// A best time over the course's limit is held at the limit.
    pub fn board(&self, course: &Course, category: &str) -> Board {
        self.fitted_board(course, category, Search::Wanted)
    }

    /// As [`board`](Self::board), but on a course with several ways through it the best segments
    /// are left empty. With many gates in any order, the search for them takes milliseconds after
    /// each run, and only the sum of best needs it.
    pub fn board_without_sum(&self, course: &Course, category: &str) -> Board {
        self.fitted_board(course, category, Search::Skipped)
    }

    fn fitted_board(&self, course: &Course, category: &str, search: Search) -> Board {
        match self.contents.board(course.id(), &BoardKey::new(course, category)) {
            Some(board) if !board.is_empty() => board.fitted_to(course, search),
            _ => Board::default(),
        }
    }

    /// The best medal ever earned under this id, on any version of the course and in any category.
    pub fn medal(&self, course_id: &str) -> Option<Medal> {
        self.contents.courses.get(course_id)?.medal
    }

    /// The rewards granted under this id.
    pub fn rewards(&self, course_id: &str) -> impl Iterator<Item = &str> {
        let records = self.contents.courses.get(course_id);
        records.into_iter().flat_map(|records| &records.rewards).map(String::as_str)
    }

    /// Every course id that has something stored, other than the date on which it was cleared.
    pub fn course_ids(&self) -> impl Iterator<Item = &str> {
        let courses = self.contents.courses.iter();
        courses.filter(|(_, records)| !records.holds_only_clearings()).map(|(id, _)| id.as_str())
    }

    /// Whether nothing at all is stored, not even the date of a clearing.
    pub fn is_empty(&self) -> bool {
        self.contents == Contents::default()
    }

    /// Clears the [board](Self::board) of this version of the course in that category. The course's
    /// medal and rewards stay. `at` is the caller's date, in milliseconds since 1970, or 0.
    ///
    /// The clearing is kept and merged like a record. It drops what any copy of the records entered
    /// before that copy had merged it.
    pub fn clear_board(&mut self, course: &Course, category: &str, at: u64) {
        self.clear_board_by_id(&BoardId::of(course, category), at);
    }

    /// As [`clear_board`](Self::clear_board), without the course.
    pub fn clear_board_by_id(&mut self, board: &BoardId, at: u64) {
        self.replace_board(board, StoredBoard::default(), at);
    }

    /// Clears a board of everything but what is `kept`.
    pub(super) fn replace_board(&mut self, board: &BoardId, mut kept: StoredBoard, at: u64) {
        let BoardId { course_id, key } = board;
        let others_used = self.contents.last_use_of_other_versions(course_id, key).unwrap_or(0);
        let at = at.max(others_used.saturating_add(1));
        kept.cleared = date_after(self.contents.board_cleared(course_id, key), at);
        let mut news = CourseRecords::default();
        news.boards.insert(key.clone(), Box::new(kept));
        self.merge_contents(&Contents::of_course(course_id, news));
    }

    /// As [`clear_board`](Self::clear_board), for every board under this id, its medal and its
    /// rewards.
    pub fn clear_course(&mut self, course_id: &str, at: u64) {
        let latest = match self.contents.courses.get(course_id) {
            Some(records) => records.latest_clearing(),
            None => self.contents.cleared,
        };
        let news = CourseRecords::cleared_at(date_after(latest, at));
        self.merge_contents(&Contents::of_course(course_id, news));
    }

    /// As [`clear_course`](Self::clear_course), for every id.
    pub fn clear_all(&mut self, at: u64) {
        let cleared = date_after(self.contents.latest_clearing(), at);
        self.merge_contents(&Contents { cleared, ..Contents::default() });
    }

    /// Takes in whatever `other` has that is better or new, and whatever it has cleared.
    pub fn merge(&mut self, other: &Self) {
        self.merge_contents(&other.contents);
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
        let contents = self.changes.replace(Contents::default())?;
        Some(Self::holding(contents))
    }

    /// Every change passes through here, so that none escapes the tracking.
    /// Returns whether anything was gained.
    pub(super) fn merge_contents(&mut self, news: &Contents) -> bool {
        let gained = self.contents.merge(news);
        if let Some(changes) = &mut self.changes {
            changes.merge(&gained);
        }
        gained != Contents::default()
    }
}

/// A clearing has to come after those that it covers, even if the clock was set back.
fn date_after(latest: u64, at: u64) -> u64 {
    // A wild date is cut down, to leave room for later clearings.
    let at = at.min(LATEST_DATE / 2);
    at.max(latest + 1).min(LATEST_DATE)
}
