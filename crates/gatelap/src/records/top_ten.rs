//! The fastest runs on a board, with their names.
//!
//! A merge keeps the fastest of both lists. A run that is taken off the list stays in it, marked,
//! because otherwise the next merge would bring it back.

use super::board::Try;
use crate::{Medal, RaceTime, text};

/// How many runs a top ten shows.
pub const TOP_RUNS: usize = 10;
/// The most characters in a name in the top ten.
pub const MAX_PLAYER_NAME: usize = 20;
/// How many runs are kept, so that the next ones can move up when some are removed.
const KEPT_RUNS: usize = 50;

/// Tells one run on a board from the others. The lower one ranks first, so a tie goes to the
/// earlier run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct RunId {
    /// Its time.
    pub time: RaceTime,
    /// When it ended, in milliseconds since 1970, or 0 if that is not known.
    pub at: u64,
}

/// A run in a top ten.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TopRun {
    /// Its time and date.
    pub id: RunId,
    /// One line of plain text, which may be empty. Never use it as markup or a path.
    pub name: String,
    /// The medal that it earned at the time.
    pub medal: Option<Medal>,
    /// A script passed a gate or changed the clock.
    pub is_scripted: bool,
    /// How many times the name has been changed. A merge keeps the name with the higher number.
    pub(super) renamings: u32,
    pub(super) is_removed: bool,
}

impl TopRun {
    pub(super) fn unnamed(id: RunId) -> Self {
        Self {
            id,
            name: String::new(),
            medal: None,
            is_scripted: false,
            renamings: 0,
            is_removed: false,
        }
    }

    /// Takes in what another copy of the same run knows.
    fn merge(&mut self, other: &Self) {
        if (other.renamings, &other.name) > (self.renamings, &self.name) {
            self.renamings = other.renamings;
            self.name = other.name.clone();
        }
        self.medal = self.medal.max(other.medal);
        self.is_scripted |= other.is_scripted;
        self.is_removed |= other.is_removed;
    }
}

/// A name as the top ten keeps it: one short line, with no space at either end.
pub fn plain_name(name: &str) -> String {
    let line = text::plain(name.trim_start(), MAX_PLAYER_NAME);
    line.trim().to_owned()
}

/// The runs of one board, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct TopRuns(Vec<TopRun>);

impl TopRuns {
    pub fn of(run: TopRun) -> Self {
        Self(vec![run])
    }

    /// The list of a board that was saved without one: just its best run.
    pub fn implied_by(best_time: Option<RaceTime>, recent: &[Try]) -> Self {
        let Some(time) = best_time else { return Self::default() };
        let attempt = recent.iter().find(|attempt| attempt.counts() && attempt.time == time);
        let at = attempt.map_or(0, |attempt| attempt.at);
        Self::of(TopRun::unnamed(RunId { time, at }))
    }

    /// Every run that is kept, the removed ones included.
    pub fn all(&self) -> &[TopRun] {
        &self.0
    }

    /// The runs that have not been removed, fastest first.
    pub fn standing(&self) -> impl Iterator<Item = &TopRun> {
        self.0.iter().filter(|run| !run.is_removed)
    }

    pub fn find(&self, id: RunId) -> Option<&TopRun> {
        self.standing().find(|run| run.id == id)
    }

    /// The place from 0 that such a run has or would have, if that is in the top ten.
    pub fn place_for(&self, id: RunId) -> Option<usize> {
        let place = self.standing().take_while(|run| run.id < id).count();
        (place < TOP_RUNS).then_some(place)
    }

    /// Whether one more run can be marked as removed, and still leave room for ten.
    pub fn has_room_to_remove(&self) -> bool {
        let removed = self.0.len() - self.standing().count();
        removed < KEPT_RUNS - TOP_RUNS
    }

    pub fn insert(&mut self, run: &TopRun) {
        match self.0.binary_search_by_key(&run.id, |held| held.id) {
            Ok(place) => self.0[place].merge(run),
            Err(place) => self.0.insert(place, run.clone()),
        }
        self.0.truncate(KEPT_RUNS);
    }

    /// Takes in whatever `other` has that is new, and returns just that.
    pub fn merge(&mut self, other: &Self) -> Self {
        if other.0.is_empty() {
            return Self::default();
        }
        let before = self.0.clone();
        for run in &other.0 {
            self.insert(run);
        }
        Self(self.0.iter().filter(|run| !before.contains(run)).cloned().collect())
    }
}
