//! Makes a ghost of a recording: of the whole run, or of its latest lap.

use super::extras::{Extras, GateMove, Lap, Respawned};
use super::fitter::Fitter;
use super::recorder::{Labels, Recorder, StepKind};
use super::script::{Script, ScriptedPass};
use super::stored::{Pin, Stored};
use super::track::Track;
use super::{Ghost, MAX_NAME};
use crate::attempt::TimeChange;
use crate::{Attempt, Course, GameTime, Gate, Phase, RaceTime, text};

/// How far the samples have been fitted.
#[derive(Clone, Debug, Default)]
pub(super) struct Fitting {
    fitter: Fitter,
    /// The next sample, and the clock at it.
    row: usize,
    pub clock: GameTime,
    /// Where that sample is among the stretches of equal steps.
    stretch: usize,
    steps_into_stretch: u32,
}

/// The part of a run that goes into a ghost. It ends with the latest step.
struct Excerpt<'a> {
    course: &'a Course,
    steps_before: u32,
    /// The places of its gates among the attempt's splits.
    places: std::ops::Range<usize>,
    /// The clock that its splits count from.
    clock_before: RaceTime,
    lap: Option<Lap>,
}

impl Recorder {
    /// The ghost, if the attempt has finished, was followed from its start, and is not too long.
    pub fn ghost(&self, attempt: &Attempt, labels: Labels<'_>) -> Option<Ghost> {
        if attempt.phase() != Phase::Finished {
            return None;
        }
        let whole = Excerpt {
            course: attempt.course(),
            steps_before: 0,
            places: 0..attempt.splits().len(),
            clock_before: RaceTime::ZERO,
            lap: None,
        };
        let ghost = self.ghost_of(attempt, &whole, labels)?;
        ghost.playback.passes.get_or_init(|| Some(attempt.passes().to_vec()));
        Some(ghost)
    }

    /// The ghost of a lap that the latest step completed, from line to line. The first lap begins
    /// when the clock starts.
    pub fn lap_ghost(&self, attempt: &Attempt, lap: usize, labels: Labels<'_>) -> Option<Ghost> {
        let course = attempt.course();
        let gates = course.gates().len();
        let places = lap * gates..(lap + 1) * gates + 1;
        if !course.rules().is_circuit() || places.end > attempt.splits().len() {
            return None;
        }
        let first =
            self.exact_steps.iter().find(|exact| lap == 0 || exact.passed > places.start)?;
        let excerpt = Excerpt {
            course: &course.one_lap(lap == 0),
            steps_before: first.pin.step - 1,
            places,
            clock_before: attempt.clock_before_lap(lap),
            lap: Some(Lap { index: lap as u32, offset: attempt.elapsed_before_lap(lap) }),
        };
        let ghost = self.ghost_of(attempt, &excerpt, labels)?;
        // A lap whose line was skipped, or counted afterwards, does not stand by itself.
        // Judging is slow, so a lap that plainly ran from line to line is spared it.
        let is_plain = attempt.is_whole_lap(lap)
            && ghost.stored.extras.entries() == 0
            && ghost.stored.skipped.is_empty()
            && !ghost.is_scripted()
            && !course.has_moving_gates()
            && !course.gates()[0].ways().any(Gate::is_sphere);
        if !is_plain {
            ghost.judge_lap(course).ok()?;
        }
        Some(ghost)
    }

    fn ghost_of(
        &self,
        attempt: &Attempt,
        excerpt: &Excerpt<'_>,
        labels: Labels<'_>,
    ) -> Option<Ghost> {
        if self.samples.is_empty() {
            return None;
        }
        let durations = self.stretches_after(excerpt.steps_before);
        let mut origin = attempt.elapsed() - excerpt.lap.map_or(GameTime::ZERO, |lap| lap.offset);
        for &(count, duration) in &durations {
            origin = origin - duration.times(count);
        }
        let splits = &attempt.splits()[excerpt.places.clone()];
        let first_place = excerpt.places.start as u32;
        let skipped =
            attempt.skipped().iter().filter(|&&place| excerpt.places.contains(&(place as usize)));
        let mut stored = Stored {
            course_id: excerpt.course.id().to_owned(),
            fingerprint: excerpt.course.fingerprint(),
            category: labels.category.to_owned(),
            name: text::plain(labels.name, MAX_NAME),
            splits: splits.iter().map(|&split| split - excerpt.clock_before).collect(),
            skipped: skipped.map(|place| place - first_place).collect(),
            miss_penalty: excerpt.course.rules().miss_penalty.unwrap_or_default(),
            marks: attempt.marks(),
            origin,
            tracks: self.tracks(excerpt.steps_before, origin),
            durations,
            teleports: self.teleports.iter().filter_map(|&step| excerpt.step_of(step)).collect(),
            pins: Vec::new(),
            attachment: None,
            extras: Extras { lap: excerpt.lap, ..Extras::default() },
            script: excerpt.time_changes(attempt),
            animation: Vec::new(),
            inputs: Vec::new(),
        };
        self.add_exact_steps(excerpt, &mut stored);
        self.add_respawns(excerpt, &mut stored.extras);
        Ghost::from_stored(stored).ok()
    }

