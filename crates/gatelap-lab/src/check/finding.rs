//! The rules of soundness, and what a check reports about each.

use std::fmt;

use gatelap::layout;
use glam::DVec3;

/// A rule of soundness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// The route stays on the terrain.
    OnMap,
    /// The line from gate to gate clears ground, water, trees and buildings.
    Clearance,
    /// So does the frame of each gate.
    GateClearance,
    /// The line is high over forest.
    ForestHeight,
    /// The route is on dry land.
    OnLand,
    /// The ground is not too steep.
    Slope,
    /// The water is deep enough.
    Depth,
    /// Nothing stands in the way on land or water.
    Obstacle,
    /// No two gates cut through each other.
    Overlap,
    /// Each gate faces along the course.
    Backwards,
    /// The vehicle can turn from each gate to the next.
    Turn,
    /// Each gate stands on the course's route, in order.
    OffRoute,
    /// Each gate's facing is given, or can be told from its neighbours.
    UnsureFacing,
    /// The grid is behind the first gate, or only just past it.
    Grid,
}

impl Rule {
    /// The rule in `snake_case`.
    pub fn name(self) -> &'static str {
        match self {
            Self::OnMap => "on_map",
            Self::Clearance => "clearance",
            Self::GateClearance => "gate_clearance",
            Self::ForestHeight => "forest_height",
            Self::OnLand => "on_land",
            Self::Slope => "slope",
            Self::Depth => "depth",
            Self::Obstacle => "obstacle",
            Self::Overlap => "overlap",
            Self::Backwards => "backwards",
            Self::Turn => "turn",
            Self::OffRoute => "off_route",
            Self::UnsureFacing => "unsure_facing",
            Self::Grid => "grid",
        }
    }
}

/// The worst place for one rule, at one gate or on the way to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// The gate, counted from 0.
    pub gate: usize,
    /// Where.
    pub place: DVec3,
    /// How much there is to spare: negative when the rule is broken. Metres, except for slopes
    /// (rise over run) and for the way a gate faces (degrees).
    pub margin: f64,
    /// What was measured there, as a sentence without a full stop.
    pub account: String,
}

impl Finding {
    /// Whether the rule is broken.
    pub fn is_fault(&self) -> bool {
        self.margin <= 0.0
    }

    /// The same finding as one of the core's, unless that is for a rule that has no name here.
    pub(super) fn of_layout(finding: layout::Finding) -> Option<Self> {
        let rule = match finding.rule {
            layout::Rule::Overlap => Rule::Overlap,
            layout::Rule::Backwards => Rule::Backwards,
            layout::Rule::OffRoute => Rule::OffRoute,
            layout::Rule::UnsureFacing => Rule::UnsureFacing,
            layout::Rule::Grid => Rule::Grid,
            _ => return None,
        };
        let account = match finding.via {
            0 => finding.account,
            via => finding.account.replacen("it", &format!("its alternative {via}"), 1),
        };
        Some(Self {
            rule,
            gate: finding.gate,
            place: finding.place,
            margin: finding.margin,
            account,
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { gate, account, margin, .. } = self;
        let DVec3 { x, y, z } = self.place;
        write!(out, "gate {gate}: {account}, at ({x:.1}, {y:.1}, {z:.1}); margin {margin:+.2}")
    }
}
