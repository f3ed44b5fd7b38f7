//! The records under one course id.

use std::collections::{BTreeMap, BTreeSet};

use super::board::Board;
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
    pub medal: Option<Medal>,
    pub rewards: BTreeSet<String>,
    pub boards: BTreeMap<BoardKey, Board>,
}

impl CourseRecords {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Takes in whatever `other` has that is better or new, and returns just that.
    pub fn merge(&mut self, other: &Self) -> Self {
        let mut gained = Self::default();
        if other.medal > self.medal {
            self.medal = other.medal;
            gained.medal = other.medal;
        }
        for reward in &other.rewards {
            if self.rewards.insert(reward.clone()) {
                gained.rewards.insert(reward.clone());
            }
        }
        for (key, board) in &other.boards {
            let is_new_board = !self.boards.contains_key(key);
            let gained_board = self.boards.entry(key.clone()).or_default().merge(board);
            if is_new_board || gained_board != Board::default() {
                gained.boards.insert(key.clone(), gained_board);
            }
        }
        gained
    }
}
