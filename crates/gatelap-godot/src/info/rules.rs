//! The rules that are in force on a trial.

use gatelap::{Course, MountRule, Respawn, StartLine, rotation_facing};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::space::{Dimension, to_millimetre};
use crate::times::seconds_or_zero;

pub const RESPAWN_PRACTICE: i32 = 0;
pub const RESPAWN_STANDING: i32 = 1;
pub const RESPAWN_MOVING: i32 = 2;

pub fn respawn_of_mode(mode: i32) -> Respawn {
    match mode {
        RESPAWN_STANDING => Respawn::Standing,
        RESPAWN_MOVING => Respawn::Moving,
        _ => Respawn::Practice,
    }
}

fn mode_of_respawn(respawn: Respawn) -> i32 {
    match respawn {
        Respawn::Standing => RESPAWN_STANDING,
        Respawn::Moving => RESPAWN_MOVING,
        _ => RESPAWN_PRACTICE,
    }
}

/// The id, rules and medal times that are in force on a trial.
///
/// They come from the trial's properties, its course file or its course source. Each has the name and the
/// units of the property that sets it, and 0 means that a time or a height is not set.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialRules {
    /// The name that records and rewards are kept under.
    #[var(no_set)]
    course_id: GString,
    /// How many laps the race has.
    #[var(no_set)]
    laps: i64,
    /// The first gate is also the finish.
    #[var(no_set)]
    circuit: bool,
    /// The gates between the start and the finish count in any order.
    #[var(no_set)]
    any_order: bool,
    /// Seconds of countdown before the clock starts.
    #[var(no_set)]
    countdown: f64,
    /// Moving further than this during the countdown is a false start.
    #[var(no_set)]
    false_start_distance: f64,
    /// Running past this time ends the attempt. It leaves out the gates' extensions.
    #[var(no_set)]
    time_limit: f64,
    /// Seconds that a missed gate adds to the clock.
    #[var(no_set)]
    miss_penalty: f64,
    /// What a respawn means: one of the trial's `RESPAWN_` constants.
    #[var(no_set)]
    respawn_mode: i32,
    /// Seconds that a respawn adds to the clock.
    #[var(no_set)]
    respawn_penalty: f64,
    /// The legs of a run that does not finish may set best segments too.
    #[var(no_set)]
    keep_abandoned_segments: bool,
    /// The slowest time that earns the author medal.
    #[var(no_set)]
    author_time: f64,
    /// The slowest time that earns gold.
    #[var(no_set)]
    gold_time: f64,
    /// The slowest time that earns silver.
    #[var(no_set)]
    silver_time: f64,
    /// The slowest time that earns bronze. It is 0 if bronze only follows the time limit.
    #[var(no_set)]
    bronze_time: f64,
    /// A longer move in one tick is a teleport.
    #[var(no_set)]
    max_step: f64,
    /// What the racer has to ride: a name, `none` for on foot, or empty for anything.
    #[var(no_set)]
    mount: GString,
    /// Landing ends the attempt.
    #[var(no_set)]
    airborne: bool,
    /// Gates count only below this height above the ground.
    #[var(no_set)]
    max_height: f64,
    /// A run in slow motion or fast forward may set a record.
    #[var(no_set)]
    allow_time_scale: bool,
    /// The course has a start line.
    #[var(no_set)]
    has_start: bool,
    /// The start line, as a [Transform3D] or a [Transform2D] within the trial's `get_course_transform()`.
    /// It is null if the course has none.
    #[var(no_set)]
    start_transform: Variant,
}

impl TimeTrialRules {
    pub fn of(course: &Course, dimension: Dimension) -> Self {
        let rules = course.rules();
        let medals = course.authored_medals();
        let units = dimension.units_per_metre();
        let mount = if rules.mount == MountRule::Any { "" } else { rules.mount.name() };
        let start_transform = match course.start() {
            Some(start) => dimension.transform_variant(pose_of(start)),
            None => Variant::nil(),
        };
        Self {
            course_id: course.id().into(),
            laps: rules.laps.into(),
            circuit: rules.is_circuit(),
            any_order: rules.any_order,
            countdown: seconds_or_zero(rules.countdown),
            false_start_distance: rules.false_start_distance * units,
            time_limit: seconds_or_zero(rules.time_limit),
            miss_penalty: seconds_or_zero(rules.miss_penalty),
            respawn_mode: mode_of_respawn(rules.respawn),
            respawn_penalty: seconds_or_zero(rules.respawn_penalty),
            keep_abandoned_segments: rules.keep_abandoned_segments,
            author_time: seconds_or_zero(medals.author),
            gold_time: seconds_or_zero(medals.gold),
            silver_time: seconds_or_zero(medals.silver),
            bronze_time: seconds_or_zero(medals.bronze),
            max_step: rules.max_step * units,
            mount: mount.into(),
            airborne: rules.airborne,
            max_height: rules.max_height.unwrap_or(0.0) * units,
            allow_time_scale: rules.allow_time_scale,
            has_start: course.start().is_some(),
            start_transform,
        }
    }

    pub fn to_dictionary(&self) -> VarDictionary {
        vdict! {
            "course_id" => &self.course_id,
            "laps" => self.laps,
            "circuit" => self.circuit,
            "any_order" => self.any_order,
            "countdown" => self.countdown,
            "false_start_distance" => self.false_start_distance,
            "time_limit" => self.time_limit,
            "miss_penalty" => self.miss_penalty,
            "respawn_mode" => self.respawn_mode,
            "respawn_penalty" => self.respawn_penalty,
            "keep_abandoned_segments" => self.keep_abandoned_segments,
            "author_time" => self.author_time,
            "gold_time" => self.gold_time,
            "silver_time" => self.silver_time,
            "bronze_time" => self.bronze_time,
            "max_step" => self.max_step,
            "mount" => &self.mount,
            "airborne" => self.airborne,
            "max_height" => self.max_height,
            "allow_time_scale" => self.allow_time_scale,
            "has_start" => self.has_start,
        }
    }
}

/// It is rounded before it becomes single precision, so that a node put there keeps the fingerprint.
fn pose_of(start: StartLine) -> DAffine3 {
    let rotation = rotation_facing(start.facing, DVec3::Y);
    DAffine3::from_rotation_translation(rotation, start.position.map(to_millimetre))
}
