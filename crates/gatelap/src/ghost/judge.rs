//! Times a ghost again from its exact steps across the gates.

use glam::DVec3;

use super::padding::has_too_many_steps;
use super::stored::Pin;
use super::{Ghost, POSITION_ERROR};
use crate::attempt::Way;
use crate::{Attempt, Course, Edition, Fingerprint, Finish, GameTime, Phase, RaceTime, Racer};

/// Why a ghost's claim does not stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Objection {
    /// It was run on another course, or on this one before an edit.
    #[error("the run is from a course with fingerprint {run}, and this one has {course}")]
    OtherCourse {
        /// The ghost's fingerprint.
        run: Fingerprint,
        /// The course's.
        course: Fingerprint,
    },
    /// An exact step is not where the poses are.
    #[error("the exact step at tick {0} is not where the poses are")]
    Detached(usize),
    /// Its steps do not pass every gate within the rules.
    #[error("its steps pass only {0} gates")]
    Unfinished(usize),
    /// Its steps give another time at some gate.
    #[error("it claims {claimed} at gate {gate}, and its steps give {judged}")]
    OtherTime {
        /// The gate, counted from 0 over all laps.
        gate: usize,
        /// What the file says.
        claimed: RaceTime,
        /// What its steps give.
        judged: RaceTime,
    },
    /// It claims more or fewer splits than the course has.
    #[error("it claims {0} splits, which is not the number of gates")]
    OtherSplits(usize),
    /// A recording begins with the step in which the clock starts, and this one begins earlier.
    #[error("the run sets off before the step in which its clock starts")]
    EarlyStart,
    /// A recording ends with the step that passes the last gate, and this one goes on.
    #[error("the run has steps after its finish")]
    StepsAfterFinish,
    /// Only a changed time scale explains so many steps, and the course does not allow that.
    #[error("the run has far more steps than its time needs")]
    TooManySteps,
}

impl Objection {
    /// The objection in `snake_case`, as result lines give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OtherCourse { .. } => "other_course",
            Self::Detached(_) => "poses_differ",
            Self::Unfinished(_) => "unfinished",
            Self::OtherTime { .. } | Self::OtherSplits(_) => "time_differs",
            Self::EarlyStart => "impossible_start",
            Self::StepsAfterFinish | Self::TooManySteps => "padded",
        }
    }
}

impl Ghost {
    /// Judges the ghost's steps on `course`, and confirms the time and splits that it claims.
    ///
    /// This shows that the poses pass the gates at those times, not that a racer could move so.
    pub fn judge(&self, course: &Course) -> Result<Finish, Objection> {
        let (finish, _) = self.judge_with_edition(course)?;
        Ok(finish)
    }

    /// As [`judge`](Self::judge), with the newest edition of the rules under which the run stands.
    pub fn judge_with_edition(&self, course: &Course) -> Result<(Finish, Edition), Objection> {
        // A lap can be raced on the same circuit with one lap, and keeps the rounding of its own race.
        // Gates that move would then be somewhere else, so there it has to stand from time zero.
        let offset = match self.stored.extras.lap {
            Some(lap) if !course.has_moving_gates() => lap.offset,
            _ => GameTime::ZERO,
        };
        let objection = match self.judge_under(course, Edition::Current, offset) {
            Ok(finish) => return Ok((finish, Edition::Current)),
            Err(objection) => objection,
        };
        if self.may_be_of_first_edition(course)
            && let Ok(finish) = self.judge_under(course, Edition::First, GameTime::ZERO)
        {
            return Ok((finish, Edition::First));
        }
        Err(objection)
    }

    /// Whether release 0.1.0 could have made this run. Its exact steps may stand under both editions
    /// while its inputs stand only under the first.
    pub fn may_be_of_first_edition(&self, course: &Course) -> bool {
        self.stored.extras.is_empty() && !self.is_scripted() && !course.has_moving_gates()
    }

    /// Judges the ghost of [one lap](Self::lap) of `course`, and confirms the lap's time.
    /// Any other ghost is judged as a whole run.
    pub fn judge_lap(&self, course: &Course) -> Result<Finish, Objection> {
        match self.stored.extras.lap {
            Some(lap) => {
                self.judge_under(&course.one_lap(lap.index == 0), Edition::Current, lap.offset)
            }
            None => self.judge(course),
        }
    }

