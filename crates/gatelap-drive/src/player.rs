//! A modelled player: someone who sees late, aims unsteadily, and now and then lets go.

use std::collections::VecDeque;

use glam::{DQuat, DVec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::sight::Motion;

/// An error of aim lasts about this many seconds.
const SHAKE_SECONDS: f64 = 0.5;
/// The share of the shake that is left while a jump has the player's whole attention.
const FOCUSED_SHAKE: f64 = 0.5;
/// The shortest and the longest lapse.
const LAPSE_SECONDS: [f64; 2] = [0.3, 1.0];
/// A player looks further ahead than the pilot does, by this share of the reaction time.
const LOOK_AHEAD_PER_DELAY: f64 = 0.3;

/// How one modelled player plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// Seconds from seeing to acting.
    pub reaction: f64,
    /// The share of what the racer has done since then that the player foresees.
    pub foresight: f64,
    /// The spread of the aim, in radians.
    pub shake: f64,
    /// Moments a minute of letting go.
    pub lapses: f64,
    /// The spread of a timed press, in seconds.
    pub timing: f64,
    /// The same seed gives the same run.
    pub seed: u64,
}

pub(crate) struct Human {
    player: Player,
    tick: f64,
    random: Pcg32,
    seen: VecDeque<Motion>,
    /// To the side, and upward.
    errors: [f64; 2],
    lapse_left: f64,
}

impl Human {
    pub fn new(player: Player, tick: f64) -> Self {
        let random = Pcg32::seed_from_u64(player.seed);
        Self { player, tick, random, seen: VecDeque::new(), errors: [0.0; 2], lapse_left: 0.0 }
    }

    /// About normal, with a spread of 1.
    fn normal(&mut self) -> f64 {
        (0..3).map(|_| self.random.random_range(-1.0..1.0)).sum()
    }

    pub fn extra_look_ahead(&self) -> f64 {
        LOOK_AHEAD_PER_DELAY * self.player.reaction
    }

    /// How late a timed press comes, in seconds.
    pub fn lateness(&mut self) -> f64 {
        (self.normal() * self.player.timing).abs()
    }

    /// What the player takes the racer to be doing: what it did a moment ago, carried on.
    pub fn perceive(&mut self, motion: &Motion) -> Motion {
        self.seen.push_back(*motion);
        if self.seen.len() as f64 * self.tick > self.player.reaction + self.tick {
            self.seen.pop_front();
        }
        let old = self.seen.front().unwrap_or(motion);
        let delay = self.seen.len().saturating_sub(1) as f64 * self.tick;
        let foresight = self.player.foresight;
        Motion {
            position: (old.position + old.velocity * delay).lerp(motion.position, foresight),
            rotation: old.rotation.slerp(motion.rotation, foresight),
            velocity: old.velocity.lerp(motion.velocity, foresight),
            spin: old.spin.lerp(motion.spin, foresight),
            ..*motion
        }
    }

    /// The point that the player really aims at.
    pub fn misjudge(&mut self, from: DVec3, target: DVec3, is_focused: bool) -> DVec3 {
        let fading = self.tick / SHAKE_SECONDS;
        for axis in 0..2 {
            let kick = self.normal() * self.player.shake * (2.0 * fading).sqrt();
            self.errors[axis] += kick - self.errors[axis] * fading;
        }
        let share = if is_focused { FOCUSED_SHAKE } else { 1.0 };
        let offset = DQuat::from_rotation_y(self.errors[0] * share) * (target - from);
        from + offset + DVec3::Y * self.errors[1] * share * offset.length()
    }

    pub fn is_in_lapse(&mut self, is_focused: bool) -> bool {
        self.lapse_left -= self.tick;
        if self.random.random::<f64>() < self.player.lapses / 60.0 * self.tick {
            self.lapse_left = self.random.random_range(LAPSE_SECONDS[0]..LAPSE_SECONDS[1]);
        }
        self.lapse_left > 0.0 && !is_focused
    }
}
