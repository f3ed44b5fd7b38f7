//! What an attempt is compared with. It is fixed when the attempt starts.

use gatelap::ghost::Ghost;
use gatelap::records::Board;
use gatelap::splits::{self, Pacer};
use gatelap::{Attempt, RaceTime};
use godot::prelude::*;

use super::{State, Timer};
use crate::ghost::TimeTrialGhost;

const CHART_POINTS: usize = 120;

#[derive(Default)]
pub struct Rivals {
    /// Ghosts that the game has added.
    added: Vec<Gd<TimeTrialGhost>>,
    board: Board,
    best: Option<Gd<TimeTrialGhost>>,
    splits: Vec<RaceTime>,
    pacer: Option<Pacer>,
}

impl Rivals {
    pub fn table(&self, splits: &[RaceTime]) -> Array<VarDictionary> {
        let row = |row: splits::SplitRow| {
            vdict! {
                "time" => row.split.seconds(),
                "gap" => row.gap.map_or(f64::NAN, RaceTime::seconds),
                "segment" => row.segment.seconds(),
                "is_best_segment" => row.is_best_segment,
            }
        };
        splits::table(splits, &self.splits, &self.board.best_segments)
            .into_iter()
            .map(row)
            .collect()
    }

    pub fn chart(&self, run: Option<&Ghost>) -> PackedVector2Array {
        let points =
            self.pacer.as_ref().zip(run).map(|(pacer, run)| pacer.chart(run, CHART_POINTS));
        points
            .into_iter()
            .flatten()
            .map(|(share, gap)| Vector2::new(share as f32, gap as f32))
            .collect()
    }
}

impl State {
    pub(super) fn board(&self) -> Board {
        let board = |attempt: &Attempt| {
            self.records().bind().all().board(attempt.course(), &self.options.category)
        };
        self.attempt.as_ref().map(board).unwrap_or_default()
    }

    /// The rival is the best run, or failing that the first ghost added.
    pub(super) fn choose_rivals(&mut self) {
        let (board, Some(attempt)) = (self.board(), &self.attempt) else { return };
        let (course, rivals) = (attempt.course(), &mut self.rivals);
        if rivals.board.best != board.best {
            rivals.best =
                board.best.as_ref().and_then(|best| best.ghost()?.ok()).map(TimeTrialGhost::of);
        }
        rivals.added.retain(|ghost| ghost.bind().run().fingerprint() == course.fingerprint());
        let splits =
            board.best.as_ref().map(|best| best.splits.clone()).filter(|splits| !splits.is_empty());
        let ghost = rivals
            .best
            .as_ref()
            .or(rivals.added.first().filter(|_| splits.is_none()))
            .map(|ghost| ghost.bind().run().clone());
        rivals.pacer = ghost
            .as_ref()
            .map(Pacer::of_ghost)
            .or_else(|| Some(Pacer::of_splits(course, splits.as_ref()?)));
        rivals.splits = splits.or(ghost.map(|ghost| ghost.splits().to_vec())).unwrap_or_default();
        rivals.board = board;
    }
}

impl Timer {
    /// Returns why the ghost cannot be raced here, or nothing.
    pub fn add_ghost(&self, ghost: Option<Gd<TimeTrialGhost>>) -> String {
        let Some(ghost) = ghost else { return "there is no ghost".to_owned() };
        let Some(course) = self.course() else { return self.error() };
        if let Err(objection) = ghost.bind().run().judge(&course) {
            return objection.to_string();
        }
        let added = &mut self.state.borrow_mut().rivals.added;
        if !added.iter().any(|old| old.bind().run() == ghost.bind().run()) {
            added.push(ghost);
        }
        String::new()
    }

    pub fn clear_ghosts(&self) {
        self.state.borrow_mut().rivals.added.clear();
    }

    pub fn ghosts(&self) -> Array<Gd<TimeTrialGhost>> {
        let rivals = &self.state.borrow().rivals;
        rivals.best.iter().chain(&rivals.added).cloned().collect()
    }

    pub fn split_table(&self) -> Array<VarDictionary> {
        self.attempt(|attempt| self.state.borrow().rivals.table(attempt.splits()))
            .unwrap_or_default()
    }

    pub fn live_gap(&self) -> f64 {
        let gap =
            self.attempt(|attempt| self.state.borrow().rivals.pacer.as_ref()?.live_gap(attempt));
        gap.flatten().map_or(f64::NAN, RaceTime::seconds)
    }

    pub fn pace(&self) -> VarDictionary {
        let pace = |attempt: &Attempt| {
            let rivals = &self.state.borrow().rivals;
            let best = rivals.board.best.as_ref().map(|best| best.time);
            match &rivals.pacer {
                Some(pacer) => pacer.pace(attempt, best),
                None => Pacer::steady(attempt.course()).pace(attempt, best),
            }
        };
        let entry = |pace: splits::Pace| vdict! { "medal" => &StringName::from(pace.medal.name()), "gap" => pace.gap.seconds() };
        self.attempt(pace).flatten().map(entry).unwrap_or_default()
    }
}
