//! A course: gates in order, with rules and medal times, checked once when it is built.

use std::sync::Arc;

use glam::DVec3;

use crate::{Fingerprint, Gate, GatePlan, Medals, RaceTime, Rules, Shape};

/// The most gates that one attempt can pass, laps included.
pub const MAX_PASSES: usize = 100_000;
/// The most alternatives that one gate can have.
pub const MAX_ALTERNATIVES: usize = 32;
/// Keeps millimetres, and the squares of distances, well inside the range of the number types.
const FARTHEST: f64 = 1e12;

/// Where a restart puts the racer: the start line, or the beginning of the run-up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartLine {
    /// The racer's position.
    pub position: DVec3,
    /// The way the racer looks.
    pub facing: DVec3,
}

/// Why a course cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", gate.map(|index| format!("gate {index}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct CourseError {
    /// The gate at fault, counted from 0.
    pub gate: Option<usize>,
    /// The setting at fault, as a course file spells it: `medals.silver`, or `radius` for a gate.
    pub key: &'static str,
    /// What is wrong, and what would mend it.
    pub cause: String,
}

impl CourseError {
    pub(crate) fn at(key: &'static str, cause: impl Into<String>) -> Self {
        Self { gate: None, key, cause: cause.into() }
    }

    pub(crate) fn of_gate(self, index: usize) -> Self {
        Self { gate: Some(index), ..self }
    }
}

pub(crate) fn require(holds: bool, key: &'static str, cause: &str) -> Result<(), CourseError> {
    if holds { Ok(()) } else { Err(CourseError::at(key, cause)) }
}

fn require_size(size: f64, key: &'static str) -> Result<(), CourseError> {
    let name = key.rsplit('.').next().unwrap_or(key);
    let cause = format!("{name} is {size}; it must be a number of metres above zero");
    require(size > 0.0 && size <= FARTHEST, key, &cause)
}

fn is_place(point: DVec3) -> bool {
    point.is_finite() && point.abs().max_element() <= FARTHEST
}

