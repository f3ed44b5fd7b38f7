//! The clock of one run of a tour, and its gap to the best run.

use super::{Tour, TourFinish};
use crate::records::{Best, StageRun};
use crate::timekeeper::FinishedRun;
use crate::{Attempt, Fingerprint, GameTime, RaceTime};

/// How a run of a tour stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourProgress {
    /// The stage that is being played or has just been finished, counted from 0.
    pub stage: usize,
    /// That stage has been finished, so the clock stands still.
    pub is_stage_finished: bool,
    /// The tour's clock.
    pub time: RaceTime,
    /// How far behind the best whole run the racer is: negative when ahead.
    pub gap: Option<RaceTime>,
    /// Whether the run may still set a record.
    pub counts: bool,
    /// The tour's clock at the end of each stage so far.
    pub splits: Vec<RaceTime>,
    /// The gap at each of those.
    pub split_gaps: Vec<Option<RaceTime>>,
}

#[derive(Debug, Default)]
pub(super) struct Run {
    stages: Vec<StageRun>,
    splits: Vec<RaceTime>,
    is_practice: bool,
    is_scripted: bool,
    /// The best whole run on the courses seen so far.
    rival: Option<Best>,
    /// What earlier attempts at this stage have cost.
    lost: RaceTime,
    /// What the current attempt would cost if it were given up now.
    at_stake: RaceTime,
    /// How long the current attempt had been armed before it was part of the run.
    run_up_before_joining: GameTime,
}

impl Run {
    /// The stage that has to be finished next.
    pub fn due_stage(&self) -> usize {
        self.stages.len()
    }

    pub fn join(&mut self, attempt: &Attempt) {
        self.run_up_before_joining = run_up_of(attempt);
    }

    /// Time that a script took off the clock is not kept from an attempt that is given up.
    pub fn note_attempt(&mut self, attempt: &Attempt) {
        if self.due_stage() > 0 {
            let mut raced = attempt.clock();
            if attempt.has_started() {
                raced = raced.max(attempt.elapsed().rounded());
            }
            self.at_stake = self.run_up(attempt) + raced;
        }
    }

    pub fn give_up_attempt(&mut self) {
        self.lost = self.lost + std::mem::take(&mut self.at_stake);
        self.run_up_before_joining = GameTime::ZERO;
    }

    /// The first stage starts the tour's clock as it starts its own, so it has no run-up.
    fn run_up(&self, attempt: &Attempt) -> RaceTime {
        if self.due_stage() == 0 {
            return RaceTime::ZERO;
        }
        (run_up_of(attempt) - self.run_up_before_joining).rounded()
    }

    /// The tour's clock when the attempt's clock started, or now if that has yet to start.
    fn clock_at_start_of(&self, attempt: &Attempt) -> RaceTime {
        self.splits.last().copied().unwrap_or_default() + self.lost + self.run_up(attempt)
    }

    pub fn finish_stage(&mut self, attempt: &Attempt, category: &str, run: &FinishedRun) {
        self.splits.push(self.clock_at_start_of(attempt) + run.finish.time);
        self.stages.push(StageRun::new(attempt, category, run.ghost.as_ref()));
        self.is_practice |= !run.finish.counts || run.finish.time <= RaceTime::ZERO;
        self.is_scripted |= run.finish.is_scripted;
        self.lost = RaceTime::ZERO;
        self.at_stake = RaceTime::ZERO;
    }

    /// The later stages have not been loaded yet, so the rival is the first of `candidates` that
    /// was run on the same courses up to this one. Returns its attempt at this stage.
    pub fn choose_rival(
        &mut self,
        tour: &Tour,
        candidates: Vec<Best>,
        fingerprint: Fingerprint,
        category: &str,
    ) -> Option<Best> {
        let mut courses: Vec<_> = self.stages.iter().map(course_of).collect();
        courses.push((fingerprint, category));
        self.rival = candidates.into_iter().find(|best| {
            best.stages.len() == tour.stage_count()
                && best.splits.len() == tour.stage_count()
                && best.stages.iter().zip(&courses).all(|(stage, ours)| course_of(stage) == *ours)
        });
        Some(self.rival.as_ref()?.stages[self.due_stage()].as_best())
    }

    pub fn split_gaps(&self) -> Vec<Option<RaceTime>> {
        let gap_at = |stage: usize| Some(self.splits[stage] - self.rival.as_ref()?.splits[stage]);
        (0..self.splits.len()).map(gap_at).collect()
    }

    /// `stage_gap` is the attempt's own live gap to the rival's attempt at this stage.
    fn live_gap(&self, attempt: &Attempt, stage_gap: Option<RaceTime>) -> Option<RaceTime> {
        let rival = self.rival.as_ref()?;
        let stage = self.due_stage();
        let rival_started = rival.splits[stage] - rival.stages[stage].time();
        let gap_at_start = self.clock_at_start_of(attempt) - rival_started;
        if attempt.has_started() {
            return Some(gap_at_start + stage_gap?);
        }
        // On the way to the first gate, the racer is known to lose only once the rival is past it.
        let gap_before = (*self.split_gaps().last()?)?;
        Some(gap_before.max(gap_at_start))
    }

    pub fn progress_of(&self, attempt: &Attempt, stage_gap: Option<RaceTime>) -> TourProgress {
        TourProgress {
            stage: self.due_stage(),
            is_stage_finished: false,
            time: self.clock_at_start_of(attempt) + attempt.clock(),
            gap: self.live_gap(attempt, stage_gap),
            counts: !self.is_practice && attempt.counts(),
            splits: self.splits.clone(),
            split_gaps: self.split_gaps(),
        }
    }

    /// There is none before the first stage has been finished.
    pub fn progress_between_stages(&self) -> Option<TourProgress> {
        let split_gaps = self.split_gaps();
        Some(TourProgress {
            stage: self.due_stage().checked_sub(1)?,
            is_stage_finished: true,
            time: *self.splits.last()?,
            gap: *split_gaps.last()?,
            counts: !self.is_practice,
            splits: self.splits.clone(),
            split_gaps,
        })
    }

    /// There is none until every stage has been finished.
    pub fn finish(&self, tour: &Tour) -> Option<TourFinish> {
        let time = *self.splits.get(tour.stage_count() - 1)?;
        let medal = if self.is_practice { None } else { tour.medals().earned_by(time) };
        Some(TourFinish {
            tour_id: tour.id().to_owned(),
            time,
            splits: self.splits.clone(),
            stages: self.stages.clone(),
            medal,
            counts: !self.is_practice,
            is_scripted: self.is_scripted,
        })
    }
}

fn course_of(stage: &StageRun) -> (Fingerprint, &str) {
    (stage.fingerprint, &stage.category)
}

/// The time from arming to the first gate. A countdown is no run-up, since the racer has to wait.
fn run_up_of(attempt: &Attempt) -> GameTime {
    if attempt.course().rules().countdown.is_some() {
        return GameTime::ZERO;
    }
    if attempt.has_started() {
        attempt.since_arming() - attempt.elapsed()
    } else {
        attempt.since_arming()
    }
}
