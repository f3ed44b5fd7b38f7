//! Writes a course as a course file.

use glam::DVec3;

use super::motion_keys::MotionValues;
use super::{VERSION, solid_keys};
use crate::{Course, GatePlan, RaceTime, Rules, Shape};

/// A course file that reads back as the same course. Rules at their defaults are left out.
pub fn write(course: &Course) -> String {
    let mut out = format!("format = {VERSION}\nid = {}\n", quoted(course.id()));
    let usual = rule_keys(&Rules::default());
    let rules = rule_keys(course.rules()).into_iter().filter(|key| !usual.contains(key));
    section(&mut out, "[rules]", rules);
    if let Some(start) = course.start() {
        let keys =
            [("position", Some(point(start.position))), ("facing", Some(point(start.facing)))];
        section(&mut out, "[start]", keys);
    }
    let medals = course.authored_medals();
    let medals = medals.on_offer().map(|(medal, time)| (medal.name(), seconds(Some(time))));
    section(&mut out, "[medals]", medals);
    for gate in course.gates() {
        section(&mut out, "[[gates]]", gate_keys(gate.plan()));
        for other in &gate.plan().alternatives {
            section(&mut out, "[[gates.alternatives]]", gate_keys(other));
        }
    }
    section(&mut out, "[route]", [("points", point_a_line(course.road()))]);
    out
}

type Key = (&'static str, Option<String>);

fn section(out: &mut String, header: &str, keys: impl IntoIterator<Item = Key>) {
    let line = |(key, value): Key| Some(format!("{key} = {}\n", value?));
    let lines: String = keys.into_iter().filter_map(line).collect();
    if !lines.is_empty() {
        *out += &format!("\n{header}\n{lines}");
    }
}

fn rule_keys(rules: &Rules) -> [Key; 15] {
    [
        ("laps", Some(rules.laps.to_string())),
        ("circuit", Some(rules.circuit.to_string())),
        ("any_order", Some(rules.any_order.to_string())),
        ("miss_penalty", seconds(rules.miss_penalty)),
        ("countdown", seconds(rules.countdown)),
        ("false_start_distance", Some(number(rules.false_start_distance))),
        ("time_limit", seconds(rules.time_limit)),
        ("max_step", Some(number(rules.max_step))),
        ("mount", Some(quoted(rules.mount.name()))),
        ("airborne", Some(rules.airborne.to_string())),
        ("max_height", rules.max_height.map(number)),
        ("allow_time_scale", Some(rules.allow_time_scale.to_string())),
        ("respawn", Some(quoted(rules.respawn.name()))),
        ("respawn_penalty", seconds(rules.respawn_penalty)),
        ("keep_abandoned_segments", Some(rules.keep_abandoned_segments.to_string())),
    ]
}

/// The sizes that a gate's entry gives.
#[derive(Default)]
pub(super) struct Sizes {
    pub radius: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

impl Sizes {
    pub fn of(gate: &GatePlan) -> Self {
        let none = Self::default();
        match gate.shape {
            _ if gate.volume.is_some() => none,
            Shape::Ring { radius } | Shape::Sphere { radius } => {
                Self { radius: Some(radius), ..none }
            }
            Shape::Line { width } => Self { width: Some(width), ..none },
            Shape::Rectangle { width, height } => {
                Self { width: Some(width), height: Some(height), ..none }
            }
        }
    }
}

fn gate_keys(gate: &GatePlan) -> Vec<Key> {
    let Sizes { radius, width, height } = Sizes::of(gate);
    let mut keys = vec![
        ("position", Some(point(gate.centre))),
        ("shape", Some(quoted(gate.shape_name()))),
        ("radius", radius.map(number)),
        ("width", width.map(number)),
        ("height", height.map(number)),
        ("solids", gate.volume.as_ref().map(solid_keys::write)),
        ("scripted", gate.is_scripted.then(|| true.to_string())),
        ("facing", gate.facing.map(point)),
        ("up", gate.up.map(point)),
        ("label", (!gate.label.is_empty()).then(|| quoted(&gate.label))),
        ("extension", seconds(gate.extension)),
    ];
    keys.extend(motion_keys(&MotionValues::of(gate.motion)));
    keys
}

fn motion_keys(motion: &MotionValues) -> [Key; 8] {
    [
        ("motion", motion.kind.map(quoted)),
        ("period", motion.period.map(number)),
        ("phase", motion.phase.filter(|&phase| phase != 0.0).map(number)),
        ("reach", motion.reach.map(point)),
        ("pivot", motion.pivot.map(point)),
        ("axis", motion.axis.map(point)),
        ("degrees", motion.degrees.map(number)),
        ("keeps_facing", motion.keeps_facing.map(|keeps| keeps.to_string())),
    ]
}

fn point_a_line(points: &[DVec3]) -> Option<String> {
    if points.is_empty() {
        return None;
    }
    let lines: String = points.iter().map(|&place| format!("    {},\n", point(place))).collect();
    Some(format!("[\n{lines}]"))
}

pub(super) fn number(value: f64) -> String {
    format!("{value:?}")
}

fn seconds(time: Option<RaceTime>) -> Option<String> {
    time.map(|time| number(time.seconds()))
}

pub(super) fn point(point: DVec3) -> String {
    format!("[{}]", point.to_array().map(number).join(", "))
}

/// A JSON string is a TOML string, apart from the one control character that JSON lets through.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}
