//! Enters attempts, laps and rewards.

use super::best::Best;
use super::board::Try;
use super::collection::Records;
use super::contents::Contents;
use super::course_records::{BoardKey, CourseRecords};
use super::legs;
use super::receipt::Deed;
use super::stored_board::StoredBoard;
use super::top_ten::{RunId, TopRun, plain_name};
use crate::ghost::Ghost;
use crate::{Attempt, Course, Medal, Phase, RaceTime};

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
    /// The run's id in the top ten, if it got there.
    pub top_run: Option<RunId>,
}

/// Who made a run, and when.
#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub name: String,
    pub at: u64,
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
        self.enter_as("", attempt, category, ghost, at)
    }

    /// As [`enter`](Self::enter), with a name for the top ten. If that is empty, the run takes the
    /// name in its ghost, or else the [player's name](Self::player_name).
    pub fn enter_as(
        &mut self,
        racer_name: &str,
        attempt: &Attempt,
        category: &str,
        ghost: Option<&Ghost>,
        at: u64,
    ) -> Entry {
        let course = attempt.course();
        let key = BoardKey::new(course, category);
        let racer_name = match ghost {
            Some(ghost) if racer_name.is_empty() => ghost.name(),
            _ => racer_name,
        };
        let signature = self.signature(course.id(), &key, racer_name, at);
        if outcome_of(attempt).is_some() {
            self.keep_receipt(course.id(), || Deed::Attempt {
                key: key.clone(),
                attempt: Box::new(attempt.clone()),
                ghost: ghost.cloned(),
                signature: signature.clone(),
            });
        }
        self.add_attempt(&key, attempt, ghost, &signature)
    }

    pub(super) fn signature(
        &self,
        id: &str,
        key: &BoardKey,
        racer_name: &str,
        at: u64,
    ) -> Signature {
        let mut name = plain_name(racer_name);
        if name.is_empty() {
            name = self.player_name().to_owned();
        }
        // A clock that was set back must not bury the newest attempt, or the newest version.
        let last_attempt = self.contents.board(id, key).and_then(|board| board.recent.last());
        let others_used = self.contents.last_use_of_other_versions(id, key);
        match last_attempt.map(|attempt| attempt.at).max(others_used) {
            Some(latest) => Signature { name, at: at.max(latest.saturating_add(1)) },
            None => Signature { name, at },
        }
    }

    /// Enters one lap of a race. Returns whether it is the new best lap; a tie is not.
    /// The ghost of a slower lap is kept if no faster lap has one.
    pub fn enter_lap(
        &mut self,
        course: &Course,
        category: &str,
        time: RaceTime,
        ghost: Option<&Ghost>,
    ) -> bool {
        if time <= RaceTime::ZERO {
            return false;
        }
        let is_best =
            self.board_without_sum(course, category).best_lap_time().is_none_or(|best| time < best);
        let key = BoardKey::new(course, category);
        self.keep_receipt(course.id(), || Deed::Lap {
            key: key.clone(),
            time,
            ghost: ghost.cloned(),
        });
        self.add_lap(course.id(), &key, time, ghost);
        is_best
    }

    /// Grants a reward of the game's own naming. Returns whether it is new.
    pub fn grant(&mut self, course_id: &str, reward: &str) -> bool {
        self.keep_receipt(course_id, || Deed::Reward(reward.to_owned()));
        self.add_reward(course_id, reward)
    }

    pub(super) fn add_attempt(
        &mut self,
        key: &BoardKey,
        attempt: &Attempt,
        ghost: Option<&Ghost>,
        signature: &Signature,
    ) -> Entry {
        let course = attempt.course();
        let blank = StoredBoard::default();
        let held = self.contents.board(course.id(), key).unwrap_or(&blank);
        let shown = held.run_on(course);
        let mut entry = Entry { previous_best: shown.time(), ..Entry::default() };
        let Some(outcome) = outcome_of(attempt) else { return entry };

        let mut news = StoredBoard::default();
        let mut medal = None;
        news.recent.push(Try {
            at: signature.at,
            outcome: outcome.to_owned(),
            time: attempt.clock(),
            gates: attempt.splits().len(),
        });
        match attempt.finish() {
            Some(finish) if finish.counts && finish.time > RaceTime::ZERO => {
                entry.is_record = entry.previous_best.is_none_or(|best| finish.time < best);
                entry.is_new_medal = finish.medal > self.medal(course.id());
                medal = finish.medal;
                news.add_legs(course, &finish.passes, &finish.splits);
                let top_run = TopRun {
                    name: signature.name.clone(),
                    medal,
                    is_scripted: finish.is_scripted,
                    ..TopRun::unnamed(RunId { time: finish.time, at: signature.at })
                };
                entry.top_run = news.add_top_run(Some(held), top_run);

                let mut run = Best { splits: finish.splits, ..Best::of_time(finish.time) };
                if !legs::has_one_way(course) {
                    run.passes = finish.passes;
                }
                news.run = held.run.news_from(&shown, run, ghost);
                // The legs of a best run from the first release are stored nowhere else.
                if news.run.best.is_some()
                    && let Some((passes, splits)) = held.best_path(course)
                {
                    news.add_legs(course, &passes, splits);
                }
            }
            None if course.rules().keep_abandoned_segments && attempt.counts() => {
                news.add_legs(course, attempt.passes(), attempt.splits());
            }
            _ => {}
        }
        self.add_to_board(course.id(), key, news, medal);
        entry
    }

    pub(super) fn add_lap(
        &mut self,
        course_id: &str,
        key: &BoardKey,
        time: RaceTime,
        ghost: Option<&Ghost>,
    ) {
        let blank = StoredBoard::default();
        let held = &self.contents.board(course_id, key).unwrap_or(&blank).lap;
        let lap = held.news_from(held, Best::of_time(time), ghost);
        self.add_to_board(course_id, key, StoredBoard { lap, ..StoredBoard::default() }, None);
    }

    pub(super) fn add_reward(&mut self, course_id: &str, reward: &str) -> bool {
        let mut news = CourseRecords::cleared_at(self.contents.course_cleared(course_id));
        news.rewards.insert(reward.to_owned());
        self.merge_contents(&Contents::of_course(course_id, news))
    }

    /// Dates the news, so that the clearings so far do not drop it.
    pub(super) fn add_to_board(
        &mut self,
        course_id: &str,
        key: &BoardKey,
        mut board: StoredBoard,
        medal: Option<Medal>,
    ) {
        board.cleared = self.contents.board_cleared(course_id, key);
        let mut news = CourseRecords::cleared_at(self.contents.course_cleared(course_id));
        news.medal = medal;
        news.boards.insert(key.clone(), Box::new(board));
        self.merge_contents(&Contents::of_course(course_id, news));
    }
}

/// None for an attempt that is not over, or never started.
fn outcome_of(attempt: &Attempt) -> Option<&'static str> {
    match attempt.phase() {
        Phase::Ended(reason) if attempt.has_started() => Some(reason.name()),
        _ => Some(attempt.finish()?.outcome()),
    }
}
