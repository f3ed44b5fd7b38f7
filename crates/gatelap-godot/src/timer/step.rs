//! Steps the attempt, and turns its events into signals and records.

use std::time::{SystemTime, UNIX_EPOCH};

use gatelap::ghost::Labels;
use gatelap::{EndReason, Event, GameTime, Phase, Racer};
use godot::prelude::*;

use super::racer::has_questions;
use super::{Link, State, Timer};
use crate::records::TimeTrialRecords;
use crate::result::TimeTrialResult;

/// The wrong way is looked for once in this many steps.
const WRONG_WAY_EVERY: u32 = 8;

fn now_in_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

impl State {
    pub(super) fn arm(&mut self, racer: Racer<'_>) {
        let is_paused = self.paused || self.held;
        let Some(attempt) = &mut self.attempt else { return };
        if is_paused {
            attempt.pause();
        }
        attempt.arm(racer);
        self.announce();
    }

    /// `name` is a reason of the game's own.
    pub(super) fn end(&mut self, reason: EndReason, name: Option<StringName>) {
        if self.attempt.as_mut().is_some_and(|attempt| !attempt.end(reason).is_empty()) {
            self.note_end(name.unwrap_or_else(|| reason.name().into()));
        }
    }

    fn note_end(&mut self, reason: StringName) {
        if let Some(attempt) = self.attempt.as_ref().filter(|attempt| attempt.has_started()) {
            let enter = |records: &mut gatelap::records::Records| {
                records.enter(attempt, &self.options.category, None, now_in_millis())
            };
            TimeTrialRecords::change(&self.records(), enter);
        }
        self.watch_the_way();
        self.send("cancelled", &[reason.to_variant()]);
    }

    fn announce(&mut self) {
        let whole = |number: usize| (number as i64).to_variant();
        for event in
            self.attempt.as_ref().map(|attempt| attempt.events().to_vec()).unwrap_or_default()
        {
            match event {
                Event::Countdown { seconds_left, .. } => {
                    self.send("counted_down", vslice![seconds_left])
                }
                Event::Started => {
                    self.finished = None;
                    self.choose_rivals();
                    self.send("started", &[]);
                }
                Event::GatePassed { index, split, .. } => {
                    self.send("gate_passed", vslice![whole(index), split.seconds()])
                }
                Event::GateMissed { index, .. } => self.send("gate_missed", &[whole(index)]),
                Event::Penalty { index, time, .. } => {
                    self.send("penalised", vslice![whole(index), time.seconds()])
                }
                Event::TimeExtended { index, time, .. } => {
                    self.send("time_extended", vslice![whole(index), time.seconds()])
                }
                Event::LapCompleted { lap, time, .. } => {
                    self.send("lap_completed", vslice![whole(lap), time.seconds()])
                }
                Event::Ended(reason) => self.note_end(reason.name().into()),
                _ => {}
            }
        }
    }

    fn watch_the_way(&mut self) {
        if let Some(is_wrong) =
            self.attempt.as_ref().and_then(|attempt| self.wrong_way.update(attempt))
        {
            self.send("wrong_way_changed", vslice![is_wrong]);
        }
    }

    /// Whether the step has left anything to tell.
    #[inline]
    fn step(&mut self, duration: GameTime, racer: Racer<'_>) -> bool {
        let Some(attempt) = &mut self.attempt else { return false };
        let has_events = !attempt.step(duration, racer).is_empty();
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(WRONG_WAY_EVERY) {
            self.watch_the_way();
        }
        has_events || !self.outbox.is_empty()
    }
}

impl Timer {
    /// One physics tick.
    #[inline]
    pub fn tick(&self, duration: GameTime, is_scaled: bool) {
        if self.is_settled.get() && !is_scaled {
            let mut state = self.state.borrow_mut();
            if let Some(racer) = state.racer.as_ref().filter(|racer| racer.is_present.get()) {
                let position = state.to_course.transform_point3(racer.node.position());
                if state.step(duration, position.into()) {
                    drop(state);
                    self.tell();
                }
                return;
            }
        }
        if self.is_in_tree.get() && self.state.borrow().options.auto_step {
            self.step(duration, is_scaled);
        }
    }

