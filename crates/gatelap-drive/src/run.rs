//! Plays one try, tick by tick.

use gatelap::Phase;
use gatelap::inputs::{ActionState, Entry, Input, Tape};

use crate::follower::Follower;
use crate::player::Human;
use crate::sight::Motion;
use crate::steering::{Aim, Steering};
use crate::{Ending, Outcome, Pad, Sample, Sight, Try, Tuning};

/// How a move with a heading steers.
const PLAIN_TUNING: Tuning = Tuning {
    look_ahead: 0.5,
    gain: 1.0,
    damping: 0.5,
    slip: 0.3,
    pitch_gain: 1.0,
    bank: 2.0,
    grip: f64::INFINITY,
    braking: f64::INFINITY,
    caution: 0.0,

    tap_seconds: 0.2,
    slow_speed: 0.0,
    crest: f64::INFINITY,
    persistence: 0.0,
};

/// A try that is being played.
///
/// Take the [`inputs`](Self::inputs) of a tick, give them to the game, and then
/// [`observe`](Self::observe) the game after that tick.
pub struct Run {
    task: Try,
    tick: f64,
    /// The actions as they were in the last tick.
    states: Vec<ActionState>,
    next_entry: usize,
    next_move: usize,
    move_ticks: u32,
    pad: Pad,
    motion: Option<Motion>,
    steering: Steering,
    follower: Option<Follower>,
    samples: Vec<Sample>,
    has_started: bool,
}

impl Run {
    /// Begins a try.
    pub fn new(mut task: Try) -> Self {
        let tick = 1.0 / f64::from(task.opening.tick_rate);
        let plan = task.plan.take().filter(|plan| plan.knots.len() >= 2);

        let human = task.player.map(|player| Human::new(player, tick));
        let follower = plan
            .zip(task.controls.as_ref())
            .map(|(plan, controls)| Follower::new(plan, controls, tick, task.rescues, human));
        Self {
            states: vec![ActionState::default(); task.opening.actions.len()],
            task,
            tick,
            next_entry: 0,
            next_move: 0,
            move_ticks: 0,
            pad: Pad::new(),
            motion: None,
            steering: Steering::default(),
            follower,
            samples: Vec::new(),
            has_started: false,
        }
    }

    /// What is being tried, without its plan.
    pub fn task(&self) -> &Try {
        &self.task
    }

    /// How many ticks have been observed.
    pub fn ticks(&self) -> u32 {
        self.samples.len() as u32
    }

    /// The inputs of the next tick. Call it once for each.
    pub fn inputs(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        if self.ticks() < self.task.taped_ticks {
            inputs.extend(self.entries_of(self.ticks()).map(|entry| entry.input));
            self.next_entry += inputs.len();
        } else {
            for (action, state) in (0..=u8::MAX).zip(&self.states) {
                let held = self.pad.iter().find(|(held, _)| *held == action);
                let next = state.moved_to(held.map_or(0.0, |&(_, strength)| strength));
                if next != *state {
                    inputs.push(Input::Action(action, next));
                }
            }
        }
        for input in &inputs {
            if let Input::Action(action, state) = *input
                && let Some(known) = self.states.get_mut(usize::from(action))
            {
                *known = state.settled();
            }
        }
        inputs
    }

    /// What the tape holds for the tick after the one whose inputs were just taken.
    pub fn following_inputs(&self) -> Vec<Input> {
        self.entries_of(self.ticks() + 1).map(|entry| entry.input).collect()
    }

    fn entries_of(&self, tick: u32) -> impl Iterator<Item = &Entry> {
        self.task.entries[self.next_entry..].iter().take_while(move |entry| entry.tick == tick)
    }

    /// Looks at the game after a tick. There is no sight while there is no racer. It returns why
    /// the try is over, if it is.
    pub fn observe(&mut self, sight: Option<&Sight>) -> Option<Ending> {
        let mut sample = self.samples.last().copied().unwrap_or_default();
        if let Some(sight) = sight {
            sample.position = sight.position;
            sample.rotation = sight.rotation;
            sample.camera_yaw = sight.camera_yaw;
            sample.passed = sight.passed();
            sample.clock = sight.attempt.clock().seconds();
            if self.motion.is_none() {
                // The racer had not come yet, and has been nowhere else.
                self.samples.fill(sample);
            }
        }
        self.samples.push(sample);
        let ending = self.decide(sight).err();
        if let (Some(follower), Some(sample)) = (&self.follower, self.samples.last_mut()) {
            sample.place = follower.place;
        }
        ending
    }

    fn decide(&mut self, sight: Option<&Sight>) -> Result<(), Ending> {
        if let Some(sight) = sight {
            self.motion = Some(match &self.task.controls {
                Some(controls) => Motion::after(self.motion.as_ref(), sight, controls, self.tick),
                None => Motion::default(),
            });
            self.check_attempt(sight)?;
        }
        if self.ticks() < self.task.taped_ticks {
            return Ok(());
        }
        let is_played_out = self.next_move == self.task.moves.len();
        if is_played_out && self.follower.is_none() {
            return Err(Ending::PlayedOut);
        }
        if self.ticks() >= self.task.max_ticks {
            return Err(Ending::TooSlow);
        }
        if !is_played_out {
            self.pad = self.make_move();
        } else if let (Some(follower), Some(controls), Some(sight), Some(motion)) =
            (&mut self.follower, &self.task.controls, sight, &self.motion)
        {
            self.pad = follower.drive(controls, sight, motion)?;
            let limit = self.task.clock_limits.get(follower.place as usize + 1);
            if limit.is_some_and(|&limit| sight.attempt.clock().seconds() > limit) {
                return Err(Ending::TooSlow);
            }
        }
        Ok(())
    }

    fn check_attempt(&mut self, sight: &Sight) -> Result<(), Ending> {
        let is_on_tape = self.ticks() < self.task.taped_ticks;
        if self.task.is_replay && is_on_tape {
            return Ok(());
        }
        let had_started = self.has_started;
        self.has_started = sight.attempt.has_started();
        match sight.attempt.phase() {
            Phase::Ended(reason) => Err(Ending::Cancelled(reason.name().to_owned())),
            _ if had_started && !self.has_started => Err(Ending::Cancelled("restarted".to_owned())),
            _ => Ok(()),
        }
    }

    fn make_move(&mut self) -> Pad {
        /// A heading is a point this many metres away.
        const FAR: f64 = 1e4;

        let current = &self.task.moves[self.next_move];
        let mut pad = current.pad.clone();
        if let (Some(heading), Some(controls), Some(motion)) =
            (current.heading, &self.task.controls, &self.motion)
        {
            let target = motion.position + heading * FAR;
            let aim = Aim { target, speed: f64::INFINITY, is_reversing: false };
            pad.extend(self.steering.steer(controls, &PLAIN_TUNING, motion, aim));
        }
        self.move_ticks += 1;
        if self.move_ticks >= current.ticks {
            self.move_ticks = 0;
            self.next_move += 1;
        }
        pad
    }

    /// The outcome, to which the engine adds what only it knows.
    pub fn into_outcome(self, ending: Ending, tape: Tape) -> Outcome {
        Outcome {
            ending,
            tape,
            samples: self.samples,
            millis: None,
            reach: self.follower.as_ref().map_or(0.0, |follower| follower.reach),
            rescues: self.follower.map_or(0, |follower| self.task.rescues - follower.rescues),
            ghost: Vec::new(),
            is_moved_in_frames: false,
            nodes: Vec::new(),
        }
    }
}
