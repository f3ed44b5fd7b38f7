//! Reverberation: four echoes that feed one another.

use crate::Frame;

/// Frames. They share no factor, so that no pitch rings.
const DELAYS: [usize; 4] = [1_637, 2_203, 2_957, 3_719];
const FEEDBACK: f32 = 0.72;
/// The share of a change that an echo follows in one frame. Less makes the echoes darker.
const DAMPING: f32 = 0.4;
const WET: f32 = 0.24;
/// It keeps a silent hall clear of subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;

struct Echo {
    line: Vec<f32>,
    at: usize,
    soft: f32,
}

impl Echo {
    #[inline]
    fn hear(&mut self) -> f32 {
        self.soft += DAMPING * (self.line[self.at] - self.soft);
        self.soft
    }

    #[inline]
    fn feed(&mut self, sample: f32) {
        self.line[self.at] = sample + FLOOR;
        self.at = if self.at + 1 == self.line.len() { 0 } else { self.at + 1 };
    }
}

pub struct Hall([Echo; 4]);

impl Hall {
    pub fn new() -> Self {
        Self(DELAYS.map(|length| Echo { line: vec![0.0; length], at: 0, soft: 0.0 }))
    }

    pub fn resound(&mut self, block: &mut [Frame]) {
        let [first, second, third, fourth] = &mut self.0;
        // Half of a Hadamard matrix mixes the echoes and keeps their energy.
        let share = FEEDBACK / 2.0;
        for frame in block {
            let [a, b, c, d] = [first.hear(), second.hear(), third.hear(), fourth.hear()];
            first.feed(frame[0] + share * (a + b + c + d));
            second.feed(frame[1] + share * (a - b + c - d));
            third.feed(frame[1] + share * (a + b - c - d));
            fourth.feed(frame[0] + share * (a - b - c + d));
            frame[0] += WET * (a + c);
            frame[1] += WET * (b + d);
        }
    }
}
