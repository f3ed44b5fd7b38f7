//! What a check of the layout reports.

use std::fmt;

use glam::DVec3;

/// A rule that the gates of a course must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// No two gates cut through each other.
    Overlap,
    /// Each gate faces along the course.
    Backwards,
    /// The course's road goes through each gate, in their order.
    OffRoute,
    /// Each gate of a circuit has a facing of its own, or neighbours that show one.
    UnsureFacing,
    /// The start of a race with a countdown is behind the first gate, or only just past it.
    Grid,
}

/// The worst place for one rule at one gate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// The gate, counted from 0.
    pub gate: usize,
    /// 0 for the gate itself, or the number of its alternative, counted from 1.
    pub via: usize,
    /// Where.
    pub place: DVec3,
    /// How much there is to spare: metres for an overlap, a road or a grid, and degrees for the way a gate faces.
    pub margin: f64,
    /// What was measured there, as a sentence that begins with "it" and has no full stop.
    pub account: String,
}

impl Finding {
    /// Whether the rule is broken, which it is when there is nothing to spare.
    pub fn is_fault(&self) -> bool {
        self.margin <= 0.0
    }
}

/// For example, `alternative 1 of gate 3: it cuts through gate 2`.
impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", gate_name(self.gate, self.via), self.account)
    }
}

pub(super) fn gate_name(gate: usize, via: usize) -> String {
    if via == 0 { format!("gate {gate}") } else { format!("alternative {via} of gate {gate}") }
}
