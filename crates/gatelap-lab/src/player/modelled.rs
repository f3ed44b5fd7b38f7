//! A pilot that reacts late, aims badly and sometimes lets go.

use std::collections::VecDeque;
use std::ops::Range;

use gatelap::{Course, Phase};
use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::ability::{Device, Skill, Traits};
use crate::handling::{Intent, Reflex};
use crate::pilot::{Autopilot, Mark, Pilot, Progress, escape, stick};
use crate::vehicle::{TICK_RATE, Vehicle};
use crate::world::World;

/// A player looks and decides once in this many ticks.
const GLANCE_TICKS: u32 = 6;
const GLANCE_SECONDS: f64 = GLANCE_TICKS as f64 / TICK_RATE as f64;

/// A player's form multiplies their mistakes. It is 1 on average, with this spread and this floor.
const FORM_SPREAD: f64 = 0.25;
const BEST_FORM: f64 = 0.4;
/// A mark is off by this share of the opening, and by this much more for each radian of shake.
const LEAST_SCATTER: f64 = 0.03;
const SCATTER_PER_SHAKE: f64 = 0.6;
/// Everyone allows for this share of their delay, and full knowledge adds the second.
const LEAST_FORESIGHT: f64 = 0.6;
const LEARNT_FORESIGHT: f64 = 0.35;

/// The share of the error in the aim that is left after a glance. It fades in about a second.
const ERROR_KEPT: f64 = 0.9;
/// The square root of 1 - 0.9^2, which holds the error's spread at the player's shake.
const ERROR_ADDED: f64 = 0.436;
/// Aiming up and down is this much steadier than aiming sideways.
const VERTICAL_ERROR: f64 = 0.5;
/// Within this many seconds of a gate the error shrinks, down to the share that follows.
const CAREFUL_SECONDS: f64 = 3.0;
const CAREFUL_ERROR: f64 = 0.4;

/// The share of glances in which a thumb is off the glass, between two strokes of the camera.
const THUMB_LIFTED: f64 = 0.2;
/// The cosine beyond which a target is straight behind, and the camera has to pick a side.
const STRAIGHT_BEHIND: f64 = -0.9;
/// How many glances a lapse lasts.
const LAPSE_GLANCES: Range<u32> = 4..20;
/// Sets the dice for techniques apart from those for steering, which a vehicle without any also throws.
const TECHNIQUE_STREAM: u64 = 0x7EC4_0000_0000_0000;

/// Near enough to a normal spread of 1, and the same on every machine.
#[inline]
fn noise(random: &mut Pcg32) -> f64 {
    /// The mean and the standard deviation of the sum of four random bytes.
    const MEAN: f64 = 510.0;
    const DEVIATION: f64 = 147.8;
    let bytes = random.random::<u32>().to_le_bytes();
    let sum: f64 = bytes.into_iter().map(f64::from).sum();
    (sum - MEAN) / DEVIATION
}

/// What was on the screen at one glance.
struct Glance<State> {
    state: State,
    phase: Phase,
}

/// What the hands do until the next glance.
#[derive(Clone, Copy)]
struct Decision<Input> {
    intent: Intent,
    input: Input,
}

/// One modelled player on one try.
pub struct ModelledPlayer<V: Vehicle> {
    /// Follows the line that this player means to take.
    guide: Autopilot,
    /// For each gate, whether the player has practised the trick of the leg to it.
    learnt: Vec<bool>,
    traits: Traits,
    device: Device,
    random: Pcg32,
    /// The glances that have yet to be acted on, oldest first.
    glances: VecDeque<Glance<V::State>>,
    /// Radians by which the aim is off, to the right and up.
    error: DVec2,
    /// How many glances the present lapse still lasts.
    lapse: u32,
    ticks: u32,
    held: Option<Decision<V::Input>>,
    hands: Hands,
}

/// Times the presses of techniques.
struct Hands {
    random: Pcg32,
    /// The spread of a press, in seconds.
    spread: f64,
    /// How late the next press will be.
    lateness: f64,
}

impl Hands {
    fn ready_next_press(&mut self) {
        self.lateness = self.spread * noise(&mut self.random);
    }
}

impl<V: Vehicle> ModelledPlayer<V> {
    /// `best_line` is what the player would follow with perfect knowledge.
    pub fn new(
        course: &Course,
        best_line: &[Mark],
        skill: Skill,
        device: Device,
        seed: u64,
    ) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let form = (1.0 + FORM_SPREAD * noise(&mut random)).max(BEST_FORM);
        let handicap = device.handicap();
        let mut traits = skill.traits();
        // Form counts half as much for the reaction as for the mistakes.
        traits.reaction = traits.reaction * (0.5 + 0.5 * form) + handicap.delay;
        traits.shake *= handicap.clumsiness * form;
        traits.lapses *= handicap.clumsiness * form;

        let technique = skill.technique();
        let mut hands = Hands {
            random: Pcg32::seed_from_u64(seed ^ TECHNIQUE_STREAM),
            spread: technique.timing * handicap.clumsiness * form,
            lateness: 0.0,
        };
        hands.ready_next_press();

