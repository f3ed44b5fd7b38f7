//! Fits a stored board to its course, and leaves out whatever cannot be compared on it.

use std::sync::{Arc, OnceLock};

use super::best::{Best, Fastest};
use super::board::Board;
use super::ideal;
use super::legs::{self, BestLegs};
use super::stored_board::StoredBoard;
use crate::{Course, Pass, RaceTime, splits};

/// What a board shows of the ways through its course.
#[derive(Debug)]
pub(super) struct Paths {
    /// The passes of the best run, if the course has several ways and they are known.
    best_passes: Vec<Pass>,
    legs: Arc<BestLegs>,
    /// The legs of the best run, if they are known.
    best_run: Vec<legs::Leg>,
    /// The search for these can take milliseconds, so it waits until they are wanted.
    best_segments: OnceLock<Vec<RaceTime>>,
}

/// Whether a board is to have its best segments if they have to be searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    Wanted,
    Skipped,
}

impl StoredBoard {
    pub fn fitted_to(&self, course: &Course, search: Search) -> Board {
        let run = self.run_on(course);
        let mut board = Board {
            best: run.best,
            stand_in: run.stand_in,
            recent: self.recent.clone(),
            ..Board::default()
        };

        let has_only_abandoned_runs = self.run.best.is_none() && !self.segments.is_empty();
        let mut best_passes: &[Pass] = &[];
        if legs::has_one_way(course) && self.legs.is_empty() && !has_only_abandoned_runs {
            if let Some(segments) = self.segments.get(..course.passes()) {
                board.best_segments = segments.to_vec();
            }
        } else {
            let paths = self.paths.0.get_or_init(|| Arc::new(self.find_paths(course)));
            board.legs = Some(Arc::clone(&paths.legs));
            if search == Search::Wanted {
                let segments =
                    paths.best_segments.get_or_init(|| self.find_segments(course, paths));
                board.best_segments = segments.clone();
            }
            best_passes = &paths.best_passes;
        }

        board.lap = self.lap.clone();
        if let Some(best) = &mut board.best
            && !best.splits.is_empty()
        {
            best.passes = best_passes.to_vec();
            if let Some(time) = fastest_lap_of(best, course) {
                board.lap.merge(&Fastest { best: Some(Best::of_time(time)), stand_in: None });
            }
        }
        board
    }

    /// The best run, held at the course's limit, and its stand-in if that is within the limit.
    pub fn run_on(&self, course: &Course) -> Fastest {
        let mut run = self.run.clone();
        if let Some(limit) = course.longest_time() {
            run.stand_in.take_if(|ghost| ghost.time > limit);
            if let Some(best) = &mut run.best {
                best.time = best.time.min(limit);
            }
        }
        if let Some(best) = &mut run.best
            && !splits_fit(best, course)
        {
            *best = Best::of_time(best.time);
        }
        run
    }

    /// The passes and splits of the best run, if the save shows which way it took. The first
    /// release did not store the passes, but judging the run's ghost gives them.
    pub fn best_path(&self, course: &Course) -> Option<(Vec<Pass>, &[RaceTime])> {
        let best = self.run.best.as_ref().filter(|best| splits_fit(best, course))?;
        if legs::has_one_way(course) {
            return Some((legs::passes_in_order(course, course.passes()), &best.splits));
        }
        if legs::is_whole_run(course, &best.passes) {
            return Some((best.passes.clone(), &best.splits));
        }
        let ghost = best.ghost()?.ok()?;
        if ghost.splits() != best.splits {
            return None;
        }
        Some((ghost.judge(course).ok()?.passes, &best.splits))
    }

    fn find_paths(&self, course: &Course) -> Paths {
        let has_one_way = legs::has_one_way(course);
        let mut best_legs = self.legs.clone();
        if has_one_way {
            best_legs.extend(&self.segments_as_legs(course));
        }
        // The limit on legs may have dropped some of the best run's, so they are put back.
        let mut best_passes = Vec::new();
        let mut best_run = Vec::new();
        if let Some((passes, splits)) = self.best_path(course) {
            best_run = legs::legs_of(course, &passes, splits);
            best_legs.extend(&best_run);
            if !has_one_way {
                best_passes = passes;
            }
        }
        Paths { best_passes, legs: Arc::new(best_legs), best_run, best_segments: OnceLock::new() }
    }

    fn find_segments(&self, course: &Course, paths: &Paths) -> Vec<RaceTime> {
        let mut best_segments =
            ideal::segments(course, &paths.legs, &paths.best_run).unwrap_or_default();
        // A best run whose way is unknown cannot be joined to others, but it is a run.
        if let Some(best) = &self.run.best
            && splits_fit(best, course)
            && (best_segments.is_empty() || best.time < best_segments.iter().copied().sum())
        {
            best_segments = splits::segments(&best.splits).collect();
        }
        best_segments
    }

    /// This is right only on a course with one way through it.
    fn segments_as_legs(&self, course: &Course) -> Vec<legs::Leg> {
        let mut splits = Vec::new();
        let mut clock = RaceTime::ZERO;
        for &segment in self.segments.iter().take(course.passes()) {
            clock = clock + segment;
            splits.push(clock);
        }
        legs::legs_of(course, &legs::passes_in_order(course, splits.len()), &splits)
    }
}

fn splits_fit(best: &Best, course: &Course) -> bool {
    best.splits.len() == course.passes()
        && best.splits.is_sorted()
        && best.splits.last() == Some(&best.time)
}

/// The fastest lap of a run of several laps. Saves from the first release hold no other best lap.
fn fastest_lap_of(best: &Best, course: &Course) -> Option<RaceTime> {
    let laps = course.rules().laps as usize;
    let may_have_skipped = course.rules().miss_penalty.is_some() && best.passes.is_empty();
    if laps < 2 || may_have_skipped {
        return None;
    }
    let gates = course.gates().len();
    let is_skipped = |place: usize| best.passes.get(place).is_some_and(|pass| pass.is_skipped);
    let mut times = Vec::new();
    for lap in 0..laps {
        let first = lap * gates;
        let last = first + gates;
        // A lap counts only if it was driven from the line to the line.
        let is_short = lap == 0 && legs::started_past_the_line(course, &best.splits);
        if is_short || is_skipped(first) || is_skipped(last) {
            continue;
        }
        let began = if lap == 0 { RaceTime::ZERO } else { best.splits[first] };
        times.push(best.splits[last] - began);
    }
    times.into_iter().filter(|&time| time > RaceTime::ZERO).min()
}
