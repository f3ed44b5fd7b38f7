//! One step of an attempt: the clock, the countdown and the conditions.

use glam::DVec3;

use super::stage::{Scene, Sweep};
use super::{Attempt, Checkpoint, EndReason, Event, OpenRoad, Phase, Racer, Stride};
use crate::{GameTime, MountRule};

impl Attempt {
    /// Moves the clock on by `duration` and the racer in a straight line to where it now is.
    /// A negative duration counts as none.
    #[inline]
    pub fn step<'a>(&mut self, duration: GameTime, racer: impl Into<Racer<'a>>) -> &[Event] {
        let duration = duration.max(GameTime::ZERO);
        let racer = racer.into();
        let now = self.now + duration;
        self.events.clear();
        if racer.position.distance_squared(self.open_road.centre) < self.open_road.radius_squared
            && self.position.distance_squared(racer.position) <= self.max_step_squared
            && now < self.deadline
            && !(self.has_conditions && self.breach(&racer).is_some())
        {
            self.stride = Some(Stride { began: None, duration, travelled: true });
            self.position = racer.position;
            self.height = racer.height;
            self.now = now;
        } else {
            self.step_with_care(duration, racer);
        }
        &self.events
    }

    #[cold]
    #[inline(never)]
    fn step_with_care(&mut self, duration: GameTime, racer: Racer<'_>) {
        self.stride = None;
        self.open_road = OpenRoad::NONE;
        self.has_taken_note = false;
        self.script.has_just_passed = false;
        if !self.phase.is_live() {
            return;
        }
        if !racer.position.is_finite() {
            return self.stop(EndReason::InvalidPosition);
        }
        let from = self.position;
        let from_height = self.height;
        self.height = racer.height;
        if self.paused {
            return self.jump_to(racer.position);
        }
        self.position = racer.position;
        let declared = std::mem::take(&mut self.teleport_declared);
        let travelled = !declared && from.distance_squared(self.position) <= self.max_step_squared;
        self.stride = Some(Stride { began: Some((from, from_height)), duration, travelled });
        self.jumps = self.jumps.saturating_add(u32::from(!travelled));
        let began = self.now;
        self.now += duration;
        self.stage.begin_step();
        self.set_stage_clock(began);

        let breach = self.breach(&racer);
        if let (Some(reason), Phase::Countdown | Phase::Racing) = (breach, self.phase) {
            return self.stop(reason);
        }
        let ceiling = self.course.rules().max_height;
        let sweep = Sweep::new(from, self.position, (from_height, racer.height), ceiling);
        let mut opens = 0.0;
        if self.phase == Phase::Countdown {
            let Some(go) = self.count_down(began, &sweep, declared) else { return };
            opens = go;
            self.leave_grid(&sweep, if travelled { go } else { 1.0 });
        }
        if travelled && breach.is_none() && racer.eligible {
            self.take_gates(&sweep, began, opens);
        } else {
            self.marshal.jump(Scene { course: &self.course, stage: &self.stage, sweep: &sweep });
        }
        if self.phase == Phase::Racing && self.now >= self.deadline {
            self.stop(EndReason::TimeLimit);
        } else if self.phase.is_live() {
            self.find_open_road(&sweep);
        }
    }

    fn find_open_road(&mut self, sweep: &Sweep) {
        let scene = self.scene(sweep);
        let mut room = self.marshal.room(scene).min(self.lookout.room(scene, &self.marshal));
        if self.watches_start() {
            room = room.min(self.room_to_start(scene));
        }
        // The margin covers rounding, which grows with the distance from the origin.
        room -= 1e-6 + sweep.to.abs().max_element() * 1e-12;
        self.open_road = OpenRoad { centre: sweep.to, radius_squared: room * room.abs() * 0.999 };
    }

    pub(super) fn scene<'a>(&'a self, sweep: &'a Sweep) -> Scene<'a> {
        Scene { course: &self.course, stage: &self.stage, sweep }
    }

    /// Tells the stage the race time at the two ends of a step that began at `began`.
    pub(super) fn set_stage_clock(&mut self, began: GameTime) {
        self.stage.began = began - self.started_at + self.clock_offset;
        self.stage.ended = self.now - self.started_at + self.clock_offset;
    }

    /// Moves the racer in no time, past no gate.
    pub(super) fn jump_to(&mut self, position: DVec3) {
        let sweep = Sweep::new(self.position, position, (0.0, 0.0), None);
        self.jumps = self.jumps.saturating_add(u32::from(position != self.position));
        self.position = position;
        self.stage.settle();
        self.set_stage_clock(self.now);
        self.marshal.jump(Scene { course: &self.course, stage: &self.stage, sweep: &sweep });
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
        let at_go = sweep.from.lerp(sweep.to, go);
        let strayed = self.grid.map_or(0.0, |grid| at_go.distance(grid));
        if !placed && strayed > self.course.rules().false_start_distance {
            self.stop(EndReason::FalseStart);
        } else if starts {
            self.start_clock(self.started_at);
            let position = if placed { sweep.to } else { at_go };
            self.checkpoint = Some(Checkpoint { position, velocity: DVec3::ZERO });
            return Some(go);
        } else if self.seconds_left(began) != self.seconds_left(self.now) {
            self.events.push(Event::Countdown { seconds_left: self.seconds_left(self.now) });
        }
        None
    }

    pub(super) fn start_clock(&mut self, at: GameTime) {
        self.phase = Phase::Racing;
        self.started = true;
        self.started_at = at;
        self.set_deadline();
        self.events.push(Event::Started);
    }

    pub(super) fn set_deadline(&mut self) {
        if let Some(limit) = self.limit {
            self.deadline = self.started_at + (limit - self.surcharge()).expiry();
        }
    }
}
