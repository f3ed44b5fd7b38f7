//! Brings the gates and their alternatives up to date.

use super::keys::{self, Keys};
use super::precision::{GATE_DIRECTION, same_direction, same_length};
use super::{lists, matching, motion};
use crate::course_file::gate_keys::{
    USUAL_HEIGHT, USUAL_RADIUS, USUAL_SHAPE, USUAL_WIDTH, implied_shape,
};
use crate::course_file::write::Sizes;
use crate::course_file::{CourseFileError, solid_keys};
use crate::{Course, Gate, GatePlan, Shape, Volume};

/// What a gate has if it does not say.
struct Defaults {
    shape: String,
    radius: f64,
    width: f64,
    height: f64,
}

pub(super) fn update(root: &mut Keys, old: &Course, new: &Course) -> Result<(), CourseFileError> {
    let section = root.section("gate_defaults")?;
    let defaults = Defaults {
        shape: section.text("shape").unwrap_or(USUAL_SHAPE).to_owned(),
        radius: section.number("radius").unwrap_or(USUAL_RADIUS),
        width: section.number("width").unwrap_or(USUAL_WIDTH),
        height: section.number("height").unwrap_or(USUAL_HEIGHT),
    };
    let old = Vec::from_iter(old.gates());
    let new = Vec::from_iter(new.gates());
    update_list(root, "gates", &old, &new, &defaults);
    Ok(())
}

fn update_list(parent: &mut Keys, key: &str, old: &[&Gate], new: &[&Gate], defaults: &Defaults) {
    let sources = matching::sources(old, new);
    let entries = lists::rearrange(parent, key, &sources);
    for ((mut entry, source), gate) in entries.into_iter().zip(sources).zip(new) {
        let old_gate = source.map(|index| old[index]);
        let blank = GatePlan::new(gate.centre(), gate.shape());
        update_gate(&mut entry, old_gate.map_or(&blank, Gate::plan), gate, defaults);
        motion::update(&mut entry, old_gate, gate);

        let old_alternatives = old_gate.map(alternatives).unwrap_or_default();
        update_list(&mut entry, "alternatives", &old_alternatives, &alternatives(gate), defaults);
    }
}

fn alternatives(gate: &Gate) -> Vec<&Gate> {
    gate.ways().skip(1).collect()
}

fn update_gate(entry: &mut Keys, old: &GatePlan, gate: &Gate, defaults: &Defaults) {
    let new = gate.plan();
    entry.set_place("position", new.centre);
    update_shape(entry, new, defaults);
    if old.volume != new.volume {
        update_solids(entry, new.volume.as_ref());
    }
    if old.is_scripted != new.is_scripted {
        entry.set_or_remove("scripted", new.is_scripted.then(|| true.into()));
    }
    if !keeps_facing(old, gate) {
        entry.set_or_remove("facing", new.facing.map(keys::point));
    }
    if !keeps_up(old, gate) {
        entry.set_or_remove("up", new.up.map(keys::point));
    }
    if old.label != new.label {
        let label = (!new.label.is_empty()).then(|| keys::text(&new.label));
        entry.set_or_remove("label", label);
    }
    if old.extension != new.extension {
        entry.set_or_remove("extension", new.extension.map(keys::time));
    }
}

fn update_solids(entry: &mut Keys, volume: Option<&Volume>) {
    // They may be written as tables under headers, which no value can replace.
    if volume.is_none() || entry.get("solids").is_some_and(|solids| !solids.is_value()) {
        entry.remove("solids");
    }
    if let Some(volume) = volume {
        entry.set("solids", solid_keys::write(volume).parse().expect("solids are written as TOML"));
    }
}

fn update_shape(entry: &mut Keys, plan: &GatePlan, defaults: &Defaults) {
    let implied = implied_shape(plan.volume.is_some(), plan.is_scripted, &defaults.shape);
    let name_in_file = entry.text("shape").unwrap_or(implied);
    if !name_in_file.eq_ignore_ascii_case(plan.shape_name()) {
        entry.set("shape", keys::text(plan.shape_name()));
    }
    let Sizes { radius, width, height } = Sizes::of(plan);
    update_size(entry, "radius", radius, defaults.radius);
    update_size(entry, "width", width, defaults.width);
    update_size(entry, "height", height, defaults.height);
}

fn update_size(entry: &mut Keys, key: &str, size: Option<f64>, default: f64) {
    let Some(size) = size else {
        entry.remove(key);
        return;
    };
    if !same_length(entry.number(key).unwrap_or(default), size) {
        entry.set(key, keys::number(size));
    }
}

fn keeps_facing(old: &GatePlan, gate: &Gate) -> bool {
    let (Some(mut facing), Some(_)) = (old.facing, gate.plan().facing) else {
        return old.facing == gate.plan().facing;
    };
    if let Shape::Line { .. } = gate.shape() {
        facing.y = 0.0;
    }
    same_direction(facing, gate.forward(), GATE_DIRECTION)
}

fn keeps_up(old: &GatePlan, gate: &Gate) -> bool {
    // Only a rectangle has a top, so nodes give no `up` for the other shapes.
    let is_rectangle = matches!(gate.shape(), Shape::Rectangle { .. });
    if !is_rectangle && gate.plan().up.is_none() {
        return true;
    }
    let plan_with_old_up = GatePlan { up: old.up, ..GatePlan::new(gate.centre(), gate.shape()) };
    let with_old_up = Gate::new(plan_with_old_up, gate.forward(), Vec::new());
    same_direction(with_old_up.up(), gate.up(), GATE_DIRECTION)
}
