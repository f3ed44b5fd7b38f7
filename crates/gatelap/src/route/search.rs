//! Finds the place on a line that a point is beside.

use glam::DVec3;

use super::line::{Line, Segment};

/// A search gives half of its pull to a place this many metres from the one that it expects.
const HALF_PULL_AT: f64 = 100.0;
/// A stretch that runs against the racer counts as three times as far away, but as no less and no
/// more than these many metres further. It only settles a choice between stretches that overlap.
const LEAST_AGAINST: f64 = 0.05;
const MOST_AGAINST: f64 = 1.0;
/// A walk along the line stops at a corner or a heading with a smaller cosine, or after this many
/// segments.
const STRAIGHT_ON: f64 = 0.5;
const LONGEST_WALK: usize = 64;
/// The cosine of the sharpest corner that lanes are led round, which is about 135 degrees.
const SHARPEST_CORNER: f64 = -0.7;
/// What a lane gains or loses at a corner is spread over this many times its length.
const CORNER_SPREAD: f64 = 3.0;

/// The place on a line that a point is beside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foot {
    pub segment: i64,
    pub distance: f64,
    /// From the line to the point.
    pub offset: f64,
    /// The way that the line runs there.
    pub direction: DVec3,
}

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    pub point: DVec3,
    /// The stretch of the line to look in.
    pub from: f64,
    pub to: f64,
    /// Nothing further from the point than this is found.
    pub radius: f64,
    /// The distance along the line that is likeliest.
    pub expected: f64,
    /// How many metres further from the point the expected place may be, and still be preferred.
    pub pull: f64,
    /// The way that the racer is going, or zero.
    pub heading: DVec3,
    /// A segment near `from`, if one is known.
    pub near: Option<i64>,
    /// The search gives up after this many segments, with the best that it has found.
    pub most_visits: usize,
}

impl Search {
    pub fn between(point: DVec3, from: f64, to: f64) -> Self {
        Self {
            point,
            from,
            to,
            radius: f64::INFINITY,
            expected: from,
            pull: 0.0,
            heading: DVec3::ZERO,
            near: None,
            most_visits: usize::MAX,
        }
    }

    /// It is never less than the offset.
    fn cost(&self, foot: &Foot) -> f64 {
        let surprise = (foot.distance - self.expected).abs();
        let pulled = self.pull * surprise / (surprise + HALF_PULL_AT);
        if foot.direction.dot(self.heading) < 0.0 {
            pulled + foot.offset + (2.0 * foot.offset).clamp(LEAST_AGAINST, MOST_AGAINST)
        } else {
            pulled + foot.offset
        }
    }
}

impl Line {
    pub(super) fn nearest(&self, search: &Search) -> Option<Foot> {
        self.nearest_where(search, |_| true)
    }

    pub(super) fn nearest_where(
        &self,
        search: &Search,
        accepts: impl Fn(&Foot) -> bool,
    ) -> Option<Foot> {
        let mut best = None;
        let mut least_cost = f64::INFINITY;
        let mut index = match search.near {
            Some(near) => self.index_from(near, search.from),
            None => self.index_at(search.from),
        };
        for _ in 0..search.most_visits {
            let segment = self.segment(index);
            let foot = foot_on(&segment, index, search);
            if foot.offset <= search.radius && foot.offset < least_cost {
                let cost = search.cost(&foot);
                if cost < least_cost && accepts(&foot) {
                    least_cost = cost;
                    best = Some(foot);
                }
            }
            // The line cannot come nearer by more than a metre for each metre along it.
            let clear_until =
                segment.end() + (foot.offset - least_cost.min(search.radius)).max(0.0);
            let goes_on = clear_until < search.to && self.has_segment(index + 1);
            if !goes_on {
                break;
            }
            index = self.next_to_visit(index, &segment, clear_until);
        }
        best
    }

