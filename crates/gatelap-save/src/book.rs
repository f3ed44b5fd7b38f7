//! Lets a timekeeper keep its records in a store.

use std::time::{SystemTime, UNIX_EPOCH};

use gatelap::ghost::Ghost;
use gatelap::records::{Best, Board, Entry};
use gatelap::timekeeper::RecordBook;
use gatelap::tour::TourFinish;
use gatelap::{Attempt, Course, RaceTime};

use crate::store::Store;

/// The date as records hold it: milliseconds since 1970, by the system's clock.
pub fn unix_millis() -> u64 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    since.as_millis() as u64
}

impl RecordBook for Store {
    fn board(&self, course: &Course, category: &str) -> Board {
        self.records().board(course, category)
    }

    fn enter(&mut self, attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Entry {
        self.change(|records| records.enter(attempt, category, ghost, unix_millis()))
    }

    fn enter_lap(
        &mut self,
        course: &Course,
        category: &str,
        time: RaceTime,
        ghost: Option<&Ghost>,
    ) -> bool {
        self.change(|records| records.enter_lap(course, category, time, ghost))
    }

    fn enter_as(
        &mut self,
        racer_name: &str,
        attempt: &Attempt,
        category: &str,
        ghost: Option<&Ghost>,
    ) -> Entry {
        self.change(|records| records.enter_as(racer_name, attempt, category, ghost, unix_millis()))
    }

    fn best_tour_runs(&self, tour_id: &str) -> Vec<Best> {
        self.records().best_tour_runs(tour_id)
    }

    fn enter_tour(&mut self, racer_name: &str, finish: &TourFinish) -> Entry {
        self.change(|records| records.enter_tour(racer_name, finish, unix_millis()))
    }
}
