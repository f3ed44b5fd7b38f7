//! Lets a timekeeper use a trial's records.

use gatelap::ghost::Ghost;
use gatelap::records::{Best, Board, Entry};
use gatelap::timekeeper::RecordBook;
use gatelap::tour::TourFinish;
use gatelap::{Attempt, Course, RaceTime};
use godot::prelude::*;

use super::TimeTrialRecords;

/// A trial's own records, or else whichever are the default at the time.
#[derive(Default)]
pub struct RecordsInUse {
    pub own: Option<Gd<TimeTrialRecords>>,
}

impl RecordsInUse {
    pub fn get(&self) -> Gd<TimeTrialRecords> {
        self.own.clone().unwrap_or_else(TimeTrialRecords::get_default)
    }

    pub fn sum_of_best(&self, course: &Course, category: &str) -> Option<RaceTime> {
        self.get().bind().all().board(course, category).sum_of_best()
    }
}

impl RecordBook for RecordsInUse {
    /// A trial reads its board in the frame of a finish, which has no time for the search.
    fn board(&self, course: &Course, category: &str) -> Board {
        self.get().bind().all().board_without_sum(course, category)
    }

    fn enter(&mut self, attempt: &Attempt, category: &str, ghost: Option<&Ghost>) -> Entry {
        let now = gatelap_save::unix_millis();
        TimeTrialRecords::change(self.get(), |all| all.enter(attempt, category, ghost, now))
    }

    fn enter_lap(
        &mut self,
        course: &Course,
        category: &str,
        time: RaceTime,
        ghost: Option<&Ghost>,
    ) -> bool {
        TimeTrialRecords::change(self.get(), |all| all.enter_lap(course, category, time, ghost))
    }

    fn enter_as(
        &mut self,
        racer_name: &str,
        attempt: &Attempt,
        category: &str,
        ghost: Option<&Ghost>,
    ) -> Entry {
        let now = gatelap_save::unix_millis();
        TimeTrialRecords::change(self.get(), |all| {
            all.enter_as(racer_name, attempt, category, ghost, now)
        })
    }

    fn best_tour_runs(&self, tour_id: &str) -> Vec<Best> {
        self.get().bind().all().best_tour_runs(tour_id)
    }

    fn enter_tour(&mut self, racer_name: &str, finish: &TourFinish) -> Entry {
        let now = gatelap_save::unix_millis();
        TimeTrialRecords::change(self.get(), |all| all.enter_tour(racer_name, finish, now))
    }
}
