//! What an attempt is compared with. It is chosen when the attempt is armed, and again at its start.

use super::route_choice::RouteChoice;
use super::{RecordBook, Timekeeper};
use crate::ghost::{Ghost, Objection};
use crate::records::Board;
use crate::route::{self, Route};
use crate::splits::{Pace, Pacer, SplitRow};
use crate::{Attempt, Course, Medal, Pass, RaceTime};

const CHART_POINTS: usize = 120;

/// Who or what a gap is measured against.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Against {
    /// The best run in the records.
    Best,
    /// A ghost, with its racer's name. The name may be empty, and comes from a stranger.
    Ghost(String),
    /// A run that would just earn this medal.
    Medal(Medal),
}

/// The one gap that a HUD shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// How far behind the racer is: negative when ahead.
    pub time: RaceTime,
    /// Behind whom or what.
    pub against: Against,
}

#[derive(Debug, Default)]
pub(super) struct Rivals {
    pub routes: RouteChoice,
    /// Ghosts that the game has added.
    added: Vec<Ghost>,
    /// The records as they were when the rival was chosen.
    board: Board,
    best_ghost: Option<Ghost>,
    choice: Option<Box<Choice>>,
}

#[derive(Debug)]
struct Choice {
    route: Route,
    rival: Option<Rival>,
    /// The gate of each of the rival's splits, if that is known.
    passes: Vec<Pass>,
    /// It is the rival's, or else a steady one.
    pacer: Pacer,
}

#[derive(Debug, PartialEq)]
struct Rival {
    against: Against,
    splits: Vec<RaceTime>,
    ghost: Option<Ghost>,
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

        let best_ghost = || self.best_ghost.clone();
        let route = self.routes.route(course, &self.board, best_ghost, self.added.first());
        let rival = self.rival();
        let is_unchanged = self.choice.as_ref().is_some_and(|choice| {
            let is_same_course =
                Route::of_course(choice.route.course()).is(&Route::of_course(course));
            is_same_course && choice.route.is(&route) && choice.rival == rival
        });
        if !is_unchanged {
            self.choice = Some(Box::new(self.choice_of(route, rival)));
        }
    }

    fn rival(&self) -> Option<Rival> {
        if let Some(best) = &self.board.best
            && !best.splits.is_empty()
        {
            // The board's ghost may be that of a slower run.
            let ghost = self.best_ghost.clone().filter(|ghost| ghost.time() == best.time);
            return Some(Rival { against: Against::Best, splits: best.splits.clone(), ghost });
        }
        let ghost = self.ghosts().next()?;
        Some(Rival {
            against: Against::Ghost(ghost.name().to_owned()),
            splits: ghost.splits().to_vec(),
            ghost: Some(ghost.clone()),
        })
    }

    fn choice_of(&self, route: Route, rival: Option<Rival>) -> Choice {
        let Some(known) = &rival else {
            let pacer = Pacer::steady_on(route.clone());
            return Choice { route, rival, passes: Vec::new(), pacer };
        };
        if let Some(ghost) = &known.ghost
            && let Some(passes) = route::passes_of(ghost, route.course())
        {
            let pacer = Pacer::of_run_on(route.clone(), ghost, &passes);
            return Choice { route, rival, passes, pacer };
        }
        let passes = self.board.best.as_ref().map(|best| best.passes.clone()).unwrap_or_default();
        let pacer = Pacer::of_splits_on(route.clone(), &known.splits);
        Choice { route, rival, passes, pacer }
    }

    /// The route that was chosen, if it was for that course.
    pub fn route_for(&self, course: &Course) -> Route {
        match &self.choice {
            Some(choice) if choice.route.course().fingerprint() == course.fingerprint() => {
                choice.route.clone()
            }
            _ => Route::of_course(course),
        }
    }

    /// The route that would be chosen now.
    pub fn next_route(&self, course: &Course, board: &Board) -> Route {
        let added = self.added.iter().find(|ghost| ghost.fingerprint() == course.fingerprint());
        self.routes.route(course, board, || board.best_ghost(), added)
    }

    pub fn add(&mut self, ghost: Ghost, course: &Course) -> Result<(), Objection> {
        ghost.judge(course)?;
        if !self.added.contains(&ghost) {
            self.added.push(ghost);
        }
        Ok(())
    }

    pub fn remove(&mut self, ghost: &Ghost) {
        self.added.retain(|added| added != ghost);
    }

    pub fn clear_added(&mut self) {
        self.added.clear();
    }

    pub fn ghosts(&self) -> impl Iterator<Item = &Ghost> {
        self.best_ghost.iter().chain(&self.added)
    }

    pub fn split_table(&self, attempt: &Attempt) -> Vec<SplitRow> {
        match self.choice.as_deref() {
            Some(Choice { rival: Some(rival), passes, .. }) => {
                self.board.split_table(attempt, &rival.splits, passes)
            }
            _ => self.board.split_table(attempt, &[], &[]),
        }
    }

    pub fn gap_chart(&self, run: Option<&Ghost>) -> Vec<(f64, f64)> {
        match (&self.choice, run) {
            (Some(choice), Some(run)) if choice.rival.is_some() => {
                choice.pacer.chart(run, CHART_POINTS)
            }
            _ => Vec::new(),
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
        let attempt = self.attempt.as_ref()?;
        let choice = self.rivals.choice.as_ref().filter(|choice| choice.rival.is_some())?;
        choice.pacer.live_gap_at(attempt, self.tracker.spot(attempt).as_ref())
    }

    /// The next medal that is still in reach, and the gap to a run that would just earn it.
    pub fn pace(&self) -> Option<Pace> {
        let attempt = self.attempt.as_ref()?;
        let pacer = &self.rivals.choice.as_ref()?.pacer;
        pacer.pace_at(attempt, self.tracker.spot(attempt).as_ref(), self.rivals.board.best_time())
    }

    /// The [live gap](Self::live_gap) if there is a rival, and otherwise the [pace](Self::pace).
    pub fn gap(&self) -> Option<Gap> {
        match &self.rivals.choice.as_ref()?.rival {
            Some(rival) => Some(Gap { time: self.live_gap()?, against: rival.against.clone() }),
            None => {
                let pace = self.pace()?;
                Some(Gap { time: pace.gap, against: Against::Medal(pace.medal) })
            }
        }
    }
}
