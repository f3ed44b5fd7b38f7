//! What the checks cannot see.

use std::fmt;

use gatelap::{Course, Motion};

/// A part of a course that could not be checked in full.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unchecked {
    /// The gate, counted from 0.
    pub gate: usize,
    /// What was left out and why, as a sentence without a full stop.
    pub account: String,
}

impl fmt::Display for Unchecked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "gate {}: {}", self.gate, self.account)
    }
}

/// Each gate or alternative that the game moves. [`survey`](super::survey) takes it to be at rest.
/// Those that the game passes are listed too, since no check can show that it will.
pub fn unchecked(course: &Course) -> Vec<Unchecked> {
    let mut left_out = Vec::new();
    for (index, gate) in course.gates().iter().enumerate() {
        for (via, way) in gate.ways().enumerate() {
            let it = if via == 0 { "it".to_owned() } else { format!("its alternative {via}") };
            if way.plan().motion == Some(Motion::Free) {
                let account = format!("the game moves {it}, so it was checked only where it rests");
                left_out.push(Unchecked { gate: index, account });
            }
            if way.is_scripted() {
                let account = format!("a script passes {it}, so only the way to it was checked");
                left_out.push(Unchecked { gate: index, account });
            }
        }
    }
    left_out
}
