//! Times a ghost again from its exact steps across the gates.

use glam::DVec3;

use super::{Ghost, POSITION_ERROR};
use crate::{Attempt, Course, Fingerprint, Finish, GameTime, Phase, RaceTime, Racer};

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
}

impl Objection {
    /// The objection in `snake_case`, as result lines give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OtherCourse { .. } => "other_course",
            Self::Detached(_) => "poses_differ",
            Self::Unfinished(_) => "unfinished",
            Self::OtherTime { .. } | Self::OtherSplits(_) => "time_differs",
        }
    }
}

impl Ghost {
    /// Judges the ghost's steps on `course`, and confirms the time and splits that it claims.
    ///
    /// This shows that the poses pass the gates at those times, not that a racer could move so.
    pub fn judge(&self, course: &Course) -> Result<Finish, Objection> {
        if self.fingerprint() != course.fingerprint() {
            let (run, course) = (self.fingerprint(), course.fingerprint());
            return Err(Objection::OtherCourse { run, course });
        }
        let racer = |position: DVec3, height: f64| {
            Racer::from(position).riding(course.rules().mount.mount()).at_height(height)
        };
        let mut attempt = Attempt::new(course.clone());
        let mut clock = self.clock_after(0);
        attempt.arm_late(racer(self.stored.pins[0].from, 0.0), GameTime::ZERO - clock);
        for pin in &self.stored.pins {
            let step = pin.step as usize;
            let (began, ended) = (self.clock_after(step - 1), self.clock_after(step));
            let follows = |at: GameTime, exact: DVec3| {
                self.pose_at(at.seconds()).position.distance(exact) <= POSITION_ERROR
            };
            // Samples that share a time cannot be told apart on the tracks.
            let shared = |sample: usize| {
                sample < self.steps() && self.clock_after(sample) == self.clock_after(sample + 1)
            };
            if !(shared(step - 1) || follows(began, pin.from))
                || !(shared(step) || follows(ended, pin.to))
            {
                return Err(Objection::Detached(step));
            }
            attempt.coast(began - clock, pin.from, pin.heights[0]);
            if self.stored.teleports.binary_search(&pin.step).is_ok() {
                attempt.notify_teleport();
            }
            // The exact steps do not say how the racer came to be inside a sphere; the claim does.
            let (put_here, to) = (attempt.if_put_here(), racer(pin.to, pin.heights[1]));
            attempt.step(ended - began, to);
            let fits = || attempt.elapsed() == ended && self.splits().starts_with(attempt.splits());
            if let Some(put_here) = put_here.filter(|_| !fits()) {
                attempt = put_here;
                attempt.step(ended - began, to);
            }
            clock = ended;
        }
        attempt.set_marks(self.marks());
        self.confirm(&attempt)
    }

    /// Holds the ghost's claim against an attempt that has run it again.
    pub fn confirm(&self, attempt: &Attempt) -> Result<Finish, Objection> {
        let pairs = self.splits().iter().zip(attempt.splits()).enumerate();
        if let Some((gate, (&claimed, &judged))) = pairs.into_iter().find(|(_, (a, b))| a != b) {
            return Err(Objection::OtherTime { gate, claimed, judged });
        }
        if attempt.phase() == Phase::Finished && self.splits().len() != attempt.splits().len() {
            return Err(Objection::OtherSplits(self.splits().len()));
        }
        attempt.finish().ok_or(Objection::Unfinished(attempt.splits().len()))
    }
}
