//! The gate nodes, and the plans that a course is made of.

mod common;
mod flat;
mod plan;
mod solid;

use gatelap::GatePlan;
use glam::DAffine3;
use godot::prelude::*;

use self::flat::TimeTrialGate2D;
use self::solid::TimeTrialGate3D;
use crate::space::{Dimension, Embedded};

/// The plans of the gates among a node's children. `frame` leads from that node's space to the course's.
pub fn plans_under(parent: &Gd<Node>, frame: DAffine3) -> Vec<GatePlan> {
    parent.get_children().iter_shared().filter_map(|child| plan_of(&child, frame)).collect()
}

fn plan_of(node: &Gd<Node>, frame: DAffine3) -> Option<GatePlan> {
    if let Ok(gate) = node.clone().try_cast::<TimeTrialGate3D>() {
        let pose = frame * gate.get_transform().embed();
        let mut plan = gate.bind().plan(&pose);
        plan.alternatives = plans_under(node, Dimension::Solid.pose_as_frame(pose));
        return Some(plan);
    }
    let gate = node.clone().try_cast::<TimeTrialGate2D>().ok()?;
    let pose = frame * gate.get_transform().embed();
    let mut plan = gate.bind().plan(&pose);
    plan.alternatives = plans_under(node, Dimension::Flat.pose_as_frame(pose));
    Some(plan)
}
