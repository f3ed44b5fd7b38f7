//! Brings a gate's motion up to date.

use glam::DVec3;

use super::keys::{self, Keys};
use super::precision::{GATE_DIRECTION, same_direction, same_figure, same_length, same_place};
use crate::Gate;
use crate::course_file::motion_keys::{self, MotionValues};

/// A key is written only if the file's own value, or else its default, is not the new one.
pub(super) fn update(entry: &mut Keys, old_gate: Option<&Gate>, gate: &Gate) {
    let new = MotionValues::of(gate.plan().motion);
    let kind = new.kind.unwrap_or("none");
    if !entry.text("motion").unwrap_or("none").eq_ignore_ascii_case(kind) {
        entry.set_or_remove("motion", new.kind.map(keys::text));
    }
    // The defaults go by the gate as the file has it, which is the old one if it was only rounded.
    let in_file = old_gate.filter(|old| stands_alike(old, gate)).unwrap_or(gate);
    let usual = MotionValues::of(motion_keys::usual(kind, in_file).unwrap_or_default());

    update_figure(entry, "period", new.period, usual.period);
    update_figure(entry, "phase", new.phase, usual.phase);
    let sideways = entry.number("reach").map(|metres| motion_keys::sideways(in_file, metres));
    update_offset(entry, "reach", new.reach, sideways.or(usual.reach));
    update_offset(entry, "pivot", new.pivot, usual.pivot);
    update_axis(entry, new.axis, usual.axis);
    update_figure(entry, "degrees", new.degrees, usual.degrees);
    if entry.switch("keeps_facing").or(usual.keeps_facing) != new.keeps_facing {
        entry.set_or_remove("keeps_facing", new.keeps_facing.map(Into::into));
    }
}

fn stands_alike(old: &Gate, new: &Gate) -> bool {
    let height = |gate: &Gate| gate.shape().height().unwrap_or(0.0);
    old.shape().name() == new.shape().name()
        && same_direction(old.forward(), new.forward(), GATE_DIRECTION)
        && same_direction(old.up(), new.up(), GATE_DIRECTION)
        && same_length(old.shape().width(), new.shape().width())
        && same_length(height(old), height(new))
}

fn update_figure(entry: &mut Keys, key: &str, new: Option<f64>, usual: Option<f64>) {
    match (entry.number(key).or(usual), new) {
        (Some(old), Some(new)) if same_figure(old, new) => {}
        _ => entry.set_or_remove(key, new.map(keys::number)),
    }
}

fn update_offset(entry: &mut Keys, key: &str, new: Option<DVec3>, usual: Option<DVec3>) {
    match (entry.point(key).or(usual), new) {
        (_, None) => entry.remove(key),
        (Some(old), Some(new)) if same_place(old, new) => {}
        (_, Some(new)) => entry.set_place(key, new),
    }
}

fn update_axis(entry: &mut Keys, new: Option<DVec3>, usual: Option<DVec3>) {
    match (entry.point("axis").or(usual), new) {
        (Some(old), Some(new)) if same_direction(old, new, GATE_DIRECTION) => {}
        _ => entry.set_or_remove("axis", new.map(keys::point)),
    }
}
