//! Chooses a racer's route, and remembers it, since learning one is slow.

use std::sync::{Mutex, PoisonError};

use super::{RecordBook, Timekeeper};
use crate::ghost::Ghost;
use crate::records::Board;
use crate::route::{Route, Source};
use crate::{Course, Phase};

#[derive(Debug, Default)]
pub(super) struct RouteChoice {
    /// The route may be asked for between attempts, when the timekeeper cannot be changed.
    latest: Mutex<Option<Learned>>,
    lent: Option<Route>,
}

/// A route, and all that it was chosen from.
#[derive(Debug)]
struct Learned {
    of_course: Route,
    board: Board,
    added: Option<Ghost>,
    route: Route,
}

impl RouteChoice {
    /// `best_ghost` gives the board's own, and is called only if a route has to be learned.
    pub fn route(
        &self,
        course: &Course,
        board: &Board,
        best_ghost: impl FnOnce() -> Option<Ghost>,
        added: Option<&Ghost>,
    ) -> Route {
        let of_course = Route::of_course(course);
        if of_course.source() == Source::Road {
            return of_course;
        }
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|learned| {
            let is_current = learned.of_course.is(&of_course)
                && learned.board.has_same_ghost(board)
                && learned.added.as_ref() == added;
            !is_current
        });
        let learned = latest.get_or_insert_with(|| Learned {
            route: Route::choose(course, best_ghost().iter().chain(added)),
            of_course,
            board: board.clone(),
            added: added.cloned(),
        });
        if learned.route.source() == Source::Legs
            && let Some(lent) = self.lent.as_ref().and_then(|lent| lent.lent_to(course))
        {
            return lent;
        }
        learned.route.clone()
    }
}

impl<Book: RecordBook> Timekeeper<Book> {
    /// The route of the attempt whose clock is running, or else the one that the next would have:
    /// the course's road, or the line of the best run or of the first ghost added, or the straight
    /// legs. There is none without a course.
    pub fn route(&self) -> Option<Route> {
        if let Some(attempt) = &self.attempt
            && attempt.phase() == Phase::Racing
        {
            return Some(self.rivals.route_for(attempt.course()));
        }
        Some(self.rivals.next_route(self.course()?, &self.board()))
    }

    /// Where the [route](Self::route) comes from.
    pub fn route_source(&self) -> Option<Source> {
        Some(self.route()?.source())
    }

    /// The [route](Self::route), if it was learned from a run.
    pub fn learned_route(&self) -> Option<Route> {
        self.route().filter(|route| route.source() == Source::Run)
    }

    /// Offers another racer's route, to be followed from the next start if this racer knows neither
    /// a road nor a run. A route of another course is ignored.
    pub fn lend_route(&mut self, route: Option<Route>) {
        self.rivals.routes.lent = route;
    }
}
