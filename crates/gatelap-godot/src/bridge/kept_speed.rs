//! Notices a racer whose script has kept its speed through a restart.
//!
//! The evidence has to be strong: the racer has only ever gained speed gradually, and yet its first
//! move after the restart is at the speed that it had before.

use gatelap::{GameTime, Phase, PracticeReason};
use glam::DVec3;

use super::Bridge;
use crate::body::Body;

const ADVICE: &str = "its racer kept its speed through a restart, so this run sets no record; set \
    restart_mode to Reload Level, or clear the speed in the racer's script on the signal armed";
/// A racer that is slower than this many metres a second gains nothing worth a record.
const SLOWEST: f64 = 1.0;
/// A speed is sudden if it is this many times the most that the racer has gained in one step.
const SUDDEN: f64 = 4.0;
/// A speed within this share of the old one, and two steps' gain, is the old one.
const SAME_SPEED: f64 = 0.1;
/// After this many moves it is known whether a racer starts at full speed.
const MOVES_TO_TELL: u32 = 8;
/// The old speed has to come back within this many steps. The first may be half over at the restart.
const STEPS_TO_RETURN: u32 = 2;

#[derive(Default)]
pub(super) struct Speeds {
    /// The racer's position and count of jumps after the latest step.
    last: Option<(DVec3, u32)>,
    speed: f64,
    /// The racer was not followed between attempts, so its next gain means nothing.
    is_speed_stale: bool,
    top_speed: f64,
    most_gain: f64,
    moves: u32,
    /// Falling is left out, since it is no advantage.
    down: DVec3,
    before_restart: Option<f64>,
    steps_since_restart: u32,
    /// The speed that has been kept, until the racer slows down or the run is marked.
    kept: Option<f64>,
}

impl Speeds {
    fn note(&mut self, speed: f64) {
        let mut gain = speed - self.speed;
        self.speed = speed;
        if std::mem::take(&mut self.is_speed_stale) {
            gain = 0.0;
        }
        if self.kept.is_some_and(|kept| speed < kept * SAME_SPEED) {
            self.kept = None;
        }
        if let Some(before) = self.before_restart {
            self.steps_since_restart += 1;
            let is_the_same = (speed - before).abs() <= before * SAME_SPEED + 2.0 * self.most_gain;
            if is_the_same && speed > SLOWEST && speed > SUDDEN * self.most_gain {
                self.kept = Some(speed);
            }
            if self.kept.is_some() || self.steps_since_restart >= STEPS_TO_RETURN {
                self.before_restart = None;
            }
            if self.kept.is_some() {
                return;
            }
        }
        self.most_gain = self.most_gain.max(gain);
        self.top_speed = self.top_speed.max(speed);
        self.moves = self.moves.saturating_add(u32::from(speed > SLOWEST));
    }

    fn along_ground(&self, way: DVec3) -> f64 {
        (way - self.down * way.dot(self.down)).length()
    }

    fn starts_at_full_speed(&self) -> bool {
        self.moves == MOVES_TO_TELL && self.most_gain > self.top_speed / 2.0
    }
}

impl Bridge {
    /// Only a racer with a script of its own can keep a speed. One that is moved by hand has none.
    pub(super) fn begin_watching_speed(&self) {
        let Some(rig) = self.rig() else { return };
        let mut nodes = [rig.root(), rig.driver()].into_iter().filter_map(|part| part.node());
        let has_script =
            nodes.any(|node| node.has_method("_physics_process") || node.has_method("_process"));
        if has_script && !self.speeds.borrow().starts_at_full_speed() {
            self.watches_speed.set(true);
        }
        // A character's script keeps its speed of falling too.
        let body = Body::of(rig.driver());
        let down = if body.is_simulated() { DVec3::ZERO } else { body.down().unwrap_or_default() };
        let state = self.state.borrow();
        let mut speeds = self.speeds.borrow_mut();
        speeds.down = state.frame.to_course.transform_vector3(down).normalize_or_zero();
        speeds.is_speed_stale = speeds.moves > 0;
        speeds.last = state.keeper.attempt().map(|attempt| (attempt.position(), attempt.jumps()));
    }

    /// Along the ground, in the course's space.
    pub(super) fn speed_of_racer(&self) -> f64 {
        let speeds = self.speeds.borrow();
        // After two restarts in a row, the body is at rest and its script is not.
        if let Some(before) = speeds.before_restart {
            return before;
        }
        let velocity = self.rig().map(|rig| Body::of(rig.driver()).velocity()).unwrap_or_default();
        if velocity == DVec3::ZERO {
            return speeds.speed;
        }
        speeds.along_ground(self.state.borrow().frame.to_course.transform_vector3(velocity))
    }

    /// The trial has put the racer at the start, at rest.
    pub(super) fn expect_standstill(&self, old_speed: f64) {
        let mut speeds = self.speeds.borrow_mut();
        speeds.before_restart = Some(old_speed);
        speeds.speed = 0.0;
        speeds.steps_since_restart = 0;
        speeds.kept = None;
    }

    /// It follows each step that `watches_speed` asks for.
    pub(super) fn note_speed(&self, duration: GameTime) {
        let state = self.state.borrow();
        let Some(attempt) = state.keeper.attempt() else { return };
        let mut speeds = self.speeds.borrow_mut();
        let position = attempt.position();
        let Some((from, jumps)) = speeds.last.replace((position, attempt.jumps())) else { return };
        // A restart may declare its first step a teleport, though the racer travels it.
        let is_first = speeds.before_restart.is_some() && speeds.steps_since_restart == 0;
        let has_jumped = jumps != attempt.jumps() && !is_first;
        let is_held = state.held_racer.is_some();
        if has_jumped || is_held || duration <= GameTime::ZERO {
            return;
        }
        let speed = speeds.along_ground(position - from) / duration.seconds();
        speeds.note(speed);
        if speeds.starts_at_full_speed() {
            self.watches_speed.set(false);
        }
        if speeds.kept.is_none() {
            return;
        }
        // A racer that stops before it starts has gained nothing.
        let is_unfair = attempt.phase() == Phase::Racing;
        let is_telling = attempt.phase().is_under_way();
        drop(state);
        if is_unfair {
            speeds.kept = None;
            self.keeper_mut().mark_practice(PracticeReason::KeptSpeed);
        }
        if is_telling {
            self.mention(ADVICE);
        }
    }
}
