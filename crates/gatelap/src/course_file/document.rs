//! The keys of a course file. Their comments are also the descriptions in the JSON Schema.

use glam::DVec3;
use serde::Deserialize;

use super::gate_keys::{GateDefaults, GateKeys};
use super::motion_keys;
use super::values::{Point, RoutePoint, Time, time};
use super::workshop_keys::{Soundness, WorldSettings};
use crate::course::require;
use crate::{
    Course, CourseBuilder, CourseError, GatePlan, Medals, MountRule, Respawn, Rules, StartLine,
};

/// A Gatelap course. Distances are in metres, with Y up.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Gatelap course"))]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    /// The version of the file format.
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// The name that records and rewards are kept under.
    id: String,
    /// The name to show.
    pub name: Option<String>,
    #[serde(default)]
    rules: RuleKeys,
    start: Option<StartKeys>,
    #[serde(default)]
    medals: MedalKeys,
    #[serde(default)]
    gate_defaults: GateDefaults,
    /// The gates of one lap, in order.
    #[serde(default)]
    gates: Vec<GateKeys>,
    route: Option<RouteKeys>,
    #[serde(default)]
    pub world: WorldSettings,
    #[serde(default)]
    pub soundness: Soundness,
}

/// What an attempt must keep to.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct RuleKeys {
    /// How many times round. More than one makes a circuit. Default: 1.
    laps: Option<u32>,
    /// The first gate is also the finish, even with one lap.
    circuit: Option<bool>,
    /// Run the gates the other way. A circuit keeps its first gate, and `start` is not used.
    reverse: Option<bool>,
    /// The gates between the start and the finish count in any order, and from either side.
    any_order: Option<bool>,
    /// A missed gate adds this to the clock and is skipped. Without it the gate stays due.
    miss_penalty: Option<Time>,
    /// The clock starts after this countdown. Without one it starts at the first gate.
    countdown: Option<Time>,
    /// Moving further than this during the countdown is a false start. Default: 4.
    false_start_distance: Option<f64>,
    /// Running past this time ends the attempt.
    time_limit: Option<Time>,
    /// A longer step is a teleport and passes no gate. Default: 12.
    max_step: Option<f64>,
    /// "any", "none" for on foot, or the name of the mount that the racer must ride.
    mount: Option<String>,
    /// Landing ends the attempt.
    airborne: Option<bool>,
    /// Gates count only while the racer is less than this high above the ground.
    max_height: Option<f64>,
    /// A run in slow motion may set a record.
    allow_time_scale: Option<bool>,
    /// What a respawn means. "practice": the run sets no record. "standing" or "moving": the clock
    /// runs on and the run counts, from rest or at the speed that it had. Default: "practice".
    respawn: Option<String>,
    /// Each respawn adds this to the clock. It needs a `respawn` of "standing" or "moving".
    respawn_penalty: Option<Time>,
    /// A run that is not finished may still set best segments.
    keep_abandoned_segments: Option<bool>,
}

/// The start line, or the beginning of the run-up to a flying start.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct StartKeys {
    position: Point,
    /// The way the racer looks. Default: at the first gate.
    facing: Option<Point>,
}

/// The line that the road takes. Progress is distance along it. It changes no time and no fingerprint.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct RouteKeys {
    /// Points along the middle of the road for one lap, in the order in which the gates are written.
    points: Vec<RoutePoint>,
}

/// The slowest time that earns each medal.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct MedalKeys {
    /// The medal above gold.
    author: Option<Time>,
    gold: Option<Time>,
    silver: Option<Time>,
    /// Default: the time limit.
    bronze: Option<Time>,
}

/// A fault in the course, with the alternative that it is in.
pub(super) struct Fault {
    pub error: CourseError,
    /// 0 for the gate itself, or the number of its alternative, counted from 1.
    pub via: usize,
}

impl Fault {
    fn at_gate(index: usize, via: usize, error: CourseError) -> Self {
        Self { error: error.of_gate(index), via }
    }
}

impl From<CourseError> for Fault {
    fn from(error: CourseError) -> Self {
        Self { error, via: 0 }
    }
}

impl Document {
    pub fn course(&self) -> Result<Course, Fault> {
        let without_gates = self.builder()?;
        let mut plans = self.plans_at_rest()?;
        // A motion's defaults depend on the way that its gate faces, so the gates are built first.
        let at_rest = build(&plans, |plans| without_gates.clone().gates(plans).build())?;
        let has_motion = self.add_motions(&mut plans, &at_rest)?;
        if !has_motion && !self.is_reversed() {
            return Ok(at_rest);
        }
        build(&plans, |plans| {
            let as_written = without_gates.clone().gates(plans);
            if !self.is_reversed() {
                return as_written.build();
            }
            as_written.reversed().build().map_err(|mut error| {
                error.gate = error.gate.and_then(|index| index_when_reversed(&at_rest, index));
                error
            })
        })
    }

