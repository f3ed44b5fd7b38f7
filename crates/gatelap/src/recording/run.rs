//! One attempt without its idle ends, and the way that it took.

use glam::DVec3;

use super::manner::{Gait, Manner};
use super::take::{Arrival, RoadEdges, Sample, Take};
use crate::route::Line;

/// The racer is under way above the first share of its cruising speed, and at rest below the second.
const UNDER_WAY: f64 = 0.25;
const AT_REST: f64 = 0.03;
/// A racer that is dropped at its spawn lands within this many seconds.
const LONGEST_DROP: f64 = 3.0;
/// It may wander this many of its lengths about either end of the run.
const LONGEST_WANDER: f64 = 12.0;
/// A flight that ends this many of its lengths below the take-off, and never lands, is a fall.
const SHORTEST_FALL: f64 = 2.0;
/// A run that spreads over fewer racer lengths than this on the level goes up or down.
const LEAST_LEVEL_SPREAD: f64 = 3.0;
/// Of two places that a respawn is equally near, the later is meant.
const PULL_OF_LATER: f64 = 0.01;
/// The cosine of the widest angle between two stretches that run the same way.
pub(super) const SAME_WAY: f64 = 0.7;

/// How far something reaches to each side of a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sides {
    pub left: f64,
    pub right: f64,
}

#[derive(Debug)]
pub(super) struct Run<'a> {
    pub samples: Vec<Sample>,
    pub manner: Manner,
    /// The way that it went, without the stretches that a respawn undid.
    pub way: Line,
    pub ends_in_fall: bool,
    edges: &'a [RoadEdges],
}

impl<'a> Run<'a> {
    /// There is none if the racer goes nowhere.
    pub fn of(take: &'a Take, attempt: &[Sample]) -> Option<Self> {
        let manner = Manner::of(take, attempt)?;
        if is_only_a_drop(attempt, &manner) {
            return None;
        }
        let before_fall = without_fall(attempt, &manner);
        let samples = without_idle_ends(without_drop(before_fall, &manner), &manner)?.to_vec();
        let way = way_of(&samples, &manner);
        if !way.has_length() {
            return None;
        }
        let ends_in_fall = before_fall.len() < attempt.len();
        Some(Self { samples, manner, way, ends_in_fall, edges: &take.edges })
    }

    /// Carries the run on through `points`, at its cruising speed.
    pub fn extend(&mut self, points: &[DVec3]) {
        const STEP_SECONDS: f64 = 1.0 / 60.0;
        let mut sample = self.samples[self.samples.len() - 1];
        sample.arrival = Arrival::Moved;
        for &point in points {
            while sample.position != point {
                let stride = self.manner.cruising_speed * STEP_SECONDS;
                sample.position = sample.position.move_towards(point, stride);
                sample.seconds += STEP_SECONDS;
                self.samples.push(sample);
                self.way.push(sample.position);
            }
        }
    }

    /// How far from the spawn the first gate stands. A racer that is already moving gets longer.
    pub fn lead(&self) -> f64 {
        const LENGTHS: f64 = 1.25;
        const SECONDS: f64 = 0.25;
        let speed = self.manner.level(self.samples[1].position - self.samples[0].position).length()
            / (self.samples[1].seconds - self.samples[0].seconds);
        (LENGTHS * self.manner.length).max(SECONDS * speed.min(self.manner.cruising_speed))
    }

    /// The median of the road's widths, if most measurements found both its edges.
    pub fn usual_road_width(&self) -> Option<f64> {
        let mut widths = Vec::from_iter(self.edges.iter().map(|edges| edges.left + edges.right));
        widths.retain(|width| width.is_finite() && *width > 0.0);
        if widths.len() * 2 <= self.edges.len() {
            return None;
        }
        widths.sort_by(f64::total_cmp);
        Some(widths[widths.len() / 2])
    }

    /// The places where a jumper stood, a little apart. Other racers have none.
    pub fn footholds(&self) -> Vec<DVec3> {
        const LENGTHS_APART: f64 = 0.2;
        let mut footholds: Vec<DVec3> = Vec::new();
        if self.manner.gait != Gait::Jumps {
            return footholds;
        }
        let spacing = LENGTHS_APART * self.manner.length;
        for sample in self.samples.iter().filter(|sample| sample.is_grounded) {
            if footholds.last().is_none_or(|last| last.distance(sample.position) > spacing) {
                footholds.push(sample.position);
            }
        }
        footholds
    }

    /// The road's edges from the measurements near that place. An edge that most of them did not
    /// find is infinitely far.
    pub fn edges_at(&self, place: DVec3, heading: DVec3) -> Sides {
        const SECONDS_NEAR: f64 = 0.25;
        if self.manner.gait == Gait::Flies || self.manner.is_side_view() {
            return Sides { left: f64::INFINITY, right: f64::INFINITY };
        }
        let near = (2.0 * self.manner.length).max(SECONDS_NEAR * self.manner.cruising_speed);
        let right = heading.cross(DVec3::Y).normalize_or_zero();
        let mut lefts = Vec::new();
        let mut rights = Vec::new();
        for edges in self.edges {
            let offset = edges.position - place;
            if offset.length() < near && edges.heading.dot(heading) > SAME_WAY {
                lefts.push(edges.left - offset.dot(right));
                rights.push(edges.right + offset.dot(right));
            }
        }
        Sides { left: usual_edge(lefts), right: usual_edge(rights) }
    }
}

