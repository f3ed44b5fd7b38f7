//! The nodes that stand with a racer, one of which may be what the player really moves.

use glam::DVec3;
use godot::prelude::*;

use super::Rig;
use super::nodes::{self, all_under, frame_of, has_script, is_moving_body, is_within};
use crate::space::Spatial;

/// A node within this many metres of the racer stands with it. Cars on a grid are further apart.
const WITH_THE_RACER: f64 = 1.5;
/// A node that has gone this many metres has driven off.
const GONE: f64 = 4.0;
/// A racer that has gone this many metres has moved.
const MOVED: f64 = 0.05;
/// Only this many nodes near the racer in the tree are looked at.
const MOST_LOOKED_AT: usize = 64;
/// Nodes that move others without a script.
const MOVERS: [&str; 5] =
    ["AnimationMixer", "RemoteTransform3D", "RemoteTransform2D", "PathFollow3D", "PathFollow2D"];

pub struct Neighbours {
    racer_stood_at: DVec3,
    stood: Vec<(InstanceId, DVec3)>,
}

impl Neighbours {
    pub fn of(rig: &Rig) -> Self {
        let place = rig.pose().translation;
        let mut stood = Vec::new();
        for node in near_in_tree(rig) {
            let position = frame_of(&node).translation;
            if position.distance(place) <= WITH_THE_RACER {
                stood.push((node.instance_id(), position));
            }
        }
        Self { racer_stood_at: place, stood }
    }

    pub fn has_racer_moved(&self, rig: &Rig) -> bool {
        rig.pose().translation.distance(self.racer_stood_at) > MOVED
    }

    pub fn one_that_left(&self) -> Option<Gd<Node>> {
        for &(id, stood_at) in &self.stood {
            let Ok(node) = Gd::<Node>::try_from_instance_id(id) else { continue };
            if frame_of(&node).translation.distance(stood_at) > GONE {
                return Some(node);
            }
        }
        None
    }
}

/// The racer's children, and its siblings with theirs, but for cameras and trials.
fn near_in_tree(rig: &Rig) -> Vec<Gd<Node>> {
    let Some(body) = rig.body().node() else { return Vec::new() };
    let could_race = |node: &Gd<Node>| {
        let has_place =
            Spatial::of(node.clone()).is_some_and(|it| it.dimension() == rig.dimension());
        // Godot moves a wheel far off until its vehicle's first physics step.
        let is_wheel = node.is_class("VehicleWheel3D");
        has_place && !is_wheel && *node != body && !nodes::is_camera(node) && !nodes::is_trial(node)
    };
    let mut found = Vec::new();
    let mut parents: Vec<_> =
        [Some(body.clone()), body.get_parent()].into_iter().flatten().collect();
    let mut looked_at = 0;
    let mut next = 0;
    while let Some(parent) = parents.get(next).cloned() {
        next += 1;
        for index in 0..parent.get_child_count() {
            looked_at += 1;
            if looked_at > MOST_LOOKED_AT {
                return found;
            }
            if let Some(child) = parent.get_child(index).filter(could_race) {
                parents.push(child.clone());
                found.push(child);
            }
        }
    }
    found
}

/// A steered body that stands with a racer which has no script, body or animation to move it.
pub fn likelier_racer(rig: &Rig) -> Option<Gd<Node>> {
    let racer = rig.body().node()?;
    let could_move = |node: &Gd<Node>| has_script(node) || is_moving_body(node);
    let mut parents = std::iter::successors(racer.get_parent(), |node| node.get_parent());
    if !rig.bodies().is_empty()
        || all_under(&racer).iter().any(could_move)
        || parents.any(|node| could_move(&node))
    {
        return None;
    }
    let scene = all_under(&racer.get_owner()?);
    if scene
        .iter()
        .any(|node| MOVERS.iter().any(|class| node.is_class(*class)) && !is_in_a_body(node))
    {
        return None;
    }
    let place = rig.pose().translation;
    scene.into_iter().find(|node| {
        let is_near = frame_of(node).translation.distance(place) <= WITH_THE_RACER;
        is_moving_body(node) && has_script(node) && is_near && !is_within(&racer, node)
    })
}

/// A character's own animations do not move other nodes.
fn is_in_a_body(node: &Gd<Node>) -> bool {
    let mut parents = std::iter::successors(node.get_parent(), |node| node.get_parent());
    node.is_class("AnimationMixer") && parents.any(|parent| is_moving_body(&parent))
}
