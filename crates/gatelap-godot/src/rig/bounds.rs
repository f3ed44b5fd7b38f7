//! Measures meshes, sprites and collision shapes.

use glam::{DAffine3, DVec3};
use godot::classes::{
    AnimatedSprite2D, CollisionPolygon2D, CollisionPolygon3D, CollisionShape2D, CollisionShape3D,
    Control, MeshInstance2D, MeshInstance3D, Polygon2D, Skeleton3D, Sprite2D, VisualInstance3D,
};
use godot::prelude::*;

use super::nodes::frame_of;
use crate::space::{Dimension, Embedded};

/// A box along the axes, in metres. In 2D it has no height.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: DVec3,
    pub most: DVec3,
}

impl Bounds {
    pub fn about(centre: DVec3, size: DVec3) -> Self {
        Self { least: centre - size / 2.0, most: centre + size / 2.0 }
    }

    /// The box round the nodes, in the space that `from_world` leads to. There is none if they have no size.
    pub(super) fn round(nodes: &[Gd<Node>], from_world: DAffine3) -> Option<Self> {
        let mut bounds = Self { least: DVec3::INFINITY, most: DVec3::NEG_INFINITY };
        for node in nodes {
            let frame = from_world * frame_of(node);
            for corner in corners_of(node) {
                let point = frame.transform_point3(corner);
                bounds.least = bounds.least.min(point);
                bounds.most = bounds.most.max(point);
            }
        }
        let size = bounds.size();
        if size.is_finite() && size.max_element() > 0.0 { Some(bounds) } else { None }
    }

    pub fn size(self) -> DVec3 {
        self.most - self.least
    }

    pub fn centre(self) -> DVec3 {
        self.least.midpoint(self.most)
    }

    /// The volume, or in 2D the area. A flat thing in 3D, such as a sprite, counts as a thin slab.
    pub(super) fn bulk(self, dimension: Dimension) -> f64 {
        const THINNEST: f64 = 0.01;
        let size = self.size();
        match dimension {
            Dimension::Solid => {
                size.max(DVec3::splat(size.max_element() * THINNEST)).element_product()
            }
            Dimension::Flat => size.x * size.z,
        }
    }
}

/// Points that the node's extent lies between, in its own space.
fn corners_of(node: &Gd<Node>) -> Vec<DVec3> {
    if let Some(aabb) = box_of(node).filter(|aabb| aabb.size != Vector3::ZERO) {
        return (0..8).map(|index| aabb.get_corner(index).embed()).collect();
    }
    if let Some(rect) = rect_of(node).filter(|rect| rect.size != Vector2::ZERO) {
        let (start, end) = (rect.position, rect.end());
        let corners = [start, end, Vector2::new(start.x, end.y), Vector2::new(end.x, start.y)];
        return corners.map(Embedded::embed).to_vec();
    }
    let mut corners = Vec::new();
    if let Ok(polygon) = node.clone().try_cast::<Polygon2D>() {
        for &point in polygon.get_polygon().as_slice() {
            corners.push((point + polygon.get_offset()).embed());
        }
    } else if let Ok(polygon) = node.clone().try_cast::<CollisionPolygon2D>() {
        corners.extend(polygon.get_polygon().as_slice().iter().map(|point| point.embed()));
    } else if let Ok(prism) = node.clone().try_cast::<CollisionPolygon3D>() {
        for point in prism.get_polygon().as_slice() {
            for side in [-0.5, 0.5] {
                corners.push(Vector3::new(point.x, point.y, prism.get_depth() * side).embed());
            }
        }
    }
    corners
}

fn box_of(node: &Gd<Node>) -> Option<Aabb> {
    if let Ok(visual) = node.clone().try_cast::<VisualInstance3D>() {
        return Some(skinning_of(node).unwrap_or(Transform3D::IDENTITY) * visual.get_aabb());
    }
    let collider = node.clone().try_cast::<CollisionShape3D>().ok()?;
    Some(collider.get_shape()?.get_debug_mesh()?.get_aabb())
}

/// How a skin moves its mesh while the skeleton is at rest. Imported ones are often scaled by it.
fn skinning_of(node: &Gd<Node>) -> Option<Transform3D> {
    let mesh = node.clone().try_cast::<MeshInstance3D>().ok()?;
    let skin = mesh.get_skin().filter(|skin| skin.get_bind_count() > 0)?;
    let skeleton =
        mesh.get_node_or_null(&mesh.get_skeleton_path())?.try_cast::<Skeleton3D>().ok()?;
    let name = GString::from(&skin.get_bind_name(0));
    let bone = if name.is_empty() { skin.get_bind_bone(0) } else { skeleton.find_bone(&name) };
    if !(0..skeleton.get_bone_count()).contains(&bone) {
        return None;
    }
    Some(skeleton.get_bone_global_rest(bone) * skin.get_bind_pose(0))
}

fn rect_of(node: &Gd<Node>) -> Option<Rect2> {
    if let Ok(sprite) = node.clone().try_cast::<Sprite2D>() {
        return sprite.get_texture().map(|_| sprite.get_rect());
    }
    if let Ok(sprite) = node.clone().try_cast::<AnimatedSprite2D>() {
        return rect_of_frame(&sprite);
    }
    if let Ok(instance) = node.clone().try_cast::<MeshInstance2D>() {
        let aabb = instance.get_mesh()?.get_aabb();
        return Some(Rect2::from_components(
            aabb.position.x,
            aabb.position.y,
            aabb.size.x,
            aabb.size.y,
        ));
    }
    if let Ok(control) = node.clone().try_cast::<Control>() {
        return Some(Rect2::new(Vector2::ZERO, control.get_size()));
    }
    Some(node.clone().try_cast::<CollisionShape2D>().ok()?.get_shape()?.get_rect())
}

fn rect_of_frame(sprite: &Gd<AnimatedSprite2D>) -> Option<Rect2> {
    let frames = sprite.get_sprite_frames()?;
    let animation = sprite.get_animation();
    if !frames.has_animation(&animation) {
        return None;
    }
    let size = frames.get_frame_texture(&animation, sprite.get_frame())?.get_size();
    let corner = if sprite.is_centered() { -size / 2.0 } else { Vector2::ZERO };
    Some(Rect2::new(sprite.get_offset() + corner, size))
}
