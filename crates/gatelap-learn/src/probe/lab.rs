//! Runs the experiments.

use std::sync::Arc;

use gatelap_drive::{Ending, Level, Move, Outcome, Sample, Try, View};
use glam::DVec3;

use crate::game::Job;
use crate::{Halt, Problem, Session};

/// The pilot does not use the trial's own key, since a respawn may make a run practice.
const RESPAWN: &str = "time_trial_respawn";
/// An action that ends a try within this many seconds, or teleports the racer, is never pressed.
const AT_ONCE: f64 = 0.25;

pub fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
}

/// Some actions to hold fully, and for how many seconds.
pub type Stretch<'a> = (&'a [u8], f64);

/// The racer after each tick of an experiment. It is never empty.
#[derive(Clone)]
pub struct Trace(Vec<Sample>);

impl Trace {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The last sample stands for any later tick.
    pub fn at(&self, tick: usize) -> Sample {
        self.0[tick.min(self.len() - 1)]
    }

    pub fn velocity(&self, tick: usize, rate: f64) -> DVec3 {
        let tick = tick.min(self.len() - 1);
        (self.at(tick).position - self.at(tick.saturating_sub(1)).position) * rate
    }

    /// The level length of its path between two ticks.
    pub fn distance(&self, from: usize, to: usize) -> f64 {
        (from + 1..=to.min(self.len() - 1))
            .map(|tick| level(self.velocity(tick, 1.0)).length())
            .sum()
    }

    /// A few ticks are left out, in case the game moved the racer at a stroke.
    pub fn top_speed(&self, rate: f64) -> f64 {
        let mut speeds: Vec<f64> =
            (0..self.len()).map(|tick| level(self.velocity(tick, rate)).length()).collect();
        speeds.sort_by(f64::total_cmp);
        speeds[speeds.len().saturating_sub(4)]
    }

    /// Whether it is ever more than `metres` from another, beyond rounding.
    pub fn strays_from(&self, other: &Self, metres: f64) -> bool {
        const ROUNDING: f64 = 1e-3;
        self.0
            .iter()
            .zip(&other.0)
            .any(|(a, b)| a.position.distance(b.position) > metres + ROUNDING)
    }

    pub fn seen(mut self, view: View) -> Self {
        for sample in &mut self.0 {
            sample.position = view.of(sample.position);
            sample.rotation = view.rotation_of(sample.rotation);
        }
        self
    }
}

pub struct Lab<'a> {
    session: &'a mut Session,
    halt: &'a Halt,
    pub level: Arc<Level>,
    pub rate: f64,
    /// About half of the racer's size, which says what counts as a movement.
    pub radius: f64,
    /// Traces are given in this view.
    pub view: View,
    /// The ticks before each experiment.
    wait: usize,
    waits_tried: usize,
    allowed: Vec<u8>,
    first_position: DVec3,
    /// The latest crash or hang that an action caused.
    pub failure: Option<Problem>,
}

impl<'a> Lab<'a> {
    pub fn new(session: &'a mut Session, halt: &'a Halt) -> Self {
        /// A racer with nothing to measure still needs a size.
        const LEAST_RADIUS: f64 = 0.02;
        let level = Arc::clone(&session.level);
        let actions = (0..=u8::MAX).zip(&level.opening.actions);
        Self {
            allowed: actions.filter(|(_, name)| *name != RESPAWN).map(|(index, _)| index).collect(),
            rate: f64::from(level.opening.tick_rate),
            radius: (level.size.x.min(level.size.z) / 2.0).max(LEAST_RADIUS),
            view: View::Upright,
            wait: 0,
            waits_tried: 0,
            first_position: DVec3::ZERO,
            failure: None,
            session,
            halt,
            level,
        }
    }

    pub fn ticks(&self, seconds: f64) -> usize {
        (seconds * self.rate).round() as usize
    }

    /// Each experiment begins this many seconds after any countdown.
    pub fn wait_for(&mut self, seconds: f64) {
        let countdown = self.session.course().rules().countdown.map_or(0.0, |it| it.seconds());
        self.wait = self.ticks(countdown + seconds).max(1);
        self.waits_tried += 1;
    }

    /// Whether a racer that coasts and obeys nothing has time for a longer wait.
    pub fn may_wait_longer(&self, idle: &Trace) -> bool {
        self.waits_tried == 1 && idle.len() > self.ticks(super::RUN_SECONDS)
    }

    /// The metres that the racer can safely go during a countdown.
    pub fn rolling_allowed(&self) -> f64 {
        const SAFE_SHARE: f64 = 0.92;
        let rules = self.session.course().rules();
        let scale = self.level.to_world.matrix3.x_axis.length();
        rules.countdown.map_or(0.0, |_| SAFE_SHARE * rules.false_start_distance * scale)
    }

    pub fn is_allowed(&self, action: u8) -> bool {
        self.allowed.contains(&action)
    }

    /// A boost at rest looks just like a throttle, so its name breaks the tie.
    pub fn sounds_like_boost(&self, action: u8) -> bool {
        let name = self.level.opening.actions[usize::from(action)].to_lowercase();
        ["boost", "nitro", "turbo", "dash"].iter().any(|word| name.contains(word))
    }

    pub fn first_position(&self) -> DVec3 {
        self.view.of(self.first_position)
    }

    /// The middles of the gates, in the view.
    pub fn gates(&self) -> Vec<DVec3> {
        let place = |centre| self.view.of(self.level.to_world.transform_point3(centre));
        self.session.course().gates().iter().map(|gate| place(gate.centre())).collect()
    }

    /// A point that the racer should set off toward: a little beyond the first gate.
    pub fn first_target(&self) -> DVec3 {
        let forward =
            self.level.to_world.transform_vector3(self.session.course().gates()[0].forward());
        self.gates()[0] + self.view.of(forward) * 4.0 * self.radius
    }

