//! How much each point of a blend space counts at a position in it.
//!
//! Each function returns one weight for each point. They add up to 1, unless there are no points.

use glam::DVec2;

/// All the weight goes to the nearest point.
pub fn nearest(points: &[DVec2], position: DVec2) -> Vec<f64> {
    let mut weights = vec![0.0; points.len()];
    let distance = |index: &usize| points[*index].distance_squared(position);
    if let Some(index) = (0..points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        weights[index] = 1.0;
    }
    weights
}

/// The points lie along X, in any order. The two on either side share the weight.
pub fn along_line(points: &[DVec2], position: DVec2) -> Vec<f64> {
    let mut below: Option<usize> = None;
    let mut above: Option<usize> = None;
    for (index, point) in points.iter().enumerate() {
        if point.x <= position.x {
            if below.is_none_or(|below| point.x > points[below].x) {
                below = Some(index);
            }
        } else if above.is_none_or(|above| point.x < points[above].x) {
            above = Some(index);
        }
    }
    let (Some(below), Some(above)) = (below, above) else {
        return nearest(points, position);
    };
    between(points, [below, above], position)
}

/// The corners of the triangle around the position share the weight. Outside every triangle, the
/// ends of the nearest edge do. Triangles with a corner that is not among the points are left out.
pub fn among_triangles(points: &[DVec2], triangles: &[[usize; 3]], position: DVec2) -> Vec<f64> {
    let mut nearest_edge = None;
    let mut least_distance = f64::INFINITY;
    for &[a, b, c] in triangles {
        if a.max(b).max(c) >= points.len() {
            continue;
        }
        let area = (points[b] - points[a]).perp_dot(points[c] - points[a]);
        let share_facing = |from: usize, to: usize| {
            (points[from] - position).perp_dot(points[to] - position) / area
        };
        let shares = [share_facing(b, c), share_facing(c, a), share_facing(a, b)];
        if shares.iter().all(|share| (0.0..=1.0).contains(share)) {
            let mut weights = vec![0.0; points.len()];
            for (corner, share) in [a, b, c].into_iter().zip(shares) {
                weights[corner] = share;
            }
            return weights;
        }
        for edge in [[a, b], [b, c], [c, a]] {
            let on_edge =
                points[edge[0]].lerp(points[edge[1]], share_along(points, edge, position));
            let distance = on_edge.distance_squared(position);
            if distance < least_distance {
                least_distance = distance;
                nearest_edge = Some(edge);
            }
        }
    }
    match nearest_edge {
        Some(edge) => between(points, edge, position),
        None => nearest(points, position),
    }
}

/// How far along an edge its nearest point to the position lies, from 0 to 1.
fn share_along(points: &[DVec2], [from, to]: [usize; 2], position: DVec2) -> f64 {
    let edge = points[to] - points[from];
    if edge == DVec2::ZERO {
        return 0.0;
    }
    ((position - points[from]).dot(edge) / edge.length_squared()).clamp(0.0, 1.0)
}

fn between(points: &[DVec2], edge: [usize; 2], position: DVec2) -> Vec<f64> {
    let share = share_along(points, edge, position);
    let mut weights = vec![0.0; points.len()];
    weights[edge[0]] += 1.0 - share;
    weights[edge[1]] += share;
    weights
}
