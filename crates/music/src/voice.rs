//! One note as it sounds.

use std::f32::consts::{FRAC_PI_4, TAU};

use crate::instrument::{Instrument, Sound};
use crate::score::{Layer, Note};
use crate::{Frame, RATE};

/// Envelopes are worked out once for this many frames, and followed in straight lines between.
pub const BLOCK: usize = 64;
pub const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;

const TABLE_BITS: u32 = 9;
const TABLE: usize = 1 << TABLE_BITS;
/// A whole turn of the phase.
const TURN: f32 = (1u64 << 32) as f32;
/// A note is dropped once it is this quiet, which is 60 dB down.
const SILENT: f32 = 0.001;
const VIBRATO_HERTZ: f32 = 5.2;
/// A note wavers fully after these seconds.
const VIBRATO_ONSET: f32 = 0.45;
const BEND_SECONDS: f32 = 0.025;

/// One period of each instrument, bright and mellow.
pub struct Waves(Vec<[[f32; 2]; TABLE + 1]>);

impl Waves {
    pub fn new() -> Self {
        let sines: Vec<f32> = (0..TABLE).map(|at| (TAU * at as f32 / TABLE as f32).sin()).collect();
        let sample = |harmonics: &[f32], at: usize| -> f32 {
            (1..).zip(harmonics).map(|(number, gain)| gain * sines[at * number % TABLE]).sum()
        };
        let period = |instrument: Instrument| {
            let sound = instrument.sound();
            std::array::from_fn(|at| [sample(sound.bright, at), sample(sound.mellow, at)])
        };
        Self(Instrument::ALL.map(period).to_vec())
    }
}

pub struct Voice {
    pub layer: Layer,
    instrument: Instrument,
    sound: Sound,
    hertz: f32,
    ears: Frame,
    age: f32,
    /// The age at which it is let go.
    end: f32,
    /// Its loudness at the end of the latest block.
    level: f32,
    is_over: bool,
    phase: u32,
    noise: Noise,
}

impl Voice {
    pub fn new(note: &Note, seed: u32) -> Self {
        let (right, left) = ((note.pan + 1.0) * FRAC_PI_4).sin_cos();
        Self {
            layer: note.layer,
            instrument: note.instrument,
            sound: note.instrument.sound(),
            hertz: 440.0 * ((note.pitch - 69) as f32 / 12.0).exp2(),
            ears: [left * note.gain, right * note.gain],
            age: 0.0,
            end: note.seconds,
            level: 0.0,
            is_over: false,
            phase: 0,
            noise: Noise { state: seed | 1, ..Noise::default() },
        }
    }

    pub fn let_go(&mut self) {
        self.end = self.end.min(self.age);
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Adds its next block, at that loudness.
    pub fn add_to(&mut self, block: &mut [Frame; BLOCK], waves: &Waves, gain: f32) {
        self.age += BLOCK_SECONDS;
        let envelope = self.envelope();
        self.is_over = envelope < SILENT && self.age > self.sound.attack;
        let target = if self.is_over { 0.0 } else { envelope * gain };
        let rise = (target - self.level) / BLOCK as f32;
        let brightness = (-self.age / self.sound.mellowing).exp();
        let stride = (self.hertz * self.detuning() / RATE as f32 * TURN) as u32;
        let table = &waves.0[self.instrument as usize];
        let has_noise = self.sound.noise > 0.0;
        for frame in block {
            let at = (self.phase >> (32 - TABLE_BITS)) as usize;
            let between = (self.phase << TABLE_BITS) as f32 / TURN;
            let here = table[at][1] + (table[at][0] - table[at][1]) * brightness;
            let next = table[at + 1][1] + (table[at + 1][0] - table[at + 1][1]) * brightness;
            let mut sample = here + (next - here) * between;
            if has_noise {
                sample += self.sound.noise * self.noise.next(self.sound.noise_body);
            }
            self.phase = self.phase.wrapping_add(stride);
            self.level += rise;
            frame[0] += sample * self.level * self.ears[0];
            frame[1] += sample * self.level * self.ears[1];
        }
    }

    fn envelope(&self) -> f32 {
        let Sound { attack, decay, sustain, release, .. } = self.sound;
        let swell = (self.age / attack).min(1.0);
        let held = sustain + (1.0 - sustain) * (-self.age / decay).exp();
        let dying = (-(self.age - self.end).max(0.0) / release * 2.3).exp();
        swell * swell * (3.0 - 2.0 * swell) * held * dying
    }

    fn detuning(&self) -> f32 {
        let depth = self.sound.vibrato * (self.age / VIBRATO_ONSET).min(1.0);
        let bend = self.sound.bend * (-self.age / BEND_SECONDS).exp();
        1.0 + bend + depth * (TAU * VIBRATO_HERTZ * self.age).sin()
    }
}

/// A band of noise, with the harshest highs taken off.
#[derive(Default)]
struct Noise {
    state: u32,
    soft: f32,
    softer: f32,
    low: f32,
}

impl Noise {
    #[inline]
    fn next(&mut self, body: f32) -> f32 {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.state as i32 as f32 / i32::MAX as f32;
        self.soft += 0.6 * (white - self.soft);
        self.softer += 0.6 * (self.soft - self.softer);
        self.low += 0.5 * (1.0 - body) * (self.softer - self.low);
        3.0 * (self.softer - self.low)
    }
}
