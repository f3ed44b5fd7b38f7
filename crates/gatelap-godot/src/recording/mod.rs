//! Wraps the core's recording of a course for the scripts under `addons/gatelap/recording`.

mod draft;
mod evidence;
mod take;

use glam::DVec3;
use godot::classes::{FileAccess, GDScript, Os};
use godot::prelude::*;

use crate::space::Embedded;

/// The editor leaves this file for the game that it starts. `request.gd` writes and reads it.
const REQUEST: &str = "user://gatelap/recording/request.cfg";
const LAUNCHER: &str = "res://addons/gatelap/recording/launcher.gd";

/// Starts the recorder, if the editor ran this game in order to record a course.
pub fn offer(trial: &Gd<Node>) {
    let may_be_asked = !godot::init::is_editor_hint() && Os::singleton().has_feature("editor");
    if !may_be_asked || !FileAccess::file_exists(REQUEST) {
        return;
    }
    if let Ok(mut launcher) = try_load::<GDScript>(LAUNCHER) {
        launcher.call("launch", vslice![trial.get_tree()]);
    }
}

/// A `Vector3` or a `Vector2`, in metres. Anything else is not a number.
fn embedded_point(point: &Variant) -> DVec3 {
    match point.get_type() {
        VariantType::VECTOR3 => point.to::<Vector3>().embed(),
        VariantType::VECTOR2 => point.to::<Vector2>().embed(),
        _ => DVec3::NAN,
    }
}
