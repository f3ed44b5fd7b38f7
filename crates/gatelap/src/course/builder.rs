//! Gathers the parts of a course, and builds it.

use std::sync::Arc;

use glam::DVec3;

use super::checks::check_gate;
use super::{Course, CourseError, Layout, StartLine, require};
use crate::{Fingerprint, Gate, GatePlan, Medals, RaceTime, Rules};

/// Gathers the parts of a [`Course`].
#[derive(Clone, Debug)]
#[must_use]
pub struct CourseBuilder {
    pub(super) id: String,
    pub(super) gates: Vec<GatePlan>,
    pub(super) rules: Rules,
    pub(super) medals: Medals,
    pub(super) start: Option<StartLine>,
    pub(super) road: Vec<DVec3>,
}

impl CourseBuilder {
    /// Adds the next gate.
    pub fn gate(self, gate: GatePlan) -> Self {
        self.gates([gate])
    }

    /// Adds the next gates.
    pub fn gates(mut self, gates: impl IntoIterator<Item = GatePlan>) -> Self {
        self.gates.extend(gates);
        self
    }

    /// Replaces the rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Replaces the medal times.
    pub fn medals(self, medals: Medals) -> Self {
        Self { medals, ..self }
    }

    /// Says where a restart puts the racer.
    pub fn start(self, start: StartLine) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Gives the line that the road takes through the gates of one lap. Progress is measured along
    /// it. It turns no gate, and changes no time and no fingerprint.
    pub fn road(self, road: Vec<DVec3>) -> Self {
        Self { road, ..self }
    }

    /// Runs the gates so far the other way. A circuit keeps its first gate; the start line is dropped.
    /// Set the rules first.
    pub fn reversed(mut self) -> Self {
        let kept = usize::from(self.rules.is_circuit()).min(self.gates.len());
        self.gates[kept..].reverse();
        for gate in &mut self.gates {
            let alternatives = gate.alternatives.iter_mut().map(|other| &mut other.facing);
            for facing in alternatives.chain([&mut gate.facing]).flatten() {
                *facing = -*facing;
            }
        }
        self.road.reverse();
        Self { start: None, ..self }
    }

    /// Checks everything and works out which way each gate faces.
    pub fn build(mut self) -> Result<Course, CourseError> {
        require(!self.id.trim().is_empty(), "id", "the course needs an id to keep records under")?;
        self.check_rules()?;
        self.check_medals()?;
        self.check_start()?;
        self.check_road()?;
        let at_gate = |index| move |error: CourseError| error.of_gate(index);
        for (index, plan) in self.gates.iter().enumerate() {
            check_gate(plan).map_err(at_gate(index))?;
        }
        self.check_starting_gate().map_err(at_gate(0))?;
        let mut gates = Vec::with_capacity(self.gates.len());
        for (index, plan) in self.gates.iter().enumerate() {
            gates.push(self.gate_at(index, plan).map_err(at_gate(index))?);
        }
        let longest = self.longest();
        self.medals.bronze = self.medals.bronze.or(longest);
        let fingerprint = Fingerprint::of(&self.gates, &self.rules, self.start);
        let has_moving_gates =
            gates.iter().flat_map(Gate::ways).any(|way| way.plan().motion.is_some());
        let Self { id, rules, medals, start, road, .. } = self;
        let layout = Layout {
            id,
            gates,
            rules,
            medals,
            start,
            road,
            has_moving_gates,
            longest,
            fingerprint,
            route_cache: Default::default(),
            lap_cache: Default::default(),
        };
        Ok(Course(Arc::new(layout)))
    }

    fn gate_at(&self, index: usize, plan: &GatePlan) -> Result<Gate, CourseError> {
        let alternatives = plan.alternatives.iter().map(|other| self.gate_at(index, other));
        let alternatives = alternatives.collect::<Result<_, _>>()?;
        let facing = self.facing_of(index, plan)?;
        Ok(Gate::new(plan.clone(), facing.forward, alternatives)
            .with_unsure_facing(facing.is_unsure))
    }

    pub(super) fn longest(&self) -> Option<RaceTime> {
        let each_lap: RaceTime = self.gates.iter().filter_map(|gate| gate.extension).sum();
        Some(self.rules.time_limit? + each_lap.times(self.rules.laps as usize))
    }
}
