//! Finds and loads the levels of a tour.

use godot::classes::ResourceUid;
use godot::global::Error;
use godot::prelude::*;

use crate::ticker;

/// The inspector stores a file as a `uid://`, and a node knows its scene by its `res://` path.
pub fn plain_path(path: &GString) -> String {
    let uids = ResourceUid::singleton();
    if path.begins_with("uid://") {
        let id = uids.text_to_id(path);
        if uids.has_id(id) {
            return uids.get_id_path(id).to_string();
        }
    }
    path.simplify_path().to_string()
}

/// A level that the game keeps inside a scene of its own is replaced where it stands.
pub fn show(path: &str, in_place_of: Option<Gd<Node>>) -> Error {
    let Some(root) = ticker::root() else { return Error::ERR_UNAVAILABLE };
    let mut tree = root.get_tree();
    let current_scene = tree.get_current_scene();
    let Some(old) = in_place_of.filter(|level| Some(level) != current_scene.as_ref()) else {
        return tree.change_scene_to_file(path);
    };
    let Ok(scene) = try_load::<PackedScene>(path) else { return Error::ERR_CANT_OPEN };
    // The caller may be a physics callback, in which bodies cannot be removed.
    let replace = Callable::from_linked_fn("replace_level", &old.clone(), move |_| {
        replace_level(old.clone(), &scene);
    });
    replace.call_deferred(&[]);
    Error::OK
}

fn replace_level(mut old: Gd<Node>, scene: &Gd<PackedScene>) {
    let Some(mut parent) = old.get_parent() else { return };
    let Some(new) = scene.instantiate() else { return };
    let index = old.get_index();
    parent.remove_child(&old);
    old.queue_free();
    parent.add_child(&new);
    parent.move_child(&new, index);
}
