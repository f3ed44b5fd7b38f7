//! Follows a plan.

use glam::DVec3;

use crate::buttons::{Flight, Habits, Moment, TAKE_OFF_SECONDS};
use crate::outlook::{speed_limits, turnarounds};
use crate::player::Human;
use crate::sight::{Motion, Sight};
use crate::steering::{Aim, Steering};
use crate::{Controls, Ending, Leap, Line, Pad, Plan, Tuning};

/// A racer that gets no further for this many seconds is stuck.
const PATIENCE: f64 = 1.5;
/// At the start it has this many, since a game may hold it for an introduction.
const FIRST_PATIENCE: f64 = 12.0;
/// A racer crawls below this share of its usual speed.
const CRAWL: f64 = 0.15;
/// Many games allow a jump only a tick or two after a landing.
const SETTLING_TICKS: u32 = 2;
/// A racer on a slope or on a platform that sinks may seem to be in the air for this long.
const FLICKER_TICKS: u32 = 3;
const REVERSE_SECONDS: f64 = 1.0;
/// A gate is missed once it is this many seconds behind, at the usual speed.
const MISS_SECONDS: f64 = 0.8;
/// A player who has missed a gate goes back this many seconds before it: on foot, and with a throttle.
const RUN_IN_SECONDS: [f64; 2] = [0.5, 3.0];
/// The player has this many seconds for that, and again for turning round.
const RETURN_PATIENCE: f64 = 12.0;
/// A jump that is early slows down so as to reach its landing in this many seconds.
const ARRIVAL_SECONDS: f64 = 0.1;
/// Habits leave the jump alone for this many seconds before a planned one.
const RESERVED_SECONDS: f64 = 0.7;
/// The aim starts to move toward a moving gate this many seconds before it.
const GATE_LEAD_SECONDS: f64 = 2.5;
/// On the ground, height counts for little in finding the nearest place on the line.
const GROUND_WEIGHTS: DVec3 = DVec3::new(1.0, 0.2, 1.0);

pub(crate) struct Follower {
    plan: Plan,
    line: Line,
    /// The speed to keep to at each knot.
    limits: Vec<f64>,
    /// The places ahead at which the line doubles back, the nearest last. They cannot be cut short.
    turnarounds: Vec<f64>,
    tick: f64,
    seconds: f64,
    pub place: f64,
    /// The furthest place at which the racer was not in a jump.
    pub reach: f64,
    next_leap: usize,
    next_wait: usize,
    flight: Option<Flight>,
    waiting_ticks: u32,
    grounded_ticks: u32,
    airborne_ticks: u32,
    reversing_until: f64,
    /// The place to which a player is going back, to try a gate again.
    returning_to: Option<f64>,
    /// The distance that last counted as progress, and the time by which there has to be more.
    mark: f64,
    deadline: f64,
    /// How many more times the racer may back off.
    pub rescues: u32,
    landed_at: Option<f64>,
    steering: Steering,
    habits: Habits,
    human: Option<Human>,
}

impl Follower {
    pub fn new(
        plan: Plan,
        controls: &Controls,
        tick: f64,
        rescues: u32,
        human: Option<Human>,
    ) -> Self {
        let line = Line::of(&plan.knots);
        Self {
            limits: speed_limits(&plan, &line, controls),
            turnarounds: turnarounds(&line, controls),
            plan,
            line,
            tick,
            seconds: 0.0,
            place: 0.0,
            reach: 0.0,
            next_leap: 0,
            next_wait: 0,
            flight: None,
            waiting_ticks: 0,
            grounded_ticks: 0,
            airborne_ticks: 0,
            reversing_until: 0.0,
            returning_to: None,
            mark: 0.0,
            deadline: FIRST_PATIENCE,
            rescues,
            landed_at: None,
            steering: Steering::default(),
            habits: Habits::default(),
            human,
        }
    }

