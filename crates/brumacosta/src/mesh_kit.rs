//! Simple shapes in vertex colours, merged into one mesh so that a model is one draw call.

use std::f32::consts::{PI, TAU};

use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::prelude::*;

/// An outline's vertices have this added to their joint.
const OUTLINE_JOINTS: f32 = 16.0;

#[derive(Clone, Default)]
pub struct Surface {
    points: Vec<Vector3>,
    normals: Vec<Vector3>,
    colours: Vec<Color>,
    rigging: Vec<Vector2>,
    indices: Vec<i32>,
}

impl Surface {
    pub fn vertex(
        &mut self,
        point: Vector3,
        normal: Vector3,
        colour: Color,
        rigging: Vector2,
    ) -> i32 {
        self.points.push(point);
        self.normals.push(normal);
        self.colours.push(colour);
        self.rigging.push(rigging);
        self.points.len() as i32 - 1
    }

    /// Wound to face the way that its normals do. One with no area is dropped.
    pub fn triangle(&mut self, [a, b, c]: [i32; 3]) {
        let [p, q, r] = [a, b, c].map(|index| self.points[index as usize]);
        let normal: Vector3 = [a, b, c].iter().map(|&index| self.normals[index as usize]).sum();
        let facing = (q - p).cross(r - p).dot(normal);
        if facing.abs() > 1e-9 {
            self.indices.extend(if facing < 0.0 { [a, b, c] } else { [a, c, b] });
        }
    }

    pub fn mesh(&self) -> Option<Gd<ArrayMesh>> {
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        let mut set = |slot: ArrayType, values: Variant| arrays.set(slot.ord() as usize, &values);
        set(ArrayType::VERTEX, PackedArray::from(self.points.as_slice()).to_variant());
        set(ArrayType::NORMAL, PackedArray::from(self.normals.as_slice()).to_variant());
        set(ArrayType::COLOR, PackedArray::from(self.colours.as_slice()).to_variant());
        set(ArrayType::TEX_UV, PackedArray::from(self.rigging.as_slice()).to_variant());
        set(ArrayType::INDEX, PackedArray::from(self.indices.as_slice()).to_variant());
        let mut mesh = (!self.indices.is_empty()).then(ArrayMesh::new_gd)?;
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        Some(mesh)
    }
}

/// Builds one mesh out of simple shapes.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct MeshKit {
    surface: Surface,
    /// Applied to the shapes that follow.
    #[var]
    #[init(val = Transform3D::IDENTITY)]
    transform: Transform3D,
    /// The joint that moves the shapes that follow. It reaches the shader as `UV.x`.
    #[var]
    joint: i32,
    /// How far the wind moves the shapes that follow, per metre from the transform's origin. It reaches the shader as `UV.y`.
    #[var]
    sway: f32,
}

#[godot_api]
impl MeshKit {
    /// A flat convex polygon that is seen from the side that `outward` points to.
    #[func]
    fn face(&mut self, corners: PackedVector3Array, outward: Vector3, colour: Color) {
        self.polygon(corners.as_slice(), outward, colour);
    }

    /// A flat convex polygon that is seen from both sides, and lit as if it lay level.
    #[func]
    fn cloth(&mut self, corners: PackedVector3Array, colour: Color) {
        let numbers: Vec<i32> = corners
            .as_slice()
            .iter()
            .map(|&corner| self.vertex(corner, Vector3::UP, colour))
            .collect();
        for pair in numbers.windows(2).skip(1) {
            self.surface
                .indices
                .extend([numbers[0], pair[0], pair[1], numbers[0], pair[1], pair[0]]);
        }
    }

