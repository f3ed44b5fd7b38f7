//! The shapes of a 3D world.

use gatelap_drive::colliders::Collider;
use glam::{DAffine3, DVec3};
use godot::classes::physics_server_3d::{BodyState, ShapeType};
use godot::classes::{BoxShape3D, PhysicsServer3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

use super::{HITS_PER_QUERY, REACH, find_all, number};
use crate::space::{Embedded, embedded_points};

pub fn colliders(racer: &Gd<Node3D>, mask: u32, own: Array<Rid>) -> Vec<Collider> {
    let Some(mut space) = racer.get_world_3d().and_then(|it| it.get_direct_space_state()) else {
        return Vec::new();
    };
    let mut everywhere = BoxShape3D::new_gd();
    everywhere.set_size(Vector3::splat(2.0 * REACH as f32));
    let mut query = PhysicsShapeQueryParameters3D::new_gd();
    query.set_shape(&everywhere);
    query.set_transform(Transform3D::IDENTITY.translated(racer.get_global_position()));
    query.set_collision_mask(mask);
    let bodies = find_all(own, |excluded| {
        query.set_exclude(excluded);
        space.intersect_shape_ex(&query).max_results(HITS_PER_QUERY).done()
    });

    let server = PhysicsServer3D::singleton();
    let mut colliders = Vec::new();
    for body in bodies {
        let pose: Transform3D = server.body_get_state(body.rid, BodyState::TRANSFORM).to();
        for index in (0..server.body_get_shape_count(body.rid)).filter(|&it| !body.is_disabled(it))
        {
            let shape = server.body_get_shape(body.rid, index);
            let pose = (pose * server.body_get_shape_transform(body.rid, index)).embed();
            colliders.extend(collider_of(
                server.shape_get_type(shape),
                &server.shape_get_data(shape),
                pose,
            ));
        }
    }
    colliders
}

fn collider_of(kind: ShapeType, data: &Variant, pose: DAffine3) -> Option<Collider> {
    let table: VarDictionary = data.try_to().unwrap_or_default();
    let measure = |key: &str| number(&table.get_or_nil(key));
    let points = |data: &Variant| -> Option<Vec<DVec3>> {
        Some(embedded_points(&data.try_to::<PackedVector3Array>().ok()?))
    };
    Some(match kind {
        ShapeType::BOX => Collider::cuboid(pose, data.try_to::<Vector3>().ok()?.embed()),
        ShapeType::SPHERE => Collider::capsule(pose, number(data), 0.0),
        ShapeType::CAPSULE => Collider::capsule(pose, measure("radius"), measure("height")),
        ShapeType::CYLINDER => Collider::cylinder(pose, measure("radius"), measure("height")),
        ShapeType::CONVEX_POLYGON => Collider::convex(pose, points(data)?),
        ShapeType::CONCAVE_POLYGON => Collider::triangles(pose, points(&table.get("faces")?)?),
        ShapeType::HEIGHTMAP => {
            let heights: PackedFloat32Array = table.get("heights")?.try_to().ok()?;
            let columns: u32 = table.get("width")?.try_to().ok()?;
            Collider::heightmap(pose, columns as usize, heights.as_slice())
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane: Plane = data.try_to().ok()?;
            Collider::boundary(pose, plane.normal.embed(), plane.d.into())
        }
        _ => return None,
    })
}