    /// What to hold for the next tick, or why the try is over.
    pub fn drive(
        &mut self,
        controls: &Controls,
        sight: &Sight,
        motion: &Motion,
    ) -> Result<Pad, Ending> {
        if sight.countdown_left().is_some_and(|left| left > self.plan.head_start) {
            return Ok(Pad::new());
        }
        self.seconds += self.tick;
        if let Some(place) = self.returning_to {
            return self.go_back(place, controls, motion);
        }
        self.advance(controls, motion);
        self.fly(controls, motion);
        match self.check_line(controls, sight, motion) {
            Err(Ending::MissedGate) if self.human.is_some() => self.turn_back(controls, sight)?,
            other => other?,
        }
        self.check_progress(controls)?;

        let mut seen = *motion;
        let mut aim = self.aim(controls, sight, motion);
        let is_busy = self.flight.is_some() || self.is_leap_near(controls);
        if let Some(human) = &mut self.human {
            seen = human.perceive(motion);
            aim.target = human.misjudge(seen.position, aim.target, is_busy);
            if human.is_in_lapse(is_busy) {
                self.deadline += self.tick;
                return Ok(Pad::new());
            }
        }
        let mut pad = self.steering.steer(controls, &self.tuning(), &seen, aim);
        self.press_buttons(controls, motion, is_busy, &mut pad);
        Ok(pad)
    }

    /// The place on the line at which the next gate is passed.
    fn due_gate(&self, sight: &Sight) -> f64 {
        self.plan.knots.partition_point(|knot| knot.passed <= sight.passed()) as f64
    }

    fn turn_back(&mut self, controls: &Controls, sight: &Sight) -> Result<(), Ending> {
        self.rescues = self.rescues.checked_sub(1).ok_or(Ending::MissedGate)?;
        let run_in = RUN_IN_SECONDS[usize::from(controls.is_steered())] * controls.speed;
        self.returning_to = Some(self.line.moved(self.due_gate(sight).min(self.place), -run_in));
        self.flight = None;
        self.deadline = self.seconds + RETURN_PATIENCE;
        self.mark = f64::INFINITY;
        Ok(())
    }

    /// Follows the line backwards, and then takes the plan up again.
    fn go_back(&mut self, to: f64, controls: &Controls, motion: &Motion) -> Result<Pad, Ending> {
        if self.seconds > self.deadline {
            return Err(Ending::MissedGate);
        }
        let look_back = -self.look_ahead(controls, motion.velocity.length());
        let first = self.line.moved(self.place, look_back);
        self.place = self.line.nearest(motion.position, first, self.place, weights(controls));
        if self.place <= to {
            self.returning_to = None;
            self.next_leap = self.plan.leaps.partition_point(|leap| leap.from < self.place);
            self.turnarounds = turnarounds(&self.line, controls);
            self.turnarounds.retain(|&place| place > self.place);
            self.mark = self.line.distance_at(self.place) + controls.speed;
            self.deadline = self.seconds + RETURN_PATIENCE;
        }
        let target = self.line.point_at(self.line.moved(self.place, look_back));
        let aim = Aim { target, speed: controls.speed, is_reversing: false };
        Ok(self.steering.steer(controls, &self.tuning(), motion, aim))
    }

    fn tuning(&self) -> Tuning {
        self.plan.knots[self.place as usize].tuning
    }

    /// The place that the racer may not go beyond yet.
    fn barrier(&self) -> f64 {
        let leap = match &self.flight {
            Some(flight) => Some(flight.leap.to),
            None => self.plan.leaps.get(self.next_leap).map(|leap| leap.from),
        };
        let turnaround = self.turnarounds.last().copied().unwrap_or(self.line.end());
        leap.unwrap_or(turnaround).min(turnaround).max(self.place)
    }