    /// A box.
    #[func]
    fn block(&mut self, centre: Vector3, size: Vector3, colour: Color) {
        let axes = [Vector3::RIGHT, Vector3::UP, Vector3::BACK];
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let out = axes[axis] * sign;
            let u = axes[(axis + 1) % 3];
            let v = axes[(axis + 2) % 3];
            self.polygon(
                &[u + v, u - v, -u - v, v - u].map(|corner| centre + (out + corner) * size / 2.0),
                out,
                colour,
            );
        }
    }

    /// A cylinder or a cone with closed ends. `radii` holds the radius at `from` and at `to`.
    #[func]
    fn tube(
        &mut self,
        from: Vector3,
        to: Vector3,
        radii: Vector2,
        colour: Color,
        #[opt(default = 6)] sides: u32,
    ) {
        let axis = (to - from).normalized_or_zero();
        let u = axis
            .cross(if axis.y.abs() < 0.9 { Vector3::UP } else { Vector3::BACK })
            .normalized_or_zero();
        let around = |side: u32| {
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            u * cos + axis.cross(u) * sin
        };
        let ends = [(from, radii.x), (to, radii.y)];
        let lean = (radii.x - radii.y) / from.distance_to(to);
        self.skin(2, sides, colour, |end, side| {
            (ends[end as usize].0 + around(side) * ends[end as usize].1, around(side) + axis * lean)
        });
        for ((centre, radius), outward) in
            ends.into_iter().zip([-axis, axis]).filter(|(end, _)| end.1 > 0.0)
        {
            self.polygon(
                &(0..sides).map(|side| centre + around(side) * radius).collect::<Vec<_>>(),
                outward,
                colour,
            );
        }
    }

    /// An ellipsoid. `lumps` roughens it by that share of its size.
    #[func]
    fn ball(
        &mut self,
        centre: Vector3,
        radii: Vector3,
        colour: Color,
        #[opt(default = 8)] sides: u32,
        #[opt(default = 0.0)] lumps: f32,
    ) {
        let rings = sides.max(3) / 2 + 1;
        self.skin(rings + 1, sides, colour, |ring, side| {
            let (level, height) = (PI * ring as f32 / rings as f32).sin_cos();
            let (sin, cos) = (TAU * (side as f32 + 0.5 * ring as f32) / sides as f32).sin_cos();
            let way = Vector3::new(level * cos, height, level * sin);
            let lump = 1.0 + lumps * (way.dot(Vector3::new(12.9, 7.8, 4.5)) + centre.x * 3.0).sin();
            (centre + way * radii * lump, way / radii)
        });
    }

    /// A copy of another kit's shapes, with its colours multiplied by `tint`.
    #[func(gd_self)]
    fn stamp(mut this: Gd<Self>, kit: Gd<Self>, at: Transform3D, tint: Color) {
        let source = kit.bind();
        let mut target = this.bind_mut();
        let source = &source.surface;
        let target = &mut target.surface;
        let first = target.points.len() as i32;
        for index in 0..source.points.len() {
            let normal = (at.basis * source.normals[index]).normalized_or_zero();
            target.vertex(
                at * source.points[index],
                normal,
                source.colours[index] * tint,
                source.rigging[index],
            );
        }
        target.indices.extend(source.indices.iter().map(|index| first + index));
    }

    /// The mesh, or null if there are no shapes.
    #[func]
    fn mesh(&self) -> Option<Gd<ArrayMesh>> {
        self.surface.mesh()
    }

    /// The mesh and a copy of it that is inside out, which a shader can swell into an outline.
    /// The copy's joints are 16 higher.
    #[func]
    fn outlined_mesh(&self) -> Option<Gd<ArrayMesh>> {
        let plain = &self.surface;
        let mut both = plain.clone();
        for index in 0..plain.points.len() {
            let rigging = plain.rigging[index] + Vector2::RIGHT * OUTLINE_JOINTS;
            both.vertex(plain.points[index], plain.normals[index], plain.colours[index], rigging);
        }
        let first = plain.points.len() as i32;
        let triangles = plain.indices.as_chunks::<3>().0;
        for (place, &[a, b, c]) in triangles.iter().enumerate() {
            // Cloth has each triangle both ways round, and an outline would cover it.
            let mut neighbours = triangles[place.saturating_sub(1)..].iter().take(3);
            if !neighbours.any(|other| *other == [a, c, b]) {
                both.indices.extend([a, c, b].map(|index| first + index));
            }
        }
        both.mesh()
    }

    fn vertex(&mut self, point: Vector3, normal: Vector3, colour: Color) -> i32 {
        let normal = (self.transform.basis * normal).try_normalized().unwrap_or(Vector3::UP);
        self.surface.vertex(
            self.transform * point,
            normal,
            colour,
            Vector2::new(self.joint as f32, self.sway * point.length()),
        )
    }

    fn polygon(&mut self, corners: &[Vector3], outward: Vector3, colour: Color) {
        let [a, b, c, ..] = *corners else { return };
        let normal = (b - a).cross(c - a);
        let normal = normal * normal.dot(outward).signum();
        let numbers: Vec<i32> =
            corners.iter().map(|&corner| self.vertex(corner, normal, colour)).collect();
        numbers[1..]
            .windows(2)
            .for_each(|pair| self.surface.triangle([numbers[0], pair[0], pair[1]]));
    }

    /// Joins rings of points, each given with its normal.
    fn skin(
        &mut self,
        rings: u32,
        sides: u32,
        colour: Color,
        point: impl Fn(u32, u32) -> (Vector3, Vector3),
    ) {
        let first = self.surface.points.len() as i32;
        for index in 0..rings * sides {
            let (position, normal) = point(index / sides, index % sides);
            self.vertex(position, normal, colour);
        }
        let number = |ring: u32, side: u32| first + (ring * sides + side % sides) as i32;
        for (ring, side) in (0..(rings - 1) * sides).map(|index| (index / sides, index % sides)) {
            self.surface.triangle([
                number(ring, side),
                number(ring, side + 1),
                number(ring + 1, side),
            ]);
            self.surface.triangle([
                number(ring, side + 1),
                number(ring + 1, side + 1),
                number(ring + 1, side),
            ]);
        }
    }
}
