//! What an area can tell of a racer.

use std::cell::OnceCell;
use std::rc::Rc;

use godot::prelude::*;

use crate::gate::{areas_in, has_enabled_shape};
use crate::rig::Rig;

/// The parts of a racer whose touch counts. They are looked for only when they are needed.
pub(super) struct Touchers {
    rig: Option<Rc<Rig>>,
    nodes: OnceCell<Vec<Gd<Node>>>,
}

impl Touchers {
    pub fn of(rig: Option<Rc<Rig>>) -> Self {
        Self { rig, nodes: OnceCell::new() }
    }

    pub fn include(&self, node: &Gd<Node>) -> bool {
        self.nodes().contains(node)
    }

    /// The metres from the racer's position to the furthest part of it.
    pub fn reach(&self) -> f64 {
        let Some(rig) = &self.rig else { return 0.0 };
        let bounds = rig.bounds();
        (bounds.centre().abs() + bounds.size() / 2.0).length()
    }

    /// Whether the area would report a touch, as it is now.
    pub fn are_sensed_by(&self, area: &Gd<Node>) -> bool {
        let bits = |node: &Gd<Node>, name: &str| node.get(name).try_to::<i64>().unwrap_or(0);
        let mask = bits(area, "collision_mask");
        let is_on_mask = |node: &Gd<Node>| bits(node, "collision_layer") & mask != 0;
        area.get("monitoring").booleanize()
            && area.can_process()
            && has_enabled_shape(area)
            && self.nodes().iter().any(is_on_mask)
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
