//! Names the runs of a top ten, and takes runs off it.

use super::best::Best;
use super::by_id::BoardId;
use super::collection::Records;
use super::contents::{Contents, PlayerName};
use super::stored_board::StoredBoard;
use super::top_ten::{RunId, TopRun, TopRuns, plain_name};

impl Records {
    /// The name that a run gets if its racer has none. Clearing records leaves it as it is.
    pub fn player_name(&self) -> &str {
        &self.contents.player.name
    }

    /// Sets the [player's name](Self::player_name), as [`plain_name`] gives it.
    pub fn set_player_name(&mut self, name: &str) {
        let name = plain_name(name);
        if name == self.player_name() {
            return;
        }
        let renamings = self.contents.player.renamings.saturating_add(1);
        let player = PlayerName { renamings, name };
        self.merge_contents(&Contents { player, ..Contents::default() });
    }

    /// Gives a run a name, as [`plain_name`] gives it. Returns false if the board has no such run.
    pub fn name_run(&mut self, board: &BoardId, id: RunId, name: &str) -> bool {
        let Some(mut run) = self.top_run(board, id).cloned() else { return false };
        let name = plain_name(name);
        if name != run.name {
            run.name = name;
            run.renamings = run.renamings.saturating_add(1);
            self.change_top_run(board, run);
        }
        true
    }

    /// Takes a run off the top ten. Returns false if the board has no such run.
    ///
    /// If it is the best run, the board is [cleared](Self::clear_board) of all but its other runs
    /// and its recent attempts. The next run then holds the record, without a ghost or splits.
    pub fn remove_run(&mut self, board: &BoardId, id: RunId, at: u64) -> bool {
        let Some(mut run) = self.top_run(board, id).cloned() else { return false };
        let Some(held) = self.stored(board) else { return false };
        let is_best = held.top_runs.place_for(id) == Some(0);
        if !is_best && held.top_runs.has_room_to_remove() {
            run.is_removed = true;
            self.change_top_run(board, run);
            return true;
        }

        let mut kept = held.clone();
        if is_best {
            kept = StoredBoard { recent: held.recent.clone(), ..StoredBoard::default() };
        }
        kept.top_runs = TopRuns::default();
        for other in held.top_runs.standing() {
            if other.id != id {
                kept.top_runs.insert(other);
            }
        }
        if is_best && let Some(next) = kept.top_runs.all().first() {
            kept.run.best = Some(Best::of_time(next.id.time));
        }
        self.replace_board(board, kept, at);
        true
    }

    fn top_run(&self, board: &BoardId, id: RunId) -> Option<&TopRun> {
        self.stored(board)?.top_runs.find(id)
    }

    fn change_top_run(&mut self, board: &BoardId, run: TopRun) {
        let news = StoredBoard { top_runs: TopRuns::of(run), ..StoredBoard::default() };
        self.add_to_board(&board.course_id, &board.key, news, None);
    }
}
