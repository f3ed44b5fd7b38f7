//! What the gate nodes of both dimensions do in a scene.

use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::GateNode;
use super::links::{Links, UNUSED_IF_SCRIPTED, UNUSED_WITH_AREA};
use super::rest::Rest;
use crate::bridge::{Bridge, Way};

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

/// Has the editor show what has become of a gate's area, and look at it again from time to time.
pub fn follow_in_editor(gate: &mut Node, has_area: bool) {
    if godot::init::is_editor_hint() {
        gate.set_process_internal(has_area);
        gate.call_deferred("update_configuration_warnings", &[]);
    }
}

/// Whether a gate looks at its area in this frame of the editor. Gates take turns, to spread the cost.
pub fn is_turn_of(gate: &Gd<Node>) -> bool {
    const FRAMES_APART: u64 = 8;
    let frame = Engine::singleton().get_process_frames();
    (frame + u64::from(gate.get_index().unsigned_abs())).is_multiple_of(FRAMES_APART)
}

/// Hides what a gate's area or script makes meaningless. Returns whether they decide its shape.
pub fn hide_for_links(property: &mut PropertyInfo, links: &Links) -> bool {
    if links.chosen_area.is_some() {
        hide_if_unused(property, &UNUSED_WITH_AREA);
        return true;
    }
    hide_if_unused(property, &["pass_on_touch"]);
    if links.is_passed_by_game() {
        hide_if_unused(property, &UNUSED_IF_SCRIPTED);
    }
    links.is_passed_by_game()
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
    gate: &Gd<Node>,
    links: &Links,
    trial_class: &str,
    gate_class: &str,
) -> PackedStringArray {
    let mut warnings = PackedStringArray::new();
    let parent = gate.get_parent();
    if !parent.is_some_and(|parent| parent.is_class(trial_class) || parent.is_class(gate_class)) {
        warnings.push(&format!(
            "Make this gate a direct child of a {trial_class}, or of the gate that it is an alternative to."
        ));
    } else if let Some(warning) = links.area_warning(gate) {
        warnings.push(&format!("Check this gate: {warning}."));
    }
    warnings
}

/// The bridge of a gate node's trial, and the way that the node is in its race.
pub fn place_in_race(node: &Gd<Node>) -> Option<(Rc<Bridge>, Way)> {
    let trial = trial_above(node.get_parent())?;
    let bridge = Bridge::in_tree(trial.instance_id())?;
    let written = way_of(node, &trial)?;
    let index = bridge.keeper().setup()?.raced_index(written.index);
    Some((bridge, Way { index, via: written.via }))
}

/// Where a gate node is written among the trial's gates and their alternatives.
fn way_of(node: &Gd<Node>, trial: &Gd<Node>) -> Option<Way> {
    let parent = node.get_parent()?;
    if parent == *trial {
        return Some(Way { index: place_among(trial, node)?, via: 0 });
    }
    Some(Way { index: place_among(trial, &parent)?, via: place_among(&parent, node)? + 1 })
}

fn place_among(parent: &Gd<Node>, child: &Gd<Node>) -> Option<usize> {
    GateNode::under(parent).iter().position(|gate| gate.node() == *child)
}
