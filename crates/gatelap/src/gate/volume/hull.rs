//! The convex hull of some points.
//!
//! It is built on whole millimetres, so every test of a point against a face is exact. Points that
//! share a plane, as a box's corners do, cannot upset it, and every machine finds the same faces.

use std::collections::BTreeMap;

use glam::{DVec3, I64Vec3};

use super::span::{Span, WHOLE_STEP, while_below};
use super::{nearest_of, nearest_on_line};

/// Faces whose normals have at least this cosine are drawn as one.
const SAME_PLANE: f64 = 0.9999;

/// A point on the surface may seem to be this many metres outside the plane of any face.
const ROUNDING: f64 = 1e-9;

/// Three of the points, anticlockwise as seen from outside.
type Triangle = [usize; 3];

#[derive(Debug)]
pub(super) struct Hull {
    points: Vec<DVec3>,
    faces: Vec<Face>,
}

#[derive(Debug)]
struct Face {
    corners: Triangle,
    outward: DVec3,
}

/// The triangles of the convex hull of some points, to the millimetre. There are none if the points
/// lie in one plane.
pub fn hull_triangles(points: &[DVec3]) -> Vec<[DVec3; 3]> {
    let Some(hull) = Hull::of(points) else { return Vec::new() };
    hull.faces.iter().map(|face| face.corners.map(|corner| hull.points[corner])).collect()
}

impl Hull {
    /// There is none if the points lie in one plane.
    pub fn of(points: &[DVec3]) -> Option<Self> {
        let exact: Vec<_> =
            points.iter().map(|&point| (point * 1000.0).round().as_i64vec3()).collect();
        let mut triangles = first_triangles(&exact)?;
        for point in 0..exact.len() {
            take_in(&mut triangles, &exact, point);
        }
        let face_of = |corners: Triangle| {
            let normal = normal_of(&exact, corners).map(|part| part as f64);
            Face { corners, outward: DVec3::from(normal).normalize() }
        };
        Some(Self {
            faces: triangles.into_iter().map(face_of).collect(),
            points: exact.iter().map(|point| point.as_dvec3() / 1000.0).collect(),
        })
    }

    pub fn span(&self, from: DVec3, to: DVec3) -> Option<Span> {
        let mut span = WHOLE_STEP;
        for face in &self.faces {
            span = while_below(span, self.height_over(face, from), self.height_over(face, to))?;
        }
        Some(span)
    }

    pub fn nearest(&self, point: DVec3) -> DVec3 {
        // No face is turned toward a point that is inside, which is then its own nearest.
        let in_sight = self.faces.iter().filter(|face| self.height_over(face, point) > ROUNDING);
        nearest_of(in_sight.map(|face| self.nearest_on(face, point)), point)
    }

    pub fn lines(&self) -> Vec<[DVec3; 2]> {
        let mut outward_beside = BTreeMap::new();
        let mut lines = Vec::new();
        for face in &self.faces {
            for [from, to] in edges(face.corners) {
                outward_beside.insert([from, to], face.outward);
                if let Some(&other) = outward_beside.get(&[to, from])
                    && face.outward.dot(other) < SAME_PLANE
                {
                    lines.push([self.points[from], self.points[to]]);
                }
            }
        }
        lines
    }

    fn height_over(&self, face: &Face, point: DVec3) -> f64 {
        face.outward.dot(point - self.points[face.corners[0]])
    }

    fn nearest_on(&self, face: &Face, point: DVec3) -> DVec3 {
        let sides = edges(face.corners).map(|edge| edge.map(|end| self.points[end]));
        let is_within =
            |&[from, to]: &[DVec3; 2]| (to - from).cross(point - from).dot(face.outward) >= 0.0;
        if sides.iter().all(is_within) {
            return point - face.outward * self.height_over(face, point);
        }
        nearest_of(sides.into_iter().map(|side| nearest_on_line(side, point)), point)
    }
}

fn edges([first, second, third]: Triangle) -> [[usize; 2]; 3] {
    [[first, second], [second, third], [third, first]]
}

fn normal_of(points: &[I64Vec3], [first, second, third]: Triangle) -> [i128; 3] {
    let [ax, ay, az] = (points[second] - points[first]).to_array().map(i128::from);
    let [bx, by, bz] = (points[third] - points[first]).to_array().map(i128::from);
    [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
}

/// It is above zero if the point is outside the triangle's plane, and zero if it is in that plane.
fn side_of(points: &[I64Vec3], triangle: Triangle, point: usize) -> i128 {
    let [x, y, z] = (points[point] - points[triangle[0]]).to_array().map(i128::from);
    let normal = normal_of(points, triangle);
    normal[0] * x + normal[1] * y + normal[2] * z
}

/// The faces of a tetrahedron of four of the points.
fn first_triangles(points: &[I64Vec3]) -> Option<Vec<Triangle>> {
    let all = || 0..points.len();
    let mut second = all().find(|&point| points[point] != points[0])?;
    let mut third = all().find(|&point| normal_of(points, [0, second, point]) != [0; 3])?;
    let tip = all().find(|&point| side_of(points, [0, second, third], point) != 0)?;
    if side_of(points, [0, second, third], tip) > 0 {
        std::mem::swap(&mut second, &mut third);
    }
    Some(vec![[0, second, third], [second, 0, tip], [third, second, tip], [0, third, tip]])
}

/// Replaces the triangles that face the point with a cone from their rim to it.
fn take_in(triangles: &mut Vec<Triangle>, points: &[I64Vec3], point: usize) {
    let facing = triangles.extract_if(.., |triangle| side_of(points, *triangle, point) > 0);
    let mut removed: Vec<_> = facing.flat_map(edges).collect();
    removed.sort_unstable();
    for &[from, to] in &removed {
        let is_on_rim = removed.binary_search(&[to, from]).is_err();
        if is_on_rim {
            triangles.push([from, to, point]);
        }
    }
}
