//! The records of runs over several stages. A tour has boards under its own id, as a course has.

use super::best::Best;
use super::board::Try;
use super::by_id::BoardId;
use super::collection::Records;
use super::entering::{Entry, Signature};
use super::receipt::Deed;
use super::stored_board::StoredBoard;
use super::top_ten::{RunId, TopRun};
use crate::tour::TourFinish;

impl Records {
    /// Enters a whole run of a tour, as [`enter_as`](Self::enter_as) enters an attempt.
    pub fn enter_tour(&mut self, racer_name: &str, finish: &TourFinish, at: u64) -> Entry {
        let board = finish.board();
        let signature = self.signature(&board.course_id, &board.key, racer_name, at);
        self.keep_receipt(&board.course_id, || Deed::Tour {
            key: board.key.clone(),
            finish: Box::new(finish.clone()),
            signature: signature.clone(),
        });
        self.add_tour(finish, &signature)
    }

    /// The best run of each version and category of a tour, with the one played last first.
    pub fn best_tour_runs(&self, tour_id: &str) -> Vec<Best> {
        let best_of = |board: &BoardId| self.stored(board)?.run.best.clone();
        self.boards_by_use(tour_id).iter().filter_map(best_of).collect()
    }

    pub(super) fn add_tour(&mut self, finish: &TourFinish, signature: &Signature) -> Entry {
        let board = finish.board();
        let previous_best = self.stored(&board).and_then(|held| held.run.time());
        let mut entry = Entry { previous_best, ..Entry::default() };
        let mut news = StoredBoard::default();
        news.recent.push(Try {
            at: signature.at,
            outcome: finish.outcome().to_owned(),
            time: finish.time,
            gates: finish.stages.iter().map(|stage| stage.splits.len()).sum(),
        });
        if finish.counts {
            entry.is_record = previous_best.is_none_or(|best| finish.time < best);
            entry.is_new_medal = finish.medal > self.medal(&board.course_id);
            if entry.is_record {
                news.run.best = Some(Best {
                    splits: finish.splits.clone(),
                    stages: finish.stages.clone(),
                    ..Best::of_time(finish.time)
                });
            }
            let run = TopRun {
                name: signature.name.clone(),
                medal: finish.medal,
                is_scripted: finish.is_scripted,
                ..TopRun::unnamed(RunId { time: finish.time, at: signature.at })
            };
            entry.top_run = news.add_top_run(self.stored(&board), run);
        }
        self.add_to_board(&board.course_id, &board.key, news, finish.medal);
        entry
    }
}