    /// The usual case, which needs no search: the racer has gone on from that segment, along a
    /// stretch with no sharp corner. In any other case it finds nothing.
    pub(super) fn walk_on(&self, from: i64, point: DVec3, heading: DVec3) -> Option<Foot> {
        let mut segment = self.segment(from);
        for index in (from..).take(LONGEST_WALK) {
            let level = segment.distance_level_with(point);
            if level <= segment.end() {
                let has_gone_on = level >= segment.start || index > from;
                if !has_gone_on || segment.direction.dot(heading) < STRAIGHT_ON {
                    return None;
                }
                let distance = level.max(segment.start);
                let offset = segment.point_at(distance).distance(point);
                return Some(Foot {
                    segment: index,
                    distance,
                    offset,
                    direction: segment.direction,
                });
            }
            if !self.has_segment(index + 1) {
                return None;
            }
            let next = self.segment(index + 1);
            if next.direction.dot(segment.direction) < STRAIGHT_ON {
                return None;
            }
            segment = next;
        }
        None
    }

    /// A leap never goes over the join between two repeats, since their ends need not meet.
    pub(super) fn next_to_visit(&self, index: i64, segment: &Segment, clear_until: f64) -> i64 {
        if clear_until <= segment.end() + segment.length {
            return index + 1;
        }
        let count = self.segment_count();
        let next_join = (index.div_euclid(count) + 1) * count;
        self.index_from(index + 1, clear_until).clamp(index + 1, next_join)
    }

    /// The foot at that distance, whether or not the point is beside it.
    pub(super) fn foot_at(&self, distance: f64, point: DVec3) -> Foot {
        let index = self.index_at(distance);
        let segment = self.segment(index);
        let offset = segment.point_at(distance).distance(point);
        Foot { segment: index, distance, offset, direction: segment.direction }
    }

    /// Corrects the distance of the nearest place for the corners of the line.
    ///
    /// The nearest place leaps over a corner for a racer on the inside, and sticks at it for one on
    /// the outside. This leads every lane to the corner as it crosses the line that halves it.
    pub(super) fn lead_round_corners(&self, foot: Foot, point: DVec3) -> Foot {
        let mut lane = self.lane(foot.segment, point);
        let mut index = foot.segment;
        let neighbour = if lane.ahead < 0.0 { index + 1 } else { index - 1 };
        if lane.ahead.min(lane.behind) < 0.0 && self.has_segment(neighbour) {
            index = neighbour;
            lane = self.lane(index, point);
        }
        if lane.behind < 0.0 || lane.ahead < 0.0 {
            return foot;
        }
        let fade = |cut: f64, away: f64| {
            let spread = (cut.abs() * CORNER_SPREAD).min(lane.behind + lane.ahead);
            if away < spread { cut * (1.0 - away / spread) } else { 0.0 }
        };
        let distance =
            lane.level - fade(lane.cut_behind, lane.behind) + fade(lane.cut_ahead, lane.ahead);
        Foot { segment: index, distance, ..foot }
    }

    fn lane(&self, index: i64, point: DVec3) -> Lane {
        let segment = self.segment(index);
        let level = segment.distance_level_with(point);
        let aside = point - segment.point_at(level);
        let cut_by = |neighbour: i64| {
            if !self.has_segment(neighbour) {
                return 0.0;
            }
            let other = self.segment(neighbour).direction;
            let cosine = other.dot(segment.direction);
            if cosine < SHARPEST_CORNER { 0.0 } else { aside.dot(other) / (1.0 + cosine) }
        };
        let cut_behind = -cut_by(index - 1);
        let cut_ahead = cut_by(index + 1);
        Lane {
            level,
            cut_behind,
            cut_ahead,
            behind: level - segment.start - cut_behind,
            ahead: segment.end() - cut_ahead - level,
        }
    }
}

/// The parallel to a segment through a point, from one corner's halving line to the next.
struct Lane {
    /// The distance along the line that is level with the point.
    level: f64,
    /// How much shorter than the segment the lane is at each end.
    cut_behind: f64,
    cut_ahead: f64,
    /// From the point to each end of the lane.
    behind: f64,
    ahead: f64,
}

#[inline]
fn foot_on(segment: &Segment, index: i64, search: &Search) -> Foot {
    let wanted = segment.distance_level_with(search.point).max(search.from).min(search.to);
    let distance = wanted.max(segment.start).min(segment.end());
    let offset = segment.point_at(distance).distance(search.point);
    Foot { segment: index, distance, offset, direction: segment.direction }
}
