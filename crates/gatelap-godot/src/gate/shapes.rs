//! Reads the collision shapes of an area as the core's solids.

use gatelap::{Form, Solid};
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};
use godot::classes::collision_polygon_2d::BuildMode;
use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, CollisionPolygon2D,
    CollisionPolygon3D, CollisionShape2D, CollisionShape3D, ConcavePolygonShape2D,
    ConcavePolygonShape3D, ConvexPolygonShape2D, ConvexPolygonShape3D, CylinderShape3D,
    HeightMapShape3D, RectangleShape2D, SegmentShape2D, SeparationRayShape2D, Shape2D, Shape3D,
    SphereShape3D, WorldBoundaryShape2D, WorldBoundaryShape3D,
};
use godot::prelude::*;

use crate::space::{Embedded, PIXELS_PER_METRE, Spatial, embedded_points};

const SHAPE_NODES: [&str; 4] =
    ["CollisionShape3D", "CollisionPolygon3D", "CollisionShape2D", "CollisionPolygon2D"];
/// The height in metres of a flat shape's solid. A 2D racer moves at half that height.
const THICKNESS: f64 = 0.05;
/// The least side, in metres, of the box that stands for a shape which cannot be swept.
const THINNEST: f64 = 0.01;
/// Turns a form's Y to Z and its Z to -Y.
const LYING: DMat3 = DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y);
/// Turns a form's Z to Y and its Y to -Z.
const STANDING: DMat3 = DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y);

/// The shapes of an area, in its own space.
#[derive(Clone, Default, PartialEq)]
pub struct Shapes {
    pub solids: Vec<Solid>,
    /// The class of a shape that cannot be swept. Its solid is only a box round it.
    pub unswept: Option<String>,
}

impl Shapes {
    /// Disabled shapes are left out, unless all are disabled, as in an area that opens later.
    pub fn of(area: &Gd<Node>) -> Self {
        let mut nodes = shape_nodes(area);
        if nodes.iter().any(is_enabled) {
            nodes.retain(is_enabled);
        }
        let mut shapes = Self::default();
        for node in nodes {
            let Some(spatial) = Spatial::of(node.clone()) else { continue };
            let frame = local_frame(&spatial);
            for mut solid in shapes.solids_of(node) {
                solid.offset = frame.transform_point3(solid.offset);
                solid.axes = frame.matrix3 * solid.axes;
                shapes.solids.push(solid);
            }
        }
        shapes
    }

    fn solids_of(&mut self, node: Gd<Node>) -> Vec<Solid> {
        match_class! { node,
            node @ CollisionShape3D => Vec::from_iter(node.get_shape().map(|it| self.solid(it))),
            node @ CollisionShape2D => node.get_shape().map(flat_solids).unwrap_or_default(),
            node @ CollisionPolygon3D => {
                let corner = |it: &Vector2| DVec2::new(it.x.into(), it.y.into());
                let points: Vec<_> = node.get_polygon().as_slice().iter().map(corner).collect();
                let form = Form::Polygon { points, height: node.get_depth().into() };
                vec![placed(form, DVec3::ZERO, STANDING)]
            },
            node @ CollisionPolygon2D => {
                let points = embedded_points(&node.get_polygon());
                if node.get_build_mode() == BuildMode::SOLIDS {
                    return Vec::from_iter(flat_polygon(&points));
                }
                let next = points.iter().cycle().skip(1);
                points.iter().zip(next).filter_map(|(&from, &to)| segment(from, to)).collect()
            },
            _ => Vec::new(),
        }
    }

    fn solid(&mut self, shape: Gd<Shape3D>) -> Solid {
        let form = match_class! { shape.clone(),
            it @ BoxShape3D => Form::Box { size: it.get_size().embed() },
            it @ SphereShape3D => Form::Sphere { radius: it.get_radius().into() },
            it @ CapsuleShape3D => {
                Form::Capsule { radius: it.get_radius().into(), height: it.get_height().into() }
            },
            it @ CylinderShape3D => {
                Form::Cylinder { radius: it.get_radius().into(), height: it.get_height().into() }
            },
            it @ ConvexPolygonShape3D => Form::Hull { points: embedded_points(&it.get_points()) },
            it @ WorldBoundaryShape3D => {
                let plane = it.get_plane();
                return half_space(plane.normal.embed(), plane.d.into());
            },
            _ => {
                self.unswept = Some(shape.get_class().to_string());
                return box_round(extent_of(shape));
            },
        };
        Solid::new(form)
    }
}

pub fn has_enabled_shape(area: &Gd<Node>) -> bool {
    shape_nodes(area).iter().any(is_enabled)
}