    fn advance(&mut self, controls: &Controls, motion: &Motion) {
        let speed = motion.velocity.length();
        let window = self.look_ahead(controls, speed) + speed * self.tick;
        let last = self.line.moved(self.place, window).min(self.barrier()).max(self.place);
        self.place = self.line.nearest(motion.position, self.place, last, weights(controls));
        if self.turnarounds.last().is_some_and(|&place| self.is_at(place, controls, motion)) {
            self.place = self.turnarounds.pop().unwrap_or_default().max(self.place);
        }
        self.airborne_ticks = if motion.is_airborne { self.airborne_ticks + 1 } else { 0 };
        let has_left_ground = self.airborne_ticks > FLICKER_TICKS;
        self.grounded_ticks = if has_left_ground { 0 } else { self.grounded_ticks + 1 };
        if self.flight.is_none() && !motion.is_airborne {
            self.reach = self.place;
        }
        self.waiting_ticks = self.waiting_ticks.saturating_sub(1);
        if let Some(wait) = self.plan.waits.get(self.next_wait).filter(|it| it.at <= self.place) {
            self.waiting_ticks = wait.ticks;
            self.deadline += f64::from(wait.ticks) * self.tick;
            self.next_wait += 1;
        }
    }

    /// Whether the racer is at a place, or will be within this tick.
    fn is_at(&self, place: f64, controls: &Controls, motion: &Motion) -> bool {
        let gap = self.line.distance_at(place) - self.line.distance_at(self.place);
        gap <= (motion.velocity.length() * self.tick).max(0.1 * controls.radius)
    }

    /// Begins and ends the planned jumps.
    fn fly(&mut self, controls: &Controls, motion: &Motion) {
        if let Some(flight) = &mut self.flight {
            flight.ticks += 1;
            let since_press = match flight.leap.again {
                Some(again) if flight.ticks >= again => flight.ticks - again,
                _ => flight.ticks,
            };
            if motion.is_airborne || f64::from(since_press) * self.tick < TAKE_OFF_SECONDS {
                return;
            }
            self.flight = None;
        }
        let Some(&leap) = self.plan.leaps.get(self.next_leap) else { return };
        let is_late = self.human.is_some() && self.landed_at.is_some_and(|at| self.seconds < at);
        let is_ready = self.grounded_ticks >= SETTLING_TICKS && self.waiting_ticks == 0 && !is_late;
        if is_ready && self.is_at(leap.from, controls, motion) {
            self.flight = Some(Flight { leap, ticks: 0 });
            self.next_leap += 1;
        }
    }

    fn check_line(
        &self,
        controls: &Controls,
        sight: &Sight,
        motion: &Motion,
    ) -> Result<(), Ending> {
        let from = self.flight.map_or(self.place, |flight| flight.leap.from);
        let heights = [from, self.place - 1.0, self.place + 1.0].map(|it| self.line.point_at(it).y);
        let lowest = heights.into_iter().fold(f64::INFINITY, f64::min);
        if motion.position.y < lowest - self.plan.fall_depth {
            return Err(Ending::Fell);
        }
        let behind = self.line.moved(self.place, -MISS_SECONDS * controls.speed);
        let is_at_end = self.place >= self.line.end();
        let is_behind = behind > 0.0 && self.plan.knots[behind as usize].passed > sight.passed();
        if is_behind || is_at_end {
            return Err(Ending::MissedGate);
        }
        Ok(())
    }

    fn check_progress(&mut self, controls: &Controls) -> Result<(), Ending> {
        let distance = self.line.distance_at(self.place);
        // A crawl, as against a crate, is worth a rescue but is no reason to give up.
        let crawl = if self.rescues > 0 { CRAWL * controls.speed * PATIENCE } else { 0.0 };
        if distance > self.mark + crawl.max(controls.radius) {
            self.mark = distance;
            let waiting = f64::from(self.waiting_ticks) * self.tick;
            self.deadline = self.seconds + PATIENCE + waiting;
        }
        if self.seconds < self.deadline {
            return Ok(());
        }
        self.rescues = self.rescues.checked_sub(1).ok_or(Ending::Stuck)?;
        self.deadline = self.seconds + REVERSE_SECONDS + 3.0 * PATIENCE;
        if controls.is_steered() {
            self.reversing_until = self.seconds + REVERSE_SECONDS;
        } else if let Some(jump) = controls.jumps.last() {
            let to = self.line.moved(self.place, controls.speed).min(self.barrier());
            let leap = Leap { from: self.place, to, hold: jump.hold, again: jump.again };
            self.flight = Some(Flight { leap, ticks: 0 });
        }
        Ok(())
    }

