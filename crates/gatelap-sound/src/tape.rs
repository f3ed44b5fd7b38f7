//! A mono recording that notes and noise are mixed onto.

use std::f32::consts::{PI, TAU};

use rand::{Rng, SeedableRng};

use crate::call::Call;

/// Samples a second.
pub const RATE: u32 = 44_100;

/// Partials: the ratio to the note's pitch, the loudness, and how many times faster it dies away.
pub type Timbre = &'static [(f32, f32, f32)];
/// Nearly a sine.
pub const PURE: Timbre = &[(1.0, 1.0, 1.0), (2.0, 0.12, 2.0)];
/// A struck glass rod.
pub const GLASS: Timbre = &[(1.0, 1.0, 1.0), (2.0, 0.3, 1.6), (3.0, 0.1, 2.5)];
/// A ship's bell, with its hum an octave down.
pub const BELL: Timbre = &[
    (0.5, 0.3, 0.7),
    (1.0, 1.0, 1.0),
    (1.19, 0.4, 1.4),
    (1.5, 0.25, 1.8),
    (2.0, 0.45, 2.2),
    (2.74, 0.15, 3.5),
];
/// A wooden bar.
pub const WOOD: Timbre = &[(1.0, 1.0, 1.0), (3.9, 0.25, 3.0)];

/// A burst of filtered noise.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    /// Seconds from the start of the tape.
    pub at: f32,
    /// Seconds that it lasts.
    pub length: f32,
    /// The middle of its band in hertz, at its start and its end.
    pub pitch: (f32, f32),
    /// How far through it is loudest, from 0 to 1.
    pub crest: f32,
    /// Its loudness beside other things on the tape.
    pub gain: f32,
}

/// Samples from -1 to 1 at [`RATE`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape(Vec<f32>);

fn samples_in(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

/// From 0 to 1 with no corner at either end, since a corner is heard as a click.
fn ease(share: f32) -> f32 {
    0.5 - 0.5 * (PI * share.clamp(0.0, 1.0)).cos()
}

impl Tape {
    fn mix(&mut self, at: f32, length: f32, mut sample: impl FnMut(f32) -> f32) {
        let first = samples_in(at);
        let count = samples_in(length);
        self.0.resize(self.0.len().max(first + count), 0.0);
        for (index, slot) in self.0[first..first + count].iter_mut().enumerate() {
            *slot += sample(index as f32 / RATE as f32);
        }
    }

    /// Adds a struck note that dies away over `length` seconds.
    #[must_use]
    pub fn note(mut self, at: f32, hertz: f32, length: f32, timbre: Timbre, gain: f32) -> Self {
        for &(ratio, loudness, decay) in timbre {
            // A turning, shrinking arrow costs two multiplications where a sine costs twenty.
            let shrink = (-5.0 * decay / length / RATE as f32).exp();
            let (sin, cos) = (TAU * hertz * ratio / RATE as f32).sin_cos();
            let mut arrow = (gain * loudness, 0.0);
            self.mix(at, length, |time| {
                arrow = (
                    shrink * (arrow.0 * cos - arrow.1 * sin),
                    shrink * (arrow.0 * sin + arrow.1 * cos),
                );
                let edge = (time / 0.006).min((length - time) / 0.03);
                arrow.1 * if edge < 1.0 { ease(edge) } else { 1.0 }
            });
        }
        self
    }

    /// Adds a burst of noise. The same call always gives the same sound.
    #[must_use]
    pub fn noise(mut self, noise: Noise) -> Self {
        let mut random =
            rand_pcg::Pcg32::seed_from_u64(u64::from((noise.at + noise.pitch.0).to_bits()));
        let mut low = 0.0;
        let mut band = 0.0;
        let mut soft = 0.0;
        self.mix(noise.at, noise.length, |time| {
            let share = time / noise.length;
            let pitch = noise.pitch.0 + (noise.pitch.1 - noise.pitch.0) * share;
            let tuning = (TAU * pitch / RATE as f32).min(0.8);
            band += tuning * (random.random_range(-1.0..1.0) - low - band);
            low += tuning * band;
            soft += (2.0 * tuning).min(1.0) * (band - soft);
            let swell = ease((share / noise.crest).min((1.0 - share) / (1.0 - noise.crest)));
            noise.gain * swell * soft / tuning.sqrt()
        });
        self
    }

    /// Adds a cry, which swells quickly and fades slowly.
    #[must_use]
    pub fn call(mut self, call: Call) -> Self {
        let mut phase = 0.0;
        self.mix(call.at, call.length, |time| {
            let share = time / call.length;
            let (rate, depth) = call.tremble;
            let tremble = depth * (TAU * rate * time).sin();
            phase = (phase + call.hertz_at(share) * (1.0 + 0.04 * tremble) / RATE as f32).fract();
            let harmonics = (1u8..).zip(call.harmonics);
            let tone: f32 = harmonics
                .map(|(number, gain)| gain * (TAU * phase * f32::from(number)).sin())
                .sum();
            tone * (1.0 + tremble) * ease((share / 0.15).min((1.0 - share) / 0.5))
        });
        self
    }

    /// Folds whatever lies past `seconds` back onto the start, so that the tape loops without a seam.
    #[must_use]
    pub fn looped(mut self, seconds: f32) -> Self {
        let length = samples_in(seconds);
        self.0.resize(self.0.len().max(length), 0.0);
        for (index, sample) in self.0.split_off(length).into_iter().enumerate() {
            self.0[index % length] += sample;
        }
        self
    }

    /// Scales the tape so that its loudest sample is `peak`.
    #[must_use]
    pub fn levelled(mut self, peak: f32) -> Self {
        let gain = peak / crate::measure::peak(&self.0).max(1e-9);
        self.0.iter_mut().for_each(|sample| *sample *= gain);
        self
    }

    /// The samples.
    pub fn samples(&self) -> &[f32] {
        &self.0
    }

    /// The samples as 16-bit little-endian PCM.
    pub fn to_pcm(&self) -> Vec<u8> {
        self.0.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect()
    }
}
