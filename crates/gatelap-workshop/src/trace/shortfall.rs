//! Why a trace did not pass a gate.

use std::fmt;

use gatelap::{DVec3, Displacement, Gate};

/// Crossing a gate's plane further out than this many of its widths is no try at the gate.
const NEAR_MISS_WIDTHS: f64 = 3.0;

/// From one row of a trace to the next.
pub(super) struct Step {
    pub from: DVec3,
    pub to: DVec3,
    /// It is longer than the teleport limit.
    pub is_teleport: bool,
    /// The race times at which it begins and ends, in seconds.
    pub began: f64,
    pub ended: f64,
    /// The line where it ends.
    pub line: usize,
}

/// Where a point is at that race time, as seen from a gate that is taken to stay at rest.
fn seen_from(gate: &Gate, point: DVec3, seconds: f64) -> DVec3 {
    let Some(motion) = &gate.plan().motion else { return point };
    let Displacement { shift, turn } = motion.at(seconds);
    gate.centre() + turn.inverse() * (point - gate.centre() - shift)
}

/// The nearest that a trace came to passing a gate. Distances are in metres.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum Shortfall {
    /// Only the game passes the gate, and a trace does not say when it did.
    Scripted,
    /// It went through in one step of this length, which is over the teleport limit.
    Teleport(f64),
    /// It went through the wrong way.
    Backwards,
    /// It crossed the gate's plane this far outside the opening.
    Outside(f64),
    /// It came no nearer than this.
    NeverReached(f64),
}

impl Shortfall {
    /// `scripted`, `teleport`, `backwards`, `outside` or `never_reached`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scripted => "scripted",
            Self::Teleport(_) => "teleport",
            Self::Backwards => "backwards",
            Self::Outside(_) => "outside",
            Self::NeverReached(_) => "never_reached",
        }
    }

    /// The distance that it holds.
    pub fn metres(self) -> Option<f64> {
        match self {
            Self::Teleport(metres) | Self::Outside(metres) | Self::NeverReached(metres) => {
                Some(metres)
            }
            Self::Scripted | Self::Backwards => None,
        }
    }

    /// Why a step did not pass a gate, by whichever of the gate's alternatives came nearest.
    pub(super) fn of_step(gate: &Gate, step: &Step) -> Self {
        if gate.ways().all(Gate::is_scripted) {
            return Self::Scripted;
        }
        let mut nearest = Self::NeverReached(f64::INFINITY);
        for way in gate.ways().filter(|way| !way.is_scripted()) {
            let shortfall = Self::at_opening(way, step);
            if shortfall < nearest {
                nearest = shortfall;
            }
        }
        nearest
    }

    fn at_opening(gate: &Gate, step: &Step) -> Self {
        let from = seen_from(gate, step.from, step.began);
        let to = seen_from(gate, step.to, step.ended);
        if step.is_teleport && gate.pass(from, to).is_some() {
            return Self::Teleport(step.from.distance(step.to));
        }
        // A volume has no opening to be outside of.
        if let Some(crossing) = gate.crossing(from, to)
            && gate.volume().is_none()
        {
            let is_near = crossing.outside_by < NEAR_MISS_WIDTHS * gate.shape().width();
            if crossing.is_inside() && !crossing.forwards && gate.distance_to(from) > 0.0 {
                return Self::Backwards;
            }
            if !crossing.is_inside() && crossing.forwards && is_near {
                return Self::Outside(crossing.outside_by);
            }
        }
        Self::NeverReached(gate.distance_to(to).max(0.0))
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Teleport(step) => write!(
                out,
                "it went through in one step of {step:.2} m, over the teleport limit (see --max-step)"
            ),
            Self::Scripted => write!(out, "a script passes it, and a trace holds only movement"),
            Self::Backwards => write!(out, "it went through backwards"),
            Self::Outside(metres) => write!(out, "it passed {metres:.3} m outside the opening"),
            Self::NeverReached(metres) => write!(out, "it came no nearer than {metres:.2} m"),
        }
    }
}

/// Where a trace that does not finish got stuck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stuck {
    /// The gate, counted from 0 on each lap.
    pub gate: usize,
    /// Why it did not count.
    pub shortfall: Shortfall,
    /// The line of the trace where that happened.
    pub line: usize,
}
