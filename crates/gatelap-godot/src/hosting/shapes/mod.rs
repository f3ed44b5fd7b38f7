//! Lists what a racer can hit, by asking the physics server. That finds the shapes of grid maps,
//! tile maps and CSG too, which no node holds.

mod feeler;
mod flat;
mod solid;

use std::collections::BTreeSet;

use gatelap_drive::colliders::Collider;
use godot::prelude::*;

use crate::rig::Rig;
use crate::space::Dimension;

/// Colliders are looked for within this many metres of the racer.
const REACH: f64 = 8000.0;
/// Godot reports a mesh once for each triangle, so a query is repeated without what it has found.
const HITS_PER_QUERY: i32 = 256;

pub fn around(rig: &Rig) -> Vec<Collider> {
    let Some(root) = rig.root().node() else { return Vec::new() };
    let mut parts = root.find_children_ex("*").owned(false).done();
    parts.push(&root);
    let mut mask = 0;
    let mut own = Array::new();
    for mut part in parts.iter_shared() {
        let is_body = part.is_class("PhysicsBody3D") || part.is_class("PhysicsBody2D");
        let is_area = part.is_class("Area3D") || part.is_class("Area2D");
        if is_body || is_area {
            mask |= part.get("collision_mask").to::<u32>();
            own.push(part.call("get_rid", &[]).to::<Rid>());
        }
    }
    let mask = if own.is_empty() { u32::MAX } else { mask };
    match rig.dimension() {
        Dimension::Solid => solid::colliders(&root.cast(), mask, own),
        Dimension::Flat => flat::colliders(&root.cast(), mask, own),
    }
}

/// A body that a query has found.
struct Found {
    rid: Rid,
    node: Option<Gd<Object>>,
}

impl Found {
    /// Loose bodies and characters get out of the way, or will not be where they are now.
    fn is_scenery(&self) -> bool {
        let Some(node) = &self.node else { return true };
        let is_rigid = node.is_class("RigidBody3D") || node.is_class("RigidBody2D");
        let is_character = node.is_class("CharacterBody3D") || node.is_class("CharacterBody2D");
        !is_character && (!is_rigid || node.get("freeze").booleanize())
    }

    fn is_disabled(&self, shape: i32) -> bool {
        let Some(mut node) = self.node.clone().filter(|it| it.has_method("shape_find_owner"))
        else {
            return false;
        };
        let owner = node.call("shape_find_owner", vslice![shape]);
        node.call("is_shape_owner_disabled", &[owner]).booleanize()
    }
}

/// Every body that `query` finds. It is given the bodies to leave out.
fn find_all(
    mut excluded: Array<Rid>,
    mut query: impl FnMut(&Array<Rid>) -> Array<VarDictionary>,
) -> Vec<Found> {
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();
    loop {
        let before = found.len();
        for hit in query(&excluded).iter_shared() {
            let rid: Rid = hit.get_or_nil("rid").to();
            if seen.insert(rid.to_u64()) {
                excluded.push(rid);
                found.push(Found { rid, node: hit.get_or_nil("collider").try_to().ok() });
            }
        }
        if found.len() == before {
            found.retain(Found::is_scenery);
            return found;
        }
    }
}

fn number(data: &Variant) -> f64 {
    data.try_to().unwrap_or_default()
}
