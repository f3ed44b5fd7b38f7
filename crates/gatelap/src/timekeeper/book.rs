//! Where a timekeeper reads and enters records.

use std::cell::RefCell;
use std::rc::Rc;

use crate::ghost::Ghost;
use crate::records::{Best, Board, Entry, Records};
use crate::tour::TourFinish;
use crate::{Attempt, Course, RaceTime};

/// Records, wherever they are kept. The book knows the date, so the timekeeper needs no calendar.
pub trait RecordBook {
    /// As [`Records::board`].
    fn board(&self, course: &Course, category: &str) -> Board;

    /// As [`Records::enter`], at today's date.
    fn enter(&mut self, attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Entry;

    /// As [`Records::enter_lap`]. A book that leaves this out keeps no best lap.
    fn enter_lap(
        &mut self,
        _course: &Course,
        _category: &str,
        _time: RaceTime,
        _ghost: Option<&Ghost>,
    ) -> bool {
        false
    }

    /// As [`Records::enter_as`]. A book that leaves this out has only the ghost's name to go by.
    fn enter_as(
        &mut self,
        _racer_name: &str,
        attempt: &Attempt,
        category: &str,
        ghost: Option<&Ghost>,
    ) -> Entry {
        self.enter(attempt, category, ghost)
    }

    /// As [`Records::best_tour_runs`]. A book that leaves this out gives a tour no rival.
    fn best_tour_runs(&self, _tour_id: &str) -> Vec<Best> {
        Vec::new()
    }

    /// As [`Records::enter_tour`]. A book that leaves this out keeps no record of a tour.
    fn enter_tour(&mut self, _racer_name: &str, _finish: &TourFinish) -> Entry {
        Entry::default()
    }
}

/// Records in memory. They have no calendar, so their attempts are numbered in place of dated.
impl RecordBook for Records {
    fn board(&self, course: &Course, category: &str) -> Board {
        Records::board(self, course, category)
    }

    fn enter(&mut self, attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Entry {
        Records::enter(self, attempt, category, ghost, 0)
    }

    fn enter_lap(
        &mut self,
        course: &Course,
        category: &str,
        time: RaceTime,
        ghost: Option<&Ghost>,
    ) -> bool {
        Records::enter_lap(self, course, category, time, ghost)
    }

    fn enter_as(
        &mut self,
        racer_name: &str,
        attempt: &Attempt,
        category: &str,
        ghost: Option<&Ghost>,
    ) -> Entry {
        Records::enter_as(self, racer_name, attempt, category, ghost, 0)
    }

    fn best_tour_runs(&self, tour_id: &str) -> Vec<Best> {
        Records::best_tour_runs(self, tour_id)
    }

    fn enter_tour(&mut self, racer_name: &str, finish: &TourFinish) -> Entry {
        Records::enter_tour(self, racer_name, finish, 0)
    }
}

/// One book for several timekeepers.
impl<Book: RecordBook> RecordBook for Rc<RefCell<Book>> {
    fn board(&self, course: &Course, category: &str) -> Board {
        self.borrow().board(course, category)
    }

    fn enter(&mut self, attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Entry {
        self.borrow_mut().enter(attempt, category, ghost)
    }

    fn enter_lap(
        &mut self,
        course: &Course,
        category: &str,
        time: RaceTime,
        ghost: Option<&Ghost>,
    ) -> bool {
        self.borrow_mut().enter_lap(course, category, time, ghost)
    }

    fn enter_as(
        &mut self,
        racer_name: &str,
        attempt: &Attempt,
        category: &str,
        ghost: Option<&Ghost>,
    ) -> Entry {
        self.borrow_mut().enter_as(racer_name, attempt, category, ghost)
    }

    fn best_tour_runs(&self, tour_id: &str) -> Vec<Best> {
        self.borrow().best_tour_runs(tour_id)
    }

    fn enter_tour(&mut self, racer_name: &str, finish: &TourFinish) -> Entry {
        self.borrow_mut().enter_tour(racer_name, finish)
    }
}