    pub fn step(&self, duration: GameTime, is_scaled: bool) {
        self.is_settled.set(false);
        self.refresh();
        self.add_parts();
        self.flush();
        let (is_held, follows) = {
            let state = self.state.borrow();
            (
                state.paused || state.held,
                state.is_moving || state.links[Link::CourseSource as usize].is_some(),
            )
        };
        if is_held || !self.is_in_tree.get() {
            return;
        }
        if follows {
            self.read_frame();
        }
        if !self.state.borrow().phase().is_live() {
            return self.arm_by_itself();
        }
        let Some(sighting) = self.sight() else { return self.end(EndReason::RacerLost, None) };
        let mut state = self.state.borrow_mut();
        let state_now = &mut *state;
        if let Some(attempt) = state_now.attempt.as_mut().filter(|_| is_scaled) {
            attempt.mark_time_scaled();
        }
        let has_news = state_now.step(duration, sighting.racer());
        let Some(attempt) = &state_now.attempt else { return };
        if state_now.options.record_ghost {
            state_now.recorder.record(attempt, sighting.rotation, &sighting.channels);
        }
        let options = &state_now.options;
        let is_plain = !(options.record_ghost
            || options.condition.is_some()
            || has_questions(attempt.course().rules()));
        self.is_settled.set(
            is_plain && options.auto_step && !follows && !self.is_stale.get() && !state_now.paused,
        );
        drop(state);
        if has_news {
            self.tell();
        }
    }

    /// A countdown is not repeated by itself, or it would never let the racer go.
    fn arm_by_itself(&self) {
        if self.recruit() {
            return;
        }
        let state = self.state.borrow();
        let counts_down = state
            .attempt
            .as_ref()
            .is_some_and(|attempt| attempt.course().rules().countdown.is_some());
        let is_due = state.options.auto_arm && (state.phase() == Phase::Idle || !counts_down);
        let is_broken = state.phase() == Phase::Ended(EndReason::InvalidPosition)
            && state.racer.as_ref().is_some_and(|racer| {
                racer.find() && !state.to_course.transform_point3(racer.node.position()).is_finite()
            });
        drop(state);
        if is_due && !is_broken {
            let finished = self.state.borrow_mut().finished.take();
            self.arm();
            self.state.borrow_mut().finished = finished;
        }
    }

    #[cold]
    fn tell(&self) {
        self.is_settled.set(false);
        self.state.borrow_mut().announce();
        if self.state.borrow().phase() == Phase::Finished {
            self.finish();
        }
        self.flush();
    }

    fn finish(&self) {
        let (attempt, ghost, racer, records, category) = {
            let mut state = self.state.borrow_mut();
            let recorder = std::mem::take(&mut state.recorder);
            let Some(attempt) = state.attempt.clone() else { return };
            let options = &state.options;
            let ghost =
                recorder.ghost(&attempt, Labels::new(&options.racer_name, &options.category));
            (attempt, ghost, state.racer.clone(), state.records(), options.category.clone())
        };
        let Some(finish) = attempt.finish() else { return };
        let ghost = ghost.map(|ghost| {
            ghost.with_attachment(racer.and_then(|racer| racer.attachment(ghost.steps())))
        });
        let entry = TimeTrialRecords::change(&records, |all| {
            all.enter(&attempt, &category, ghost.as_ref(), now_in_millis())
        });
        let mut state = self.state.borrow_mut();
        let result = TimeTrialResult::of(
            &finish,
            entry,
            state.rivals.table(&finish.splits),
            state.rivals.chart(ghost.as_ref()),
            ghost,
        );
        state.watch_the_way();
        state.send("finished", vslice![result]);
        (state.result, state.finished) = (Some(result), Some(attempt));
    }
}