        let spread = LEAST_SCATTER + SCATTER_PER_SHAKE * traits.shake;
        let mut line = Vec::with_capacity(course.gates().len());
        let mut learnt = Vec::with_capacity(course.gates().len());
        let has_tricks = best_line.iter().any(Mark::has_trick);
        for gate in 0..course.gates().len() {
            let best = best_line.get(gate).copied().unwrap_or_default();
            let scatter = DVec2::new(noise(&mut random), noise(&mut random)) * spread;
            // Half of a dive or of a shortcut is no use, so a leg's trick is tried whole or not at all.
            let is_learnt = has_tricks && hands.random.random_bool(technique.repertoire);
            learnt.push(is_learnt);
            line.push(if is_learnt {
                Mark { aim: best.aim + scatter, ..best }
            } else {
                Mark::new(best.aim * traits.knowledge + scatter, best.lead * traits.knowledge)
            });
        }
        Self {
            guide: Autopilot::on_line(course, &line),
            learnt,
            traits,
            device,
            random,
            glances: VecDeque::new(),
            error: DVec2::ZERO,
            lapse: 0,
            ticks: 0,
            held: None,
            hands,
        }
    }

    fn decide(&mut self, vehicle: &V, now: &V::State, progress: Progress) -> Decision<V::Input> {
        self.glances.push_back(Glance { state: now.clone(), phase: progress.phase });
        if self.glances.len() as f64 > self.traits.reaction / GLANCE_SECONDS + 1.0 {
            self.glances.pop_front();
        }
        let handling = vehicle.handling_in(now);
        let seen = vehicle.motion(&self.glances[0].state);
        let seen_phase = self.glances[0].phase;
        let delay = (self.glances.len() - 1) as f64 * GLANCE_SECONDS;
        let foresight = LEAST_FORESIGHT + LEARNT_FORESIGHT * self.traits.knowledge;
        let mut guess = seen.position + seen.velocity * delay * foresight;
        if self.learnt[progress.due] {
            // Someone who has practised a leg knows what comes, and steers ahead of what they see.
            let real = vehicle.motion(now);
            let held = real.position + real.velocity * (GLANCE_SECONDS / 2.0);
            guess = guess.lerp(held, self.traits.knowledge);
        }
        // Everyone sees a gate coming, so its passing needs no reaction.
        let way = self.guide.way(&handling, guess, seen.velocity, progress.due);

        let nearness = way.length() / (CAREFUL_SECONDS * handling.cruise);
        let wanted = self.misjudge(way.normalize_or(seen.heading), nearness);
        let aim = self.turn_camera(seen.heading, wanted);
        let is_lapsing = self.is_lapsing();
        let stick = if is_lapsing || seen_phase == Phase::Countdown {
            DVec2::ZERO
        } else {
            // The vehicle's own speed and swing are felt as they happen.
            stick(&handling, &vehicle.motion(now), way, wanted)
        };
        let mut intent = Intent::new(self.device.coarsen(stick), aim);
        intent.uses_items = seen_phase == Phase::Racing;
        Decision { intent, input: vehicle.input(&self.glances[0].state, intent) }
    }

    /// Adds the wandering error to a direction. A near gate fills the screen, and is aimed at better.
    fn misjudge(&mut self, direction: DVec3, nearness: f64) -> DVec3 {
        let sideways = noise(&mut self.random);
        let jolt = DVec2::new(sideways, VERTICAL_ERROR * noise(&mut self.random));
        self.error = self.error * ERROR_KEPT + jolt * (ERROR_ADDED * self.traits.shake);
        let error = self.error * nearness.clamp(CAREFUL_ERROR, 1.0);
        let right = direction.cross(DVec3::Y);
        (direction + right * error.x + DVec3::Y * error.y).normalize_or(direction)
    }

    /// Turns the camera toward `wanted`, as far as the device allows in one glance.
    fn turn_camera(&mut self, heading: DVec3, wanted: DVec3) -> DVec3 {
        let aim = self.held.map_or(heading, |held| held.intent.aim);
        let is_lifted = self.device == Device::Touch && self.random.random_bool(THUMB_LIFTED);
        let rate = if is_lifted { 0.0 } else { self.device.handicap().camera_rate };
        let is_behind = aim.dot(wanted) < STRAIGHT_BEHIND;
        let swing = if is_behind { aim.cross(DVec3::Y) } else { wanted - aim };
        (aim + swing.clamp_length_max(rate * GLANCE_SECONDS)).normalize_or(wanted)
    }

    /// Counts one glance, and returns whether the player has let go of the stick.
    fn is_lapsing(&mut self) -> bool {
        self.lapse = self.lapse.saturating_sub(1);
        if self.random.random_bool(self.traits.lapses * GLANCE_SECONDS / 60.0) {
            self.lapse = self.random.random_range(LAPSE_GLANCES);
        }
        self.lapse > 0
    }
}

impl<V: Vehicle> Pilot<V> for ModelledPlayer<V> {
    #[inline]
    fn input(&mut self, vehicle: &V, state: &V::State, progress: Progress) -> V::Input {
        self.guide.count_tick(progress);
        if self.ticks.is_multiple_of(GLANCE_TICKS) {
            self.held = Some(self.decide(vehicle, state, progress));
        }
        self.ticks += 1;
        let held = self.held.as_ref().expect("the first tick is a glance");
        if self.guide.must_escape(&vehicle.motion(state), held.intent.stick) {
            return vehicle.input(state, escape(&vehicle.handling_in(state), held.intent.aim));
        }
        held.input
    }

    #[inline]
    fn input_in(
        &mut self,
        world: &World,
        vehicle: &V,
        state: &V::State,
        progress: Progress,
    ) -> V::Input {
        let mut input = self.input(vehicle, state, progress);
        let buttons = self.guide.buttons(progress.due);
        if buttons == 0 || self.lapse > 0 || progress.phase == Phase::Countdown {
            return input;
        }
        // A rhythm is felt, so it suffers from unsteady timing and not from the delay of a reaction.
        let reflex = Reflex::new(buttons, self.hands.lateness);
        if vehicle.use_techniques(state, &mut input, reflex, world) {
            self.hands.ready_next_press();
        }
        input
    }
}
