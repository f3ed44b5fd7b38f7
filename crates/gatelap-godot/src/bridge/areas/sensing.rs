//! What an area can tell of a racer.

use std::cell::OnceCell;
use std::rc::Rc;

use gatelap::Gate;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::gate::{areas_in, has_enabled_shape};
use crate::rig::{Bounds, Rig};
use crate::space::rotation_of;

/// The parts of a racer whose touch counts. They are looked for only when they are needed.
pub(super) struct Touchers {
    rig: Option<Rc<Rig>>,
    nodes: OnceCell<Vec<Gd<Node>>>,
}

impl Touchers {
    pub fn of(rig: Option<Rc<Rig>>) -> Self {
        Self { rig, nodes: OnceCell::new() }
    }

    pub fn are_none(&self) -> bool {
        self.nodes().is_empty()
    }

    pub fn include(&self, node: &Gd<Node>) -> bool {
        self.nodes().contains(node)
    }

    /// Whether the area would report a touch, as it is now.
    pub fn are_sensed_by(&self, area: &Gd<Node>) -> bool {
        let bits = |node: &Gd<Node>, name: &str| node.get(name).try_to::<i64>().unwrap_or(0);
        let mask = bits(area, "collision_mask");
        let is_on_mask = |node: &Gd<Node>| bits(node, "collision_layer") & mask != 0;
        is_switched_on(area) && self.nodes().iter().any(is_on_mask)
    }

    pub fn overlap(&self, area: &Gd<Node>) -> bool {
        self.nodes().iter().any(|node| {
            let is_area = node.has_method("overlaps_area");
            let method = if is_area { "overlaps_area" } else { "overlaps_body" };
            area.clone().call(method, &[node.to_variant()]).booleanize()
        })
    }

    fn nodes(&self) -> &[Gd<Node>] {
        self.nodes.get_or_init(|| self.rig.as_deref().map(touchers_of).unwrap_or_default())
    }
}

/// The areas of a racer that has a body reach further than it does, so they do not count.
fn touchers_of(rig: &Rig) -> Vec<Gd<Node>> {
    let bodies = rig.bodies();
    match rig.root().node() {
        Some(root) if bodies.is_empty() => areas_in(root, rig.dimension()),
        _ => bodies,
    }
}

pub(super) fn is_switched_on(area: &Gd<Node>) -> bool {
    area.get("monitoring").booleanize() && area.can_process() && has_enabled_shape(area)
}

/// The box round a racer, which stands in for its body where an area cannot report a touch.
#[derive(Clone, Copy)]
pub(super) struct RacerBox {
    /// From a cube of 1 m about the origin to the course's space.
    from_cube: DAffine3,
    to_cube: DAffine3,
}

impl RacerBox {
    /// `bounds` is the rig's.
    pub fn of(rig: &Rig, bounds: Bounds, to_course: DAffine3) -> Self {
        /// A flat racer has no height, and a box needs some.
        const LEAST_SIDE: f64 = 0.01;
        let pose = rig.pose();
        let from_cube = to_course
            * DAffine3::from_rotation_translation(rotation_of(&pose), pose.translation)
            * DAffine3::from_translation(bounds.centre())
            * DAffine3::from_scale(bounds.size().max(DVec3::splat(LEAST_SIDE)));
        Self { from_cube, to_cube: from_cube.inverse() }
    }

    /// Whether it holds the point of the gate's volume that is nearest to its middle.
    pub fn touches(&self, gate: &Gate) -> bool {
        let Some(nearest) = gate.nearest_in_volume(self.from_cube.translation) else {
            return false;
        };
        self.to_cube.transform_point3(nearest).abs().max_element() <= 0.5
    }
}
