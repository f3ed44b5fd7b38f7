//! What an attempt is compared with. It is chosen when the attempt is armed, and again at its start.

use super::{RecordBook, Timekeeper};
use crate::ghost::{Ghost, Objection};
use crate::records::Board;
use crate::splits::{Pace, Pacer, SplitRow};
use crate::{Attempt, Course, Pass, RaceTime};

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
    /// The gate of each of those splits, if that is known.
    passes: Vec<Pass>,
    pacer: Option<Pacer>,
}

impl Rivals {
    /// The rival is the best run, or failing that the first ghost added.
    pub fn choose(&mut self, course: &Course, board: Board) {
        // Decoding a ghost is slow, so it is done only for a new best run.
        if !self.board.has_same_ghost(&board) {
            self.best_ghost = board.best_ghost();
        }
        self.board = board;
        self.added.retain(|ghost| ghost.fingerprint() == course.fingerprint());

        if let Some(best) = &self.board.best
            && !best.splits.is_empty()
        {
            self.splits = best.splits.clone();
            self.passes = best.passes.clone();
            self.pacer = Some(match &self.best_ghost {
                Some(ghost) if ghost.time() == best.time => Pacer::of_ghost(ghost),
                _ => Pacer::of_splits(course, &best.splits),
            });
        } else if let Some(ghost) = self.best_ghost.iter().chain(&self.added).next() {
            self.splits = ghost.splits().to_vec();
            self.passes = ghost.judge(course).map(|finish| finish.passes).unwrap_or_default();
            self.pacer = Some(Pacer::of_ghost(ghost));
        } else {
            self.splits.clear();
            self.passes.clear();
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
        self.board.split_table(attempt, &self.splits, &self.passes)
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
