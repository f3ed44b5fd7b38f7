//! What the gate nodes of both dimensions do in a scene.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::rest::Rest;

const OF_TRANSFORM: [&str; 5] = ["transform", "position", "rotation", "scale", "skew"];
const TRIAL_CLASSES: [&str; 2] = ["TimeTrial3D", "TimeTrial2D"];

/// Has the nearest trial at or above `parent` read its gates again.
pub fn reload_trial_above(parent: Option<Gd<Node>>) {
    let mut above = parent;
    while let Some(mut node) = above {
        if TRIAL_CLASSES.into_iter().any(|class| node.is_class(class)) {
            node.call("reload_course", &[]);
            return;
        }
        above = node.get_parent();
    }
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
