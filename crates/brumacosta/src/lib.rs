//! The game's nodes: the island, the player's body, the autopilot, the music, the daily course, built
//! courses, share codes and a kit for making meshes.
//!
//! They do not link the addon. The game's scripts reach it through Godot, as anyone's would.

mod autopilot;
mod band;
mod body;
mod built_course;
mod courses;
mod land;
mod mesh_kit;
mod share_code;

use glam::DVec3;
use godot::prelude::*;

fn exact(vector: Vector3) -> DVec3 {
    glam::Vec3::from_array(vector.to_array()).as_dvec3()
}

fn vector(point: DVec3) -> Vector3 {
    Vector3::from_array(point.as_vec3().to_array())
}

#[allow(unsafe_code, reason = "the bindings need it for the entry point")]
mod entry {
    use godot::prelude::*;

    struct Brumacosta;

    #[gdextension(entry_symbol = brumacosta_init_bindings)]
    unsafe impl ExtensionLibrary for Brumacosta {}

    godot_entry::entry_point!(brumacosta_init, brumacosta_init_bindings);
}
