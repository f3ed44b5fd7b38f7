//! Decides which attempts belong to a run of a tour.

use std::sync::Arc;

use super::run::{Run, TourProgress};
use super::visit::{News, Visit};
use super::{Tour, TourResult};
use crate::Attempt;
use crate::timekeeper::{RecordBook, Timekeeper};

/// Where a run has got to. Visits are named by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    NoRun,
    /// That visit is playing the due stage.
    Playing(u64),
    /// The level was left in the middle of the due stage, as it is for a reload.
    Interrupted,
    /// That visit has finished a stage, and the next one has not begun.
    StageFinished(u64),
    /// That visit has finished the last stage.
    Finished(u64),
}

/// Times the runs of one tour by one racer. Keep it while levels come and go.
#[derive(Debug)]
pub struct TourKeeper {
    tour: Tour,
    run: Run,
    status: Status,
    /// The racer has set off again in the level whose stage is finished.
    has_gone_again: bool,
    is_rival_due: bool,
    visits: u64,
    result: Option<Arc<TourResult>>,
}

impl TourKeeper {
    /// A keeper with no run under way.
    pub fn new(tour: Tour) -> Self {
        Self {
            tour,
            run: Run::default(),
            status: Status::NoRun,
            has_gone_again: false,
            is_rival_due: false,
            visits: 0,
            result: None,
        }
    }

    /// The tour.
    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    /// Begins a visit to a level that has just been loaded. `stages` says which stage it is,
    /// counted from 0, and has several numbers only if the tour goes there more than once.
    pub fn visit(&mut self, stages: Vec<usize>) -> Visit {
        self.visits += 1;
        Visit::new(self.visits, stages)
    }

    /// Ends a visit. If its stage is not finished, the time spent on it stays on the clock.
    pub fn leave(&mut self, visit: &Visit) {
        if self.status != Status::Playing(visit.number) {
            return;
        }
        if self.run.due_stage() == 0 {
            self.abandon();
        } else {
            self.run.give_up_attempt();
            self.status = Status::Interrupted;
        }
    }

    /// Gives up the run, as when the player goes back to a menu.
    pub fn abandon(&mut self) {
        self.run = Run::default();
        self.status = Status::NoRun;
    }

    /// Chooses the best run again at the next look. Call it when records have been cleared.
    pub fn refresh_rival(&mut self) {
        self.is_rival_due = true;
    }

    /// Looks at the level's timekeeper. Call it after each step and after each command, before
    /// acting on the notices. Returns whether a stage of the run has just been finished.
    ///
    /// It has the timekeeper race the best whole run, and enters a whole run in its records.
    pub fn follow<Book: RecordBook>(
        &mut self,
        visit: &mut Visit,
        keeper: &mut Timekeeper<Book>,
    ) -> bool {
        if keeper.steps_awaiting_attachment().is_some() {
            return false;
        }
        let Some(attempt) = keeper.attempt() else { return false };
        let news = visit.look_at(attempt);
        if self.status != Status::Playing(visit.number) {
            self.consider(visit, attempt, news);
        } else if news.is_new_attempt {
            self.run.give_up_attempt();
        }
        if self.status != Status::Playing(visit.number) {
            if visit.has_rival && self.progress(visit, keeper).is_none() {
                visit.has_rival = false;
                keeper.set_rival(None);
                keeper.refresh_rivals();
            }
            return false;
        }

        self.run.note_attempt(attempt);
        if std::mem::take(&mut self.is_rival_due) || news.is_new_attempt || news.has_started {
            self.choose_rival(visit, keeper);
        }
        if news.has_finished {
            self.finish_stage(visit, keeper);
        }
        news.has_finished
    }

