//! What ties a gate node to the rest of the game: an area, a script, or a node that will be freed.

use gatelap::GatePlan;
use glam::DAffine3;
use godot::prelude::*;

use super::area::{AreaGate, KnownArea, area_class};
use crate::space::Spatial;

/// The gate's methods that hear from its area.
const ON_TOUCH: &str = "_on_area_touched";
const ON_READY: &str = "_on_area_ready";
const AREA_SIGNALS: [(&str, &str); 3] =
    [("body_entered", ON_TOUCH), ("area_entered", ON_TOUCH), ("ready", ON_READY)];

/// The properties that mean nothing for a gate whose shape is its area's.
pub const UNUSED_WITH_AREA: [&str; 6] =
    ["shape", "radius", "width", "height", "face_along_course", "motion"];
/// The properties that mean nothing for a scripted gate, which has only a radius.
pub const UNUSED_IF_SCRIPTED: [&str; 4] = ["shape", "width", "height", "face_along_course"];

#[derive(Clone, Default)]
pub struct Links {
    /// The node that was set as the area. It may only hold one.
    pub chosen_area: Option<InstanceId>,
    pub area: Option<KnownArea>,
    pub passes_on_touch: bool,
    pub is_scripted: bool,
    /// The node whose freeing passes the gate.
    pub doomed: Option<InstanceId>,
}

impl Links {
    pub fn choose_area(&mut self, gate: &Gd<Node>, chosen: Option<InstanceId>) {
        if let Some(mut old) = self.area.take().and_then(|known| known.node()) {
            for (signal, method) in AREA_SIGNALS {
                if old.is_connected(signal, &gate.callable(method)) {
                    old.disconnect(signal, &gate.callable(method));
                }
            }
        }
        self.chosen_area = chosen;
        self.read_area(gate);
    }

    /// Reads what is not yet final about the area. Returns whether anything has changed.
    pub fn read_area(&mut self, gate: &Gd<Node>) -> bool {
        if self.chosen_area.is_none() {
            return false;
        }
        let chosen = node_with_id(self.chosen_area);
        let area = KnownArea::read(gate, chosen.clone(), self.area.clone());
        let has_changed = area != self.area;
        self.area = area;
        if godot::init::is_editor_hint() {
            return has_changed;
        }
        if let Some(area) = self.area.as_ref().and_then(KnownArea::node) {
            for (signal, method) in AREA_SIGNALS {
                listen(area.clone(), signal, &gate.callable(method));
            }
        } else if let Some(chosen) = chosen {
            // It may make its area when it is ready.
            listen(chosen, "ready", &gate.callable(ON_READY));
        }
        has_changed
    }

    /// Whether a gate without an area is passed only by the game.
    pub fn is_passed_by_game(&self) -> bool {
        self.is_scripted || self.doomed.is_some()
    }

    /// The gate that the area makes, in place of the node's own shape, place and motion.
    pub fn plan_of_area(&self, trial_frame: DAffine3) -> Option<GatePlan> {
        let AreaGate { mut plan, unswept } = self.area.as_ref()?.gate(trial_frame)?;
        plan.is_scripted = self.is_scripted || self.passes_on_touch || unswept.is_some();
        Some(plan)
    }

    /// What is wrong with the area, as a clause.
    pub fn area_warning(&self, gate: &Gd<Node>) -> Option<String> {
        const INSTEAD: &str = "so the gate has its own shape and place";
        self.chosen_area?;
        let Some(area) = &self.area else {
            let class = area_class(Spatial::of(gate.clone())?.dimension());
            return Some(format!("its area is not an {class} and has none under it, {INSTEAD}"));
        };
        let Some(made) = area.gate(DAffine3::IDENTITY) else {
            return Some(format!("its area has no collision shape, {INSTEAD}"));
        };
        let cause = made.unswept.filter(|_| !self.is_scripted && !self.passes_on_touch)?;
        Some(format!(
            "its area cannot be swept ({cause}), so it is passed at the tick at which the racer \
             touches it, and runs say that a script helped; give it convex shapes, or turn on \
             pass_on_touch"
        ))
    }
}

pub fn node_with_id(id: Option<InstanceId>) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(id?).ok()
}

fn listen(mut node: Gd<Node>, signal: &str, method: &Callable) {
    if !node.is_connected(signal, method) {
        node.connect(signal, method);
    }
}
