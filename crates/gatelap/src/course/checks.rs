//! What a course has to meet before it is built.

use glam::DVec3;

use super::{CourseBuilder, CourseError, MAX_ALTERNATIVES, MAX_PASSES, MAX_ROAD_POINTS};
use crate::{GatePlan, Motion, RaceTime, Respawn, Shape};

/// Keeps millimetres, and the squares of distances, well inside the range of the number types.
const FARTHEST: f64 = 1e12;
/// The shortest period of a motion, in seconds. A step is swept finely enough to follow it.
const SHORTEST_PERIOD: f64 = 0.1;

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

impl CourseBuilder {
    pub(super) fn check_rules(&self) -> Result<(), CourseError> {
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
        let cause = "respawn_penalty must be above zero";
        require(is_positive(rules.respawn_penalty), "rules.respawn_penalty", cause)?;
        let is_priced_practice =
            rules.respawn == Respawn::Practice && rules.respawn_penalty.is_some();
        let cause = "a respawn makes the run practice, so it has no penalty; \
                     set respawn to standing or moving, or drop respawn_penalty";
        require(!is_priced_practice, "rules.respawn_penalty", cause)?;
        let extends = self.gates.iter().any(|gate| gate.extension.is_some());
        let cause = "a gate extends the time limit, and there is none; set time_limit";
        require(!extends || rules.time_limit.is_some(), "rules.time_limit", cause)?;
        require_size(rules.max_step.clamp(f64::MIN, FARTHEST), "rules.max_step")?;
        require_size(rules.false_start_distance, "rules.false_start_distance")?;
        rules.max_height.map_or(Ok(()), |height| require_size(height, "rules.max_height"))
    }

    pub(super) fn check_medals(&self) -> Result<(), CourseError> {
        let ladder = [
            ("medals.author", "the author time", self.medals.author),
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

    pub(super) fn check_start(&self) -> Result<(), CourseError> {
        let Some(start) = self.start else { return Ok(()) };
        let cause = "the start's position must be three finite numbers";
        require(is_place(start.position), "start.position", cause)?;
        let cause = "the start's facing must be a direction with some length";
        require(start.facing.try_normalize().is_some(), "start.facing", cause)
    }

    pub(super) fn check_road(&self) -> Result<(), CourseError> {
        require(self.road.len() != 1, "route", "a route needs at least two points")?;
        let cause = format!("a route may have at most {MAX_ROAD_POINTS} points");
        require(self.road.len() <= MAX_ROAD_POINTS, "route", &cause)?;
        let cause = "each point of the route must be three finite numbers";
        require(self.road.iter().copied().all(is_place), "route", cause)
    }

    /// Race time begins at a flying start, so it cannot say where that gate is beforehand.
    pub(super) fn check_starting_gate(&self) -> Result<(), CourseError> {
        let first = &self.gates[0];
        let goes_by_race_time = |way: &GatePlan| way.motion.is_some_and(|it| it != Motion::Free);
        let is_timed = goes_by_race_time(first) || first.alternatives.iter().any(goes_by_race_time);
        let cause = "the gate that starts the clock cannot move in race time; \
                     set a countdown, or put a fixed gate before it";
        require(!is_timed || self.rules.countdown.is_some(), "motion", cause)
    }
}

pub(super) fn check_gate(plan: &GatePlan) -> Result<(), CourseError> {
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
    if let Some(motion) = &plan.motion {
        check_motion(motion)?;
    }
    let is_sphere = matches!(plan.shape, Shape::Sphere { .. });
    require(is_sphere || !plan.is_scripted, "shape", "a scripted gate's shape must be a sphere")?;
    if let Some(volume) = &plan.volume {
        let fits = plan.shape == Shape::Sphere { radius: volume.radius() };
        require(fits, "shape", "a volume's shape must be the sphere that holds it")?;
    }
    match plan.shape {
        Shape::Ring { radius } | Shape::Sphere { radius } => require_size(radius, "radius"),
        Shape::Line { width } => require_size(width, "width"),
        Shape::Rectangle { width, height } => {
            require_size(width, "width").and(require_size(height, "height"))
        }
    }
}

fn check_motion(motion: &Motion) -> Result<(), CourseError> {
    if let Some(beat) = motion.beat() {
        let cause = format!("the motion's period must be at least {SHORTEST_PERIOD} seconds");
        require((SHORTEST_PERIOD..=FARTHEST).contains(&beat.period), "motion.period", &cause)?;
        let cause = "the motion's phase must be a share of its period, from -1 to 1";
        require((-1.0..=1.0).contains(&beat.phase), "motion.phase", cause)?;
    }
    if let Some(hinge) = motion.hinge() {
        let cause = "the motion's pivot must be three finite numbers";
        require(is_place(hinge.pivot), "motion.pivot", cause)?;
        let cause = "the motion's axis must be a direction with some length";
        require(is_place(hinge.axis) && hinge.axis.length() > 1e-6, "motion.axis", cause)?;
    }
    match *motion {
        Motion::Slide { reach, .. } => {
            let cause = "the motion's reach must be three finite numbers";
            require(is_place(reach), "motion.reach", cause)
        }
        Motion::Swing { degrees, .. } => {
            let cause = "the motion's degrees must be from -360 to 360";
            require((-360.0..=360.0).contains(&degrees), "motion.degrees", cause)
        }
        Motion::Orbit { .. } | Motion::Free => Ok(()),
    }
}
