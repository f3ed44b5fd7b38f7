//! The level's colliders as a grid of columns, each with its solid stretches.

use gatelap::hull_triangles;
use gatelap_drive::colliders::Collider;
use gatelap_drive::{Level, View};
use glam::{DVec3, Vec3};
use rerecast::{Aabb3d, AreaType, HeightfieldBuilder};

/// A larger level gets larger cells.
const MOST_COLUMNS: f64 = 400_000.0;
const MOST_ACROSS: f64 = 20_000.0;
/// Heights come in at most this many steps.
const HEIGHT_STEPS: f64 = 60_000.0;
/// The map reaches beyond the gates by this share of their spread.
const BORDER_SHARE: f64 = 0.6;
/// The steepest surface that can be climbed, as rise over run. It is about 48 degrees.
const STEEPEST: f64 = 1.1;
/// A slope is kept as this many times itself.
const SLOPE_SCALE: f64 = 200.0;
/// The walls of a 2D game that is seen from above are this high, in metres.
const FLAT_WALL: f64 = 200.0;
/// It marks a one-way platform, and is beyond any slope's.
const LEDGE: AreaType = AreaType(u8::MAX);

/// A triangle, and what kind of surface it is.
type Face = ([DVec3; 3], AreaType);

/// One solid stretch of a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub low: f32,
    pub high: f32,
    /// The rise over run of its top. It is 0 if that is too steep to climb.
    pub slope: f32,
    /// It can be stood on, and is in nobody's way.
    pub is_ledge: bool,
}

/// What is solid in a level, as a grid of upright columns.
pub struct Solids {
    /// The corner with the least of each coordinate.
    least: DVec3,
    pub(super) cell: f64,
    pub(super) width: i32,
    pub(super) depth: i32,
    /// Where each column's spans begin, and where the last one's end.
    starts: Vec<u32>,
    spans: Vec<Span>,
}

fn triangles_of(level: &Level, view: View) -> Vec<Face> {
    let widened = |points: &[Vec3]| -> Vec<DVec3> {
        points.iter().map(|point| view.of(point.as_dvec3())).collect()
    };
    // A 2D edge becomes a wall that stands out of the screen.
    let out = view.of(DVec3::Y) * if view == View::Side { 1.0 } else { FLAT_WALL };
    let wall = |&[a, b]: &[DVec3; 2]| [[a - out, b - out, b + out], [a - out, b + out, a + out]];
    let mut faces = Vec::new();
    for collider in &level.colliders {
        let triangles: Vec<[DVec3; 3]> = match collider {
            Collider::Convex(points) => solid_hull(widened(points)),
            Collider::Triangles(points) => widened(points).as_chunks().0.to_vec(),
            Collider::Ledge(points) if view == View::Side => {
                let top = top_edges(widened(points).as_chunks().0);
                faces.extend(top.iter().flat_map(wall).map(|triangle| (triangle, LEDGE)));
                continue;
            }
            Collider::Edges(points) | Collider::Ledge(points) => {
                widened(points).as_chunks().0.iter().flat_map(wall).collect()
            }
        };
        faces.extend(triangles.into_iter().map(|triangle| (triangle, area_of(triangle))));
    }
    faces.retain(|(triangle, _)| triangle.iter().all(|corner| corner.is_finite()));
    faces
}

/// The edges of an outline that can be stood on.
fn top_edges(edges: &[[DVec3; 2]]) -> Vec<[DVec3; 2]> {
    let middle = edges.iter().map(|[a, b]| a.y + b.y).sum::<f64>() / edges.len() as f64;
    let is_top = |[a, b]: &[DVec3; 2]| {
        a.y + b.y >= middle - f64::from(f32::EPSILON) && (a.y - b.y).abs() < (a.x - b.x).abs()
    };
    edges.iter().copied().filter(is_top).collect()
}

/// A flat shape, such as a box with no height, is given a little thickness.
fn solid_hull(mut points: Vec<DVec3>) -> Vec<[DVec3; 3]> {
    const THICKNESS: DVec3 = DVec3::new(0.002, -0.004, 0.003);
    let triangles = hull_triangles(&points);
    if !triangles.is_empty() {
        return triangles;
    }
    points.extend(points.clone().into_iter().map(|point| point + THICKNESS));
    hull_triangles(&points)
}

fn bounds_of(points: impl IntoIterator<Item = DVec3>) -> (DVec3, DVec3) {
    let empty = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    points.into_iter().fold(empty, |(least, most), point| (least.min(point), most.max(point)))
}

fn area_of([a, b, c]: [DVec3; 3]) -> AreaType {
    let normal = (b - a).cross(c - a);
    let slope = normal.with_y(0.0).length() / normal.y.abs();
    if slope <= STEEPEST { AreaType(1 + (slope * SLOPE_SCALE).ceil() as u8) } else { AreaType(0) }
}