    /// Everything but the gates.
    fn builder(&self) -> Result<CourseBuilder, CourseError> {
        let medals = Medals {
            author: time(&self.medals.author, "medals.author")?,
            gold: time(&self.medals.gold, "medals.gold")?,
            silver: time(&self.medals.silver, "medals.silver")?,
            bronze: time(&self.medals.bronze, "medals.bronze")?,
        };
        let mut builder = Course::builder(&self.id).rules(self.rules.rules()?).medals(medals);
        if let (Some(start), Some(first)) = (&self.start, self.gates.first()) {
            let position = DVec3::from(start.position);
            let to_gate = (DVec3::from(first.position) - position).normalize_or(DVec3::NEG_Z);
            let facing = start.facing.map_or(to_gate, DVec3::from);
            builder = builder.start(StartLine { position, facing });
        }
        if let Some(route) = &self.route {
            builder = builder.road(route.points.iter().map(|point| point.0).collect());
        }
        Ok(builder)
    }

    fn plans_at_rest(&self) -> Result<Vec<GatePlan>, Fault> {
        let mut plans = Vec::with_capacity(self.gates.len());
        for (index, gate) in self.gates.iter().enumerate() {
            let plan_of = |via: usize, keys: &GateKeys| {
                let cause = "an alternative has no alternatives or extension of its own";
                require(via == 0 || keys.alternatives.is_empty(), "alternatives", cause)
                    .and_then(|()| keys.plan(&self.gate_defaults))
                    .map_err(|error| Fault::at_gate(index, via, error))
            };
            let mut plan = plan_of(0, gate)?;
            for (place, other) in gate.alternatives.iter().enumerate() {
                plan.alternatives.push(plan_of(place + 1, other)?);
            }
            plans.push(plan);
        }
        Ok(plans)
    }

    /// Returns whether any gate has a motion.
    fn add_motions(&self, plans: &mut [GatePlan], at_rest: &Course) -> Result<bool, Fault> {
        let mut has_motion = false;
        for (index, keys) in self.gates.iter().enumerate() {
            let written_ways = std::iter::once(keys).chain(&keys.alternatives);
            for (via, (keys, gate)) in written_ways.zip(at_rest.gates()[index].ways()).enumerate() {
                let motion = motion_keys::read(keys, gate)
                    .map_err(|error| Fault::at_gate(index, via, error))?;
                has_motion |= motion.is_some();
                match via {
                    0 => plans[index].motion = motion,
                    _ => plans[index].alternatives[via - 1].motion = motion,
                }
            }
        }
        Ok(has_motion)
    }

    pub fn is_reversed(&self) -> bool {
        self.rules.reverse == Some(true)
    }
}

/// Makes a course of `plans` with `make`, whose errors count the gates as the file does.
fn build(
    plans: &[GatePlan],
    make: impl Fn(Vec<GatePlan>) -> Result<Course, CourseError>,
) -> Result<Course, Fault> {
    let error = match make(plans.to_vec()) {
        Ok(course) => return Ok(course),
        Err(error) => error,
    };
    let Some(index) = error.gate else { return Err(error.into()) };
    // The error names only the gate. The alternative at fault is the first that brings it about.
    let is_free_of_it = |&kept: &usize| {
        let mut plans = plans.to_vec();
        plans[index].alternatives.truncate(kept);
        make(plans).err().as_ref() != Some(&error)
    };
    let counts = Vec::from_iter(0..plans[index].alternatives.len());
    let via = counts.partition_point(is_free_of_it);
    Err(Fault { error, via })
}

/// The place that a gate has when the course is run the other way.
pub(super) fn index_when_reversed(course: &Course, index: usize) -> Option<usize> {
    let count = course.gates().len();
    if course.rules().is_circuit() {
        Some(count.checked_sub(index)? % count)
    } else {
        count.checked_sub(index + 1)
    }
}

impl RuleKeys {
    fn rules(&self) -> Result<Rules, CourseError> {
        let usual = Rules::default();
        Ok(Rules {
            laps: self.laps.unwrap_or(usual.laps),
            circuit: self.circuit.unwrap_or(usual.circuit),
            any_order: self.any_order.unwrap_or(usual.any_order),
            miss_penalty: time(&self.miss_penalty, "rules.miss_penalty")?,
            countdown: time(&self.countdown, "rules.countdown")?,
            false_start_distance: self.false_start_distance.unwrap_or(usual.false_start_distance),
            time_limit: time(&self.time_limit, "rules.time_limit")?,
            max_step: self.max_step.unwrap_or(usual.max_step),
            mount: self.mount.as_deref().map_or(usual.mount, MountRule::named),
            airborne: self.airborne.unwrap_or(usual.airborne),
            max_height: self.max_height,
            allow_time_scale: self.allow_time_scale.unwrap_or(usual.allow_time_scale),
            respawn: self.respawn()?,
            respawn_penalty: time(&self.respawn_penalty, "rules.respawn_penalty")?,
            keep_abandoned_segments: self
                .keep_abandoned_segments
                .unwrap_or(usual.keep_abandoned_segments),
        })
    }

    fn respawn(&self) -> Result<Respawn, CourseError> {
        let Some(name) = &self.respawn else { return Ok(Respawn::default()) };
        Respawn::named(name).ok_or_else(|| {
            let cause = format!("respawn is {name:?}; use practice, standing or moving");
            CourseError::at("rules.respawn", cause)
        })
    }
}