/// From a node's own space to its parent's. A flat node's scale applies to heights too, so that a
/// circle stays a ball.
pub fn local_frame(spatial: &Spatial) -> DAffine3 {
    match spatial {
        Spatial::Solid(node) => node.get_transform().embed(),
        Spatial::Flat(node) => {
            let mut frame = spatial.dimension().pose_as_frame(node.get_transform().embed());
            frame.matrix3.y_axis *= frame.x_axis.length().min(frame.z_axis.length());
            frame
        }
    }
}

/// The smallest unturned box that holds the points.
pub fn box_round(points: impl IntoIterator<Item = DVec3>) -> Solid {
    let mut points = points.into_iter();
    let mut lowest = points.next().unwrap_or_default();
    let mut highest = lowest;
    for point in points {
        lowest = lowest.min(point);
        highest = highest.max(point);
    }
    let size = (highest - lowest).max(DVec3::splat(THINNEST));
    placed(Form::Box { size }, lowest.midpoint(highest), DMat3::IDENTITY)
}

fn shape_nodes(area: &Gd<Node>) -> Vec<Gd<Node>> {
    let is_shape = |node: &Gd<Node>| SHAPE_NODES.into_iter().any(|class| node.is_class(class));
    area.get_children().iter_shared().filter(is_shape).collect()
}

fn is_enabled(shape_node: &Gd<Node>) -> bool {
    !shape_node.get("disabled").booleanize()
}

fn placed(form: Form, offset: DVec3, axes: DMat3) -> Solid {
    let mut solid = Solid::new(form);
    solid.offset = offset;
    solid.axes = axes;
    solid
}

/// Points that span a shape which cannot be swept.
fn extent_of(shape: Gd<Shape3D>) -> Vec<DVec3> {
    match_class! { shape.clone(),
        it @ ConcavePolygonShape3D => embedded_points(&it.get_faces()),
        it @ HeightMapShape3D => {
            let x = f64::from(it.get_map_width() - 1) / 2.0;
            let z = f64::from(it.get_map_depth() - 1) / 2.0;
            let lowest = DVec3::new(-x, it.get_min_height().into(), -z);
            vec![lowest, DVec3::new(x, it.get_max_height().into(), z)]
        },
        // The only other kind is a separation ray.
        _ => vec![DVec3::ZERO, DVec3::Z * shape.get("length").try_to::<f64>().unwrap_or(1.0)],
    }
}

fn flat_solids(shape: Gd<Shape2D>) -> Vec<Solid> {
    let metres = |pixels: f32| f64::from(pixels) / PIXELS_PER_METRE;
    let solid = match_class! { shape,
        it @ RectangleShape2D => {
            Some(Solid::new(Form::Box { size: it.get_size().embed().with_y(THICKNESS) }))
        },
        it @ CircleShape2D => Some(Solid::new(Form::Sphere { radius: metres(it.get_radius()) })),
        it @ CapsuleShape2D => {
            let radius = metres(it.get_radius());
            let form = Form::Capsule { radius, height: metres(it.get_height()) };
            Some(placed(form, DVec3::ZERO, LYING))
        },
        it @ SegmentShape2D => segment(it.get_a().embed(), it.get_b().embed()),
        it @ SeparationRayShape2D => segment(DVec3::ZERO, DVec3::Z * metres(it.get_length())),
        it @ ConvexPolygonShape2D => flat_polygon(&embedded_points(&it.get_points())),
        it @ WorldBoundaryShape2D => {
            Some(half_space(it.get_normal().embed() * PIXELS_PER_METRE, metres(it.get_distance())))
        },
        it @ ConcavePolygonShape2D => {
            let ends = embedded_points(&it.get_segments());
            return ends.chunks_exact(2).filter_map(|ends| segment(ends[0], ends[1])).collect();
        },
        _ => None,
    };
    Vec::from_iter(solid)
}

fn flat_polygon(points: &[DVec3]) -> Option<Solid> {
    if points.len() < 3 {
        return None;
    }
    let points = points.iter().map(|point| point.xz()).collect();
    Some(Solid::new(Form::Polygon { points, height: THICKNESS }))
}

fn segment(from: DVec3, to: DVec3) -> Option<Solid> {
    // Its ends are rounded, and this keeps a step from slipping between it and the next.
    const OVERLAP: f64 = 0.004;
    let along = (to - from).try_normalize()?;
    let size = DVec3::new(from.distance(to) + OVERLAP, THICKNESS, 0.0);
    let axes = DMat3::from_cols(along, DVec3::Y, along.cross(DVec3::Y));
    Some(placed(Form::Box { size }, from.midpoint(to), axes))
}

/// Everything that is no further along `normal` than `distance`.
fn half_space(normal: DVec3, distance: f64) -> Solid {
    let outward = normal.normalize_or(DVec3::Y);
    let axes = DMat3::from_quat(DQuat::from_rotation_arc(DVec3::Y, outward));
    placed(Form::HalfSpace, outward * distance / normal.length(), axes)
}
