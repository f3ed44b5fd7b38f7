//! What the gate nodes of both dimensions do in a scene.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::GateNode;
use super::rest::Rest;
use crate::bridge::Bridge;

const OF_TRANSFORM: [&str; 5] = ["transform", "position", "rotation", "scale", "skew"];
const TRIAL_CLASSES: [&str; 2] = ["TimeTrial3D", "TimeTrial2D"];

/// Has the nearest trial at or above `parent` read its gates again.
pub fn reload_trial_above(parent: Option<Gd<Node>>) {
    if let Some(mut trial) = trial_above(parent) {
        trial.call("reload_course", &[]);
    }
}

/// The nearest trial at or above `parent`.
pub fn trial_above(parent: Option<Gd<Node>>) -> Option<Gd<Node>> {
    let mut node = parent?;
    while !TRIAL_CLASSES.into_iter().any(|class| node.is_class(class)) {
        node = node.get_parent()?;
    }
    Some(node)
}

/// Tells the log of a running game if a gate with this parent is no part of the trial above it.
pub fn mention_if_left_out(parent: Option<Gd<Node>>) {
    let Some(trial) = trial_above(parent.clone()) else { return };
    let Some(parent) = parent else { return };
    if parent == trial || GateNode::of(parent.clone()).is_some() {
        return;
    }
    let Some(bridge) = Bridge::in_tree(trial.instance_id()) else { return };
    bridge.mention(&format!(
        "the gates under {} are left out of the course; make each a direct child of the trial, \
         or of the gate that it is an alternative to",
        parent.get_name()
    ));
}

/// Has the inspector show the properties of the gate's new shape.
pub fn refresh_inspector(gate: &mut Node) {
    if godot::init::is_editor_hint() {
        gate.call_deferred("notify_property_list_changed", &[]);
    }
}

pub fn hide_if_unused(property: &mut PropertyInfo, unused: &[&str]) {
    if unused.iter().any(|&name| property.property_name == name) {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}

/// A gate that is packed or duplicated while it is in motion stores its rest in place of its transform.
pub fn store_rest_if_away(property: &mut PropertyInfo, rest: Rest) {
    if rest.is_here() {
        return;
    }
    if property.property_name == "rest_transform" {
        property.usage = PropertyUsageFlags::STORAGE;
    } else if OF_TRANSFORM.iter().any(|&name| property.property_name == name) {
        let unstored = property.usage.ord() & !PropertyUsageFlags::STORAGE.ord();
        property.usage = PropertyUsageFlags::from_ord(unstored);
    }
}

pub fn warnings(
    parent: Option<Gd<Node>>,
    trial_class: &str,
    gate_class: &str,
) -> PackedStringArray {
    let mut warnings = PackedStringArray::new();
    if !parent.is_some_and(|parent| parent.is_class(trial_class) || parent.is_class(gate_class)) {
        warnings.push(&format!(
            "Make this gate a direct child of a {trial_class}, or of the gate that it is an alternative to."
        ));
    }
    warnings
}