    fn add_exact_steps(&self, excerpt: &Excerpt<'_>, stored: &mut Stored) {
        for exact in &self.exact_steps {
            let Some(step) = excerpt.step_of(exact.pin.step) else { continue };
            let pin = Pin { step, ..exact.pin };
            match exact.kind {
                StepKind::Gate => stored.pins.push(pin),
                StepKind::Respawn | StepKind::Note => stored.extras.pins.push(pin),
            }
            if let Some(way) = exact.scripted {
                stored.script.passes.push(ScriptedPass { step, way });
            }
            for &moved in &exact.gate_moves {
                stored.extras.gate_moves.push(GateMove { step, ..moved });
            }
        }
    }

    fn add_respawns(&self, excerpt: &Excerpt<'_>, extras: &mut Extras) {
        for respawn in &self.respawns {
            let Some(step) = excerpt.step_of(respawn.step) else { continue };
            let passed = respawn.passed.saturating_sub(excerpt.places.start as u32);
            extras.respawns.push(Respawned { step, passed });
            extras.respawn_penalty = excerpt.course.rules().respawn_penalty.unwrap_or_default();
        }
    }

    fn stretches_after(&self, steps_before: u32) -> Vec<(u32, GameTime)> {
        let mut to_leave_out = steps_before;
        let mut stretches = Vec::new();
        for (count, duration) in self.stretches() {
            if count > to_leave_out {
                stretches.push((count - to_leave_out, duration));
            }
            to_leave_out = to_leave_out.saturating_sub(count);
        }
        stretches
    }

    /// `origin` is the clock at the excerpt's first sample.
    fn tracks(&self, steps_before: u32, origin: GameTime) -> Vec<Track> {
        let mut fitting = Fitting::default();
        if steps_before == 0 {
            fitting.clone_from(&self.fitting);
        } else {
            for _ in 0..steps_before {
                self.take_time(&mut fitting);
            }
            fitting.clock = origin;
        }
        self.fit(&mut fitting, self.samples.len());
        fitting.fitter.into_tracks()
    }

    /// Fits the samples before `end_row` that have not been fitted yet.
    #[cold]
    pub(super) fn fit_ahead(&mut self, end_row: usize) {
        let mut fitting = std::mem::take(&mut self.fitting);
        self.fit(&mut fitting, end_row);
        self.fitting = fitting;
    }

    fn fit(&self, fitting: &mut Fitting, end_row: usize) {
        let rows = fitting.row..end_row;
        let times: Vec<f64> = rows.clone().map(|_| self.take_time(fitting)).collect();
        let values = rows.start * self.channel_count..rows.end * self.channel_count;
        fitting.fitter.take(&times, &self.samples[rows], &self.channels[values]);
    }

    /// Moves on by one row, and returns the clock at the row that it was on, in seconds.
    fn take_time(&self, fitting: &mut Fitting) -> f64 {
        let seconds = fitting.clock.seconds();
        let (steps, _) = self.stretch(fitting.stretch);
        if fitting.steps_into_stretch == steps {
            fitting.stretch += 1;
            fitting.steps_into_stretch = 0;
        }
        let (_, step_length) = self.stretch(fitting.stretch);
        fitting.clock += step_length;
        fitting.steps_into_stretch += 1;
        fitting.row += 1;
        seconds
    }
}

impl Excerpt<'_> {
    /// A script that holds the time that the game added during the excerpt.
    fn time_changes(&self, attempt: &Attempt) -> Script {
        let first = self.places.start as u32;
        let is_later_lap = first > 0;
        let mut script = Script::default();
        for change in attempt.time_changes() {
            if !is_later_lap || change.passed > first {
                script.changes.push(TimeChange { passed: change.passed - first, ..*change });
            }
        }
        if script.changes.is_empty() {
            return script;
        }
        let arrivals = &attempt.arrivals()[self.places.clone()];
        let began = if is_later_lap { arrivals[0] } else { RaceTime::ZERO };
        script.arrivals = arrivals.iter().map(|&arrival| arrival - began).collect();
        script
    }

    /// The number that a step of the run has in the excerpt, if it is in it.
    fn step_of(&self, step: u32) -> Option<u32> {
        (step > self.steps_before).then(|| step - self.steps_before)
    }
}
