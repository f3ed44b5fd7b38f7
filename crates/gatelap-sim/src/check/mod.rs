//! Proves a course sound: exactly, over the terrain's triangles, not by sampling.

mod band;
mod ground;
mod layout;

use std::fmt;

use gatelap::Course;
use gatelap::course_file::Soundness;
use glam::DVec3;

use crate::{MoverKind, World};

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
    /// The mover can turn from each gate to the next.
    Turn,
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
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (gate, DVec3 { x, y, z }) = (self.gate, self.place);
        write!(
            out,
            "gate {gate}: {}, at ({x:.1}, {y:.1}, {z:.1}); margin {:+.2}",
            self.account, self.margin
        )
    }
}

/// Measures every rule at every gate, in the order of the gates. The course is sound if none
/// [is a fault](Finding::is_fault). Without a world or a mover, the rules that need one are left out.
pub fn survey(
    course: &Course,
    rules: &Soundness,
    world: Option<&World>,
    mover: Option<MoverKind>,
) -> Vec<Finding> {
    let mut findings = layout::survey(course, mover);
    if let Some(world) = world {
        findings.extend(ground::survey(course, rules, world, mover));
    }
    findings.sort_by(|a, b| {
        (a.gate, a.rule).cmp(&(b.gate, b.rule)).then(a.margin.total_cmp(&b.margin))
    });
    findings.dedup_by_key(|finding| (finding.gate, finding.rule));
    findings
}

/// The ways to each gate of one lap: the gate's index, and the two ends. The run-up is the first.
pub fn legs(course: &Course) -> Vec<(usize, DVec3, DVec3)> {
    let gates = course.gates();
    let mut legs = Vec::new();
    for (index, gate) in gates.iter().enumerate() {
        let before =
            index.checked_sub(1).or(course.rules().is_circuit().then_some(gates.len() - 1));
        let mut origins: Vec<DVec3> =
            before.iter().flat_map(|&it| gates[it].ways()).map(|it| it.centre()).collect();
        origins.extend(course.start().filter(|_| index == 0).map(|start| start.position));
        legs.extend(
            origins
                .iter()
                .flat_map(|&from| gate.ways().map(move |way| (index, from, way.centre()))),
        );
    }
    legs
}

/// A gate's frame as a closed line. Round frames get 64 sides that just enclose them.
pub fn outline(gate: &gatelap::Gate) -> Vec<DVec3> {
    let (across, above) = (gate.shape().width() / 2.0, gate.shape().height().unwrap_or(0.0) / 2.0);
    let corners = match gate.shape() {
        gatelap::Shape::Ring { .. } | gatelap::Shape::Sphere { .. } => band::polygon(64),
        _ => [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(Into::into).to_vec(),
    };
    let point = |unit: &glam::DVec2| {
        gate.centre() + gate.right() * unit.x * across + gate.up() * unit.y * above
    };
    corners.iter().chain(&corners[..1]).map(point).collect()
}
