//! Random choices. The same seed gives the same ones.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub(crate) struct Chance(Pcg32);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn happens(&mut self, share: f64) -> bool {
        self.0.random::<f64>() < share
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.0.random::<f64>()
    }

    /// Each doubling from `least` to `most` is as likely as any other.
    pub fn scale(&mut self, least: f64, most: f64) -> f64 {
        self.between(least.ln(), most.ln()).exp()
    }

    /// About normal, with a spread of 1.
    pub fn normal(&mut self) -> f64 {
        (0..3).map(|_| self.between(-1.0, 1.0)).sum()
    }

    pub fn sign(&mut self) -> f64 {
        if self.happens(0.5) { 1.0 } else { -1.0 }
    }

    /// From 0 to just below `count`, or 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count.max(1))
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// An index, each as likely as its weight.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let mut left = self.between(0.0, weights.iter().sum());
        let is_hit = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(is_hit).unwrap_or(0)
    }
}
