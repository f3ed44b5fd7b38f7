//! The course from the side: its centre line over ground, water and obstacles.

use gatelap::Course;
use gatelap_lab::check::Finding;
use gatelap_lab::{World, road};
use glam::{DVec2, DVec3, Vec3Swizzles};
use maud::{Markup, html};

use super::drawing::{Axis, MOST_FAULTS, RIGHT_MARGIN, WIDTH, points};
use super::lap_line::{LapLine, line_name};
use crate::project::Project;

const HEIGHT: f64 = 260.0;
const LEFT_MARGIN: f64 = 56.0;
const TOP_MARGIN: f64 = 10.0;
const BOTTOM_MARGIN: f64 = 28.0;
/// The room above and below the line, as a share of its range of heights.
const HEADROOM: f64 = 0.12;
/// About how many points of the lap are drawn.
const SAMPLES: f64 = 1600.0;
const MOST_NUMBERED_GATES: usize = 24;

/// A point of the centre line, and how many metres along the lap it is.
#[derive(Clone, Copy)]
struct Sample {
    along: f64,
    point: DVec3,
}

/// The centre line of one lap.
struct Line {
    length: f64,
    samples: Vec<Sample>,
    gates: Vec<Sample>,
}

impl Line {
    fn of(course: &Course) -> Self {
        let lap = LapLine::of(course);
        let corners = &lap.points;
        let length = road::length_of(corners);
        let mut corner = Sample { along: 0.0, point: corners[0] };
        let mut samples = vec![corner];
        let mut passed = vec![corner];
        for &next in &corners[1..] {
            let metres = corner.point.distance(next);
            let steps = (metres / length.max(1e-9) * SAMPLES).ceil().max(1.0);
            for step in 1..=steps as usize {
                let share = step as f64 / steps;
                let point = corner.point.lerp(next, share);
                samples.push(Sample { along: corner.along + metres * share, point });
            }
            corner = Sample { along: corner.along + metres, point: next };
            passed.push(corner);
        }
        // A route may have far more points than the drawing can show.
        let kept_every = (samples.len() / SAMPLES as usize).max(1);
        let samples = samples.into_iter().step_by(kept_every).chain([corner]).collect();
        let gates = lap.gates.iter().map(|&index| passed[index]).collect();
        Self { length, samples, gates }
    }

    /// How far along the lap it comes nearest to a place, seen from above.
    fn along(&self, place: DVec3) -> f64 {
        let distance = |sample: &Sample| sample.point.xz().distance(place.xz());
        let nearest = self.samples.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(0.0, |sample| sample.along)
    }

    /// An axis that holds the line, and whatever is under it.
    fn height_axis(&self, world: Option<&World>) -> Axis {
        let mut heights = Vec::new();
        for &Sample { point, .. } in &self.samples {
            heights.push(point.y);
            if let Some(world) = world {
                heights.extend([ground(world, point), skyline(world, point)]);
            }
        }
        let low = heights.iter().copied().fold(f64::MAX, f64::min);
        let high = heights.iter().copied().fold(f64::MIN, f64::max);
        let room = ((high - low) * HEADROOM).max(1.0);
        Axis { low: low - room, high: high + room, start: HEIGHT - BOTTOM_MARGIN, end: TOP_MARGIN }
    }
}

fn ground(world: &World, point: DVec3) -> f64 {
    world.terrain().height(point.xz())
}

/// The height of the ground, or of the highest obstacle that stands there.
fn skyline(world: &World, point: DVec3) -> f64 {
    let here = world.near(point.xz()).filter(|obstacle| obstacle.distance(point.xz()).0 <= 0.0);
    here.map(|obstacle| obstacle.top).fold(ground(world, point), f64::max)
}

pub fn draw(project: &Project, faults: &[&Finding]) -> Markup {
    let world = project.world();
    let line = Line::of(project.course());
    let across =
        Axis { low: 0.0, high: line.length, start: LEFT_MARGIN, end: WIDTH - RIGHT_MARGIN };
    let up = line.height_axis(world);
    let curve = |height: &dyn Fn(DVec3) -> f64| {
        let drawn =
            |sample: &Sample| DVec2::new(across.at(sample.along), up.at(height(sample.point)));
        points(line.samples.iter().map(drawn))
    };
    let filled = |height: &dyn Fn(DVec3) -> f64| {
        let floor = up.start;
        format!("{},{floor} {}{},{floor}", across.start, curve(height), across.end)
    };
    let numbered =
        line.gates.iter().enumerate().step_by(line.gates.len().div_ceil(MOST_NUMBERED_GATES));
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img" aria-label="The course from the side" {
            @for tick in up.ticks(6.0) {
                line.grid x1=(across.start) x2=(across.end) y1=(up.at(tick)) y2=(up.at(tick)) {}
                text x="50" y=(up.at(tick) + 4.0) text-anchor="end" { (tick) " m" }
            }
            @for tick in across.ticks(10.0) { text x=(across.at(tick)) y=(HEIGHT - 9.0) text-anchor="middle" { (tick) " m" } }
            @if let Some(world) = world {
                @if let Some(level) = world.sea_level().filter(|&level| level > up.low) {
                    polygon fill="#b5dcea" points=(filled(&|_| level.min(up.high))) {}
                }
                polygon fill="#54845c" points=(filled(&|point| skyline(world, point))) {}
                polygon fill="#d3c79f" points=(filled(&|point| ground(world, point))) {}
            }
            polyline.route points=(curve(&|point| point.y)) {}
            @for (index, gate) in numbered {
                circle fill="#e8590c" cx=(across.at(gate.along)) cy=(up.at(gate.point.y)) r="4" {}
                text x=(across.at(gate.along)) y=(up.at(gate.point.y) - 9.0) text-anchor="middle" { (index) }
            }
            @for fault in faults.iter().take(MOST_FAULTS) {
                circle.fault cx=(across.at(line.along(fault.place))) cy=(up.at(fault.place.y.clamp(up.low, up.high))) r="9" {}
            }
        }
        p.key {
            "The height of the " (line_name(project.course())) " along one lap."
            @if world.is_some() { " Tan: ground. Blue: water. Green: trees and buildings. The drawing is sampled; the findings are exact." }
        }
    }
}
