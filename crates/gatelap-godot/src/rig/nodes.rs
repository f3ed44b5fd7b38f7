//! Questions about single nodes and what is under them. None of them needs the node to be in the tree.

use std::collections::VecDeque;

use glam::DAffine3;
use godot::classes::{CanvasItem, CsgShape3D};
use godot::prelude::*;

use crate::space::{Dimension, Embedded, Spatial};

/// No more nodes than this are looked at under any one node.
const MOST_NODES: usize = 4096;
/// A node with more children than this is a level, and no vehicle.
const MOST_CHILDREN: i32 = 48;

const MOVING_BODIES: [&str; 4] =
    ["RigidBody3D", "CharacterBody3D", "RigidBody2D", "CharacterBody2D"];
const VISUALS: [&str; 9] = [
    "MeshInstance3D",
    "MultiMeshInstance3D",
    "SpriteBase3D",
    "Sprite2D",
    "AnimatedSprite2D",
    "Polygon2D",
    "MeshInstance2D",
    "ColorRect",
    "TextureRect",
];
const SHAPES: [&str; 4] =
    ["CollisionShape3D", "CollisionPolygon3D", "CollisionShape2D", "CollisionPolygon2D"];
const CAMERAS: [&str; 2] = ["Camera3D", "Camera2D"];
const TRIALS: [&str; 2] = ["TimeTrial3D", "TimeTrial2D"];
/// What is under these is drawn on the screen, and not in the world.
const OVERLAYS: [&str; 2] = ["CanvasLayer", "Viewport"];
const SCENERY: [&str; 8] = [
    "StaticBody3D",
    "StaticBody2D",
    "GridMap",
    "TileMap",
    "TileMapLayer",
    "WorldEnvironment",
    "DirectionalLight3D",
    "DirectionalLight2D",
];

fn is_any_of(node: &Gd<Node>, classes: &[&str]) -> bool {
    classes.iter().any(|class| node.is_class(*class))
}

pub fn is_moving_body(node: &Gd<Node>) -> bool {
    is_any_of(node, &MOVING_BODIES)
}

pub fn is_camera(node: &Gd<Node>) -> bool {
    is_any_of(node, &CAMERAS)
}

pub fn is_trial(node: &Gd<Node>) -> bool {
    is_any_of(node, &TRIALS)
}

pub fn is_within(node: &Gd<Node>, top: &Gd<Node>) -> bool {
    node == top || top.is_ancestor_of(node)
}

pub fn is_top_level(node: &Gd<Node>) -> bool {
    node.get("top_level").booleanize()
}

pub fn has_script(node: &Gd<Node>) -> bool {
    node.get_script().is_some()
}

/// `top` and what is under it, nearest first. A child that `enters` refuses is left out with its own children.
fn walk(top: &Gd<Node>, enters: impl Fn(&Gd<Node>) -> bool) -> Vec<Gd<Node>> {
    let mut found = Vec::new();
    let mut waiting = VecDeque::from([top.clone()]);
    while let Some(node) = waiting.pop_front() {
        if found.len() == MOST_NODES {
            break;
        }
        waiting.extend(node.get_children().iter_shared().filter(&enters));
        found.push(node);
    }
    found
}

/// `top` and what is under it in the world, but for any trial.
pub fn all_under(top: &Gd<Node>) -> Vec<Gd<Node>> {
    walk(top, |node| !is_trial(node) && !is_any_of(node, &OVERLAYS))
}

/// `top` counts as shown, since a racer may blink, or be hidden until the race begins.
pub fn visuals_under(top: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut found = walk(top, |node| {
        let is_hidden = node.get("visible") == false.to_variant();
        !is_hidden && !is_trial(node) && !is_camera(node) && !is_any_of(node, &OVERLAYS)
    });
    found.retain(is_visual);
    found
}

/// As [`visuals_under`], with those that are hidden.
pub fn all_visuals_under(top: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut found =
        walk(top, |node| !is_trial(node) && !is_camera(node) && !is_any_of(node, &OVERLAYS));
    found.retain(is_visual);
    found
}

fn is_visual(node: &Gd<Node>) -> bool {
    if node.clone().try_cast::<CsgShape3D>().is_ok() {
        return !node.get_parent().is_some_and(|parent| parent.is_class("CSGShape3D"));
    }
    is_any_of(node, &VISUALS)
}

/// The shapes of areas under `top` are left out, since those reach further than the racer does.
pub fn shapes_under(top: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut found = walk(top, |node| !is_trial(node) && !is_any_of(node, &["Area3D", "Area2D"]));
    found.retain(|node| is_any_of(node, &SHAPES) && !node.get("disabled").booleanize());
    found
}

/// Whether `node` holds more than a vehicle would. `racer`, which is under it, is not looked at.
pub fn is_level(node: &Gd<Node>, racer: &Gd<Node>) -> bool {
    if node.get_child_count() > MOST_CHILDREN {
        return true;
    }
    let is_scenery = |node: &Gd<Node>| {
        let is_solid_csg = node.is_class("CSGShape3D") && node.get("use_collision").booleanize();
        is_solid_csg || is_trial(node) || is_any_of(node, &SCENERY)
    };
    if node.get_children().iter_shared().any(|child| is_scenery(&child)) {
        return true;
    }
    let under = walk(node, |child| child != racer);
    under.len() == MOST_NODES || under.iter().any(is_scenery)
}

/// From a node's own space to the world's. Outside the tree, the world is its topmost parent's.
pub fn frame_of(node: &Gd<Node>) -> DAffine3 {
    if let Ok(node) = node.clone().try_cast::<Node3D>() {
        if node.is_inside_tree() {
            return node.get_global_transform().embed();
        }
        return parent_frame(&node.clone().upcast()) * node.get_transform().embed();
    }
    let Ok(item) = node.clone().try_cast::<CanvasItem>() else { return DAffine3::IDENTITY };
    if item.is_inside_tree() {
        return Dimension::Flat.pose_as_frame(item.get_global_transform().embed());
    }
    parent_frame(node) * Dimension::Flat.pose_as_frame(item.get_transform().embed())
}

fn parent_frame(node: &Gd<Node>) -> DAffine3 {
    match node.get_parent() {
        Some(parent) if !is_top_level(node) => frame_of(&parent),
        _ => DAffine3::IDENTITY,
    }
}

/// As [`Spatial::pose`], for a node that may be outside the tree or freed.
pub fn pose_of(spatial: &Spatial) -> DAffine3 {
    match spatial.node() {
        Some(node) if node.is_inside_tree() => spatial.pose(),
        Some(node) => spatial.dimension().frame_as_pose(frame_of(&node)),
        None => DAffine3::IDENTITY,
    }
}