    fn look_ahead(&self, controls: &Controls, speed: f64) -> f64 {
        let delay = self.human.as_ref().map_or(0.0, Human::extra_look_ahead);
        let speed = speed.max(0.5 * controls.speed);
        ((self.tuning().look_ahead + delay) * speed).max(controls.radius)
    }

    fn aim(&self, controls: &Controls, sight: &Sight, motion: &Motion) -> Aim {
        let look_ahead = self.look_ahead(controls, motion.velocity.length());
        let ahead = self.line.moved(self.place, look_ahead);
        let barrier = self.barrier();
        let mut target = self.line.point_at(ahead.min(barrier));
        let mut speed = self.limits[(self.place as usize + 1).min(self.limits.len() - 1)];
        if ahead > barrier && motion.is_airborne && !controls.is_steered() {
            let distance = (target - motion.position).with_y(0.0).length();
            speed = speed.min(distance / ARRIVAL_SECONDS);
        } else if ahead > barrier {
            target += self.line.direction_at(barrier - 0.01) * controls.radius;
        }
        if self.waiting_ticks > 0 {
            speed = 0.0;
        }
        target += self.toward_moving_gate(controls, sight, motion);
        Aim { target, speed, is_reversing: self.seconds < self.reversing_until }
    }

    fn toward_moving_gate(&self, controls: &Controls, sight: &Sight, motion: &Motion) -> DVec3 {
        if !sight.attempt.course().has_moving_gates() {
            return DVec3::ZERO;
        }
        let gate = self.due_gate(sight);
        let distance = self.line.distance_at(gate) - self.line.distance_at(self.place);
        let seconds = distance.max(0.0) / motion.velocity.length().max(0.5 * controls.speed);
        let share = (2.0 - 2.0 * seconds / GATE_LEAD_SECONDS).clamp(0.0, 1.0);
        controls.view.of(sight.gate_shift(seconds)) * share
    }

    fn is_leap_near(&self, controls: &Controls) -> bool {
        let Some(leap) = self.plan.leaps.get(self.next_leap) else { return false };
        let gap = self.line.distance_at(leap.from) - self.line.distance_at(self.place);
        gap < RESERVED_SECONDS * controls.speed
    }

    fn press_buttons(
        &mut self,
        controls: &Controls,
        motion: &Motion,
        is_busy: bool,
        pad: &mut Pad,
    ) {
        if let (Some(flight), Some(action)) = (&self.flight, controls.jump_action)
            && flight.is_held()
        {
            pad.push((action, 1.0));
        }
        if motion.is_airborne {
            self.landed_at = None;
        } else if self.landed_at.is_none() {
            self.landed_at = Some(self.seconds + self.human.as_mut().map_or(0.0, Human::lateness));
        }
        let moment = Moment {
            seconds: self.seconds,
            tap_seconds: self.tuning().tap_seconds,
            landed_for: self.landed_at.map(|at| self.seconds - at),
            is_jump_reserved: is_busy,
            is_braking: self.steering.is_braking,
            is_slow: motion.velocity.length() < self.tuning().slow_speed,
        };
        self.habits.press(&self.plan.knots[self.place as usize].habits, controls, &moment, pad);
    }
}

fn weights(controls: &Controls) -> DVec3 {
    if controls.can_fly() { DVec3::ONE } else { GROUND_WEIGHTS }
}
