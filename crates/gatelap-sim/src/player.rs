//! Modelled players. They are a model: the figures here are estimates, fitted to no real person.

use std::collections::VecDeque;

use gatelap::{Course, Phase};
use glam::{DVec2, DVec3, Vec3Swizzles};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::pilot::{Autopilot, Mark, Pilot, Progress, oars, throttle};
use crate::{Controls, Mover, MoverKind, TICK_RATE};

/// A player looks and decides once in this many ticks.
const GLANCE: u32 = 6;
const GLANCE_SECONDS: f64 = GLANCE as f64 / TICK_RATE as f64;

/// How well someone plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// A first try at this kind of game.
    Novice,
    /// Plays now and then.
    Casual,
    /// Has learnt the course.
    Skilled,
    /// Chases the author's time.
    Expert,
}

/// What someone plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Keys that are on or off, and a mouse.
    Keyboard,
    /// Two sticks; the camera turns at a limited rate.
    Gamepad,
    /// A thumb stick on glass, and a camera that is dragged in strokes.
    Touch,
}

struct Traits {
    /// Seconds from seeing to acting.
    reaction: f64,
    /// The spread of the aim, in radians.
    shake: f64,
    /// The share of the best line, and of the delay, that the player allows for.
    knowledge: f64,
    /// Moments a minute of letting go and looking about.
    lapses: f64,
}

impl Skill {
    /// Every skill, least first.
    pub const ALL: &[Self] = &[Self::Novice, Self::Casual, Self::Skilled, Self::Expert];

    /// `novice`, `casual`, `skilled` or `expert`.
    pub fn name(self) -> &'static str {
        ["novice", "casual", "skilled", "expert"][self as usize]
    }

    fn traits(self) -> Traits {
        let (reaction, shake, knowledge, lapses) = match self {
            Self::Novice => (0.5, 0.26, 0.0, 5.0),
            Self::Casual => (0.4, 0.15, 0.25, 2.2),
            Self::Skilled => (0.3, 0.07, 0.6, 0.6),
            Self::Expert => (0.2, 0.025, 0.8, 0.08),
        };
        Traits { reaction, shake, knowledge, lapses }
    }
}

impl Device {
    /// Every device.
    pub const ALL: &[Self] = &[Self::Keyboard, Self::Gamepad, Self::Touch];

    /// `keyboard`, `gamepad` or `touch`.
    pub fn name(self) -> &'static str {
        ["keyboard", "gamepad", "touch"][self as usize]
    }

    /// Added seconds of delay, times the shake, and the camera's fastest turn in radians a second.
    fn handicap(self) -> (f64, f64, f64) {
        match self {
            Self::Keyboard => (0.0, 1.0, 6.0),
            Self::Gamepad => (0.03, 1.2, 2.6),
            Self::Touch => (0.08, 1.5, 2.2),
        }
    }

    fn coarsen(self, stick: DVec2) -> DVec2 {
        let steps = match self {
            Self::Keyboard => 1.0,
            Self::Gamepad => 8.0,
            Self::Touch => 3.0,
        };
        (stick.clamp(-DVec2::ONE, DVec2::ONE) * steps).round() / steps
    }
}

/// One modelled player on one try.
pub struct ModelledPlayer {
    intent: Autopilot,
    traits: Traits,
    device: Device,
    random: Pcg32,
    /// What was on the screen at each glance that has yet to be acted on.
    seen: VecDeque<(Mover, Progress)>,
    error: DVec2,
    aim: Option<DVec3>,
    lapse: u32,
    ticks: u32,
    held: Controls,
}

/// Near enough to a normal spread of 1, and the same on every machine.
fn noise(random: &mut Pcg32) -> f64 {
    let bytes = random.random::<u32>().to_le_bytes();
    (bytes.into_iter().map(f64::from).sum::<f64>() - 510.0) / 147.8
}