    /// The first tries show whether a level is the same each time that it is loaded.
    pub fn check_repeatability(&mut self) -> Result<(), Problem> {
        self.wait_for(0.0);
        self.waits_tried = 0;
        let task = self.try_of(&[Move::hold(Vec::new(), self.ticks(0.5) as u32)]);
        let jobs = vec![Job::of(task); self.session.pool.size() + 1];
        let outcomes: Result<Vec<_>, _> =
            self.session.pool.play_all(jobs, self.halt).into_iter().collect();
        let outcomes = outcomes?;
        self.first_position = outcomes[0].samples.first().map(|it| it.position).unwrap_or_default();
        if outcomes[0].samples.len() < self.wait && outcomes[0].ending != Ending::Finished {
            let ending = outcomes[0].ending.describe();
            return Err(Problem::BadInput(format!("{ending} before anything was pressed")));
        }
        if outcomes.iter().any(|outcome| outcome.tape.digest != outcomes[0].tape.digest) {
            self.session.distrust(&outcomes[0].tape, self.halt)?;
        }
        Ok(())
    }

    fn try_of(&self, moves: &[Move]) -> Try {
        let mut all = vec![Move::hold(Vec::new(), self.wait as u32)];
        all.extend(moves.iter().filter(|it| it.ticks > 0).cloned());
        Try { moves: all, ..self.session.blank_try() }
    }

    pub fn moves_of(&self, stretches: &[Stretch]) -> Vec<Move> {
        let hold = |&(actions, seconds): &Stretch| {
            Move::hold(actions.iter().map(|&it| (it, 1.0)).collect(), self.ticks(seconds) as u32)
        };
        stretches.iter().map(hold).collect()
    }

    /// Its first sample is from just before the first move.
    fn trace_of(&self, outcome: Outcome) -> Trace {
        let mut samples = outcome.samples;
        samples.drain(..self.wait.min(samples.len().saturating_sub(1)));
        if samples.is_empty() {
            samples.push(Sample::default());
        }
        Trace(samples).seen(self.view)
    }

    pub fn run_all(&mut self, experiments: &[Vec<Move>]) -> Result<Vec<Trace>, Problem> {
        let jobs = experiments.iter().map(|moves| Job::of(self.try_of(moves))).collect();
        let outcomes = self.session.pool.play_all(jobs, self.halt);
        outcomes.into_iter().map(|outcome| Ok(self.trace_of(outcome?))).collect()
    }

    pub fn run_one(&mut self, stretches: &[Stretch]) -> Result<Trace, Problem> {
        Ok(self.run_all(&[self.moves_of(stretches)])?.remove(0))
    }

    /// Tries each allowed action: after `lead` it is added to `with` for `seconds`, and then let go
    /// for `rest`. One that spoils the try, which `base` shows without it, is no longer allowed.
    pub fn run_each(
        &mut self,
        base: &Trace,
        lead: &[Stretch],
        with: &[u8],
        seconds: f64,
        rest: f64,
    ) -> Result<Vec<(u8, Trace)>, Problem> {
        let mut actions = self.allowed.clone();
        actions.retain(|action| !with.contains(action));
        let job_for = |&action: &u8| {
            let both = [with, &[action]].concat();
            let stretches = [lead, &[(&both, seconds), (with, rest)]].concat();
            Job::of(self.try_of(&self.moves_of(&stretches)))
        };
        let jobs = actions.iter().map(job_for).collect();
        let outcomes = self.session.pool.play_all(jobs, self.halt);
        let pressed_at: usize = lead.iter().map(|&(_, seconds)| self.ticks(seconds)).sum();
        let mut traces = Vec::new();
        for (action, outcome) in actions.into_iter().zip(outcomes) {
            match outcome.map(|outcome| self.trace_of(outcome)) {
                Err(Problem::Stopped) => {
                    return Err(self.failure.take().unwrap_or(Problem::Stopped));
                }
                Err(problem) => self.failure = Some(problem),
                Ok(trace) if self.is_spoilt(&trace, base, pressed_at) => {}
                Ok(trace) => {
                    traces.push((action, trace));
                    continue;
                }
            }
            self.allowed.retain(|&allowed| allowed != action);
        }
        Ok(traces)
    }

    fn is_spoilt(&self, trace: &Trace, base: &Trace, pressed_at: usize) -> bool {
        let soon = pressed_at + self.ticks(AT_ONCE);
        let is_teleport = |tick: usize| {
            let step = |tick| (trace.velocity(tick, 1.0) - base.velocity(tick, 1.0)).length();
            step(tick) > 2.0 * self.radius && step(tick) > 4.0 * step(tick + 2)
        };
        trace.len() < soon.min(base.len())
            || (pressed_at..soon).any(is_teleport)
            || self.is_reset(trace, base, pressed_at)
    }

    /// Whether the press lifts the racer or puts it back at its start, by less than a teleport.
    fn is_reset(&self, trace: &Trace, base: &Trace, pressed_at: usize) -> bool {
        /// A game acts on a press within this many ticks.
        const REACTION: usize = 3;
        let step = |tick| trace.velocity(tick, 1.0) - base.velocity(tick, 1.0);
        (pressed_at..=pressed_at + REACTION).any(|tick| {
            let leap = step(tick).length();
            let is_sudden = leap > self.radius / 20.0 && leap > 4.0 * step(tick + 2).length();
            let is_lift = step(tick).y > 2.0 * level(step(tick)).length();
            let is_at_start = trace.at(tick).position.distance(self.first_position()) < leap / 4.0;
            is_sudden && (is_lift || is_at_start)
        })
    }
}
