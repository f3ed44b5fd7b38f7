//! A line of straight segments, measured along its length.

use glam::DVec3;

/// Points nearer to each other than this many metres are one point.
const SAME_POINT: f64 = 1e-6;
/// A walk from a known segment gives up after this many, and a binary search takes over.
const LONGEST_WALK: usize = 6;

#[derive(Clone, Copy, Debug)]
struct Node {
    point: DVec3,
    distance: f64,
}

/// One straight part of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub from: DVec3,
    pub direction: DVec3,
    /// The distance along the line at `from`.
    pub start: f64,
    pub length: f64,
}

impl Segment {
    pub fn end(&self) -> f64 {
        self.start + self.length
    }

    /// The point at that distance along the whole line.
    pub fn point_at(&self, distance: f64) -> DVec3 {
        self.from + self.direction * (distance - self.start)
    }

    /// The distance along the whole line that is level with `point`. It may lie beyond the segment.
    pub fn distance_level_with(&self, point: DVec3) -> f64 {
        self.start + (point - self.from).dot(self.direction)
    }
}

/// A line that repeats goes on for ever in both directions, and so do its distances and the
/// numbers of its segments. Its two ends need not meet exactly.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    nodes: Vec<Node>,
    repeats: bool,
}

impl Line {
    pub fn through(points: impl IntoIterator<Item = DVec3>) -> Self {
        let mut line = Self::default();
        for point in points {
            line.push(point);
        }
        line
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn push(&mut self, point: DVec3) {
        let Some(last) = self.nodes.last() else {
            self.nodes.push(Node { point, distance: 0.0 });
            return;
        };
        let distance = last.distance + last.point.distance(point);
        if distance - last.distance > SAME_POINT {
            self.nodes.push(Node { point, distance });
        }
    }

    /// Drops the points beyond that distance.
    pub fn truncate(&mut self, distance: f64) {
        let kept = self.nodes.partition_point(|node| node.distance <= distance);
        self.nodes.truncate(kept.max(1));
    }

    /// The methods that take a distance or a segment need a line that has some length.
    pub fn has_length(&self) -> bool {
        self.nodes.len() > 1
    }

    /// The length of the line, or of one repeat.
    pub fn length(&self) -> f64 {
        self.nodes.last().map_or(0.0, |node| node.distance)
    }

    pub fn points(&self) -> impl DoubleEndedIterator<Item = DVec3> + '_ {
        self.nodes.iter().map(|node| node.point)
    }

    /// How many segments there are in one repeat.
    pub fn segment_count(&self) -> i64 {
        self.nodes.len() as i64 - 1
    }

    pub fn has_segment(&self, index: i64) -> bool {
        self.repeats || (0..self.segment_count()).contains(&index)
    }

    #[inline]
    pub fn segment(&self, index: i64) -> Segment {
        let count = self.segment_count();
        let repeat = if (0..count).contains(&index) { 0 } else { index.div_euclid(count) };
        let place = (index - repeat * count) as usize;
        let from = self.nodes[place];
        let to = self.nodes[place + 1];
        let length = to.distance - from.distance;
        let before = if repeat == 0 { 0.0 } else { repeat as f64 * self.length() };
        Segment {
            from: from.point,
            direction: (to.point - from.point) * length.recip(),
            start: before + from.distance,
            length,
        }
    }

    /// The distance at which that segment begins, or 0 for one before the line's beginning.
    pub fn start_of(&self, index: i64) -> f64 {
        if self.has_segment(index) { self.segment(index).start } else { 0.0 }
    }

    /// The segment that holds that distance, or else the one at the nearer end.
    pub fn index_at(&self, distance: f64) -> i64 {
        let repeat = if self.repeats { (distance / self.length()).floor() } else { 0.0 };
        let within = distance - repeat * self.length();
        let after = self.nodes.partition_point(|node| node.distance <= within) as i64;
        let count = self.segment_count();
        repeat as i64 * count + (after - 1).clamp(0, count - 1)
    }

    /// As [`index_at`](Self::index_at). It costs the same on any line if `near` is a segment close
    /// by.
    pub fn index_from(&self, near: i64, distance: f64) -> i64 {
        let mut index = near;
        for _ in 0..LONGEST_WALK {
            let segment = self.segment(index);
            let next = if distance < segment.start {
                index - 1
            } else if distance >= segment.end() {
                index + 1
            } else {
                return index;
            };
            if !self.has_segment(next) {
                return index;
            }
            index = next;
        }
        self.index_at(distance)
    }

    pub fn point_at(&self, distance: f64) -> DVec3 {
        let segment = self.segment(self.index_at(distance));
        segment.point_at(distance.max(segment.start).min(segment.end()))
    }

    /// The ways into and out of that place, from `reach` metres before it to as far after it.
    /// At an end of the line the two are the same.
    pub fn directions_at(&self, distance: f64, reach: f64) -> [DVec3; 2] {
        let here = self.point_at(distance);
        let way_in = (here - self.point_at(distance - reach)).try_normalize();
        let way_out = (self.point_at(distance + reach) - here).try_normalize();
        let own = self.segment(self.index_at(distance)).direction;
        [way_in.or(way_out).unwrap_or(own), way_out.or(way_in).unwrap_or(own)]
    }

    /// The way that the line runs at that place. On a corner it is the mean of the two sides.
    pub fn direction_at(&self, distance: f64, reach: f64) -> DVec3 {
        let [way_in, way_out] = self.directions_at(distance, reach);
        let sum = way_in + way_out;
        if sum.length() > 1e-3 { sum.normalize() } else { way_in }
    }

    /// The stretch between two distances, with both of its ends.
    pub fn points_between(&self, from: f64, to: f64) -> Vec<DVec3> {
        let mut points = vec![self.point_at(from)];
        let mut last = self.index_at(to);
        if last > self.index_at(from) && self.segment(last).start > to - SAME_POINT {
            last -= 1;
        }
        for index in self.index_at(from) + 1..=last {
            let segment = self.segment(index);
            if segment.start > from + SAME_POINT {
                points.push(segment.from);
            }
        }
        let segment = self.segment(last);
        points.push(segment.point_at(to.max(segment.start).min(segment.end())));
        points
    }
}

/// Leaves out the points that lie within `tolerance` of the line through the others, by the method
/// of Ramer, Douglas and Peucker. It works on short pieces, so that no line can make it slow.
pub(super) fn simplify(points: &[DVec3], tolerance: f64) -> Vec<DVec3> {
    const PIECE: usize = 128;
    let mut kept = Vec::from_iter(points.first().copied());
    for first in (0..points.len().saturating_sub(1)).step_by(PIECE) {
        let last = (first + PIECE).min(points.len() - 1);
        simplify_piece(&points[first..=last], tolerance, &mut kept);
    }
    kept
}

/// Adds the points that are needed, but for the first.
fn simplify_piece(points: &[DVec3], tolerance: f64, kept: &mut Vec<DVec3>) {
    let from = points[0];
    let to = points[points.len() - 1];
    let mut farthest = None;
    let mut largest_error = tolerance;
    for (index, &point) in points.iter().enumerate().take(points.len() - 1).skip(1) {
        let error = point.distance(nearest_between(from, to, point));
        if error > largest_error {
            largest_error = error;
            farthest = Some(index);
        }
    }
    match farthest {
        Some(index) => {
            simplify_piece(&points[..=index], tolerance, kept);
            simplify_piece(&points[index..], tolerance, kept);
        }
        None => kept.push(to),
    }
}

pub(crate) fn nearest_between(from: DVec3, to: DVec3, point: DVec3) -> DVec3 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0))
}
