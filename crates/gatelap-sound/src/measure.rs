//! Measures sound, for tests that cannot listen.

use std::f32::consts::TAU;

use crate::RATE;

/// The loudest sample.
pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The first sample at which the wave bends far more sharply than it does just before and after.
pub fn first_click(samples: &[f32]) -> Option<usize> {
    const AROUND: usize = 64;
    const AUDIBLE: f32 = 0.01;
    let bends: Vec<f32> = samples.windows(3).map(|s| (s[0] - 2.0 * s[1] + s[2]).abs()).collect();
    let is_click = |near: &[f32]| {
        let bend = near[AROUND];
        let before = &near[..AROUND - 2];
        let after = &near[AROUND + 3..];
        bend > AUDIBLE && bend > 4.0 * peak(before).max(peak(after))
    };
    bends.windows(2 * AROUND + 1).position(is_click).map(|start| start + AROUND + 1)
}

/// The strongest pitch between 200 and 3,200 Hz, to a quarter of a semitone.
pub fn strongest_pitch(samples: &[f32]) -> f32 {
    let power = |hertz: f32| {
        let feedback = 2.0 * (TAU * hertz / RATE as f32).cos();
        let (a, b) =
            samples.iter().fold((0.0, 0.0), |(a, b), sample| (sample + feedback * a - b, a));
        (hertz, a * a + b * b - feedback * a * b)
    };
    let pitches = (0..192).map(|step| 200.0 * (step as f32 / 48.0).exp2());
    pitches.map(power).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(hertz, _)| hertz)
}
