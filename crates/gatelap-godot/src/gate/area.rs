//! An area of the game's own that stands for a gate.
//!
//! In a running game its shapes and its place are read once and remembered. The course therefore
//! stays the same whatever the area then does, even if it is freed.

use gatelap::{GatePlan, Motion, Solid, Volume};
use glam::{DAffine3, DVec3};
use godot::classes::CanvasItem;
use godot::prelude::*;

use super::common;
use super::shapes::{Shapes, box_round, local_frame};
use crate::space::{Dimension, Embedded, Spatial, to_millimetre};

/// What has been read of an area.
#[derive(Clone, PartialEq)]
pub struct KnownArea {
    pub id: InstanceId,
    /// From the area's own space, where it rests, to the trial's.
    pub rest: DAffine3,
    shapes: Shapes,
    /// The area was in the gate's scene, in a running game, so its rest is not read again.
    has_final_rest: bool,
    /// Its scripts had had their chance to make or resize its shapes.
    has_final_shapes: bool,
}

/// The gate that an area makes.
pub struct AreaGate {
    pub plan: GatePlan,
    /// Why it cannot be swept. The plan then has a box round the area.
    pub unswept: Option<String>,
}

impl KnownArea {
    /// Reads the area that `chosen` is or holds, and keeps whatever is final in `known`.
    pub fn read(gate: &Gd<Node>, chosen: Option<Gd<Node>>, known: Option<Self>) -> Option<Self> {
        let known = known.filter(|known| known.has_final_rest);
        let area = match &known {
            Some(known) if known.has_final_shapes => None,
            Some(known) => known.node(),
            None => area_in(gate, chosen?),
        };
        let Some(area) = area else { return known };
        let trial = common::trial_above(gate.get_parent())?;
        let is_playing = gate.is_inside_tree() && !godot::init::is_editor_hint();
        let shapes = Shapes::of(&area);
        Some(Self {
            id: area.instance_id(),
            rest: match known {
                Some(known) => known.rest,
                None => frame_in_scene(&trial).inverse() * frame_in_scene(&area),
            },
            has_final_rest: is_playing && top_of(&area) == top_of(gate),
            has_final_shapes: is_playing && area.is_node_ready() && !shapes.solids.is_empty(),
            shapes,
        })
    }

    /// There is none if it has been freed.
    pub fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.id).ok()
    }

    /// `frame` leads from the trial's space to the course's. An area without shapes makes no gate.
    pub fn gate(&self, frame: DAffine3) -> Option<AreaGate> {
        if self.shapes.solids.is_empty() {
            return None;
        }
        let place = |solid: &Solid| solid.clone().transformed(frame * self.rest);
        let solids: Vec<_> = self.shapes.solids.iter().map(place).collect();
        let bounds = box_round(solids.iter().flat_map(Solid::bounds));
        let centre = bounds.offset.map(to_millimetre);
        let about_centre =
            |solid: Solid| solid.transformed(DAffine3::from_translation(-centre)).rounded();

        let mut unswept = self.shapes.unswept.as_ref().map(|class| format!("it has a {class}"));
        let volume = match Volume::new(solids.into_iter().map(about_centre)) {
            Ok(volume) => volume,
            Err(error) => {
                unswept = Some(error.cause);
                Volume::new([about_centre(bounds)]).ok()?
            }
        };
        // Nothing says beforehand whether the game will move its area.
        Some(AreaGate { plan: GatePlan::of_volume(centre, volume).moving(Motion::Free), unswept })
    }

    pub fn shift_rest(&mut self, offset: DVec3) {
        self.rest.translation += offset;
    }
}

pub fn area_class(dimension: Dimension) -> &'static str {
    match dimension {
        Dimension::Solid => "Area3D",
        Dimension::Flat => "Area2D",
    }
}

/// `top` if it is an area, and the areas under it, in the order of the tree.
pub fn areas_in(top: Gd<Node>, dimension: Dimension) -> Vec<Gd<Node>> {
    let class = area_class(dimension);
    let under = top.find_children_ex("*").type_(class).owned(false).done();
    let own = top.is_class(class).then_some(top);
    own.into_iter().chain(under.iter_shared()).collect()
}

fn area_in(gate: &Gd<Node>, chosen: Gd<Node>) -> Option<Gd<Node>> {
    // The editor keeps a deleted node, for an undo.
    if godot::init::is_editor_hint() && top_of(&chosen) != top_of(gate) {
        return None;
    }
    areas_in(chosen, Spatial::of(gate.clone())?.dimension()).into_iter().next()
}

fn top_of(node: &Gd<Node>) -> Gd<Node> {
    let mut top = node.clone();
    while let Some(parent) = top.get_parent() {
        top = parent;
    }
    top
}

/// A node's global transform, worked out in double precision from the local ones. It is the same
/// in the editor and in a game, and before the node has entered the tree.
fn frame_in_scene(node: &Gd<Node>) -> DAffine3 {
    let Some(spatial) = Spatial::of(node.clone()) else {
        let Ok(control) = node.clone().try_cast::<CanvasItem>() else {
            return DAffine3::IDENTITY;
        };
        let pose = control.get_transform().embed();
        return parent_frame(node) * Dimension::Flat.pose_as_frame(pose);
    };
    parent_frame(node) * local_frame(&spatial)
}

fn parent_frame(node: &Gd<Node>) -> DAffine3 {
    match node.get_parent() {
        Some(parent) if !node.get("top_level").booleanize() => frame_in_scene(&parent),
        _ => DAffine3::IDENTITY,
    }
}
