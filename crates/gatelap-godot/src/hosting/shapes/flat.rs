//! The shapes of a 2D world.

use std::f32::consts::TAU;

use gatelap_drive::colliders::Collider;
use glam::DVec3;
use godot::classes::physics_server_2d::{BodyState, ShapeType};
use godot::classes::{PhysicsServer2D, PhysicsShapeQueryParameters2D, RectangleShape2D};
use godot::prelude::*;

use super::feeler::Feeler;
use super::{HITS_PER_QUERY, REACH, find_all, number};
use crate::space::{Embedded, PIXELS_PER_METRE};

const REACH_IN_PIXELS: f32 = (REACH * PIXELS_PER_METRE) as f32;
/// A round shape has this many sides.
const SIDES: usize = 16;

pub fn colliders(racer: &Gd<Node2D>, mask: u32, own: Array<Rid>) -> Vec<Collider> {
    let Some(world) = racer.get_world_2d() else { return Vec::new() };
    let Some(mut space) = world.get_direct_space_state() else { return Vec::new() };
    let mut everywhere = RectangleShape2D::new_gd();
    everywhere.set_size(Vector2::splat(2.0 * REACH_IN_PIXELS));
    let mut query = PhysicsShapeQueryParameters2D::new_gd();
    query.set_shape(&everywhere);
    query.set_transform(Transform2D::IDENTITY.translated(racer.get_global_position()));
    query.set_collision_mask(mask);
    let bodies = find_all(own, |excluded| {
        query.set_exclude(excluded);
        space.intersect_shape_ex(&query).max_results(HITS_PER_QUERY).done()
    });

    let server = PhysicsServer2D::singleton();
    let feeler = Feeler::new(world.get_space(), mask);
    let mut colliders = Vec::new();
    for body in bodies {
        let pose: Transform2D = server.body_get_state(body.rid, BodyState::TRANSFORM).to();
        for index in (0..server.body_get_shape_count(body.rid)).filter(|&it| !body.is_disabled(it))
        {
            let shape = server.body_get_shape(body.rid, index);
            let pose = pose * server.body_get_shape_transform(body.rid, index);
            let kind = server.shape_get_type(shape);
            let corners = corners_of(kind, &server.shape_get_data(shape)).unwrap_or_default();
            let points: Vec<DVec3> =
                corners.iter().map(|&corner| (pose * corner).embed()).collect();
            let edges = if kind == ShapeType::CONCAVE_POLYGON { points } else { edges_of(&points) };
            let edges = edges.iter().map(|point| point.as_vec3()).collect();
            let is_ledge = feeler.passes_up_through(corners.iter().map(|&corner| pose * corner));
            colliders.push(if is_ledge { Collider::Ledge(edges) } else { Collider::Edges(edges) });
        }
    }
    colliders
}

/// A concave shape gives two points for each edge, and any other its outline.
fn corners_of(kind: ShapeType, data: &Variant) -> Option<Vec<Vector2>> {
    Some(match kind {
        ShapeType::RECTANGLE => {
            let half: Vector2 = data.try_to().ok()?;
            let other = Vector2::new(half.x, -half.y);
            vec![half, other, -half, -other]
        }
        ShapeType::CIRCLE => capsule(number(data) as f32, 0.0),
        ShapeType::CAPSULE => {
            // The server gives the height first.
            let size: Vector2 = data.try_to().ok()?;
            capsule(size.y, size.x)
        }
        ShapeType::SEGMENT => {
            let ends: Rect2 = data.try_to().ok()?;
            vec![ends.position, ends.size]
        }
        ShapeType::CONVEX_POLYGON | ShapeType::CONCAVE_POLYGON => {
            data.try_to::<PackedVector2Array>().ok()?.to_vec()
        }
        ShapeType::WORLD_BOUNDARY => {
            let line: VarArray = data.try_to().ok()?;
            let normal: Vector2 = line.get(0)?.try_to().ok()?;
            let middle = normal * number(&line.get(1)?) as f32;
            let along = normal.orthogonal() * REACH_IN_PIXELS;
            vec![middle - along, middle + along]
        }
        _ => return None,
    })
}

fn capsule(radius: f32, height: f32) -> Vec<Vector2> {
    let straight = (height / 2.0 - radius).max(0.0);
    let corner = |side: usize| {
        let direction = Vector2::from_angle((side as f32 + 0.5) * TAU / SIDES as f32);
        direction * radius + Vector2::DOWN * straight * direction.y.signum()
    };
    (0..SIDES).map(corner).collect()
}

/// Both ends of each edge of a closed outline.
fn edges_of(corners: &[DVec3]) -> Vec<DVec3> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).flat_map(|(&from, &to)| [from, to]).collect()
}