impl Solids {
    /// What is solid around some points, to at least `margin` beyond them, in cells no smaller than
    /// `finest`. There is nothing if the level has no colliders.
    pub(super) fn around(
        level: &Level,
        view: View,
        points: &[DVec3],
        margin: f64,
        finest: f64,
    ) -> Option<Self> {
        let mut triangles = triangles_of(level, view);
        if triangles.is_empty() {
            return None;
        }
        let (inner_least, inner_most) = bounds_of(points.iter().copied());
        let border = (BORDER_SHARE * (inner_most - inner_least).max_element()).max(margin);
        let (solid_least, solid_most) =
            bounds_of(triangles.iter().flat_map(|(triangle, _)| *triangle));
        let mut least = (inner_least - border).max(solid_least.min(inner_least) - margin);
        let mut most = (inner_most + border).min(solid_most.max(inner_most) + margin);

        let size = most - least;
        let area = if view == View::Side { 0.0 } else { size.x * size.z };
        let cell = finest.max((area / MOST_COLUMNS).sqrt()).max(size.max_element() / MOST_ACROSS);
        if view == View::Side {
            (least.z, most.z) = (-cell / 2.0, cell / 2.0);
        } else if level.is_flat {
            (least.y, most.y) = (-1.0, FLAT_WALL / 2.0);
            let corner = |x: f64, z: f64| DVec3::new(x, 0.0, z);
            let (near, far) = (corner(least.x, least.z), corner(most.x, most.z));
            let floor =
                [[near, corner(most.x, least.z), far], [near, far, corner(least.x, most.z)]];
            triangles.extend(floor.map(|triangle| (triangle, area_of(triangle))));
        }
        Self::rasterise(&triangles, least, most, cell)
    }

    /// What is solid in a 3D level between two opposite corners, at any height, in cells of that size.
    pub fn within(level: &Level, corners: [DVec3; 2], cell: f64) -> Option<Self> {
        let triangles = Some(triangles_of(level, View::Upright)).filter(|it| !it.is_empty())?;
        let (lowest, highest) = bounds_of(triangles.iter().flat_map(|(triangle, _)| *triangle));
        let least = corners[0].min(corners[1]).with_y(lowest.y - cell);
        let most = corners[0].max(corners[1]).with_y(highest.y + cell);
        Self::rasterise(&triangles, least, most, cell)
    }

    fn rasterise(triangles: &[Face], least: DVec3, most: DVec3, cell: f64) -> Option<Self> {
        let step = ((most.y - least.y) / HEIGHT_STEPS).max(cell / 50.0);
        let plain = |point: DVec3| (point - least).as_vec3().to_array();
        let aabb = Aabb3d { min: [0.0; 3].into(), max: plain(most).into() };
        let builder = HeightfieldBuilder { aabb, cell_size: cell as f32, cell_height: step as f32 };
        let mut field = builder.build().ok()?;
        for &(triangle, area) in triangles {
            let corners = triangle.map(|corner| plain(corner).into());
            // A sliver that cannot be divided is too thin to matter.
            field.rasterize_triangle(corners, area, 1).ok();
        }

        let height = |steps: u16| (least.y + f64::from(steps) * step) as f32;
        let mut starts = vec![0];
        let mut spans = Vec::new();
        for z in 0..field.height {
            for x in 0..field.width {
                let mut key = field.span_key_at(x, z);
                while let Some(span) = key.map(|key| field.span(key)) {
                    let slope = f32::from(span.area.0.saturating_sub(1)) / SLOPE_SCALE as f32;
                    let (low, high) = (height(span.min), height(span.max));
                    // A ledge that has been merged with a wall below it is as solid as that.
                    let is_ledge = span.area == LEDGE && f64::from(high - low) < 2.0 * cell;
                    spans.push(Span { low, high, slope: slope.min(STEEPEST as f32), is_ledge });
                    key = span.next;
                }
                starts.push(spans.len() as u32);
            }
        }
        let (width, depth) = (field.width.into(), field.height.into());
        Some(Self { least, cell, width, depth, starts, spans })
    }

    /// The column that holds a point. It may be outside the grid.
    pub(super) fn column_at(&self, point: DVec3) -> (i32, i32) {
        let cells = ((point - self.least) / self.cell).floor();
        (cells.x as i32, if self.depth == 1 { 0 } else { cells.z as i32 })
    }

    pub(super) fn middle_of(&self, (x, z): (i32, i32), y: f64) -> DVec3 {
        let offset = DVec3::new(f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5) * self.cell;
        (self.least + offset).with_y(y)
    }

    /// The indexes of a column's spans among all of them, lowest first.
    pub(super) fn indexes_in(&self, (x, z): (i32, i32)) -> std::ops::Range<usize> {
        if !(0..self.width).contains(&x) || !(0..self.depth).contains(&z) {
            return 0..0;
        }
        let column = (z * self.width + x) as usize;
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    pub(super) fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub(super) fn spans_in(&self, column: (i32, i32)) -> &[Span] {
        &self.spans[self.indexes_in(column)]
    }

    /// Whether anything in a column is between two heights.
    pub(super) fn is_solid(&self, column: (i32, i32), low: f64, high: f64) -> bool {
        self.spans_in(column)
            .iter()
            .any(|span| !span.is_ledge && f64::from(span.low) < high && f64::from(span.high) > low)
    }

    /// The solid stretches of the column that holds a point, as their lowest and highest, lowest first.
    pub fn stretches_at(&self, point: DVec3) -> impl DoubleEndedIterator<Item = (f64, f64)> + '_ {
        self.spans_in(self.column_at(point)).iter().map(|span| (span.low.into(), span.high.into()))
    }
}
