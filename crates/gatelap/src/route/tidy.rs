//! Takes the mishaps out of one leg of a run: stops, spins, reversing and respawns.
//!
//! A run that comes back to the same place in the same direction has either made a mistake or
//! driven a loop of the road. A mistake is thin: the way back lies beside the way out.

use glam::DVec3;

use super::line::Line;
use super::replay::Sample;
use super::search::{Foot, Search};

// Lengths are in road widths.
const SPACING: f64 = 0.05;
const SAME_PLACE: f64 = 0.75;
/// Further apart in height than this, two stretches are on different floors.
const SAME_FLOOR: f64 = 0.2;
/// A longer trip to one side and back is kept, since the road may well go that way.
const LONGEST_EXCURSION: f64 = 6.0;
/// The cosine of the widest angle between two stretches that run the same way.
const SAME_WAY: f64 = 0.7;
/// A loop is thin if its two sides are within a road width and this share of its length.
const THIN_SHARE: f64 = 0.02;
/// How far back a mistake is looked for. It keeps the cost in step with the length of the leg.
const LONGEST_MISTAKE: f64 = 100.0;
const MOST_VISITS: usize = 500;
const PLACES_COMPARED: usize = 9;

/// As [`tidy`], for a leg that has no teleports. There has to be a point.
pub(crate) fn tidy_points(points: &[DVec3], heading: DVec3, width: f64) -> Line {
    let sample = |&position: &DVec3| Sample { seconds: 0.0, position, passed: 0, jumps: 0 };
    tidy(&Vec::from_iter(points.iter().map(sample)), heading, width)
}

/// The leg from its first sample to its last. `heading` is the way that the run came into it.
pub(super) fn tidy(samples: &[Sample], heading: DVec3, width: f64) -> Line {
    let first = samples[0];
    let end = samples[samples.len() - 1].position;
    // A run that bounces back at once needs a first stretch to come back to.
    let stub = width * 1e-4;
    let mut line = Line::through([first.position, first.position + heading * stub]);
    let mut latest = first;
    for (place, sample) in samples.iter().enumerate().skip(1) {
        let is_last = place + 1 == samples.len();
        if !is_last && sample.position.distance(latest.position) < SPACING * width {
            continue;
        }
        let rejoined = if !line.has_length() {
            None
        } else if sample.jumps != latest.jumps {
            landing(&line, sample.position, width)
        } else {
            let arrival = Arrival { from: latest.position, rest: &samples[place..], width };
            arrival.end_of_mistake(&line)
        };
        if let Some(foot) = rejoined {
            // The new line may be beside the old one, so the two are joined at a shallow angle.
            let kept = (foot.distance - 2.0 * foot.offset).max(stub * 2.0);
            line.truncate(kept);
        }
        line.push(sample.position);
        latest = *sample;
    }
    line.push(end);
    line
}

/// Where a respawn puts the run back on its own line. A teleport to anywhere else is part of the
/// route.
fn landing(line: &Line, position: DVec3, width: f64) -> Option<Foot> {
    let mut search = Search::between(position, 0.0, line.length());
    search.radius = SAME_PLACE * width;
    search.pull = width / 2.0;
    line.nearest(&search)
}

/// The move to one sample.
struct Arrival<'a> {
    from: DVec3,
    /// That sample, and the rest of the leg.
    rest: &'a [Sample],
    width: f64,
}

impl Arrival<'_> {
    /// If the move ends a mistake, the place on the line where the mistake began.
    fn end_of_mistake(&self, line: &Line) -> Option<Foot> {
        let position = self.rest[0].position;
        let heading = (position - self.from).try_normalize()?;
        let travelled = line.length() + position.distance(self.from);
        let earliest = (line.length() - LONGEST_MISTAKE * self.width).max(0.0);
        let mut search = Search::between(position, earliest, line.length());
        search.radius = SAME_PLACE * self.width;
        search.most_visits = MOST_VISITS;
        let foot = line.nearest_where(&search, |foot| {
            let is_loop = travelled - foot.distance > 1.5 * foot.offset + SPACING * self.width;
            is_loop && foot.direction.dot(heading) > SAME_WAY
        })?;

        let aside = position - line.point_at(foot.distance);
        let is_level_or_past = aside.dot(foot.direction) > -1e-6;
        let is_same_floor = aside.reject_from(foot.direction).y.abs() <= SAME_FLOOR * self.width;
        if !is_level_or_past || !is_same_floor || self.closes_the_leg(&foot) {
            return None;
        }
        let length = travelled - foot.distance;
        let is_short = length <= LONGEST_EXCURSION * self.width;
        let is_mistake = self.is_thin(line, foot.distance, length)
            && (is_short || self.goes_out_again(line, &foot));
        is_mistake.then_some(foot)
    }

    /// The lap of a circuit with one gate is a loop, however thin it is.
    fn closes_the_leg(&self, foot: &Foot) -> bool {
        let end = self.rest[self.rest.len() - 1].position;
        foot.distance < self.width && self.rest[0].position.distance(end) < self.width
    }

    /// Whether every part of the loop has another part beside it that runs the opposite way.
    fn is_thin(&self, line: &Line, began: f64, length: f64) -> bool {
        (1..PLACES_COMPARED).all(|place| {
            let distance = began + length * place as f64 / PLACES_COMPARED as f64;
            let direction = line.segment(line.index_at(distance)).direction;
            let mut search = Search::between(line.point_at(distance), began, line.length());
            search.radius = self.width + length * THIN_SHARE;
            search.most_visits = MOST_VISITS;
            line.nearest_where(&search, |other| other.direction.dot(direction) < -SAME_WAY)
                .is_some()
        })
    }

    /// Whether the run goes on along the way out of the loop, as it does after reversing.
    fn goes_out_again(&self, line: &Line, foot: &Foot) -> bool {
        let far_enough = LONGEST_EXCURSION * self.width / 2.0;
        let mut position = self.rest[0].position;
        let mut along = 0.0;
        for sample in self.rest {
            along += sample.position.distance(position);
            position = sample.position;
            if along >= far_enough {
                break;
            }
        }
        position.distance(line.point_at(foot.distance + along)) <= self.width
    }
}