/// Gathers the parts of a [`Course`].
#[derive(Clone, Debug)]
#[must_use]
pub struct CourseBuilder {
    id: String,
    gates: Vec<GatePlan>,
    rules: Rules,
    medals: Medals,
    start: Option<StartLine>,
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
        Self { start: None, ..self }
    }

    /// Checks everything and works out which way each gate faces.
    pub fn build(mut self) -> Result<Course, CourseError> {
        require(!self.id.trim().is_empty(), "id", "the course needs an id to keep records under")?;
        self.check_rules()?;
        self.check_medals()?;
        self.check_start()?;
        let at_gate = |index| move |error: CourseError| error.of_gate(index);
        for (index, plan) in self.gates.iter().enumerate() {
            check_gate(plan).map_err(at_gate(index))?;
        }
        let mut gates = Vec::with_capacity(self.gates.len());
        for (index, plan) in self.gates.iter().enumerate() {
            gates.push(self.gate_at(index, plan).map_err(at_gate(index))?);
        }
        let longest = self.longest();
        self.medals.bronze = self.medals.bronze.or(longest);
        let fingerprint = Fingerprint::of(&self.gates, &self.rules, self.start);
        let Self { id, rules, medals, start, .. } = self;
        Ok(Course(Arc::new(Layout { id, gates, rules, medals, start, longest, fingerprint })))
    }

    fn gate_at(&self, index: usize, plan: &GatePlan) -> Result<Gate, CourseError> {
        let alternatives = plan.alternatives.iter().map(|other| self.gate_at(index, other));
        let alternatives = alternatives.collect::<Result<_, _>>()?;
        Ok(Gate::new(plan.clone(), self.forward_of(index, plan)?, alternatives))
    }

    fn longest(&self) -> Option<RaceTime> {
        let each_lap: RaceTime = self.gates.iter().filter_map(|gate| gate.extension).sum();
        Some(self.rules.time_limit? + each_lap.times(self.rules.laps as usize))
    }

    fn check_rules(&self) -> Result<(), CourseError> {
        let rules = &self.rules;
        require(rules.laps >= 1, "rules.laps", "laps must be 1 or more")?;
        require(!self.gates.is_empty(), "gates", "the course has no gates")?;
        require(
            self.gates.len() > 1 || rules.is_circuit() || rules.countdown.is_some(),
            "gates",
            "one gate starts the clock, and nothing stops it: add a gate, laps or a countdown",
        )?;
        require(
            self.gates.len().saturating_mul(rules.laps as usize) < MAX_PASSES,
            "rules.laps",
            &format!("gates times laps must stay under {MAX_PASSES}"),
        )?;
        let is_positive = |time: Option<RaceTime>| time.is_none_or(|time| time > RaceTime::ZERO);
        require(is_positive(rules.countdown), "rules.countdown", "countdown must be above zero")?;
        let cause = "time_limit must be above zero";
        require(is_positive(rules.time_limit), "rules.time_limit", cause)?;
        let cause = "miss_penalty must be above zero";
        require(is_positive(rules.miss_penalty), "rules.miss_penalty", cause)?;
        let cause = "gates in any order cannot be missed; drop miss_penalty or any_order";
        require(!rules.any_order || rules.miss_penalty.is_none(), "rules.miss_penalty", cause)?;
        let extends = self.gates.iter().any(|gate| gate.extension.is_some());
        let cause = "a gate extends the time limit, and there is none; set time_limit";
        require(!extends || rules.time_limit.is_some(), "rules.time_limit", cause)?;
        require_size(rules.max_step.clamp(f64::MIN, FARTHEST), "rules.max_step")?;
        require_size(rules.false_start_distance, "rules.false_start_distance")?;
        rules.max_height.map_or(Ok(()), |height| require_size(height, "rules.max_height"))
    }

    fn check_medals(&self) -> Result<(), CourseError> {
        let ladder = [
            ("medals.gold", "gold", self.medals.gold),
            ("medals.silver", "silver", self.medals.silver),
            ("medals.bronze", "bronze", self.medals.bronze),
            ("rules.time_limit", "the time limit", self.longest()),
        ];
        let mut better: Option<(&str, RaceTime)> = None;
        for (key, name, time) in ladder {
            let Some(time) = time else { continue };
            require(time > RaceTime::ZERO, key, &format!("{name} must be above zero seconds"))?;
            if let Some((better_name, better_time)) = better {
                let cause = format!("{name} ({time}) is faster than {better_name} ({better_time})");
                require(time >= better_time, key, &cause)?;
            }
            better = Some((name, time));
        }
        Ok(())
    }

    fn check_start(&self) -> Result<(), CourseError> {
        let Some(start) = self.start else { return Ok(()) };
        let cause = "the start's position must be three finite numbers";
        require(is_place(start.position), "start.position", cause)?;
        let cause = "the start's facing must be a direction with some length";
        require(start.facing.try_normalize().is_some(), "start.facing", cause)
    }

    fn forward_of(&self, index: usize, plan: &GatePlan) -> Result<DVec3, CourseError> {
        let is_line = matches!(plan.shape, Shape::Line { .. });
        let unit = |way: DVec3| {
            let way = if is_line { way.with_y(0.0) } else { way };
            way.try_normalize().filter(|_| way.length() > 1e-6)
        };
        let fail = |cause: &str| CourseError::at("facing", cause);
        if let Some(facing) = plan.facing {
            return unit(facing).ok_or_else(|| match is_line {
                true => fail("facing must be a direction that shows from above"),
                false => fail("facing must be a direction with some length"),
            });
        }
        let (count, circuit) = (self.gates.len(), self.rules.is_circuit());
        let before = (index > 0 || circuit).then(|| &self.gates[(index + count - 1) % count]);
        let after = (index + 1 < count || circuit).then(|| &self.gates[(index + 1) % count]);
        let way_in = before.and_then(|before| unit(plan.centre - before.centre));
        let way_out = after.and_then(|after| unit(after.centre - plan.centre));
        // At a hairpin the two cancel out, and the way in is the one that can be driven.
        let average = way_in.zip(way_out).map(|(a, b)| a + b).filter(|sum| sum.length() > 1e-3);
        let from_start = || self.start.and_then(|start| unit(plan.centre - start.position));
        let any_way = matches!(plan.shape, Shape::Sphere { .. }).then_some(DVec3::NEG_Z);
        let forward = average.and_then(unit).or(way_in).or(way_out).or_else(from_start).or(any_way);
        forward.ok_or_else(|| {
            fail("no other gate shows which way the course runs here; give this one its own facing")
        })
    }
}

