//! Works out which gate of the file each gate of the course used to be.
//!
//! Gates have no ids. A wrong guess moves a comment to another gate, and never changes the course.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::ops::Range;

use super::precision::same_place;
use crate::{Course, Gate};

/// Beyond this many possible pairs, neighbouring gates that have all moved are paired in order.
const MOST_PAIRS_TO_MEASURE: usize = 10_000;

/// Returns, for each new gate, the index of the old gate that it was, or `None` if it was added.
pub(super) fn sources(old: &[&Gate], new: &[&Gate]) -> Vec<Option<usize>> {
    let mut pairing =
        Pairing { old, new, sources: vec![None; new.len()], is_taken: vec![false; old.len()] };
    pairing.pair_unmoved_ends();
    pairing.pair_by(|gate| Some((gate.centre() * 1000.0).round().as_i64vec3()));
    pairing.pair_by(|gate| Some(gate.plan().label.as_str()).filter(|label| !label.is_empty()));
    pairing.pair_moved_gates();
    pairing.sources
}

/// Whether the gates that both courses have stand in the same order.
pub(super) fn keeps_order(old: &Course, new: &Course) -> bool {
    let old = Vec::from_iter(old.gates());
    let new = Vec::from_iter(new.gates());
    sources(&old, &new).into_iter().flatten().is_sorted()
}

struct Pairing<'a> {
    old: &'a [&'a Gate],
    new: &'a [&'a Gate],
    /// For each new gate.
    sources: Vec<Option<usize>>,
    /// For each old gate.
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn are_free(&self, old: usize, new: usize) -> bool {
        !self.is_taken[old] && self.sources[new].is_none()
    }

    fn pair(&mut self, old: usize, new: usize) {
        self.sources[new] = Some(old);
        self.is_taken[old] = true;
    }

    /// Comes first, so that a gate that stands twice in the order is not taken for its twin.
    fn pair_unmoved_ends(&mut self) {
        let old = 0..self.old.len();
        let new = 0..self.new.len();
        self.pair_while_unmoved(old.clone().zip(new.clone()));
        self.pair_while_unmoved(old.rev().zip(new.rev()));
    }

    fn pair_while_unmoved(&mut self, pairs: impl Iterator<Item = (usize, usize)>) {
        for (old, new) in pairs {
            let is_unmoved = same_place(self.old[old].centre(), self.new[new].centre());
            if !is_unmoved || !self.are_free(old, new) {
                return;
            }
            self.pair(old, new);
        }
    }

    fn pair_by<K: Eq + Hash>(&mut self, key_of: impl Fn(&'a Gate) -> Option<K>) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (old, gate) in self.old.iter().enumerate() {
            if !self.is_taken[old]
                && let Some(key) = key_of(gate)
            {
                waiting.entry(key).or_default().push_back(old);
            }
        }
        for (new, gate) in self.new.iter().enumerate() {
            if self.sources[new].is_none()
                && let Some(key) = key_of(gate)
                && let Some(old) = waiting.get_mut(&key).and_then(VecDeque::pop_front)
            {
                self.pair(old, new);
            }
        }
    }

    /// Pairs each run of new gates that is left with the run of old gates after the same neighbour.
    fn pair_moved_gates(&mut self) {
        let mut first_old = 0;
        let mut first_new = 0;
        while first_new < self.new.len() {
            if let Some(source) = self.sources[first_new] {
                first_old = source + 1;
                first_new += 1;
                continue;
            }
            let olds = self.is_taken[first_old..].iter().take_while(|&&taken| !taken).count();
            let news = self.sources[first_new..].iter().take_while(|it| it.is_none()).count();
            self.pair_runs(first_old..first_old + olds, first_new..first_new + news);
            first_new += news;
        }
    }

    fn pair_runs(&mut self, olds: Range<usize>, news: Range<usize>) {
        if olds.len() == news.len() || olds.len() * news.len() > MOST_PAIRS_TO_MEASURE {
            for (old, new) in olds.zip(news) {
                self.pair(old, new);
            }
            return;
        }
        // Gates were also added or removed here, so the nearest are taken to be the same.
        let mut pairs = Vec::new();
        for old in olds {
            for new in news.clone() {
                pairs.push((self.old[old].centre().distance(self.new[new].centre()), old, new));
            }
        }
        pairs.sort_by(|(distance, ..), (other, ..)| distance.total_cmp(other));
        for (_, old, new) in pairs {
            if self.are_free(old, new) {
                self.pair(old, new);
            }
        }
    }
}
