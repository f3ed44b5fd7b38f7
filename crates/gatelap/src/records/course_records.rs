//! The records under one course id.

use std::collections::{BTreeMap, BTreeSet};

use super::stored_board::StoredBoard;
use crate::{Course, Fingerprint, Medal};

/// Names a board: one version of a course, in one category.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BoardKey {
    pub fingerprint: Fingerprint,
    pub category: String,
}

impl BoardKey {
    pub fn new(course: &Course, category: &str) -> Self {
        Self { fingerprint: course.fingerprint(), category: category.to_owned() }
    }
}

/// What one course id holds. The medal and the rewards outlive an edit of the course.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CourseRecords {
    /// The date of the latest clearing that covers the whole id, or 0. No board's is earlier.
    pub cleared: u64,
    pub medal: Option<Medal>,
    pub rewards: BTreeSet<String>,
    /// A map makes room for many entries at once, and most maps hold one change, so they are boxed.
    pub boards: BTreeMap<BoardKey, Box<StoredBoard>>,
}

impl CourseRecords {
    /// Records that hold nothing since the clearing of that date.
    pub fn cleared_at(cleared: u64) -> Self {
        Self { cleared, ..Self::default() }
    }

    /// Whether a clearing is all that it holds.
    pub fn holds_only_clearings(&self) -> bool {
        self.latest_clearing() > 0
            && self.medal.is_none()
            && self.rewards.is_empty()
            && self.boards.values().all(|board| board.is_empty())
    }

    /// The date of the latest clearing of the id or of any of its boards.
    pub fn latest_clearing(&self) -> u64 {
        self.boards.values().map(|board| board.cleared).fold(self.cleared, u64::max)
    }

    /// When one of its boards was last played. Clearing that board alone counts too, or else an
    /// older version would seem to be the latest again.
    pub fn last_use_of(&self, board: &StoredBoard) -> u64 {
        let played = board.recent.iter().map(|attempt| attempt.at).max().unwrap_or(0);
        if board.cleared > self.cleared { played.max(board.cleared) } else { played }
    }

    /// Drops all that was entered without knowing of a clearing of that date.
    pub fn clear(&mut self, date: u64) {
        if date > self.cleared {
            self.cleared = date;
            self.medal = None;
            self.rewards.clear();
            self.boards.retain(|_, board| board.cleared >= date);
        }
    }

    /// Takes in whatever `other` has that is better or new, and returns just that, if there is any.
    pub fn merge(&mut self, other: &Self) -> Option<Self> {
        let is_newly_cleared = other.cleared > self.cleared;
        self.clear(other.cleared);

        let mut gained = Self::cleared_at(self.cleared);
        if other.cleared == self.cleared {
            if other.medal > self.medal {
                self.medal = other.medal;
                gained.medal = other.medal;
            }
            for reward in &other.rewards {
                if self.rewards.insert(reward.clone()) {
                    gained.rewards.insert(reward.clone());
                }
            }
        }
        for (key, board) in &other.boards {
            if let Some(gained_board) = self.merge_board(key, board) {
                gained.boards.insert(key.clone(), Box::new(gained_board));
            }
        }

        if gained == Self::cleared_at(self.cleared) && !is_newly_cleared {
            return None;
        }
        Some(gained)
    }

    pub fn merge_board(&mut self, key: &BoardKey, board: &StoredBoard) -> Option<StoredBoard> {
        if board.cleared < self.cleared {
            return None;
        }
        if let Some(ours) = self.boards.get_mut(key) {
            return ours.merge(board);
        }
        let mut ours = StoredBoard::cleared_at(board.cleared);
        ours.merge(board);
        self.boards.insert(key.clone(), Box::new(ours.clone()));
        Some(ours)
    }
}
