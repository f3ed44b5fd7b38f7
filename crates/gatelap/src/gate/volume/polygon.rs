//! A level polygon with upright walls. It need not be convex.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::form::at_height;
use super::span::{Span, WHOLE_STEP, while_within};
use super::{nearest_of, nearest_on_line};

pub(super) struct Polygon<'a> {
    pub points: &'a [DVec2],
    pub height: f64,
}

impl Polygon<'_> {
    pub fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let next = self.points.iter().cycle().skip(1);
        self.points.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    /// The first part of the step that lies inside, from the fraction `after` on.
    pub fn span(&self, from: DVec3, to: DVec3, after: f64) -> Option<Span> {
        let (first, last) = while_within(WHOLE_STEP, from.y, to.y, self.height / 2.0)?;
        let first = first.max(after);
        if first > last {
            return None;
        }
        let is_inside_at = |fraction: f64| self.holds(from.xz().lerp(to.xz(), fraction));
        let mut cuts = Vec::new();
        for side in self.sides() {
            cuts.extend(cut(side, from.xz(), to.xz()).filter(|cut| (first..=last).contains(cut)));
        }
        cuts.sort_by(f64::total_cmp);

        let opens = if is_inside_at(first) { first } else { *cuts.first()? };
        let mut closes = opens;
        for next in cuts.into_iter().chain([last]) {
            if next > closes && !is_inside_at(closes.midpoint(next)) {
                break;
            }
            closes = next;
        }
        Some((opens, closes))
    }

    pub fn nearest(&self, point: DVec3) -> DVec3 {
        let level = point.y.clamp(-self.height / 2.0, self.height / 2.0);
        if self.holds(point.xz()) {
            return point.with_y(level);
        }
        let walls = self.sides().map(|side| side.map(|end| at_height(end, level)));
        nearest_of(walls.map(|wall| nearest_on_line(wall, point)), point)
    }

    /// A point is inside if it is on a side, or if a ray from it crosses an odd number of sides.
    fn holds(&self, point: DVec2) -> bool {
        let mut is_inside = false;
        for [from, to] in self.sides() {
            let to_the_left = (to - from).perp_dot(point - from);
            if to_the_left == 0.0 && (from - point).dot(to - point) <= 0.0 {
                return true;
            }
            let spans_the_ray = (from.y > point.y) != (to.y > point.y);
            if spans_the_ray && (to_the_left > 0.0) == (to.y > from.y) {
                is_inside = !is_inside;
            }
        }
        is_inside
    }
}

/// Where the line of the step meets a side, as a fraction of the step.
fn cut([first, second]: [DVec2; 2], from: DVec2, to: DVec2) -> Option<f64> {
    // Two sides that share a corner agree on where it lies, so no step slips between them.
    let aside = |corner: DVec2| (to - from).perp_dot(corner - from);
    if aside(first) * aside(second) > 0.0 {
        return None;
    }
    let before = (second - first).perp_dot(from - first);
    let after = (second - first).perp_dot(to - first);
    (before != after).then(|| before / (before - after))
}
