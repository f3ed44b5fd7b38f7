//! One step of an attempt.

use super::marshal::{Hit, Sweep};
use super::{Attempt, EndReason, Event, OpenRoad, Pass, Phase, Racer, Stride};
use crate::{GameTime, MountRule};

impl Attempt {
    /// Moves the clock on by `duration` and the racer in a straight line to where it now is.
    /// A negative duration counts as none.
    #[inline]
    pub fn step<'a>(&mut self, duration: GameTime, racer: impl Into<Racer<'a>>) -> &[Event] {
        let (duration, racer) = (duration.max(GameTime::ZERO), racer.into());
        let (from, to, now) = (self.position, racer.position, self.now + duration);
        self.events.clear();
        if to.distance_squared(self.open_road.centre) < self.open_road.radius_squared
            && from.distance_squared(to) <= self.max_step_squared
            && now < self.deadline
            && !(self.has_conditions && self.breach(&racer).is_some())
        {
            self.stride = Some(Stride { began: None, duration, travelled: true });
            (self.position, self.height, self.now) = (to, racer.height, now);
        } else {
            self.step_with_care(duration, racer);
        }
        &self.events
    }

    #[cold]
    #[inline(never)]
    fn step_with_care(&mut self, duration: GameTime, racer: Racer<'_>) {
        (self.stride, self.open_road) = (None, OpenRoad::NONE);
        if !self.phase.is_live() {
            return;
        }
        if !racer.position.is_finite() {
            return self.stop(EndReason::InvalidPosition);
        }
        let (from, from_height, to) = (self.position, self.height, racer.position);
        (self.position, self.height) = (to, racer.height);
        if self.paused {
            return self.marshal.jump(&self.course, from, to);
        }
        let declared = std::mem::take(&mut self.teleport_declared);
        let travelled = !declared && from.distance_squared(to) <= self.max_step_squared;
        self.stride = Some(Stride { began: Some((from, from_height)), duration, travelled });
        let began = self.now;
        self.now += duration;

        let breach = self.breach(&racer);
        if let (Some(reason), Phase::Countdown | Phase::Racing) = (breach, self.phase) {
            return self.stop(reason);
        }
        let ceiling = self.course.rules().max_height;
        let sweep = Sweep::new(from, to, (from_height, racer.height), ceiling);
        let mut opens = 0.0;
        if self.phase == Phase::Countdown {
            let Some(go) = self.count_down(began, &sweep, declared) else { return };
            opens = go;
        }
        if travelled && breach.is_none() && racer.eligible {
            self.take_gates(&sweep, began, opens);
        } else {
            self.marshal.jump(&self.course, from, to);
        }
        if self.phase == Phase::Racing && self.now >= self.deadline {
            self.stop(EndReason::TimeLimit);
        } else if self.phase.is_live() {
            // The margin covers rounding, which grows with the distance from the origin.
            let room = self.marshal.room(&self.course, to) - 1e-6 - to.abs().max_element() * 1e-12;
            self.open_road = OpenRoad { centre: to, radius_squared: room * room.abs() * 0.999 };
        }
    }

    #[inline]
    fn breach(&self, racer: &Racer<'_>) -> Option<EndReason> {
        let rules = self.course.rules();
        if !rules.mount.allows(racer.mount) {
            let on_foot = rules.mount == MountRule::OnFoot;
            return Some(if on_foot { EndReason::Mounted } else { EndReason::Dismounted });
        }
        (rules.airborne && racer.grounded && self.phase != Phase::Countdown)
            .then_some(EndReason::Landed)
    }

    /// Returns how far through the step the clock started, if it did.
    fn count_down(&mut self, began: GameTime, sweep: &Sweep, placed: bool) -> Option<f64> {
        if placed {
            self.grid = Some(sweep.to);
        }
        let starts = self.now >= self.started_at;
        let waited = (self.started_at - began).seconds() / (self.now - began).seconds();
        let go = if starts && waited.is_finite() { waited } else { 1.0 };
        let strayed = self.grid.map_or(0.0, |grid| sweep.from.lerp(sweep.to, go).distance(grid));
        if !placed && strayed > self.course.rules().false_start_distance {
            self.stop(EndReason::FalseStart);
        } else if starts {
            self.start_clock(self.started_at);
            return Some(go);
        } else if self.seconds_left(began) != self.seconds_left(self.now) {
            self.events.push(Event::Countdown { seconds_left: self.seconds_left(self.now) });
        }
        None
    }

    fn start_clock(&mut self, at: GameTime) {
        (self.phase, self.started, self.started_at) = (Phase::Racing, true, at);
        self.set_deadline();
        self.events.push(Event::Started);
    }

    fn set_deadline(&mut self) {
        if let Some(limit) = self.limit {
            self.deadline = self.started_at + (limit - self.penalty()).expiry();
        }
    }

    fn take_gates(&mut self, sweep: &Sweep, began: GameTime, opens: f64) {
        let (mut first, mut latest) = (None, None);
        loop {
            let passed = self.marshal.pass(&self.course, sweep, latest.unwrap_or(opens));
            let Some(hit) = passed.or_else(|| self.miss(sweep, latest)) else { return };
            // A straight step crosses a gate once, even if spheres bring the whole lap round in it.
            if first == Some(hit.index) {
                return;
            }
            let at = began + (self.now - began).part(hit.fraction.max(opens));
            if at >= self.deadline || !self.credit(hit, at, passed.is_none()) {
                return;
            }
            (first, latest) = (first.or(Some(hit.index)), Some(hit.fraction));
        }
    }

    /// Reports a miss, and returns it if the gate is skipped for a penalty. The finish never is.
    fn miss(&mut self, sweep: &Sweep, after: Option<f64>) -> Option<Hit> {
        if self.phase != Phase::Racing {
            return None;
        }
        let hit = self.marshal.miss(&self.course, sweep, after)?;
        self.events.push(Event::GateMissed { index: hit.index });
        let is_finish = self.splits.len() + 1 == self.course.passes();
        (self.course.rules().miss_penalty.is_some() && !is_finish).then_some(hit)
    }

    /// Returns whether the rest of the step may pass another gate.
    fn credit(&mut self, Hit { index, via, .. }: Hit, at: GameTime, skipped: bool) -> bool {
        if self.phase == Phase::Armed {
            self.start_clock(at);
        }
        let passed = self.splits.len();
        self.skipped.extend(skipped.then_some(passed as u32));
        let split = (at - self.started_at).max(GameTime::ZERO).rounded() + self.penalty();
        self.splits.push(split);
        self.passes.push(Pass { index, via, is_skipped: skipped });
        self.last_gate = Some((index, via));
        if skipped {
            let time = self.course.rules().miss_penalty.unwrap_or_default();
            self.events.push(Event::Penalty { index, time });
        } else {
            self.events.push(Event::GatePassed { index, via, split });
            if let Some((limit, time)) = self.limit.zip(self.course.gates()[index].plan().extension)
            {
                self.limit = Some(limit + time);
                self.events.push(Event::TimeExtended { index, time });
            }
        }
        self.set_deadline();
        if index == 0 && passed > 0 && self.course.rules().is_circuit() {
            let lap = passed / self.course.gates().len() - 1;
            self.events.push(Event::LapCompleted { lap, time: self.lap_time(lap) });
        }
        if self.splits.len() == self.course.passes() {
            self.phase = Phase::Finished;
            self.events.push(Event::Finished);
            return false;
        }
        self.marshal.advance(&self.course, index, self.position)
    }
}
