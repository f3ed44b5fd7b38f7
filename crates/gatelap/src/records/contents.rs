//! All that a save holds, and how two saves merge.
//!
//! Clearing cannot simply remove records, since the next merge would bring them back. Instead,
//! each board and each course id carries the date of the latest clearing that was known when its
//! records were entered, and a merge drops whatever carries an earlier date than it should.

use std::collections::BTreeMap;

use super::course_records::{BoardKey, CourseRecords};
use super::stored_board::StoredBoard;

/// The latest date of a clearing: the largest whole number that every reader of JSON keeps exactly.
pub(super) const LATEST_DATE: u64 = (1 << 53) - 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Contents {
    /// The date on which everything was last cleared, or 0. No course's is earlier.
    pub cleared: u64,
    pub courses: BTreeMap<String, CourseRecords>,
    pub player: PlayerName,
}

/// The name that was entered last. A merge keeps the greater.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlayerName {
    /// How many times it has been changed.
    pub renamings: u32,
    pub name: String,
}

impl Contents {
    pub fn of_course(id: &str, records: CourseRecords) -> Self {
        Self { courses: BTreeMap::from([(id.to_owned(), records)]), ..Self::default() }
    }

    pub fn board(&self, id: &str, key: &BoardKey) -> Option<&StoredBoard> {
        Some(self.courses.get(id)?.boards.get(key)?)
    }

    /// The date of the latest clearing that covers the whole id.
    pub fn course_cleared(&self, id: &str) -> u64 {
        self.courses.get(id).map_or(self.cleared, |course| course.cleared)
    }

    /// The date of the latest clearing that covers the board.
    pub fn board_cleared(&self, id: &str, key: &BoardKey) -> u64 {
        self.board(id, key).map_or(self.course_cleared(id), |board| board.cleared)
    }

    /// The latest date on which another version of the course was played or cleared.
    pub fn last_use_of_other_versions(&self, id: &str, key: &BoardKey) -> Option<u64> {
        let course = self.courses.get(id)?;
        let others = course.boards.iter().filter(|(other, _)| other.fingerprint != key.fingerprint);
        others.map(|(_, board)| course.last_use_of(board)).max()
    }

    /// The date of the latest clearing of anything.
    pub fn latest_clearing(&self) -> u64 {
        self.courses.values().map(CourseRecords::latest_clearing).fold(self.cleared, u64::max)
    }

    /// Takes in whatever `other` has that is better or new, and returns just that.
    pub fn merge(&mut self, other: &Self) -> Self {
        let mut gained = Self::default();
        if other.cleared > self.cleared {
            self.cleared = other.cleared;
            gained.cleared = other.cleared;
            self.courses.retain(|_, course| course.latest_clearing() >= other.cleared);
            for course in self.courses.values_mut() {
                course.clear(other.cleared);
            }
        }
        if other.player > self.player {
            self.player = other.player.clone();
            gained.player = other.player.clone();
        }
        for (id, course) in &other.courses {
            if let Some(gained_course) = self.merge_course(id, course) {
                gained.courses.insert(id.clone(), gained_course);
            }
        }
        gained
    }

    fn merge_course(&mut self, id: &str, course: &CourseRecords) -> Option<CourseRecords> {
        if let Some(ours) = self.courses.get_mut(id) {
            return ours.merge(course);
        }
        if course.latest_clearing() < self.cleared {
            return None;
        }
        let mut ours = CourseRecords::cleared_at(self.cleared);
        ours.merge(course);
        self.courses.insert(id.to_owned(), ours.clone());
        Some(ours)
    }
}