    /// Lets a visit that is not playing the due stage join the run, begin a new one, or end it.
    fn consider(&mut self, visit: &Visit, attempt: &Attempt, news: News) {
        // A racer who rolls on over the line of a circuit has not chosen to go again.
        let has_set_off = news.has_started && !attempt.follows_a_finish();
        let is_finisher = self.is_finisher(visit);
        if is_finisher && !news.has_finished && attempt.phase().is_live() {
            self.has_gone_again |= has_set_off || attempt.splits().len() > 1;
        }
        let is_waiting = attempt.phase().is_live() && !attempt.has_started();
        if !is_waiting && !has_set_off {
            return;
        }

        let due = self.run.due_stage();
        let has_vacancy = matches!(self.status, Status::Interrupted | Status::StageFinished(_));
        if has_vacancy && visit.is_stage(due) && !is_finisher {
            self.run.join(attempt);
            self.play(visit);
        } else if visit.is_stage(0) && (has_set_off || self.may_begin_while_waiting(news)) {
            self.run = Run::default();
            self.play(visit);
        } else if has_set_off && self.is_out_of_order(visit) {
            self.abandon();
        }
    }

    /// A first stage that has just been finished may be loaded again by accident, as after a fall.
    /// That run is kept until the racer sets off again.
    fn may_begin_while_waiting(&self, news: News) -> bool {
        match self.status {
            Status::NoRun => true,
            Status::Playing(_) => false,
            Status::StageFinished(_) if self.run.due_stage() == 1 => false,
            _ => news.has_arrived,
        }
    }

    /// A stage that has just been finished may be played again, but only the first finish counts.
    fn is_out_of_order(&self, visit: &Visit) -> bool {
        let due = self.run.due_stage();
        match self.status {
            Status::NoRun | Status::Finished(_) => false,
            Status::StageFinished(_) => !visit.is_stage(due - 1),
            Status::Playing(_) | Status::Interrupted => !visit.is_stage(due),
        }
    }

    fn is_finisher(&self, visit: &Visit) -> bool {
        self.status == Status::StageFinished(visit.number)
            || self.status == Status::Finished(visit.number)
    }

    fn play(&mut self, visit: &Visit) {
        self.status = Status::Playing(visit.number);
        self.is_rival_due = true;
    }

    fn choose_rival<Book: RecordBook>(&mut self, visit: &mut Visit, keeper: &mut Timekeeper<Book>) {
        let Some(attempt) = keeper.attempt() else { return };
        let candidates = keeper.book().best_tour_runs(self.tour.id());
        let fingerprint = attempt.course().fingerprint();
        let category = &keeper.options().category;
        let rival = self.run.choose_rival(&self.tour, candidates, fingerprint, category);
        visit.has_rival = rival.is_some();
        keeper.set_rival(rival);
        keeper.refresh_rivals();
    }

    fn finish_stage<Book: RecordBook>(&mut self, visit: &Visit, keeper: &mut Timekeeper<Book>) {
        let (Some(attempt), Some(stage)) = (keeper.attempt(), keeper.last_run()) else { return };
        self.run.finish_stage(attempt, &keeper.options().category, stage);
        self.status = Status::StageFinished(visit.number);
        self.has_gone_again = false;

        let Some(finish) = self.run.finish(&self.tour) else { return };
        let racer_name = keeper.options().racer_name.clone();
        let entry = keeper.book_mut().enter_tour(&racer_name, &finish);
        let split_gaps = self.run.split_gaps();
        self.result = Some(Arc::new(TourResult { finish, entry, split_gaps }));
        self.status = Status::Finished(visit.number);
    }

    /// How the run stands, if this visit is playing a stage of it or has just finished one.
    pub fn progress<Book: RecordBook>(
        &self,
        visit: &Visit,
        keeper: &Timekeeper<Book>,
    ) -> Option<TourProgress> {
        if self.status == Status::Playing(visit.number) {
            return Some(self.run.progress_of(keeper.attempt()?, keeper.live_gap()));
        }
        if self.is_finisher(visit) && !self.has_gone_again {
            return self.run.progress_between_stages();
        }
        None
    }

    /// The stage to load next, while one has been finished and the next has not begun.
    pub fn next_stage(&self) -> Option<usize> {
        match self.status {
            Status::StageFinished(_) => Some(self.run.due_stage()),
            _ => None,
        }
    }

    /// The latest whole run.
    pub fn result(&self) -> Option<&Arc<TourResult>> {
        self.result.as_ref()
    }
}