impl ModelledPlayer {
    /// `best_line` is what the player would follow with perfect knowledge.
    pub fn new(
        course: &Course,
        best_line: &[Mark],
        skill: Skill,
        device: Device,
        seed: u64,
    ) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let (mut traits, (delay, shake, _)) = (skill.traits(), device.handicap());
        let form = (1.0 + 0.25 * noise(&mut random)).max(0.4);
        traits.reaction = traits.reaction * (0.5 + 0.5 * form) + delay;
        traits.shake *= shake * form;
        traits.lapses *= shake * form;
        let mut mark = |index: usize| {
            let best = best_line.get(index).copied().unwrap_or_default();
            let scatter =
                DVec2::new(noise(&mut random), noise(&mut random)) * (0.03 + 0.6 * traits.shake);
            Mark { aim: best.aim * traits.knowledge + scatter, lead: best.lead * traits.knowledge }
        };
        let line: Vec<Mark> = (0..course.gates().len()).map(&mut mark).collect();
        Self {
            intent: Autopilot::on_line(course, &line),
            seen: VecDeque::new(),
            error: DVec2::ZERO,
            aim: None,
            lapse: 0,
            ticks: 0,
            held: Controls::default(),
            traits,
            device,
            random,
        }
    }

    fn decide(&mut self, now: &Mover, progress: Progress) -> Controls {
        self.seen.push_back((*now, progress));
        if self.seen.len() as f64 > self.traits.reaction / GLANCE_SECONDS + 1.0 {
            self.seen.pop_front();
        }
        let (mover, seen) = self.seen[0];
        let delay = (self.seen.len() - 1) as f64 * GLANCE_SECONDS;
        let guess =
            mover.position() + mover.velocity() * delay * (0.6 + 0.35 * self.traits.knowledge);
        // Everyone sees a gate coming, so its passing needs no reaction.
        let way = self.intent.way(mover.kind(), guess, progress.due);
        let (effort, distance) = (throttle(now, way), way.length());
        let way = way.normalize_or(mover.heading());

        // The error wanders, and forgets itself in about a second.
        let jolt = DVec2::new(noise(&mut self.random), 0.5 * noise(&mut self.random));
        self.error = self.error * 0.9 + jolt * (0.436 * self.traits.shake);
        // A near gate fills the screen, and is aimed at with more care.
        let error = self.error * (distance / (3.0 * mover.kind().cruise())).clamp(0.4, 1.0);
        let wanted = (way + way.cross(DVec3::Y) * error.x + DVec3::Y * error.y).normalize_or(way);
        let aim = self.aim.unwrap_or(mover.heading());
        let thumb_is_lifted = self.device == Device::Touch && self.random.random_bool(0.2);
        let reach = if thumb_is_lifted { 0.0 } else { self.device.handicap().2 * GLANCE_SECONDS };
        let swing = if aim.dot(wanted) < -0.9 { aim.cross(DVec3::Y) } else { wanted - aim };
        let aim = *self.aim.insert((aim + swing.clamp_length_max(reach)).normalize_or(wanted));

        self.lapse = self.lapse.saturating_sub(1);
        if self.random.random_bool(self.traits.lapses * GLANCE_SECONDS / 60.0) {
            self.lapse = self.random.random_range(4..20);
        }
        let stick = match mover.kind() {
            _ if seen.phase == Phase::Countdown || self.lapse > 0 => DVec2::ZERO,
            // A slow boat is steered by its swing, which is seen as it happens.
            MoverKind::Rower => oars(now, wanted.xz()),
            _ => effort,
        };
        Controls::new(self.device.coarsen(stick), aim)
            .with(Controls::JUMP, mover.kind() == MoverKind::Flyer && mover.is_grounded())
            .with(Controls::DRINK, mover.has_flask() && seen.phase == Phase::Racing)
    }
}

impl Pilot for ModelledPlayer {
    #[inline]
    fn controls(&mut self, mover: &Mover, progress: Progress) -> Controls {
        if self.ticks.is_multiple_of(GLANCE) {
            self.held = self.decide(mover, progress);
        }
        self.ticks += 1;
        self.intent.unstick(mover, self.held)
    }
}
