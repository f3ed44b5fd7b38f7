//! Finds the byte order of 16-bit samples. In the wrong order a slope turns into a saw, whose
//! steps are large for its relief.

use super::sample_format::{CLEARLY_LESS, MIN_BYTES, SampleFormat};

type Decode = fn([u8; 2]) -> u16;

/// How the samples look in one byte order.
#[derive(Default)]
struct Reading {
    /// The sum of the samples' distances from their mean.
    relief: f64,
    /// The sum of the steps between neighbours.
    steps: f64,
    /// How many steps are smaller than they are in the other order.
    votes: usize,
}

struct Comparison {
    little: Reading,
    big: Reading,
}

pub fn detect(bytes: &[u8], columns: usize) -> Result<SampleFormat, String> {
    if bytes.len() < MIN_BYTES {
        return Ok(SampleFormat::U16Le);
    }
    let samples = bytes.as_chunks().0;
    let mut comparison = Comparison::new(samples);

    // Steps along the rows come first, because they hold even if `columns` is wrong.
    for row in samples.chunks_exact(columns) {
        comparison.add_steps(row, 1);
    }
    if comparison.verdict() == Some(SampleFormat::U16Be) {
        return Ok(SampleFormat::U16Be);
    }
    comparison.add_steps(samples, columns);
    comparison.verdict().ok_or_else(|| {
        let cause = "its 16-bit samples may be big-endian; set world.sample_format to \"u16be\" if \
                     they are, and to \"u16le\" if they are not";
        cause.to_owned()
    })
}

impl Comparison {
    fn new(samples: &[[u8; 2]]) -> Self {
        Self {
            little: Reading { relief: relief(samples, u16::from_le_bytes), ..Reading::default() },
            big: Reading { relief: relief(samples, u16::from_be_bytes), ..Reading::default() },
        }
    }

    /// Adds the step from each sample to the one that lies `lag` further on.
    fn add_steps(&mut self, samples: &[[u8; 2]], lag: usize) {
        for (&from, &to) in samples.iter().zip(&samples[lag..]) {
            let little_step = u16::from_le_bytes(from).abs_diff(u16::from_le_bytes(to));
            let big_step = u16::from_be_bytes(from).abs_diff(u16::from_be_bytes(to));
            self.little.steps += f64::from(little_step);
            self.big.steps += f64::from(big_step);
            // A step in one byte alone is always smaller with that byte low, so it shows nothing.
            if from[0] != to[0] && from[1] != to[1] {
                self.little.votes += usize::from(little_step < big_step);
                self.big.votes += usize::from(big_step < little_step);
            }
        }
    }

    /// Gives `None` if the signs do not agree.
    fn verdict(&self) -> Option<SampleFormat> {
        let Self { little, big } = self;
        let is_big_smoother = big.steps * little.relief < CLEARLY_LESS * little.steps * big.relief;
        if !is_big_smoother || little.votes >= 2 * big.votes {
            Some(SampleFormat::U16Le)
        } else if big.votes > 2 * little.votes {
            Some(SampleFormat::U16Be)
        } else {
            None
        }
    }
}

fn relief(samples: &[[u8; 2]], decode: Decode) -> f64 {
    let levels = || samples.iter().map(|&sample| f64::from(decode(sample)));
    let mean = levels().sum::<f64>() / samples.len() as f64;
    levels().map(|level| (level - mean).abs()).sum()
}
