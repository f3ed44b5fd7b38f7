//! Reads a board without its course, as a menu has to.

use super::best::{Best, Fastest};
use super::collection::Records;
use super::course_records::{BoardKey, CourseRecords};
use super::stored_board::StoredBoard;
use super::top_ten::{TOP_RUNS, TopRun};
use crate::ghost::Ghost;
use crate::{Course, Fingerprint, Medal, RaceTime};

/// Names a board: one version of a course or of a tour, in one category.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardId {
    pub(super) course_id: String,
    pub(super) key: BoardKey,
}

impl BoardId {
    /// The board of the course as it now is.
    pub fn of(course: &Course, category: &str) -> Self {
        Self::new(course.id(), course.fingerprint(), category)
    }

    /// The board of that version.
    pub fn new(course_id: &str, fingerprint: Fingerprint, category: &str) -> Self {
        let key = BoardKey { fingerprint, category: category.to_owned() };
        Self { course_id: course_id.to_owned(), key }
    }

    /// The id of the course or the tour.
    pub fn course_id(&self) -> &str {
        &self.course_id
    }

    /// The version of the course or the tour.
    pub fn fingerprint(&self) -> Fingerprint {
        self.key.fingerprint
    }

    /// The category.
    pub fn category(&self) -> &str {
        &self.key.category
    }
}

/// What a board shows without its course. Reading it decodes no ghost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The best run. On a tour, its splits are the clock at the end of each stage.
    pub best: Option<Best>,
    /// The best medal earned on this board.
    pub medal: Option<Medal>,
    /// The ten fastest runs, fastest first.
    pub top_ten: Vec<TopRun>,
    run: Fastest,
}

impl Summary {
    /// The time of the best run.
    pub fn best_time(&self) -> Option<RaceTime> {
        self.run.time()
    }

    /// As [`Board::best_ghost`](super::Board::best_ghost).
    pub fn best_ghost(&self) -> Option<Ghost> {
        self.run.ghost()
    }
}

impl Records {
    /// The board of that category, on the version of the course that was played last in any
    /// category. There is none if the course has not been played.
    ///
    /// ```
    /// # let records = gatelap::records::Records::default();
    /// let best_time = match records.last_played("sprint", "kart") {
    ///     Some(board) => records.summary(&board).best_time(),
    ///     None => None,
    /// };
    /// # assert_eq!(best_time, None);
    /// ```
    pub fn last_played(&self, course_id: &str, category: &str) -> Option<BoardId> {
        let latest = self.boards_by_use(course_id).into_iter().next()?;
        Some(BoardId::new(course_id, latest.fingerprint(), category))
    }

    /// Every board under this id, with the one that was played last first.
    pub fn boards_by_use(&self, course_id: &str) -> Vec<BoardId> {
        let Some(course) = self.contents.courses.get(course_id) else { return Vec::new() };
        let mut boards: Vec<_> = course.boards.iter().collect();
        boards.sort_by_key(|(_, board)| std::cmp::Reverse(course.last_use_of(board)));
        let mut ids = Vec::new();
        for (key, _) in boards {
            ids.push(BoardId { course_id: course_id.to_owned(), key: key.clone() });
        }
        ids
    }

    /// The categories that have a best time on the version that was played last, latest first.
    pub fn categories(&self, course_id: &str) -> Vec<String> {
        let boards = self.boards_by_use(course_id);
        let mut categories = Vec::new();
        for board in &boards {
            let has_time = self.stored(board).is_some_and(|stored| stored.run.best.is_some());
            if has_time && board.fingerprint() == boards[0].fingerprint() {
                categories.push(board.category().to_owned());
            }
        }
        categories
    }

    /// What that board holds.
    pub fn summary(&self, board: &BoardId) -> Summary {
        let Some(stored) = self.stored(board) else { return Summary::default() };
        let mut run = stored.run.clone();
        // The time has been edited, so the rest belongs to another run.
        if let Some(best) = &mut run.best
            && best.splits.last() != Some(&best.time)
        {
            *best = Best::of_time(best.time);
        }
        let course = &self.contents.courses[&board.course_id];
        let earned = stored.top_runs.standing().filter_map(|run| run.medal).max();
        Summary {
            best: run.best.clone(),
            medal: earned.max(medal_that_must_be_from(stored, course)),
            top_ten: stored.top_runs.standing().take(TOP_RUNS).cloned().collect(),
            run,
        }
    }

    pub(super) fn stored(&self, board: &BoardId) -> Option<&StoredBoard> {
        self.contents.board(&board.course_id, &board.key)
    }
}

/// The first release kept a medal only for the id. If the course has had just one version, and
/// no board has been cleared, the fastest board earned it.
fn medal_that_must_be_from(board: &StoredBoard, course: &CourseRecords) -> Option<Medal> {
    let time = board.run.time()?;
    let version = course.boards.keys().next()?.fingerprint;
    for (key, other) in &course.boards {
        let is_faster = other.run.time().is_some_and(|other_time| other_time < time);
        if is_faster || key.fingerprint != version || other.cleared > course.cleared {
            return None;
        }
    }
    course.medal
}
