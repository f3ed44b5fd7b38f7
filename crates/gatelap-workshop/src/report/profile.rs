//! The course from the side: its centre line over ground, water and obstacles.

use gatelap_lab::check::Finding;
use glam::{DVec2, DVec3, Vec3Swizzles};
use maud::{Markup, html};

use super::{Axis, WIDTH, points};
use crate::Project;

const HEIGHT: f64 = 260.0;
const SAMPLES: f64 = 1600.0;

pub fn draw(project: &Project, faults: &[&Finding]) -> Markup {
    let (course, world) = (project.course(), project.world());
    let first_gate = course.route().count() - course.passes();
    let corners: Vec<DVec3> = course.route().take(first_gate + course.gates().len() + 1).collect();
    let length: f64 = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let (mut samples, mut marks) = (vec![(0.0, corners[0])], vec![0.0]);
    for leg in corners.windows(2) {
        let (began, metres) = (marks[marks.len() - 1], leg[0].distance(leg[1]));
        let steps = (metres / length.max(1e-9) * SAMPLES).ceil().max(1.0);
        let shares = (1..=steps as usize).map(|step| step as f64 / steps);
        samples.extend(shares.map(|share| (began + metres * share, leg[0].lerp(leg[1], share))));
        marks.push(began + metres);
    }
    let ground = |point: DVec3| world.map_or(point.y, |world| world.terrain().height(point.xz()));
    let solid = |point: DVec3| {
        let near = world.into_iter().flat_map(|world| world.near(point.xz()));
        near.filter(|it| it.distance(point.xz()).0 <= 0.0)
            .fold(ground(point), |top, it| top.max(it.top))
    };
    let heights = samples.iter().flat_map(|&(_, point)| [point.y, ground(point), solid(point)]);
    let (low, high) =
        heights.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let margin = ((high - low) * 0.12).max(1.0);
    let across = Axis { values: (0.0, length), places: (56.0, WIDTH - 24.0) };
    let up = Axis { values: (low - margin, high + margin), places: (HEIGHT - 28.0, 10.0) };
    let curve = |height: &dyn Fn(DVec3) -> f64| {
        points(samples.iter().map(|&(along, it)| DVec2::new(across.at(along), up.at(height(it)))))
    };
    let filled = |height: &dyn Fn(DVec3) -> f64| {
        format!("{0},{2} {3}{1},{2}", across.places.0, across.places.1, up.places.0, curve(height))
    };
    let along = |place: DVec3| {
        samples
            .iter()
            .min_by(|a, b| a.1.xz().distance(place.xz()).total_cmp(&b.1.xz().distance(place.xz())))
            .map_or(0.0, |it| it.0)
    };
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img" aria-label="The course from the side" {
            @for tick in up.ticks(6.0) {
                line.grid x1=(across.places.0) x2=(across.places.1) y1=(up.at(tick)) y2=(up.at(tick)) {}
                text x="50" y=(up.at(tick) + 4.0) text-anchor="end" { (tick) " m" }
            }
            @for tick in across.ticks(10.0) { text x=(across.at(tick)) y=(HEIGHT - 9.0) text-anchor="middle" { (tick) " m" } }
            @if let Some(world) = world {
                @if let Some(level) = world.sea_level().filter(|&level| level > up.values.0) {
                    polygon fill="#b5dcea" points=(filled(&|_| level.min(up.values.1))) {}
                }
                polygon fill="#54845c" points=(filled(&solid)) {}
                polygon fill="#d3c79f" points=(filled(&ground)) {}
            }
            polyline.route points=(curve(&|point| point.y)) {}
            @for (index, (&mark, corner)) in marks.iter().zip(&corners).skip(first_gate).take(course.gates().len()).enumerate().step_by(course.gates().len().div_ceil(24)) {
                circle fill="#e8590c" cx=(across.at(mark)) cy=(up.at(corner.y)) r="4" {}
                text x=(across.at(mark)) y=(up.at(corner.y) - 9.0) text-anchor="middle" { (index) }
            }
            @for fault in faults.iter().take(super::MOST_ROWS) {
                circle.fault cx=(across.at(along(fault.place))) cy=(up.at(fault.place.y.clamp(up.values.0, up.values.1))) r="9" {}
            }
        }
        p.key {
            "The height of the centre line along one lap."
            @if world.is_some() { " Tan: ground. Blue: water. Green: trees and buildings. The drawing is sampled; the findings are exact." }
        }
    }
}
