//! Fits a curve with few points to a line with many, so that a person can edit it.

use glam::DVec3;

use crate::route::{Line, nearest_between};

/// The cosine of the gentlest turn that stays a corner, such as the landing of a jump.
const CORNER: f64 = 0.8;
/// Each piece of the curve is compared with the line at this many places, or more if it is long.
const PLACES_COMPARED: usize = 16;
const MOST_PLACES_COMPARED: usize = 256;

/// A point of a Bézier curve, with its two handles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Knot {
    /// Where it is.
    pub position: DVec3,
    /// From the point to the handle of the piece before it.
    pub handle_in: DVec3,
    /// From the point to the handle of the piece after it.
    pub handle_out: DVec3,
}

/// A curve from one end of the line to the other, which stays within `tolerance` of it.
pub(super) fn fit(line: &Line, tolerance: f64) -> Vec<Knot> {
    let first = line.point_at(0.0);
    let mut knots = vec![Knot { position: first, handle_in: DVec3::ZERO, handle_out: DVec3::ZERO }];
    let mut reached = 0.0;
    let mut ends = vec![line.length()];
    while let Some(&end) = ends.last() {
        let piece = Piece::along(line, reached, end, tolerance);
        if let Some(middle) = piece.place_to_split(line, tolerance) {
            ends.push(middle);
            continue;
        }
        let [from, leaving, arriving, to] = piece.controls;
        knots.last_mut().expect("it has a first knot").handle_out = leaving - from;
        knots.push(Knot { position: to, handle_in: arriving - to, handle_out: DVec3::ZERO });
        reached = end;
        ends.pop();
    }
    knots
}

/// The curve as straight pieces.
pub(super) fn points_of(knots: &[Knot]) -> Vec<DVec3> {
    const STEPS: usize = 8;
    let mut points = Vec::from_iter(knots.first().map(|knot| knot.position));
    for pair in knots.windows(2) {
        let from = pair[0].position;
        let to = pair[1].position;
        let controls = [from, from + pair[0].handle_out, to + pair[1].handle_in, to];
        for step in 1..=STEPS {
            points.push(bezier(&controls, step as f64 / STEPS as f64));
        }
    }
    points
}

struct Piece {
    controls: [DVec3; 4],
    /// The distances along the line of its ends.
    from: f64,
    to: f64,
}

impl Piece {
    fn along(line: &Line, from: f64, to: f64, tolerance: f64) -> Self {
        let handle = (to - from) / 3.0;
        let [_, leaving] = tangents_at(line, from, tolerance);
        let [arriving, _] = tangents_at(line, to, tolerance);
        let first = line.point_at(from);
        let last = line.point_at(to);
        Self {
            controls: [first, first + leaving * handle, last - arriving * handle, last],
            from,
            to,
        }
    }

    /// Where the line is furthest from this piece, if that is too far.
    fn place_to_split(&self, line: &Line, tolerance: f64) -> Option<f64> {
        let length = self.to - self.from;
        if length < 4.0 * tolerance {
            return None;
        }
        let count = ((length / tolerance) as usize).clamp(PLACES_COMPARED, MOST_PLACES_COMPARED);
        let mut worst = None;
        let mut largest_error = tolerance;
        for place in 1..count {
            let share = place as f64 / count as f64;
            let wanted = line.point_at(self.from + length * share);
            // The curve need not keep pace with the line, so a short stretch of it is compared.
            let behind = bezier(&self.controls, (share - 0.02).max(0.0));
            let ahead = bezier(&self.controls, (share + 0.02).min(1.0));
            let error = wanted.distance(nearest_between(behind, ahead, wanted));
            if error > largest_error {
                largest_error = error;
                worst = Some(self.from + length * share.clamp(0.1, 0.9));
            }
        }
        worst
    }
}

/// The ways into and out of a place. They are the same unless it is a corner.
fn tangents_at(line: &Line, distance: f64, tolerance: f64) -> [DVec3; 2] {
    let reach = 3.0 * tolerance;
    let [way_in, way_out] = line.directions_at(distance, reach);
    if way_in.dot(way_out) < CORNER {
        return [way_in, way_out];
    }
    [line.direction_at(distance, reach); 2]
}

fn bezier(controls: &[DVec3; 4], share: f64) -> DVec3 {
    let rest = 1.0 - share;
    controls[0] * (rest * rest * rest)
        + controls[1] * (3.0 * rest * rest * share)
        + controls[2] * (3.0 * rest * share * share)
        + controls[3] * (share * share * share)
}
