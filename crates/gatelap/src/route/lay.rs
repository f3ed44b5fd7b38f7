//! Chooses places for gates along a road.

use glam::DVec3;

use super::line::Line;
use super::search::Search;
use crate::{MAX_PASSES, MAX_ROAD_POINTS};

/// The road's direction is taken over this many metres to each side of a gate, and its bend over
/// four times as many.
const DIRECTION_REACH: f64 = 0.5;
const BEND_REACH: f64 = 2.0;
/// The cosine of the sharpest corner that a gate may stand on, which is 100 degrees.
const SHARPEST_CORNER: f64 = -0.17;
/// No other stretch of the road should be within this many metres of a gate.
const ROOM: f64 = 8.0;
/// A gate is moved by at most this share of the spacing, in this many tries to each side.
const FURTHEST_MOVE: f64 = 0.4;
const TRIES: usize = 16;

/// A place for a gate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LaidGate {
    /// Metres along the road from its first point.
    pub distance: f64,
    /// The point of the road.
    pub centre: DVec3,
    /// The unit direction of the road. On a corner it is the mean of the two sides.
    pub facing: DVec3,
}

/// Why gates cannot be laid along a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayError {
    /// An open road needs two gates, and a closed one needs one.
    #[error("the path needs at least {0} gates")]
    TooFewGates(usize),
    /// No course could hold so many.
    #[error("a course must have fewer than {MAX_PASSES} gates")]
    TooManyGates,
    /// No course could hold the road.
    #[error("a path may have at most {MAX_ROAD_POINTS} points")]
    TooManyPoints,
    /// A point is infinite or not a number.
    #[error("each point of the path must be three finite numbers")]
    NotFinite,
    /// All of its points are in one place.
    #[error("the path has no length")]
    NoLength,
}

/// Spreads `count` gates evenly along a road: from end to end, or once round from its first point.
///
/// A gate that would stand on a corner of over 100 degrees, or where the road crosses itself, is
/// moved along to the nearest better place. The ends of an open road always get a gate.
pub fn lay_gates(road: &[DVec3], count: usize, is_closed: bool) -> Result<Vec<LaidGate>, LayError> {
    let line = check(road, count, is_closed)?;
    let spacing = line.length() / (count - usize::from(!is_closed)) as f64;
    let site = Site { line: &line, is_closed, spacing };
    let mut gates = Vec::with_capacity(count);
    for index in 0..count {
        let even = spacing * index as f64;
        let is_an_end = !is_closed && (index == 0 || index + 1 == count);
        let distance = if is_an_end { even } else { site.best_place_near(even) };
        gates.push(LaidGate {
            distance,
            centre: line.point_at(distance),
            facing: line.direction_at(distance, DIRECTION_REACH.min(spacing / 8.0)),
        });
    }
    Ok(gates)
}

fn check(road: &[DVec3], count: usize, is_closed: bool) -> Result<Line, LayError> {
    let fewest = if is_closed { 1 } else { 2 };
    if count < fewest {
        return Err(LayError::TooFewGates(fewest));
    }
    if count >= MAX_PASSES {
        return Err(LayError::TooManyGates);
    }
    if road.len() > MAX_ROAD_POINTS {
        return Err(LayError::TooManyPoints);
    }
    let mut line = Line::through(road.iter().copied());
    if !road.iter().all(|point| point.is_finite()) || !line.length().is_finite() {
        return Err(LayError::NotFinite);
    }
    if !line.has_length() {
        return Err(LayError::NoLength);
    }
    if is_closed {
        line.push(road[0]);
        line = line.repeating();
    }
    Ok(line)
}

/// How bad a place is for a gate. The worse compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    None,
    Crossing,
    SharpCorner,
}

struct Site<'a> {
    line: &'a Line,
    is_closed: bool,
    spacing: f64,
}

impl Site<'_> {
    fn best_place_near(&self, even: f64) -> f64 {
        let mut best = even;
        let mut least_flaw = self.flaw_at(even);
        let stride = (self.spacing * FURTHEST_MOVE / TRIES as f64).min(ROOM / 2.0);
        for tried in 1..=TRIES {
            for side in [1.0, -1.0] {
                let distance = even + side * stride * tried as f64;
                if least_flaw == Flaw::None {
                    return best;
                }
                let flaw = self.flaw_at(distance);
                if distance >= 0.0 && flaw < least_flaw {
                    least_flaw = flaw;
                    best = distance;
                }
            }
        }
        best
    }

    fn flaw_at(&self, distance: f64) -> Flaw {
        for reach in [DIRECTION_REACH, BEND_REACH] {
            let [way_in, way_out] =
                self.line.directions_at(distance, reach.min(self.spacing / 8.0));
            if way_in.dot(way_out) < SHARPEST_CORNER {
                return Flaw::SharpCorner;
            }
        }
        if self.is_crowded(distance) { Flaw::Crossing } else { Flaw::None }
    }

    /// Whether another stretch of the road crosses this one or turns back close beside it.
    fn is_crowded(&self, distance: f64) -> bool {
        let room = ROOM.min(self.spacing / 4.0);
        let length = self.line.length();
        let own_stretch = 2.0 * room;
        let stretches = if self.is_closed {
            [(distance + own_stretch, distance + length - own_stretch), (0.0, 0.0)]
        } else {
            [(0.0, distance - own_stretch), (distance + own_stretch, length)]
        };
        let centre = self.line.point_at(distance);
        stretches.into_iter().any(|(from, to)| {
            let search = Search { radius: room, ..Search::between(centre, from, to) };
            from < to && self.line.nearest(&search).is_some()
        })
    }
}