/// A gate that is too narrow does more harm than one that is too wide, so this is the upper quartile.
fn usual_edge(mut distances: Vec<f64>) -> f64 {
    let count = distances.len();
    distances.retain(|distance| distance.is_finite());
    if distances.len() * 2 <= count {
        return f64::INFINITY;
    }
    distances.sort_by(f64::total_cmp);
    distances[distances.len() * 3 / 4].max(0.0)
}

fn without_fall<'s>(samples: &'s [Sample], manner: &Manner) -> &'s [Sample] {
    let Some(take_off) = samples.iter().rposition(|sample| sample.is_grounded) else {
        return samples;
    };
    let depth = (samples[take_off].position - samples[samples.len() - 1].position).dot(manner.up);
    if manner.gait != Gait::Flies && depth > SHORTEST_FALL * manner.length {
        return &samples[..=take_off];
    }
    samples
}

fn is_only_a_drop(samples: &[Sample], manner: &Manner) -> bool {
    let Some(landing) = samples.iter().position(|sample| sample.is_grounded) else { return false };
    let stays =
        |sample: &Sample| sample.position.distance(samples[landing].position) < manner.length / 2.0;
    samples[landing].seconds - samples[0].seconds < LONGEST_DROP
        && samples[landing..].iter().all(stays)
}

fn without_drop<'s>(samples: &'s [Sample], manner: &Manner) -> &'s [Sample] {
    let Some(landing) = samples.iter().position(|sample| sample.is_grounded) else {
        return samples;
    };
    let first = samples[0];
    let rises = |sample: &Sample| (sample.position - first.position).dot(manner.up) > 0.0;
    let is_drop = samples[landing].seconds - first.seconds < LONGEST_DROP
        && !samples[..landing].iter().any(rises);
    if is_drop && manner.gait != Gait::Flies { &samples[landing..] } else { samples }
}

fn without_idle_ends<'s>(samples: &'s [Sample], manner: &Manner) -> Option<&'s [Sample]> {
    let is_level = samples.iter().any(|sample| {
        let spread = manner.level(sample.position - samples[0].position);
        spread.length() > LEAST_LEVEL_SPREAD * manner.length
    });
    // Bounces and jumps on the spot are idling too.
    let mut progress = samples.to_vec();
    if is_level && manner.gait != Gait::Flies {
        for sample in &mut progress {
            sample.position = manner.level(sample.position);
        }
    }
    let first = idle_samples(&progress, manner)?;
    progress.reverse();
    let end = samples.len() - idle_samples(&progress, manner)?;
    if first + 1 < end { Some(&samples[first..end]) } else { None }
}

/// How many samples come before the racer sets off for good. They may be in reverse order.
fn idle_samples(samples: &[Sample], manner: &Manner) -> Option<usize> {
    let mut idle = 0;
    let mut has_set_off = false;
    let mut wandered = 0.0;
    let from_home = |index: usize| samples[index].position.distance(samples[0].position);
    for index in 1..samples.len() {
        let step = samples[index].position.distance(samples[index - 1].position);
        let speed = step / (samples[index].seconds - samples[index - 1].seconds).abs();
        let is_teleport = speed > manner.top_speed * 1.001;
        if !has_set_off && (speed < AT_REST * manner.cruising_speed || is_teleport) {
            idle = index;
            continue;
        }
        has_set_off |= speed > UNDER_WAY * manner.cruising_speed;
        wandered += step;
        if has_set_off && wandered > LONGEST_WANDER * manner.length {
            break;
        }
        let is_coming_home = from_home(index) < from_home(index - 1).min(manner.length);
        if is_coming_home {
            idle = index;
        }
    }
    has_set_off.then_some(idle)
}

fn way_of(samples: &[Sample], manner: &Manner) -> Line {
    let mut kept: Vec<Sample> = Vec::new();
    for sample in samples {
        if sample.arrival != Arrival::Moved && !kept.is_empty() {
            kept.truncate(without_fall(&kept, manner).len());
            if let Some(checkpoint) = checkpoint_of(&kept, sample.position, manner) {
                kept.truncate(checkpoint + 1);
            }
        }
        kept.push(*sample);
    }
    Line::through(kept.iter().map(|sample| sample.position))
}

/// The sample that a respawn went back to. A teleport to anywhere else is part of the way.
fn checkpoint_of(samples: &[Sample], landing: DVec3, manner: &Manner) -> Option<usize> {
    let mut checkpoint = None;
    let mut least_cost = f64::INFINITY;
    let mut undone = 0.0;
    let mut later = samples[samples.len() - 1].position;
    for (index, sample) in samples.iter().enumerate().rev() {
        undone += sample.position.distance(later);
        later = sample.position;
        let distance = sample.position.distance(landing);
        let cost = distance + PULL_OF_LATER * undone;
        if distance < 2.0 * manner.room_aside() && cost < least_cost {
            least_cost = cost;
            checkpoint = Some(index);
        }
    }
    checkpoint
}
