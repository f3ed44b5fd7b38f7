//! Where a timekeeper reads and enters records.

use std::cell::RefCell;
use std::rc::Rc;

use crate::ghost::Ghost;
use crate::records::{Board, Entry, Records};
use crate::{Attempt, Course};

/// Records, wherever they are kept. The book knows the date, so the timekeeper needs no calendar.
pub trait RecordBook {
    /// As [`Records::board`].
    fn board(&self, course: &Course, category: &str) -> Board;

    /// As [`Records::enter`], at today's date.
    fn enter(&mut self, attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Entry;
}

/// Records in memory. They have no calendar, so their attempts are numbered in place of dated.
impl RecordBook for Records {
    fn board(&self, course: &Course, category: &str) -> Board {
        Records::board(self, course, category)
    }

    fn enter(&mut self, attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Entry {
        Records::enter(self, attempt, category, ghost, 0)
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
}
