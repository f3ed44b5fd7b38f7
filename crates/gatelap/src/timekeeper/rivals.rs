//! What an attempt is compared with. It is chosen when the attempt is armed, and again at its start.

use super::{RecordBook, Timekeeper};
use crate::ghost::{Ghost, Objection};
use crate::records::Board;
use crate::splits::{self, Pace, Pacer, SplitRow};
use crate::{Attempt, Course, RaceTime};

const CHART_POINTS: usize = 120;

#[derive(Debug, Default)]
pub(super) struct Rivals {
    /// Ghosts that the game has added.
    added: Vec<Ghost>,
    /// The records as they were when the rival was chosen.
    board: Board,
    best_ghost: Option<Ghost>,
    /// The rival's clock at each gate. It is empty without a rival.
    splits: Vec<RaceTime>,
    pacer: Option<Pacer>,
}

impl Rivals {
    /// The rival is the best run, or failing that the first ghost added.
    pub fn choose(&mut self, course: &Course, board: Board) {
        // Decoding a ghost is slow, so it is done only for a new best run.
        if self.board.best != board.best {
            self.best_ghost = board.best_ghost();
        }
        self.board = board;
        self.added.retain(|ghost| ghost.fingerprint() == course.fingerprint());

        let best_splits = match &self.board.best {
            Some(best) => best.splits.as_slice(),
            None => &[],
        };
        if !best_splits.is_empty() {
            self.splits = best_splits.to_vec();
            self.pacer = Some(match &self.best_ghost {
                Some(ghost) => Pacer::of_ghost(ghost),
                None => Pacer::of_splits(course, best_splits),
            });
        } else if let Some(ghost) = self.added.first() {
            self.splits = ghost.splits().to_vec();
            self.pacer = Some(Pacer::of_ghost(ghost));
        } else {
            self.splits.clear();
            self.pacer = None;
        }
    }

    pub fn add(&mut self, ghost: Ghost, course: &Course) -> Result<(), Objection> {
        ghost.judge(course)?;
        if !self.added.contains(&ghost) {
            self.added.push(ghost);
        }
        Ok(())
    }

    pub fn clear_added(&mut self) {
        self.added.clear();
    }

    pub fn ghosts(&self) -> impl Iterator<Item = &Ghost> {
        self.best_ghost.iter().chain(&self.added)
    }

    pub fn split_table(&self, attempt: &Attempt) -> Vec<SplitRow> {
        splits::table(attempt.splits(), &self.splits, &self.board.best_segments)
    }

    pub fn gap_chart(&self, _attempt: &Attempt, run: Option<&Ghost>) -> Vec<(f64, f64)> {
        match (&self.pacer, run) {
            (Some(pacer), Some(run)) => pacer.chart(run, CHART_POINTS),
            _ => Vec::new(),
        }
    }

    pub fn live_gap(&self, attempt: &Attempt) -> Option<RaceTime> {
        self.pacer.as_ref()?.live_gap(attempt)
    }

    pub fn pace(&self, attempt: &Attempt) -> Option<Pace> {
        let best = self.board.best_time();
        match &self.pacer {
            Some(pacer) => pacer.pace(attempt, best),
            None => Pacer::steady(attempt.course()).pace(attempt, best),
        }
    }
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// The ghosts of this attempt: the best run if it has one, then those added.
    pub fn ghosts(&self) -> impl Iterator<Item = &Ghost> {
        self.rivals.ghosts()
    }

    /// A row for each gate passed so far, against the rival: the best run, or else the first ghost added.
    pub fn split_table(&self) -> Vec<SplitRow> {
        match &self.attempt {
            Some(attempt) => self.rivals.split_table(attempt),
            None => Vec::new(),
        }
    }

    /// How far behind the rival the racer is right now: negative when ahead.
    pub fn live_gap(&self) -> Option<RaceTime> {
        self.rivals.live_gap(self.attempt.as_ref()?)
    }

    /// The next medal that is still in reach, and the gap to a run that would just earn it.
    pub fn pace(&self) -> Option<Pace> {
        self.rivals.pace(self.attempt.as_ref()?)
    }
}