    fn judge_under(
        &self,
        course: &Course,
        edition: Edition,
        offset: GameTime,
    ) -> Result<Finish, Objection> {
        if self.fingerprint() != course.fingerprint() {
            let run = self.fingerprint();
            return Err(Objection::OtherCourse { run, course: course.fingerprint() });
        }
        let is_drawn_out = has_too_many_steps(&self.stored, &self.playback.timeline);
        if is_drawn_out && !course.rules().allow_time_scale {
            return Err(Objection::TooManySteps);
        }
        let mut attempt = Attempt::with_edition(course.clone(), edition);
        let mut clock = self.clock_after(0);
        attempt.arm_late(racer_at(course, self.stored.pins[0].from, 0.0), GameTime::ZERO - clock);
        attempt.replay_lap(offset, GameTime::ZERO - clock);
        let mut changes = self.stored.script.changes.iter().peekable();
        for pin in self.stored.all_pins() {
            let step = pin.step as usize;
            if !self.is_at(step - 1, pin.from) || !self.is_at(step, pin.to) {
                return Err(Objection::Detached(step));
            }
            let free_gates = self.stored.extras.gate_moves_in(pin.step);
            attempt.coast(self.clock_after(step - 1) - clock, pin.from, pin.heights[0], free_gates);
            self.take_respawns(&mut attempt, pin)?;
            let is_racing = attempt.phase() == Phase::Racing;
            let passed = attempt.splits().len() as u32;
            if let Some(change) = changes.next_if(|change| is_racing && change.passed == passed) {
                attempt.change_clock(change.time.exact());
            }
            match self.stored.script.pass_in(pin.step) {
                Some(way) => self.take_scripted_pass(&mut attempt, pin, way)?,
                None => self.take_step(&mut attempt, course, pin),
            }
            clock = self.clock_after(step);
        }
        attempt.add_marks(self.marks());
        if changes.next().is_some() && attempt.phase() == Phase::Finished {
            return Err(Objection::OtherSplits(self.splits().len()));
        }
        let finish = self.confirm(&attempt)?;
        confirm_times(&self.stored.script.arrivals, attempt.arrivals())?;

        if self.clock_after(1) < GameTime::ZERO {
            return Err(Objection::EarlyStart);
        }
        let last_step_began =
            (offset + self.clock_after(self.steps() - 1)).rounded() - offset.rounded();
        if last_step_began > finish.time - attempt.surcharge() {
            return Err(Objection::StepsAfterFinish);
        }
        Ok(finish)
    }

    /// Whether the poses put the ghost at `position` after that many steps.
    fn is_at(&self, steps: usize, position: DVec3) -> bool {
        let clock = self.clock_after(steps);
        // Samples that share a time cannot be told apart on the tracks.
        if steps < self.steps() && clock == self.clock_after(steps + 1) {
            return true;
        }
        self.pose_at(clock.seconds()).position.distance(position) <= POSITION_ERROR
    }

    fn take_respawns(&self, attempt: &mut Attempt, pin: &Pin) -> Result<(), Objection> {
        let extras = &self.stored.extras;
        let penalty = attempt.course().rules().respawn_penalty.unwrap_or_default();
        for respawn in extras.respawns_in(pin.step) {
            let fits = respawn.passed as usize == attempt.splits().len()
                && extras.respawn_penalty == penalty;
            if !fits || !attempt.respawn() {
                return Err(Objection::Detached(pin.step as usize));
            }
        }
        Ok(())
    }

    fn take_step(&self, attempt: &mut Attempt, course: &Course, pin: &Pin) {
        let ended = self.clock_after(pin.step as usize);
        let duration = ended - self.clock_after(pin.step as usize - 1);
        let racer = racer_at(course, pin.to, pin.heights[1]);
        if self.stored.teleports.binary_search(&pin.step).is_ok() {
            attempt.notify_teleport();
        }
        // The exact steps do not say whether a racer inside a sphere drove in or was put there.
        // If driving in does not give the claimed splits, the step is taken the other way.
        let if_put_here = attempt.if_put_here();
        attempt.step(duration, racer);
        let Some(put_here) = if_put_here else { return };
        let fits_claim = attempt.elapsed() == ended && self.begins_like(attempt);
        if !fits_claim {
            *attempt = put_here;
            attempt.step(duration, racer);
        }
    }

    /// Splits may still be lowered in a run whose clock the game changed, so its arrivals are compared.
    fn begins_like(&self, attempt: &Attempt) -> bool {
        match self.stored.script.arrivals.as_slice() {
            [] => self.splits().starts_with(attempt.splits()),
            arrivals => arrivals.starts_with(attempt.arrivals()),
        }
    }

    fn take_scripted_pass(
        &self,
        attempt: &mut Attempt,
        pin: &Pin,
        way: Way,
    ) -> Result<(), Objection> {
        let step = pin.step as usize;
        let takes_no_time = self.clock_after(step) == self.clock_after(step - 1);
        if !takes_no_time || pin.from != pin.to || !attempt.pass_gate(way.index, way.via) {
            return Err(Objection::Detached(step));
        }
        Ok(())
    }

    /// Holds the ghost's claim against an attempt that has run it again.
    pub fn confirm(&self, attempt: &Attempt) -> Result<Finish, Objection> {
        confirm_times(self.splits(), attempt.splits())?;
        if attempt.phase() == Phase::Finished && self.splits().len() != attempt.splits().len() {
            return Err(Objection::OtherSplits(self.splits().len()));
        }
        attempt.finish().ok_or(Objection::Unfinished(attempt.splits().len()))
    }
}

fn confirm_times(claimed: &[RaceTime], judged: &[RaceTime]) -> Result<(), Objection> {
    for (gate, (&claimed, &judged)) in claimed.iter().zip(judged).enumerate() {
        if claimed != judged {
            return Err(Objection::OtherTime { gate, claimed, judged });
        }
    }
    Ok(())
}

/// A racer on whatever the course asks it to ride.
fn racer_at(course: &Course, position: DVec3, height: f64) -> Racer<'_> {
    Racer::from(position).riding(course.rules().mount.mount()).at_height(height)
}