fn check_gate(plan: &GatePlan) -> Result<(), CourseError> {
    require(is_place(plan.centre), "position", "position must be three finite numbers")?;
    let has_up = plan.up.is_none_or(|up| up.try_normalize().is_some());
    require(has_up, "up", "up must be a direction with some length")?;
    let extends = plan.extension.is_none_or(|time| time > RaceTime::ZERO);
    require(extends, "extension", "extension must be above zero seconds")?;
    let cause = format!("a gate may have at most {MAX_ALTERNATIVES} alternatives");
    require(plan.alternatives.len() <= MAX_ALTERNATIVES, "alternatives", &cause)?;
    for other in &plan.alternatives {
        let cause = "an alternative has no alternatives or extension of its own";
        require(other.alternatives.is_empty() && other.extension.is_none(), "alternatives", cause)?;
        check_gate(other)?;
    }
    match plan.shape {
        Shape::Ring { radius } | Shape::Sphere { radius } => require_size(radius, "radius"),
        Shape::Line { width } => require_size(width, "width"),
        Shape::Rectangle { width, height } => {
            require_size(width, "width").and(require_size(height, "height"))
        }
    }
}

#[derive(Debug, PartialEq)]
struct Layout {
    id: String,
    gates: Vec<Gate>,
    rules: Rules,
    medals: Medals,
    start: Option<StartLine>,
    longest: Option<RaceTime>,
    fingerprint: Fingerprint,
}

/// A course that is known to be valid. Clones share the same data.
#[derive(Clone, Debug, PartialEq)]
pub struct Course(Arc<Layout>);

impl Course {
    /// Begins a course. Records and rewards are kept under `id`.
    pub fn builder(id: impl Into<String>) -> CourseBuilder {
        CourseBuilder {
            id: id.into(),
            gates: Vec::new(),
            rules: Rules::default(),
            medals: Medals::default(),
            start: None,
        }
    }

    /// A builder that holds this course, to make a variant of it.
    pub fn to_builder(&self) -> CourseBuilder {
        CourseBuilder {
            id: self.0.id.clone(),
            gates: self.gates().iter().map(|gate| gate.plan().clone()).collect(),
            rules: self.0.rules.clone(),
            medals: self.authored_medals(),
            start: self.0.start,
        }
    }

    /// The name that records and rewards are kept under.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The gates of one lap, in order.
    #[inline]
    pub fn gates(&self) -> &[Gate] {
        &self.0.gates
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The medal times, with bronze at the time limit unless it has its own.
    pub fn medals(&self) -> &Medals {
        &self.0.medals
    }

    /// The medal times without a bronze that only repeats the time limit.
    pub fn authored_medals(&self) -> Medals {
        let bronze = self.0.medals.bronze.filter(|&time| Some(time) != self.longest_time());
        Medals { bronze, ..self.0.medals }
    }

    /// The time limit, with every lap's extensions.
    pub fn longest_time(&self) -> Option<RaceTime> {
        self.0.longest
    }

    /// The gates of a lap that count in any order.
    pub(crate) fn free_gates(&self) -> std::ops::Range<usize> {
        let (rules, count) = (self.rules(), self.gates().len());
        match (rules.any_order, rules.is_circuit()) {
            (false, _) => 0..0,
            (true, true) => 1..count,
            (true, false) => usize::from(rules.countdown.is_none())..count - 1,
        }
    }

    /// The authored start, if there is one.
    pub fn start(&self) -> Option<StartLine> {
        self.0.start
    }

    /// Identifies the geometry and rules.
    pub fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint
    }

    /// How many gates a whole attempt passes: every lap's, and on a circuit the first once more.
    pub fn passes(&self) -> usize {
        self.gates().len() * self.rules().laps as usize + usize::from(self.rules().is_circuit())
    }

    /// The gate that is due after `passed` gates, until the last has been passed.
    pub fn gate_after(&self, passed: usize) -> Option<&Gate> {
        (passed < self.passes()).then(|| &self.gates()[passed % self.gates().len()])
    }

    /// The timed route: the centre of each gate passed, after the start line if there is a countdown.
    pub fn route(&self) -> impl Iterator<Item = DVec3> + '_ {
        let start = self.start().filter(|_| self.rules().countdown.is_some());
        let centres = self.gates().iter().map(Gate::centre).cycle().take(self.passes());
        start.map(|start| start.position).into_iter().chain(centres)
    }

    /// The length of the [route](Self::route) in metres.
    pub fn length(&self) -> f64 {
        self.route().zip(self.route().skip(1)).map(|(from, to)| from.distance(to)).sum()
    }
}
